"""Turns a world into a saved position, and back. The two directions for each kind of thing stand side by side.

A thing is restored by making it afresh from the current content, and then applying what play had changed. Units have
the most to save, and are in `restoring_units.py`.
"""

from collections.abc import Iterable, Mapping
from copy import copy
from random import Random
from typing import Any

from msgspec.structs import replace

from game.collision.shapes import moved
from game.content.specs import Content, Traits
from game.content.specs.orders import Orders
from game.modes.tactics.mission import Mission
from game.modes.tactics.position import MOST_DRAWS, BurnState, DeviceState, Position, ShotState, WallState
from game.modes.tactics.restoring_units import (
    arrival_state,
    changed_traits,
    named,
    restore_unit,
    restored_arrival,
    trait_changes,
    unit_state,
)
from game.pilots.turns.flying import TURN_TICKS
from game.pilots.turns.orders import carrying_on
from game.sim.border import narrowed
from game.sim.spawning.units import blueprint_of
from game.sim.unit import NO_EFFECTS, Cause
from game.sim.walls import PANEL_SPIN, new_world, remove_broken_cover
from game.sim.world import Burn, Device, Shot, World

# These fields have the same name and value in the world and in the file.
_SHOT_FIELDS = (
    "id", "weapon", "owner", "team", "damage", "life",
    "straight", "ricochets", "bounces", "leaving", "pierced", "counts", "spares", "quarry", "homed", "curved",
    "kicked", "split",
)  # fmt: skip
_DEVICE_FIELDS = ("id", "owner", "age", "reload", "dark", "target")
_BURN_FIELDS = ("start", "end", "half_width", "damage", "owner", "life", "left")


def position_of(
    world: World,
    seeded: Random,
    turn: int,
    standing: Orders,
    squads: Mapping[int, tuple[int, ...]],
    mission: Mission | None,
) -> Position:
    """Returns the position to save. `seeded` is the world's random generator as it was before the battle."""
    keys = mission.keys if mission else {}
    return Position(
        turn=turn,
        units=tuple(
            replace(unit_state(world.content, unit), order=standing.get(unit.id), key=unit.id in keys)
            for unit in world.units
        ),
        last_id=world.last_id,
        draws=_draws(copy(seeded), world.rng),
        parents_of_fallen=tuple(world.parents_of_fallen.items()),
        squads=tuple(squads.items()),
        feats=tuple(sorted(mission.feats)) if mission else (),
        arrivals=tuple(arrival_state(world.content, arrival) for arrival in world.arrivals),
        shots=tuple(_shot_state(world, shot) for shot in world.shots),
        walls=_wall_states(world),
        boundary=world.safe_zone.half_size if world.safe_zone else None,
        devices=tuple(map(_device_state, world.devices)),
        last_device_id=world.last_device_id,
        last_shot_id=world.last_shot_id,
        burns=tuple(map(_burn_state, world.burns)),
    )


def restore(world: World, position: Position, mission: Mission | None) -> Orders:
    """Fills an empty world, and returns what its units do if they are told nothing. Raises SetupError."""
    world.tick = (position.turn - 1) * TURN_TICKS
    for _ in range(position.draws):
        world.rng.getrandbits(32)
    _restore_walls(world, position.walls)
    for state in position.units:
        restore_unit(world, state)
    world.last_id = max(position.last_id, *(unit.id for unit in world.units))
    world.parents_of_fallen = dict(position.parents_of_fallen)
    world.arrivals = [restored_arrival(world.content, state) for state in position.arrivals]
    world.shots = [_shot(world, state) for state in position.shots]
    world.last_shot_id = position.last_shot_id
    world.safe_zone = narrowed(None, position.boundary) if position.boundary else None
    world.devices = [_device(world.content, state) for state in position.devices]
    world.last_device_id = position.last_device_id
    world.burns = list(map(_burn, position.burns))
    if mission:
        mission.keys = {state.id: state.blueprint.team for state in position.units if state.key}
        mission.feats = set(position.feats)
    orders = {state.id: state.order for state in position.units}
    return {unit: orders[unit] or default for unit, default in carrying_on(world, {}).items()}


def _draws(earlier: Random, rng: Random) -> int:
    """Counts the random numbers drawn since `earlier`. Saving this count spares saving the generator's 625 numbers."""
    reached, draws = rng.getstate()[1], 0
    while earlier.getstate()[1] != reached and draws < MOST_DRAWS:
        earlier.getrandbits(32)
        draws += 1
    return draws


def _fields(source: object, names: Iterable[str]) -> dict[str, Any]:
    return {name: getattr(source, name) for name in names}


def _traits_of_owner(world: World, owner: int) -> Traits:
    unit = world.unit(owner)
    return unit.traits if unit else Traits()


def _shot_state(world: World, shot: Shot) -> ShotState:
    effects = tuple(held.effect for held in shot.effects)
    hulls = (name for name, hull in world.content.units.items() if hull.cards.effects == effects)
    return ShotState(
        place=(shot.x, shot.y),
        travel=(shot.dx, shot.dy),
        traits=trait_changes(shot.traits, _traits_of_owner(world, shot.owner)),
        effects_of=next(hulls, "") if effects else "",
        depth=shot.cause.depth,
        aimed=shot.cause.aimed,
        boosts=tuple(added for _, added in shot.boosts),
        **_fields(shot, _SHOT_FIELDS),
    )


def _shot(world: World, state: ShotState) -> Shot:
    hull = world.content.units.get(state.effects_of)
    return Shot(
        *state.place,
        *state.travel,
        traits=changed_traits(state.traits, _traits_of_owner(world, state.owner)),
        effects=blueprint_of(hull, state.team, "").effects if hull else NO_EFFECTS,
        cause=Cause(depth=state.depth, aimed=state.aimed),
        boosts=tuple(("", added) for added in state.boosts),
        **_fields(state, _SHOT_FIELDS),
    )


def _device_state(device: Device) -> DeviceState:
    return DeviceState(
        name=device.spec.name,
        depth=device.cause.depth,
        place=device.point,
        heading=device.angle,
        travel=device.velocity,
        **_fields(device, _DEVICE_FIELDS),
    )


def _device(content: Content, state: DeviceState) -> Device:
    return Device(
        spec=named("device", state.name, content.devices),
        cause=Cause(depth=state.depth, aimed=False),  # No pilot points a device.
        point=state.place,
        angle=state.heading,
        velocity=state.travel,
        **_fields(state, _DEVICE_FIELDS),
    )


def _burn_state(burn: Burn) -> BurnState:
    return BurnState(depth=burn.cause.depth, aimed=burn.cause.aimed, **_fields(burn, _BURN_FIELDS))


def _burn(state: BurnState) -> Burn:
    return Burn(cause=Cause(depth=state.depth, aimed=state.aimed), **_fields(state, _BURN_FIELDS))


def _wall_states(world: World) -> tuple[WallState, ...]:
    unbroken = {wall.id: wall for wall in world.walls}
    states = []
    for number, fresh in enumerate(new_world(world.content, world.arena, world.rng).walls):
        if (wall := unbroken.get(fresh.id)) is None:
            states.append(WallState(number=number, strength=0.0))
        elif wall.spec.can_turn or wall.strength != fresh.strength:
            state = WallState(number=number, strength=wall.strength, angle=wall.box.angle)
            if wall.spec.kind == "panel" and wall.spin:
                states.append(replace(state, turned_back=wall.spin < 0, swing=wall.swing))
            else:
                states.append(replace(state, turned_back=wall.spin != fresh.spin))
    return tuple(states)


def _restore_walls(world: World, states: Iterable[WallState]) -> None:
    by_number = {state.number: state for state in states}
    for number, wall in enumerate(world.walls):
        if (state := by_number.get(number)) and wall.is_inner:
            wall.strength = state.strength
            if wall.spec.can_turn:
                wall.box = wall.before = moved(wall.box, wall.box.center, state.angle)
            if wall.spec.kind == "panel" and state.swing is not None:
                wall.spin, wall.swing = PANEL_SPIN, state.swing
            wall.spin *= -1 if state.turned_back else 1
    opening = list(world.events)
    remove_broken_cover(world)
    world.events = opening  # That cover broke in an earlier turn, and must not be seen to break again.
