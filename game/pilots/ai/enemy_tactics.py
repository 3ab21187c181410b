"""How each plated enemy fights. None of them dodges, and each has a habit that a player can learn and exploit."""

import math
from collections.abc import Callable

from game.collision.shapes import Point
from game.content.constants import ticks
from game.content.specs import Tactic
from game.pilots.ai.blackboard import Plan, Situation
from game.pilots.ai.maneuvers import circle, seek, travel
from game.sim.floor import centers_of
from game.sim.motion.routes import course_to
from game.sim.spawning.arrivals import spots_for
from game.sim.steering import arrive, hold_range
from game.sim.vectors import QUARTER_TURN, ahead, bearing, wrap

_ARRIVED = 90.0
_ERRAND_TIME = ticks(8)  # A roamer picks a new place this often, even if it has not reached the last.
_ERRAND_WINDOW = 6  # Ticks. A pilot thinks only this often, so it would miss a shorter window.
_ERRANDS_TRIED = 4
_WOUND_DETOUR = 600.0  # How much further a mender flies for an ally with no core left than for an unhurt one.
_SHELTER_DISTANCE, _SHELTER_ANGLE = 120.0, 0.5  # Behind its patient, and a little to one side.
_RANK_REACH = 420.0  # Marchers this near one another form one wall.
_STALKER_PATIENCE = ticks(6)


def strafe(situation: Situation) -> Plan:
    """Slides slowly round the target. A quicker enemy could not be hit by a bank, which has far to fly."""
    return circle(situation, situation.unit.spec.ai.range, 0.2)


def advance(situation: Situation) -> Plan:
    return circle(situation, situation.unit.spec.ai.range, 0.1)


def snipe(situation: Situation) -> Plan:
    return circle(situation, situation.unit.spec.ai.range, 0.15)


def ram(situation: Situation) -> Plan:
    """Circles just inside charging range, and charges once lined up."""
    plan = circle(situation, situation.unit.spec.ai.range * 0.7, 0.2)
    plan.charge = situation.visible and situation.distance < situation.unit.spec.ai.range
    return plan


def turret(situation: Situation) -> Plan:
    return Plan(shoot=situation.shootable)


def mine(situation: Situation) -> Plan:
    """Lies still, and goes off when the target comes near."""
    near = situation.distance < situation.unit.spec.ai.range + situation.target.radius
    return Plan(facing=situation.unit.box.angle, fire_blind=situation.visible and near)


def roam(situation: Situation) -> Plan:
    """Crosses the arena from one place near the target to the next."""
    wanted = situation.unit.spec.ai.range
    return _run_errands(situation, lambda spot: abs(math.dist(spot, situation.target_point) - wanted))


def flee(situation: Situation) -> Plan:
    """Makes for somewhere far from the target, by a way that does not lead past it."""
    here = situation.unit.box.center

    def danger(spot: Point) -> float:
        return 400 * math.cos(bearing(here, spot) - situation.bearing) - math.dist(spot, situation.target_point)

    errand, chased = situation.board.errand, situation.distance < situation.unit.spec.ai.range
    if errand and chased and abs(wrap(bearing(here, errand) - situation.bearing)) < 0.7:
        situation.board.errand = None
    return _run_errands(situation, danger)


def _run_errands(situation: Situation, cost: Callable[[Point], float]) -> Plan:
    """Flies from one place to the next, firing all the way. Each place is the cheapest of a few random ones."""
    board, unit, world = situation.board, situation.unit, situation.world
    overdue = world.tick % _ERRAND_TIME < _ERRAND_WINDOW
    if board.errand is None or overdue or math.dist(board.errand, unit.box.center) < _ARRIVED:
        spots = centers_of(spots_for(world, unit.blueprint)) or (situation.target_point,)
        board.errand = min([board.rng.choice(spots) for _ in range(_ERRANDS_TRIED)], key=cost)
    course = course_to(world, unit, board.errand)
    return Plan(course, 1.0, course, routed=True, fire_blind=True)


def mend(situation: Situation) -> Plan:
    """Shelters behind the ally in most need. With none left, fight."""
    unit = situation.unit
    allies = [other for other in situation.seen.values() if other.team == unit.team and other.spec.role.mendable]
    if not (allies := [ally for ally in allies if not ally.spec.is_minor]):
        return strafe(situation)
    patient = min(allies, key=lambda ally: ally.core_share * _WOUND_DETOUR + math.dist(ally.point, unit.box.center))
    behind = bearing(situation.target_point, patient.point) + _SHELTER_ANGLE * situation.board.orbit
    shelter = ahead(patient.point, behind, patient.radius + _SHELTER_DISTANCE)
    return seek(situation, shelter)


def march(situation: Situation) -> Plan:
    """Advances shoulder to shoulder with others of its kind. The whole wall wheels as one, and so wheels slowly."""
    unit, here = situation.unit, situation.unit.box.center
    if not situation.visible:
        return travel(situation, situation.target.point)
    allies = [other for other in situation.seen.values() if other.team == unit.team and other.id != unit.id]
    kin = [ally for ally in allies if ally.spec.ai.tactic == unit.spec.ai.tactic]
    others = [other.after(situation.board.skill.reaction) for other in kin]
    rank = [here, *(point for point in others if math.dist(point, here) < _RANK_REACH)]
    middle = sum(x for x, _ in rank) / len(rank), sum(y for _, y in rank) / len(rank)
    front = bearing(middle, situation.target_point)
    # Each marcher takes the slot that matches its place from left to right, so that no paths cross.
    rank.sort(key=lambda point: point[1] * math.cos(front) - point[0] * math.sin(front))
    slot = ahead(middle, front + QUARTER_TURN, (rank.index(here) - (len(rank) - 1) / 2) * (unit.spec.width + 8))
    goal = ahead(slot, front, 70 if math.dist(middle, situation.target_point) > unit.spec.ai.range / 2 else 0)
    in_reach = situation.distance < unit.spec.ai.range + 60 and abs(wrap(situation.bearing - unit.box.angle)) < 0.7
    # A marcher walks only where it faces, so a pilot who has got behind it stays there for a while.
    effort = arrive(math.dist(here, goal), 60) * max(math.cos(front - unit.box.angle), 0.0)
    return Plan(bearing(here, goal), effort, front, fire_blind=in_reach)


def spin(situation: Situation) -> Plan:
    """Drifts nearer, turning at a steady rate whatever the target does."""
    plan = circle(situation, situation.unit.spec.ai.range, 0.2)
    plan.facing, plan.fire_blind = situation.unit.box.angle + QUARTER_TURN, situation.visible
    return plan


def stalk(situation: Situation) -> Plan:
    """Flies round to the target's tail, side on to it, and charges from there."""
    unit = situation.unit
    if not situation.visible:
        return travel(situation, situation.target.point)
    to_tail = wrap(situation.target.angle - situation.bearing)
    impatient = unit.age % _STALKER_PATIENCE > _STALKER_PATIENCE * 3 // 4  # The tail may be against a wall.
    in_place = (abs(to_tail) < 0.8 or impatient) and situation.distance < unit.spec.ai.range + 110
    if unit.dash.windup or (in_place and not unit.dash.wait):
        return Plan(charge=True)
    plan = circle(situation, unit.spec.ai.range, 1.0, -1 if to_tail > 0 else 1)
    plan.facing = plan.course
    return plan


def broadside(situation: Situation) -> Plan:
    """Sails round the target with the nearer flank toward it."""
    unit = situation.unit
    if not situation.visible:
        return travel(situation, situation.target.point)
    side = math.copysign(QUARTER_TURN, wrap(situation.bearing - unit.box.angle))
    closing = hold_range(situation.distance, unit.spec.ai.range, 300)
    # While a gun is ready it holds its flank on the target. While all reload, it corrects its range.
    is_laying = any(gun.stage in ("ready", "warning") for gun in unit.guns) and closing < 1
    lead = bearing(unit.box.center, situation.target.after(situation.board.skill.reaction + 0.5))
    heading = lead - side if is_laying else situation.bearing - side * (1 - 0.7 * closing)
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
    "foresee": snipe,  # It differs only in how it aims: see gunnery.py.
    "spin": spin,
    "stalk": stalk,
    "broadside": broadside,
}
