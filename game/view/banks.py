"""Bank shots: where a shot must meet a wall in order to come off it toward a goal.

A bounce is a straight line to the goal's mirror image behind the wall. The AI asks for any wall that would do, and the
picture asks for the mirrors that beat a boss. Only the long faces of a wall are tried.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from game.collision import Box
from game.collision.contact import in_frame_of
from game.collision.shapes import Point
from game.content.specs.arenas import TURNS_ANY_SHOT
from game.sim.combat.ricochet import WALL_GLANCE
from game.sim.unit import Unit
from game.sim.vectors import ahead, between
from game.sim.walls import PANEL_HUB, first_wall, wall_between
from game.sim.world import World

Bank = tuple[Point, float]  # The point of a bounce, and the direction straight out of the wall there.

_MARGIN = 6.0  # Kept from the end of a face, and in degrees from the steepest angle that still bounces.
_OFF_THE_FACE = 1.0  # A line to a point on the face itself might count as hitting the wall.


class _Reflection(NamedTuple):
    bounce: Point
    facing: float
    image: Point  # Of the goal, behind the wall.
    off_middle: float  # How far along the face the bounce lies from the wall's middle.


def banks_to(world: World, unit: Unit, goal: Point) -> Iterator[Bank]:
    """Yields each bank that this unit's shots could make. Other walls may still be in the way."""
    steepest = math.radians(min(WALL_GLANCE + unit.traits.bank_angle - _MARGIN, 90))
    for wall in world.walls:
        kind = wall.spec.kind
        if wall.spin or kind == "cover":
            continue
        if found := _reflection(wall.box, unit.box.center, goal, math.pi / 2 if kind in TURNS_ANY_SHOT else steepest):
            steady = max(wall.box.half_size) * (PANEL_HUB if kind == "panel" else 1)  # A panel's ends give way.
            if found.off_middle < steady - _MARGIN:
                yield ahead(found.bounce, found.facing, _OFF_THE_FACE), found.facing


def mirror_banks(world: World, start: Point, goal: Point) -> Iterator[Bank]:
    """Yields each bank off a mirror that no other wall blocks."""
    for wall in world.walls:
        if wall.spec.kind != "mirror" or not (found := _reflection(wall.box, start, goal, math.pi / 2)):
            continue
        if wall_between(world, start, found.image) is wall and not first_wall(world, found.bounce, goal, wall):
            yield found.bounce, found.facing


def _reflection(box: Box, start: Point, goal: Point, steepest: float) -> _Reflection | None:
    """The bounce off the line of a wall's long face, if both points lie before one face and it is not too steep."""
    # In the wall's own frame, `along` runs with its long faces and `out` leads away from them.
    (along, out), (goal_along, goal_out) = in_frame_of(box, start), in_frame_of(box, goal)
    facing, half_thickness = box.angle + math.pi / 2, box.half_size[1]
    if box.half_size[0] < half_thickness:
        along, out, goal_along, goal_out = out, along, goal_out, goal_along
        facing, half_thickness = box.angle, box.half_size[0]
    near, far, run = abs(out) - half_thickness, abs(goal_out) - half_thickness, goal_along - along
    if near <= 0.0 or far <= 0.0 or out * goal_out < 0.0 or math.atan2(near + far, abs(run)) > steepest:
        return None
    if out < 0.0:
        facing += math.pi
    image, share = ahead(goal, facing, -2 * far), near / (near + far)
    return _Reflection(between(start, image, share), facing, image, abs(along + run * share))
