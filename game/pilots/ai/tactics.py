"""How each kind of unit fights. A unit's `tactic` names one of the functions in TACTICS."""

import math
from collections.abc import Callable

from game.collision import Laser, laser_hits_point
from game.collision.shapes import Point
from game.content.constants import FIELD_HEIGHT, FIELD_WIDTH, ticks
from game.content.specs import Tactic
from game.pilots.ai.mind import Plan, Situation
from game.pilots.ai.routes import is_clear, room_at, way_to
from game.sim.spawning.arrivals import spots_for
from game.sim.vectors import ahead, bearing, clamp, wrap

QUARTER = math.pi / 2
BREAK_TIME = ticks(1.1)
BREAK_AGAIN = ticks(6)
FETCH_RANGE = 520.0
TOO_NEAR = 280.0
REAR_ROOM = 150.0  # A gunship leaves this much behind it, so that its weak side can be reached.


def travel(now: Situation, goal: Point) -> Plan:
    course = way_to(now.world, now.unit, goal)
    on_the_way = now.shootable and abs(wrap(course - now.bearing)) < 0.9
    return Plan(course, 1.0, None if on_the_way else course, routed=True, shoot=on_the_way)


def circle(now: Situation, distance: float, sideways: float, way: int | None = None) -> Plan:
    """Face the target and slide round it, closing or opening to `distance`."""
    if not now.visible:
        return travel(now, now.target.point)
    closing = clamp((now.distance - distance) / 160)
    around = sideways * (way or now.mind.orbit)
    return Plan(now.bearing + math.atan2(around, closing), min(math.hypot(closing, around), 1.0), shoot=True)


def duel(now: Situation) -> Plan:
    mind, target = now.mind, now.target
    if plan := _break_off(now) or _fetch(now):
        return plan
    if target.spec.hazard:
        return circle(now, 260, 0.4)
    hard_front = target.mirror or target.spec.tactic == "gunship"
    if hard_front and now.visible and (mind.sharp or target.mirror):
        return _flank(now)
    # Against small fry, steady hands kill sooner than fancy flying.
    return circle(now, now.unit.spec.range + target.radius, 1.0 if target.spec.wary else 0.7)


def _flank(now: Situation) -> Plan:
    target = now.target
    around = now.bearing + math.pi  # Where this unit is, as seen from the target.
    offsets = [wrap(target.angle + side * QUARTER - around) for side in range(4)]
    weakest = min(range(1, 4), key=lambda side: target.plates[side] + 8 * abs(offsets[side]))
    offset = offsets[weakest]
    # Sliding right, as seen from a hull that faces the target, carries it toward smaller angles around the target.
    way = -1 if offset > 0 else 1
    distance = min(now.unit.spec.range, 150) + target.radius
    plan = circle(now, distance, clamp(abs(offset) * 2.5), way)
    if not is_clear(now.world.floor, now.unit.box.center, ahead(now.unit.box.center, plan.course, 70), 20):
        plan = circle(now, target.radius + 60, 1.0, way)
    in_front = abs(offsets[0]) < math.atan2(target.spec.width, target.spec.length)
    plan.shoot = not (in_front and target.mirror)
    plan.dash = now.mind.sharp and abs(offset) > 1.6 and now.distance < distance + 120
    return plan


def _break_off(now: Situation) -> Plan | None:
    """With the side toward the enemy stripped, turn a fresh one to it and run, but not for long."""
    mind, unit, tick = now.mind, now.unit, now.world.tick
    stripped = unit.plates[0] <= 0 and max(unit.plates[1], unit.plates[3]) > 0
    losing = unit.core / unit.full_core <= now.target.core
    if stripped and losing and mind.sharp and unit.since_hit < ticks(0.5) and tick >= mind.break_again:
        mind.break_until, mind.break_again = tick + BREAK_TIME, tick + BREAK_AGAIN
    if tick >= mind.break_until:
        return None
    heading = now.bearing - QUARTER if unit.plates[1] >= unit.plates[3] else now.bearing + QUARTER
    return Plan(heading, 1.0, heading, dash=abs(wrap(heading - unit.box.angle)) < 0.6)


def _fetch(now: Situation) -> Plan | None:
    here = now.unit.box.center
    reach = FETCH_RANGE if now.mind.sharp else FETCH_RANGE / 3
    near = [pickup.box.center for pickup in now.world.pickups if math.dist(here, pickup.box.center) < reach]
    if not near or now.mind.restless:  # A pickup that it cannot get at must not keep it from the fight.
        return None
    plan = travel(now, min(near, key=lambda point: math.dist(here, point)))
    if now.visible and now.distance < 450:
        plan.facing, plan.shoot = None, not now.target.mirror
    return plan


def gunship(now: Situation) -> Plan:
    unit, floor = now.unit, now.world.floor
    here = unit.box.center
    plan = circle(now, unit.spec.range, 1.0)
    if unit.spec.wary:
        # An enemy this near would be round the hull while the laser pins it: back off first.
        if now.distance < TOO_NEAR and now.visible:
            plan.dash, plan.shoot = now.mind.sharp, not now.mind.sharp or unit.dash_wait > 0
        plan = _fetch(now) or plan
        plan.shoot = plan.shoot and not _ally_in_line(now)  # A boss has no such scruple.
        return plan
    tail = ahead(here, unit.box.angle + math.pi, unit.box.half_size[0] + REAR_ROOM / 2)
    if now.visible and min(room_at(floor, tail) * 2, room_at(floor, here) - unit.radius / 2) < REAR_ROOM:
        around = [ahead(here, step * math.tau / 8, 70) for step in range(8)]
        middle = FIELD_WIDTH / 2, FIELD_HEIGHT / 2
        roomiest = max(around, key=lambda point: room_at(floor, point) - 0.2 * math.dist(point, middle))
        # Firing would pin the hull where it is.
        return Plan(bearing(here, roomiest), 1.0, routed=True, shoot=room_at(floor, tail) > REAR_ROOM / 4)
    return plan


def _ally_in_line(now: Situation) -> bool:
    unit = now.unit
    line = Laser(unit.box.center, unit.box.angle, half_width=unit.radius)
    return any(s.team == unit.team and s.id != unit.id and laser_hits_point(line, s.point) for s in now.scene.values())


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
    return Plan(
        facing=now.unit.box.angle, trigger=now.visible and now.distance < now.unit.spec.range + now.target.radius
    )


def roam(now: Situation) -> Plan:
    """Cross the arena from one place near the target to the next."""
    mind, unit, world = now.mind, now.unit, now.world
    if mind.errand is None or math.dist(mind.errand, unit.box.center) < 90 or world.tick % ticks(8) < 6:
        spots = spots_for(world, unit.blueprint) or (now.point,)
        choices = [mind.rng.choice(spots) for _ in range(4)]
        mind.errand = min(choices, key=lambda spot: abs(math.dist(spot, now.point) - unit.spec.range))
    course = way_to(world, unit, mind.errand)
    return Plan(course, 1.0, course, routed=True, trigger=True)


def mend(now: Situation) -> Plan:
    """Shelter behind the ally in most need. With none left, fight."""
    unit = now.unit
    allies = [s for s in now.scene.values() if s.team == unit.team and s.spec.tactic not in ("mend", "mine")]
    if not allies:
        return strafe(now)
    patient = min(allies, key=lambda ally: ally.core * 600 + math.dist(ally.point, unit.box.center))
    shelter = ahead(patient.point, bearing(now.point, patient.point) + 0.5 * now.mind.orbit, patient.radius + 120)
    return Plan(way_to(now.world, unit, shelter), 1.0, routed=True)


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
