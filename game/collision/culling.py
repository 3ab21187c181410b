"""Cheap ways to rule a hit out, so that the exact test runs only where it may find one."""

from .shapes import Bounds, Box, Point
from .sweep import TOLERANCE, turning_reach


def swept_bounds(before: Box, after: Box) -> Bounds:
    """Bounds that hold every point at which `swept_hit` can find a contact with this box."""
    if before is after:
        return after._bounds
    (x, y), (x1, y1), (hx, hy) = before.center, after.center, after.half_size
    reach = turning_reach(x, y, hx, hy)
    if x1 < x:
        x, x1 = x1, x
    if y1 < y:
        y, y1 = y1, y
    return x - reach, y - reach, x1 + reach, y1 + reach


def stays_clear(start: Point, end: Point, before: Box, after: Box) -> bool:
    """True only if `swept_hit` is sure to miss, at a tenth of its cost. For scenes of a game's size, not vast ones."""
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
