"""Where to point, and when to pull which trigger."""

import math

from msgspec import Struct
from msgspec.structs import replace

from game.content.constants import DT
from game.content.specs import Beam, Cannon
from game.pilots.ai.mind import Mark, Mind
from game.pilots.ai.perception import Sighting
from game.sim.vectors import bearing, mirrored, wrap
from game.sim.world import Gun, Unit

_LONGEST_LEAD = 0.9  # Seconds. Nobody flies straight for longer.
_LONGEST_BEAM_LEAD = 0.3  # A beam can still sweep once it burns, so it needs less.
_NEAR_ENOUGH = 0.12  # A pilot opens fire while it still points this far beside the target.


class Aim(Struct, frozen=True, gc=False):
    angle: float
    on_target: bool
    laser_angle: float  # The nearer of the two headings on which the two-way laser would hit.
    laser_on_target: bool  # It has a charge for the two-way laser, which would hit ahead or behind.


def as_marked(enemy: Sighting, mark: Mark) -> Sighting:
    """The marked spot as a target of its own. A bank shot aims at the spot's mirror image behind the wall."""
    point = enemy.point[0] + mark.offset[0], enemy.point[1] + mark.offset[1]
    vx, vy = enemy.vx, enemy.vy
    if mark.by_way_of:
        face, facing = mark.by_way_of
        point, (vx, vy) = mirrored(point, face, facing), mirrored((vx, vy), (0.0, 0.0), facing)
    return replace(enemy, point=point, vx=vx, vy=vy, radius=mark.radius)


def take_aim(unit: Unit, mind: Mind, target: Sighting) -> Aim:
    skill, here = mind.skill, unit.box.center
    # A sighting is `reaction` seconds old, and a pilot allows for only its `lead` share of any movement.
    target_point = target.after(skill.reaction * skill.lead)
    distance = math.dist(here, target_point) or 1.0
    target_half_angle = math.atan2(target.radius, distance)

    gun = _gun_to_aim(unit)
    delay = min(_seconds_to_hit(unit, mind, gun, target, distance), _LONGEST_LEAD) if gun else 0.0
    lead = 1.0 if unit.spec.tactic == "turret" else skill.lead  # Leading its target in full is a turret's one trick.
    angle = bearing(here, target.after((skill.reaction + delay) * lead)) + mind.aim_slip

    if gun:
        angle -= math.radians(gun.mount.angle)

    reach = gun.weapon.reach if gun and isinstance(gun.weapon, Cannon) else math.inf
    lined_up = abs(wrap(angle - unit.box.angle)) < target_half_angle + _NEAR_ENOUGH
    laser_turn = 0.0
    if unit.charges:
        laser_turn = math.remainder(bearing(here, target_point) + mind.aim_slip - unit.box.angle, math.pi)
    laser_on_target = unit.charges > 0 and abs(laser_turn) < target_half_angle
    return Aim(angle, lined_up and distance < reach + target.radius, unit.box.angle + laser_turn, laser_on_target)


def _seconds_to_hit(unit: Unit, mind: Mind, gun: Gun, target: Sighting, distance: float) -> float:
    weapon, skill = gun.weapon, mind.skill
    if not isinstance(weapon, Cannon):
        return min(_seconds_to_fire(gun), _LONGEST_BEAM_LEAD)
    # The target moves while the shot flies. A second guess, from where the first one puts it, is close enough.
    first_guess = distance / weapon.speed
    meeting_point = target.after((skill.reaction + first_guess) * skill.lead)
    return _seconds_to_fire(gun) + math.dist(unit.box.center, meeting_point) / weapon.speed


def _seconds_to_fire(gun: Gun) -> float:
    if gun.stage == "burning":
        return 0.0
    return gun.left * DT if gun.stage == "warning" else gun.weapon.warning


def _gun_to_aim(unit: Unit) -> Gun | None:
    """A beam unless it is cooling, else the cannon that points nearest to the nose."""
    cannon = None
    for gun in unit.guns:
        if gun.mount.trigger == "fire":
            if isinstance(gun.weapon, Beam) and gun.stage != "cooling":
                return gun
            if isinstance(gun.weapon, Cannon) and (not cannon or abs(gun.mount.angle) < abs(cannon.mount.angle)):
                cannon = gun
    return cannon
