"""The fixed timestep: game time goes in, and whole ticks come out."""

from game.content.constants import DT


class TickClock:
    def __init__(self) -> None:
        self._owed = 0.0

    def advance(self, seconds: float) -> int:
        self._owed += seconds / DT
        due = int(self._owed + 1e-9)  # Three twentieths of a second must not round down to 8.999 ticks.
        self._owed -= due
        return due

    @property
    def alpha(self) -> float:
        """How far the picture is between the last two ticks."""
        return max(self._owed, 0.0)
