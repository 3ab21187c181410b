"""One way ahead, as a card: where it is fought, who comes, what is bent, how risky it is and what it pays."""

import math

from pygame import Color as HexColor
from pygame import FRect

from game.content.specs import Content
from game.content.specs.tournament import MOST_RISK
from game.modes.rounds.plans import arena_of, headline, risk_of
from game.modes.rounds.script import roster
from game.modes.setup import Route
from game.modes.tournament.routes import reward_title
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import Color, fade, mix
from game.ui.navigation import Action
from game.ui.scenes.route.portraits import draw_portrait
from game.ui.widgets.cards import draw_paragraph
from game.ui.widgets.emblems import draw_arena_map, draw_icon
from game.ui.widgets.items import Button

RISK_WORDS = ("PLAIN", "RISKY", "HARSH", "DEADLY")
MARGIN = 22
LIFT = 8  # A card rises by this much when it has the focus.
KINDS_SHOWN = 6
REWARD_HEIGHT = 78


class RouteCard(Button):
    def __init__(self, content: Content, route: Route, action: Action) -> None:
        title, hint = headline(content, route.plan)
        super().__init__(title, action, hint)
        self.seconds = 0.0
        self._content = content
        self._route = route
        self._arena = arena_of(content, route.plan)
        self._enemies = roster(content, route.plan).most_common()

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        rect = rect.move(0, -LIFT * self.lit)
        self.draw_frame(canvas, rect)
        inner = rect.inflate(-2 * MARGIN, 0)
        canvas.text(self.label, (inner.x, rect.y + 32), 20, self.ink(canvas), "left", inner.w)
        self._draw_arena(canvas, FRect(inner.x, rect.y + 58, inner.w, 198))
        self._draw_enemies(canvas, FRect(inner.x, rect.y + 266, inner.w, 84))
        self._draw_twist(canvas, FRect(inner.x, rect.y + 358, inner.w, 76))
        self._draw_reward(canvas, FRect(inner.x, rect.bottom - REWARD_HEIGHT, inner.w, REWARD_HEIGHT))

    def _draw_arena(self, canvas: Canvas, rect: FRect) -> None:
        draw_arena_map(canvas, self._arena, (rect.x, rect.y, rect.w, rect.h))
        canvas.caption(self._arena.title.upper(), (rect.centerx, rect.bottom - 14), 12, canvas.palette.text)

    def _draw_enemies(self, canvas: Canvas, rect: FRect) -> None:
        palette, shown = canvas.palette, self._enemies[-KINDS_SHOWN:]  # The rarest are the ones to plan for.
        step = min(96.0, (rect.w + MARGIN) / len(shown))
        for index, (name, count) in enumerate(shown):
            spec, x = self._content.units[name], rect.centerx + (index - (len(shown) - 1) / 2) * step
            sway = 0.25 * self.lit * math.sin(self.seconds * 2 + index)
            draw_portrait(canvas, self._content, spec, (x, rect.y + 24), 50, sway - math.pi / 2, self.seconds)
            canvas.text(spec.title.upper(), (x, rect.y + 59), 10, palette.dim_text, "center", step - 6)
            canvas.text(str(count), (x, rect.y + 76), 12, palette.text, "center")

    def _draw_twist(self, canvas: Canvas, rect: FRect) -> None:
        palette, risk = canvas.palette, risk_of(self._content, self._route.plan)
        color = (palette.good, palette.gold, palette.red, palette.danger)[risk]
        _draw_rule(canvas, rect)
        twist = self._content.twists.get(self._route.plan.twist)
        icon, title, hint = (twist.icon, twist.title, twist.hint) if twist else ("shield", "No twist", "A fair fight")
        draw_icon(canvas, icon, (rect.x + 20, rect.centery), 34, color)
        canvas.text(title.upper(), (rect.x + 54, rect.y + 20), 14, color, "left", rect.w - 190)
        draw_paragraph(canvas, hint, (rect.x + 54, rect.y + 44), rect.w - 54, 11, palette.text, 2)
        canvas.text(RISK_WORDS[risk], (rect.right - 56, rect.y + 20), 10, color, "right")
        for pip in range(MOST_RISK):
            x, y = rect.right - 48 + 17 * pip, rect.y + 26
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
    """There is no way round a boss, so its card is a briefing."""

    def __init__(self, content: Content, route: Route, action: Action) -> None:
        super().__init__(content, route, action)
        self._advice, self.hint = self.hint, "There is no way round."

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        palette, boss = canvas.palette, self._content.units[self._route.plan.boss]
        rect = rect.move(0, -LIFT * self.lit)
        self.draw_frame(canvas, rect, mix(palette.background, palette.danger, 0.8))
        stage = (rect.x + 280, rect.centery)
        canvas.glow(stage, 230, fade(palette.danger, 0.2))
        for turn in range(3):
            canvas.arc(stage, 226, self.seconds * 0.3 + turn * math.tau / 3, 1.6, fade(palette.danger, 0.6), 2)
        draw_portrait(canvas, self._content, boss, stage, 400, -0.6 + 0.2 * math.sin(self.seconds * 0.7), self.seconds)
        text = FRect(rect.x + 570, rect.y, rect.w - 570 - 2 * MARGIN, rect.h)
        canvas.text(self.label, (text.x, text.y + 56), 36, palette.danger, "left", text.w)
        draw_paragraph(canvas, self._advice, (text.x, text.y + 108), text.w, 15, palette.text, 2)
        self._draw_arena(canvas, FRect(text.x, text.y + 168, text.w, 250))
        self._draw_reward(canvas, FRect(text.x, text.bottom - REWARD_HEIGHT, text.w, REWARD_HEIGHT))


def _draw_rule(canvas: Canvas, above: FRect) -> None:
    canvas.line(above.topleft, above.topright, fade(canvas.palette.wall, 0.35), 1.5)
