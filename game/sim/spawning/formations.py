"""The shapes in which a group arrives. Each is drawn round its prey (a player), as if the arena were empty.

`groups.py` draws a shape several times, keeps the drawing that fits best, and moves the members that have no room.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import NamedTuple

from game.collision.shapes import Point
from game.content.constants import FIELD_HEIGHT, FIELD_WIDTH
from game.content.outlines import Outline
from game.content.specs.units import Formation
from game.sim.border import along_border, inset_of, lap_of, off_the_border, place_on_border
from game.sim.vectors import ahead, bearing

QUARTER = math.pi / 2
GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))  # Seeds this far apart pack a disc evenly, as a sunflower's do.
RING_RADIUS = 330.0
CORNER_INSET = 140.0
STREAM_INSET = 50.0


class Place(NamedTuple):
    """Where one member of a group lands, and which way it faces."""

    point: Point
    angle: float


@dataclass(frozen=True)
class Sketch:
    """The inputs from which a formation is drawn."""

    count: int
    gap: float  # Between neighbours' centres.
    prey: Point
    heading: float  # Which way the prey is going.
    rng: Random
    outline: Outline = ()

    def somewhere(self, nearest: float = 400.0, furthest: float = 620.0) -> Place:
        """A place at a fair distance, facing the prey."""
        way = self.rng.uniform(-math.pi, math.pi)
        return Place(ahead(self.prey, way, -self.rng.uniform(nearest, furthest)), way)

    @cached_property
    def ways_on_ring(self) -> list[float]:
        """The headings on which members of a ring could face the prey from inside the arena."""
        steps = max(4 * self.count, 48)
        ways, margin = [math.tau * step / steps for step in range(steps)], self.gap / 2 + 10
        return [way for way in ways if inset_of(self.outline, ahead(self.prey, way, -RING_RADIUS)) > margin] or ways


def scatter(sketch: Sketch) -> list[Place]:
    """Places each member at random."""
    points = [
        (sketch.rng.uniform(100, FIELD_WIDTH - 100), sketch.rng.uniform(100, FIELD_HEIGHT - 100))
        for _ in range(sketch.count)
    ]
    return [Place(point, bearing(point, sketch.prey)) for point in points]


def flock(sketch: Sketch) -> list[Place]:
    """Packs the group into a tight disc."""
    return _disc(sketch.somewhere(480, 760), sketch.count, sketch.gap)


def column(sketch: Sketch) -> list[Place]:
    """Lines the group up nose to tail, pointing at the prey, so that one piercing shot or laser can take it all."""
    return _file(sketch.somewhere(340, 520), sketch.count, sketch.gap)


def wedge(sketch: Sketch) -> list[Place]:
    """Forms a V, as geese do. Each arm is a line that the player can shoot along."""
    tip, angle = sketch.somewhere()
    arms = [((number + 1) // 2, 2.5 if number % 2 else -2.5) for number in range(sketch.count)]
    return [Place(ahead(tip, angle + turn, rank * sketch.gap), angle) for rank, turn in arms]


def wall(sketch: Sketch) -> list[Place]:
    """Lines the group up side by side.

    It is hard to pass from the front, but one shot from either end can take it all.
    """
    middle, angle = sketch.somewhere(440, 760)
    offsets = [(number - (sketch.count - 1) / 2) * sketch.gap for number in range(sketch.count)]
    return [Place(ahead(middle, angle + QUARTER, offset), angle) for offset in offsets]


def pincer(sketch: Sketch) -> list[Place]:
    """Forms two columns on one line with the prey between them, as a target for a laser that fires both ways."""
    near = sketch.somewhere(320, 420)
    far = Place(ahead(sketch.prey, near.angle, math.dist(near.point, sketch.prey)), near.angle + math.pi)
    return _file(near, (sketch.count + 1) // 2, sketch.gap) + _file(far, sketch.count // 2, sketch.gap)


def ring(sketch: Sketch) -> list[Place]:
    """Forms a circle round the prey. Where the border cuts the circle, the members share what is left of it."""
    ways = sketch.ways_on_ring
    first = sketch.rng.randrange(len(ways))
    taken = [ways[(first + len(ways) * number // sketch.count) % len(ways)] for number in range(sketch.count)]
    return [Place(ahead(sketch.prey, way, -RING_RADIUS), way) for way in taken]


def stream(sketch: Sketch) -> list[Place]:
    """Forms a file along the border, which meets a prey that is circling the arena head on."""
    way = lap_of(sketch.prey, sketch.heading)
    inset = max(STREAM_INSET, sketch.gap)
    head = place_on_border(sketch.outline, sketch.prey, inset) + way * sketch.rng.uniform(1000, 1700)
    marks = [head + way * number * sketch.gap for number in range(sketch.count)]
    steps = [[along_border(sketch.outline, at, inset) for at in (mark, mark - way)] for mark in marks]
    return [Place(point, bearing(point, onward)) for point, onward in steps]


def corners(sketch: Sketch) -> list[Place]:
    """Shares the group among the three corners that are furthest from the prey."""
    points = [off_the_border(sketch.outline, (x, y), CORNER_INSET) for x in (0, FIELD_WIDTH) for y in (0, FIELD_HEIGHT)]
    points.sort(key=lambda point: -math.dist(point, sketch.prey))
    shares = [len(range(first, sketch.count, 3)) for first in range(3)]
    return [
        place
        for point, share in zip(points, shares, strict=False)
        for place in _disc(Place(point, bearing(point, sketch.prey)), share, sketch.gap)
    ]


def ambush(sketch: Sketch) -> list[Place]:
    """Puts a disc in the prey's path, so that a player cannot be safe just by running from the last wave."""
    way = sketch.heading + sketch.rng.gauss(0, 0.7)
    middle = ahead(sketch.prey, way, sketch.rng.uniform(420, 640))
    return _disc(Place(middle, way + math.pi), sketch.count, sketch.gap)


def _file(head: Place, count: int, gap: float) -> list[Place]:
    return [Place(ahead(head.point, head.angle, -rank * gap), head.angle) for rank in range(count)]


def _disc(middle: Place, count: int, gap: float) -> list[Place]:
    radii = [gap * 0.65 * math.sqrt(number + 0.5) for number in range(count)]
    return [Place(ahead(middle.point, number * GOLDEN_ANGLE, out), middle.angle) for number, out in enumerate(radii)]


SHAPES: dict[Formation, Callable[[Sketch], list[Place]]] = {
    "scatter": scatter,
    "flock": flock,
    "column": column,
    "wedge": wedge,
    "wall": wall,
    "pincer": pincer,
    "ring": ring,
    "stream": stream,
    "corners": corners,
    "ambush": ambush,
}
