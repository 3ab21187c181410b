"""A grid for finding what is near a place, cheap enough to fill afresh in every tick.

The field is cut into columns and into rows. Each strip holds the things that reach it, as an integer with a bit for
each thing. What may be at a point is then one `&` of its column and its row.
"""

from dataclasses import dataclass, field
from math import floor

STRIP_WIDTH = 32.0
LAST_STRIP = 63  # Numbers wrap round after this, so a point far off the field needs no check.


def _empty() -> list[int]:
    return [0] * (LAST_STRIP + 1)


@dataclass(slots=True)
class Strips:
    """The columns and rows of the grid. The caller gives each thing its own bit."""

    columns: list[int] = field(default_factory=_empty)
    rows: list[int] = field(default_factory=_empty)

    def copy(self) -> "Strips":
        return Strips(self.columns.copy(), self.rows.copy())

    def add(self, bit: int, left: float, top: float, right: float, bottom: float) -> None:
        columns, strip, last = self.columns, floor(left / STRIP_WIDTH), floor(right / STRIP_WIDTH)
        while strip <= last:
            columns[strip & LAST_STRIP] |= bit
            strip += 1
        rows, strip, last = self.rows, floor(top / STRIP_WIDTH), floor(bottom / STRIP_WIDTH)
        while strip <= last:
            rows[strip & LAST_STRIP] |= bit
            strip += 1

    def within(self, left: float, top: float, right: float, bottom: float) -> int:
        """Return the bits of all things that overlap these bounds, and perhaps of some that are only near them."""
        return _across(self.columns, left, right) & _across(self.rows, top, bottom)


def _across(strips: list[int], low: float, high: float) -> int:
    found = 0
    for strip in range(floor(low / STRIP_WIDTH), floor(high / STRIP_WIDTH) + 1):
        found |= strips[strip & LAST_STRIP]
    return found
