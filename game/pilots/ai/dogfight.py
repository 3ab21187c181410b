"""The tactic of the small hulls that a player could fly: circle, flank a hard front, and guard a stripped one."""

import math

from game.collision.shapes import SIDES
from game.content.constants import ticks
from game.pilots.ai.maneuvers import circle, fetch_pickup
from game.pilots.ai.mind import Plan, Situation
from game.pilots.ai.routes import is_clear
from game.sim.vectors import ahead, clamp, wrap

_QUARTER_TURN = math.pi / 2
_FRONT, _RIGHT, _REAR, _LEFT = map(SIDES.index, ("front", "right", "rear", "left"))

_MINE_RANGE = 260.0  # A mine is shot from beyond the reach of its burst.

_FLANK_RANGE, _CRAMPED_FLANK_RANGE = 150.0, 60.0  # From the target's hull.
_FLANK_LOOK_AHEAD, _FLANK_ROOM = 70.0, 20.0  # With less room than this on its way, a pilot flanks at the cramped range.
_ARMOR_A_RADIAN = 8.0  # How much thinner a plate must be to be worth flying a radian further round.
_FLANK_EAGERNESS = 2.5  # Sideways effort for each radian that is left to go.
_DASH_ANGLE, _DASH_RANGE = 1.6, 120.0  # It dashes with so far left to go round, once it is so near to its range.

_UNDER_FIRE = ticks(0.5)  # Since the last hit.
_RETREAT_TIME = ticks(1.1)
_RETREAT_EVERY = ticks(6)
_TURNED_AWAY = 0.6  # A retreating pilot dashes once it points within this angle of its course.


def duel(now: Situation) -> Plan:
    target = now.target
    if plan := _retreat(now) or fetch_pickup(now):
        return plan
    if target.spec.hazard:
        return circle(now, _MINE_RANGE, sideways=0.4)
    # Anyone flanks a mirror, which would return its shots. A gunship's thick front takes cunning.
    if now.visible and (target.mirror or (target.spec.tactic == "gunship" and now.mind.cunning)):
        return _flank(now)
    # A common enemy does not dodge, so a steady aim kills it sooner than fast circling does.
    return circle(now, now.unit.spec.range + target.radius, sideways=1.0 if target.spec.wary else 0.7)


def _flank(now: Situation) -> Plan:
    """Circle to the target's weakest side."""
    target, here = now.target, now.unit.box.center
    seen_from_target = now.bearing + math.pi
    angles_to = [wrap(target.angle + side * _QUARTER_TURN - seen_from_target) for side in range(len(SIDES))]
    weakest = min((_RIGHT, _REAR, _LEFT), key=lambda side: target.plates[side] + _ARMOR_A_RADIAN * abs(angles_to[side]))
    to_go = abs(angles_to[weakest])
    # A hull that faces the target and slides right, which is orbit 1, moves toward smaller angles around it.
    orbit = -1 if angles_to[weakest] > 0 else 1

    distance = min(now.unit.spec.range, _FLANK_RANGE) + target.radius
    plan = circle(now, distance, clamp(to_go * _FLANK_EAGERNESS), orbit)
    if not is_clear(now.world.floor, here, ahead(here, plan.course, _FLANK_LOOK_AHEAD), _FLANK_ROOM):
        plan = circle(now, target.radius + _CRAMPED_FLANK_RANGE, 1.0, orbit)

    in_front = abs(angles_to[_FRONT]) < math.atan2(target.spec.width, target.spec.length)
    plan.shoot = not (in_front and target.mirror)
    plan.dash = now.mind.cunning and to_go > _DASH_ANGLE and now.distance < distance + _DASH_RANGE
    return plan


def _retreat(now: Situation) -> Plan | None:
    """With its front plate stripped, turn the better flank to the enemy and run, but not for long."""
    mind, unit, tick = now.mind, now.unit, now.world.tick
    if mind.cunning and tick >= mind.no_retreat_until and _is_losing_head_on(now):
        mind.retreat_until, mind.no_retreat_until = tick + _RETREAT_TIME, tick + _RETREAT_EVERY
    if tick >= mind.retreat_until:
        return None
    show_right = unit.plates[_RIGHT] >= unit.plates[_LEFT]
    course = now.bearing - _QUARTER_TURN if show_right else now.bearing + _QUARTER_TURN
    return Plan(course, effort=1.0, facing=course, dash=abs(wrap(course - unit.box.angle)) < _TURNED_AWAY)


def _is_losing_head_on(now: Situation) -> bool:
    unit = now.unit
    only_flanks_left = unit.plates[_FRONT] <= 0 < max(unit.plates[_RIGHT], unit.plates[_LEFT])
    behind = unit.core / unit.full_core <= now.target.core_share
    return only_flanks_left and behind and unit.since_hit < _UNDER_FIRE
