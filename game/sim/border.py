"""The edge of the field: laps along it, and the safe zone that is left when it burns.

A lap is a rectangle `inset` from the border, and a mark is a distance clockwise from its top left corner. The safe zone
is a box that a mode or a boss may narrow, or None while the whole field is safe.
"""

import math

from game.collision.shapes import Box, Point
from game.content.constants import FIELD_CENTER, FIELD_HEIGHT, FIELD_WIDTH
from game.sim.vectors import clamp


def inset_of(point: Point) -> float:
    """The distance to the nearest side of the border."""
    return min(point[0], point[1], FIELD_WIDTH - point[0], FIELD_HEIGHT - point[1])


def along_border(mark: float, inset: float) -> Point:
    """Returns the point of the lap at this mark."""
    width, height = FIELD_WIDTH - 2 * inset, FIELD_HEIGHT - 2 * inset
    homeward, mark = divmod(mark % (2 * (width + height)), width + height)
    x, y = min(mark, width), max(mark - width, 0)
    return (inset + width - x, inset + height - y) if homeward else (inset + x, inset + y)


def place_on_border(point: Point, inset: float) -> float:
    """Returns the mark of a point, measured on the side of the lap that is nearest to it."""
    width, height = FIELD_WIDTH - 2 * inset, FIELD_HEIGHT - 2 * inset
    x, y = point[0] - inset, point[1] - inset
    sides = ((y, x), (width - x, width + y), (height - y, 2 * width + height - x), (x, 2 * (width + height) - y))
    return min(sides)[1]


def lap_of(point: Point, heading: float) -> int:
    """Returns 1 if this heading goes clockwise round the middle of the arena, and otherwise -1."""
    x, y = point[0] - FIELD_WIDTH / 2, point[1] - FIELD_HEIGHT / 2
    return 1 if x * math.sin(heading) - y * math.cos(heading) > 0 else -1


def narrowed(zone: Box | None, half_size: Point) -> Box:
    """Returns the safe zone shrunk to this size. It never grows, so a mode and a boss can both shrink it."""
    if zone:
        half_size = min(half_size[0], zone.half_size[0]), min(half_size[1], zone.half_size[1])
    return Box(FIELD_CENTER, half_size)


def is_inside(zone: Box | None, point: Point, margin: float = 0.0) -> bool:
    return zone is None or all(abs(point[axis] - zone.center[axis]) <= zone.half_size[axis] - margin for axis in (0, 1))


def kept_inside(zone: Box | None, point: Point, margin: float) -> Point:
    """Returns the nearest point that is at least `margin` inside the safe zone."""
    if zone is None:
        return point
    (x, y), (half_x, half_y) = zone.center, zone.half_size
    return x + clamp(point[0] - x, max(half_x - margin, 0.0)), y + clamp(point[1] - y, max(half_y - margin, 0.0))
