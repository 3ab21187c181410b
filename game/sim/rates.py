"""Waits that repeat. Each is a whole number of ticks, and together they keep to the exact rate."""

from game.content.constants import TICK_RATE


def next_wait(seconds: float, remainder: float) -> tuple[int, float]:
    """The ticks to wait, and the remainder to pass in next time. Nothing repeats faster than once a tick."""
    exact = max(seconds * TICK_RATE, 1.0) + remainder
    wait = max(round(exact), 1)
    return wait, exact - wait
