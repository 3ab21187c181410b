"""Which enemies a card can reach from a point: those that a circle touches, and those that can be aimed at."""

import math
from collections.abc import Iterator

from game.collision import Box, segment_hits_box
from game.collision.contact import nearest_point
from game.collision.shapes import Point
from game.sim.unit import Unit
from game.sim.vectors import ahead, bearing
from game.sim.walls import in_sight
from game.sim.world import World

_PAST_A_CORNER = 1e-4  # Radians. A line turned this far from a wall's corner misses it on one side.


def gap_to(point: Point, box: Box) -> float:
    """The distance to the nearest part of a box, which is 0 from inside it."""
    return math.dist(point, nearest_point(point, box))


def is_in_range(point: Point, unit: Unit, reach: float) -> bool:
    """Whether any part of a unit is within reach of a point. Its exact shape matters only near the limit."""
    distance = math.dist(point, unit.box.center)
    return distance <= reach or (distance <= reach + unit.radius and gap_to(point, unit.box) <= reach)


def enemies_in_circle(world: World, hull: Unit, point: Point, radius: float) -> Iterator[Unit]:
    """The enemies with any part inside the circle and in sight of its centre, nearest first."""
    near = [
        (gap, unit.id, unit)
        for unit in world.roster().enemies[hull.team]
        if math.dist(point, unit.box.center) < radius + unit.radius
        and unit.core > 0
        and (gap := gap_to(point, unit.box)) < radius
    ]
    return (unit for _, _, unit in sorted(near) if _is_exposed(world, point, radius, unit.box))


def enemies_by_distance(world: World, hull: Unit, point: Point, within: float = math.inf) -> list[Unit]:
    enemies = [
        (distance - min(unit.box.half_size), unit.id, unit)
        for unit in world.roster().enemies[hull.team]
        if (distance := math.dist(point, unit.box.center)) < within + unit.radius and unit.core > 0
    ]
    return [unit for _, _, unit in sorted(enemies)]


def enemies_in_sight(world: World, hull: Unit, point: Point, within: float = math.inf) -> Iterator[Unit]:
    """The enemies whose middle can be aimed at, nearest first. Sight is costly, so it is tested lazily."""
    return (unit for unit in enemies_by_distance(world, hull, point, within) if in_sight(world, point, unit.box.center))


def _is_exposed(world: World, point: Point, radius: float, box: Box) -> bool:
    """Whether walls leave any of the box in sight within the radius.

    If its nearest part is hidden, a part that shows must begin at the edge of a shadow. Every such edge runs through a
    corner of a wall, so only the lines past those corners need to be tried.
    """
    if in_sight(world, point, nearest_point(point, box)):
        return True
    corners = (corner for wall in world.walls for corner in wall.box.corners if math.dist(point, corner) < radius)
    angles = (bearing(point, corner) + turn for corner in corners for turn in (-_PAST_A_CORNER, _PAST_A_CORNER))
    hits = (segment_hits_box(point, ahead(point, angle, radius), box) for angle in angles)
    return any(in_sight(world, point, hit.point) for hit in hits if hit)
