"""Shots in flight, and what happens at each contact: a bounce, a blow, or the end of the shot."""

import heapq
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from game.collision.shapes import Point
from game.content.constants import DT
from game.content.specs import Cannon, Team, Traits
from game.sim.combat.damage import Blow, strike
from game.sim.combat.ricochet import Rebound, rebound
from game.sim.combat.steering import home, leave, outrun, rotate
from game.sim.combat.sweeps import Contact, advance, within_reach
from game.sim.events import Absorbed, Ricochet
from game.sim.spawning.units import scaled
from game.sim.terrain.walls import wear
from game.sim.world import Body, Shot, Unit, Wall, World

MIRROR_WEAR = 0.35  # The share of a shot's damage that a mirror plate takes in returning it.
RETURNED = 0.6  # The share of its speed and damage that a returned shot keeps.
SPLIT_ANGLE = math.radians(13)
_BOUNCES_A_TICK = 8  # Enough for a sharp corner. A shot that needs more is wedged between two bodies, and ends there.


def new_shot(weapon: Cannon, owner: int, team: Team, traits: Traits, point: Point, angle: float) -> Shot:
    travel = weapon.speed * DT
    dx, dy = math.cos(angle) * travel, math.sin(angle) * travel
    life = max(round(weapon.reach / travel), 1)
    return Shot(*point, dx, dy, owner, team, weapon.name, scaled(weapon.damage, traits.damage), traits, life)


def fly_shots(world: World) -> None:
    """Fly every shot through one tick. Contacts settle in order of time, so a kill goes to the first to arrive."""
    if not world.shots:
        return
    bodies: list[Body] = [*world.walls, *world.units]
    queue: list[tuple[float, int, Contact]] = []
    tie_break = count()
    bounces: Counter[Shot] = Counter()

    def queue_next_contacts(shots: Sequence[Shot], among: Sequence[Body], since: float) -> None:
        for contact in advance(shots, among, since):
            heapq.heappush(queue, (contact.time, next(tie_break), contact))

    for shot in world.shots:
        shot.straight += 1
        shot.life -= 1
        if shot.traits.homing:
            home(world, shot)
    queue_next_contacts(world.shots, bodies, 0.0)

    while queue:
        time, _, contact = heapq.heappop(queue)
        shot = contact.shot
        may_bounce = not contact.from_inside and bounces[shot] < _BOUNCES_A_TICK
        if may_bounce and (onward := _bounce(world, contact)):
            bounces[shot] += 1
        else:
            onward = _land(world, contact)
        if onward:
            queue_next_contacts(onward, within_reach(bodies, shot), time)

    # Spent shots go last, so that their final segment counts too.
    world.shots = [shot for shot in world.shots if shot.life > 0]


def _bounce(world: World, contact: Contact) -> list[Shot]:
    """Returns the shots that fly on, or none if the surface does not turn this one."""
    shot, body, hit = contact.shot, contact.body, contact.hit
    if body.id == shot.leaving:
        # The body has caught up with a shot that it turned. That is still the same bounce, and costs neither side.
        outrun(shot, body, hit, contact.time)
        return [shot]
    kind = rebound(body, hit, (shot.dx, shot.dy), shot.traits, shot.ricochets)
    if kind is Rebound.NONE:
        return []
    shooter, team = shot.owner, shot.team
    if kind is Rebound.MIRROR and isinstance(body, Unit):
        strike(world, body, hit, _blow(contact, shot.damage * MIRROR_WEAR, first=False))
        shot.owner, shot.team, shot.traits, shot.counts = body.id, body.team, body.traits, False
        shot.dx, shot.dy, shot.damage = shot.dx * RETURNED, shot.dy * RETURNED, shot.damage * RETURNED
    leave(world, shot, body, hit, kind)
    if body.before != body.box:
        outrun(shot, body, hit, contact.time)
    world.events.append(Ricochet(shooter, team, hit.point, math.atan2(shot.dy, shot.dx), isinstance(body, Unit)))
    return [shot, *_split(world, shot, hit.normal)] if shot.bounces == 1 else [shot]


def _land(world: World, contact: Contact) -> list[Shot]:
    """The shot does its damage. Returns it if it pierces, and so flies on."""
    shot, body, hit = contact.shot, contact.body, contact.hit
    if isinstance(body, Wall):
        wear(body, shot.damage)
        world.events.append(Absorbed(shot.team, hit.point, hit.normal, by_shield=False))
    elif body.shield:
        world.events.append(Absorbed(shot.team, hit.point, hit.normal, by_shield=True))
    else:
        if strike(world, body, hit, _blow(contact, shot.damage, shot.counts)):
            _burst(world, shot, body)
        shot.counts = False
        if len(shot.pierced) < shot.traits.pierce:
            shot.pierced += (body.id,)
            return [shot]
    shot.life = 0
    return []


def _blow(contact: Contact, damage: float, first: bool) -> Blow:
    shot = contact.shot
    angle, length = math.atan2(shot.dy, shot.dx), math.hypot(shot.dx, shot.dy)
    return Blow(shot.owner, shot.weapon, damage, contact.start, angle, length, bounces=shot.bounces, first=first)


def _split(world: World, shot: Shot, normal: Point) -> list[Shot]:
    # The copies fan toward the normal: the other way would lead back into the surface.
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
