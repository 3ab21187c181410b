"""The fixed measures of the world."""

TICK_RATE = 60
DT = 1 / TICK_RATE

FIELD_WIDTH = 1520.0
FIELD_HEIGHT = 780.0
FIELD_CENTER = FIELD_WIDTH / 2, FIELD_HEIGHT / 2

MAX_UNITS = 120  # Alive or arriving at once. At this count launchers wait, and a wave is cut short.
CROWD = 60  # Among more units than this, pilots think less often and wedges are rougher.
MAX_SHOTS = 2000  # In flight at once. At this count cannons fire nothing.

MAX_SEED = 2**63 - 1


def ticks(seconds: float) -> int:
    """Files give durations in seconds; the rules count whole ticks, so that no timer drifts."""
    return round(seconds * TICK_RATE)
