"""Getting about: the way round walls, and not flying into them."""

import math

from game.collision.contact import nearest_point
from game.collision.shapes import Point
from game.sim.floor import CELL, COLUMNS, LEAST_RADIUS, Floor, cell_at, center_of
from game.sim.vectors import ahead, bearing
from game.sim.world import Unit, World

_NEIGHBOURS = (1, -1, COLUMNS, -COLUMNS, COLUMNS + 1, COLUMNS - 1, 1 - COLUMNS, -1 - COLUMNS)
_LOOK_AHEAD = 12  # Cells along a route.
_SWERVES = tuple(map(math.radians, (0, 25, -25, 50, -50, 80, -80, 115, -115, 150, -150)))
_BAR_MARGIN = 55.0


def girth(unit: Unit) -> float:
    """The room that a hull wants on each side. Rounded, so that hulls share the floor's maps."""
    half_width = unit.radius if unit.spec.phases else unit.box.half_size[1]  # A boss must be able to turn anywhere.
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
    """The direction in which to set out for `goal`."""
    floor, here, radius = world.floor, unit.box.center, girth(unit)
    if is_clear(floor, here, goal, radius):
        return bearing(here, goal)
    cell = floor.nearest_open(here, radius)
    waves = floor.waves(floor.nearest_open(goal, radius), radius, until=1 << cell)
    if not waves[-1] >> cell & 1:
        return bearing(here, goal)
    route = [cell]
    for wave in waves[-2 : -2 - _LOOK_AHEAD : -1]:
        if not wave >> route[-1] & 1:  # A diagonal step can gain two waves at once.
            steps = [step for offset in _NEIGHBOURS if wave >> (step := route[-1] + offset) & 1]
            route.append(max(steps, key=floor.clearance.__getitem__))
    for cell in route[:1:-2]:
        if is_clear(floor, here, center_of(cell), radius):
            return bearing(here, center_of(cell))
    return bearing(here, center_of(route[1]) if len(route) > 1 else goal)


def swerve(world: World, unit: Unit, direction: float, way: int) -> float:
    """The nearest direction to the wanted one with no wall just ahead. `way` is the side to try first."""
    here, radius = unit.box.center, girth(unit) + 8
    reach = unit.radius + 15 + math.hypot(unit.vx, unit.vy) * 0.25
    for offset in _SWERVES:
        if is_clear(world.floor, here, ahead(here, direction + offset * way, reach), radius):
            return direction + offset * way
    return direction


def shun_bars(world: World, unit: Unit, direction: float) -> float:
    here = unit.box.center
    x, y = math.cos(direction), math.sin(direction)
    for wall in world.walls:
        if wall.spin:
            near = nearest_point(here, wall.box)
            if (closeness := 1 - (math.dist(here, near) - unit.radius) / _BAR_MARGIN) > 0:
                x, y = ahead((x, y), bearing(near, here), 1.3 * closeness)
                x, y = ahead((x, y), bearing(wall.box.center, here), 0.7 * closeness)  # Out toward its tip.
    return math.atan2(y, x)
