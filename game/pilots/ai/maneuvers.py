"""The maneuvers from which tactics are built: seek a point, travel to it, circle the target, fetch a pickup."""

import math

from game.collision.shapes import Point
from game.content.constants import ticks
from game.pilots.ai.blackboard import Plan, Situation, Waypoint
from game.sim.motion.routes import course_to, waypoint_to
from game.sim.steering import arrive, hold_range, nearest, orbit_course
from game.sim.unit import Unit
from game.sim.vectors import bearing, wrap
from game.sim.world import World

_ON_THE_WAY = 0.9  # A pilot shoots as it travels if the target lies within this angle of its course.
_WAYPOINT_TIME = ticks(0.3)
_STALE = 70.0  # A waypoint is dropped early if its goal moves this far, or the hull comes this near to it.
_EASE_OFF = 160.0  # Within this of the distance that it wants, a pilot closes or opens more gently.
_FETCH_RANGE = 520.0  # For a cunning pilot. Any other goes a third as far.
_KEEP_FACING = 450.0  # On its way elsewhere, a pilot keeps its guns on a target that is nearer than this.


def seek(situation: Situation, goal: Point) -> Plan:
    """Flies to a point at full speed, round any walls, while facing the target."""
    return Plan(course_to(situation.world, situation.unit, goal), effort=1.0, routed=True)


def travel(situation: Situation, goal: Point) -> Plan:
    """Flies to a point nose first, which is fastest, but turns to shoot if the target lies roughly on the way."""
    course = bearing(situation.unit.box.center, _waypoint_toward(situation, goal).point)
    if situation.unit.spec.gives_openings and situation.distance < _KEEP_FACING:
        return Plan(course, effort=1.0, routed=True, shoot=situation.shootable)  # It comes round a wall front first.
    if situation.shootable and abs(wrap(course - situation.bearing)) < _ON_THE_WAY:
        return Plan(course, effort=1.0, routed=True, shoot=True)
    return Plan(course, effort=1.0, routed=True, facing=course)


def _waypoint_toward(situation: Situation, goal: Point) -> Waypoint:
    """Searching for a route is the slowest part of a thought, so a waypoint is reused while it is fresh."""
    board, tick, here = situation.board, situation.world.tick, situation.unit.box.center
    waypoint = board.waypoint
    if (
        not waypoint
        or tick >= waypoint.until
        or math.dist(waypoint.goal, goal) > _STALE
        or math.dist(here, waypoint.point) < _STALE
    ):
        waypoint = board.waypoint = Waypoint(
            waypoint_to(situation.world, situation.unit, goal), goal, tick + _WAYPOINT_TIME
        )
    return waypoint


def wait_for_enemies(world: World, unit: Unit) -> Plan:
    """With nobody to fight, a player's hull makes for the round's zone or the nearest pickup."""
    here = unit.box.center
    errands = [world.goal.point] if world.goal else [pickup.box.center for pickup in world.pickups]
    if not (errands and unit.spec.ai.wary):
        return Plan()
    errand = nearest(here, errands)
    return Plan(course_to(world, unit, errand), effort=arrive(math.dist(here, errand), _EASE_OFF, least=0.3))


def circle(situation: Situation, distance: float, sideways: float, orbit: int | None = None) -> Plan:
    """Faces the target and slides round it, with `sideways` of full effort, while closing or opening to `distance`."""
    if not situation.visible:
        return travel(situation, situation.target.point)
    closing = hold_range(situation.distance, distance, _EASE_OFF)
    around = sideways * (orbit or situation.board.orbit)
    return Plan(
        orbit_course(situation.bearing, closing, around), effort=min(math.hypot(closing, around), 1.0), shoot=True
    )


def fetch_pickup(situation: Situation) -> Plan | None:
    """Goes for the nearest pickup, or returns None if none is in reach."""
    if situation.board.restless:
        return None  # A pickup that it cannot get at must not keep it from the fight.
    here = situation.unit.box.center
    reach = _FETCH_RANGE if situation.board.cunning else _FETCH_RANGE / 3
    in_reach = [pickup.box.center for pickup in situation.world.pickups if math.dist(here, pickup.box.center) < reach]
    if not in_reach:
        return None
    plan = travel(situation, nearest(here, in_reach))
    if situation.visible and situation.distance < _KEEP_FACING:
        plan.facing, plan.shoot = None, not situation.target.mirror
    return plan
