"""Copies what is visible out of the world, so that drawing can never change it."""

from collections.abc import Mapping, Sequence

from game.collision.shapes import SIDES
from game.content.constants import DT
from game.content.specs import Beam
from game.sim.combat.beams import beam_arms, burning_beams, emitter_of, obstacles_of
from game.sim.events import Event
from game.sim.motion.movement import dash_cooldown
from game.sim.parts.phases import whole_left
from game.sim.spawning.arrivals import arrival_radius
from game.sim.world import Arrival, Unit, Wall, World
from game.view.devices import burn_views, device_views
from game.view.forecast import aim_line, warnings
from game.view.openings import lures, open_sides, vantage
from game.view.shot_looks import shot_looks
from game.view.tells import muzzles_of, tells_of
from game.view.views import (
    BeamView,
    LaneView,
    LureView,
    MarkerView,
    PickupView,
    ShotTable,
    Snapshot,
    Status,
    UnitView,
    WallView,
    pack_shot,
)


def snapshot(
    world: World, tick: int, players: Mapping[int, int], status: Status, events: Sequence[Event], warn: bool = True
) -> Snapshot:
    """`players` gives the player number of each unit that a person flies. Warnings can cost more than all the rest."""
    zone = None
    if world.safe_zone:
        (x, y), (half_x, half_y) = world.safe_zone.center, world.safe_zone.half_size
        zone = x - half_x, y - half_y, x + half_x, y + half_y
    return Snapshot(
        tick=tick,
        units=tuple([_unit(world, unit, players.get(unit.id, 0)) for unit in world.units]),
        shots=_shots(world, players),
        beams=beam_views(world),
        warnings=tuple([warning for unit in world.units for warning in warnings(world, unit)]) if warn else (),
        aims=tuple(aim for unit in world.units if unit.id in players and (aim := aim_line(world, unit))),
        walls=tuple(_wall(wall) for wall in world.walls if not wall.border),
        pickups=tuple(PickupView(p.kind, *p.box.center, p.box.half_size[0], p.left * DT) for p in world.pickups),
        markers=tuple(map(_marker, world.arrivals)),
        safe_zone=zone,
        status=status,
        events=tuple(events),
        devices=device_views(world),
        burns=burn_views(world),
        lures=tuple(lure for hunter in world.units if hunter.id in players for lure in _lures(world, hunter)),
    )


def _marker(arrival: Arrival) -> MarkerView:
    blueprint, progress = arrival.blueprint, 1 - arrival.left / arrival.duration
    heading = arrival.angle if blueprint.spec.fodder else None
    return MarkerView("spawn", blueprint.team, *arrival.point, arrival_radius(blueprint), progress, heading)


def _lures(world: World, hunter: Unit) -> list[LureView]:
    bosses = [unit for unit in world.units if unit.spec.boss and unit.team != hunter.team]
    return [
        LureView(*lure, boss.box.center)
        for boss in bosses
        for lure in lures(world, boss, hunter) or vantage(world, boss, hunter)
    ]


def _shots(world: World, players: Mapping[int, int]) -> ShotTable:
    table = bytearray()  # Growing it row by row is quicker than keeping a thousand rows to join.
    for s, look in zip(world.shots, shot_looks(world, players), strict=True):
        table += pack_shot(
            s.x, s.y, s.dx, s.dy, s.team == "red", s.damage, s.straight, s.bounces and s.traits.bank_damage > 0, look
        )
    return ShotTable(bytes(table))


def _unit(world: World, unit: Unit, player: int) -> UnitView:
    box, spec, joint, command = unit.box, unit.spec, unit.joint, unit.command
    (x, y), (half_length, half_width) = box.center, box.half_size
    dash_ready = max(1 - unit.dash_wait / dash_cooldown(unit), 0.0) if unit.dash_wait else 1.0
    patient = world.unit(unit.mending) if unit.mending else None
    hint = spec.phases[unit.phase - 1].hint if unit.phase else spec.hint
    whole = whole_left(world, unit) if spec.boss else 1.0
    openings = tuple(map(SIDES.index, open_sides(unit))) if spec.boss or joint else ()
    meter = unit.meter if spec.takes_pickups else None
    # This runs for every unit in every frame, and naming so many arguments would double its cost.
    return UnitView(
        unit.id, unit.team, player, spec.title, spec.look, x, y, box.angle, half_length, half_width,
        tuple(unit.plates), unit.full_plates, unit.core / unit.full_core,
        command.thrust, command.slide, unit.dashing > 0, dash_ready, _beam_ready(unit),
        unit.since_fired, unit.since_hit, unit.charges, unit.shield * DT, unit.overdrive * DT,
        unit.traits.mirror, unit.traits.ram > 0.0, unit.phase, len(spec.phases) + 1,
        patient.box.center if patient else None, hint, spec.boss, whole,
        joint.holder if joint else 0, joint.spec.joint if joint else "", openings,
        tells_of(unit), muzzles_of(unit), meter, unit.blueprint.fittings, unit.stunned > 0,
    )  # fmt: skip


def _beam_ready(unit: Unit) -> float | None:
    for gun in unit.guns:
        if isinstance(gun.weapon, Beam) and gun.mount.trigger == "fire":
            return 1.0 if gun.stage == "ready" else gun.progress if gun.stage == "cooling" else 0.0
    return None


def beam_views(world: World) -> tuple[BeamView, ...]:
    views = []
    for unit, gun, beam in burning_beams(world):
        emitter = emitter_of(unit, gun, beam)
        for arm in beam_arms(obstacles_of(world), unit.box, emitter):
            lanes = tuple([LaneView(lane.outline, lane.low, lane.high) for lane in arm.lanes])
            views.append(BeamView(unit.id, unit.team, beam.name, arm.path, emitter.half_width, gun.progress, lanes))
    return tuple(views)


def _wall(wall: Wall) -> WallView:
    spec = wall.spec
    (x, y), (length, width) = spec.center, spec.size
    return WallView(
        wall.id, spec.kind, x, y, wall.box.angle, length / 2, width / 2, bool(wall.spin), wall.strength / spec.strength
    )
