"""How each kind of unit fights. A unit's `tactic` names one of the functions in TACTICS."""

import math
from collections.abc import Callable

from game.collision import Laser, laser_hits_point
from game.content.constants import FIELD_HEIGHT, FIELD_WIDTH, ticks
from game.content.specs import Tactic
from game.pilots.ai.dogfight import duel
from game.pilots.ai.maneuvers import circle, fetch_pickup
from game.pilots.ai.mind import Plan, Situation
from game.pilots.ai.routes import course_to, room_at
from game.sim.spawning.arrivals import spots_for
from game.sim.vectors import ahead, bearing

_TOO_NEAR = 280.0  # An enemy this near can get round a gunship while its laser pins it.
_REAR_ROOM = 150.0  # A boss leaves this much behind it, so that its weak side can be reached.
_STEP_OUT = 70.0  # How far around it a cramped boss looks for more room.
_PULL_TO_MIDDLE = 0.2  # The room that it gives up to be one unit nearer to the middle of the arena.

_ARRIVED = 90.0
_ERRAND_TIME = ticks(8)  # A roamer picks a new place this often, even if it has not reached the last.
_ERRAND_WINDOW = 6  # Ticks. The time for a new place must last until the pilot's next thought.
_ERRANDS_TRIED = 4

_WOUND_DETOUR = 600.0  # How much further a mender flies for an ally with no core left than for an unhurt one.
_SHELTER_DISTANCE, _SHELTER_ANGLE = 120.0, 0.5  # Behind its patient, and a little to one side.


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
    middle = FIELD_WIDTH / 2, FIELD_HEIGHT / 2
    around = [ahead(here, eighth * math.tau / 8, _STEP_OUT) for eighth in range(8)]
    roomiest = max(around, key=lambda point: room_at(floor, point) - _PULL_TO_MIDDLE * math.dist(point, middle))
    # Firing pins the hull, so it holds its fire while its rear is right against the wall.
    return Plan(bearing(here, roomiest), effort=1.0, routed=True, shoot=room_behind > _REAR_ROOM / 4)


def _is_ally_in_line(now: Situation) -> bool:
    unit = now.unit
    line = Laser(unit.box.center, unit.box.angle, half_width=unit.radius)
    allies = (other for other in now.seen.values() if other.team == unit.team and other.id != unit.id)
    return any(laser_hits_point(line, ally.point) for ally in allies)


def strafe(now: Situation) -> Plan:
    return circle(now, now.unit.spec.range, sideways=0.7)


def advance(now: Situation) -> Plan:
    return circle(now, now.unit.spec.range, sideways=0.3)


def snipe(now: Situation) -> Plan:
    return circle(now, now.unit.spec.range, sideways=0.45)


def ram(now: Situation) -> Plan:
    """Keep well within the range of a charge, and charge once lined up."""
    plan = circle(now, now.unit.spec.range * 0.7, sideways=0.5)
    plan.charge = now.visible and now.distance < now.unit.spec.range
    return plan


def turret(now: Situation) -> Plan:
    return Plan(shoot=now.shootable)


def mine(now: Situation) -> Plan:
    in_range = now.distance < now.unit.spec.range + now.target.radius
    return Plan(facing=now.unit.box.angle, fire_blind=now.visible and in_range)


def roam(now: Situation) -> Plan:
    """Cross the arena from one place near the target to the next, launching all the while."""
    mind, unit, world = now.mind, now.unit, now.world
    time_is_up = world.tick % _ERRAND_TIME < _ERRAND_WINDOW
    if mind.errand is None or math.dist(mind.errand, unit.box.center) < _ARRIVED or time_is_up:
        spots = spots_for(world, unit.blueprint) or (now.target_point,)
        choices = [mind.rng.choice(spots) for _ in range(_ERRANDS_TRIED)]
        mind.errand = min(choices, key=lambda spot: abs(math.dist(spot, now.target_point) - unit.spec.range))
    course = course_to(world, unit, mind.errand)
    return Plan(course, effort=1.0, facing=course, routed=True, fire_blind=True)


def mend(now: Situation) -> Plan:
    """Shelter behind the ally in most need. With none left, fight."""
    unit = now.unit
    allies = [ally for ally in now.seen.values() if ally.team == unit.team and ally.spec.tactic not in ("mend", "mine")]
    if not allies:
        return strafe(now)
    patient = min(allies, key=lambda ally: ally.core_share * _WOUND_DETOUR + math.dist(ally.point, unit.box.center))
    behind = bearing(now.target_point, patient.point) + _SHELTER_ANGLE * now.mind.orbit
    shelter = ahead(patient.point, behind, patient.radius + _SHELTER_DISTANCE)
    return Plan(course_to(now.world, unit, shelter), effort=1.0, routed=True)


TACTICS: dict[Tactic, Callable[[Situation], Plan]] = {
    "duel": duel,
    "gunship": gunship,
    "strafe": strafe,
    "advance": advance,
    "snipe": snipe,
    "ram": ram,
    "turret": turret,
    "mine": mine,
    "roam": roam,
    "mend": mend,
}
