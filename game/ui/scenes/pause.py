"""The pause menu."""

from typing import TYPE_CHECKING

from pygame import FRect

from game.ui.scenes.controls import ControlsScene
from game.ui.scenes.menu import MenuScene, Question
from game.ui.scenes.options import OptionsScene
from game.ui.widgets.cards import draw_build
from game.ui.widgets.items import Button
from game.ui.widgets.keycaps import draw_key_card
from game.ui.widgets.menu import column

if TYPE_CHECKING:
    from game.ui.app.loop import App
    from game.ui.scenes.battle import BattleScene


class PauseScene(MenuScene):
    still = True
    heading = "Paused"
    back_word = "resume"

    def __init__(self, app: "App", battle: "BattleScene") -> None:
        super().__init__(app)
        self._battle = battle
        mode, seed = battle.match.setup.mode, battle.match.seed
        self.subheading = f"{'Flight school' if mode == 'school' else mode.title()}, seed {seed}"
        self._saved = battle.match.checkpoint is not None and battle.progress.owns_save and bool(battle.players)
        leaving = "Continue takes you back to the start of this round." if self._saved else "This match will be lost."
        restart = "New run" if mode == "tournament" else "Restart"
        items = [
            Button(
                "Resume", app.pop, "F3 shows hit boxes in play, and F11 or Alt+Enter fills the screen.", primary=True
            ),
            Button(restart, self._ask_restart if self._saved else self._restart, "From the very beginning."),
            Button("Options", lambda: app.push(OptionsScene(app))),
            Button("Controls", lambda: app.push(ControlsScene(app, "p1" if len(battle.players) == 2 else "solo"))),
            Button("Quit to title", app.go_home, leaving),
        ]
        self._left = {0: 600, 1: 370, 2: 600}[len(battle.players)]
        self.show(column(items, self._left, 250, 400, 68, 15))

    def enter(self) -> None:
        super().enter()
        for player in self._battle.players:
            player.refresh()

    def _ask_restart(self) -> None:
        answers = {"Keep this run": lambda: None, "Start again": self._restart}
        self.app.push(Question(self.app, "Start again?", "A new run replaces this one, and its save.", answers))

    def _restart(self) -> None:
        while self.app.scene is not self._battle:  # The upgrade pick may lie between the two.
            self.app.pop()
        self._battle.retry()

    def draw_background(self) -> None:
        self._battle.draw_field()

    def draw_body(self) -> None:
        canvas, players = self.app.canvas, self._battle.players
        for player, x in zip(players, (810,) if len(players) == 1 else (140, 1040), strict=False):
            heading = "YOUR KEYS" if len(players) == 1 else f"PLAYER {player.number}"
            color = self._battle.color_of(player)
            draw_key_card(canvas, heading, player.legend, FRect(x, 250, 420, 400), color)
        builds = [self._battle.match.build_of(player.number) for player in players]
        for index, build in enumerate(builds):
            if build:
                width = 1400 / len(builds)
                draw_build(canvas, self.app.content, build, FRect(120 + width * index, 680, width - 40, 80))
