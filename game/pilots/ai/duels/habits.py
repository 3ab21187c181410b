"""The habits of rivals. Each is a way of flying that can be told at a glance, and a cue that catches the rival out.

A habit is a function from a Situation and the numbers of a `Habit` to a Plan. It keeps its place in a `Routine`, whose
`step` is empty during ordinary sparring. It ends in a stall, or in a laser or a charge that stalls the rival if it
misses. To add one, write it here, answer it in `challenger.py`, and name it in `HabitKind`.
"""

import math
from collections.abc import Callable

from game.content.constants import FIELD_CENTER, ticks
from game.content.specs import Cannon
from game.content.specs.rivals import Habit, HabitKind
from game.pilots.ai.blackboard import AimPoint, Plan, Routine, Situation
from game.pilots.ai.duels.styles import from_post_to_post, hovering, looping, rebounding, stamping, tacking, twitching
from game.pilots.ai.maneuvers import circle, seek, travel
from game.pilots.ai.perception import line_of_fire
from game.sim.motion.routes import is_clear, room_at
from game.sim.steering import arrive, hold_range, nearest, orbit_course
from game.sim.vectors import ahead, bearing, wrap
from game.view.banks import banks_to

_AIMED = 0.35  # A nose that points within this angle of the rival is aimed at it.
_TURNED_AWAY = 2.0  # A nose that points further off than this has its back to the rival.
_SLOW = 110.0  # A hull below this speed is as good as parked.
_BACKING_OFF = 170.0  # A speed straight away from the rival.
_PATH_AHEAD = 130.0
_FAR = 170.0  # So much beyond its range, a target is too far off to tempt a rival.
_ELBOW_ROOM = 45.0  # Between the two hulls.
_EASE_OFF = 160.0
_PLAY_DEAD_AFTER = 1.0  # Seconds in which a rival limps off and turns its back.
_LONGEST_HUNKER, _LONGEST_RIPOSTE, _LONGEST_PASS = 3.0, 1.2, 1.6  # Seconds.
_WHIRL_ENDS_AT = 2.7  # Radians from the target, so that a dizzy rival shows its rear.
_PASS_BESIDE = 150.0  # How far to one side of its target a jouster rides.
_SALUTE, _LONGEST_SALUTE, _WHIRL = 0.5, 2.5, 1.5  # Seconds.


def orbit(situation: Situation, habit: Habit) -> Plan:
    """Circles one way and never the other. A target with its back to a wall leaves no way round, and that stalls it."""
    floor, here = situation.world.floor, situation.unit.box.center
    plan = circle(situation, habit.range, sideways=1.0, orbit=habit.sign)
    is_shut = not is_clear(floor, here, ahead(here, plan.course, _PATH_AHEAD), situation.unit.radius)
    by_a_wall = room_at(floor, situation.target_point) < habit.near
    return (
        _stall(situation, habit) if _cued(situation, habit, is_shut and by_a_wall and _is_parked(situation)) else plan
    )


def bank(situation: Situation, habit: Habit) -> Plan:
    """Rolls about like a billiard ball, and shoots only off walls. A target that comes near in silence stalls it."""
    plan = rebounding(situation)
    plan.aim_point = bank_shot(situation)
    plan.shoot = plan.aim_point is not None
    is_put_off = situation.distance < habit.near and not situation.target.firing
    return _stall(situation, habit) if _cued(situation, habit, is_put_off) else plan


def hunker(situation: Situation, habit: Habit) -> Plan:
    """Tacks slowly, and clamps down under fire. If the fire stops, it is slow to come out. If not, it fights back."""
    routine = situation.board.routine
    is_under_fire = situation.target.firing and _off_nose(situation) < _AIMED * 2
    if routine.step == "hunker":
        if _has_held(situation, not situation.target.firing, habit.patience):
            return _stall(situation, habit)
        if _has_lasted(situation, _LONGEST_HUNKER):
            _rest(situation, habit)
        return Plan()
    if _cued(situation, habit, is_under_fire):
        _begin(situation, "hunker")
    return tacking(situation, habit)


def bait(situation: Situation, habit: Habit) -> Plan:
    """Limps off and plays dead, rear on.

    It whips round on a target that shoots or comes near, and otherwise nods off.
    """
    routine, away = situation.board.routine, situation.bearing + math.pi
    if routine.step == "limp":
        if _has_lasted(situation, _PLAY_DEAD_AFTER):
            _begin(situation, "dead")
        return Plan(away, effort=0.3, facing=away)
    if routine.step == "dead":
        if situation.target.firing or situation.distance < habit.near:
            _begin(situation, "riposte")
            return Plan(situation.bearing + math.pi / 2 * habit.sign, effort=1.0, dash=True)
        return _stall(situation, habit) if _has_lasted(situation, habit.patience) else Plan(facing=away)
    if routine.step == "riposte":
        if _has_lasted(situation, _LONGEST_RIPOSTE):
            _rest(situation, habit)
        return circle(situation, habit.near, sideways=0.6)
    if _is_ready(situation, habit) and not situation.target.firing and situation.distance > habit.near:
        _begin(situation, "limp")
    return circle(situation, habit.range, sideways=0.6)


def flinch(situation: Situation, habit: Habit) -> Plan:
    """Twitches from side to side, and dashes whenever aimed at. A gun that is aimed and stays silent makes it faint."""
    is_aimed_at = _off_nose(situation) < _AIMED * 3  # Nobody can keep a nose exactly on so twitchy a target.
    if _cued(situation, habit, is_aimed_at and not situation.target.firing):
        return _stall(situation, habit)
    plan = twitching(situation, habit)
    plan.dash = situation.target.firing and _off_nose(situation) < _AIMED
    return plan


def pounce(situation: Situation, habit: Habit) -> Plan:
    """Stamps straight at the target, and charges as soon as it stops firing and gives ground."""
    target = situation.target
    retreat = target.vx * math.cos(situation.bearing) + target.vy * math.sin(situation.bearing)
    is_backing_off = retreat > _BACKING_OFF and _off_nose(situation) < _AIMED * 2 and not target.firing
    if _cued(situation, habit, is_backing_off and situation.distance > habit.near):
        _rest(situation, habit, habit.stall)
        return Plan(charge=True)
    return stamping(situation, habit)


def snipe(situation: Situation, habit: Habit) -> Plan:
    """Runs from post to post, and saves the laser for a target that stops in the open."""
    if _cued(situation, habit, _is_parked(situation) and situation.unit.laser.charges > 0):
        _rest(situation, habit, habit.stall)
        return Plan(laser=True)
    return from_post_to_post(situation, habit)


def joust(situation: Situation, habit: Habit) -> Plan:
    """Rides past the target nose first, wheels, and rides back. One that stops and faces it has asked for a charge."""
    routine, target, here = situation.board.routine, situation.target, situation.unit.box.center
    if routine.step == "salute":
        if _has_lasted(situation, _SALUTE) and situation.visible and habit.near < situation.distance < habit.range:
            _rest(situation, habit, habit.stall)
            return Plan(charge=True)
        if _has_lasted(situation, _LONGEST_SALUTE):
            _rest(situation, habit)
        return circle(situation, (habit.near + habit.range) / 2, sideways=0.0)
    if _cued(situation, habit, _is_parked(situation) and _off_nose(situation) < _AIMED * 3):
        _begin(situation, "salute")
        return Plan()
    if not situation.visible:
        return travel(situation, target.point)
    if routine.step == "pass":
        is_far = situation.distance > habit.range + _FAR / 2 and _has_lasted(situation, _LONGEST_PASS / 3)
        if is_far or _has_lasted(situation, _LONGEST_PASS):
            routine.step = ""
        return Plan(routine.course, effort=1.0, facing=routine.course)
    course = bearing(here, ahead(situation.target_point, situation.bearing + math.pi / 2 * habit.sign, _PASS_BESIDE))
    if situation.distance < _PASS_BESIDE * 1.4:
        routine.step, routine.since, routine.course = "pass", situation.world.tick, course
    return Plan(course, effort=1.0, shoot=True)


def mirror(situation: Situation, habit: Habit) -> Plan:
    """Moves, turns and fires as the target's image in a mirror between them would. Turning its back too stalls it."""
    target, across = situation.target, situation.bearing + math.pi / 2
    if not situation.visible or situation.distance > habit.range + _FAR:
        return circle(situation, habit.range, sideways=0.0)
    own_off_nose = abs(wrap(situation.unit.box.angle - situation.bearing))
    if _cued(situation, habit, min(own_off_nose, _off_nose(situation)) > _TURNED_AWAY):
        return _stall(situation, habit)
    sideways = (target.vx * math.cos(across) + target.vy * math.sin(across)) / (target.spec.speed or 1.0) * 1.5
    closing = hold_range(situation.distance, habit.range, _EASE_OFF * 2)
    plan = Plan(orbit_course(situation.bearing, closing, sideways), min(math.hypot(closing, sideways), 1.0), shoot=True)
    plan.dash = math.hypot(target.vx, target.vy) > target.spec.speed * 1.6
    if _off_nose(situation) > _AIMED * 2 and _is_ready(situation, habit):
        plan.facing = 2 * across - target.angle
    return plan


def perch(situation: Situation, habit: Habit) -> Plan:
    """Sits in the middle and never gives chase. It keeps its laser for a target that loiters near it in silence."""
    is_loitering = situation.distance < habit.near and not situation.target.firing
    if _cued(situation, habit, is_loitering and situation.unit.laser.charges > 0):
        _rest(situation, habit, habit.stall)
        return Plan(laser=True)
    plan, to_go = seek(situation, FIELD_CENTER), math.dist(situation.unit.box.center, FIELD_CENTER)
    plan.effort, plan.shoot = arrive(to_go, _EASE_OFF) if to_go > _EASE_OFF / 2 else 0.0, situation.shootable
    return plan


def greed(situation: Situation, habit: Habit) -> Plan:
    """Drops everything for a pickup, and if left in peace, stalls over it with its back to the way that it came."""
    routine, here = situation.board.routine, situation.unit.box.center
    pickups = [pickup.box.center for pickup in situation.world.pickups]
    if routine.step == "fetch" and routine.prize not in pickups:
        if math.dist(here, routine.prize) < habit.near and not situation.target.firing:
            return _stall(situation, habit)
        routine.step = ""  # Somebody else got there first, or is shooting.
    if not pickups:
        return hovering(situation, habit)
    routine.step, routine.prize = "fetch", nearest(here, pickups)
    plan = seek(situation, routine.prize)
    plan.facing, plan.effort = plan.course, arrive(math.dist(here, routine.prize), _EASE_OFF * 2, least=0.25)
    return plan


def spin(situation: Situation, habit: Habit) -> Plan:
    """Loops about, and whirls with guns blazing when the target is near. If it is then left in peace, it gets dizzy."""
    if situation.board.routine.step == "whirl":
        shows_its_back = abs(wrap(situation.unit.box.angle - situation.bearing)) > _WHIRL_ENDS_AT
        if not (_has_lasted(situation, _WHIRL) and shows_its_back):
            return Plan(facing=situation.unit.box.angle + 2.0 * habit.sign, fire_blind=True)
        if situation.distance > habit.near and not situation.target.firing:
            return _stall(situation, habit)
        _rest(situation, habit)
    elif _cued(situation, habit, situation.distance < habit.near):
        _begin(situation, "whirl")
    return looping(situation, habit)


def bank_shot(situation: Situation) -> AimPoint | None:
    """Returns the shortest clear shot at the target by way of a wall, if there is one."""
    world, here, goal = situation.world, situation.unit.box.center, situation.target_point
    banks = sorted(banks_to(world, situation.unit, goal), key=lambda b: math.dist(here, b[0]) + math.dist(b[0], goal))
    reach = next((gun.weapon.reach for gun in situation.unit.guns if isinstance(gun.weapon, Cannon)), 0.0)
    for bounce, facing in banks:
        if math.dist(here, bounce) + math.dist(bounce, goal) > reach:
            break
        if line_of_fire(world, here, bounce) == line_of_fire(world, bounce, goal) == "clear":
            return AimPoint(situation.target.id, (0.0, 0.0), situation.target.radius, (bounce, facing))
    return None


def is_crowded(situation: Situation) -> bool:
    return situation.distance < situation.unit.radius + situation.target.radius + _ELBOW_ROOM


def _is_parked(situation: Situation) -> bool:
    return math.hypot(situation.target.vx, situation.target.vy) < _SLOW


def _off_nose(situation: Situation) -> float:
    """How far from the rival the target points."""
    return abs(wrap(situation.target.angle - situation.bearing - math.pi))


def _is_ready(situation: Situation, habit: Habit) -> bool:
    """Whether the rival can be tempted: it is not resting or shielded, and its target is in sight and in reach.

    A target that crowds it tempts it to nothing, so flying straight at a rival is the answer to no habit.
    """
    is_on_guard = situation.unit.status.shield > 0 or situation.world.tick < situation.board.routine.ready_at
    is_in_reach = situation.visible and situation.distance < habit.range + _FAR
    return is_in_reach and not is_on_guard and not is_crowded(situation)


def _cued(situation: Situation, habit: Habit, cue: bool) -> bool:
    """Whether the rival has been tempted by a cue for as long as its patience lasts."""
    return _has_held(situation, cue and _is_ready(situation, habit), habit.patience)


def _has_held(situation: Situation, cue: bool, seconds: float) -> bool:
    routine, tick = situation.board.routine, situation.world.tick
    if not cue:
        routine.cued_at = None
        return False
    if routine.cued_at is None:
        routine.cued_at = tick
    return tick - routine.cued_at >= ticks(seconds)


def _has_lasted(situation: Situation, seconds: float) -> bool:
    return situation.world.tick - situation.board.routine.since >= ticks(seconds)


def _begin(situation: Situation, step: str) -> None:
    routine = situation.board.routine
    routine.step, routine.since, routine.cued_at = step, situation.world.tick, None


def _rest(situation: Situation, habit: Habit, after: float = 0.0) -> None:
    """Goes back to sparring. The rival is on its guard for a while, so one trick does not work twice in a breath."""
    situation.board.routine = Routine(ready_at=situation.world.tick + ticks(after + habit.rest))


def _stall(situation: Situation, habit: Habit) -> Plan:
    _rest(situation, habit, habit.stall)
    return Plan(facing=situation.unit.box.angle, falter=True)


HABITS: dict[HabitKind, Callable[[Situation, Habit], Plan]] = {
    "orbit": orbit,
    "bank": bank,
    "hunker": hunker,
    "bait": bait,
    "flinch": flinch,
    "pounce": pounce,
    "snipe": snipe,
    "joust": joust,
    "mirror": mirror,
    "perch": perch,
    "greed": greed,
    "spin": spin,
}
# These habits save the laser or the charge for their cue, so their rivals use it at no other time.
LASER_HABITS: set[HabitKind] = {"snipe", "perch"}
CHARGE_HABITS: set[HabitKind] = {"pounce", "joust"}
