"""A fight in the arena that is being edited. It sets no record and leaves no replay."""

from collections.abc import Callable

from game.content.specs import ArenaSpec
from game.modes.setup import Seat, Setup
from game.play.loop import LocalSession
from game.play.match import Match
from game.ui.navigation import Close, Move
from game.ui.scenes.battle.scene import BattleScene
from game.ui.scenes.common.services import Services
from game.ui.widgets.keycaps import draw_key_line


class FlightScene(BattleScene):
    """A battle with no pause menu and no results: both lead straight back to the editor."""

    pause_word = "back to the editor"

    def __init__(self, services: Services, arena: ArenaSpec, hull: str, tell: Callable[[str], None]) -> None:
        """Raises SetupError if the arena has no room for the hull. `tell` is given the result, in words."""
        blue, red = (Seat(hull, "p1"),), (Seat("fighter", "veteran"),)
        match = Match(services.content, Setup(blue=blue, red=red, arena=arena, seed=services.new_seed()))
        super().__init__(services, LocalSession(match, None, None, None))
        self._tell = tell

    def update(self, seconds: float) -> Move | None:
        move = self.input.update(seconds)
        if not move and self.input.at_rest and (outcome := self.session.outcome):
            self._tell({"blue": "You won.", "red": "The veteran won.", None: "That was a draw."}[outcome.winner])
            return Close()
        return move

    def draw(self) -> None:
        super().draw()
        draw_key_line(self._services.hardware.canvas, {self.pause_word: ("ESC",)}, 1200, 42, 12, 260)

    def _pause(self) -> Move | None:
        return Close()
