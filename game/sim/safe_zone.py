"""The part of the field that a burning boundary has left, or None for all of it. A mode or a boss may narrow it."""

from game.collision.shapes import Box, Point
from game.content.constants import FIELD_CENTER
from game.sim.vectors import clamp


def narrowed(zone: Box | None, half_size: Point) -> Box:
    """Never wider than it was, so a mode and a boss can both ask. Only a boss's death gives ground back."""
    if zone:
        half_size = min(half_size[0], zone.half_size[0]), min(half_size[1], zone.half_size[1])
    return Box(FIELD_CENTER, half_size)


def is_inside(zone: Box | None, point: Point, margin: float = 0.0) -> bool:
    return zone is None or all(abs(point[axis] - zone.center[axis]) <= zone.half_size[axis] - margin for axis in (0, 1))


def kept_inside(zone: Box | None, point: Point, margin: float) -> Point:
    """The nearest point that is `margin` inside."""
    if zone is None:
        return point
    (x, y), (half_x, half_y) = zone.center, zone.half_size
    return x + clamp(point[0] - x, max(half_x - margin, 0.0)), y + clamp(point[1] - y, max(half_y - margin, 0.0))
