"""Cheap ways to rule a hit out, so that the exact test runs only where it may find one."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from operator import or_

from .shapes import Bounds, Box, Point
from .sweep import TOLERANCE, turning_reach


class BoundsIndex:
    """Finds which of some fixed bounds overlap others, in four binary searches however many there are.

    A set of them is one integer with a bit for each. They are sorted by each of their four edges, and the set of all
    that lie to one side of each place in that order is kept. The answer is where four such sets meet.
    """

    def __init__(self, bounds: Sequence[Bounds]) -> None:
        self._lefts, self._left_of = _sorted_sets([each[0] for each in bounds])
        self._tops, self._above = _sorted_sets([each[1] for each in bounds])
        self._rights, self._ends_left_of = _sorted_sets([each[2] for each in bounds])
        self._bottoms, self._ends_above = _sorted_sets([each[3] for each in bounds])

    def overlapping(self, left: float, top: float, right: float, bottom: float) -> int:
        """Returns the set of those that overlap or touch these bounds."""
        begun = self._left_of[bisect_right(self._lefts, right)] & self._above[bisect_right(self._tops, bottom)]
        ended = self._ends_left_of[bisect_left(self._rights, left)] | self._ends_above[bisect_left(self._bottoms, top)]
        return begun & ~ended

    def along(self, start: Point, end: Point, margin: float = 0.0) -> int:
        """Returns the set of those that come within `margin` of a segment's bounds."""
        (left, top), (right, bottom) = start, end
        if left > right:
            left, right = right, left
        if top > bottom:
            top, bottom = bottom, top
        return self.overlapping(left - margin, top - margin, right + margin, bottom + margin)


def _sorted_sets(edges: list[float]) -> tuple[list[float], list[int]]:
    """Returns the edges in order, and the sets of the first 0, 1, 2... of them."""
    order = sorted(range(len(edges)), key=edges.__getitem__)
    return sorted(edges), list(accumulate((1 << number for number in order), or_, initial=0))


@lru_cache(4096)
def members(chosen: int) -> tuple[int, ...]:
    """Returns the numbers of the bits that are set, least first."""
    return tuple(number for number in range(chosen.bit_length()) if chosen >> number & 1)


def bounds_of(box: Box, turning: bool = False) -> Bounds:
    """Bounds that hold every point at which `swept_hit` can find a box that stands still, or turns on the spot."""
    if not turning:
        return box._bounds
    (x, y), reach = box.center, turning_reach(*box.center, *box.half_size)
    return x - reach, y - reach, x + reach, y + reach


def boxes_near(boxes: Iterable[Box], point: Point, reach: float) -> list[Box]:
    """Every box that comes within `reach` of the point, and perhaps some that are a little further off."""
    low_x, high_x, low_y, high_y = point[0] - reach, point[0] + reach, point[1] - reach, point[1] + reach
    near = []
    for box in boxes:
        left, top, right, bottom = box._bounds
        if left <= high_x and low_x <= right and top <= high_y and low_y <= bottom:
            near.append(box)
    return near


def stays_clear(start: Point, end: Point, before: Box, after: Box) -> bool:
    """Whether `swept_hit` is sure to miss. This costs a tenth as much, and False only means that it may hit.

    Rounding is not allowed for, so this suits scenes of a game's size and not vast ones.
    """
    # Hold the box at its last heading, and grow it by as far as the turn can move a corner.
    (x, y), (x1, y1), (hx, hy) = before.center, after.center, after.half_size
    cos, sin = after._cos, after._sin
    slack = abs(after.angle - before.angle) * (hx + hy) + 2 * TOLERANCE
    ax, ay, bx, by = start[0] - x, start[1] - y, end[0] - x1, end[1] - y1
    a, b, edge = ax * cos + ay * sin, bx * cos + by * sin, hx + slack
    if (a > edge and b > edge) or (a < -edge and b < -edge):
        return True
    a, b, edge = ay * cos - ax * sin, by * cos - bx * sin, hy + slack
    return (a > edge and b > edge) or (a < -edge and b < -edge)
