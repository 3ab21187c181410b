"""Lines that predict a hit: a player's aim line, and the warnings of attacks.

They call the same code that decides the real hit, because a second copy of the rules would drift and the lines would
lie.
"""

import math
from typing import Literal, NamedTuple

from msgspec.structs import replace

from game.collision import Box
from game.collision.segments import first_box_hit
from game.collision.shapes import SIDES, Point, Side
from game.content.constants import CROWD, ticks
from game.content.specs import Beam, Cannon, Launcher, Team
from game.sim.combat.angles import hit_kind
from game.sim.combat.beams import Arm, beam_arms, emitter_of, first_touch, lanes_near, obstacles_of
from game.sim.combat.blows import Blow
from game.sim.combat.firing import muzzle, new_shot, pellet_angles
from game.sim.combat.openings import finds_weak_side, rings_on_armor
from game.sim.combat.ricochet import Rebound, rebound
from game.sim.combat.shot_steering import home, leave, passes, split_off
from game.sim.combat.stalls import blow_is_attack, charge_is_locked, may_soon_be_stalled, ticks_open, will_be_stalled
from game.sim.spawning.units import scaled
from game.sim.unit import Gun, Unit
from game.sim.vectors import ahead
from game.sim.walls import first_wall
from game.sim.world import Body, Shot, Threat, World
from game.view.reflections import walls_ahead
from game.view.tells import glows_at_muzzle
from game.view.views import AimView, WarningView
from game.view.wedge import Outline, fixed_walls, sweep_left, wedges

_MOST_BOUNCES = 12  # A warning follows a shot through at most this many.
_TANGLE = 4  # With more hulls than this firing beams, nobody can follow the edge of one wedge.
_HALL_OF_MIRRORS = 12  # Nor can anybody among more mirrors and prisms than this.
_UNFOLDING = 6  # Ticks. Among mirrors, a whole wedge takes a frame to work out.
_RING_CORNERS = 32
_CURVE_TICKS = 3  # A curve is drawn in chords this long.
_LAUNCH_LINE = 46.0  # How far out of its bay the warning of a launch reaches.

# How much of a locked beam's wedge to show. An unfolding one opens like a fan in the first ticks of its lock, which
# spreads the work over them. That would mislead wherever time stands still.
Wedge = Literal["whole", "unfolding", "none"]


class ShotPath(NamedTuple):
    path: tuple[Point, ...]
    bounce: Point | None  # The first bounce, if there is one.
    ends_on: Body | None
    side: Side = "front"  # Of the body that it ends on.
    flight: int = 0  # The ticks that the shot takes to reach that body.
    twin: "tuple[Shot, ShotPath] | None" = None  # The shot that a prism lets through, and its path from the muzzle.


def shot_path(world: World, shot: Shot, most_bounces: int, hulls: bool = True) -> ShotPath:
    """Flies a shot that is not in the world, as if nothing else moved. Without `hulls`, only walls are in its way."""
    return _fly_on(world, shot, most_bounces, hulls, [(shot.x, shot.y)], None, shot.life)


def _fly_on(
    world: World,
    shot: Shot,
    most_bounces: int,
    hulls: bool,
    path: list[Point],
    first_bounce: Point | None,
    ticks_left: float,
) -> ShotPath:
    """Flies the rest of a path that has been begun."""
    (bodies, boxes), twin = _in_the_way(world, shot, hulls), None
    while ticks_left > 0:
        # A curving shot is flown tick by tick, and a straight one in a single stride.
        leaving = shot.leaving
        stride = min(ticks_left, 1) if home(world, shot) else ticks_left
        if shot.leaving != leaving:
            bodies, boxes = _in_the_way(world, shot, hulls)
        end = shot.x + shot.dx * stride, shot.y + shot.dy * stride
        if (found := first_box_hit((shot.x, shot.y), end, boxes)) is None:
            shot.x, shot.y = end
            ticks_left -= stride
            if ticks_left <= 0 or int(ticks_left) % _CURVE_TICKS == 0:
                path.append(end)
            continue
        body, hit = bodies[found[0]], found[1]
        path.append(hit.point)
        ticks_left -= stride * hit.t
        kind = rebound(shot, body, hit)
        if kind is Rebound.NONE:
            return ShotPath(tuple(path), first_bounce, body, hit.side, math.ceil(shot.life - ticks_left), twin)
        if other := split_off(shot, body, hit):
            twin = other, _fly_on(world, other, most_bounces, hulls, path[:-1], first_bounce, ticks_left)
        if shot.bounces == most_bounces:
            break
        leave(world, shot, body, hit, kind)
        bodies, boxes = _in_the_way(world, shot, hulls)
        first_bounce = first_bounce or hit.point
    return ShotPath(tuple(path), first_bounce, None, twin=twin)


def _in_the_way(world: World, shot: Shot, hulls: bool) -> tuple[list[Body], list[Box]]:
    walls, enemies = world.walls, world.roster().enemies[shot.team] if hulls else []
    if shot.leaving or shot.split:
        walls = [wall for wall in walls if wall.id != shot.leaving and not (shot.split and passes(shot, wall))]
        enemies = [unit for unit in enemies if unit.id != shot.leaving and not passes(shot, unit)]
    bodies: list[Body] = [*walls, *enemies]
    return bodies, [body.box for body in bodies]


def aim_lines(world: World, unit: Unit) -> list[AimView]:
    """The aim line of a unit's first cannon, if it has one. Where a prism splits the shot, each half has a line."""
    for gun in unit.guns:
        if isinstance(cannon := gun.weapon, Cannon):
            point, angle = muzzle(unit.box, gun.mount)
            tries = volley = _try_shot(world, new_shot(cannon, unit, point, angle, gun.cause))
            decided = any(each.opening or each.wakes for each in tries)
            if cannon.pellets > 1 and not decided and any(map(may_soon_be_stalled, world.units)):
                pellets = [
                    new_shot(cannon, unit, point, way, gun.cause)
                    for way in pellet_angles(cannon, angle, cannon.pellets)
                ]
                volley = [each for pellet in pellets for each in _try_shot(world, pellet)]
            wakes = any(each.wakes for each in volley) and not any(each.opening for each in volley)
            return [_aim_view(unit, each.line, each.opening, wakes) for each in tries]
    return []


def _aim_view(unit: Unit, line: ShotPath, opening: bool, wakes: bool) -> AimView:
    if not isinstance(target := line.ends_on, Unit) or target.team == unit.team:
        return AimView(unit.id, unit.team, line.path, False, line.bounce, wakes=wakes)
    kind = hit_kind(line.side, bounces=line.bounce is not None, by_own_side=False)
    return AimView(unit.id, unit.team, line.path, True, line.bounce, kind, target.id, line.side, opening, wakes)


class _TriedShot(NamedTuple):
    line: ShotPath
    opening: bool = False
    wakes: bool = False


def _try_shot(world: World, shot: Shot) -> list[_TriedShot]:
    """Follows a player's shot, and its twin if it has one."""
    team = shot.team
    line = shot_path(world, shot, most_bounces=1)
    return [_judged(world, team, shot, line), *([_judged(world, team, *line.twin)] if line.twin else [])]


def _judged(world: World, team: Team, shot: Shot, line: ShotPath) -> _TriedShot:
    """Asks the rules what a shot that `team` fired would do to a stall, by the time that it arrives."""
    if not isinstance(target := line.ends_on, Unit) or target.status.shield or line.side in target.sealed:
        return _TriedShot(line)
    blow = Blow(
        shot.owner, shot.weapon, shot.damage, line.path[-2], 0, 0, bounces=shot.bounces, cause=shot.cause, actor=shot
    )
    if target.team == team:  # A mirror plate has sent it back, and an enemy that hurts its target does not stall.
        mirror = world.unit(shot.owner)
        wakes = mirror is not None and blow_is_attack(mirror, blow) and will_be_stalled(mirror, line.flight)
        return _TriedShot(line, wakes=wakes)
    side, stalled = SIDES.index(line.side), will_be_stalled(target, line.flight)
    opening = (stalled or ticks_open(target) > line.flight) and finds_weak_side(world, target, side, blow)
    return _TriedShot(line, opening, stalled and not opening and rings_on_armor(target, side, blow))


def would_wake(world: World, unit: Unit) -> bool:
    """Whether the unit's aim line shows that firing now would wake a stalled enemy."""
    return any(map(may_soon_be_stalled, world.units)) and any(aim.wakes for aim in aim_lines(world, unit))


def warnings(world: World, unit: Unit, armed: bool = True, wedge: Wedge = "whole") -> list[WarningView]:
    """The lines of the attacks that a unit is preparing. With `armed`, a charged laser gets a line too."""
    views = [_charge_line(world, unit)] if unit.dash.windup else []
    if unit.is_rival:
        views += [_mark(unit, threat) for threat in world.threats if threat.owner == unit.id]
        armed = False  # Its laser warns before it fires, so a charge in store is no threat yet.
    for gun in unit.guns:
        weapon = gun.weapon
        ready = armed and unit.laser.charges and gun.mount.trigger == "laser" and gun.stage != "burning"
        if ready and isinstance(weapon, Beam):
            arms = beam_arms(obstacles_of(world), unit.box, emitter_of(unit, gun, weapon))
            views += [line for arm in arms for line in _armed_lines(world, unit, arm)]
        if not weapon.warning or gun.stage not in ("warning", "burning") or glows_at_muzzle(gun):
            continue
        burning = gun.stage == "burning"
        locked = burning or gun.left <= ticks(weapon.lock)
        progress = 1.0 if burning else gun.progress
        if isinstance(weapon, Beam):
            obstacles, emitter = obstacles_of(world), emitter_of(unit, gun, weapon)
            outlines: tuple[Outline, ...] = ()
            if locked and wedge != "none":
                walls, coming = fixed_walls(world), walls_ahead(world, 0 if burning else gun.left)
                sweep = sweep_left(gun, unit.traits.beam_time) * (_unfolded(gun) if wedge == "unfolding" else 1.0)
                outlines = wedges(walls, unit.box, emitter, sweep, _is_tangled(world), coming)
            for path in [path for arm in beam_arms(obstacles, unit.box, emitter) for path in arm.paths]:
                views.append(WarningView(unit.id, unit.team, "beam", path, progress, locked, outlines))
                outlines = ()  # The first line carries the wedges of them all.
        elif isinstance(weapon, Cannon) and weapon.destroys_owner:
            views.append(WarningView(unit.id, unit.team, "burst", (unit.box.center,), progress, True))
        elif isinstance(weapon, Cannon):
            views += _pellet_lines(world, unit, gun, weapon, locked)
        elif isinstance(weapon, Launcher):
            bay, angle = muzzle(unit.box, gun.mount)
            path = bay, ahead(bay, angle, _LAUNCH_LINE)
            views.append(WarningView(unit.id, unit.team, "launch", path, progress, locked))
    return views


def _unfolded(gun: Gun) -> float:
    """The share of its wedge that a locked beam shows. With a short lock, all of it must show at once."""
    lock = ticks(gun.weapon.lock)
    if gun.stage == "burning" or lock < 3 * _UNFOLDING:
        return 1.0
    return min((lock - gun.left + 1) / _UNFOLDING, 1.0)


def _pellet_lines(world: World, unit: Unit, gun: Gun, cannon: Cannon, locked: bool) -> list[WarningView]:
    """A line for each pellet. They pass through hulls, or the floor behind a pilot would look safe to back into."""
    point, angle = muzzle(unit.box, gun.mount)
    is_fan, lines = cannon.pellets > 1, []
    bounces = 0 if is_fan and not locked else _MOST_BOUNCES  # The bounces of a moving fan would flail over the field.
    for way in pellet_angles(cannon, angle, cannon.pellets):
        line = shot_path(world, new_shot(cannon, unit, point, way), bounces, hulls=False)
        lines += [
            WarningView(unit.id, unit.team, "fan" if is_fan else "shot", half.path, gun.progress, locked)
            for half in ([line, line.twin[1]] if line.twin else [line])
        ]
    return lines


def _mark(unit: Unit, threat: Threat) -> WarningView:
    """The strip or the circle that a rival's card is about to strike. A solid line would pass for the ray itself."""
    start, end, radius, progress = threat.start, threat.end, threat.radius, 1 - threat.left / threat.duration
    if start == end:
        ring = tuple(ahead(start, math.tau * corner / _RING_CORNERS, radius) for corner in range(_RING_CORNERS))
        return WarningView(unit.id, unit.team, "burst", (start,), progress, True, (ring,))
    corners = (start, -radius), (end, -radius), (end, radius), (start, radius)
    strip = tuple(ahead(point, threat.angle + math.pi / 2, across) for point, across in corners)
    return WarningView(unit.id, unit.team, "shot", (start, end), progress, False, (strip,))


def _armed_lines(world: World, unit: Unit, arm: Arm) -> list[WarningView]:
    """The lines of a charged laser. Its targets are worked out only for a person, as no AI looks at them."""
    targets = [
        other.id
        for other in (() if unit.blueprint.pilot in world.content.pilots else world.units)
        if other.team != unit.team
        and (near := lanes_near(arm.lanes, other.box.center, other.radius))
        and first_touch(near, other.box)
    ]
    first, *forks = [WarningView(unit.id, unit.team, "armed", path, 1.0, False) for path in arm.paths]
    return [replace(first, targets=tuple(targets)), *forks]


def _is_tangled(world: World) -> bool:
    """Whether the field is so busy that rough wedges, which are cheaper, will do."""
    if len(world.units) > CROWD or len(world.layout.reflecting) > _HALL_OF_MIRRORS:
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
    length = spec.dash.speed * scaled(spec.dash.time, unit.traits.dash_time)
    end = ahead(center, unit.box.angle, length + math.ceil(unit.radius))
    if found := first_wall(world, center, end):
        end = found[1].point
    progress = 1 - unit.dash.windup / max(ticks(spec.dash.warning), 1)
    return WarningView(unit.id, unit.team, "ram", (center, end), progress, charge_is_locked(unit))
