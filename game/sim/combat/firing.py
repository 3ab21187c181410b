"""Guns, and the shots and units that leave them.

A gun goes from ready, through its warning and its burn if it has them, to cooling. `work_guns` runs that cycle. Cards'
effects skip it, and call `shoot`, `launch` or `new_shot` themselves.
"""

import math

from game.collision import Box, boxes_overlap
from game.collision.shapes import Point
from game.content.constants import DT, MAX_SHOTS, ticks
from game.content.specs import Beam, Cannon, Launcher, Mender, Mount, Team, WeaponSpec
from game.content.specs.effects import TriggerKind
from game.sim.combat.damage import scuttle
from game.sim.combat.reach import gap_to
from game.sim.combat.stalls import begin_attack, end_attack, gun_is_attack
from game.sim.combat.triggers import report_trigger
from game.sim.command import Command
from game.sim.events import Fired, Warned
from game.sim.rates import next_wait
from game.sim.spawning.arrivals import announce, arrival_radius, nearest_spot
from game.sim.spawning.units import child_blueprint, repair, scaled
from game.sim.unit import OWN, Blueprint, Cause, Gun, GunStage, Unit
from game.sim.vectors import ahead
from game.sim.walls import in_sight
from game.sim.world import Actor, Shot, Trigger, World, owner_of

CROWD_OF_SHOTS = 180  # While a side has this many in flight, its effects and devices add none.
WIND_UP = ticks(0.4)  # A rival's cannon glows for this long before a volley.
VOLLEY_GAP = ticks(0.3)  # A cannon that has been ready for this long begins a new volley.
LAUNCH_TIME = ticks(0.5)


def work_guns(world: World, unit: Unit, command: Command) -> None:
    """Advances each of a unit's guns by one tick, and fires those that are ready and triggered."""
    lasers_fired = False
    for gun in unit.guns:
        if gun.stage != "ready":
            gun.left -= 1
            if gun.left > 0 or not _finish_stage(world, unit, gun):
                continue
        if not _triggered(unit, gun, command) or world.ceasefire or unit.status.stunned:
            gun.idle += 1
            continue
        must_wind_up, gun.idle = _must_wind_up(unit, gun), 0
        if must_wind_up:
            _enter(gun, "warning", WIND_UP)
        else:
            lasers_fired |= gun.mount.trigger == "laser"
            _pull_trigger(world, unit, gun)
    if lasers_fired:
        unit.laser.charges -= 1  # One charge feeds every laser on the hull.
        _report(world, "laser", unit)
    if unit.dash.just_begun:  # A dash sets off its effects here, so that they fire when guns do.
        _report(world, "dash", unit)


def _pull_trigger(world: World, unit: Unit, gun: Gun) -> None:
    """Fires a ready gun, or begins its warning."""
    if unit.card_state and unit.effects and gun is _main_gun(unit):
        _report(world, "volley", unit, rested=unit.age - unit.card_state.volley_at)
        unit.card_state.volley_at = unit.age
    if gun_is_attack(gun):
        begin_attack(unit)
    if gun.weapon.warning:
        _enter(gun, "warning", ticks(gun.weapon.warning))
        world.events.append(Warned(unit.id, unit.team, gun.weapon.name, unit.box.center, gun.weapon.warning))
    else:
        _discharge(world, unit, gun)


def _must_wind_up(unit: Unit, gun: Gun) -> bool:
    """A player's cannon has no warning. In a rival's hands it glows before the first shot of each volley."""
    return unit.is_rival and gun.idle >= VOLLEY_GAP and not gun.weapon.warning


def _report(world: World, name: TriggerKind, unit: Unit, rested: int = 0) -> None:
    if unit.effects:
        report_trigger(world, Trigger(name, unit, unit.blueprint.cause, unit.box.center, unit.box.angle, rested=rested))


def _main_gun(unit: Unit) -> Gun | None:
    return next((gun for gun in unit.guns if isinstance(gun.weapon, Cannon)), None)


def _triggered(unit: Unit, gun: Gun, command: Command) -> bool:
    match gun.mount.trigger:
        case "fire":
            return command.fire
        case "laser":
            return command.laser and unit.laser.charges > 0
        case "auto":
            return True


def _enter(gun: Gun, stage: GunStage, duration: int) -> None:
    gun.stage = stage
    gun.left = gun.duration = max(duration, 1)


def _finish_stage(world: World, unit: Unit, gun: Gun) -> bool:
    """Moves a gun on to its next stage, and returns whether that leaves it ready."""
    if gun.stage == "warning" and gun.weapon.warning:  # After a rival's wind-up the gun is simply ready.
        _discharge(world, unit, gun)
    elif gun.stage == "burning":
        _cool(world, unit, gun)
    else:
        gun.stage = "ready"
    return gun.stage == "ready"


def _cool(world: World, unit: Unit, gun: Gun) -> None:
    rate = scaled(
        world.content.rules.pickups.overdrive_fire_rate if unit.status.overdrive else 1, unit.traits.fire_rate
    )
    wait, gun.remainder = next_wait(gun.weapon.cooldown / rate, gun.remainder)
    _enter(gun, "cooling", wait)
    if gun_is_attack(gun):
        end_attack(unit)


def cancel_attack(world: World, unit: Unit) -> None:
    """Ends a unit's charge or dash, and any attack that it is winding up. Its guns must reload before the next."""
    unit.dash.windup = unit.dash.left = 0
    for gun in unit.guns:
        if gun.stage == "warning":
            _cool(world, unit, gun)


def burn_ticks(gun: Gun, beam: Beam, beam_time: float) -> int:
    """How long a beam burns. The trait `beam_time` lengthens only a laser that spends charges."""
    return ticks(scaled(beam.burn, beam_time if gun.mount.trigger == "laser" else 0.0))


def _discharge(world: World, unit: Unit, gun: Gun) -> None:
    match gun.weapon:
        case Mender() as mender:
            _mend(world, unit, mender)
        case Beam() as beam:
            _enter(gun, "burning", burn_ticks(gun, beam, unit.traits.beam_time))
            origin, angle = muzzle(unit.box, gun.mount)
            report_fired(world, unit, beam, unit.box.center if beam.both_ways else origin, angle)
        case Cannon() as cannon:
            _cool(world, unit, gun)
            shoot(world, unit, cannon, gun.mount, gun.cause)
        case Launcher() as launcher:
            _cool(world, unit, gun)
            launch(world, unit, launcher, gun.mount, gun.cause, must=False)


def _needs_mending(unit: Unit) -> bool:
    hurt = unit.core < unit.full_core or tuple(unit.plates) != unit.full_plates
    return hurt and unit.core > 0 and unit.spec.role.mendable


def _mend(world: World, unit: Unit, weapon: Mender) -> None:
    here = unit.box.center
    patients = [
        ally
        for ally in world.units
        if ally.team == unit.team and _needs_mending(ally) and gap_to(here, ally.box) <= weapon.reach
    ]
    patients.sort(key=lambda ally: ally.core / ally.full_core)
    patient = next((ally for ally in patients if in_sight(world, here, ally.box.center)), None)
    unit.status.mending = patient.id if patient else 0
    if patient:
        repair(patient, weapon.repair * DT)


def muzzle(box: Box, mount: Mount) -> tuple[Point, float]:
    """Where a mount's line leaves the hull, and its direction. With no barrel, that is never beyond a wall."""
    half_length, half_width = box.half_size
    turn = math.radians(mount.angle)
    across = mount.offset * half_width
    cos, sin = math.cos(turn), math.sin(turn)
    to_end = half_length / abs(cos) if cos else math.inf
    to_side = (math.copysign(half_width, sin) - across) / sin if sin else math.inf
    base = ahead(box.center, box.angle + math.pi / 2, across)
    return ahead(base, box.angle + turn, min(to_end, to_side) + mount.barrel), box.angle + turn


def new_shot(weapon: Cannon, shooter: Actor, point: Point, angle: float, cause: Cause = OWN) -> Shot:
    """Makes a shot that has the owner, traits and effects of a unit, or of another shot."""
    travel = weapon.speed * DT
    return Shot(
        *point,
        dx=math.cos(angle) * travel,
        dy=math.sin(angle) * travel,
        owner=owner_of(shooter),
        team=shooter.team,
        weapon=weapon.name,
        damage=scaled(weapon.damage, shooter.traits.damage),
        traits=shooter.traits,
        life=max(round(weapon.reach / travel), 1),
        effects=shooter.effects,
        cause=cause,
    )


def room_for_shots(world: World, team: Team, cause: Cause) -> int:
    """How many more shots may fly. Effects stop much sooner than guns, so that no build can flood the field."""
    room = MAX_SHOTS - len(world.shots)
    if cause.depth:
        room = min(room, CROWD_OF_SHOTS - [shot.team for shot in world.shots].count(team))
    return max(room, 0)


def pellet_angles(weapon: Cannon, angle: float, pellets: int) -> list[float]:
    """The directions of a fan of so many of a cannon's pellets, about the way that it points."""
    return [angle + math.radians(weapon.spacing) * (pellet - (pellets - 1) / 2) for pellet in range(pellets)]


def shoot(world: World, unit: Unit, weapon: Cannon, mount: Mount, cause: Cause) -> None:
    origin, angle = muzzle(unit.box, mount)
    is_ring = weapon.pellets * weapon.spacing >= 360
    # Should a hull ever poke through a wall, its shots start on this side of it.
    start = origin if not is_ring and in_sight(world, unit.box.center, origin) else unit.box.center
    pellets = min(weapon.pellets, room_for_shots(world, unit.team, cause))
    for way in pellet_angles(weapon, angle, pellets):
        world.add_shot(new_shot(weapon, unit, start, way, cause))
    if weapon.destroys_owner:
        scuttle(unit)
    if pellets:
        report_fired(world, unit, weapon, origin, angle, pellets)


def report_fired(world: World, unit: Unit, weapon: WeaponSpec, origin: Point, angle: float, shots: int = 0) -> None:
    unit.since_fired = 0
    world.events.append(Fired(unit.id, unit.team, unit.blueprint.pilot, weapon.name, origin, angle, shots))


def launch(world: World, unit: Unit, weapon: Launcher, mount: Mount, cause: Cause, must: bool) -> None:
    """Launches a unit.

    At its limit or against a wall a launcher skips its turn, unless it `must`: then it makes room.
    """

    def is_its_own(child: Blueprint) -> bool:
        return child.parent == unit.id and child.spec.name == weapon.unit

    flying = [other for other in world.units if other.core > 0 and is_its_own(other.blueprint)]
    at_limit = len(flying) + sum(is_its_own(arrival.blueprint) for arrival in world.arrivals) >= weapon.limit
    if at_limit and not (must and flying):
        return
    # A launched unit carries no bounty, because a launcher never runs out and could be farmed for score.
    child = child_blueprint(world.content, unit, weapon.unit, cause, rewarding=False)
    origin, angle = muzzle(unit.box, mount)
    point = _launch_point(world, unit, child, origin, angle)
    if point is None and must:
        point = nearest_spot(world, child, unit.before.center)
    if point is None or announce(world, child, point, LAUNCH_TIME) is None:
        return
    if at_limit:
        scuttle(flying[0])
    report_fired(world, unit, weapon, origin, angle)


def _launch_point(world: World, unit: Unit, child: Blueprint, origin: Point, angle: float) -> Point | None:
    """The point just beyond the muzzle at which a launched unit appears, or None if a wall is in the way."""
    point = ahead(origin, angle, arrival_radius(child))
    room = Box(point, (arrival_radius(child), arrival_radius(child)))
    clear = in_sight(world, unit.box.center, point) and not any(boxes_overlap(room, wall.box) for wall in world.walls)
    return point if clear else None
