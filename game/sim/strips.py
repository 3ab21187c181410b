"""A grid for finding what is near a place, cheap enough to fill afresh in every tick.

The field is cut into columns and into rows. Each strip holds the things that reach it, as an integer with a bit for
each thing's number. What may be at a point is then one `&` of its column and its row.
"""

from game.collision.shapes import Bounds

STRIP_BITS = 5  # A strip is 2**5 units wide.
LAST_STRIP = 63  # Numbers wrap round after this, so a point far off the field needs no check.


class Strips:
    def __init__(self) -> None:
        self.columns = [0] * (LAST_STRIP + 1)
        self.rows = [0] * (LAST_STRIP + 1)

    def copy(self) -> "Strips":
        copy = Strips()
        copy.columns, copy.rows = self.columns.copy(), self.rows.copy()
        return copy

    def add(self, number: int, bounds: Bounds, margin: float) -> None:
        left, top, right, bottom = bounds
        bit, columns, rows = 1 << number, self.columns, self.rows
        for strip in range(int(left - margin) >> STRIP_BITS, (int(right + margin) >> STRIP_BITS) + 1):
            columns[strip & LAST_STRIP] |= bit
        for strip in range(int(top - margin) >> STRIP_BITS, (int(bottom + margin) >> STRIP_BITS) + 1):
            rows[strip & LAST_STRIP] |= bit

    def within(self, bounds: Bounds) -> int:
        """All that overlaps these bounds, and perhaps some that is only near them."""
        left, top, right, bottom = bounds
        return _across(self.columns, left, right) & _across(self.rows, top, bottom)


def _across(strips: list[int], low: float, high: float) -> int:
    found = 0
    for strip in range(int(low) >> STRIP_BITS, (int(high) >> STRIP_BITS) + 1):
        found |= strips[strip & LAST_STRIP]
    return found


def members(bits: int) -> list[int]:
    """The numbers in a set, from the lowest."""
    numbers = []
    while bits:
        lowest = bits & -bits
        numbers.append(lowest.bit_length() - 1)
        bits ^= lowest
    return numbers
