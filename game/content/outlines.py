"""The outline of an arena: a simple polygon, outside which nothing flies.

The rules have no code for polygons. Each side becomes an ordinary wall that stands just outside it, so shots, beams,
hulls and bots meet an outline as they meet any other wall.
"""

import math
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from game.collision.shapes import Point
from game.content.constants import FIELD_HEIGHT, FIELD_WIDTH
from game.content.specs import ArenaSpec, OutlineName, WallKind, WallSpec

Outline = tuple[Point, ...]  # Its corners, clockwise on the screen. It is empty for an arena that fills the field.

WHOLE_FIELD: Outline = ((0.0, 0.0), (FIELD_WIDTH, 0.0), (FIELD_WIDTH, FIELD_HEIGHT), (0.0, FIELD_HEIGHT))
THICKNESS = 40.0  # Of the wall behind each side.
LINING = 10.0


def _mirrored(*quarter: Point) -> Outline:
    """Completes a symmetrical outline from its top left quarter, which is given clockwise."""
    top = [*quarter, *((FIELD_WIDTH - x, y) for x, y in reversed(quarter))]
    whole = [*top, *((x, FIELD_HEIGHT - y) for x, y in reversed(top))]
    return tuple(dict.fromkeys((float(x), float(y)) for x, y in whole))


NAMED: dict[OutlineName, Outline] = {
    "round": _mirrored((0, 300), (75, 155), (225, 50), (450, 0)),
    "hexagon": _mirrored((0, 390), (290, 0)),
    "octagon": _mirrored((0, 220), (300, 0)),
    "cross": _mirrored((0, 150), (300, 150), (300, 0)),
    "hourglass": _mirrored((0, 110), (110, 0), (400, 0), (760, 170)),
}


def outline_of(arena: ArenaSpec) -> Outline:
    """Returns the corners of an arena's outline, whether its file names a shape or lists them in either order."""
    return NAMED[arena.outline] if isinstance(arena.outline, str) else _clockwise(arena.outline or ())


def without_repeat(corners: Outline) -> Outline:
    """Many people close a shape by giving its first corner again. Three corners are kept, so that it stays a shape."""
    return corners[:-1] if len(corners) > 3 and corners[0] == corners[-1] else corners


@lru_cache(maxsize=16)
def _clockwise(corners: Outline) -> Outline:
    corners = without_repeat(corners)
    return corners if area_of(corners) >= 0 else corners[::-1]


def area_of(corners: Outline) -> float:
    """The area inside a polygon, by the shoelace formula. It is negative if the corners go anticlockwise."""
    return sum(a[0] * b[1] - b[0] * a[1] for a, b in sides_of(corners)) / 2


def sides_of(corners: Outline) -> list[tuple[Point, Point]]:
    return list(zip(corners, corners[1:] + corners[:1], strict=True))


def is_within(corners: Outline, x: Any, y: Any) -> Any:
    """Whether a point is inside, or which points are if `x` and `y` are NumPy arrays.

    A line that leads left from a point inside crosses an odd number of sides.
    """
    inside: Any = False
    for (x1, y1), (x2, y2) in sides_of(corners):
        if y1 != y2:
            inside ^= ((y1 > y) != (y2 > y)) & (x > x1 + (y - y1) * (x2 - x1) / (y2 - y1))
    return inside


def bend_at(corners: Outline, index: int) -> float:
    """The radians by which an outline turns at a corner. It is negative where the corner juts into the arena."""
    a, b, c = (corners[(index + step) % len(corners)] for step in (-1, 0, 1))
    return math.remainder(math.atan2(c[1] - b[1], c[0] - b[0]) - math.atan2(b[1] - a[1], b[0] - a[0]), math.tau)


@lru_cache(maxsize=16)
def walls_of(outline: Outline) -> tuple[WallSpec, ...]:
    """Returns the walls that enforce an outline. A side that lies on the field's border has one already."""
    return tuple(wall_behind(outline, side) for side, ends in enumerate(sides_of(outline)) if not _is_on_border(*ends))


def _is_on_border(a: Point, b: Point) -> bool:
    return (a[0] == b[0] and a[0] in (0, FIELD_WIDTH)) or (a[1] == b[1] and a[1] in (0, FIELD_HEIGHT))


def wall_behind(outline: Outline, side: int) -> WallSpec:
    """Returns the wall whose inner face lies on a side.

    Two walls that only met at a corner would leave a notch behind it, so each runs on past a corner that points away
    from the arena. It must stop at a corner that juts in, since beyond that is floor.
    """
    a, b = sides_of(outline)[side]
    before, after = (THICKNESS if bend_at(outline, corner) > 0 else 0.0 for corner in (side, side + 1))
    return _wall_along(a, b, before, after, -THICKNESS)


def lining_of(outline: Outline, kind: WallKind) -> tuple[WallSpec, ...]:
    """Returns a thin wall for the inside of each side, such as a mirror that goes all the way round."""
    return tuple(replace(_wall_along(a, b, 0, 0, LINING), kind=kind) for a, b in sides_of(outline or WHOLE_FIELD))


def _wall_along(a: Point, b: Point, before: float, after: float, depth: float) -> WallSpec:
    """A wall that runs from `before` a to `after` b, and lies `depth` deep on the right of that line."""
    length, angle = math.dist(a, b), math.atan2(b[1] - a[1], b[0] - a[0])
    along, cos, sin = (length + after - before) / 2, math.cos(angle), math.sin(angle)
    center = a[0] + along * cos - depth / 2 * sin, a[1] + along * sin + depth / 2 * cos
    return WallSpec(center=center, size=(before + length + after, abs(depth)), angle=math.degrees(angle))
