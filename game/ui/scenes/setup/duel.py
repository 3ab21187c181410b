"""The set-up of a match between two players."""

import math

from game.modes.info import ModeInfo
from game.modes.setup import Seat, Setup
from game.ui.navigation import Move
from game.ui.scenes.common.menu import LEFT
from game.ui.scenes.common.services import Services
from game.ui.scenes.setup.arena_choice import ArenaChoice
from game.ui.scenes.setup.base import SetupScene
from game.ui.widgets.emblems import draw_hull
from game.ui.widgets.items import Choice


class DuelSetup(SetupScene):
    def __init__(self, services: Services, mode: ModeInfo) -> None:
        super().__init__(services, mode)
        self._blue = Choice("Player 1", self.hulls(), "fighter")
        self._red = Choice("Player 2", self.hulls(), "fighter")
        self._arena = ArenaChoice(self.content, services.store, "pillars")
        self.show_rows([self._blue, self._red, self._arena])

    def launch(self) -> Move | None:
        blue, red = (Seat(self._blue.value, "p1"),), (Seat(self._red.value, "p2"),)
        seed = self.services.new_seed()
        return self.begin(Setup(mode=self.mode.name, blue=blue, red=red, arena=self._arena.value, seed=seed))

    def draw_body(self) -> None:
        canvas, units = self.canvas, self.content.units
        if self.menu.focus is self._red:
            self.draw_hull_card(self._red.value, "red", "P2")
        else:
            self.draw_hull_card(self._blue.value, "blue", "P1")
        self.draw_arena(self._arena)
        draw_hull(canvas, units[self._blue.value], "blue", (LEFT + 140, 498), 1.7, 0, self.age)
        draw_hull(canvas, units[self._red.value], "red", (LEFT + 460, 498), 1.7, math.pi, self.age)
        canvas.text("VS", (LEFT + 300, 498), 28, canvas.palette.text, "center")
