"""What an enemy gives away to a player who watches it: where it is weak, and what it is about to do."""

import math

from msgspec.structs import replace

from game.collision.shapes import SIDES
from game.content.constants import DT, ticks
from game.content.specs import Cannon, UnitSpec
from game.sim.combat.firing import muzzle
from game.sim.combat.off_guard import IN_A_ROW, can_be_countered, ticks_for_second_bank
from game.sim.combat.stalls import ticks_open
from game.sim.unit import Gun, Unit
from game.sim.world import World
from game.view.views import MuzzleView, Tells

_FODDER = Tells(fodder=True)


def tells_of(world: World, unit: Unit) -> Tells | None:
    spec = unit.spec
    if spec.fodder:
        return _FODDER
    tells = None if unit.is_part else tells_of_kind(spec, ticks_open(unit), unit.age)
    if not (tells and tells.stalls):
        return tells
    shaken = ticks_for_second_bank(world, unit) / IN_A_ROW.stop
    return replace(tells, shaken=shaken, counterable=can_be_countered(unit))


def tells_of_kind(spec: UnitSpec, open_for: int = 0, age: int = 0) -> Tells | None:
    """`open_for` and `age` are in ticks."""
    if spec.role.playable or spec.role.boss or spec.role.hazard:
        return None
    mirrors = tuple(map(SIDES.index, spec.tricks.mirrors)) if spec.tricks.mirrors else ()
    wait = ticks(spec.tricks.plate_shift) if spec.tricks.plate_shift else 0
    shift = age % wait / wait if wait else None
    left = min(open_for * DT / spec.ai.recovery, 1.0) if open_for else 0.0
    return Tells(spec.fodder is not None, spec.tricks.elite, mirrors, open_for > 0, shift, spec.gives_openings, left)


def glows_at_muzzle(gun: Gun) -> bool:
    """Whether a gun warns by a glow. A cannon that never locks its aim has no true line to show."""
    return isinstance(gun.weapon, Cannon) and not (gun.weapon.lock or gun.weapon.destroys_owner)


def muzzles_of(unit: Unit) -> tuple[MuzzleView, ...]:
    views = []
    for gun in unit.guns:
        if gun.stage == "warning" and isinstance(cannon := gun.weapon, Cannon) and glows_at_muzzle(gun):
            point, angle = muzzle(unit.box, gun.mount)
            spread = math.radians(cannon.spacing)
            views.append(MuzzleView(*point, angle, cannon.pellets, spread, gun.progress))
    return tuple(views)
