"""How a core is lowered, and the bars into which a duel cuts it.

A late build can deal a whole core's worth of damage in one tick, which would end a duel at its first opening. So both
sides of a duel have the trait `bars`. No blow takes more than one bar, and a hull that loses one is shielded for a
moment, and is no longer stalled or stunned, so one opening is never worth two bars.
"""

import math

from game.content.constants import ticks
from game.sim.unit import Unit

BAR_SHIELD = ticks(0.8)  # So a unit with three bars outlasts any build for 1.6 s.
DUST = 1e-9  # Less armor than this counts as none, so that a rounding error cannot keep a unit alive.


def lower_core(unit: Unit, damage: float) -> float:
    """Takes damage from a core, as far as the end of its present bar, and returns how much was taken."""
    end = _end_of_bar(unit)
    taken = min(unit.core - end, damage)
    unit.core -= taken
    if unit.core < end + DUST:
        unit.core = end
        if end:
            status = unit.status
            status.shield = BAR_SHIELD + ticks(unit.traits.bar_shield)
            status.stall = status.stunned = status.finishing = 0
            status.spin_left = 0.0
    return taken


def _end_of_bar(unit: Unit) -> float:
    """How much core is left when the present bar is gone. With no bars, that is none."""
    if not (bars := unit.traits.bars):
        return 0.0
    whole_bars = math.ceil(unit.core / unit.full_core * bars - DUST) - 1
    return unit.full_core * (max(whole_bars, 0) / bars)
