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
from game.sim.unit import Unit
from game.sim.world import Arrival, Wall, World
from game.view.card_looks import attachments_of, shot_looks
from game.view.forecast import Wedge, aim_lines, warnings
from game.view.openings import lures, open_sides, vantage
from game.view.tells import muzzles_of, tells_of
from game.view.views import (
    NO_GAUGES,
    NO_GEAR,
    NO_POWER_UPS,
    BeamView,
    BossView,
    BurnView,
    DeviceView,
    Gauges,
    Gear,
    LaneView,
    LureView,
    MarkerView,
    PartView,
    PickupView,
    PowerUps,
    ShotTable,
    Snapshot,
    Status,
    UnitView,
    WallView,
    pack_shot,
)


def snapshot(
    world: World,
    tick: int,
    players: Mapping[int, int],
    status: Status,
    events: Sequence[Event],
    warn: bool = True,
    wedge: Wedge = "whole",
) -> Snapshot:
    """Copies all that is visible now. `players` gives the player number of each unit that a person flies.

    Warnings can cost more than all the rest, so a caller that will not draw them passes `warn=False`.
    """
    zone = None
    if world.safe_zone:
        (x, y), (half_x, half_y) = world.safe_zone.center, world.safe_zone.half_size
        zone = x - half_x, y - half_y, x + half_x, y + half_y
    warning = [unit for unit in world.units if unit.guns or unit.dash.windup or unit.is_rival] if warn else []
    return Snapshot(
        tick=tick,
        units=tuple([_unit(world, unit, players.get(unit.id, 0)) for unit in world.units]),
        shots=_shots(world, players),
        beams=beam_views(world),
        warnings=tuple([line for unit in warning for line in warnings(world, unit, wedge=wedge)]),
        aims=tuple(aim for unit in world.units if unit.id in players for aim in aim_lines(world, unit)),
        walls=tuple([_wall(wall) for wall in world.walls if wall.is_inner]),
        pickups=tuple(PickupView(p.kind, *p.box.center, p.box.half_size[0], p.left * DT) for p in world.pickups),
        markers=tuple(map(_marker, world.arrivals)),
        safe_zone=zone,
        status=status,
        events=tuple(events),
        devices=_devices(world),
        burns=_burns(world),
        outline=world.floor.outline,
        venue=world.arena.venue,
        arena=world.arena.name,
        lures=tuple(lure for hunter in world.units if hunter.id in players for lure in lure_views(world, hunter)),
    )


def _marker(arrival: Arrival) -> MarkerView:
    blueprint, progress = arrival.blueprint, 1 - arrival.left / arrival.duration
    heading = arrival.angle if blueprint.spec.fodder else None
    return MarkerView("spawn", blueprint.team, *arrival.point, arrival_radius(blueprint), progress, heading)


def lure_views(world: World, hunter: Unit) -> list[LureView]:
    bosses = [unit for unit in world.units if unit.is_boss and unit.team != hunter.team]
    return [
        LureView(*lure, boss.box.center)
        for boss in bosses
        for lure in lures(world, boss, hunter) or vantage(world, boss, hunter)
    ]


def _shots(world: World, players: Mapping[int, int]) -> ShotTable:
    table = bytearray()
    for s, look in zip(world.shots, shot_looks(world), strict=True):
        red, player = s.team == "red", players.get(s.owner, 0)
        banked = s.kicked or (s.bounces and s.cause.aimed and s.traits.bank_damage > 0)
        table += pack_shot(s.x, s.y, s.dx, s.dy, red, s.damage, s.straight, banked, look, player, s.id)
    return ShotTable(bytes(table))


def _unit(world: World, unit: Unit, player: int) -> UnitView:
    box, spec = unit.box, unit.spec
    (x, y), (half_length, half_width) = box.center, box.half_size
    patient = world.unit(unit.status.mending) if unit.status.mending else None
    return UnitView(
        id=unit.id,
        team=unit.team,
        player=player,
        title=spec.title,
        look=spec.look,
        x=x,
        y=y,
        angle=box.angle,
        half_length=half_length,
        half_width=half_width,
        plates=tuple(unit.plates),
        full_plates=unit.full_plates,
        core=unit.core / unit.full_core,
        thrust=unit.command.thrust,
        slide=unit.command.slide,
        dashing=unit.dash.left > 0,
        since_fired=unit.since_fired,
        since_hit=unit.since_hit,
        tells=tells_of(world, unit),
        boss=_boss(world, unit) if unit.is_boss else None,
        part=PartView(unit.joint.holder_id, unit.joint.spec.joint, _open_sides(unit)) if unit.joint else None,
        gauges=_gauges(unit) if player or spec.role.takes_pickups else NO_GAUGES,
        power_ups=_power_ups(unit),
        gear=gear_of(unit),
        muzzles=muzzles_of(unit),
        mending=patient.box.center if patient else None,
        stunned=unit.status.stunned > 0,
        phase=unit.phase,
    )


def _boss(world: World, unit: Unit) -> BossView:
    fight, phase = unit.spec.boss_fight, unit.phase
    hint, phases = fight.phases[phase - 1].hint if phase else fight.hint, len(fight.phases) + 1
    return BossView(whole_left(world, unit), phase, phases, hint, _open_sides(unit), fight.arrival, fight.billing)


def _open_sides(unit: Unit) -> tuple[int, ...]:
    return tuple(map(SIDES.index, open_sides(unit)))


def _power_ups(unit: Unit) -> PowerUps:
    if unit.laser.charges or unit.status.shield or unit.status.overdrive:
        return PowerUps(unit.laser.charges, unit.status.shield * DT, unit.status.overdrive * DT)
    return NO_POWER_UPS


def gear_of(unit: Unit) -> Gear:
    traits, cards = unit.traits, unit.blueprint.cards
    if cards or traits.mirror or traits.ram:
        return Gear(traits.mirror, traits.ram > 0, attachments_of(cards))
    return NO_GEAR


def _gauges(unit: Unit) -> Gauges:
    dash = max(1 - unit.dash.wait / dash_cooldown(unit), 0.0) if unit.dash.wait else 1.0
    return Gauges(dash, _beam_ready(unit), unit.laser.meter if unit.spec.role.takes_pickups else None, unit.traits.bars)


def _beam_ready(unit: Unit) -> float | None:
    """The share of its cooldown that the hull's own beam has finished, or None if it has no beam."""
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
            for path in arm.paths:
                views.append(BeamView(unit.id, unit.team, beam.name, path, emitter.half_width, gun.progress, lanes))
                lanes = ()
    return tuple(views)


def _wall(wall: Wall) -> WallView:
    spec = wall.spec
    (x, y), (length, width) = spec.center, spec.size
    return WallView(
        wall.id, spec.kind, x, y, wall.box.angle, length / 2, width / 2, spec.can_turn, wall.strength / spec.strength
    )


def _devices(world: World) -> tuple[DeviceView, ...]:
    views = []
    for device in world.devices:
        spec, color = device.spec, device.cause.color
        left = spec.seconds - device.age * DT if spec.seconds else None
        dark = min(device.dark * DT / spec.dark, 1.0) if spec.dark else 0.0
        views.append(
            DeviceView(device.id, spec.shape, device.point, device.angle, spec.radius, spec.fuse, left, color, dark)
        )
    return tuple(views)


def _burns(world: World) -> tuple[BurnView, ...]:
    return tuple([BurnView(b.start, b.end, b.half_width, b.left / b.life, b.cause.color) for b in world.burns])
