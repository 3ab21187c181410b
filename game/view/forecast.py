"""Lines that predict a hit: a player's aim line, and the warnings of attacks.

They call the same code that decides the real hit, because a second copy of the rules would drift and the lines would
lie.
"""

import math
from typing import NamedTuple

from game.collision import Box
from game.collision.segments import first_box_hit
from game.collision.shapes import Point, Side
from game.content.constants import CROWD, ticks
from game.content.specs import Beam, Cannon
from game.sim.combat.angles import hit_kind
from game.sim.combat.beams import Arm, beam_arms, emitter_of, first_touch, lanes_near, obstacles_of
from game.sim.combat.firing import muzzle, new_shot
from game.sim.combat.ricochet import Rebound, rebound
from game.sim.combat.steering import home, leave
from game.sim.motion.movement import RAM_LOCK
from game.sim.unit import Gun, Unit
from game.sim.vectors import ahead
from game.sim.walls import first_wall
from game.sim.world import Body, Shot, World
from game.view.reflections import mirrors_of
from game.view.tells import glows_at_muzzle
from game.view.views import AimView, WarningView
from game.view.wedge import Outline, fixed_walls, sweep_left, wedges

_MOST_BOUNCES = 12  # A warning follows a shot through at most this many.
_TANGLE = 4  # With more hulls than this firing beams, nobody can follow the edge of one wedge.
_CURVE_TICKS = 3  # A curve is drawn in chords this long.


class ShotPath(NamedTuple):
    path: tuple[Point, ...]
    bounce: Point | None  # The first bounce, if there is one.
    ends_on: Body | None
    side: Side = "front"  # Of the body that it ends on.


def shot_path(world: World, unit: Unit, gun: Gun, cannon: Cannon, most_bounces: int) -> ShotPath:
    """Follow a shot that is fired now, as if nothing else moved."""
    shot = new_shot(cannon, unit, *muzzle(unit.box, gun.mount))
    path, first_bounce, ticks_left = [(shot.x, shot.y)], None, float(shot.life)
    bodies, boxes = _in_the_way(world, shot)
    while ticks_left > 0:
        # A curving shot is flown tick by tick, and a straight one in a single stride.
        leaving = shot.leaving
        stride = min(ticks_left, 1) if home(world, shot) else ticks_left
        if shot.leaving != leaving:
            bodies, boxes = _in_the_way(world, shot)
        end = shot.x + shot.dx * stride, shot.y + shot.dy * stride
        if (found := first_box_hit((shot.x, shot.y), end, boxes)) is None:
            shot.x, shot.y = end
            ticks_left -= stride
            if ticks_left <= 0 or int(ticks_left) % _CURVE_TICKS == 0:
                path.append(end)
            continue
        body, hit = bodies[found[0]], found[1]
        path.append(hit.point)
        kind = rebound(shot, body, hit)
        if kind is Rebound.NONE:
            return ShotPath(tuple(path), first_bounce, body, hit.side)
        if shot.bounces == most_bounces:
            break
        leave(world, shot, body, hit, kind)
        bodies, boxes = _in_the_way(world, shot)
        first_bounce = first_bounce or hit.point
        ticks_left -= stride * hit.t
    return ShotPath(tuple(path), first_bounce, None)


def _in_the_way(world: World, shot: Shot) -> tuple[list[Body], list[Box]]:
    bodies: list[Body] = [*world.walls, *[unit for unit in world.units if unit.team != shot.team]]
    if shot.leaving:
        bodies = [body for body in bodies if body.id != shot.leaving]
    return bodies, [body.box for body in bodies]


def aim_line(world: World, unit: Unit) -> AimView | None:
    """The aim line of a unit's first cannon, or None if it has no cannon."""
    for gun in unit.guns:
        if isinstance(gun.weapon, Cannon):
            path, bounce, ends_on, side = shot_path(world, unit, gun, gun.weapon, most_bounces=1)
            if not isinstance(ends_on, Unit) or ends_on.team == unit.team:
                return AimView(unit.id, unit.team, path, False, bounce)
            kind = hit_kind(side, bounces=bounce is not None, by_own_side=False)
            return AimView(unit.id, unit.team, path, True, bounce, kind, ends_on.id, side)
    return None


def warnings(world: World, unit: Unit, armed: bool = True) -> list[WarningView]:
    """The lines of the attacks that a unit is preparing. With `armed`, a charged laser gets a line too."""
    views = [_charge_line(world, unit)] if unit.dash.windup else []
    for gun in unit.guns:
        weapon = gun.weapon
        ready = armed and unit.laser.charges and gun.mount.trigger == "laser" and gun.stage != "burning"
        if ready and isinstance(weapon, Beam):
            arms = beam_arms(obstacles_of(world), unit.box, emitter_of(unit, gun, weapon))
            views += [_armed_line(world, unit, arm) for arm in arms]
        if not weapon.warning or gun.stage not in ("warning", "burning") or glows_at_muzzle(gun):
            continue
        burning = gun.stage == "burning"
        locked = burning or gun.left <= ticks(weapon.lock)
        progress = 1.0 if burning else gun.progress
        if isinstance(weapon, Beam):
            obstacles, emitter = obstacles_of(world), emitter_of(unit, gun, weapon)
            outlines: tuple[Outline, ...] = ()
            if locked:
                walls, mirrors = fixed_walls(world), mirrors_of(world)
                outlines = wedges(walls, unit.box, emitter, sweep_left(gun), _is_tangled(world), mirrors)
            for arm in beam_arms(obstacles, unit.box, emitter):
                views.append(WarningView(unit.id, unit.team, "beam", arm.path, progress, locked, outlines))
                outlines = ()  # The first arm carries the wedges of both.
        elif isinstance(weapon, Cannon) and weapon.destroys_owner:
            views.append(WarningView(unit.id, unit.team, "burst", (unit.box.center,), progress, True))
        elif isinstance(weapon, Cannon):
            path = shot_path(world, unit, gun, weapon, _MOST_BOUNCES).path
            views.append(WarningView(unit.id, unit.team, "shot", path, progress, locked))
    return views


def _armed_line(world: World, unit: Unit, arm: Arm) -> WarningView:
    """The line of a charged laser. Its targets are worked out only for a person, as no AI looks at them."""
    targets = [
        other.id
        for other in (() if unit.blueprint.pilot in world.content.pilots else world.units)
        if other.team != unit.team
        and (near := lanes_near(arm.lanes, other.box.center, other.radius))
        and first_touch(near, other.box)
    ]
    return WarningView(unit.id, unit.team, "armed", arm.path, 1.0, False, targets=tuple(targets))


def _is_tangled(world: World) -> bool:
    """Whether the field is so busy that rough wedges, which are cheaper, will do."""
    if len(world.units) > CROWD:
        return True
    firing = {
        unit.id
        for unit in world.units
        for gun in unit.guns
        if gun.stage in ("warning", "burning") and isinstance(gun.weapon, Beam)
    }
    return len(firing) > _TANGLE


def _charge_line(world: World, unit: Unit) -> WarningView:
    """The line along which a rammer is about to dash."""
    center, spec = unit.box.center, unit.spec
    end = ahead(center, unit.box.angle, spec.dash.speed * spec.dash.time + math.ceil(unit.radius))
    if found := first_wall(world, center, end):
        end = found[1].point
    progress = 1 - unit.dash.windup / max(ticks(spec.dash.warning), 1)
    return WarningView(unit.id, unit.team, "ram", (center, end), progress, unit.dash.windup <= RAM_LOCK)
