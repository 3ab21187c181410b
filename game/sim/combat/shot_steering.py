"""Shots that turn: off a surface, and toward an enemy. The aim line flies a shot through these too."""

import math
from copy import copy

from msgspec.structs import replace

from game.collision import Hit
from game.collision.shapes import SIDES, Point
from game.content.constants import DT
from game.sim.combat.ricochet import LIFT, Rebound, has_open_side, lifted, reflect
from game.sim.spawning.units import scaled
from game.sim.unit import Cause, Unit
from game.sim.vectors import bearing, box_between, clamp, wrap
from game.sim.world import Body, Shot, Wall, World

RETURNED = 0.6  # The share of its speed and damage that a shot keeps when a mirror plate returns it.
KICK = 1.5  # The first bumper that a shot meets multiplies its speed and its damage by this.
FORGIVEN = math.radians(12)  # A ricochet that a card bends further than this has found its own target, and is unaimed.
AIMED_RICOCHETS = 2  # Nobody plans a longer path than this, so a shot that ricochets more often is a stray.
HOMING_CONE = math.radians(35)
_LOOK_EVERY = 5  # Ticks. A late build has hundreds of curving shots, and each look goes through every unit.
_ON_COURSE = 1e-6
_HEAD_START = 1.0  # How much farther than a moving face, in a tick, a shot travels as it leaves that face.


def passes(shot: Shot, body: Body) -> bool:
    """A shot flies through its own side, and through a unit that it has already pierced or has burst out of.

    Once it has split it also flies through prisms, or a few of them would fill the field with shots.
    """
    if isinstance(body, Wall):
        return shot.split and body.spec.kind == "prism"
    return body.team == shot.team or body.id in shot.pierced or body.id == shot.spares


def split_off(shot: Shot, body: Body, hit: Hit) -> Shot | None:
    """Returns the twin that flies straight on, if the body is a prism. The shot itself is about to bounce."""
    if not (isinstance(body, Wall) and body.spec.kind == "prism"):
        return None
    shot.split = True
    twin = copy(shot)
    (twin.x, twin.y), twin.counts, twin.leaving = hit.point, False, 0
    return twin


def home(world: World, shot: Shot) -> bool:
    """Curves a homing shot toward an enemy for one tick, and says whether it turned."""
    if not shot.traits.homing:
        return False
    if shot.homed % _LOOK_EVERY == 0:
        shot.quarry = _nearest_to_line(world, shot, HOMING_CONE)
    shot.homed += 1
    if not shot.quarry or not _bend(shot, shot.quarry, HOMING_CONE, math.radians(shot.traits.homing) * DT):
        return False
    shot.curved += math.radians(shot.traits.homing) * DT
    if shot.leaving < 0:  # Walls have negative ids.
        shot.leaving = 0  # The shot may curve back into the wall that it left.
    return True


def leave(world: World, shot: Shot, body: Body, hit: Hit, kind: Rebound) -> None:
    """Sends a shot on from a bounce. A mirror plate makes it a shot of the unit that returns it."""
    if kind is Rebound.MIRROR and isinstance(body, Unit):
        card = body.blueprint.card_with("mirror")
        take_over(shot, body, Cause(card, shot.cause.depth, aimed=shot.cause.aimed))
        shot.dx, shot.dy, shot.damage = shot.dx * RETURNED, shot.dy * RETURNED, shot.damage * RETURNED
    elif isinstance(body, Wall) and body.spec.kind == "bumper" and not shot.kicked:
        shot.dx, shot.dy, shot.damage, shot.kicked = shot.dx * KICK, shot.dy * KICK, shot.damage * KICK, True
    shot.dx, shot.dy = reflect((shot.dx, shot.dy), hit.normal)
    shot.x, shot.y = lifted(hit)
    shot.leaving, shot.straight, shot.homed = body.id, 0, 0
    shot.bounces += 1
    shot.ricochets += kind is Rebound.GLANCE
    # A gun that a card adds is pointed at what lies before it. Where its misses come off the walls is luck.
    if shot.ricochets > AIMED_RICOCHETS or (shot.cause.card and isinstance(body, Wall)):
        shot.cause = replace(shot.cause, aimed=False)
    if shot.traits.seek:
        cone, pointed = math.radians(shot.traits.seek), math.atan2(shot.dy, shot.dx)
        _bend(shot, _nearest_to_line(world, shot, cone, away=hit.normal), cone, math.pi)
        if abs(wrap(math.atan2(shot.dy, shot.dx) - pointed)) > FORGIVEN:
            shot.cause = replace(shot.cause, aimed=False)


def take_over(shot: Shot, unit: Unit, cause: Cause) -> None:
    """Makes an enemy's shot the unit's own, with all that its cards give to a fresh one."""
    shot.owner, shot.team, shot.traits, shot.effects = unit.id, unit.team, unit.traits, unit.effects
    shot.cause, shot.counts, shot.boosts, shot.pierced, shot.ricochets = cause, False, (), (), 0
    if cause.card:  # An enemy's mirror adds nothing, or a late round would multiply the player's own damage.
        shot.damage = scaled(shot.damage, unit.traits.damage)


def outrun(shot: Shot, body: Body, hit: Hit, time: float) -> None:
    """Puts a shot just off a moving face at fraction `time` of the tick, leaving faster than the face follows."""
    before, after, (nx, ny) = body.before, body.box, hit.normal
    center_x, center_y = box_between(before, after, time).center
    x, y = hit.point[0] - center_x, hit.point[1] - center_y
    # A contact with a turning box is only found to within a tolerance, so the point may lie under the face.
    lift = after.half_size[SIDES.index(hit.side) % 2] - (x * nx + y * ny) + LIFT
    shot.x, shot.y = hit.point[0] + nx * lift, hit.point[1] + ny * lift

    # The face's speed along its normal is (slide + turn x offset) . n
    slide = (after.center[0] - before.center[0]) * nx + (after.center[1] - before.center[1]) * ny
    face_speed = slide + wrap(after.angle - before.angle) * (x * ny - y * nx)
    dx, dy = reflect((shot.dx, shot.dy), hit.normal)
    push = max(face_speed + _HEAD_START - (dx * nx + dy * ny), 0.0)
    shot.dx, shot.dy = dx + nx * push, dy + ny * push


def rotate(shot: Shot, angle: float) -> None:
    cos, sin = math.cos(angle), math.sin(angle)
    shot.dx, shot.dy = shot.dx * cos - shot.dy * sin, shot.dx * sin + shot.dy * cos


def _nearest_to_line(world: World, shot: Shot, cone: float, away: Point = (0.0, 0.0)) -> Point | None:
    """Where the enemy nearest the shot's line is, if one is in the cone and on the `away` side."""
    x, y, dx, dy = shot.x, shot.y, shot.dx, shot.dy
    # The cosine of the angle to an enemy, times the shot's speed, is (to . d) / |to|. The largest is the nearest.
    best, quarry = math.cos(min(cone, math.pi)) * math.hypot(dx, dy), None
    for unit in world.roster().enemies[shot.team]:
        unit_x, unit_y = unit.box.center
        to_x, to_y = unit_x - x, unit_y - y
        along = (to_x * dx + to_y * dy) / (math.hypot(to_x, to_y) or 1.0)
        if along <= best or to_x * away[0] + to_y * away[1] < 0:
            continue
        if unit.id != shot.leaving and not passes(shot, unit) and has_open_side(unit):
            best, quarry = along, unit.box.center
    return quarry


def _bend(shot: Shot, goal: Point | None, cone: float, most: float) -> bool:
    """Turns a shot by up to `most` toward a point that is within the cone, and says whether it turned."""
    error = wrap(bearing((shot.x, shot.y), goal) - math.atan2(shot.dy, shot.dx)) if goal else 0.0
    if bends := _ON_COURSE < abs(error) < cone:
        rotate(shot, clamp(error, most))
    return bends
