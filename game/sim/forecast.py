"""Lines that predict a hit: a player's aim line and every warning. They call the geometry that decides it."""

import math

from game.collision import Box
from game.collision.segments import first_box_hit
from game.collision.shapes import Point, corners
from game.sim.arena import first_wall
from game.sim.beams import BEAM_REACH, beam_arms, half_width, path_of
from game.sim.constants import DT, FIELD_HEIGHT, FIELD_WIDTH, ticks
from game.sim.movement import RAM_LOCK
from game.sim.ricochet import Rebound, lifted, rebound, reflect
from game.sim.specs import Beam, Cannon
from game.sim.vectors import ahead, bearing, wrap
from game.sim.views import AimView, WarningView
from game.sim.weapons import muzzle
from game.sim.world import Body, Gun, Stage, Unit, World

_FIELD_CORNERS = ((0.0, 0.0), (FIELD_WIDTH, 0.0), (FIELD_WIDTH, FIELD_HEIGHT), (0.0, FIELD_HEIGHT))
_GRAZE = 1e-4


def shot_path(world: World, unit: Unit, gun: Gun, cannon: Cannon) -> tuple[tuple[Point, ...], Body | None]:
    """Where a shot would go if nothing moved, to the end of its first bounce, and what it would end on."""
    bodies: list[Body] = [*world.walls, *(other for other in world.units if other.team != unit.team)]
    boxes = [body.box for body in bodies]
    start, angle = muzzle(unit.box, gun.mount)
    end = ahead(start, angle, cannon.reach)
    if (first := first_box_hit(start, end, boxes)) is None:
        return (start, end), None
    index, hit = first
    direction = math.cos(angle), math.sin(angle)
    if rebound(bodies[index], hit, direction, unit.traits, ricochets=0) is Rebound.NONE:
        return (start, hit.point), bodies[index]
    dx, dy = reflect(direction, hit.normal)
    end = ahead(hit.point, math.atan2(dy, dx), cannon.reach * (1 - hit.t))
    if (second := first_box_hit(lifted(hit), end, boxes, index)) is None:
        return (start, hit.point, end), None
    return (start, hit.point, second[1].point), bodies[second[0]]


def aim_line(world: World, unit: Unit) -> AimView | None:
    for gun in unit.guns:
        if isinstance(gun.weapon, Cannon):
            path, body = shot_path(world, unit, gun, gun.weapon)
            return AimView(unit.id, unit.team, path, on_target=isinstance(body, Unit))
    return None


def sweep_left(gun: Gun) -> float:
    """How far, either way, a locked or burning beam can still turn."""
    burn = ticks(gun.weapon.burn) if isinstance(gun.weapon, Beam) and gun.stage is Stage.WARNING else 0
    return math.radians(gun.weapon.sweep) * DT * (min(gun.left, ticks(gun.weapon.lock)) + burn if burn else gun.left)


def warnings(world: World, unit: Unit) -> list[WarningView]:
    views = []
    if unit.windup:
        center, spec = unit.box.center, unit.spec
        end = _stopped(world, center, unit.box.angle, spec.dash_speed * spec.dash_time + unit.radius)
        progress = 1 - unit.windup / max(ticks(spec.dash_warning), 1)
        views.append(WarningView(unit.id, unit.team, "ram", (center, end), progress, unit.windup <= RAM_LOCK, ()))
    for gun in unit.guns:
        weapon = gun.weapon
        if not weapon.warning or gun.stage not in (Stage.WARNING, Stage.BURNING):
            continue
        burning = gun.stage is Stage.BURNING
        locked = burning or gun.left <= ticks(weapon.lock)
        progress = 1.0 if burning else gun.progress
        if isinstance(weapon, Beam):
            wedge = _wedge(world, unit, gun, weapon) if locked else ()
            for legs in beam_arms(world, unit.box, gun.mount, weapon):
                views.append(WarningView(unit.id, unit.team, "beam", path_of(legs), progress, locked, wedge))
        elif isinstance(weapon, Cannon) and weapon.destroys_owner:
            views.append(WarningView(unit.id, unit.team, "burst", (unit.box.center,), progress, True, ()))
        elif isinstance(weapon, Cannon):
            path, _ = shot_path(world, unit, gun, weapon)
            views.append(WarningView(unit.id, unit.team, "shot", path, progress, locked, ()))
    return views


def _wedge(world: World, unit: Unit, gun: Gun, beam: Beam) -> tuple[Point, ...]:
    """The outline of the floor that the beam can reach, with its own width, and with the shadows of walls."""
    sweep, width, box = sweep_left(gun), half_width(unit, beam), unit.box
    axis = box.angle + math.radians(gun.mount.angle)
    # The outline bends only at corners, so a ray just either side of each is enough.
    bends = [*_FIELD_CORNERS, *(corner for wall in world.walls if not wall.border for corner in corners(wall.box))]
    turns = [wrap(bearing(box.center, bend) - axis) + graze for bend in bends for graze in (-_GRAZE, _GRAZE)]
    rays = [(-sweep, -width), *((turn, 0.0) for turn in sorted(turns) if abs(turn) < sweep), (sweep, width)]
    near, far = [], []
    for turn, widen in rays:
        origin, angle = muzzle(Box(box.center, box.half_size, box.angle + turn), gun.mount)
        near.append(ahead(origin, angle + math.pi / 2, widen))
        far.append(ahead(_stopped(world, origin, angle, BEAM_REACH), angle + math.pi / 2, widen))
    return near[0], *far, near[-1]


def _stopped(world: World, origin: Point, angle: float, reach: float) -> Point:
    end = ahead(origin, angle, reach)
    return found[1].point if (found := first_wall(world, origin, end)) else end
