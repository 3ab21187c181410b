"""Getting about: the way round walls, and not flying into them."""

import math

from game.collision.contact import nearest_point
from game.collision.shapes import Point
from game.sim.floor import CELL, COLUMNS, LEAST_RADIUS, Floor, cell_at, center_of
from game.sim.vectors import ahead, bearing
from game.sim.walls import in_sight
from game.sim.world import Unit, World

_NEIGHBOURS = (1, -1, COLUMNS, -COLUMNS, COLUMNS + 1, COLUMNS - 1, 1 - COLUMNS, -1 - COLUMNS)
_LOOK_AHEAD = 12  # Cells along a route.
_SWERVES = tuple(map(math.radians, (0, 25, -25, 50, -50, 80, -80, 115, -115, 150, -150)))
_BAR_MARGIN = 55.0


def girth(unit: Unit) -> float:
    """The room that a hull wants on each side. Rounded, so that hulls share the floor's maps."""
    half_width = unit.radius if unit.spec.boss else unit.box.half_size[1]  # A boss must be able to turn anywhere.
    return max(round(half_width / 4) * 4 + 4.0, LEAST_RADIUS)


def room_at(floor: Floor, point: Point) -> float:
    return floor.clearance[cell_at(point)]


def is_clear(floor: Floor, start: Point, end: Point, radius: float) -> bool:
    """A hull can fly straight from start to end. One that starts in a tight spot need only not get tighter."""
    length = math.dist(start, end)
    room = room_at(floor, start)
    radius = max(min(radius, room), LEAST_RADIUS)
    flown = 0.0
    while flown < length:
        # Nothing is nearer than `room`, so the line is free for that far, less the hull.
        flown = min(flown + max(room - radius, CELL), length)
        share = flown / length
        room = room_at(floor, (start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share))
        if room < radius:
            return False
    return True


def way_to(world: World, unit: Unit, goal: Point) -> float:
    """The direction in which to set out for `goal` or, if the hull cannot get there, for the gap that leads to it."""
    floor, here, roomy = world.floor, unit.box.center, girth(unit)
    if is_clear(floor, here, goal, roomy):
        return bearing(here, goal)
    tight = roomy if unit.spec.boss else math.ceil(unit.box.half_size[1]) + 1
    for radius in (roomy, tight):
        if route := _route(floor, here, _cell_beside(world, goal, radius), radius):
            return bearing(here, _furthest_in_line(floor, here, route, radius) or goal)
    route = _route(floor, here, _doorstep(floor, here, goal, roomy), roomy)
    return bearing(here, _furthest_in_line(floor, here, route, roomy) or goal)


def _cell_beside(world: World, point: Point, radius: float) -> int | None:
    """The nearest cell with room for the hull, unless that one is on the other side of a wall."""
    cell = world.floor.nearest_open(point, radius)
    return cell if cell == cell_at(point) or in_sight(world, point, center_of(cell)) else None


def _doorstep(floor: Floor, here: Point, goal: Point, radius: float) -> int | None:
    """The cell at which something small, flying from `goal`, would first enter the hull's own part of the arena."""
    own_part = floor.reachable(here, radius)
    met = floor.waves(floor.nearest_open(goal, LEAST_RADIUS), LEAST_RADIUS, until=own_part)[-1] & own_part
    return met.bit_length() - 1 if met else None


def _route(floor: Floor, here: Point, goal: int | None, radius: float) -> list[int]:
    """The first cells of a shortest way, beginning with the hull's own. Empty if there is no way."""
    if goal is None:
        return []
    start = floor.nearest_open(here, radius)
    waves = floor.waves(goal, radius, until=1 << start)
    if not _holds(waves.pop(), start):
        return []
    # The waves spread from the goal, so a step into each earlier one leads toward it.
    route = [start]
    for wave in reversed(waves[-_LOOK_AHEAD:]):
        if not _holds(wave, route[-1]):  # A diagonal step can gain two waves at once.
            steps = [route[-1] + offset for offset in _NEIGHBOURS if _holds(wave, route[-1] + offset)]
            route.append(max(steps, key=lambda cell: floor.clearance[cell]))
    return route


def _holds(cells: int, cell: int) -> bool:
    return bool(cells >> cell & 1)


def _furthest_in_line(floor: Floor, here: Point, route: list[int], radius: float) -> Point | None:
    """The point of a route to fly straight at, which cuts its corners. None if the hull is at the route's end."""
    if len(route) < 2:
        return None
    furthest_first = map(center_of, route[:1:-2])  # Every other cell is enough to try.
    return next((point for point in furthest_first if is_clear(floor, here, point, radius)), center_of(route[1]))


def swerve(world: World, unit: Unit, direction: float, way: int) -> float:
    """The nearest direction to the wanted one with no wall just ahead. `way` is the side to try first."""
    here, radius = unit.box.center, girth(unit) + 8
    reach = unit.radius + 15 + math.hypot(unit.vx, unit.vy) * 0.25
    for offset in _SWERVES:
        if is_clear(world.floor, here, ahead(here, direction + offset * way, reach), radius):
            return direction + offset * way
    return direction


def shun_bars(world: World, unit: Unit, direction: float) -> float:
    """The wanted direction, bent away from each turning bar that is close."""
    here = unit.box.center
    x, y = math.cos(direction), math.sin(direction)
    for wall in world.walls:
        if wall.spin:
            near = nearest_point(here, wall.box)
            if (closeness := 1 - (math.dist(here, near) - unit.radius) / _BAR_MARGIN) > 0:
                x, y = ahead((x, y), bearing(near, here), 1.3 * closeness)
                x, y = ahead((x, y), bearing(wall.box.center, here), 0.7 * closeness)  # Out toward its tip.
    return math.atan2(y, x)
