"""Guns: each goes from ready, through its warning and its burn if it has them, to cooling."""

import math

from game.collision import Box, boxes_overlap
from game.collision.shapes import Point
from game.content.constants import DT, ticks
from game.content.specs import Beam, Cannon, Launcher, Mender, Mount
from game.sim.combat.damage import scuttle
from game.sim.combat.shots import new_shot
from game.sim.command import Command
from game.sim.events import Fired, Warned
from game.sim.rates import next_wait
from game.sim.spawning.arrivals import announce, arrival_radius, nearest_spot
from game.sim.spawning.units import child_blueprint, repair, scaled
from game.sim.terrain.walls import in_sight
from game.sim.vectors import ahead
from game.sim.world import Blueprint, Gun, Stage, Unit, World

LAUNCH_TIME = ticks(0.5)


def muzzle(box: Box, mount: Mount) -> tuple[Point, float]:
    """Where a mount's line leaves the hull, and its direction. On the box's edge, so never beyond a wall."""
    half_length, half_width = box.half_size
    turn = math.radians(mount.angle)
    across = mount.offset * half_width
    cos, sin = math.cos(turn), math.sin(turn)
    to_end = half_length / abs(cos) if cos else math.inf
    to_side = (math.copysign(half_width, sin) - across) / sin if sin else math.inf
    base = ahead(box.center, box.angle + math.pi / 2, across)
    return ahead(base, box.angle + turn, min(to_end, to_side)), box.angle + turn


def work_guns(world: World, unit: Unit, command: Command) -> None:
    lasers_fired = False
    for gun in unit.guns:
        if gun.mount.trigger == "dash":
            _follow_dash(unit, gun)
        if gun.stage != "ready":
            gun.left -= 1
            if gun.left > 0:
                continue
            _finish_stage(world, unit, gun)
        if gun.stage == "ready" and not world.ceasefire and _triggered(unit, gun, command):
            gun.owes_dash = False
            lasers_fired |= gun.mount.trigger == "laser"
            if gun.weapon.warning:
                _enter(gun, "warning", ticks(gun.weapon.warning))
                world.events.append(Warned(unit.id, unit.team, gun.weapon.name, unit.box.center, gun.weapon.warning))
            else:
                _discharge(world, unit, gun)
    if lasers_fired:
        unit.charges -= 1  # One charge feeds every laser on the hull.


def _follow_dash(unit: Unit, gun: Gun) -> None:
    """The dash's own cooldown sets the pace of a gun that fires on each dash, so the gun's does not hold it back."""
    gun.owes_dash |= unit.just_dashed
    if gun.owes_dash and gun.stage == "cooling":
        gun.stage = "ready"


def _triggered(unit: Unit, gun: Gun, command: Command) -> bool:
    match gun.mount.trigger:
        case "fire":
            return command.fire
        case "laser":
            return command.laser and unit.charges > 0
        case "dash":
            return gun.owes_dash
        case "auto":
            return True


def _enter(gun: Gun, stage: Stage, duration: int) -> None:
    gun.stage = stage
    gun.left = gun.duration = max(duration, 1)


def _finish_stage(world: World, unit: Unit, gun: Gun) -> None:
    if gun.stage == "warning":
        _discharge(world, unit, gun)
    elif gun.stage == "burning":
        _cool(world, unit, gun)
    else:
        gun.stage = "ready"


def _cool(world: World, unit: Unit, gun: Gun) -> None:
    rate = scaled(world.content.rules.pickups.overdrive_fire_rate if unit.overdrive else 1, unit.traits.fire_rate)
    wait, gun.remainder = next_wait(gun.weapon.cooldown / rate, gun.remainder)
    _enter(gun, "cooling", wait)


def _discharge(world: World, unit: Unit, gun: Gun) -> None:
    weapon = gun.weapon
    if isinstance(weapon, Mender):
        _mend(world, unit, weapon)
        return
    origin, angle = muzzle(unit.box, gun.mount)
    if isinstance(weapon, Beam):
        _enter(gun, "burning", ticks(weapon.burn))
        if weapon.both_ways:
            origin = unit.box.center
    else:
        _cool(world, unit, gun)
        if isinstance(weapon, Cannon):
            _shoot(world, unit, weapon, origin, angle)
        elif not _launch(world, unit, weapon, origin, angle, must=gun.mount.trigger == "dash"):
            return
    shots = weapon.pellets if isinstance(weapon, Cannon) else 0
    unit.since_fired = 0
    world.events.append(Fired(unit.id, unit.team, unit.blueprint.pilot, weapon.name, origin, angle, shots))


def _shoot(world: World, unit: Unit, weapon: Cannon, origin: Point, angle: float) -> None:
    # Should a hull ever poke through a wall, its shots start on this side of it.
    if weapon.pellets * weapon.spacing >= 360 or not in_sight(world, unit.box.center, origin):
        origin = unit.box.center
    for pellet in range(weapon.pellets):
        spread = math.radians(weapon.spacing) * (pellet - (weapon.pellets - 1) / 2)
        world.shots.append(new_shot(weapon, unit.id, unit.team, unit.traits, origin, angle + spread))
    if weapon.destroys_owner:
        scuttle(unit)


def _launch(world: World, unit: Unit, weapon: Launcher, origin: Point, angle: float, must: bool) -> bool:
    """A launcher skips its turn at its limit or against a wall, unless it `must` launch: then it makes room."""

    def is_its_own(child: Blueprint) -> bool:
        return child.parent == unit.id and child.spec.name == weapon.unit

    flying = [other for other in world.units if other.core > 0 and is_its_own(other.blueprint)]
    at_limit = len(flying) + sum(is_its_own(arrival.blueprint) for arrival in world.arrivals) >= weapon.limit
    if at_limit and not (must and flying):
        return False
    # No bounty: a launcher never runs out, and could be farmed.
    child = child_blueprint(world.content, unit, weapon.unit, rewarding=False)
    point = _launch_point(world, unit, child, origin, angle)
    if point is None and must:
        point = nearest_spot(world, child, unit.before.center)
    if point is None or announce(world, child, point, LAUNCH_TIME) is None:
        return False
    if at_limit:
        scuttle(flying[0])
    return True


def _launch_point(world: World, unit: Unit, child: Blueprint, origin: Point, angle: float) -> Point | None:
    """Just beyond the muzzle, unless a wall is in the way."""
    point = ahead(origin, angle, arrival_radius(child))
    room = Box(point, (arrival_radius(child), arrival_radius(child)))
    clear = in_sight(world, unit.box.center, point) and not any(boxes_overlap(room, wall.box) for wall in world.walls)
    return point if clear else None


def needs_mending(unit: Unit) -> bool:
    hurt = unit.core < unit.full_core or tuple(unit.plates) != unit.full_plates
    return hurt and unit.core > 0 and unit.spec.mendable


def _mend(world: World, unit: Unit, weapon: Mender) -> None:
    here = unit.box.center
    patients = [
        ally
        for ally in world.units
        if ally.team == unit.team and needs_mending(ally) and math.dist(here, ally.box.center) <= weapon.reach
    ]
    patients.sort(key=lambda ally: ally.core / ally.full_core)
    patient = next((ally for ally in patients if in_sight(world, here, ally.box.center)), None)
    unit.mending = patient.id if patient else 0
    if patient:
        repair(patient, weapon.repair * DT)
