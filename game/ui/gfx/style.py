"""What every part of one frame's picture has in common."""

import math

from msgspec import Struct

from game.ui.gfx.color import Palette


class Style(Struct, frozen=True):
    palette: Palette
    seconds: float  # Of game time, for whatever spins or pulses.
    calm: bool = False  # Reduced flashing.
    plain: bool = False  # Low quality.
    crowded: bool = False  # Too many units or shots for wear to be read: a plate is whole or gone.

    def pulse(self, hertz: float) -> float:
        """Swings from 0 to 1, or holds still for a player who asked for less flashing."""
        return 0.5 if self.calm else 0.5 + 0.5 * math.sin(self.seconds * hertz * math.tau)
