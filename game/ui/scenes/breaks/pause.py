"""The pause menu."""

from pygame import FRect

from game.ui.input.bindings import Preset
from game.ui.navigation import Close, Home, Move, Open, Replace
from game.ui.scenes.breaks.halted import HaltedBattle
from game.ui.scenes.common.menu import MenuScene
from game.ui.scenes.common.question import Question
from game.ui.scenes.common.services import Devices, Preferences
from game.ui.scenes.settings.controls import ControlsScene
from game.ui.scenes.settings.options import OptionsScene
from game.ui.widgets.cards import draw_build
from game.ui.widgets.items import Button
from game.ui.widgets.keycaps import draw_key_card
from game.ui.widgets.menu import column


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
        leaving = "Continue takes you back to the start of this round." if saved else "This match will be lost."
        restart = "New run" if match.info.saved else "Restart"
        preset: Preset = "p1" if len(battle.players) == 2 else "solo"
        items = [
            Button("Resume", Close, "F3 shows hit boxes in play, and F11 or Alt+Enter fills the screen.", primary=True),
            Button(restart, self._ask_restart if saved else self._restart, "From the very beginning."),
            Button("Options", lambda: Open(OptionsScene(devices, preferences, battle.content))),
            Button("Controls", lambda: Open(ControlsScene(devices, preferences, preset))),
            Button("Quit to title", Home, leaving),
        ]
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
        canvas, players = self.canvas, self._battle.players
        for player, x in zip(players, (810,) if len(players) == 1 else (140, 1040), strict=False):
            heading = "YOUR KEYS" if len(players) == 1 else f"PLAYER {player.number}"
            color = canvas.palette.team(self._battle.match.setup.team_of(player.number), player.number)
            draw_key_card(canvas, heading, player.legend, FRect(x, 250, 420, 400), color)
        builds = [self._battle.match.build_of(player.number) for player in players]
        for index, build in enumerate(builds):
            if build:
                width = 1400 / len(builds)
                draw_build(canvas, self._battle.content, build, FRect(120 + width * index, 680, width - 40, 80))
