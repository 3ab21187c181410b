"""Works out where a pilot must point to hit a moving target, and whether it points well enough to fire."""

import math

from msgspec import Struct
from msgspec.structs import replace

from game.collision.shapes import Point
from game.content.constants import DT
from game.content.specs import Beam, Cannon
from game.pilots.ai.blackboard import AimPoint, Blackboard
from game.pilots.ai.perception import Sighting
from game.sim.unit import Gun, Unit
from game.sim.vectors import ahead, bearing, clamp, mirrored, wrap

_LONGEST_LEAD = 0.9  # Seconds. Nobody flies straight for longer.
_LONGEST_BEAM_LEAD = 0.3  # A beam can still sweep once it burns, so it needs less.
_NEAR_ENOUGH = 0.12  # A pilot opens fire while it still points this far beside the target.
_READY_TO_WARN = 0.4  # A plated enemy goes on aiming during its warning, so it may begin this far off.
_SHARPEST_CURVE = 5.0  # Radians a second. Anything sharper is a swerve, which will not last.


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

    Every pilot does this thirty times a second, so it works on plain coordinates and builds no points.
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


def leads_along_curve(unit: Unit) -> bool:
    return unit.spec.gives_openings or unit.spec.ai.tactic == "foresee"


def is_attacking(unit: Unit) -> bool:
    """Whether a unit is in the middle of an announced laser or charge."""
    return bool(unit.dash.windup or (unit.dash.left and unit.dash.warned) or _busy_laser(unit))


def _busy_laser(unit: Unit) -> Gun | None:
    lasers = (gun for gun in unit.guns if gun.mount.trigger == "laser" and gun.weapon.warning)
    return next((gun for gun in lasers if gun.stage in ("warning", "burning")), None)


def read_curve(board: Blackboard, target: Sighting, tick: int) -> None:
    """Keeps a running estimate of how fast the target's course is turning."""
    course = math.atan2(target.vy, target.vx)
    turn = wrap(course - board.course_seen) / ((tick - board.course_seen_at) * DT)
    board.curve += ((turn if abs(turn) < _SHARPEST_CURVE else 0.0) - board.curve) / 2
    board.course_seen, board.course_seen_at = course, tick


def aim_along_curve(unit: Unit, board: Blackboard, target: Sighting) -> Aim:
    """A plated enemy faces its target, and while it warns of an attack aims where the target's curve will take it.

    So any steady course is hit, be it a line, a circle or a lap, and a change of course after the lock is missed.
    """
    here, late, gun = unit.box.center, board.skill.reaction, _busy_laser(unit) or _gun_to_aim(unit)
    cannon = gun.weapon if gun and isinstance(gun.weapon, Cannon) else None
    point = _along_curve(board, target, late)
    distance = math.dist(here, point)
    if unit.dash.windup:
        point = _along_curve(board, target, late + unit.dash.windup * DT + distance / unit.spec.dash.speed)
    elif gun and gun.stage == "warning":
        flight = distance / cannon.speed if cannon else _LONGEST_BEAM_LEAD / 2
        point = _along_curve(board, target, late + gun.left * DT + flight)
    angle = bearing(here, point) - (math.radians(gun.mount.angle) if gun else 0.0)
    if unit.is_rival and cannon and not unit.dash.windup:  # Its cannon never locks, and its hand may slip.
        angle = bearing(here, _along_curve(board, target, late + distance / cannon.speed)) + board.aim_slip
    in_reach = cannon is None or distance < cannon.reach
    return Aim(angle, in_reach and abs(wrap(angle - unit.box.angle)) < _READY_TO_WARN, unit.box.angle, False)


def _along_curve(board: Blackboard, target: Sighting, seconds: float) -> Point:
    """Returns where the target will be if it holds its curve. A dash does not last, so it counts as full speed."""
    speed = min(math.hypot(target.vx, target.vy), target.spec.speed)
    # The chord of an arc points half way through its turn, and is shorter than the arc by sin(x) / x.
    half_turn = clamp(board.curve * seconds / 2, math.pi / 2) or 1e-9
    chord = speed * seconds * math.sin(half_turn) / half_turn
    return ahead(target.point, math.atan2(target.vy, target.vx) + half_turn, chord)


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
