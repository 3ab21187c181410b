"""Two lazy ways to play, which show whether the game can be won without skill. They ignore plates and danger."""

import math
from collections.abc import Callable

from game.collision.shapes import Point
from game.content.constants import FIELD_HEIGHT, FIELD_WIDTH, ticks
from game.pilots.ai.blackboard import Plan, Situation
from game.pilots.ai.maneuvers import circle, fetch_pickup, seek
from game.sim.border import off_the_border
from game.sim.steering import orbit_course
from game.sim.vectors import ahead, bearing, clamp

_ORBIT = 230.0
_KEEP_ORBIT = ticks(10)
_MIDDLE = FIELD_WIDTH / 2, FIELD_HEIGHT / 2
_LANE = 75.0  # How far inside the border a lap runs.
_LAP_LOOK_AHEAD = 0.35  # Radians round the middle of the arena.


def orbit(situation: Situation) -> Plan:
    """Circles the nearest enemy and fires at it. Only a wall reverses the orbit."""
    situation.board.mood_until = situation.world.tick + _KEEP_ORBIT
    return _keep_firing(_serve_goal(situation) or fetch_pickup(situation) or circle(situation, _ORBIT, sideways=1.0))


def lap(situation: Situation) -> Plan:
    """Flies round the border and fires at the nearest enemy.

    It leaves its lane only for one that a wall keeps hidden.
    """
    if plan := _serve_goal(situation) or fetch_pickup(situation):
        return _keep_firing(plan)
    goal = (
        situation.target.point
        if situation.board.restless and not situation.shootable
        else off_the_border(situation.world.floor.outline, _further_round(situation.unit.box.center), _LANE)
    )
    return _keep_firing(seek(situation, goal))


def _further_round(here: Point) -> Point:
    """Returns a point a little further along the lap, where a ray from the arena's middle meets the lane."""
    reach = 2 * math.hypot(*_MIDDLE)
    x, y = ahead((0.0, 0.0), bearing(_MIDDLE, here) + _LAP_LOOK_AHEAD, reach)
    share = min((_MIDDLE[0] - _LANE) / (abs(x) or 1.0), (_MIDDLE[1] - _LANE) / (abs(y) or 1.0))
    return _MIDDLE[0] + x * share, _MIDDLE[1] + y * share


def _serve_goal(situation: Situation) -> Plan | None:
    """Plays for the round's goal, if it has one: circles inside the zone, or chases the quarry."""
    goal, here = situation.world.goal, situation.unit.box.center
    if goal is None:
        return None
    distance = math.dist(here, goal.point)
    if goal.unit or distance > goal.radius:
        if goal.unit in situation.seen and distance < 2 * _ORBIT:
            situation.board.target = goal.unit
        return seek(situation, goal.point)
    inward = clamp(distance / goal.radius * 3 - 1.5)
    return Plan(orbit_course(bearing(here, goal.point), inward, sideways=1.0), effort=1.0)


def _keep_firing(plan: Plan) -> Plan:
    plan.facing, plan.shoot = None, True
    return plan


LAZY_SCRIPTS: dict[str, Callable[[Situation], Plan]] = {"circle": orbit, "lap": lap}
