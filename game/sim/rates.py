"""Cooldowns that keep an exact rate, although each lasts a whole number of ticks.

Rounding each one alone would make a small bonus to the fire rate do nothing, so the rounding error is carried over.
"""

from game.content.constants import TICK_RATE


def next_wait(seconds: float, remainder: float) -> tuple[int, float]:
    """Returns the ticks to wait, and the remainder to pass in next time. No wait is shorter than one tick."""
    exact = max(seconds * TICK_RATE, 1.0) + remainder
    wait = max(round(exact), 1)
    return wait, exact - wait
