"""How an AI pilot in a player's seat fights a rival: it baits the habit as the scouting says, and takes the opening.

It knows what a player who has scouted knows, which is the kind of habit and its numbers. It sees the rival late, like
any other unit, and never reads the rival's mind.
"""

import math
from collections.abc import Callable

from game.content.constants import ticks
from game.content.specs.rivals import Habit, HabitKind
from game.pilots.ai.avoidance import evade, leave_reflection
from game.pilots.ai.blackboard import Plan, Situation
from game.pilots.ai.hunting.hunt import hunt
from game.pilots.ai.maneuvers import circle, fetch_pickup, seek
from game.sim.border import onto_lap
from game.sim.motion.routes import is_clear
from game.sim.steering import arrive, nearest
from game.sim.vectors import ahead, bearing, between, clamp, wrap

_SPARRING_RANGE = 300.0
_STILL = 70.0  # A rival below this speed has stopped.
_BESIDE_ITS_WAY = 0.5  # Radians.
_OFF_THE_WALL, _ROOM_TO_RETREAT = 50.0, 90.0
_LEEWAY = 70.0  # By this much it keeps clear of a distance that matters to the rival.
_MARK_MARGIN, _LINE_MARGIN = 15.0, 40.0
_DRIFT_SECONDS = 0.3
_SLANT_OFF_LINE = 1.9  # Radians from the way that the attack goes.
_BAIT_FOR, _BAIT_EVERY = ticks(5), ticks(6)  # A bait that is not taken is given up for a moment.


def challenge(situation: Situation, habit: Habit) -> Plan:
    board, target, tick = situation.board, situation.target, situation.world.tick
    if target.open_for or target.threat is not None:
        board.routine.ready_at = tick + ticks(habit.rest)
        return _step_off_the_line(situation, hunt(situation))
    plan = answer(situation, habit) if situation.visible or habit.kind == "greed" else None
    if plan is None:
        plan = fetch_pickup(situation) or circle(situation, _SPARRING_RANGE, sideways=1.0)
        plan.shoot &= not _is_partners_rival(situation)
        evade(situation, plan)
    elif situation.world.safe_zone:
        evade(situation, plan)
    _leave_marks(situation, plan)
    if not plan.effort:
        board.anchored_at = tick  # Standing still on purpose is not being stuck.
    return plan


def _is_partners_rival(situation: Situation) -> bool:
    """Whether a partner is near enough to be baiting the rival. A shot now could wake it as soon as it stalled."""
    unit, rival = situation.unit, situation.target
    partners = (each for each in situation.seen.values() if each.team == unit.team and each.id != unit.id)
    return any(each.spec.ai.wary and math.dist(each.point, rival.point) < _SPARRING_RANGE * 1.5 for each in partners)


def _step_off_the_line(situation: Situation, plan: Plan) -> Plan:
    """Dashes out of a locked attack that the pilot has noticed, slantwise toward the rear that it is about to need."""
    target, unit = situation.target, situation.unit
    off_line = wrap(situation.bearing + math.pi - target.angle)
    is_on_line = abs(off_line) < 1.0 and abs(math.sin(off_line)) * situation.distance < unit.radius + _LINE_MARGIN
    if target.locked and target.id in situation.board.heeded and is_on_line:
        drift = unit.vy * math.cos(target.angle) - unit.vx * math.sin(target.angle)  # Its speed across the line.
        course = target.angle + math.copysign(_SLANT_OFF_LINE, off_line * situation.distance + drift * _DRIFT_SECONDS)
        return Plan(course, effort=1.0, dash=True)
    if any(beam.both_ways and not beam.mount.angle for beam, _ in target.beams):
        # This laser burns behind its hull too, so the rear must wait until it is out.
        plan = Plan(plan.course, 0.0 if _is_clear_of_beams(situation) else plan.effort, routed=True)
    if target.locked and target.id in situation.board.heeded:
        leave_reflection(situation, plan, target)
    return plan


def _is_clear_of_beams(situation: Situation) -> bool:
    target, margin = situation.target, situation.unit.radius + _LINE_MARGIN
    gaps = (
        (abs(math.sin(situation.bearing - target.angle - math.radians(beam.mount.angle))) - sweep) * situation.distance
        - beam.half_width
        for beam, sweep in target.beams
    )
    return target.locked and min(gaps) > margin


def answer(situation: Situation, habit: Habit) -> Plan | None:
    """Returns the plan that baits the habit, or None if it is better to spar for now."""
    since_ready = situation.world.tick - situation.board.routine.ready_at
    if habit.kind != "greed" and (since_ready < 0 or since_ready % _BAIT_EVERY > _BAIT_FOR):
        return None
    return ANSWERS[habit.kind](situation, habit)


def _back_to_a_wall(situation: Situation, habit: Habit) -> Plan:
    here = situation.unit.box.center
    spot = onto_lap(situation.world.floor.outline, here, _OFF_THE_WALL)
    plan = seek(situation, spot)
    plan.effort = arrive(math.dist(here, spot), _OFF_THE_WALL * 2)
    return plan


def _come_near(situation: Situation, habit: Habit) -> Plan:
    return _silent(circle(situation, habit.near * 0.7, sideways=0.6))


def _rattle_and_wait(situation: Situation, habit: Habit) -> Plan:
    """Fires in bursts, and goes round while it is clamped down."""
    plan = circle(situation, habit.range * 0.8, sideways=1.0)
    plan.shoot = situation.world.tick // ticks(habit.patience * 2.5) % 2 == 0
    return plan


def _keep_back(situation: Situation, habit: Habit) -> Plan:
    return _silent(circle(situation, habit.near + _LEEWAY, sideways=0.0 if _has_stopped(situation) else 0.8))


def _aim_in_silence(situation: Situation, habit: Habit) -> Plan:
    return _silent(circle(situation, habit.range * 0.6, sideways=0.6))


def _give_ground(situation: Situation, habit: Habit) -> Plan:
    """Comes close first, so that there is room for a long retreat."""
    routine, here, away = situation.board.routine, situation.unit.box.center, situation.bearing + math.pi
    has_room = is_clear(situation.world.floor, here, ahead(here, away, _ROOM_TO_RETREAT), situation.unit.radius)
    furthest = habit.range + 2 * _LEEWAY if routine.step else habit.near + _LEEWAY
    routine.step = "retreat" if has_room and situation.distance < furthest else ""
    return Plan(away, effort=1.0) if routine.step else _approach(situation)


def _stand_still(situation: Situation, habit: Habit) -> Plan:
    return Plan() if situation.distance < habit.range + _LEEWAY else _approach(situation)


def _turn_away(situation: Situation, habit: Habit) -> Plan:
    if situation.distance > habit.range + _LEEWAY:
        return _approach(situation)
    return Plan(facing=situation.bearing + math.pi)


def _lie_in_wait(situation: Situation, habit: Habit) -> Plan | None:
    """Leaves the pickup alone, and waits a little short of it on the rival's way there."""
    if not situation.world.pickups:
        return None
    prize = nearest(situation.target_point, [pickup.box.center for pickup in situation.world.pickups])
    spot = ahead(prize, bearing(prize, situation.target_point) + _BESIDE_ITS_WAY, habit.near * 1.3)
    plan = seek(situation, spot)
    plan.effort = arrive(math.dist(situation.unit.box.center, spot), habit.near)
    if math.dist(situation.unit.box.center, spot) > _SPARRING_RANGE:
        plan.facing = plan.course
    return plan


def _step_in_and_out(situation: Situation, habit: Habit) -> Plan:
    is_whirling = abs(wrap(situation.target.angle - situation.bearing - math.pi)) > 0.6 and situation.target.firing
    if is_whirling:
        situation.board.routine.since = situation.world.tick
    if situation.world.tick - situation.board.routine.since < ticks(0.8):
        return _silent(circle(situation, habit.near + _LEEWAY, sideways=0.3))
    return _come_near(situation, habit)


def _approach(situation: Situation) -> Plan:
    return _silent(circle(situation, 0.0, sideways=0.5))


def _silent(plan: Plan) -> Plan:
    plan.shoot = False
    return plan


def _has_stopped(situation: Situation) -> bool:
    return math.hypot(situation.target.vx, situation.target.vy) < _STILL


def _leave_marks(situation: Situation, plan: Plan) -> None:
    """Gets off any floor that the rival's cards have marked, once there has been time to notice the mark."""
    unit, here = situation.unit, situation.unit.box.center
    for threat in situation.world.threats:
        if threat.duration - threat.left < ticks(situation.board.skill.reaction):
            continue
        along = math.dist(threat.start, here) * math.cos(bearing(threat.start, here) - threat.angle)
        share = clamp(max(along, 0.0) / (math.dist(threat.start, threat.end) or 1.0))
        closest = between(threat.start, threat.end, share)
        if math.dist(here, closest) < threat.radius + unit.radius + _MARK_MARGIN:
            plan.course, plan.effort, plan.routed = bearing(closest, here), 1.0, False


ANSWERS: dict[HabitKind, Callable[[Situation, Habit], Plan | None]] = {
    "orbit": _back_to_a_wall,
    "bank": _come_near,
    "hunker": _rattle_and_wait,
    "bait": _keep_back,
    "flinch": _aim_in_silence,
    "pounce": _give_ground,
    "snipe": _stand_still,
    "joust": _stand_still,
    "mirror": _turn_away,
    "perch": _come_near,
    "greed": _lie_in_wait,
    "spin": _step_in_and_out,
}
