"""Sending in a group of one kind, in formation: whole if the arena has room, and never on top of a player."""

import math
from dataclasses import replace
from itertools import repeat

from game.collision.shapes import Point
from game.content.constants import FIELD_CENTER, ticks
from game.content.specs import Traits
from game.content.specs.units import Formation
from game.sim.floor import cell_at, cells_near, center_of, nearest_cell
from game.sim.spawning.arrivals import MARKER_TIME, announce, arrival_radius, fair_spots
from game.sim.spawning.formations import SHAPES, Place, Sketch
from game.sim.spawning.units import blueprint_of
from game.sim.unit import Blueprint
from game.sim.vectors import bearing
from game.sim.walls import in_sight
from game.sim.world import Arrival, World

CLEAR_OF_PLAYERS = 280.0
TAIL_ROOM = 110.0  # A unit that cannot move leaves this much round it, so that every side of it can be reached.
PLATED_STAGGER = ticks(0.15)
_TRIES = 16


def send_group(
    world: World,
    kind: str,
    count: int,
    pilot: str,
    *bonuses: Traits,
    formation: Formation | None = None,
    elite: str | None = None,
    delay: int = 0,
) -> list[Arrival]:
    """Puts down the markers of `count` red units. They land after MARKER_TIME and `delay` more ticks.

    With no `formation`, they come in their kind's own. Fodder takes no `elite`, and no bonus makes it outlast a hit.
    """
    spec = world.content.units[kind]
    if spec.fodder:
        bonuses = tuple(Traits(damage=bonus.damage) for bonus in bonuses)
    elif elite:
        trick = world.content.elites[elite]
        spec, bonuses = trick.laid_on(spec), (*bonuses, trick.traits)
    blueprint = blueprint_of(spec, "red", pilot, *bonuses)
    prey, heading = _prey(world)
    sketch = Sketch(count, 2 * arrival_radius(blueprint) + 8, prey, heading, world.rng, world.floor.outline)
    arrivals = []
    for order, place in enumerate(_places(world, blueprint, formation or spec.ai.formation, sketch)):
        # Fodder lands all at once, or its shape would be gone before it was whole.
        wait = MARKER_TIME + delay + (0 if spec.fodder else order * PLATED_STAGGER)
        if arrival := announce(world, replace(blueprint, focus=prey), place.point, wait):
            arrival.angle = place.angle
            arrivals.append(arrival)
    return arrivals


def _players(world: World) -> list[Point]:
    flying = [unit.box.center for unit in world.blue_hulls()]
    return flying + [each.point for each in world.arrivals if each.blueprint.spec.role.protected]


def _prey(world: World) -> tuple[Point, float]:
    """Picks a player for a group to form up against, and returns that player's place and direction of travel."""
    if hulls := world.blue_hulls():
        hull = world.rng.choice(hulls)
        return hull.box.center, math.atan2(hull.vy, hull.vx) if hull.vx or hull.vy else hull.box.angle
    point = next(iter(_players(world)), world.arena.blue[0].at)
    return point, bearing(point, FIELD_CENTER)


def _places(world: World, blueprint: Blueprint, formation: Formation, sketch: Sketch) -> list[Place]:
    """Draws the formation several times and keeps the best fit. A member with no room takes the nearest free spot."""
    spots = _open_spots(world, blueprint)
    taken, room = [] if blueprint.spec.fodder else _taken_by_plated(world), sketch.gap * 0.7

    def fits(place: Place) -> bool:
        is_open = bool(spots >> cell_at(place.point) & 1)
        return is_open and not (taken and min(map(math.dist, taken, repeat(place.point))) <= room)

    def merit(places: list[Place]) -> float:
        return sum(map(fits, places)) + 0.5 * in_sight(world, places[0].point, sketch.prey)

    if not (spots and sketch.count):
        return []
    drawn = SHAPES[formation](sketch)
    most = merit(drawn)
    for _ in range(_TRIES - 1):
        # Nothing beats a drawing that all fits in sight of the prey, and some shapes come out the same every time.
        if most > sketch.count or (drawing := SHAPES[formation](sketch)) == drawn:
            break
        if (worth := merit(drawing)) > most:
            drawn, most = drawing, worth
    places, misfits = [], []
    for place in drawn:
        if fits(place):
            places.append(place)
            taken.append(place.point)
        else:
            misfits.append(place)
    moved = _nearest_free(spots, [place.point for place in misfits], taken, room) if misfits else []
    return places + [Place(point, bearing(point, sketch.prey)) for point in moved]


def _nearest_free(spots: int, wanted: list[Point], taken: list[Point], room: float) -> list[Point]:
    """Gives each point in turn the nearest spot with `room` to all those taken, or else simply the nearest."""
    free, found = spots, []
    for point in wanted:
        for other in taken:
            free &= ~cells_near(other, room)
        found.append(center_of(nearest_cell(free or spots, point)))
        taken = found[-1:]  # The others are marked already.
    return found


def _taken_by_plated(world: World) -> list[Point]:
    flying = [unit.box.center for unit in world.units if not unit.spec.fodder]
    return flying + [each.point for each in world.arrivals if not each.blueprint.spec.fodder]


def _open_spots(world: World, blueprint: Blueprint) -> int:
    """Returns the cells that suit a group. In a cramped arena, a condition that would leave none is dropped."""
    spots = fair_spots(world, blueprint)
    for player in _players(world):
        spots = spots & ~cells_near(player, CLEAR_OF_PLAYERS) or spots
    if not blueprint.spec.speed:
        spots = spots & world.floor.open_cells(TAIL_ROOM) or spots
    return spots
