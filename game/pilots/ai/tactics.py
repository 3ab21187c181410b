"""How the players' hulls fight. A unit's `tactic` names a function in TACTICS, or one in `enemy_tactics.py`."""

import math
from collections.abc import Callable

from game.collision import Laser, laser_hits_point
from game.content.constants import FIELD_CENTER
from game.content.specs import Tactic
from game.pilots.ai.dogfight import duel
from game.pilots.ai.maneuvers import circle, fetch_pickup
from game.pilots.ai.mind import Plan, Situation
from game.pilots.ai.routes import room_at
from game.sim.vectors import ahead, bearing

_TOO_NEAR = 280.0  # An enemy this near can get round a gunship while its laser pins it.
_REAR_ROOM = 150.0  # A boss leaves this much behind it, so that its weak side can be reached.
_STEP_OUT = 70.0  # How far around it a cramped boss looks for more room.
_PULL_TO_MIDDLE = 0.2  # The room that it gives up to be one unit nearer to the middle of the arena.


def gunship(now: Situation) -> Plan:
    plan = circle(now, now.unit.spec.range, sideways=1.0)
    if not now.unit.spec.wary:
        return _make_room_behind(now) or plan
    if now.distance < _TOO_NEAR and now.visible and now.mind.cunning:
        # Back off with a dash first, and fire only while there is none to be had.
        plan.dash, plan.shoot = True, now.unit.dash_wait > 0
    plan = fetch_pickup(now) or plan
    plan.shoot = plan.shoot and not _is_ally_in_line(now)
    return plan


def _make_room_behind(now: Situation) -> Plan | None:
    """Move off a wall that would keep players from this hull's rear."""
    unit, floor, here = now.unit, now.world.floor, now.unit.box.center
    room_behind = room_at(floor, ahead(here, unit.box.angle + math.pi, unit.box.half_size[0] + _REAR_ROOM / 2))
    room_around = room_at(floor, here) - unit.radius / 2
    if not now.visible or min(room_behind * 2, room_around) >= _REAR_ROOM:
        return None
    around = [ahead(here, eighth * math.tau / 8, _STEP_OUT) for eighth in range(8)]
    roomiest = max(around, key=lambda point: room_at(floor, point) - _PULL_TO_MIDDLE * math.dist(point, FIELD_CENTER))
    # Firing pins the hull, so it holds its fire while its rear is right against the wall.
    return Plan(bearing(here, roomiest), effort=1.0, routed=True, shoot=room_behind > _REAR_ROOM / 4)


def _is_ally_in_line(now: Situation) -> bool:
    unit = now.unit
    line = Laser(unit.box.center, unit.box.angle, half_width=unit.radius)
    allies = (other for other in now.seen.values() if other.team == unit.team and other.id != unit.id)
    return any(laser_hits_point(line, ally.point) for ally in allies)


TACTICS: dict[Tactic, Callable[[Situation], Plan]] = {"duel": duel, "gunship": gunship}
