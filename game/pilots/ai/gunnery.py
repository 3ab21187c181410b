"""Works out where a pilot must point to hit a moving target, and whether it points well enough to fire."""

import math

from msgspec import Struct
from msgspec.structs import replace

from game.content.constants import DT
from game.content.specs import Beam, Cannon
from game.pilots.ai.blackboard import AimPoint, Blackboard
from game.pilots.ai.perception import Sighting
from game.sim.unit import Gun, Unit
from game.sim.vectors import clamp, mirrored, wrap

_LONGEST_LEAD = 0.9  # Seconds. Nobody flies straight for longer.
_LONGEST_BEAM_LEAD = 0.3  # A beam can still sweep once it burns, so it needs less.
_NEAR_ENOUGH = 0.12  # A pilot opens fire while it still points this far beside the target.


class Aim(Struct, frozen=True, gc=False):
    """An aim holds the headings on which the hull's gun and its laser would hit, and whether the hull is on them."""

    angle: float
    on_target: bool
    laser_angle: float  # The nearer of the two headings on which the two-way laser would hit.
    laser_on_target: bool  # It has a charge for the two-way laser, which would hit ahead or behind.


def as_aimed_at(enemy: Sighting, aim_point: AimPoint) -> Sighting:
    """Returns the aim point as a target of its own. For a bank shot, that is its mirror image behind the wall."""
    point = enemy.point[0] + aim_point.offset[0], enemy.point[1] + aim_point.offset[1]
    vx, vy = enemy.vx, enemy.vy
    if aim_point.bank:
        face, facing = aim_point.bank
        point, (vx, vy) = mirrored(point, face, facing), mirrored((vx, vy), (0.0, 0.0), facing)
    return replace(enemy, point=point, vx=vx, vy=vy, radius=aim_point.radius)


def take_aim(unit: Unit, board: Blackboard, target: Sighting) -> Aim:
    """Leads the target by the pilot's reaction, the gun's warning and the shot's flight, as far as skill allows.

    Every pilot does this in every tick, so it works on plain coordinates and builds no points.
    """
    skill, box, vx, vy = board.skill, unit.box, target.vx, target.vy
    x, y = target.point[0] - box.center[0], target.point[1] - box.center[1]
    # A sighting is `reaction` seconds old, and a pilot allows for only its `lead` share of any movement.
    late = skill.reaction * skill.lead
    now_x, now_y = x + vx * late, y + vy * late
    distance = math.hypot(now_x, now_y) or 1.0
    target_half_angle = math.atan2(target.radius, distance)

    delay, off_nose, reach = 0.0, 0.0, math.inf
    if gun := _gun_to_aim(unit):
        delay, off_nose, longest = _seconds_to_fire(gun), math.radians(gun.mount.angle), _LONGEST_BEAM_LEAD
        if isinstance(cannon := gun.weapon, Cannon):
            # The target moves while the shot flies. A second guess, from where the first one puts it, is close enough.
            first_guess = distance / cannon.speed * skill.lead
            delay += math.hypot(now_x + vx * first_guess, now_y + vy * first_guess) / cannon.speed
            reach, longest = cannon.reach, _LONGEST_LEAD
        delay = clamp(delay, longest)
    lead = 1.0 if unit.spec.ai.tactic == "turret" else skill.lead  # Leading its target in full is a turret's one trick.
    seconds = (skill.reaction + delay) * lead
    angle = math.atan2(y + vy * seconds, x + vx * seconds) + board.aim_slip - off_nose

    on_target = abs(wrap(angle - box.angle)) < target_half_angle + _NEAR_ENOUGH and distance < reach + target.radius
    if not unit.laser.charges:
        return Aim(angle, on_target, box.angle, False)
    laser_turn = math.remainder(math.atan2(now_y, now_x) + board.aim_slip - box.angle, math.pi)
    return Aim(angle, on_target, box.angle + laser_turn, abs(laser_turn) < target_half_angle)


def _seconds_to_fire(gun: Gun) -> float:
    if gun.stage == "burning":
        return 0.0
    return gun.left * DT if gun.stage == "warning" else gun.weapon.warning


def _gun_to_aim(unit: Unit) -> Gun | None:
    """Returns a beam that is not cooling, or else the cannon that points nearest to the nose."""
    cannon = None
    for gun in unit.guns:
        if gun.mount.trigger == "fire":
            if isinstance(gun.weapon, Cannon):
                if not cannon or abs(gun.mount.angle) < abs(cannon.mount.angle):
                    cannon = gun
            elif gun.stage != "cooling" and isinstance(gun.weapon, Beam):
                return gun
    return cannon
