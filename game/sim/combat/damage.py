"""The one place where armor is lowered."""

import math
from typing import NamedTuple

from game.collision import Hit
from game.collision.shapes import SIDES, Point, Side
from game.content.specs.effects import Means, Trigger
from game.sim.combat.angles import hit_kind, reward_hit
from game.sim.combat.triggers import trigger
from game.sim.events import PlateBroke, Struck
from game.sim.vectors import ahead
from game.sim.world import OWN, Actor, Cause, Occasion, Shot, Unit, World

_DUST = 1e-9  # Sums of a beam's ticks round, and must not leave a unit alive on a crumb.


class Blow(NamedTuple):
    shooter: int
    weapon: str
    damage: float
    origin: Point
    angle: float
    length: float
    beam: bool = False
    bounces: int = 0
    first: bool = False
    cause: Cause = OWN
    actor: Actor | None = None  # Whose effects it sets off.

    @property
    def means(self) -> Means:
        return "shot" if isinstance(self.actor, Shot) else "beam" if self.beam else "ram"


def strike(world: World, target: Unit, hit: Hit, blow: Blow) -> None:
    """Take the damage from the struck plate, then from the core."""
    if target.core <= 0 or target.shield or hit.side in target.sealed or world.ceasefire:
        return
    side = SIDES.index(hit.side)
    damage = blow.damage
    if blow.bounces and isinstance(blow.actor, Shot):
        damage *= 1 + blow.actor.traits.bank_damage
    plate_loss = min(target.plates[side], damage)
    core_loss = min(target.core, damage - plate_loss)
    target.plates[side] -= plate_loss
    target.core -= core_loss
    target.since_hit = 0
    struck = Struck(
        unit=blow.shooter,
        team=target.team,
        target=target.id,
        weapon=blow.weapon,
        side=hit.side,
        damage=plate_loss + core_loss,
        core_damage=core_loss,
        point=hit.point,
        normal=hit.normal,
        origin=blow.origin,
        angle=blow.angle,
        length=blow.length,
        beam=blow.beam,
        bounces=blow.bounces,
        first=blow.first,
        card=blow.cause.card,
        kind=hit_kind(hit.side, blow.bounces, by_own_side=blow.actor is not None and blow.actor.team == target.team),
        plated=any(target.full_plates),
    )
    world.events.append(struck)
    if plate_loss and target.plates[side] < _DUST:
        target.plates[side] = 0.0
        world.events.append(PlateBroke(target.id, target.team, hit.side, _edge(target, hit.side)))
    if target.core < _DUST:
        target.core, target.fatal_blow = 0.0, struck
        _trigger_on_blow(world, "kill", blow, hit, target.box.center)
    reward_hit(world, target, struck)


def _trigger_on_blow(world: World, name: Trigger, blow: Blow, hit: Hit, point: Point) -> None:
    if blow.actor and blow.actor.effects:
        trigger(world, Occasion(name, blow.actor, blow.cause, point, blow.angle, hit.normal, blow.bounces, blow.means))


def scuttle(unit: Unit) -> None:
    """Destroy a unit with no blow, so that nobody scores it: a spent mine, or a target that is no longer needed."""
    unit.core = 0.0


def _edge(unit: Unit, side: Side) -> tuple[Point, Point]:
    index = SIDES.index(side)
    outward = unit.box.angle + index * math.pi / 2
    out, along = unit.box.half_size[index % 2], unit.box.half_size[1 - index % 2]
    middle = ahead(unit.box.center, outward, out)
    return ahead(middle, outward - math.pi / 2, along), ahead(middle, outward + math.pi / 2, along)
