"""The edge of the floor: laps along it, and the safe zone that is left when it burns.

The edge is the arena's outline, or the field's border if it has none. A lap runs `inset` from the edge, and a mark is a
distance clockwise along a lap from its first corner. The safe zone is a box that a mode or a boss may narrow, or None
while the whole field is safe.
"""

import math
from functools import lru_cache

from game.collision.shapes import Box, Point
from game.content.constants import FIELD_CENTER, FIELD_HEIGHT, FIELD_WIDTH
from game.content.outlines import WHOLE_FIELD, Outline, bend_at, is_within, sides_of
from game.sim.vectors import ahead, bearing, clamp

_LONGEST_MITRE = 3.0  # In insets. The lap's corner inside a sharp spike would otherwise be far across the arena.

_Leg = tuple[float, float, float, float, float]  # A straight part of a lap: x, y, its cosine and sine, and its length.


@lru_cache(maxsize=64)
def _lap(outline: Outline, inset: float) -> list[_Leg]:
    """Moves each corner in along the line that halves it, by inset / cos(bend / 2), so each side moves by `inset`."""
    edge, corners = outline or WHOLE_FIELD, []
    for index, (corner, following) in enumerate(sides_of(edge)):
        bend = bend_at(edge, index)
        inward = bearing(corner, following) + (math.pi - bend) / 2
        corners.append(ahead(corner, inward, inset / max(math.cos(bend / 2), 1 / _LONGEST_MITRE)))
    sides = [(a, b, length) for a, b in sides_of(tuple(corners)) if (length := math.dist(a, b))]
    return [(x, y, (end_x - x) / length, (end_y - y) / length, length) for (x, y), (end_x, end_y), length in sides]


def _nearest_on(lap: list[_Leg], point: Point) -> tuple[float, float]:
    """Returns the distance from a point to a lap, and the mark at which the lap comes nearest."""
    (point_x, point_y), least, nearest, mark = point, math.inf, 0.0, 0.0
    for x, y, cos, sin, length in lap:
        across = (point_y - y) * cos - (point_x - x) * sin
        if abs(across) < least:  # A leg is no nearer than the line that it lies on.
            along = (point_x - x) * cos + (point_y - y) * sin
            on_leg = 0.0 if along < 0.0 else length if along > length else along
            if (distance := math.hypot(along - on_leg, across)) < least:
                least, nearest = distance, mark + on_leg
        mark += length
    return least, nearest


def inset_of(outline: Outline, point: Point) -> float:
    """The distance to the edge. It is negative for a point outside."""
    distance = _nearest_on(_lap(outline, 0.0), point)[0]
    return distance if is_within(outline or WHOLE_FIELD, *point) else -distance


def along_border(outline: Outline, mark: float, inset: float) -> Point:
    """Returns the point of the lap at this mark."""
    lap = _lap(outline, inset)
    mark %= sum([leg[-1] for leg in lap]) or 1.0
    for x, y, cos, sin, length in lap:
        if mark <= length:
            return x + cos * mark, y + sin * mark
        mark -= length
    return lap[0][:2] if lap else FIELD_CENTER


def place_on_border(outline: Outline, point: Point, inset: float) -> float:
    """Returns the mark of the point of the lap that is nearest to this one."""
    return _nearest_on(_lap(outline, inset), point)[1]


def onto_lap(outline: Outline, point: Point, inset: float) -> Point:
    return along_border(outline, place_on_border(outline, point, inset), inset)


def off_the_border(outline: Outline, point: Point, inset: float) -> Point:
    """Returns the nearest point that is about `inset` from the edge, or further."""
    return point if inset_of(outline, point) >= inset else onto_lap(outline, point, inset)


def lap_of(point: Point, heading: float) -> int:
    """Returns 1 if this heading goes clockwise round the middle of the arena, and otherwise -1."""
    x, y = point[0] - FIELD_WIDTH / 2, point[1] - FIELD_HEIGHT / 2
    return 1 if x * math.sin(heading) - y * math.cos(heading) > 0 else -1


def widest_zone(outline: Outline) -> Point:
    """The half size of the least safe zone that holds all the floor. A boundary starts to close from there."""
    offsets = [(abs(x - FIELD_CENTER[0]), abs(y - FIELD_CENTER[1])) for x, y in outline or WHOLE_FIELD]
    return max(x for x, _ in offsets), max(y for _, y in offsets)


def narrowed(zone: Box | None, half_size: Point) -> Box:
    """Returns the safe zone shrunk to this size. It never grows, so a mode and a boss can both shrink it."""
    if zone:
        half_size = min(half_size[0], zone.half_size[0]), min(half_size[1], zone.half_size[1])
    return Box(FIELD_CENTER, half_size)


def is_inside(zone: Box | None, point: Point, margin: float = 0.0) -> bool:
    if zone is None:
        return True
    (x, y), (half_x, half_y) = zone.center, zone.half_size
    return abs(point[0] - x) <= half_x - margin and abs(point[1] - y) <= half_y - margin


def kept_inside(zone: Box | None, point: Point, margin: float) -> Point:
    """Returns the nearest point that is at least `margin` inside the safe zone."""
    if zone is None:
        return point
    (x, y), (half_x, half_y) = zone.center, zone.half_size
    return x + clamp(point[0] - x, max(half_x - margin, 0.0)), y + clamp(point[1] - y, max(half_y - margin, 0.0))
