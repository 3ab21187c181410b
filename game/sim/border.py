"""A lap of the arena: a rectangle `inset` from the border, measured clockwise from its top left corner."""

import math

from game.collision.shapes import Box, Point
from game.content.constants import FIELD_CENTER, FIELD_HEIGHT, FIELD_WIDTH
from game.sim.vectors import clamp


def inset_of(point: Point) -> float:
    """The distance to the nearest side of the border."""
    return min(point[0], point[1], FIELD_WIDTH - point[0], FIELD_HEIGHT - point[1])


def along_border(mark: float, inset: float) -> Point:
    """The point that far round the lap."""
    width, height = FIELD_WIDTH - 2 * inset, FIELD_HEIGHT - 2 * inset
    homeward, mark = divmod(mark % (2 * (width + height)), width + height)
    x, y = min(mark, width), max(mark - width, 0)
    return (inset + width - x, inset + height - y) if homeward else (inset + x, inset + y)


def place_on_border(point: Point, inset: float) -> float:
    """How far round the lap a point is, going by the side nearest to it."""
    width, height = FIELD_WIDTH - 2 * inset, FIELD_HEIGHT - 2 * inset
    x, y = point[0] - inset, point[1] - inset
    sides = ((y, x), (width - x, width + y), (height - y, 2 * width + height - x), (x, 2 * (width + height) - y))
    return min(sides)[1]


def lap_of(point: Point, heading: float) -> int:
    """1 if this heading goes clockwise round the middle of the arena, and otherwise -1."""
    x, y = point[0] - FIELD_WIDTH / 2, point[1] - FIELD_HEIGHT / 2
    return 1 if x * math.sin(heading) - y * math.cos(heading) > 0 else -1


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
