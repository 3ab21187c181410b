"""Shots in flight: each tick's segment is swept against every wall and unit as they move."""

import math
import struct
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from game.collision import Box, Hit, first_hits, point_in_box, swept_hit
from game.collision.shapes import Point
from game.sim.arena import wear
from game.sim.constants import DT
from game.sim.damage import Blow, strike
from game.sim.events import Absorbed, Ricochet
from game.sim.ricochet import Rebound, rebound
from game.sim.specs import Cannon, Team, Traits
from game.sim.steering import home, leave, passes, rotate
from game.sim.units import scaled
from game.sim.vectors import box_between
from game.sim.world import Body, Shot, Unit, Wall, World

MIRROR_WEAR = 0.35  # The share of a shot's damage that a mirror plate takes in returning it.
RETURNED = 0.6  # The share of its speed and damage that a returned shot keeps.
SPLIT_ANGLE = math.radians(13)
_CONTACTS_A_TICK = 4  # Enough for any corner; a shot caught between two mirrors waits for the next tick.
# Tables are built through bytes, which numpy reads several times as fast as it does tuples.
_pack_step = struct.Struct("4d").pack
_pack_box = struct.Struct("5d").pack


def new_shot(weapon: Cannon, owner: int, team: Team, traits: Traits, point: Point, angle: float) -> Shot:
    travel = weapon.speed * DT
    dx, dy = math.cos(angle) * travel, math.sin(angle) * travel
    life = max(round(weapon.reach / travel), 1)
    return Shot(*point, dx, dy, owner, team, weapon.name, scaled(weapon.damage, traits.damage), traits, life)


def fly_shots(world: World) -> None:
    if not world.shots:
        return
    for shot in world.shots:
        shot.straight += 1
        shot.life -= 1
        if shot.traits.homing:
            home(world, shot)
    _sweep(world, list(world.shots), [*world.walls, *world.units], 0.0, _CONTACTS_A_TICK)
    # Spent shots go after the sweep, so that a last segment counts too.
    world.shots = [shot for shot in world.shots if shot.life > 0]


def _sweep(world: World, shots: Sequence[Shot], bodies: Sequence[Body], since: float, contacts_left: int) -> None:
    """Fly the shots from fraction `since` of the tick to its end."""

    def ignore(shot_indices: NDArray[np.intp], body_indices: NDArray[np.intp]) -> NDArray[np.bool_]:
        pairs = zip(shot_indices.tolist(), body_indices.tolist(), strict=True)
        return np.array([passes(shots[i], bodies[j]) for i, j in pairs], dtype=bool)

    rest = 1 - since
    table = np.frombuffer(b"".join([_pack_step(s.x, s.y, s.dx, s.dy) for s in shots])).reshape(-1, 4)
    starts = table[:, :2]
    ends = starts + table[:, 2:] * rest
    before = [box_between(body.before, body.box, since) if since else body.before for body in bodies]
    struck, when = first_hits(starts, ends, _rows(before), _rows([body.box for body in bodies]), ignore)
    hitting = (struck >= 0).nonzero()[0].tolist()
    contacts = [(when.item(i), i, struck.item(i), (shots[i].x, shots[i].y)) for i in hitting]
    for shot, x, y in zip(shots, *ends.T.tolist(), strict=True):
        shot.x, shot.y = x, y
    # In order of time, so that the kill goes to the shot that arrived first.
    for _, i, j, start in sorted(contacts):
        shot, body = shots[i], bodies[j]
        hit = swept_hit(start, (shot.x, shot.y), before[j], body.box)
        assert hit is not None, "first_hits and swept_hit agree"
        from_inside = hit.t == 0 and point_in_box(start, before[j])
        if (onward := _meet(world, shot, body, hit, start, from_inside)) and contacts_left:
            _sweep(world, onward, _near(bodies, shot), since + hit.t * rest, contacts_left - 1)


def _rows(boxes: list[Box]) -> NDArray[np.float64]:
    rows = [_pack_box(b.center[0], b.center[1], b.half_size[0], b.half_size[1], b.angle) for b in boxes]
    return np.frombuffer(b"".join(rows)).reshape(-1, 5)


def _near(bodies: Sequence[Body], shot: Shot) -> list[Body]:
    point, travel = (shot.x, shot.y), math.hypot(shot.dx, shot.dy)
    return [
        body
        for body in bodies
        if isinstance(body, Wall)
        or math.dist(body.box.center, point) < body.radius + travel + math.dist(body.before.center, body.box.center)
    ]


def _meet(world: World, shot: Shot, body: Body, hit: Hit, start: Point, from_inside: bool) -> list[Shot]:
    """Settle one contact. Returns the shots that fly on from it."""
    kind = Rebound.NONE if from_inside else rebound(body, hit, (shot.dx, shot.dy), shot.traits, shot.ricochets)
    if kind is not Rebound.NONE:
        return _bounce(world, shot, body, hit, kind, start)
    shot.x, shot.y = hit.point
    if isinstance(body, Wall):
        wear(body, shot.damage)
        world.events.append(Absorbed(shot.team, hit.point, hit.normal, by_shield=False))
    elif body.shield:
        world.events.append(Absorbed(shot.team, hit.point, hit.normal, by_shield=True))
    else:
        if strike(world, body, hit, _blow(shot, start, shot.damage, shot.counts)):
            _burst(world, shot, body)
        shot.counts = False
        if len(shot.pierced) < shot.traits.pierce:
            shot.pierced += (body.id,)
            return [shot]
    shot.life = 0
    return []


def _blow(shot: Shot, start: Point, damage: float, first: bool) -> Blow:
    angle, length = math.atan2(shot.dy, shot.dx), math.hypot(shot.dx, shot.dy)
    return Blow(shot.owner, shot.weapon, damage, start, angle, length, bounces=shot.bounces, first=first)


def _bounce(world: World, shot: Shot, body: Body, hit: Hit, kind: Rebound, start: Point) -> list[Shot]:
    shooter, team = shot.owner, shot.team
    if kind is Rebound.MIRROR and isinstance(body, Unit):
        strike(world, body, hit, _blow(shot, start, shot.damage * MIRROR_WEAR, first=False))
        shot.owner, shot.team, shot.traits, shot.counts = body.id, body.team, body.traits, False
        shot.dx, shot.dy, shot.damage = shot.dx * RETURNED, shot.dy * RETURNED, shot.damage * RETURNED
    leave(world, shot, body, hit, kind)
    onward = [shot]
    if shot.bounces == 1 and shot.traits.split:
        onward += _split(world, shot, hit.normal)
    world.events.append(Ricochet(shooter, team, hit.point, math.atan2(shot.dy, shot.dx), isinstance(body, Unit)))
    return onward


def _split(world: World, shot: Shot, normal: Point) -> list[Shot]:
    # The copies fan toward the normal: the other way would lead into the surface that they ignore.
    way = math.copysign(SPLIT_ANGLE, shot.dx * normal[1] - shot.dy * normal[0])
    copies = [replace(shot, counts=False) for _ in range(min(shot.traits.split, 6))]
    for number, copy in enumerate(copies, 1):
        rotate(copy, way * number)
    world.shots += copies
    return copies


def _burst(world: World, shot: Shot, victim: Unit) -> None:
    weapon = world.content.weapons[world.content.rules.shrapnel]
    if isinstance(weapon, Cannon):
        for number in range(shot.traits.shrapnel):
            angle = math.atan2(shot.dy, shot.dx) + math.tau * number / shot.traits.shrapnel
            piece = new_shot(weapon, shot.owner, shot.team, shot.traits, victim.box.center, angle)
            piece.counts = False
            world.shots.append(piece)
