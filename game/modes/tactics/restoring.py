"""Turns a world into a saved position, and back. The two directions for each kind of thing stand side by side.

A thing is restored by making it afresh from the current content, and then applying what play had changed.
"""

import dataclasses
from collections.abc import Iterable, Mapping
from copy import copy
from random import Random
from typing import TypeVar

import msgspec
from msgspec.structs import asdict, replace

from game.collision.shapes import moved
from game.content.specs import Content, Traits
from game.content.specs.orders import Orders
from game.modes.setup import SetupError
from game.modes.tactics.mission import Mission
from game.modes.tactics.position import (
    MOST_DRAWS,
    ArrivalState,
    BlueprintState,
    BurnState,
    DashState,
    DeviceState,
    EffectState,
    FodderState,
    GunState,
    HolderState,
    PartState,
    Position,
    ShotState,
    Sides,
    TraitChanges,
    UnitState,
    WallState,
)
from game.pilots.turns.flying import TURN_TICKS
from game.pilots.turns.orders import carrying_on
from game.sim.border import narrowed
from game.sim.motion.movement import TURN_RAMP
from game.sim.spawning.units import blueprint_of, equip, spawn
from game.sim.unit import (
    LONG_AGO,
    Blueprint,
    CardState,
    Cause,
    Course,
    Dash,
    EffectClock,
    Holder,
    Joint,
    LaserCharge,
    Unit,
    UnitStatus,
)
from game.sim.vectors import clamp
from game.sim.walls import new_world, remove_broken_cover
from game.sim.world import Arrival, Burn, Device, Shot, World

T = TypeVar("T")


def position_of(
    world: World,
    seeded: Random,
    turn: int,
    standing: Orders,
    squads: Mapping[int, tuple[int, ...]],
    mission: Mission | None,
) -> Position:
    """Return the position to save. `seeded` is the world's random generator as it was before the battle."""
    keys = mission.keys if mission else {}
    return Position(
        turn=turn,
        units=tuple(
            replace(_unit_state(world.content, unit), order=standing.get(unit.id), key=unit.id in keys)
            for unit in world.units
        ),
        last_id=world.last_id,
        draws=_draws(copy(seeded), world.rng),
        parents_of_fallen=tuple(world.parents_of_fallen.items()),
        squads=tuple(squads.items()),
        feats=tuple(sorted(mission.feats)) if mission else (),
        arrivals=tuple(_arrival_state(world.content, arrival) for arrival in world.arrivals),
        shots=tuple(_shot_state(world, shot) for shot in world.shots),
        walls=_wall_states(world),
        boundary=world.safe_zone.half_size if world.safe_zone else None,
        devices=tuple(map(_device_state, world.devices)),
        last_device_id=world.last_device_id,
        last_shot_id=world.last_shot_id,
        burns=tuple(map(_burn_state, world.burns)),
    )


def restore(world: World, position: Position, mission: Mission | None) -> Orders:
    """Fill an empty world, and return what its units do if they are told nothing. Raises SetupError."""
    world.tick = (position.turn - 1) * TURN_TICKS
    for _ in range(position.draws):
        world.rng.getrandbits(32)
    _restore_walls(world, position.walls)
    for state in position.units:
        _restore_unit(world, state)
    world.last_id = max(position.last_id, *(unit.id for unit in world.units))
    world.parents_of_fallen = dict(position.parents_of_fallen)
    world.arrivals = [_arrival(world.content, state) for state in position.arrivals]
    world.shots = [_shot(world, state, place) for place, state in enumerate(position.shots, 1)]
    world.last_shot_id = position.last_shot_id or len(position.shots)
    world.safe_zone = narrowed(None, position.boundary) if position.boundary else None
    world.devices = [_device(world.content, state) for state in position.devices]
    world.last_device_id = position.last_device_id
    world.burns = list(map(_burn, position.burns))
    if mission:
        mission.keys = {state.id: state.craft.team for state in position.units if state.key}
        mission.feats = set(position.feats)
    orders = {state.id: state.order for state in position.units}
    return {unit: orders[unit] or default for unit, default in carrying_on(world, {}).items()}


def _draws(earlier: Random, rng: Random) -> int:
    """Count the random numbers drawn since `earlier`. Saving this count spares saving the generator's 625 numbers."""
    reached, draws = rng.getstate()[1], 0
    while earlier.getstate()[1] != reached and draws < MOST_DRAWS:
        earlier.getrandbits(32)
        draws += 1
    return draws


def _named(kind: str, name: str, known: Mapping[str, T]) -> T:
    if name not in known:
        raise SetupError(f"there is no {kind} '{name}'")
    return known[name]


def _trait_changes(traits: Traits, usual: Traits) -> TraitChanges:
    return {name: value for name, value in asdict(traits).items() if value != getattr(usual, name)}


def _traits(changes: TraitChanges, usual: Traits) -> Traits:
    """Apply saved changes to a hull's traits. A saved trait that the game does not have is ignored."""
    kinds = {name: type(default) for name, default in asdict(Traits()).items()}
    return replace(usual, **{name: kinds[name](value) for name, value in changes.items() if name in kinds})


def _craft(content: Content, blueprint: Blueprint) -> BlueprintState:
    spec, hull = blueprint.spec, content.units[blueprint.spec.name]
    return BlueprintState(
        hull=spec.name,
        team=blueprint.team,
        pilot=blueprint.pilot,
        seat=blueprint.seat,
        as_enemy=replace(spec, plates=hull.plates, core=hull.core) != hull,
        full_plates=None if spec.plates == hull.plates else spec.plates,
        full_core=None if spec.core == hull.core else spec.core,
        traits=_trait_changes(blueprint.traits, spec.traits),
        parent=blueprint.parent,
        bounty=blueprint.bounty,
        depth=blueprint.cause.depth,
        aimed=blueprint.cause.aimed,
        focus=blueprint.focus,
        prey=blueprint.prey,
    )


def _blueprint(content: Content, craft: BlueprintState) -> Blueprint:
    hull = _named("hull", craft.hull, content.units)
    hull = replace(hull, plates=craft.full_plates or hull.plates, core=craft.full_core or hull.core)
    fresh = blueprint_of(hull.as_enemy() if craft.as_enemy else hull, craft.team, craft.pilot)
    return dataclasses.replace(
        fresh,
        seat=craft.seat,
        traits=_traits(craft.traits, fresh.traits),
        parent=craft.parent,
        bounty=craft.bounty,
        cause=Cause(depth=craft.depth, aimed=craft.aimed),
        focus=craft.focus,
        prey=craft.prey,
        escorts=() if craft.parent else fresh.escorts,  # A launched unit or a part brings none.
    )


def _unit_state(content: Content, unit: Unit) -> UnitState:
    cards = unit.cards or CardState()
    return UnitState(
        id=unit.id,
        craft=_craft(content, unit.blueprint),
        place=unit.box.center,
        heading=unit.box.angle,
        velocity=(unit.vx, unit.vy),
        plates=msgspec.convert(unit.plates, Sides),
        core=unit.core,
        guns=tuple(
            GunState(stage=gun.stage, left=gun.left, duration=gun.duration, remainder=gun.remainder, idle=gun.idle)
            for gun in unit.guns
        ),
        dash=DashState(
            windup=unit.dash.windup,
            left=unit.dash.left,
            warned=unit.dash.warned,
            cooldown=unit.dash.wait,
            remainder=unit.dash.remainder,
            just_begun=unit.dash.just_begun,
            start=unit.dash.start,
            unfinished=cards.in_dash,
            close_call_left=cards.close_call_left,
            dashed_at=None if cards.dashed_at == -LONG_AGO else cards.dashed_at,
            recharged_at=None if cards.recharged_at == -LONG_AGO else cards.recharged_at,
        ),
        charges=unit.laser.charges,
        meter=unit.laser.meter,
        age=unit.age,
        since_hit=unit.since_hit,
        since_fired=unit.since_fired,
        volley_at=None if cards.volley_at == -LONG_AGO else cards.volley_at,
        stung_at=None if unit.status.stung_at == -LONG_AGO else unit.status.stung_at,
        turn_held=unit.turn_held,
        ram_cooldown=unit.status.ram_wait,
        shield=unit.status.shield,
        overdrive=unit.status.overdrive,
        stunned=unit.status.stunned,
        stall=unit.status.stall,
        landed=unit.status.landed,
        finishing=unit.status.finishing,
        spin_left=unit.status.spin_left,
        mending=unit.status.mending,
        sealed=unit.sealed,
        shifted_plates=msgspec.convert(unit.full_plates, Sides) if unit.spec.tricks.plate_shift else None,
        effects=tuple(
            EffectState(number=number, occasions=clock.count, ready_at=clock.ready_at)
            for number, clock in cards.clocks.items()
        ),
        escorts_out=cards.escorts_out,
        holder=_holder_state(unit) if unit.holder or unit.spec.boss_fight.phases else None,
        part=_part_state(unit.joint) if unit.joint else None,
        fodder=msgspec.convert(unit.course, FodderState | None, from_attributes=True),
        throes=unit.status.throes,
        fatal_blow=unit.fatal_blow,
    )


def _restore_unit(world: World, state: UnitState) -> None:
    world.last_id = state.id - 1
    unit = spawn(world, _blueprint(world.content, state.craft), state.place, state.heading)
    if state.holder:
        _restore_holder(world.content, unit, state.holder)
    if state.part:
        unit.joint = _joint(world, state.part)
    if state.fodder and unit.course:
        unit.course = Course(**asdict(state.fodder))
    unit.vx, unit.vy = state.velocity
    unit.full_plates = state.shifted_plates or unit.full_plates
    # A newer release or a mod may give the hull less armor than it had.
    unit.plates = list(map(min, state.plates, unit.full_plates))
    unit.core = min(state.core, unit.full_core)
    if state.throes:
        unit.guns = []
    for gun, saved in zip(unit.guns, state.guns, strict=False):
        gun.stage, gun.left, gun.duration, gun.remainder = saved.stage, saved.left, saved.duration, saved.remainder
        gun.idle = saved.idle
    dash = state.dash
    unit.dash = Dash(
        windup=dash.windup,
        left=dash.left,
        # A file may leave this out, but a dash that is under way is a charge if its hull warns.
        warned=dash.warned or bool(unit.spec.dash.warning and (dash.windup or dash.left)),
        just_begun=dash.just_begun,
        wait=dash.cooldown,
        remainder=dash.remainder,
        start=dash.start,
    )
    unit.laser = LaserCharge(state.charges, state.meter)
    unit.status = UnitStatus(
        shield=state.shield,
        overdrive=state.overdrive,
        stunned=state.stunned,
        stall=state.stall,
        landed=state.landed,
        finishing=state.finishing,
        spin_left=state.spin_left,
        ram_wait=state.ram_cooldown,
        stung_at=-LONG_AGO if state.stung_at is None else state.stung_at,
        mending=state.mending,
        throes=state.throes,
    )
    if unit.cards:
        unit.cards.clocks = {each.number: EffectClock(each.occasions, each.ready_at) for each in state.effects}
        unit.cards.escorts_out = state.escorts_out
        unit.cards.volley_at = -LONG_AGO if state.volley_at is None else state.volley_at
        unit.cards.in_dash, unit.cards.close_call_left = dash.unfinished, dash.close_call_left
        unit.cards.dashed_at = -LONG_AGO if dash.dashed_at is None else dash.dashed_at
        unit.cards.recharged_at = -LONG_AGO if dash.recharged_at is None else dash.recharged_at
    unit.age, unit.since_hit, unit.since_fired = state.age, state.since_hit, state.since_fired
    unit.turn_held = int(clamp(state.turn_held, len(TURN_RAMP) - 1))
    unit.sealed, unit.fatal_blow = state.sealed, state.fatal_blow


def _holder_state(unit: Unit) -> HolderState:
    holder = unit.holder or Holder()
    return HolderState(
        phase=holder.phase,
        turn_rate=unit.turn_rate,
        had_parts=holder.has_had_parts,
        vital_parts=holder.vital_parts,
        pinned=holder.pinned,
    )


def _restore_holder(content: Content, unit: Unit, state: HolderState) -> None:
    phases = unit.spec.boss_fight.phases[: state.phase]
    if phases:
        equip(content, unit, phases[-1].plates, phases[-1].mounts, phases[-1].turn_rate)
    if phases or state.had_parts:
        unit.holder = Holder(len(phases), state.had_parts, state.vital_parts, state.pinned)
    unit.turn_rate = state.turn_rate


def _part_state(joint: Joint) -> PartState:
    return PartState(
        holder=joint.holder,
        joint=joint.spec,
        turn=joint.turn,
        wait=joint.wait,
        offset=joint.offset,
        heading=joint.heading,
    )


def _joint(world: World, state: PartState) -> Joint:
    holder = world.unit(state.holder)
    if holder is None or not holder.holds_parts:
        raise SetupError(f"a part belongs to unit {state.holder}, which holds none")
    return Joint(state.holder, state.joint, state.turn, state.wait, state.offset, state.heading)


def _arrival_state(content: Content, arrival: Arrival) -> ArrivalState:
    return ArrivalState(
        craft=_craft(content, arrival.blueprint),
        place=arrival.point,
        heading=arrival.angle,
        duration=arrival.duration,
        left=arrival.left,
        shield=arrival.shield,
    )


def _arrival(content: Content, state: ArrivalState) -> Arrival:
    blueprint = _blueprint(content, state.craft)
    return Arrival(blueprint, state.place, state.heading, state.duration, state.left, state.shield)


def _traits_of_owner(world: World, owner: int) -> Traits:
    unit = world.unit(owner)
    return unit.traits if unit else Traits()


def _shot_state(world: World, shot: Shot) -> ShotState:
    effects = tuple(held.effect for held in shot.effects)
    hulls = (name for name, hull in world.content.units.items() if hull.cards.effects == effects)
    return ShotState(
        id=shot.id,
        weapon=shot.weapon,
        owner=shot.owner,
        team=shot.team,
        place=(shot.x, shot.y),
        travel=(shot.dx, shot.dy),
        damage=shot.damage,
        life=shot.life,
        traits=_trait_changes(shot.traits, _traits_of_owner(world, shot.owner)),
        effects_of=next(hulls, "") if effects else "",
        depth=shot.cause.depth,
        aimed=shot.cause.aimed,
        straight=shot.straight,
        ricochets=shot.ricochets,
        bounces=shot.bounces,
        leaving=shot.leaving,
        pierced=shot.pierced,
        counts=shot.counts,
        spares=shot.spares,
        quarry=shot.quarry,
        homed=shot.homed,
        curved=shot.curved,
        boosts=tuple(added for _, added in shot.boosts),
    )


def _shot(world: World, state: ShotState, place: int) -> Shot:
    hull = world.content.units.get(state.effects_of)
    return Shot(
        *state.place,
        *state.travel,
        id=state.id or place,
        owner=state.owner,
        team=state.team,
        weapon=state.weapon,
        damage=state.damage,
        traits=_traits(state.traits, _traits_of_owner(world, state.owner)),
        life=state.life,
        effects=blueprint_of(hull, state.team, "").effects if hull else (),
        cause=Cause(depth=state.depth, aimed=state.aimed),
        straight=state.straight,
        ricochets=state.ricochets,
        bounces=state.bounces,
        leaving=state.leaving,
        pierced=state.pierced,
        counts=state.counts,
        spares=state.spares,
        quarry=state.quarry,
        homed=state.homed,
        curved=state.curved,
        boosts=tuple(("", added) for added in state.boosts),
    )


def _device_state(device: Device) -> DeviceState:
    return DeviceState(
        id=device.id,
        name=device.spec.name,
        owner=device.owner,
        depth=device.cause.depth,
        place=device.point,
        heading=device.angle,
        travel=device.velocity,
        age=device.age,
        reload=device.reload,
        dark=device.dark,
        target=device.target,
    )


def _device(content: Content, state: DeviceState) -> Device:
    return Device(
        id=state.id,
        spec=_named("device", state.name, content.devices),
        owner=state.owner,
        cause=Cause(depth=state.depth, aimed=False),  # No pilot points a device.
        point=state.place,
        angle=state.heading,
        velocity=state.travel,
        age=state.age,
        reload=state.reload,
        dark=state.dark,
        target=state.target,
    )


def _burn_state(burn: Burn) -> BurnState:
    return BurnState(
        start=burn.start,
        end=burn.end,
        half_width=burn.half_width,
        damage=burn.damage,
        owner=burn.owner,
        depth=burn.cause.depth,
        aimed=burn.cause.aimed,
        life=burn.life,
        left=burn.left,
    )


def _burn(state: BurnState) -> Burn:
    cause = Cause(depth=state.depth, aimed=state.aimed)
    return Burn(state.start, state.end, state.half_width, state.damage, state.owner, cause, state.life, state.left)


def _wall_states(world: World) -> tuple[WallState, ...]:
    unbroken = {wall.id: wall for wall in world.walls}
    states = []
    for number, fresh in enumerate(new_world(world.content, world.arena, world.rng).walls):
        if (wall := unbroken.get(fresh.id)) is None:
            states.append(WallState(number=number, strength=0.0))
        elif wall.spin or wall.strength != fresh.strength:
            back = wall.spin != fresh.spin
            states.append(WallState(number=number, strength=wall.strength, angle=wall.box.angle, turned_back=back))
    return tuple(states)


def _restore_walls(world: World, states: Iterable[WallState]) -> None:
    by_number = {state.number: state for state in states}
    for number, wall in enumerate(world.walls):
        if (state := by_number.get(number)) and not wall.border:
            wall.strength = state.strength
            wall.box = wall.before = moved(wall.box, wall.box.center, state.angle)
            wall.spin *= -1 if state.turned_back else 1
    opening = list(world.events)
    remove_broken_cover(world)
    world.events = opening  # That cover broke in an earlier turn, and must not be seen to break again.
