"""The outline of an arena: a simple polygon, outside which nothing flies.

The rules have no code for polygons. Each side becomes an ordinary wall that stands just outside it, so shots, beams,
hulls and bots meet an outline as they meet any other wall.
"""

import math
from functools import lru_cache

from game.collision.shapes import Point
from game.content.constants import FIELD_HEIGHT, FIELD_WIDTH
from game.content.specs import ArenaSpec, OutlineName, WallSpec

Outline = tuple[Point, ...]  # Its corners, clockwise on the screen. It is empty for an arena that fills the field.

THICKNESS = 40.0  # Of the wall behind each side.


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


@lru_cache(maxsize=16)
def _clockwise(corners: Outline) -> Outline:
    return corners if area_of(corners) >= 0 else corners[::-1]


def area_of(corners: Outline) -> float:
    """The area inside a polygon, by the shoelace formula. It is negative if the corners go anticlockwise."""
    return sum(a[0] * b[1] - b[0] * a[1] for a, b in sides_of(corners)) / 2


def sides_of(corners: Outline) -> list[tuple[Point, Point]]:
    return list(zip(corners, corners[1:] + corners[:1], strict=True))


def bend_at(corners: Outline, index: int) -> float:
    """The radians by which an outline turns at a corner. It is negative where the corner juts into the arena."""
    a, b, c = (corners[(index + step) % len(corners)] for step in (-1, 0, 1))
    return math.remainder(math.atan2(c[1] - b[1], c[0] - b[0]) - math.atan2(b[1] - a[1], b[0] - a[0]), math.tau)


@lru_cache(maxsize=16)
def walls_of(outline: Outline) -> tuple[WallSpec, ...]:
    """Returns a wall for each side, in order. The wall's right face lies on the side.

    Two walls that only met at a corner would leave a notch behind it, so each runs on past a corner that points away
    from the arena. It must stop at a corner that juts in, since beyond that is floor.
    """
    walls = []
    for index, (a, b) in enumerate(sides_of(outline)):
        before, after = (THICKNESS if bend_at(outline, corner) > 0 else 0.0 for corner in (index, index + 1))
        length, angle = math.dist(a, b), math.atan2(b[1] - a[1], b[0] - a[0])
        along, cos, sin = (length + after - before) / 2, math.cos(angle), math.sin(angle)
        center = a[0] + along * cos + THICKNESS / 2 * sin, a[1] + along * sin - THICKNESS / 2 * cos
        walls.append(WallSpec(center=center, size=(before + length + after, THICKNESS), angle=math.degrees(angle)))
    return tuple(walls)
