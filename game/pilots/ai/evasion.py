"""Getting out of the way of warnings, shots and a closing boundary. Each changes a plan's course, not its aim."""

import math

from game.collision import Box
from game.content.constants import TICK_RATE, ticks
from game.pilots.ai.mind import Plan, Situation
from game.pilots.ai.perception import Sighting
from game.pilots.ai.routes import course_to, is_clear
from game.sim.combat.beams import beam_arms, first_touch, lanes_near, obstacles_of
from game.sim.combat.lanes import Lane
from game.sim.safe_zone import is_inside
from game.sim.vectors import ahead, bearing, clamp, wrap
from game.sim.walls import in_sight
from game.sim.world import Shot, Unit

_WARNING_HEED = 2  # A warning is this many times as likely to be heeded as a shot.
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


def evade(now: Situation, plan: Plan) -> None:
    """Only the worst danger sets the course: a warning, else the boundary, else a shot."""
    rng, dodge = now.mind.rng, now.mind.skill.dodge
    if rng.random() < _WARNING_HEED * dodge and _leave_warnings(now, plan):
        return
    if _keep_in_zone(now, plan):
        return
    if rng.random() < dodge:
        _sidestep_shots(now, plan)


def _leave_warnings(now: Situation, plan: Plan) -> bool:
    """Only an enemy's warning is heeded, which is why a gunship can be baited into its escorts."""
    for other in now.seen.values():
        if other.threat is None or other.team == now.unit.team:
            continue
        if other.spec.hazard:
            if _leave_mine(now, plan, other):
                return True
        elif _leave_wedge(now, plan, other, other.threat) or _leave_reflection(now, plan, other):
            return True
    return False


def _leave_mine(now: Situation, plan: Plan, mine: Sighting) -> bool:
    here = now.unit.box.center
    if math.dist(mine.point, here) >= _MINE_DISTANCE:
        return False
    _flee(plan, bearing(mine.point, here), dash=False)
    return True


def _leave_wedge(now: Situation, plan: Plan, enemy: Sighting, half_angle: float) -> bool:
    """Leave the wedge ahead of an enemy by its nearer edge, or by the other if a wall is in the way."""
    unit, here = now.unit, now.unit.box.center
    distance = math.dist(enemy.point, here)
    off_line = wrap(bearing(enemy.point, here) - enemy.angle)
    to_safety = (half_angle - abs(off_line)) * distance + unit.radius + _WEDGE_MARGIN
    if to_safety <= 0 or not _is_exposed(now, enemy):
        return False

    drift = unit.vy * math.cos(enemy.angle) - unit.vx * math.sin(enemy.angle)  # Its speed across the enemy's line.
    side = math.copysign(1, off_line * distance + drift * _DRIFT_SECONDS)
    away = enemy.angle + off_line
    course = away + side * (math.pi / 2 + (_SLANT if distance > _SLANT_BEYOND else 0))
    if not is_clear(now.world.floor, here, ahead(here, course, min(to_safety, _WALL_CHECK)), unit.box.half_size[1]):
        course = away - side * math.pi / 2
    _flee(plan, course, dash=to_safety > _DASH_BEYOND)
    return True


def _is_exposed(now: Situation, enemy: Sighting) -> bool:
    """A beam has width, so it can burn a hull whose centre is behind a wall."""
    if in_sight(now.world, enemy.point, now.unit.box.center):
        return True
    return _lane_on_hull(now, enemy, swept=True) is not None


def _leave_reflection(now: Situation, plan: Plan, enemy: Sighting) -> bool:
    """A beam that comes by a mirror lies outside its owner's wedge. Leave it by its nearer edge."""
    if (lane := _lane_on_hull(now, enemy, swept=False)) is None:
        return False
    _, across = lane.frame.locate(now.unit.box.center)
    rightward = bearing((0, 0), lane.frame.right)
    right_of_middle = across > (lane.low + lane.high) / 2
    _flee(plan, rightward if right_of_middle else rightward + math.pi, dash=now.mind.cunning)
    return True


def _lane_on_hull(now: Situation, enemy: Sighting, swept: bool) -> Lane | None:
    """The part of an enemy's beam that would burn this hull: as it points now, or `swept` this way as far as it can."""
    unit, half_size = now.unit, (enemy.spec.length / 2, enemy.spec.width / 2)
    for emitter, sweep_left in enemy.beams:
        angle = enemy.angle
        if swept:
            to_hull = wrap(bearing(enemy.point, unit.box.center) - angle - math.radians(emitter.mount.angle))
            angle += clamp(to_hull, sweep_left)
        for arm in beam_arms(obstacles_of(now.world), Box(enemy.point, half_size, angle), emitter):
            if touch := first_touch(lanes_near(arm.lanes, unit.box.center, unit.radius), unit.box):
                return touch[0]
    return None


def _keep_in_zone(now: Situation, plan: Plan) -> bool:
    if (zone := now.world.safe_zone) is None or is_inside(zone, now.unit.box.center, _ZONE_MARGIN):
        return False
    _flee(plan, course_to(now.world, now.unit, zone.center), dash=False)
    plan.routed = True
    return True


def _sidestep_shots(now: Situation, plan: Plan) -> None:
    """Step aside from the shot that would arrive first."""
    unit, delay = now.unit, ticks(now.mind.skill.reaction)
    # A pilot sees shots late too, so it knows only of those that have flown straight for its reaction time.
    (x, y), team = unit.box.center, unit.team
    coming = [
        shot
        for shot in now.world.shots
        if shot.team != team and (x - shot.x) * shot.dx + (y - shot.y) * shot.dy > 0.0 and shot.straight >= delay
    ]
    dodges = [dodge for shot in coming if (dodge := _dodge_for(unit, shot))]
    if dodges:
        ticks_left, course = min(dodges, key=lambda dodge: dodge[0])
        _flee(plan, course, dash=now.mind.cunning and ticks_left < _DASH_WITHIN)


def _dodge_for(unit: Unit, shot: Shot) -> tuple[float, float] | None:
    """The ticks until a shot arrives, and the course that leads out of its way. None if it is no danger yet."""
    px, py = unit.box.center[0] - shot.x, unit.box.center[1] - shot.y
    # Seen from the moving hull, the shot travels d a tick. It is nearest after (p . d) / |d|^2, at (d x p) / |d|.
    dx, dy = shot.dx - unit.vx / TICK_RATE, shot.dy - unit.vy / TICK_RATE
    speed = math.hypot(dx, dy) or 1.0
    ticks_left = (px * dx + py * dy) / speed**2
    miss = (dx * py - dy * px) / speed
    if 0.0 < ticks_left < _DODGE_WITHIN and abs(miss) < unit.radius + _SHOT_MARGIN:
        return ticks_left, math.atan2(dy, dx) + math.copysign(math.pi / 2, miss)
    return None


def _flee(plan: Plan, course: float, dash: bool) -> None:
    plan.course, plan.effort, plan.dash, plan.routed = course, 1.0, dash, False
