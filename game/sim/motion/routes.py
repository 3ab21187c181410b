"""Pathfinding: the way round walls, on the floor's coarse map of cells.

A flood fill spreads from the goal in waves, and stepping back through the waves gives a shortest route. A hull flies
straight at the furthest point of it that is in the clear. Routes are not kept, so a moving goal or broken cover needs
no special care.

Each hull searches for itself, because hulls differ in width (`course_to`). Fodder is all small and comes in crowds, so
a whole swarm shares one cached flood fill, which is known as a flow field (`way_round`).
"""

import math
from bisect import bisect_left
from functools import lru_cache

from game.collision.shapes import Point
from game.sim.floor import CELL, LEAST_RADIUS, Floor, cell_at, center_of
from game.sim.unit import Unit
from game.sim.vectors import bearing
from game.sim.walls import in_sight
from game.sim.world import World

_LOOK_AHEAD = 12  # How many steps of a route are worked out.
_RADIUS_STEP = 4.0  # Radii are rounded to this, so that hulls of nearly one size share a map of the floor.

_BLOCK = 3 * CELL
_SWARM_LOOK_AHEAD = 3  # Cells.


def course_to(world: World, unit: Unit, goal: Point) -> float:
    """Returns the direction in which to set out for `goal` or, if the hull cannot get there, for the nearest gap."""
    return bearing(unit.box.center, waypoint_to(world, unit, goal))


def waypoint_to(world: World, unit: Unit, goal: Point) -> Point:
    floor, here, comfortable = world.floor, unit.box.center, comfortable_radius(unit)
    if is_clear(floor, here, goal, comfortable):
        return goal

    for radius in (comfortable, _tightest_radius(unit)):
        if route := _route(floor, here, _open_cell_near(world, goal, radius), radius):
            return _waypoint(floor, here, route, radius) or goal

    # The hull fits no way to the goal. It waits at the gap, through which it may get a shot.
    route = _route(floor, here, _gap_toward(floor, here, goal, comfortable), comfortable)
    return _waypoint(floor, here, route, comfortable) or goal


def next_waypoint(floor: Floor, here: Point, goal: Point, radius: float) -> Point:
    """Returns the point to fly at next, for a bot, which knows only the floor. It is `goal` if there is no way."""
    if is_clear(floor, here, goal, radius):
        return goal
    return _waypoint(floor, here, _route(floor, here, floor.nearest_open(goal, radius), radius), radius) or goal


def comfortable_radius(unit: Unit) -> float:
    """The room that a hull wants on each side of its course, with a little to spare."""
    half_width = unit.radius if unit.is_boss else unit.box.half_size[1]  # A boss must be able to turn anywhere.
    return max((round(half_width / _RADIUS_STEP) + 1) * _RADIUS_STEP, LEAST_RADIUS)


def room_at(floor: Floor, point: Point) -> float:
    """Roughly the distance from a point to the nearest wall."""
    return floor.clearance[cell_at(point)]


def is_clear(floor: Floor, start: Point, end: Point, radius: float) -> bool:
    """Whether a hull can fly straight from start to end. One that starts in a tight spot need only not get tighter."""
    length = math.dist(start, end)
    (x, y), dx, dy, clearance = start, end[0] - start[0], end[1] - start[1], floor.clearance
    room = clearance[cell_at(start)]
    needed = max(min(radius, room), LEAST_RADIUS)
    if room - needed > length + 2 * CELL:
        return True  # No wall is anywhere near.
    flown = 0.0
    while flown < length:
        # No wall is nearer than `room`, so the hull can skip ahead by all that it has to spare.
        flown += room - needed if room - needed > CELL else CELL
        share = flown / length
        room = clearance[cell_at((x + dx * share, y + dy * share) if share < 1.0 else end)]
        if room < needed:
            return False
    return True


def _tightest_radius(unit: Unit) -> float:
    """The room in which the hull can just squeeze through nose first. A boss never squeezes."""
    return comfortable_radius(unit) if unit.is_boss else math.ceil(unit.box.half_size[1]) + 1


def _open_cell_near(world: World, point: Point, radius: float) -> int | None:
    """Returns the nearest cell with room for the hull, or None if that cell is behind a wall."""
    cell = world.floor.nearest_open(point, radius)
    return cell if cell == cell_at(point) or in_sight(world, point, center_of(cell)) else None


def _gap_toward(floor: Floor, here: Point, goal: Point, radius: float) -> int | None:
    """The cell at which something small, flying from `goal`, would first enter the hull's own part of the arena."""
    own_part = floor.reachable(here, radius)
    waves = floor.waves(floor.nearest_open(goal, LEAST_RADIUS), LEAST_RADIUS, until=own_part)
    entrances = waves[-1] & own_part
    # A set of cells has a bit for each. Any entrance will do, so take the highest bit.
    return entrances.bit_length() - 1 if entrances else None


def _route(floor: Floor, here: Point, goal: int | None, radius: float) -> list[int]:
    """Returns the first cells of a shortest route, beginning with the hull's own, or none if there is no route."""
    if goal is None:
        return []
    start = floor.nearest_open(here, radius)
    *earlier_waves, last_wave = floor.waves(goal, radius, until=1 << start)
    if not _contains(last_wave, start):
        return []

    # The waves spread from the goal, so a step into each earlier one leads toward it.
    route = [start]
    for wave in reversed(earlier_waves[-_LOOK_AHEAD:]):
        if not _contains(wave, route[-1]):  # A diagonal step may gain two waves at once.
            route.append(floor.step_into(wave, route[-1]))
    return route


def _contains(cells: int, cell: int) -> bool:
    return bool(cells >> cell & 1)


def _waypoint(floor: Floor, here: Point, route: list[int], radius: float) -> Point | None:
    """Returns the furthest point of a route that the hull can fly straight at, or None at the route's end."""
    if len(route) < 2:
        return None
    next_cell, later_cells = route[1], route[2:]
    for cell in later_cells[::-2]:  # From the far end. Every other cell is enough to try.
        if is_clear(floor, here, center_of(cell), radius):
            return center_of(cell)
    return center_of(next_cell)


def way_round(floor: Floor, here: Point, goal: Point) -> float | None:
    """Returns the direction in which fodder should set out for `goal`, or None if there is no way."""
    waves = _waves_from(floor, _landmark(floor, goal))
    cell = floor.nearest_open(here, LEAST_RADIUS)
    steps = bisect_left(waves, 1, key=lambda wave: _contains(wave, cell))
    if steps == len(waves):
        return None
    for wave in reversed(waves[max(steps - _SWARM_LOOK_AHEAD, 0) : steps]):
        cell = floor.step_into(wave, cell)
    return bearing(here, center_of(cell))


def _landmark(floor: Floor, goal: Point) -> int:
    """Returns a cell near the goal. In the open it snaps to a coarse grid, so a moving goal reuses its search."""
    cell = cell_at(((goal[0] // _BLOCK + 0.5) * _BLOCK, (goal[1] // _BLOCK + 0.5) * _BLOCK))
    return cell if floor.clearance[cell] > _BLOCK else floor.nearest_open(goal, LEAST_RADIUS)


@lru_cache(maxsize=64)
def _waves_from(floor: Floor, cell: int) -> list[int]:
    return floor.waves(cell, LEAST_RADIUS)
