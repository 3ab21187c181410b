"""Where a shot can meet a wall so that it comes off it toward a given point."""

import math
from collections.abc import Iterator

from game.collision.shapes import Point
from game.sim.combat.ricochet import WALL_GLANCE
from game.sim.vectors import ahead, between
from game.sim.world import Unit, World

_MARGIN = 6.0  # From the end of a face, and in degrees from the steepest angle that still bounces.
_OFF_THE_FACE = 1.0  # A line to a point on the face itself might count as hitting the wall.


def banks_to(world: World, unit: Unit, goal: Point) -> Iterator[tuple[Point, float]]:
    """Each point of a bounce, with the direction in which its face looks. Other walls may still be in the way."""
    here = unit.box.center
    steepest = math.sin(math.radians(min(WALL_GLANCE + unit.traits.bank_angle - _MARGIN, 90)))
    for wall in world.walls:
        if wall.spin or wall.spec.kind == "cover":
            continue
        # Only the long faces are worth a try. The shot and the goal must be on the same side of one.
        box = wall.box
        facing = box.angle + math.pi / 2 * (box.half_size[0] >= box.half_size[1])
        near, far = (_depth(point, box.center, facing) for point in (here, goal))
        if near < 0:
            facing, near, far = facing + math.pi, -near, -far
        near, far = near - min(box.half_size), far - min(box.half_size)
        if near <= 0 or far <= 0:
            continue
        image = ahead(goal, facing, -2 * far)
        if wall.spec.kind != "mirror" and (near + far) / math.dist(here, image) > steepest:
            continue
        bounce = between(here, image, near / (near + far))
        if abs(_depth(bounce, box.center, facing + math.pi / 2)) < max(box.half_size) - _MARGIN:
            yield ahead(bounce, facing, _OFF_THE_FACE), facing


def _depth(point: Point, origin: Point, direction: float) -> float:
    return (point[0] - origin[0]) * math.cos(direction) + (point[1] - origin[1]) * math.sin(direction)
