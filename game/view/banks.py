"""Bank shots: where a shot must meet a wall in order to come off it toward a goal.

A bounce is a straight line to the goal's mirror image behind the wall. The AI asks for any wall that would do, and the
picture asks for the mirrors that beat a boss. Only the long faces of a wall are tried.
"""

import math
from collections.abc import Iterator

from game.collision import Box
from game.collision.contact import in_frame_of
from game.collision.shapes import Point
from game.content.specs.arenas import TURNS_ANY_SHOT
from game.sim.combat.ricochet import WALL_GLANCE
from game.sim.unit import Unit
from game.sim.vectors import ahead, bearing, between
from game.sim.walls import PANEL_HUB, first_wall
from game.sim.world import World

Bank = tuple[Point, float]  # The point of a bounce, and the direction straight out of the wall there.

_MARGIN = 6.0  # Kept from the end of a face, and in degrees from the steepest angle that still bounces.
_OFF_THE_FACE = 1.0  # A line to a point on the face itself might count as hitting the wall.


def banks_to(world: World, unit: Unit, goal: Point) -> Iterator[Bank]:
    """Yields each bank that this unit's shots could make. Other walls may still be in the way."""
    here = unit.box.center
    steepest = math.sin(math.radians(min(WALL_GLANCE + unit.traits.bank_angle - _MARGIN, 90)))
    for wall in world.walls:
        if wall.spin or wall.spec.kind == "cover":
            continue
        box, (half_length, half_width) = wall.box, wall.box.half_size
        # In the wall's own frame, `along` runs with its long faces and `out` leads away from them.
        (along, out), (goal_along, goal_out) = in_frame_of(box, here), in_frame_of(box, goal)
        if is_upright := half_length < half_width:
            along, out, goal_along, goal_out = out, along, goal_out, goal_along
            half_length, half_width = half_width, half_length
        near, far = abs(out) - half_width, abs(goal_out) - half_width
        if near <= 0.0 or far <= 0.0 or out * goal_out < 0.0:
            continue
        if wall.spec.kind not in TURNS_ANY_SHOT and near + far > steepest * math.hypot(goal_along - along, near + far):
            continue
        steady = half_length * (PANEL_HUB if wall.spec.kind == "panel" else 1)  # A panel's ends give way.
        if abs(along + (goal_along - along) * near / (near + far)) < steady - _MARGIN:
            facing = box.angle + (0.0 if is_upright else math.pi / 2) + (math.pi if out < 0.0 else 0.0)
            yield ahead(_bounce(here, goal, facing, near, far)[0], facing, _OFF_THE_FACE), facing


def mirror_banks(world: World, start: Point, goal: Point) -> Iterator[Bank]:
    """Yields each bank off a mirror that no other wall blocks."""
    for wall in world.walls:
        if wall.spec.kind != "mirror":
            continue
        facing, side = _long_face_toward(wall.box, goal)
        if side < 0:
            facing += math.pi
        face = ahead(wall.box.center, facing, min(wall.box.half_size))
        near, far = (math.dist(face, point) * math.cos(bearing(face, point) - facing) for point in (start, goal))
        if near <= 0 or far <= 0:
            continue
        bounce, image = _bounce(start, goal, facing, near, far)
        met = first_wall(world, start, image)
        if met and met[0] is wall and not first_wall(world, bounce, goal, wall):
            yield bounce, facing


def _long_face_toward(box: Box, point: Point) -> tuple[float, int]:
    """Returns the direction across a wall's thickness, and 1 if the point lies that way from it or else -1."""
    across = box.angle + math.pi / 2 * (box.half_size[0] >= box.half_size[1])
    return across, -1 if _depth(point, box.center, across) < 0 else 1


def _bounce(start: Point, goal: Point, facing: float, near: float, far: float) -> tuple[Point, Point]:
    """Returns the point of the bounce and the goal's image. `near` and `far` are the ends' depths from the face."""
    image = ahead(goal, facing, -2 * far)
    return between(start, image, near / (near + far)), image


def _depth(point: Point, origin: Point, direction: float) -> float:
    return (point[0] - origin[0]) * math.cos(direction) + (point[1] - origin[1]) * math.sin(direction)
