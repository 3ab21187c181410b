"""Getting out of the way of warnings, shots and a closing boundary. Each changes a plan's course, not its aim."""

import math

from game.collision import Box
from game.content.constants import TICK_RATE, ticks
from game.pilots.ai.mind import Plan, Situation
from game.pilots.ai.perception import Sighting
from game.pilots.ai.routes import is_clear, way_to
from game.sim.combat.beams import beam_arms, first_touch, lanes_near, obstacles_of
from game.sim.combat.lanes import Lane
from game.sim.vectors import ahead, bearing, clamp, wrap
from game.sim.walls import in_sight

_WORTH_DODGING = 0.55 * TICK_RATE  # Ticks before a shot arrives.
_ZONE_MARGIN = 70.0


def evade(now: Situation, plan: Plan) -> None:
    mind = now.mind
    if _leave_warning(now, plan, heed=mind.rng.random() < 2 * mind.skill.dodge):
        return
    if not _keep_in_zone(now, plan) and mind.rng.random() < mind.skill.dodge:
        _sidestep_shot(now, plan)


def _leave_warning(now: Situation, plan: Plan, heed: bool) -> bool:
    """Only an enemy's warning is heeded, which is why a gunship can be baited into its escorts."""
    unit = now.unit
    here = unit.box.center
    for other in now.scene.values() if heed else ():
        if other.threat is None or other.team == unit.team:
            continue
        distance = math.dist(other.point, here)
        if other.spec.hazard:
            if distance < 170:
                _set_course(plan, bearing(other.point, here), dash=False)
                return True
            continue
        off_line = wrap(bearing(other.point, here) - other.angle)
        to_safety = (other.threat - abs(off_line)) * distance + unit.radius + 30
        if to_safety > 0 and _exposed(now, other):
            sideways = unit.vy * math.cos(other.angle) - unit.vx * math.sin(other.angle)
            way = math.copysign(1, off_line * distance + sideways * 0.3)
            # Across the line and a little toward its source, where the wedge is narrower.
            course = other.angle + off_line + way * (math.pi / 2 + (0.35 if distance > 250 else 0))
            if not is_clear(now.world.floor, here, ahead(here, course, min(to_safety, 120)), unit.box.half_size[1]):
                course = other.angle + off_line - way * math.pi / 2
            _set_course(plan, course, dash=to_safety > 70)
            return True
        if other.beams and (lane := _lane_on_hull(now, other, turn=False)):
            _step_out_of(now, plan, lane)
            return True
    return False


def _exposed(now: Situation, other: Sighting) -> bool:
    """A beam has width, so it can burn a hull whose centre is behind a wall."""
    return in_sight(now.world, other.point, now.unit.box.center) or _lane_on_hull(now, other, turn=True) is not None


def _lane_on_hull(now: Situation, other: Sighting, turn: bool) -> Lane | None:
    """The light that would burn this pilot, with the other hull as it was seen, or turned this way as far as it can."""
    unit, size = now.unit, (other.spec.length / 2, other.spec.width / 2)
    for emitter, sweep in other.beams:
        angle = other.angle
        if turn:
            angle += clamp(
                wrap(bearing(other.point, unit.box.center) - angle - math.radians(emitter.mount.angle)), sweep
            )
        for arm in beam_arms(obstacles_of(now.world), Box(other.point, size, angle), emitter):
            if touch := first_touch(lanes_near(arm.lanes, unit.box.center, unit.radius), unit.box):
                return touch[0]
    return None


def _step_out_of(now: Situation, plan: Plan, lane: Lane) -> None:
    """Leave by the nearer edge. This is for light that comes from a mirror, and not from where its hull is."""
    _, v = lane.frame.locate(now.unit.box.center)
    course = bearing((0, 0), lane.frame.right) + (0 if v > (lane.low + lane.high) / 2 else math.pi)
    _set_course(plan, course, dash=now.mind.sharp)


def _keep_in_zone(now: Situation, plan: Plan) -> bool:
    if (zone := now.world.safe_zone) is None:
        return False
    here = now.unit.box.center
    if all(abs(here[axis] - zone.center[axis]) < zone.half_size[axis] - _ZONE_MARGIN for axis in (0, 1)):
        return False
    _set_course(plan, way_to(now.world, now.unit, zone.center), dash=False)
    plan.routed = True
    return True


def _sidestep_shot(now: Situation, plan: Plan) -> None:
    unit = now.unit
    (x, y), delay = unit.box.center, ticks(now.mind.skill.reaction)
    vx, vy = unit.vx / TICK_RATE, unit.vy / TICK_RATE
    soonest, course = _WORTH_DODGING, None
    team = unit.team
    # A shot that has flown straight for the reaction time is where a late look at it predicts.
    for shot in [
        shot
        for shot in now.world.shots
        if shot.team != team and shot.straight >= delay and (x - shot.x) * shot.dx + (y - shot.y) * shot.dy > 0
    ]:
        px, py, dx, dy = x - shot.x, y - shot.y, shot.dx - vx, shot.dy - vy
        speed = math.hypot(dx, dy) or 1.0
        when, miss = (px * dx + py * dy) / speed**2, (dx * py - dy * px) / speed
        if 0 < when < soonest and abs(miss) < unit.radius + 6:
            soonest, course = when, math.atan2(dy, dx) + math.copysign(math.pi / 2, miss)
    if course is not None:
        _set_course(plan, course, dash=now.mind.sharp and soonest < 12)


def _set_course(plan: Plan, course: float, dash: bool) -> None:
    plan.course, plan.effort, plan.dash, plan.routed = course, 1.0, dash, False
