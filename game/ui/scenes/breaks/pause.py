"""The pause menu."""

from typing import NamedTuple

from pygame import FRect

from game.pilots.controller import PLAYERS
from game.play.match import Match
from game.ui.gfx.color import Color, fade
from game.ui.input.bindings import Preset
from game.ui.navigation import Close, Home, Move, Open, Replace
from game.ui.scenes.breaks.halted import HaltedBattle
from game.ui.scenes.common.menu import LEFT, RIGHT, TOP, MenuScene, Question
from game.ui.scenes.common.services import Devices, Preferences
from game.ui.scenes.settings.controls import ControlsScene
from game.ui.scenes.settings.options import OptionsScene
from game.ui.widgets.builds.ledger import Ledger, LedgerRow
from game.ui.widgets.items import Button, draw_panel
from game.ui.widgets.keycaps import draw_key_card, draw_key_line
from game.ui.widgets.menu import column

BUILDS = FRect(450, TOP, RIGHT - 450, 560)
GAP = 20


class BuildPanel(NamedTuple):
    player: int
    ledger: Ledger
    rect: FRect

    @property
    def table(self) -> FRect:
        return FRect(self.rect.x + 20, self.rect.y + 56, self.rect.w - 40, self.rect.h - 72)


def _build_panels(battle: HaltedBattle) -> list[BuildPanel]:
    """Side by side, for the players who hold cards."""
    seats = [entrant for entrant in battle.match.entrants if entrant.pilot in PLAYERS and entrant.cards]
    step = (BUILDS.w + GAP) / max(len(seats), 1)
    return [
        BuildPanel(
            PLAYERS[entrant.pilot],
            Ledger(battle.content, entrant.cards, entrant.tally),
            FRect(BUILDS.x + index * step, BUILDS.y, step - GAP, BUILDS.h),
        )
        for index, entrant in enumerate(seats)
    ]


def _on_continuing(match: Match) -> str:
    if match.checkpoint and match.checkpoint.choosing:
        return "Continue brings you back to the same cards and routes."
    return "Continue starts this round over, without its points and with the damage that you have now."


def _on_losing(match: Match, battle: HaltedBattle) -> str:
    if match.info.saved and battle.players and not match.setup.practice:
        return "This run will be lost, and the one that is saved will be kept."
    return "This match will be lost."


class PauseScene(MenuScene):
    still = True
    heading = "Paused"
    back_word = "resume"

    def __init__(self, devices: Devices, preferences: Preferences, battle: HaltedBattle) -> None:
        super().__init__(devices)
        self._battle = battle
        match = battle.match
        self.subheading = f"{match.info.title}, seed {match.seed}"
        saved = match.checkpoint is not None and battle.progress.owns_save and bool(battle.players)
        leaving = _on_continuing(match) if saved else _on_losing(match, battle)
        restart = "New run" if match.info.saved and not match.info.fixed else "Restart"
        # The banners that said this are gone within seconds, while the player is busy.
        self._hints = "     ".join(f"{title}: {hint}" for title, hint in match.mode.hints().items())
        preset: Preset = "p1" if len(battle.players) == 2 else "solo"
        items = [
            Button("Resume", Close, "F3 shows hit boxes in play, and F11 or Alt+Enter fills the screen.", primary=True),
            Button(restart, self._ask_restart if saved else self._restart, "From the very beginning."),
            Button("Options", lambda: Open(OptionsScene(devices, preferences, battle.content))),
            Button("Controls", lambda: Open(ControlsScene(devices, preferences, preset))),
            Button("Quit to title", Home, leaving),
        ]
        self._builds = _build_panels(battle)
        if self._builds:
            # The first button is level with the first cards, so that a press to the right reaches them.
            first, *others = column(items, LEFT, 254, BUILDS.x - LEFT - 30, 68, 15)
            rows = [LedgerRow(*cell) for panel in self._builds for cell in panel.ledger.cells(panel.table)]
            self.show([first, *rows, *others])  # In this order, up from the first button still wraps to the last.
        else:
            left = 370 if len(battle.players) == 1 else 600  # A lone player's keys stand beside the menu.
            self.show(column(items, left, 250, 400, 68, 15))

    def enter(self) -> None:
        super().enter()
        for player in self._battle.players:
            player.refresh()

    def _ask_restart(self) -> Move:
        answers = {"Keep this run": None, "Start again": self._restart}
        return Open(Question(self.devices, "Start again?", "A new run replaces this one, and its save.", answers))

    def _restart(self) -> Move:
        return Replace(self._battle.scene, self._battle.rematch())

    def draw_background(self) -> None:
        self._battle.draw_field()

    def draw_body(self) -> None:
        self.canvas.text(self._hints, (LEFT, TOP - 16), 13, self.canvas.palette.accent, "left", RIGHT - LEFT)
        if self._builds:
            self._draw_builds()
            return
        players = self._battle.players
        for player, x in zip(players, (810,) if len(players) == 1 else (140, 1040), strict=False):
            heading = "YOUR KEYS" if len(players) == 1 else f"PLAYER {player.number}"
            draw_key_card(self.canvas, heading, player.legend, FRect(x, 250, 420, 400), self._color(player.number))

    def _draw_builds(self) -> None:
        """The builds take the place of the cards of keys, which shrink to a line each."""
        canvas, players = self.canvas, self._battle.players
        for panel in self._builds:
            color, heading = self._color(panel.player), "YOUR BUILD" if len(players) == 1 else f"PLAYER {panel.player}"
            draw_panel(canvas, panel.rect, fade(color, 0.6))
            canvas.text(heading, (panel.rect.x + 26, panel.rect.y + 32), 17, color)
            panel.ledger.draw(canvas, panel.table)
        for index, player in enumerate(players):
            y = BUILDS.bottom + 30 + 34 * index
            draw_key_line(canvas, player.legend, 800, y, 12, RIGHT - LEFT, self._color(player.number))

    def _color(self, player: int) -> Color:
        return self.canvas.palette.team(self._battle.match.setup.team_of(player), player)
