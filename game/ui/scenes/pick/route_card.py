"""A route as a card: its arena, its main enemy, its twist, its risk and its reward.

A card shows only what helps to choose. The other enemies are counted, and left for the round itself to introduce.
"""

import math
from collections import Counter
from typing import NamedTuple

from msgspec.structs import replace
from pygame import Color as HexColor
from pygame import FRect

from game.content.specs import Content
from game.content.specs.runs import MOST_RISK
from game.modes.rounds.plans import arena_of, headline, risk_of
from game.modes.rounds.script import elites_of, roster, script_of
from game.modes.setup import RoundPlan, Route
from game.modes.tournament.routes import reward_title
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import Color, fade, mix
from game.ui.gfx.icons import draw_icon
from game.ui.navigation import Action
from game.ui.widgets.items import Button, draw_panel
from game.ui.widgets.pictures import draw_arena_map
from game.ui.widgets.portraits import portrait_of
from game.ui.widgets.text import draw_paragraph

RISK_WORDS = ("PLAIN", "RISKY", "HARSH", "DEADLY")
MARGIN = 22
LIFT = 8  # A card rises by this much when it has the focus.
REWARD_HEIGHT = 78


class LineUp(NamedTuple):
    """What a card says of a round's enemies."""

    main: str  # The kind that the round is about.
    plated: int
    fodder: int
    elites: int  # How many of the plated ones are elite.


def line_up(content: Content, plan: RoundPlan) -> LineUp:
    sent = [(content.units[name], count) for name, count in roster(content, plan).items()]
    plated = sum(count for spec, count in sent if not spec.is_minor)
    fodder = sum(count for spec, count in sent if spec.fodder)
    return LineUp(_main_enemy(content, plan), plated, fodder, elites_of(content, plan).total())


def _main_enemy(content: Content, plan: RoundPlan) -> str:
    """An encounter opens with the kind that its hint explains, among common ones. So take the least common opener."""
    first = next(wave for wave in script_of(content, replace(plan, twist="")) if wave.groups)
    openers = Counter(name for encounter in content.encounters.values() for name in encounter.waves[0])
    return min(sorted(group.unit for group in first.groups), key=openers.__getitem__)


class RouteCard(Button):
    def __init__(self, content: Content, route: Route, action: Action) -> None:
        title, hint = headline(content, route.plan)
        super().__init__(title, action, hint)
        self.seconds = 0.0
        self._content = content
        self._route = route
        self._arena = arena_of(content, route.plan)
        self._enemies = line_up(content, route.plan)
        self._portrait = portrait_of(content, self._enemies.main)

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        rect = rect.move(0, -LIFT * self.lit)
        palette = canvas.palette
        draw_panel(canvas, rect, mix(fade(palette.wall, 0.5), palette.accent, self.lit), 0.05)
        inner = rect.inflate(-2 * MARGIN, 0)
        ink = mix(self.ink(canvas), palette.accent, self.lit)
        canvas.text(self.label, (inner.x, rect.y + 30), 19, ink, "left", inner.w - 130)
        canvas.text(self._arena.title.upper(), (inner.right, rect.y + 33), 11, palette.dim_text, "right", 120)
        draw_arena_map(canvas, self._arena, (inner.x, rect.y + 54, inner.w, 198))
        self._draw_enemies(canvas, FRect(inner.x, rect.y + 260, inner.w, 98))
        self._draw_twist(canvas, FRect(inner.x, rect.y + 364, inner.w, 72))
        self._draw_reward(canvas, FRect(inner.x, rect.bottom - REWARD_HEIGHT, inner.w, REWARD_HEIGHT))

    def _draw_enemies(self, canvas: Canvas, rect: FRect) -> None:
        palette, (main, plated, fodder, elites) = canvas.palette, self._enemies
        x, width = rect.x + 104, rect.w - 104
        self._portrait.draw(canvas, (rect.x + 44, rect.centery), 62, self.seconds, largest=1.2)
        canvas.text(self._content.units[main].title.upper(), (x, rect.centery - 14), 16, palette.text, "left", width)
        counts = f"{plated} plated, {fodder} fodder"
        canvas.text(counts, (x, rect.centery + 15), 12, palette.dim_text, "left", width - 84)
        if elites:
            canvas.text(f"{elites} ELITE", (rect.right, rect.centery + 15), 11, palette.gold, "right", 78)

    def _draw_twist(self, canvas: Canvas, rect: FRect) -> None:
        palette, risk = canvas.palette, risk_of(self._content, self._route.plan)
        color = (palette.good, palette.gold, palette.red, palette.danger)[risk]
        _draw_rule(canvas, rect)
        twist = self._content.twists.get(self._route.plan.twist)
        icon, title, hint = (twist.icon, twist.title, twist.hint) if twist else ("shield", "No twist", "A fair fight")
        draw_icon(canvas, icon, (rect.x + 20, rect.centery), 34, color)
        canvas.text(title.upper(), (rect.x + 54, rect.y + 18), 14, color, "left", rect.w - 190)
        draw_paragraph(canvas, hint, (rect.x + 54, rect.y + 41), rect.w - 54, 10.5, palette.text, 2)
        canvas.text(RISK_WORDS[risk], (rect.right - 56, rect.y + 18), 10, color, "right")
        for pip in range(MOST_RISK):
            x, y = rect.right - 48 + 17 * pip, rect.y + 24
            peak = [(x, y), (x + 7, y - 13), (x + 14, y)]
            if pip < risk:
                canvas.polygon(peak, color)
            canvas.lines(peak, color if pip < risk else fade(palette.wall, 0.5), 1.5, closed=True)

    def _draw_reward(self, canvas: Canvas, rect: FRect) -> None:
        if (reward := self._content.tournament.rewards.get(self._route.reward)) is None:
            return
        palette, color = canvas.palette, self._reward_color(canvas)
        _draw_rule(canvas, rect)
        canvas.glow((rect.x + 20, rect.centery), 52, fade(color, 0.15 + 0.3 * self.lit))
        draw_icon(canvas, reward.icon, (rect.x + 20, rect.centery), 38, color)
        title = reward_title(self._content, self._route).upper()
        canvas.text(title, (rect.x + 54, rect.y + 26), 17, color, "left", rect.w - 130)
        canvas.text("REWARD", (rect.right, rect.y + 26), 10, palette.dim_text, "right")
        canvas.text(reward.blurb, (rect.x + 54, rect.y + 53), 11, palette.text, "left", rect.w - 54)

    def _reward_color(self, canvas: Canvas) -> Color:
        if self._route.family:
            red, green, blue, _ = HexColor(self._content.families[self._route.family].color)
            return red, green, blue
        return canvas.palette.gold if self._content.tournament.rewards[self._route.reward].card else canvas.palette.good


class BossCard(RouteCard):
    """The only card before a boss. There is no other route, so the card is a briefing."""

    def __init__(self, content: Content, route: Route, action: Action) -> None:
        super().__init__(content, route, action)
        self._advice, self.hint = self.hint, "There is no way round."

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        palette = canvas.palette
        rect = rect.move(0, -LIFT * self.lit)
        draw_panel(canvas, rect, palette.danger, 0.05)
        stage = (rect.x + 280, rect.centery)
        canvas.glow(stage, 230, fade(palette.danger, 0.2))
        for turn in range(3):
            canvas.arc(stage, 226, self.seconds * 0.3 + turn * math.tau / 3, 1.6, fade(palette.danger, 0.6), 2)
        self._portrait.draw(canvas, stage, 340, self.seconds, largest=2.0)
        text = FRect(rect.x + 570, rect.y, rect.w - 570 - 2 * MARGIN, rect.h)
        canvas.text(self.label, (text.x, text.y + 56), 36, palette.danger, "left", text.w - 160)
        draw_paragraph(canvas, self._advice, (text.x, text.y + 108), text.w, 15, palette.text, 2)
        canvas.text(self._arena.title.upper(), (text.right, text.y + 62), 12, palette.dim_text, "right", 150)
        draw_arena_map(canvas, self._arena, (text.x, text.y + 168, text.w, 250))
        self._draw_reward(canvas, FRect(text.x, text.bottom - REWARD_HEIGHT, text.w, REWARD_HEIGHT))


def _draw_rule(canvas: Canvas, above: FRect) -> None:
    canvas.line(above.topleft, above.topright, fade(canvas.palette.wall, 0.35), 1.5)
