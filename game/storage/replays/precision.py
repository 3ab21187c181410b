"""How finely each number is stored, and how large it may be. Both go by the name of its field."""

from game.storage.replays.flights import STEP_PARTS

_PLACES = "x y drift_x drift_y point points origin path outline wedges bounce mending start end ends boss length speed"
_LEVELS = "thrust slide progress dash_ready beam_ready shift left multiplier_left wave_progress seconds_left"
_PARTS = dict.fromkeys(_PLACES.split(), 8) | dict.fromkeys(_LEVELS.split(), 120) | {"dx": STEP_PARTS, "dy": STEP_PARTS}
_FINEST = 1000
_UNLIMITED = 2**63 - 1

# Drawing loops over these or makes a picture of their size, so a damaged file must not make them huge.
_COUNTS = "charges phase phases pellets level lives wins wins_needed waves tasks multiplier shots bounces act player"
_SIZES = "half_length half_width half_size radius size fuse damage dx dy"
_LARGEST = dict.fromkeys(_COUNTS.split(), 1000) | dict.fromkeys(_SIZES.split(), 2000)
_LARGEST |= dict.fromkeys(_PLACES.split(), 20_000)


def parts_of(column: str) -> int:
    """A fraction is stored as a whole number of these parts of one."""
    return _PARTS.get(_field(column), _FINEST)


def largest(column: str) -> int:
    if column.endswith(".scored.points"):  # A score, where any other `points` are places.
        return _UNLIMITED
    return _LARGEST.get(_field(column), _UNLIMITED)


def _field(column: str) -> str:
    return next(word for word in reversed(column.split(".")) if word.isidentifier())
