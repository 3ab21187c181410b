"""How each plated enemy fights. None of them dodges: each has a habit that a player can learn and use."""

import math
from collections.abc import Callable
from dataclasses import replace

from game.collision.shapes import Point
from game.content.constants import DT, ticks
from game.content.specs import Cannon, Tactic
from game.pilots.ai.maneuvers import circle, travel
from game.pilots.ai.mind import Plan, Situation
from game.pilots.ai.routes import course_to
from game.sim.spawning.arrivals import spots_for
from game.sim.vectors import ahead, bearing, clamp, wrap

_QUARTER_TURN = math.pi / 2
_ARRIVED = 90.0
_ERRAND_TIME = ticks(8)  # A roamer picks a new place this often, even if it has not reached the last.
_ERRAND_WINDOW = 6  # Ticks. The time for a new place must last until the pilot's next thought.
_ERRANDS_TRIED = 4
_WOUND_DETOUR = 600.0  # How much further a mender flies for an ally with no core left than for an unhurt one.
_SHELTER_DISTANCE, _SHELTER_ANGLE = 120.0, 0.5  # Behind its patient, and a little to one side.
_RANK_REACH = 420.0  # Marchers this near one another form one wall.
_STALKER_PATIENCE = ticks(6)
_POST_RADIUS = 70.0  # An augur that has gone no further than this is still at its post.
_POST_TIME, _MOVING_TIME = ticks(3), ticks(1.5)  # It fires from one post for so long, and then looks for another.
_SHARPEST_CURVE = 2.5  # Radians a second. Anything sharper is a swerve, which will not last.


def strafe(now: Situation) -> Plan:
    return circle(now, now.unit.spec.range, 0.7)


def advance(now: Situation) -> Plan:
    return circle(now, now.unit.spec.range, 0.3)


def snipe(now: Situation) -> Plan:
    return circle(now, now.unit.spec.range, 0.45)


def ram(now: Situation) -> Plan:
    plan = circle(now, now.unit.spec.range * 0.7, 0.5)
    plan.charge = now.visible and now.distance < now.unit.spec.range
    return plan


def turret(now: Situation) -> Plan:
    return Plan(shoot=now.shootable)


def mine(now: Situation) -> Plan:
    near = now.distance < now.unit.spec.range + now.target.radius
    return Plan(facing=now.unit.box.angle, fire_blind=now.visible and near)


def roam(now: Situation) -> Plan:
    """Cross the arena from one place near the target to the next."""
    return _run_errands(now, lambda spot: abs(math.dist(spot, now.target_point) - now.unit.spec.range))


def flee(now: Situation) -> Plan:
    """Make for somewhere far from the target, by a way that does not lead past it."""
    here = now.unit.box.center

    def danger(spot: Point) -> float:
        return 400 * math.cos(bearing(here, spot) - now.bearing) - math.dist(spot, now.target_point)

    errand = now.mind.errand
    if errand and now.distance < now.unit.spec.range and abs(wrap(bearing(here, errand) - now.bearing)) < 0.7:
        now.mind.errand = None
    return _run_errands(now, danger)


def _run_errands(now: Situation, cost: Callable[[Point], float]) -> Plan:
    mind, unit, world = now.mind, now.unit, now.world
    if (
        mind.errand is None
        or math.dist(mind.errand, unit.box.center) < _ARRIVED
        or world.tick % _ERRAND_TIME < _ERRAND_WINDOW
    ):
        spots = spots_for(world, unit.blueprint) or (now.target_point,)
        mind.errand = min([mind.rng.choice(spots) for _ in range(_ERRANDS_TRIED)], key=cost)
    course = course_to(world, unit, mind.errand)
    return Plan(course, 1.0, course, routed=True, fire_blind=True)


def mend(now: Situation) -> Plan:
    """Shelter behind the ally in most need. With none left, fight."""
    unit = now.unit
    allies = [other for other in now.seen.values() if other.team == unit.team and other.spec.mendable]
    if not (allies := [ally for ally in allies if not (ally.spec.hazard or ally.spec.fodder)]):
        return strafe(now)
    patient = min(allies, key=lambda ally: ally.core_share * _WOUND_DETOUR + math.dist(ally.point, unit.box.center))
    behind = bearing(now.target_point, patient.point) + _SHELTER_ANGLE * now.mind.orbit
    shelter = ahead(patient.point, behind, patient.radius + _SHELTER_DISTANCE)
    return Plan(course_to(now.world, unit, shelter), 1.0, routed=True)


def march(now: Situation) -> Plan:
    """Advance shoulder to shoulder with others of its kind. The whole wall wheels as one, and so wheels slowly."""
    unit, here = now.unit, now.unit.box.center
    if not now.visible:
        return travel(now, now.target.point)
    kin = [other for other in now.seen.values() if other.spec.tactic == unit.spec.tactic and other.team == unit.team]
    others = [other.after(now.mind.skill.reaction) for other in kin if other.id != unit.id]
    rank = [here, *(point for point in others if math.dist(point, here) < _RANK_REACH)]
    middle = sum(x for x, _ in rank) / len(rank), sum(y for _, y in rank) / len(rank)
    front = bearing(middle, now.target_point)
    rank.sort(key=lambda point: point[1] * math.cos(front) - point[0] * math.sin(front))
    slot = ahead(middle, front + _QUARTER_TURN, (rank.index(here) - (len(rank) - 1) / 2) * (unit.spec.width + 8))
    goal = ahead(slot, front, 70 if math.dist(middle, now.target_point) > unit.spec.range / 2 else 0)
    in_reach = now.distance < unit.spec.range + 60 and abs(wrap(now.bearing - unit.box.angle)) < 0.7
    # It walks only where it faces, so a pilot who has got behind it stays there for a while.
    effort = min(math.dist(here, goal) / 60, 1.0) * max(math.cos(front - unit.box.angle), 0.0)
    return Plan(bearing(here, goal), effort, front, fire_blind=in_reach)


def foresee(now: Situation) -> Plan:
    """Aim where the target will be if it holds its present curve, which a pilot who circles or laps always does."""
    unit, mind, target = now.unit, now.mind, now.target
    course, since = math.atan2(target.vy, target.vx), (now.world.tick - mind.course_seen_at) * DT
    mind.curve += (clamp(wrap(course - mind.course_seen) / since, _SHARPEST_CURVE) - mind.curve) * 0.4
    mind.course_seen, mind.course_seen_at = course, now.world.tick
    plan = circle(now, unit.spec.range, 0.2)
    gun = unit.guns[0]
    if not (now.visible and isinstance(gun.weapon, Cannon)):
        return plan
    aim, next_aim = (_intercept(now, gun.weapon.speed, later) for later in (0.0, 0.1))
    plan.facing, plan.swing = aim, wrap(next_aim - aim) / 0.1 * DT
    plan.fire_blind = abs(wrap(aim - unit.box.angle)) < 0.9
    if gun.stage == "warning":
        plan.effort = 0.0
    elif _is_time_to_move(now):
        return replace(circle(now, unit.spec.range, 1.0), shoot=False)
    return plan


def _is_time_to_move(now: Situation) -> bool:
    """Aiming and recovering leave an augur no time to fly, so it has to hold its fire to get anywhere.

    One that is boxed in goes back to firing, and tries again later.
    """
    mind, here, tick = now.mind, now.unit.box.center, now.world.tick
    if mind.post is None or math.dist(mind.post, here) > _POST_RADIUS:
        mind.post, mind.posted_at = here, tick
    return (tick - mind.posted_at) % (_POST_TIME + _MOVING_TIME) >= _POST_TIME


def _intercept(now: Situation, shot_speed: float, later: float) -> float:
    """The direction of a shot, fired this much later, that meets the target on its curve."""
    here, mind, target = now.unit.box.center, now.mind, now.target
    point = now.target_point
    for _ in range(3):
        seconds = mind.skill.reaction + later + max(math.dist(here, point) - now.unit.radius, 0) / shot_speed
        # The chord of an arc points half way through its turn, and is shorter than the arc by sin(x) / x.
        half_turn = mind.curve * seconds / 2 or 1e-9
        chord = math.hypot(target.vx, target.vy) * seconds * math.sin(half_turn) / half_turn
        point = ahead(target.point, mind.course_seen + half_turn, chord)
    return bearing(here, point)


def spin(now: Situation) -> Plan:
    """Drift nearer, turning at a steady rate whatever the target does."""
    plan = circle(now, now.unit.spec.range, 0.2)
    plan.facing, plan.fire_blind = now.unit.box.angle + _QUARTER_TURN, now.visible
    return plan


def stalk(now: Situation) -> Plan:
    """Fly round to the target's tail, side on to it, and charge from there."""
    unit = now.unit
    if not now.visible:
        return travel(now, now.target.point)
    to_tail = wrap(now.target.angle - now.bearing)
    impatient = unit.age % _STALKER_PATIENCE > _STALKER_PATIENCE * 3 // 4  # The tail may be against a wall.
    in_place = (abs(to_tail) < 0.8 or impatient) and now.distance < unit.spec.range + 110
    if unit.windup or (in_place and not unit.dash_wait):
        return Plan(charge=True)
    plan = circle(now, unit.spec.range, 1.0, -1 if to_tail > 0 else 1)
    plan.facing = plan.course
    return plan


def broadside(now: Situation) -> Plan:
    """Sail round the target with the nearer flank toward it."""
    unit = now.unit
    if not now.visible:
        return travel(now, now.target.point)
    side = math.copysign(_QUARTER_TURN, wrap(now.bearing - unit.box.angle))
    closing = clamp((now.distance - unit.spec.range) / 300)
    is_laying = any(gun.stage in ("ready", "warning") for gun in unit.guns) and closing < 1
    lead = bearing(unit.box.center, now.target.after(now.mind.skill.reaction + 0.5))
    heading = lead - side if is_laying else now.bearing - side * (1 - 0.7 * closing)
    return Plan(heading, 1.0, heading, fire_blind=is_laying and abs(wrap(heading - unit.box.angle)) < 0.6)


ENEMY_TACTICS: dict[Tactic, Callable[[Situation], Plan]] = {
    "strafe": strafe,
    "advance": advance,
    "snipe": snipe,
    "ram": ram,
    "turret": turret,
    "mine": mine,
    "roam": roam,
    "flee": flee,
    "mend": mend,
    "march": march,
    "foresee": foresee,
    "spin": spin,
    "stalk": stalk,
    "broadside": broadside,
}
