"""What a bot answers. It is checked as it is made, so that a traceback shows the line that went wrong."""

from numbers import Real

from msgspec import Struct
from msgspec.structs import force_setattr

from game.sim.vectors import clamp


class Command(Struct, frozen=True):
    """The player's controls, held for one tick. The three axes are clamped to the range from -1 to 1."""

    thrust: float = 0.0  # 1 is ahead; -1 brakes, then backs away.
    slide: float = 0.0  # 1 is to the right.
    turn: float = 0.0  # 1 is clockwise.
    fire: bool = False
    laser: bool = False
    dash: bool = False

    def __post_init__(self) -> None:
        for axis, value in ("thrust", self.thrust), ("slide", self.slide), ("turn", self.turn):
            if type(value) is float and -1 <= value <= 1:
                continue
            if not isinstance(value, (float, Real)) or value != value:  # Only NaN differs from itself.
                raise ValueError(f"{axis} must be a number from -1 to 1, not {value!r}")
            force_setattr(self, axis, float(clamp(value)))
        for button, held in ("fire", self.fire), ("laser", self.laser), ("dash", self.dash):
            if type(held) is not bool:
                force_setattr(self, button, bool(held))
