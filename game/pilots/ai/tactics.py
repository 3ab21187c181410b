"""The tactics of the hulls that a player could fly. A unit's `tactic` names one here or in `enemy_tactics.py`."""

import math
from collections.abc import Callable

from game.collision import Laser, laser_hits_point
from game.collision.shapes import SIDES
from game.content.constants import FIELD_CENTER, ticks
from game.content.specs import Tactic
from game.pilots.ai.blackboard import Plan, Situation
from game.pilots.ai.maneuvers import circle, fetch_pickup
from game.sim.motion.routes import is_clear, room_at
from game.sim.vectors import QUARTER_TURN, ahead, bearing, clamp, wrap

_FRONT, _RIGHT, _REAR, _LEFT = map(SIDES.index, ("front", "right", "rear", "left"))

_MINE_RANGE = 260.0  # A mine is shot from beyond the reach of its burst.

_FLANK_RANGE, _CRAMPED_FLANK_RANGE = 150.0, 60.0  # From the target's hull.
_FLANK_LOOK_AHEAD, _FLANK_ROOM = 70.0, 20.0  # With less room than this on its way, a pilot flanks at the cramped range.
_ARMOR_A_RADIAN = 8.0  # How much thinner a plate must be to be worth flying a radian further round.
_FLANK_EAGERNESS = 2.5  # Sideways effort for each radian that is left to go.
_DASH_ANGLE, _DASH_RANGE = 1.6, 120.0  # A flanker dashes with this angle left to go, when this near to its range.

_UNDER_FIRE = ticks(0.5)  # Since the last hit.
_RETREAT_TIME = ticks(1.1)
_RETREAT_EVERY = ticks(6)
_TURNED_AWAY = 0.6  # A retreating pilot dashes once it points within this angle of its course.

_TOO_NEAR = 280.0  # An enemy this near can get round a gunship while its laser pins it.
_REAR_ROOM = 150.0  # A boss leaves this much behind it, so that its weak side can be reached.
_STEP_OUT = 70.0  # How far around it a cramped boss looks for more room.
_PULL_TO_MIDDLE = 0.2  # The room that it gives up to be one unit nearer to the middle of the arena.


def dogfight(situation: Situation) -> Plan:
    """Circles the target, flanks it if its front is hard, and retreats briefly when its own front is stripped."""
    target = situation.target
    if plan := _retreat(situation) or fetch_pickup(situation):
        return plan
    if target.is_hazard:
        return circle(situation, _MINE_RANGE, sideways=0.4)
    # Anyone flanks a mirror, which would return its shots. A gunship's thick front takes cunning.
    if situation.visible and (target.mirror or (target.spec.ai.tactic == "gunship" and situation.board.cunning)):
        return _flank(situation)
    # A common enemy does not dodge, so a steady aim kills it sooner than fast circling does.
    return circle(situation, situation.unit.spec.ai.range + target.radius, sideways=1.0 if target.spec.ai.wary else 0.7)


def _flank(situation: Situation) -> Plan:
    """Circles to the target's weakest side."""
    target, here = situation.target, situation.unit.box.center
    seen_from_target = situation.bearing + math.pi
    angles_to = [wrap(target.angle + side * QUARTER_TURN - seen_from_target) for side in range(len(SIDES))]
    weakest = min((_RIGHT, _REAR, _LEFT), key=lambda side: target.plates[side] + _ARMOR_A_RADIAN * abs(angles_to[side]))
    to_go = abs(angles_to[weakest])
    # A hull that faces the target and slides right, which is orbit 1, moves toward smaller angles around it.
    orbit = -1 if angles_to[weakest] > 0 else 1

    distance = min(situation.unit.spec.ai.range, _FLANK_RANGE) + target.radius
    plan = circle(situation, distance, clamp(to_go * _FLANK_EAGERNESS), orbit)
    if not is_clear(situation.world.floor, here, ahead(here, plan.course, _FLANK_LOOK_AHEAD), _FLANK_ROOM):
        plan = circle(situation, target.radius + _CRAMPED_FLANK_RANGE, 1.0, orbit)

    in_front = abs(angles_to[_FRONT]) < math.atan2(target.spec.width, target.spec.length)
    plan.shoot = not (in_front and target.mirror)
    plan.dash = situation.board.cunning and to_go > _DASH_ANGLE and situation.distance < distance + _DASH_RANGE
    return plan


def _retreat(situation: Situation) -> Plan | None:
    """With its front plate stripped, turn the better flank to the enemy and run, but not for long."""
    board, unit, tick = situation.board, situation.unit, situation.world.tick
    if board.cunning and tick >= board.no_retreat_until and _is_losing_head_on(situation):
        board.retreat_until, board.no_retreat_until = tick + _RETREAT_TIME, tick + _RETREAT_EVERY
    if tick >= board.retreat_until:
        return None
    show_right = unit.plates[_RIGHT] >= unit.plates[_LEFT]
    course = situation.bearing - QUARTER_TURN if show_right else situation.bearing + QUARTER_TURN
    return Plan(course, effort=1.0, facing=course, dash=abs(wrap(course - unit.box.angle)) < _TURNED_AWAY)


def _is_losing_head_on(situation: Situation) -> bool:
    unit = situation.unit
    only_flanks_left = unit.plates[_FRONT] <= 0 < max(unit.plates[_RIGHT], unit.plates[_LEFT])
    behind = unit.core / unit.full_core <= situation.target.core_share
    return only_flanks_left and behind and unit.since_hit < _UNDER_FIRE


def gunship(situation: Situation) -> Plan:
    """Circles at range, and keeps enemies from getting close, because firing the laser pins the hull in place."""
    plan = circle(situation, situation.unit.spec.ai.range, sideways=1.0)
    if not situation.unit.spec.ai.wary:
        return _make_room_behind(situation) or plan
    if situation.distance < _TOO_NEAR and situation.visible and situation.board.cunning:
        # Back off with a dash first, and fire only while there is none to be had.
        plan.dash, plan.shoot = True, situation.unit.dash.wait > 0
    plan = fetch_pickup(situation) or plan
    plan.shoot = plan.shoot and not _is_ally_in_line(situation)
    return plan


def _make_room_behind(situation: Situation) -> Plan | None:
    """Moves off a wall that would keep players from this hull's rear."""
    unit, floor, here = situation.unit, situation.world.floor, situation.unit.box.center
    room_behind = room_at(floor, ahead(here, unit.box.angle + math.pi, unit.box.half_size[0] + _REAR_ROOM / 2))
    room_around = room_at(floor, here) - unit.radius / 2
    if not situation.visible or min(room_behind * 2, room_around) >= _REAR_ROOM:
        return None
    around = [ahead(here, eighth * math.tau / 8, _STEP_OUT) for eighth in range(8)]
    roomiest = max(around, key=lambda point: room_at(floor, point) - _PULL_TO_MIDDLE * math.dist(point, FIELD_CENTER))
    # Firing pins the hull, so it holds its fire while its rear is right against the wall.
    return Plan(bearing(here, roomiest), effort=1.0, routed=True, shoot=room_behind > _REAR_ROOM / 4)


def _is_ally_in_line(situation: Situation) -> bool:
    unit = situation.unit
    line = Laser(unit.box.center, unit.box.angle, half_width=unit.radius)
    allies = (other for other in situation.seen.values() if other.team == unit.team and other.id != unit.id)
    return any(laser_hits_point(line, ally.point) for ally in allies)


TACTICS: dict[Tactic, Callable[[Situation], Plan]] = {"duel": dogfight, "gunship": gunship}
