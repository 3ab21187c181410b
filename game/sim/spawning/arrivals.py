"""Bringing units in fairly: somewhere that can be reached, after a marker, and never on top of anyone."""

import math
from collections.abc import Sequence

from game.collision.shapes import Point
from game.content.constants import FIELD_CENTER, MAX_UNITS, ticks
from game.sim.events import Incoming
from game.sim.floor import OFF_CENTER, cells_near, cells_within, centers_of, nearest_first
from game.sim.spawning.reach import Hunter, hunters_of, within_reach
from game.sim.spawning.units import half_size, spawn
from game.sim.unit import Blueprint
from game.sim.vectors import bearing
from game.sim.world import Arrival, World

MARKER_TIME = ticks(1.2)
SAFE_DISTANCE = 400.0  # From enemies, when there is a choice.
ELBOW_ROOM = 50.0  # From an enemy, at the moment of arriving.
_TRIES = 24


def arrival_radius(blueprint: Blueprint) -> float:
    """The radius that a unit needs, to arrive facing any way."""
    return math.ceil(math.hypot(*half_size(blueprint))) + 1.0


def spots_for(world: World, blueprint: Blueprint, hub: Point | None = None) -> int:
    """Returns the cells with room for this hull from which it can fly to `hub`, or else to the first blue spawn."""
    return world.floor.spot_cells(
        hub or world.arena.blue[0].at, arrival_radius(blueprint), math.ceil(half_size(blueprint)[1])
    )


def nearest_spot(
    world: World, blueprint: Blueprint, wanted: Point, hub: Point | None = None, hunters: Sequence[Hunter] = ()
) -> Point | None:
    """Returns the free place nearest to `wanted`, preferring one that the `hunters` can get at."""
    spots = spots_for(world, blueprint, hub)
    near_hunters = spots_for(world, blueprint, hunters[0].point) if hunters else 0
    exposed = within_reach(world.floor, spots | near_hunters, hunters)
    return _nearest_free(world, blueprint, wanted, exposed) or _nearest_free(world, blueprint, wanted, spots)


def _nearest_free(world: World, blueprint: Blueprint, wanted: Point, spots: int) -> Point | None:
    radius, taken = arrival_radius(blueprint), taken_circles(world)
    is_free = spots & cells_near(wanted, OFF_CENTER) and has_room(taken, wanted, radius)
    if is_free and world.floor.room(wanted, whole_sweep=True) >= radius:
        return wanted
    return next((spot for spot in nearest_first(spots, wanted) if has_room(taken, spot, radius)), None)


def announce(
    world: World, blueprint: Blueprint, point: Point | None = None, duration: int = MARKER_TIME
) -> Arrival | None:
    """Puts down a marker, at `point` or well away from enemies. Return None if the arena has no room."""
    if len(world.units) + len(world.arrivals) >= MAX_UNITS and not blueprint.spec.role.protected:
        return None
    if (point := point or _distant_spot(world, blueprint)) is None:
        return None
    arrival = Arrival(blueprint, point, bearing(point, FIELD_CENTER), duration, duration)
    world.arrivals.append(arrival)
    world.events.append(Incoming(blueprint.team, point))
    return arrival


def land_arrivals(world: World) -> None:
    """Counts the markers down, and spawns the units whose time has come."""
    for arrival in world.arrivals.copy():
        arrival.left -= 1
        if arrival.left > 0:
            continue
        world.arrivals.remove(arrival)
        blueprint = arrival.blueprint
        if all(math.dist(center, arrival.point) >= room for center, room in _guarded(world, blueprint)):
            spawn(world, blueprint, arrival.point, arrival.angle).status.shield = arrival.shield
        # A launched unit is dropped. Any other tries again elsewhere, so sitting on a marker gains nothing.
        elif (blueprint.bounty or not blueprint.parent) and (again := announce(world, blueprint)):
            again.shield = arrival.shield


def _guarded(world: World, blueprint: Blueprint) -> list[tuple[Point, float]]:
    """Returns the circles round enemy players in which a unit may not land. Any other unit is just pushed aside."""
    return [
        (unit.box.center, arrival_radius(blueprint) + unit.radius + ELBOW_ROOM)
        for unit in world.units
        if unit.team != blueprint.team and unit.spec.role.protected
    ]


def taken_circles(world: World) -> list[tuple[Point, float]]:
    """The circles that units and markers stand in."""
    circles = [(unit.box.center, unit.radius) for unit in world.units]
    circles += [(arrival.point, arrival_radius(arrival.blueprint)) for arrival in world.arrivals]
    return circles


def has_room(taken: list[tuple[Point, float]], point: Point, radius: float) -> bool:
    return all(math.dist(center, point) - other > radius for center, other in taken)


def fair_spots(world: World, blueprint: Blueprint) -> int:
    """Returns the cells in the safe zone where a unit may arrive.

    For an enemy, players must be able to get at them.
    """
    spots = spots_for(world, blueprint)
    if zone := world.safe_zone:
        half_x, half_y = zone.half_size
        spots = spots & cells_within(zone.center, half_x - ELBOW_ROOM, half_y - ELBOW_ROOM) or spots
    if blueprint.team == "blue":
        return spots
    unguarded = exposed = within_reach(world.floor, spots, hunters_of(world, blueprint.team))
    for center, room in _guarded(world, blueprint):
        unguarded &= ~cells_near(center, room)
    if unguarded:
        return exposed
    # The players fill all the room that they can reach, so only a unit that can fly to them may come.
    return spots if blueprint.spec.speed else 0


def _distant_spot(world: World, blueprint: Blueprint) -> Point | None:
    """Tries some random spots, and returns the one that best combines free room with distance from enemies."""
    if not (spots := centers_of(fair_spots(world, blueprint))):
        return None
    radius = arrival_radius(blueprint)
    enemies = [unit.box.center for unit in world.units if unit.team != blueprint.team]
    taken, best, best_merit = taken_circles(world), spots[0], -math.inf
    for _ in range(_TRIES):
        spot = world.rng.choice(spots)
        distance = min((math.dist(spot, enemy) for enemy in enemies), default=math.inf) - radius
        merit = min(distance, SAFE_DISTANCE) - (0 if has_room(taken, spot, radius) else SAFE_DISTANCE)
        if merit == SAFE_DISTANCE:
            return spot
        if merit > best_merit:
            best, best_merit = spot, merit
    return best
