"""Turns units, and those about to arrive, into their saved states and back. `restoring.py` does the rest of a world."""

import dataclasses
from collections.abc import Mapping
from typing import TypeVar

import msgspec
from msgspec.structs import asdict, replace

from game.content.specs import Content, Traits
from game.modes.setup import SetupError
from game.modes.tactics.position import (
    ArrivalState,
    BlueprintState,
    DashState,
    EffectState,
    FodderState,
    GunState,
    HolderState,
    PartState,
    Sides,
    TraitChanges,
    UnitState,
)
from game.sim.motion.movement import TURN_RAMP
from game.sim.spawning.units import blueprint_of, equip, spawn
from game.sim.unit import (
    LONG_AGO,
    Blueprint,
    CardState,
    Cause,
    Dash,
    EffectClock,
    FodderCourse,
    Holder,
    Joint,
    LaserCharge,
    Unit,
    UnitStatus,
)
from game.sim.vectors import clamp
from game.sim.world import Arrival, World

T = TypeVar("T")


def named(kind: str, name: str, known: Mapping[str, T]) -> T:
    if name not in known:
        raise SetupError(f"there is no {kind} '{name}'")
    return known[name]


def trait_changes(traits: Traits, usual: Traits) -> TraitChanges:
    return {name: value for name, value in asdict(traits).items() if value != getattr(usual, name)}


def changed_traits(changes: TraitChanges, usual: Traits) -> Traits:
    """Applies saved changes to a hull's traits. A saved trait that the game does not have is ignored."""
    kinds = {name: type(default) for name, default in asdict(Traits()).items()}
    return replace(usual, **{name: kinds[name](value) for name, value in changes.items() if name in kinds})


def _blueprint_state(content: Content, blueprint: Blueprint) -> BlueprintState:
    spec, hull = blueprint.spec, content.units[blueprint.spec.name]
    return BlueprintState(
        hull=spec.name,
        team=blueprint.team,
        pilot=blueprint.pilot,
        seat=blueprint.seat,
        as_enemy=replace(spec, plates=hull.plates, core=hull.core) != hull,
        full_plates=None if spec.plates == hull.plates else spec.plates,
        full_core=None if spec.core == hull.core else spec.core,
        traits=trait_changes(blueprint.traits, spec.traits),
        parent=blueprint.parent,
        bounty=blueprint.bounty,
        depth=blueprint.cause.depth,
        aimed=blueprint.cause.aimed,
        focus=blueprint.focus,
        prey=blueprint.prey,
    )


def _blueprint(content: Content, state: BlueprintState) -> Blueprint:
    hull = named("hull", state.hull, content.units)
    hull = replace(hull, plates=state.full_plates or hull.plates, core=state.full_core or hull.core)
    fresh = blueprint_of(hull.as_enemy() if state.as_enemy else hull, state.team, state.pilot)
    return dataclasses.replace(
        fresh,
        seat=state.seat,
        traits=changed_traits(state.traits, fresh.traits),
        parent=state.parent,
        bounty=state.bounty,
        cause=Cause(depth=state.depth, aimed=state.aimed),
        focus=state.focus,
        prey=state.prey,
        escorts=() if state.parent else fresh.escorts,  # A launched unit or a part brings none.
    )


def unit_state(content: Content, unit: Unit) -> UnitState:
    cards = unit.card_state or CardState()
    return UnitState(
        id=unit.id,
        blueprint=_blueprint_state(content, unit.blueprint),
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
            dashed_at=_saved_moment(cards.dashed_at),
            recharged_at=_saved_moment(cards.recharged_at),
        ),
        charges=unit.laser.charges,
        meter=unit.laser.meter,
        age=unit.age,
        since_hit=unit.since_hit,
        since_fired=unit.since_fired,
        volley_at=_saved_moment(cards.volley_at),
        stung_at=_saved_moment(unit.status.stung_at),
        banked_at=_saved_moment(unit.status.banked_at),
        turn_held=unit.turn_held,
        ram_cooldown=unit.status.ram_wait,
        shield=unit.status.shield,
        overdrive=unit.status.overdrive,
        stunned=unit.status.stunned,
        countered=unit.status.countered,
        stall=unit.status.stall,
        landed=unit.status.landed,
        finishing=unit.status.finishing,
        spin_left=unit.status.spin_left,
        mending=unit.status.mending,
        sealed=unit.sealed,
        shifted_plates=msgspec.convert(unit.full_plates, Sides) if unit.spec.tricks.plate_shift else None,
        effects=tuple(
            EffectState(number=number, count=clock.count, ready_at=clock.ready_at)
            for number, clock in cards.clocks.items()
        ),
        escorts_out=cards.escorts_out,
        holder=_holder_state(unit) if unit.holder or unit.spec.has_phases else None,
        part=_part_state(unit.joint) if unit.joint else None,
        fodder=msgspec.convert(unit.course, FodderState | None, from_attributes=True),
        throes=unit.status.throes,
        fatal_blow=unit.fatal_blow,
    )


def restore_unit(world: World, state: UnitState) -> None:
    world.last_id = state.id - 1
    unit = spawn(world, _blueprint(world.content, state.blueprint), state.place, state.heading)
    if state.holder:
        _restore_holder(world.content, unit, state.holder)
    if state.part:
        unit.joint = _joint(world, state.part)
    if state.fodder and unit.course:
        unit.course = FodderCourse(**asdict(state.fodder))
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
        warned=dash.warned,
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
        countered=state.countered,
        stall=state.stall,
        landed=state.landed,
        finishing=state.finishing,
        spin_left=state.spin_left,
        ram_wait=state.ram_cooldown,
        stung_at=_moment(state.stung_at),
        banked_at=_moment(state.banked_at),
        mending=state.mending,
        throes=state.throes,
    )
    if unit.card_state:
        unit.card_state.clocks = {each.number: EffectClock(each.count, each.ready_at) for each in state.effects}
        unit.card_state.escorts_out = state.escorts_out
        unit.card_state.volley_at = _moment(state.volley_at)
        unit.card_state.in_dash, unit.card_state.close_call_left = dash.unfinished, dash.close_call_left
        unit.card_state.dashed_at = _moment(dash.dashed_at)
        unit.card_state.recharged_at = _moment(dash.recharged_at)
    unit.age, unit.since_hit, unit.since_fired = state.age, state.since_hit, state.since_fired
    unit.turn_held = int(clamp(state.turn_held, len(TURN_RAMP) - 1))
    unit.sealed, unit.fatal_blow = state.sealed, state.fatal_blow


def _saved_moment(moment: int) -> int | None:
    """A save holds None for what has never happened, so that it does not depend on the value of `LONG_AGO`."""
    return None if moment == -LONG_AGO else moment


def _moment(saved: int | None) -> int:
    return -LONG_AGO if saved is None else saved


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
        holder=joint.holder_id,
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


def arrival_state(content: Content, arrival: Arrival) -> ArrivalState:
    return ArrivalState(
        blueprint=_blueprint_state(content, arrival.blueprint),
        place=arrival.point,
        heading=arrival.angle,
        duration=arrival.duration,
        left=arrival.left,
        shield=arrival.shield,
    )


def restored_arrival(content: Content, state: ArrivalState) -> Arrival:
    blueprint = _blueprint(content, state.blueprint)
    return Arrival(blueprint, state.place, state.heading, state.duration, state.left, state.shield)
