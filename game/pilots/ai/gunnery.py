"""Where to point, and when to pull which trigger."""

import math
from typing import NamedTuple

from game.content.constants import DT
from game.content.specs import Beam, Cannon
from game.pilots.ai.mind import Mind
from game.pilots.ai.perception import Sighting
from game.sim.vectors import bearing, wrap
from game.sim.world import Gun, Unit

_LONGEST_LEAD = 0.9  # Seconds. Nobody flies straight for longer.
_BEAM_LEAD = 0.3  # A beam can still sweep once it burns, so it needs less.


class Aim(NamedTuple):
    angle: float
    on_target: bool
    laser: bool  # The power-up would hit, ahead or behind.


def take_aim(unit: Unit, mind: Mind, target: Sighting) -> Aim:
    skill, here = mind.skill, unit.box.center
    present = target.after(skill.reaction * skill.lead)
    distance = math.dist(here, present) or 1.0
    gun = _leading_gun(unit)
    delay, reach = 0.0, math.inf
    if gun:
        weapon = gun.weapon
        if gun.stage == "warning":
            delay = gun.left * DT
        elif gun.stage != "burning":
            delay = weapon.warning
        if isinstance(weapon, Beam):
            delay = min(delay, _BEAM_LEAD)
        elif isinstance(weapon, Cannon):
            reach = weapon.reach
            flight = distance / weapon.speed
            delay += math.dist(here, target.after((skill.reaction + flight) * skill.lead)) / weapon.speed
    lead = 1.0 if unit.spec.tactic == "turret" else skill.lead
    angle = bearing(here, target.after((skill.reaction + min(delay, _LONGEST_LEAD)) * lead)) + mind.aim_slip
    span = math.atan2(target.radius, distance)
    on_target = abs(wrap(angle - unit.box.angle)) < span + 0.12 and distance < reach + target.radius
    laser = False
    if unit.charges:
        off_line = abs(wrap(bearing(here, present) + mind.aim_slip - unit.box.angle))
        laser = min(off_line, math.pi - off_line) < span
    return Aim(angle, on_target, laser)


def _leading_gun(unit: Unit) -> Gun | None:
    """The gun to aim for: a beam unless it is cooling, else the first cannon."""
    cannon = None
    for gun in unit.guns:
        if gun.mount.trigger == "fire":
            if isinstance(gun.weapon, Beam) and gun.stage != "cooling":
                return gun
            if isinstance(gun.weapon, Cannon):
                cannon = cannon or gun
    return cannon
