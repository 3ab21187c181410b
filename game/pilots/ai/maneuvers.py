"""The moves from which tactics are made: go somewhere, circle the target, fetch a pickup."""

import math

from game.collision.shapes import Point
from game.content.constants import ticks
from game.pilots.ai.mind import Leg, Plan, Situation
from game.pilots.ai.routes import course_to, waypoint_to
from game.sim.vectors import bearing, clamp, wrap
from game.sim.world import Unit, World

_ON_THE_WAY = 0.9  # A pilot shoots as it travels if the target lies within this angle of its course.
_LEG_TIME = ticks(0.3)
_STALE = 70.0  # A leg ends sooner if its goal moves this far, or its waypoint comes this near.
_EASE_OFF = 160.0  # Within this of the distance that it wants, a pilot closes or opens more gently.
_FETCH_RANGE = 520.0  # For a cunning pilot. Any other goes a third as far.
_KEEP_FACING = 450.0  # While it fetches, a pilot keeps its guns on a target that is nearer than this.


def travel(now: Situation, goal: Point) -> Plan:
    course = bearing(now.unit.box.center, _leg_toward(now, goal).waypoint)
    if now.shootable and abs(wrap(course - now.bearing)) < _ON_THE_WAY:
        return Plan(course, effort=1.0, routed=True, shoot=True)
    return Plan(course, effort=1.0, routed=True, facing=course)


def _leg_toward(now: Situation, goal: Point) -> Leg:
    """A search is the dearest part of a thought, so one serves for several while its waypoint is still well ahead."""
    mind, tick, here = now.mind, now.world.tick, now.unit.box.center
    leg = mind.leg
    if not leg or tick >= leg.until or math.dist(leg.goal, goal) > _STALE or math.dist(here, leg.waypoint) < _STALE:
        leg = mind.leg = Leg(waypoint_to(now.world, now.unit, goal), goal, tick + _LEG_TIME)
    return leg


def wait_for_enemies(world: World, unit: Unit) -> Plan:
    """With nobody to fight, a player's hull makes for the round's zone or the nearest pickup."""
    here = unit.box.center
    errands = [world.goal.point] if world.goal else [pickup.box.center for pickup in world.pickups]
    if not (errands and unit.spec.wary):
        return Plan()
    errand = min(errands, key=lambda point: math.dist(here, point))
    return Plan(course_to(world, unit, errand), effort=min(math.dist(here, errand) / _EASE_OFF + 0.3, 1.0))


def circle(now: Situation, distance: float, sideways: float, orbit: int | None = None) -> Plan:
    """Face the target and slide round it, with `sideways` of full effort, while closing or opening to `distance`."""
    if not now.visible:
        return travel(now, now.target.point)
    closing = clamp((now.distance - distance) / _EASE_OFF)
    around = sideways * (orbit or now.mind.orbit)
    return Plan(now.bearing + math.atan2(around, closing), effort=min(math.hypot(closing, around), 1.0), shoot=True)


def fetch_pickup(now: Situation) -> Plan | None:
    if now.mind.restless:
        return None  # A pickup that it cannot get at must not keep it from the fight.
    here = now.unit.box.center
    reach = _FETCH_RANGE if now.mind.cunning else _FETCH_RANGE / 3
    in_reach = [pickup.box.center for pickup in now.world.pickups if math.dist(here, pickup.box.center) < reach]
    if not in_reach:
        return None
    plan = travel(now, min(in_reach, key=lambda point: math.dist(here, point)))
    if now.visible and now.distance < _KEEP_FACING:
        plan.facing, plan.shoot = None, not now.target.mirror
    return plan
