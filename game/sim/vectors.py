"""Small helpers on angles and points. Hit tests are not here: those are all in `game.collision`."""

from math import atan2, cos, pi, remainder, sin, tau

from game.collision import Box
from game.collision.shapes import SIDES, Point, Side, moved

QUARTER_TURN = pi / 2


def wrap(angle: float) -> float:
    """The same direction, between -pi and pi."""
    return angle if -pi < angle < pi else remainder(angle, tau)


def clamp(value: float, limit: float = 1.0) -> float:
    return limit if value > limit else -limit if value < -limit else value


def ahead(point: Point, angle: float, distance: float) -> Point:
    """Returns the point that lies `distance` away in the direction `angle`."""
    return point[0] + cos(angle) * distance, point[1] + sin(angle) * distance


def beside(point: Point, angle: float, forward: float, right: float) -> Point:
    """Returns the point that lies so far forward and so far to the right, facing the direction `angle`."""
    along, across = cos(angle), sin(angle)
    return point[0] + along * forward - across * right, point[1] + across * forward + along * right


def bearing(origin: Point, target: Point) -> float:
    """Returns the direction from one point to another."""
    return atan2(target[1] - origin[1], target[0] - origin[0])


def mirrored(point: Point, face: Point, facing: float) -> Point:
    """The image of a point in the line that runs through `face`, square to the direction `facing`."""
    depth = (point[0] - face[0]) * cos(facing) + (point[1] - face[1]) * sin(facing)
    return ahead(point, facing, -2 * depth)


def edge_middle(box: Box, side: Side) -> tuple[Point, float]:
    """The middle of an edge, and the direction straight out of it."""
    index = SIDES.index(side)
    facing = box.angle + index * pi / 2
    return ahead(box.center, facing, box.half_size[index % 2]), facing


def between(a: Point, b: Point, t: float) -> Point:
    return a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t


def turn_between(before: float, after: float, t: float) -> float:
    """Returns the angle at fraction `t` of the shorter turn from one angle to another."""
    return before + wrap(after - before) * t


def box_between(before: Box, after: Box, t: float) -> Box:
    """Where a box is at fraction `t` of a tick."""
    if before is after or t == 1:
        return after
    angle = turn_between(before.angle, after.angle, t)
    return moved(after, between(before.center, after.center, t), angle)
