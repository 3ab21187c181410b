"""How finely the numbers of a column are kept, and how a replay turns them into bytes."""

import struct
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

FEW = 12  # A column of no more numbers than this is packed without NumPy.
SAMPLE = 1000  # So many numbers from the middle of a column decide how it is packed.
LARGEST_FRACTION = 1e12
MOST_DIFFERENCES = 2  # Smooth motion has second differences near zero.

# How finely a number is stored, and how large it may be, both go by the name of its field.
STEP_PARTS = 64  # A shot's step is rounded to this many parts of a field unit.
_PLACES = "x y drift_x drift_y point points origin path outline wedges bounce mending start end ends boss length speed"
_LEVELS = "thrust slide progress dash beam shift left multiplier_left wave_progress seconds_left"
_PARTS = dict.fromkeys(_PLACES.split(), 8) | dict.fromkeys(_LEVELS.split(), 120) | {"dx": STEP_PARTS, "dy": STEP_PARTS}
_FINEST = 1000
_UNLIMITED = 2**63 - 1

# Drawing loops over these or makes a picture of their size, so a damaged file must not make them huge.
_COUNTS = "charges phase phases pellets level lives wins wins_needed waves tasks multiplier shots bounces act player"
_SIZES = "half_length half_width half_size radius size fuse damage dx dy"
_LARGEST = dict.fromkeys(_COUNTS.split(), 1000) | dict.fromkeys(_SIZES.split(), 2000)
_LARGEST |= dict.fromkeys(_PLACES.split(), 20_000) | {"thrust": 10, "slide": 10}

Numbers = NDArray[np.int64]


@cache
def parts_of(column: str) -> int:
    """The precision of a column: its numbers are stored as whole multiples of 1 / `parts_of(column)`."""
    return _PARTS.get(_field(column), _FINEST)


@cache
def largest(column: str) -> int:
    """The largest size that a number in this column is given when it is read."""
    if column.endswith(".scored.points"):  # A score, where any other `points` are places.
        return _UNLIMITED
    return _LARGEST.get(_field(column), _UNLIMITED)


def _field(column: str) -> str:
    return next(word for word in reversed(column.split(".")) if word.isidentifier())


def as_numbers(values: Sequence[int]) -> Numbers:
    """`struct` reads a list of Python's numbers three times as fast as NumPy does."""
    return np.frombuffer(struct.pack(f"{len(values)}q", *values), np.int64)


def as_fractions(values: Sequence[float]) -> NDArray[np.float64]:
    return np.frombuffer(struct.pack(f"{len(values)}d", *values))


def rounded(fractions: NDArray[np.float64], parts: int | Numbers) -> Numbers:
    """Returns how many `parts` of 1 each value is."""
    if np.count_nonzero(abs(fractions) < LARGEST_FRACTION) < len(fractions):
        fractions = np.nan_to_num(fractions).clip(-LARGEST_FRACTION, LARGEST_FRACTION)
    numbers: Numbers = np.rint(fractions * parts).astype(np.int64)
    return numbers


def pack_fractions(values: Sequence[float], parts: int) -> bytes:
    if len(values) <= FEW and sum(map(abs, values)) < LARGEST_FRACTION:
        return pack_whole([round(value * parts) for value in values])
    return pack(rounded(as_fractions(values), parts))


def pack_whole(values: Sequence[int]) -> bytes:
    """Does as `pack` does. A few numbers gain little by differences, and NumPy would take longer to start on them."""
    if not any(values):
        return bytes(2)
    if len(values) > FEW:
        return pack(as_numbers(values))
    folded = [(value << 1) ^ (value >> 63) for value in values]
    width = (max(folded).bit_length() + 7) // 8
    if width == 1:
        return bytes((0, 1, *folded))
    return bytes((0, width, *[(value >> shift) & 255 for shift in range(0, 8 * width, 8) for value in folded]))


def pack(numbers: Numbers) -> bytes:
    """Turns whole numbers into bytes that compress well.

    The numbers are replaced by their first or second differences if those are smaller. Two bytes say which, and how
    many bytes each number takes. Then come the lowest bytes of all the numbers, then the next lowest, and so on.
    """
    if not np.count_nonzero(numbers):
        return bytes(2)
    forms = [numbers[max(len(numbers) - SAMPLE, 0) // 2 :][:SAMPLE]]
    for _ in range(MOST_DIFFERENCES):
        forms.append(differences_of(forms[-1]))
    differences = int(np.log2(abs(np.array(forms, np.float32)) + 1).sum(axis=1).argmin())
    for _ in range(differences):
        numbers = differences_of(numbers)
    folded = ((numbers << 1) ^ (numbers >> 63)).astype("<i8", copy=False).view("<u8")  # 0, -1, 1, -2 become 0, 1, 2, 3.
    width = (int(folded.max()).bit_length() + 7) // 8
    return bytes((differences, width)) + folded.view(np.uint8).reshape(-1, 8)[:, :width].T.tobytes()


def differences_of(numbers: Numbers) -> Numbers:
    """The first number, and then how far each is from the one before."""
    differences = numbers.copy()
    differences[1:] -= numbers[:-1]
    return differences


def unpack(data: bytes, count: int) -> Numbers:
    """Undoes `pack`. Data of the wrong length raises ValueError."""
    if len(data) < 2 or data[0] > MOST_DIFFERENCES or data[1] > 8 or len(data) != 2 + data[1] * count:
        raise ValueError("a column has the wrong length")
    wide = np.zeros((count, 8), np.uint8)
    wide[:, : data[1]] = np.frombuffer(data, np.uint8, offset=2).reshape(data[1], count).T
    folded = wide.view("<u8").ravel()
    numbers: Numbers = (folded >> 1).astype(np.int64) ^ -(folded & 1).astype(np.int64)
    for _ in range(data[0]):
        numbers = numbers.cumsum()
    return numbers
