"""Corrections that are made to a plan after a tactic has chosen it, so that no tactic has to think about danger.

`evade` dodges warnings, shots and a closing boundary. `avoid_obstacles` gets a hull unstuck and keeps it off walls.
Both change the course and leave the aim alone, so a pilot keeps shooting as it dodges.
"""

import math

from game.collision.contact import nearest_point
from game.collision.shapes import unchecked_box
from game.content.constants import TICK_RATE, ticks
from game.pilots.ai.blackboard import Plan, Situation
from game.pilots.ai.perception import Sighting, is_under_fire, noticed_shots
from game.sim.border import is_inside
from game.sim.combat.beams import beam_arms, first_touch, lanes_near, may_reach, obstacles_of
from game.sim.combat.lanes import Lane
from game.sim.motion.routes import comfortable_radius, course_to, is_clear, room_at
from game.sim.steering import closest_approach
from game.sim.unit import Unit
from game.sim.vectors import ahead, bearing, clamp, wrap
from game.sim.walls import moving_walls
from game.sim.world import Shot, World

WARNING_HEED = 2  # A warning is this many times as likely to be heeded as a shot.
_MINE_DISTANCE = 170.0  # How far to keep from a mine that is about to burst.
_ZONE_MARGIN = 70.0

_WEDGE_MARGIN = 30.0
_DRIFT_SECONDS = 0.3  # The nearer edge of a wedge is judged from where the hull will have drifted by then.
_SLANT, _SLANT_BEYOND = 0.35, 250.0  # Far from its source, a wedge is left slantwise, toward where it is narrower.
_WALL_CHECK = 120.0  # How far along the way out a wall matters.
_DASH_BEYOND = 70.0  # A longer way out than this is worth a dash.

_SHOT_MARGIN = 6.0
_DODGE_WITHIN = 0.55 * TICK_RATE  # Ticks before a shot arrives.
_DASH_WITHIN = 12

_HEADWAY = 45.0  # A hull that has not moved this far in `_STUCK_AFTER` is stuck.
_STUCK_AFTER = ticks(1.0)
_WEDGED_AFTER = ticks(1.5)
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


def evade(situation: Situation, plan: Plan) -> None:
    """Dodges the worst danger: a warning, else the boundary, else a shot. Skill sets the chance of noticing each."""
    rng, dodge = situation.board.rng, situation.board.skill.dodge
    if rng.random() < WARNING_HEED * dodge and _leave_warnings(situation, plan):
        return
    if keep_in_zone(situation, plan):
        return
    if rng.random() < dodge:
        _sidestep_shots(situation, plan)


def _leave_warnings(situation: Situation, plan: Plan) -> bool:
    """Flees an enemy's warning, and says whether there was one. Allies' are ignored, so friendly fire works."""
    for other in situation.seen.values():
        if other.threat is None or other.team == situation.unit.team:
            continue
        if other.is_hazard:
            if _leave_mine(situation, plan, other):
                return True
        elif _leave_wedge(situation, plan, other, other.threat) or leave_reflection(situation, plan, other):
            return True
    return False


def _leave_mine(situation: Situation, plan: Plan, mine: Sighting) -> bool:
    here = situation.unit.box.center
    if math.dist(mine.point, here) >= _MINE_DISTANCE:
        return False
    _flee(plan, bearing(mine.point, here), dash=False)
    return True


def _leave_wedge(situation: Situation, plan: Plan, enemy: Sighting, half_angle: float) -> bool:
    """Leaves the wedge ahead of an enemy by its nearer edge, or by the other if a wall is in the way."""
    unit, here = situation.unit, situation.unit.box.center
    distance = math.dist(enemy.point, here)
    off_line = wrap(bearing(enemy.point, here) - enemy.angle)
    to_safety = (half_angle - abs(off_line)) * distance + unit.radius + _WEDGE_MARGIN
    if to_safety <= 0 or not _is_exposed(situation, enemy):
        return False

    drift = unit.vy * math.cos(enemy.angle) - unit.vx * math.sin(enemy.angle)  # Its speed across the enemy's line.
    side = math.copysign(1, off_line * distance + drift * _DRIFT_SECONDS)
    away = enemy.angle + off_line
    course = away + side * (math.pi / 2 + (_SLANT if distance > _SLANT_BEYOND else 0))
    if not is_clear(
        situation.world.floor, here, ahead(here, course, min(to_safety, _WALL_CHECK)), unit.box.half_size[1]
    ):
        course = away - side * math.pi / 2
    _flee(plan, course, dash=to_safety > _DASH_BEYOND)
    return True


def _is_exposed(situation: Situation, enemy: Sighting) -> bool:
    """Whether an enemy could hit this hull. A beam has width, so a wall that hides the centre is not enough."""
    if is_under_fire(situation.world, enemy.point, situation.unit.box.center):
        return True
    return _lane_on_hull(situation, enemy, swept=True) is not None


def leave_reflection(situation: Situation, plan: Plan, enemy: Sighting) -> bool:
    """A beam that comes by a mirror lies outside its owner's wedge. Leave it by its nearer edge."""
    if (lane := _lane_on_hull(situation, enemy, swept=False)) is None:
        return False
    _, across = lane.frame.locate(situation.unit.box.center)
    rightward = bearing((0, 0), lane.frame.right)
    right_of_middle = across > (lane.low + lane.high) / 2
    _flee(plan, rightward if right_of_middle else rightward + math.pi, dash=situation.board.cunning)
    return True


def _lane_on_hull(situation: Situation, enemy: Sighting, swept: bool) -> Lane | None:
    """Returns the lane of an enemy's beam that would burn this hull. `swept` first turns the beam toward it."""
    unit, half_size = situation.unit, (enemy.spec.length / 2, enemy.spec.width / 2)
    for emitter, sweep_left in enemy.beams:
        angle = enemy.angle
        if swept:
            to_hull = wrap(bearing(enemy.point, unit.box.center) - angle - math.radians(emitter.mount.angle))
            angle += clamp(to_hull, sweep_left)
        hull = unchecked_box(enemy.point, half_size, angle)
        if not (swept or may_reach(situation.world, hull, emitter, unit)):
            continue
        for arm in beam_arms(obstacles_of(situation.world), hull, emitter):
            if touch := first_touch(lanes_near(arm.lanes, unit.box.center, unit.radius), unit.box):
                return touch[0]
    return None


def keep_in_zone(situation: Situation, plan: Plan) -> bool:
    if (zone := situation.world.safe_zone) is None or is_inside(zone, situation.unit.box.center, _ZONE_MARGIN):
        return False
    _flee(plan, course_to(situation.world, situation.unit, zone.center), dash=False)
    plan.routed = True
    return True


def _sidestep_shots(situation: Situation, plan: Plan) -> None:
    if dodge := first_dodge(situation):
        ticks_left, course = dodge
        _flee(plan, course, dash=situation.board.cunning and ticks_left < _DASH_WITHIN)


def first_dodge(situation: Situation) -> tuple[float, float] | None:
    """Returns the ticks until the first noticed shot would hit and the course out of its way, if any would."""
    unit, (x, y) = situation.unit, situation.unit.box.center
    shots = noticed_shots(situation.world, unit.team, situation.board.skill.reaction)
    coming = [shot for shot in shots if (x - shot.x) * shot.dx + (y - shot.y) * shot.dy > 0.0]
    dodges = [dodge for shot in coming if (dodge := _dodge_for(unit, shot))]
    return min(dodges, key=lambda dodge: dodge[0], default=None)


def _dodge_for(unit: Unit, shot: Shot) -> tuple[float, float] | None:
    """Returns the ticks until a shot arrives and the course out of its way, or None if it is no danger yet."""
    x, y = unit.box.center
    dx, dy = shot.dx - unit.vx / TICK_RATE, shot.dy - unit.vy / TICK_RATE  # Relative to the moving hull.
    ticks_left, miss = closest_approach(x - shot.x, y - shot.y, dx, dy)
    if 0.0 < ticks_left < _DODGE_WITHIN and abs(miss) < unit.radius + _SHOT_MARGIN:
        return ticks_left, math.atan2(dy, dx) + math.copysign(math.pi / 2, miss)
    return None


def _flee(plan: Plan, course: float, dash: bool) -> None:
    plan.course, plan.effort, plan.dash, plan.routed = course, 1.0, dash, False


def avoid_obstacles(situation: Situation, plan: Plan) -> None:
    """Gets a stuck hull free, and bends the course away from turning bars and walls."""
    world, unit, board = situation.world, situation.unit, situation.board
    if _is_stuck(situation):
        _escape(situation, plan)
    if not plan.effort:
        return
    # The only way to a hidden target may lead past a bar, and a restless pilot takes it.
    if situation.visible or not board.restless:
        plan.course = _bend_from_bars(world, unit, plan.course)
    if not plan.routed:
        wanted = plan.course
        plan.course = _swerve_from_walls(world, unit, wanted, first_side=board.orbit)
        if abs(plan.course - wanted) > _SHARP_SWERVE:
            # A wall is squarely in the way, so circle the target the other way.
            board.orbit, plan.dash = -board.orbit, False


def _is_stuck(situation: Situation) -> bool:
    """Notes any headway, and says whether there has been none for too long, whatever the cause."""
    board, here, tick = situation.board, situation.unit.box.center, situation.world.tick
    if math.dist(here, board.anchor) > _HEADWAY:
        board.anchor, board.anchored_at = here, tick
    return tick - board.anchored_at > _STUCK_AFTER


def _escape(situation: Situation, plan: Plan) -> None:
    """Tries directions all round, and keeps for a while to the one with most room."""
    board, tick = situation.board, situation.world.tick
    if tick >= board.escape_until:
        first = board.rng.uniform(-math.pi, math.pi)
        courses = [first + math.tau * number / _ESCAPES_TRIED for number in range(_ESCAPES_TRIED)]
        others = _hemming_in(situation)
        board.escape_course = max(courses, key=lambda course: _room_toward(situation, course, others))
        board.escape_until, board.errand = tick + _ESCAPE_TIME, None
    plan.course, plan.effort, plan.routed = board.escape_course, 1.0, True
    if tick - board.anchored_at > _WEDGED_AFTER:
        # A long hull that keeps its aim can wedge itself across a gap, which it would pass nose first.
        plan.facing = board.escape_course
    if any(gun.weapon.lock for gun in situation.unit.guns):
        plan.shoot = False  # Firing would pin the hull again.


def _hemming_in(situation: Situation) -> list[Sighting]:
    """Returns the hulls that are near enough to affect an escape. Leaving out the rest saves time in a crowd."""
    unit = situation.unit
    hulls = [other for other in situation.seen.values() if other.id != unit.id and not other.spec.fodder]
    gaps = [math.dist(unit.box.center, other.point) - other.radius for other in hulls]
    # A step widens the least gap by its length at most, and narrows any other by no more.
    widest = min(gaps, default=0.0) + 2 * (unit.radius + _HEADWAY) + 1.0
    return [other for other, gap in zip(hulls, gaps, strict=True) if gap < widest]


def _room_toward(situation: Situation, course: float, others: list[Sighting]) -> float:
    """Scores a course by the room at two points on it. Open floor is no use if a hull blocks the way there."""
    here = situation.unit.box.center
    room = 0.0
    for distance in (_HEADWAY, situation.unit.radius + _HEADWAY):
        point = ahead(here, course, distance)
        gaps = [math.dist(point, other.point) - other.radius for other in others]
        room += min([room_at(situation.world.floor, point), *gaps])
    return room


def _bend_from_bars(world: World, unit: Unit, course: float) -> float:
    """Pushes the course away from turning bars. Routes cannot, because the floor's map has only their hubs."""
    here = unit.box.center
    pull = math.cos(course), math.sin(course)
    for bar in moving_walls(world):
        if math.dist(here, bar.box.center) > sum(bar.box.half_size) + unit.radius + _BAR_MARGIN:
            continue
        nearest = nearest_point(here, bar.box)
        closeness = 1 - (math.dist(here, nearest) - unit.radius) / _BAR_MARGIN
        if closeness > 0:
            pull = ahead(pull, bearing(nearest, here), _PUSH_OFF_BAR * closeness)
            pull = ahead(pull, bearing(bar.box.center, here), _PUSH_TOWARD_TIP * closeness)
    return math.atan2(pull[1], pull[0])


def _swerve_from_walls(world: World, unit: Unit, course: float, first_side: int) -> float:
    """Returns the direction nearest to `course` that has no wall just ahead."""
    here, radius = unit.box.center, comfortable_radius(unit) + _WALL_MARGIN
    reach = unit.radius + _WALL_LOOK_AHEAD + math.hypot(unit.vx, unit.vy) * _WALL_WARNING
    for swerve in _SWERVES:
        swerved = course + swerve * first_side
        if is_clear(world.floor, here, ahead(here, swerved, reach), radius):
            return swerved
    return course
