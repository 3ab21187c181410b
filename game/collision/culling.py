"""Cheap ways to rule a hit out, so that the exact test runs only where it may find one."""

from collections.abc import Iterable
from typing import Protocol

from .shapes import Bounds, Box, Point
from .sweep import TOLERANCE, turning_reach


class Boxed(Protocol):
    """Anything with a hit box, such as a unit or a wall."""

    box: Box


def bounds_of(box: Box, turning: bool) -> Bounds:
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


def may_touch(box: Box, others: Iterable[Boxed]) -> bool:
    """Whether the box's bounds meet those of any of the others. If not, `push_out` is sure to find no overlap."""
    left, top, right, bottom = box._bounds
    for other in others:
        other_left, other_top, other_right, other_bottom = other.box._bounds
        if left <= other_right and other_left <= right and top <= other_bottom and other_top <= bottom:
            return True
    return False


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
