"""What modes put on the field and take off it: the starting units, bosses, pickups and leftover hazards."""

import math
from collections.abc import Sequence
from dataclasses import replace

from game.content.builds import cards_and_sets
from game.content.constants import DT, FIELD_CENTER, ticks
from game.content.specs import PickupKind, SpawnSpec, Team, Traits, UnitSpec
from game.modes.setup import Seat, Setup, SetupError
from game.pilots.controller import PLAYERS
from game.sim.combat.damage import scuttle
from game.sim.floor import SPAWN_ROOM
from game.sim.parts.carrying import unfold_at_once
from game.sim.parts.phases import assemble_newcomers
from game.sim.spawning.arrivals import announce, land_arrivals, nearest_spot
from game.sim.spawning.pickups import drop
from game.sim.spawning.reach import Hunter, cornering_room
from game.sim.spawning.units import blueprint_of, spawn
from game.sim.unit import Blueprint, Unit
from game.sim.vectors import between
from game.sim.world import World

JITTER_DISTANCE = 30.0  # The most that a start is shifted along each axis.
JITTER_ANGLE = 15.0  # The most that it is turned either way, in degrees.

CLEARANCE = 120.0  # No pickup appears this near to another, or to a unit that could take it.

BOSS_MARKER_TIME = ticks(2.2)


def place(world: World, blueprint: Blueprint, seat: int, hunters: Sequence[Hunter] = (), jitter: bool = False) -> Unit:
    """Puts a unit on its seat's spawn, or on the nearest free spot that the `hunters` can reach."""
    start = _spawn_for(world, blueprint, seat)
    (x, y), angle = start.at, start.angle
    if jitter:
        x += world.rng.uniform(-JITTER_DISTANCE, JITTER_DISTANCE)
        y += world.rng.uniform(-JITTER_DISTANCE, JITTER_DISTANCE)
        angle += world.rng.uniform(-JITTER_ANGLE, JITTER_ANGLE)
    if (point := nearest_spot(world, blueprint, (x, y), start.at, hunters)) is None:
        raise SetupError(f"the arena '{world.arena.name}' has no room for this {blueprint.spec.name}")
    return spawn(world, blueprint, point, math.radians(angle))


def place_sides(world: World, setup: Setup) -> None:
    """Puts both sides on their spawns. Nobody starts in a nook that the least mobile opponent could not enter."""
    sides: dict[Team, tuple[Seat, ...]] = {"blue": setup.blue, "red": setup.red}
    hulls = world.content.units
    cards = {("blue", 0): cards_and_sets(world.content, setup.cards)}
    line_up = [
        (blueprint_of(hulls[seat.hull], team, seat.pilot, cards=cards.get((team, index), ())), index)
        for team, seats in sides.items()
        for index, seat in enumerate(seats)
    ]
    hunter = _least_mobile(world, line_up)
    for blueprint, index in line_up:
        hunters = [hunter] if hunter and hunter.blueprint.team != blueprint.team else []
        place(world, replace(blueprint, seat=index), index, hunters, setup.jitter)


def _least_mobile(world: World, line_up: Sequence[tuple[Blueprint, int]]) -> Hunter | None:
    """Finds the bulkiest hull that a person flies or, with no people, the bulkiest of the `protected` hulls."""
    people = [(blueprint, seat) for blueprint, seat in line_up if blueprint.pilot in PLAYERS]
    protected = [(blueprint, seat) for blueprint, seat in line_up if blueprint.spec.role.protected]
    if not (hulls := people or protected):
        return None
    blueprint, seat = max(hulls, key=lambda hull: cornering_room(hull[0]))
    start = _spawn_for(world, blueprint, seat).at
    return Hunter(blueprint, nearest_spot(world, blueprint, start, hub=start) or start)


def _spawn_for(world: World, blueprint: Blueprint, seat: int) -> SpawnSpec:
    spawns = world.arena.blue if blueprint.team == "blue" else world.arena.red
    return spawns[seat % len(spawns)]


def drop_supplies(world: World, kinds: Sequence[PickupKind], every: float | None = None) -> None:
    """Drops a pickup if one is due in this tick. The `kinds` come in turn, by default as often as the rules say."""
    rules = world.content.rules.pickups
    every = every or rules.drop_every
    # Each drop is timed from the start of the round, so that rounding to ticks does not add up.
    count, since = divmod((world.tick + 0.5) * DT - rules.first_drop, every)
    if since >= DT or count < 0 or not kinds or world.ceasefire:
        return
    taken = [unit.box.center for unit in world.roster().collectors] + [pickup.box.center for pickup in world.pickups]
    if (places := world.arena.pickups) is None:
        places = world.floor.spots(world.arena.blue[0].at, SPAWN_ROOM)
    if free := [place for place in places if all(math.dist(place, other) > CLEARANCE for other in taken)]:
        drop(world, kinds[int(count) % len(kinds)], world.rng.choice(free))


def send_boss(world: World, name: str, pilot: str, *bonuses: Traits) -> None:
    """Announces a boss inward of the first red spawn, where it has room to unfold, or in the middle if it stays put."""
    spec, start = world.content.units[name], world.arena.red[0]
    blueprint, holds = blueprint_of(spec, "red", pilot, *bonuses), spec.ai.gait and spec.ai.gait.kind == "hold"
    wanted = between(start.at, FIELD_CENTER, 1.0 if holds else 0.4)
    if arrival := announce(world, blueprint, nearest_spot(world, blueprint, wanted), BOSS_MARKER_TIME):
        arrival.angle = math.radians(start.angle)


def land_boss(world: World) -> None:
    """Lands the boss that has just been sent, whole and at once, so that its round opens with it on the field."""
    for arrival in world.arrivals:
        arrival.left = 1
    land_arrivals(world)
    assemble_newcomers(world)
    unfold_at_once(world)


def enemies_left(world: World) -> list[UnitSpec]:
    """Lists the enemies that must still be destroyed, whether they are flying or on their way."""
    blueprints = [unit.blueprint for unit in world.units] + [arrival.blueprint for arrival in world.arrivals]
    return [blueprint.spec for blueprint in blueprints if blueprint.team == "red" and blueprint.spec.must_fall]


def sweep_leftovers(world: World) -> None:
    """Removes what a round can be cleared without destroying, such as mines."""
    world.arrivals = [arrival for arrival in world.arrivals if arrival.blueprint.spec.must_fall]
    for unit in world.units:
        if not unit.spec.must_fall:
            scuttle(unit)
