"""How rivals fly between one cue and the next.

A pilot who only holds a range looks like any other, so each of these draws a different line on the floor. The habits
that are a way of flying in themselves, such as the orbit and the joust, need none.
"""

import math

from game.content.constants import DT, ticks
from game.content.specs.rivals import Habit
from game.pilots.ai.blackboard import Plan, Situation
from game.pilots.ai.maneuvers import circle, seek
from game.sim.motion.routes import is_clear
from game.sim.steering import arrive, hold_range
from game.sim.vectors import ahead, bearing

_REBOUND_AT = 70.0  # From a wall.
_TWITCH, _TACK, _STAMP, _POST = ticks(0.35), ticks(1.4), ticks(0.45), ticks(2.6)  # How long each lasts.
_NEXT_POST = 0.9  # Radians round the target.
_AT_ITS_POST = 45.0
_LOOP_RATE = 2.8  # Radians a second.
_EASE_OFF = 160.0


def rebounding(situation: Situation) -> Plan:
    """Flies dead straight, and leaves each wall as a ball would."""
    board, unit, here = situation.board, situation.unit, situation.unit.box.center
    course = board.rolling or math.pi / 4
    rebounds = (course, -course, math.pi - course, math.pi + course)
    floor = situation.world.floor
    clear = (each for each in rebounds if is_clear(floor, here, ahead(here, each, _REBOUND_AT), unit.radius))
    board.rolling = next(clear, course + 1.0)  # In a tight spot it tries another angle.
    return Plan(board.rolling, effort=0.6, routed=True)


def tacking(situation: Situation, habit: Habit) -> Plan:
    """Zigzags in long, slow legs."""
    plan = circle(situation, habit.range, sideways=1.0, orbit=_side(situation, _TACK))
    plan.effort *= 0.6
    return plan


def twitching(situation: Situation, habit: Habit) -> Plan:
    return circle(situation, habit.range, sideways=1.0, orbit=_side(situation, _TWITCH))


def stamping(situation: Situation, habit: Habit) -> Plan:
    """Comes straight on, one heavy step at a time, and never gives ground."""
    plan = circle(situation, 0.0, sideways=0.0)
    plan.effort *= 0.0 if situation.distance < habit.near or _side(situation, _STAMP) < 0 else 0.75
    return plan


def from_post_to_post(situation: Situation, habit: Habit) -> Plan:
    """Runs straight to a spot with a view of the target, stands dead still there, and runs to the next."""
    board, here, target = situation.board, situation.unit.box.center, situation.target_point
    if board.errand is None or situation.world.tick >= board.posted_until:
        turns = (_NEXT_POST * board.orbit, -_NEXT_POST * board.orbit, 2 * _NEXT_POST, -2 * _NEXT_POST)
        posts = (ahead(target, situation.bearing + math.pi + turn, habit.range) for turn in turns)
        board.errand = next((post for post in posts if is_clear(situation.world.floor, here, post, _AT_ITS_POST)), None)
        board.posted_until = situation.world.tick + _POST
    if board.errand is None or not situation.visible:
        return circle(situation, habit.range, sideways=0.5)
    plan, to_go = seek(situation, board.errand), math.dist(here, board.errand)
    plan.effort, plan.shoot = arrive(to_go, _EASE_OFF) if to_go > _AT_ITS_POST else 0.0, True
    return plan


def hovering(situation: Situation, habit: Habit) -> Plan:
    """Hangs almost still, so that its dart for a pickup stands out."""
    plan = circle(situation, habit.range, sideways=0.0)
    plan.effort *= 0.4
    return plan


def looping(situation: Situation, habit: Habit) -> Plan:
    """Draws small loops, whose middle drifts to its range."""
    if not situation.visible:
        return circle(situation, habit.range, sideways=0.0)
    drift = ahead((0.0, 0.0), situation.bearing, 0.6 * hold_range(situation.distance, habit.range, _EASE_OFF))
    pull = ahead(drift, situation.world.tick * DT * _LOOP_RATE * habit.sign, 1.0)
    return Plan(bearing((0.0, 0.0), pull), effort=1.0, shoot=True)


def _side(situation: Situation, every: int) -> int:
    """Returns 1 and -1 by turns, each for so many ticks."""
    return 1 if situation.world.tick // every % 2 else -1
