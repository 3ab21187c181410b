"""The last corrections to a plan's course: get unstuck, keep off turning bars, and do not fly into a wall."""

import math

from game.collision.contact import nearest_point
from game.content.constants import ticks
from game.pilots.ai.mind import Plan, Situation
from game.pilots.ai.perception import Sighting
from game.pilots.ai.routes import comfortable_radius, is_clear, room_at
from game.sim.vectors import ahead, bearing
from game.sim.world import Unit, World

_HEADWAY = 45.0  # A hull that has not moved this far in `_STUCK_AFTER` is stuck.
_STUCK_AFTER = ticks(1.0)
_ESCAPE_TIME = ticks(2 / 3)
_ESCAPES_TRIED = 8

_BAR_MARGIN = 55.0  # A bar that is nearer to the hull than this bends its course.
_PUSH_OFF_BAR = 1.3  # How hard a touching bar pushes, where the wanted course pulls with 1.
_PUSH_TOWARD_TIP = 0.7  # The same, away from its hub: the way round a bar leads past its tip.

_SWERVES = tuple(map(math.radians, (0, 25, -25, 50, -50, 80, -80, 115, -115, 150, -150)))
_SHARP_SWERVE = 1.0
_WALL_MARGIN = 8.0  # Beside the hull.
_WALL_LOOK_AHEAD = 15.0  # Ahead of a hull at rest.
_WALL_WARNING = 0.25  # A moving hull looks further, by this many seconds of flight.


def avoid_obstacles(now: Situation, plan: Plan) -> None:
    world, unit, mind = now.world, now.unit, now.mind
    if _is_stuck(now):
        _escape(now, plan)
    if not plan.effort:
        return
    # The only way to a hidden target may lead past a bar, and a restless pilot takes it.
    if now.visible or not mind.restless:
        plan.course = _bend_from_bars(world, unit, plan.course)
    if not plan.routed:
        wanted = plan.course
        plan.course = _swerve_from_walls(world, unit, wanted, first_side=mind.orbit)
        if abs(plan.course - wanted) > _SHARP_SWERVE:
            # A wall is squarely in the way, so circle the target the other way.
            mind.orbit, plan.dash = -mind.orbit, False


def _is_stuck(now: Situation) -> bool:
    """Note any headway, and say whether there has been none for too long, whatever the cause."""
    mind, here, tick = now.mind, now.unit.box.center, now.world.tick
    if math.dist(here, mind.anchor) > _HEADWAY:
        mind.anchor, mind.anchored_at = here, tick
    return tick - mind.anchored_at > _STUCK_AFTER


def _escape(now: Situation, plan: Plan) -> None:
    """Try directions all round, and keep for a while to the one with most room."""
    mind, tick = now.mind, now.world.tick
    if tick >= mind.escape_until:
        first = mind.rng.uniform(-math.pi, math.pi)
        courses = [first + math.tau * number / _ESCAPES_TRIED for number in range(_ESCAPES_TRIED)]
        others = _hemming_in(now)
        mind.escape_course = max(courses, key=lambda course: _room_toward(now, course, others))
        mind.escape_until, mind.errand = tick + _ESCAPE_TIME, None
    plan.course, plan.effort, plan.routed = mind.escape_course, 1.0, True
    if any(gun.weapon.lock for gun in now.unit.guns):
        plan.shoot = False  # Firing would pin the hull again.


def _hemming_in(now: Situation) -> list[Sighting]:
    """The hulls that could be the nearest one to any point which an escape looks at."""
    unit = now.unit
    hulls = [other for other in now.seen.values() if other.id != unit.id and not other.spec.fodder]
    gaps = [math.dist(unit.box.center, other.point) - other.radius for other in hulls]
    # A step widens the least gap by its length at most, and narrows any other by no more.
    widest = min(gaps, default=0.0) + 2 * (unit.radius + _HEADWAY) + 1.0
    return [other for other, gap in zip(hulls, gaps, strict=True) if gap < widest]


def _room_toward(now: Situation, course: float, others: list[Sighting]) -> float:
    """The first step counts too: open floor is no use if another hull stands in the way to it."""
    here = now.unit.box.center
    room = 0.0
    for distance in (_HEADWAY, now.unit.radius + _HEADWAY):
        point = ahead(here, course, distance)
        gaps = [math.dist(point, other.point) - other.radius for other in others]
        room += min([room_at(now.world.floor, point), *gaps])
    return room


def _bend_from_bars(world: World, unit: Unit, course: float) -> float:
    """The floor's map shows only a bar's hub, so routes know nothing of its arms."""
    here = unit.box.center
    pull = math.cos(course), math.sin(course)
    for bar in [wall for wall in world.walls if wall.spin]:
        if math.dist(here, bar.box.center) > sum(bar.box.half_size) + unit.radius + _BAR_MARGIN:
            continue
        nearest = nearest_point(here, bar.box)
        closeness = 1 - (math.dist(here, nearest) - unit.radius) / _BAR_MARGIN
        if closeness > 0:
            pull = ahead(pull, bearing(nearest, here), _PUSH_OFF_BAR * closeness)
            pull = ahead(pull, bearing(bar.box.center, here), _PUSH_TOWARD_TIP * closeness)
    return math.atan2(pull[1], pull[0])


def _swerve_from_walls(world: World, unit: Unit, course: float, first_side: int) -> float:
    """The nearest direction to `course` with no wall just ahead."""
    here, radius = unit.box.center, comfortable_radius(unit) + _WALL_MARGIN
    reach = unit.radius + _WALL_LOOK_AHEAD + math.hypot(unit.vx, unit.vy) * _WALL_WARNING
    for swerve in _SWERVES:
        swerved = course + swerve * first_side
        if is_clear(world.floor, here, ahead(here, swerved, reach), radius):
            return swerved
    return course
