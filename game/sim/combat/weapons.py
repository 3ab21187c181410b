"""Guns: each goes from ready, through its warning and its burn if it has them, to cooling."""

from game.content.constants import DT, ticks
from game.content.specs import Beam, Cannon, Launcher, Mender
from game.content.specs.effects import TriggerKind
from game.sim.combat.firing import launch, muzzle, report_fired, shoot
from game.sim.combat.reach import gap_to
from game.sim.combat.triggers import report_trigger
from game.sim.command import Command
from game.sim.events import Warned
from game.sim.rates import next_wait
from game.sim.spawning.units import repair, scaled
from game.sim.walls import in_sight
from game.sim.world import Gun, Stage, Trigger, Unit, World


def work_guns(world: World, unit: Unit, command: Command) -> None:
    lasers_fired = False
    for gun in unit.guns:
        if gun.stage != "ready":
            gun.left -= 1
            if gun.left > 0:
                continue
            _finish_stage(world, unit, gun)
        if gun.stage == "ready" and not world.ceasefire and not unit.status.stunned and _triggered(unit, gun, command):
            lasers_fired |= gun.mount.trigger == "laser"
            if unit.cards and unit.effects and gun is _main_gun(unit):
                _report(world, "volley", unit, rested=unit.age - unit.cards.volley_at)
                unit.cards.volley_at = unit.age
            if gun.weapon.warning:
                _enter(gun, "warning", ticks(gun.weapon.warning))
                world.events.append(Warned(unit.id, unit.team, gun.weapon.name, unit.box.center, gun.weapon.warning))
            else:
                _discharge(world, unit, gun)
    if lasers_fired:
        unit.laser.charges -= 1  # One charge feeds every laser on the hull.
        _report(world, "laser", unit)
    if unit.dash.just_begun:  # A dash sets off its effects here, so that they fire when guns do.
        _report(world, "dash", unit)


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
    rate = scaled(
        world.content.rules.pickups.overdrive_fire_rate if unit.status.overdrive else 1, unit.traits.fire_rate
    )
    wait, gun.remainder = next_wait(gun.weapon.cooldown / rate, gun.remainder)
    _enter(gun, "cooling", wait)


def _discharge(world: World, unit: Unit, gun: Gun) -> None:
    match gun.weapon:
        case Mender() as mender:
            _mend(world, unit, mender)
        case Beam() as beam:
            _enter(gun, "burning", ticks(scaled(beam.burn, unit.traits.beam_time * (gun.mount.trigger == "laser"))))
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
