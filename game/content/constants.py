"""The fixed measures of the world. This imports nothing, so that `--help` works before any package is installed."""

TICK_RATE = 60
DT = 1 / TICK_RATE

FIELD_WIDTH = 1520.0
FIELD_HEIGHT = 780.0
FIELD_CENTER = FIELD_WIDTH / 2, FIELD_HEIGHT / 2

MAX_UNITS = 120  # With this many alive or arriving, launchers wait and a wave is cut short.
CROWD = 60  # Among more units than this, pilots and warnings do rougher work, to keep the frame rate.
MAX_SHOTS = 2000  # With this many in flight, cannons fire nothing.

MAX_SEED = 2**63 - 1

REROLL = "(reroll)"  # The answer to a pick that asks for other options. No name in the content has brackets.


def ticks(seconds: float) -> int:
    """Converts a file's seconds to the whole ticks that the rules count, so that no timer drifts."""
    return round(seconds * TICK_RATE)
