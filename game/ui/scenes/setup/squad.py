"""The set-up of a run, for one player or for two on the same side. It opens with the choices of the last run."""

import math
from collections.abc import Callable, Collection

import pygame
from pygame import FRect

from game.content.specs import Content
from game.content.specs.challenges import ChallengeSpec
from game.modes.info import ModeInfo
from game.modes.setup import Seat, Setup
from game.play.career.unlocks import locked_hulls, reached, top_tier
from game.storage.profile import Profile
from game.storage.settings import Controls
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import Color, fade
from game.ui.navigation import Move
from game.ui.scenes.common.replacing import ask_before_replacing_run
from game.ui.scenes.common.services import Services
from game.ui.scenes.records import draw_best_scores
from game.ui.scenes.settings.controls import SCHEME_HINTS
from game.ui.scenes.setup.base import LOWER_PANEL, ArenaChoice, GuestRow, SetupScene, in_words
from game.ui.scenes.setup.seed import SeedRow
from game.ui.widgets.challenges import draw_padlock, draw_task
from game.ui.widgets.items import Choice, Item, Tabs, draw_panel
from game.ui.widgets.pictures import draw_hull
from game.ui.widgets.text import draw_paragraph

NOBODY = {"": "Not playing"}
HULL_HEIGHT = 132


class HullTabs(Tabs[str]):
    """The tabs that pick a hull. Each has a pip for every tier, which is lit once that tier is won."""

    def __init__(
        self, content: Content, profile: Profile, hulls: dict[str, str], first: str, changed: Callable[[str], object]
    ) -> None:
        super().__init__("Hull", hulls, first, changed, "What player 1 flies.")
        self.locked: Collection[str] = ()
        self._content = content
        self._profile = profile

    def draw_tab(self, canvas: Canvas, cell: FRect, value: str, ink: Color) -> None:
        hull, palette = self._content.units[value], canvas.palette
        scale = min(1.1, 62 / math.hypot(hull.length, hull.width))
        draw_hull(canvas, hull, "blue", (cell.centerx, cell.centery - 10), scale, -math.pi / 2, 0.0)
        if value in self.locked:
            draw_padlock(canvas, (cell.centerx, cell.bottom - 17), 16, palette.gold)
            return
        tiers = len(self._content.tournament.tiers) + 1
        for tier in range(tiers):
            color = palette.good if tier < self._profile.tiers_won.get(value, 0) else fade(palette.wall, 0.4)
            x = cell.centerx + (tier - (tiers - 1) / 2) * min(8.0, (cell.w - 20) / tiers)
            canvas.line((x, cell.bottom - 21), (x, cell.bottom - 11), color, 4)


def draw_tier_rules(canvas: Canvas, content: Content, chosen: int, top: int, rect: FRect) -> None:
    """Lists the rule of each tier. Tiers up to `chosen` are lit, and tiers above `top` are locked."""
    palette, tiers = canvas.palette, content.tournament.tiers
    draw_panel(canvas, rect, fade(palette.wall, 0.55))
    step = (rect.h - 28) / (len(tiers) or 1)
    for number, tier in enumerate(tiers, 1):
        y, in_force = rect.y + 14 + (number - 0.5) * step, number <= chosen
        color = palette.gold if in_force else palette.dim_text
        if number > top:
            draw_padlock(canvas, (rect.x + 34, y), 14, fade(palette.wall, 0.6))
        else:
            canvas.text(str(number), (rect.x + 34, y), 13, color, "center")
        canvas.text(tier.title.upper(), (rect.x + 58, y), 12, color, "left", 160)
        canvas.text(tier.rule, (rect.x + 228, y), 12, palette.text if in_force else color, "left", rect.w - 246)


class SquadSetup(SetupScene):
    def __init__(self, services: Services, mode: ModeInfo) -> None:
        super().__init__(services, mode)
        content, hulls = self.content, self.hulls()
        self._profile = services.store.profile
        self._locked = locked_hulls(content, self._profile)
        last = next((run for run in self._profile.history if run.mode == mode.name), None)
        hull = last.seats[0].hull if last and last.seats[0].hull not in self._locked else "fighter"
        self._host = host = services.party.host
        self._hull = HullTabs(content, self._profile, hulls, host.hull if host else hull, self._fit_tiers)
        self._wanted_tier = last.tier if last else 0  # Kept while the player browses hulls with fewer tiers.
        self._tier = Choice("Tier", {0: "0"}, 0, self._want_tier)
        self._arena = ArenaChoice(content, services.store, content.survival.arena) if "arena" in mode.options else None
        levels = {name: name for name in content.difficulties}
        self._difficulty = Choice("Difficulty", levels, last.difficulty if last else "normal")
        self._seed = SeedRow(self.hardware, None)
        self._partner = Choice("Player 2", NOBODY | hulls, "", self._fit_seats, "A friend can join, and be revived.")
        if host:
            self._partner = GuestRow(services.party, hulls)
        stage: list[Item] = [self._tier] if "tier" in mode.options else []
        stage += [self._arena] if self._arena else []
        self._scheme = self.scheme_choice()
        self._shared = [*stage, self._difficulty]  # The rows that guests are told of.
        rows = [*self._shared, self._seed, self._partner, self._scheme]
        self.show_rows([self._hull, *rows], first_height=HULL_HEIGHT)

    def enter(self) -> None:
        """Reads the unlocks again, since the run that was just flown may have opened a hull or a tier."""
        super().enter()
        self._hull.locked = self._locked = locked_hulls(self.content, self._profile)
        hulls = {name: f"{title} (locked)" if name in self._locked else title for name, title in self.hulls().items()}
        if not self._host:  # A guest has unlocks of their own.
            self._partner.titles = NOBODY | hulls
        self._fit_seats()

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self._host:
            self._fit_tiers()
            self._host.hull = self._host.hull if self._locked_choice() else self._hull.value
            self.services.party.show_choices(in_words(self._shared))

    def controls(self) -> Controls:
        return self.services.settings.p1 if self._shares_keyboard else super().controls()

    @property
    def _shares_keyboard(self) -> bool:
        return bool(self._partner.value) and not self._host

    def handle(self, event: pygame.Event) -> Move | None:
        """Sends a digit to the seed, wherever the focus is."""
        return None if self._seed.take_key(event) else super().handle(event)

    def _fit_seats(self, _partner: str = "") -> None:
        """Shows player 1's scheme, which comes from another preset when the keyboard is shared."""
        self._scheme.label = "P1 controls" if self._shares_keyboard else "Controls"
        self._scheme.value = self.controls().scheme
        self._scheme.hint = SCHEME_HINTS[self._scheme.value]
        self._fit_tiers()

    def _fit_tiers(self, _hull: str = "") -> None:
        top = top_tier(self.content, self._profile, *(seat.hull for seat in self._seats()))
        titles = ("Standard", *(tier.title for tier in self.content.tournament.tiers[:top]))
        self._tier.titles = {tier: f"{tier}: {title}" for tier, title in enumerate(titles)}
        self._tier.value = min(self._wanted_tier, top)

    def _want_tier(self, tier: int) -> None:
        self._wanted_tier = tier

    def _seats(self) -> tuple[Seat, ...]:
        partner = (Seat(self._partner.value, "p2"),) if self._partner.value else ()
        return (Seat(self._hull.value, "p1"), *partner)

    def _locked_choice(self) -> Choice[str] | None:
        own = (self._hull, self._partner) if self._shares_keyboard else (self._hull,)
        return next((choice for choice in own if choice.value in self._locked), None)

    def hint(self) -> str:
        if locked := self._locked_choice():
            return f"To unlock the {self.hulls()[locked.value]}: {self._locked[locked.value].worded_task}"
        if self.menu.focus is self._tier:
            rate = 1 + self.content.tournament.tier_score * self._tier.value
            return f"Points count x{rate:g}. A win opens the next tier for this hull, with one more rule."
        if self.menu.focus is self._difficulty:
            level = self.content.difficulties[self._difficulty.value]
            lives = "One life" if level.lives == 1 else f"{level.lives} lives"
            return f"{lives}, and points count x{level.score:g}."
        tips = self.mode.tips or ("",)
        return super().hint() or tips[int(self.age / 6) % len(tips)]

    def launch(self) -> Move | None:
        if locked := self._locked_choice():
            self.audio.cue("denied")
            self.menu.focus = locked
            return None
        return ask_before_replacing_run(self.services, "", self._fly) if self.mode.saved else self._fly()

    def _fly(self) -> Move | None:
        setup = Setup(
            mode=self.mode.name,
            blue=self._seats(),
            difficulty=self._difficulty.value,
            tier=self._tier.value,
            arena=self._arena.value if self._arena else None,
            seed=self.services.new_seed() if self._seed.value is None else self._seed.value,
            seed_given=self._seed.value is not None,
        )
        return self.begin(setup)

    def draw_body(self) -> None:
        focus = self.menu.focus
        second = focus is self._partner and bool(self._partner.value)
        hull = self._partner.value if second else self._hull.value
        is_locked = hull in self._locked and not (second and self._host)
        self.draw_hull_panel(hull, note="LOCKED" if is_locked else "P2" if second else "P1")
        if is_locked:
            self._draw_lock(self._locked[hull])
        elif focus is not self._difficulty and self._arena:
            self.draw_arena(self._arena)
        elif focus is self._tier or (self._tier.value and focus is not self._difficulty):
            draw_tier_rules(self.canvas, self.content, self._tier.value, max(self._tier.titles), LOWER_PANEL)
        else:
            board = self._profile.boards(self.content.mods).get(self.mode.name, {})
            draw_best_scores(self.canvas, self.content, board, self.mode, LOWER_PANEL, self._difficulty.value)

    def _draw_lock(self, challenge: ChallengeSpec) -> None:
        canvas, rect = self.canvas, LOWER_PANEL.inflate(-60, 0)
        draw_panel(canvas, LOWER_PANEL, fade(canvas.palette.gold, 0.55))
        canvas.text("LOCKED UNTIL YOU WIN", (rect.x, rect.y + 40), 13, canvas.palette.dim_text)
        draw_task(canvas, challenge, reached(challenge, self._profile), FRect(rect.x, rect.y + 76, rect.w, 100))
        draw_paragraph(canvas, challenge.lesson, (rect.x, rect.y + 200), rect.w, 14, canvas.palette.good, 3)
