"""The hunter's tactic, which makes one Plan from the other files here.

It lists the enemy edges that can be hurt (targets.py), picks a place to attack one from (positioning.py), and finds a
safe course toward that (courses.py). Meanwhile it shoots whatever pays best from where it is (aiming.py).
"""

import math

from game.content.constants import TICK_RATE
from game.pilots.ai.blackboard import AimPoint, Plan, Situation
from game.pilots.ai.hunting.aiming import is_taking_opening, pick_aim_point
from game.pilots.ai.hunting.courses import Move, choose_move, is_dash_clear, notice_warnings
from game.pilots.ai.hunting.positioning import Destination, pick_destination, pick_prey
from game.pilots.ai.hunting.targets import Targets, find_targets
from game.pilots.ai.perception import noticed_shots
from game.sim.combat.ricochet import PLATE_GLANCE
from game.sim.steering import closest_approach
from game.sim.vectors import bearing, wrap

_CORNERED = 1.3  # With this much danger on even its best course, it dashes.
_PINNED_DANGER = 3.0
_FAR_ROUND = 1.2  # Radians still to go round its prey, which are worth a dash.
_DASH_LENGTH = 300.0  # With the slide that follows it. A shorter way would be overshot.
_DASH_FOR_OPENING = 0.8  # Seconds. An opening that closes sooner cannot be reached.
_TURN_IN_WITHIN = 200.0  # This near to its firing position, it turns its nose to the prey.
_RAM_WITHIN = 170.0
_FACE_PREY_WITHIN = 380.0
_BRACE_WITHIN = 0.35 * TICK_RATE  # Ticks before a shot arrives.


def hunt(situation: Situation) -> Plan:
    board, here, targets = situation.board, situation.unit.box.center, find_targets(situation)
    notice_warnings(situation, targets)
    prey = pick_prey(situation, targets)
    board.prey = prey[0].enemy.id if prey else 0
    aim_point = pick_aim_point(situation, targets, prey[0] if prey else None)
    destination = pick_destination(situation, targets, prey, banking=bool(aim_point and aim_point.bank))
    move = choose_move(situation, targets, destination)
    if not move.effort:
        board.anchored_at = situation.world.tick  # Standing still on purpose is not being stuck.

    plan = Plan(move.course, move.effort, routed=True, dash=_wants_dash(situation, targets, destination, move))
    if (braced := _brace(situation)) is not None:
        plan.facing = braced
    elif aim_point:
        plan.aim_point, plan.charge = aim_point, _wants_to_ram(situation, aim_point)
        plan.shoot = not _would_be_pinned_in_danger(situation, move, aim_point, destination)
    elif prey and is_taking_opening(situation, prey[0]):
        plan.facing = bearing(here, prey[0].middle) if destination.distance < _TURN_IN_WITHIN else move.course
    elif prey and destination.flanking < _FAR_ROUND and math.dist(here, prey[0].middle) < _FACE_PREY_WITHIN:
        plan.facing = bearing(here, prey[0].middle)
    else:
        plan.facing = move.course  # A hull is fastest nose first.
    return plan


def _would_be_pinned_in_danger(situation: Situation, move: Move, aim_point: AimPoint, destination: Destination) -> bool:
    """Whether to hold a gun that pins the hull: under a warning, or if only a boss's lesser part is in reach."""
    if not any(gun.weapon.lock and gun.stage == "ready" for gun in situation.unit.guns):
        return False
    enemy = situation.seen[aim_point.unit]
    return move.danger_at_rest > _PINNED_DANGER or (destination.flanking > 0 and enemy.is_part and not enemy.vital)


def _wants_dash(situation: Situation, targets: Targets, destination: Destination, move: Move) -> bool:
    """The dash is saved for getting out of danger, and for reaching a weak side in time."""
    unit = situation.unit
    if unit.dash.wait or not move.effort:
        return False
    if (prey := situation.seen.get(situation.board.prey)) and prey.spec.gives_openings:
        worth_it = prey.open_for > _DASH_FOR_OPENING and destination.distance > _DASH_LENGTH
    else:
        worth_it = destination.flanking > _FAR_ROUND
    gets_round = worth_it and abs(wrap(move.course - destination.course)) < 0.5
    return (gets_round or move.danger > _CORNERED) and is_dash_clear(situation, targets, move.course)


def _wants_to_ram(situation: Situation, aim_point: AimPoint) -> bool:
    unit, enemy = situation.unit, situation.seen[aim_point.unit]
    if not unit.traits.ram or aim_point.bank or enemy.is_hazard or situation.board.heeded:
        return False
    here = unit.box.center
    flying_at_it = abs(wrap(situation.board.plan.course - bearing(here, enemy.point))) < 0.5
    return flying_at_it and math.dist(here, enemy.point) < _RAM_WITHIN + enemy.radius


def _brace(situation: Situation) -> float | None:
    """Returns the heading on which a mirror or sloped plates would deflect a shot that is about to land, if any."""
    unit, board = situation.unit, situation.board
    if not (unit.traits.mirror or unit.traits.slope) or board.rng.random() >= board.skill.dodge:
        return None
    x, y = unit.box.center
    for shot in noticed_shots(situation.world, unit.team, board.skill.reaction):
        ticks_left, miss = closest_approach(x - shot.x, y - shot.y, shot.dx, shot.dy)
        if 0 < ticks_left < _BRACE_WITHIN and abs(miss) < unit.box.half_size[1]:
            head_on = math.atan2(-shot.dy, -shot.dx)
            if unit.traits.mirror:
                return head_on
            # The nose swings away from the shot's line, which then meets the flank at a glancing angle.
            return head_on - math.copysign(math.radians(PLATE_GLANCE + unit.traits.slope) * 0.8, miss)
    return None
