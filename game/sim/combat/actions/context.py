"""What every action is given, and the few things that they all need: a direction, a target, a blow and a flare."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from game.collision import Hit, segment_hits_box
from game.collision.shapes import Point
from game.content.specs.effects import Aimed
from game.sim.combat.damage import Blow, strike
from game.sim.combat.reach import enemies_in_sight
from game.sim.combat.ricochet import has_open_side
from game.sim.events import Flared, FlareShape
from game.sim.spawning.units import scaled
from game.sim.vectors import ahead, bearing
from game.sim.world import Cause, Trigger, Unit, World


class ActionContext(NamedTuple):
    world: World
    hull: Unit  # Whose effect it is.
    trigger: Trigger
    cause: Cause  # It goes onto all that the action makes.
    level: int = 1  # How many times the card is held. It multiplies the action's damage or its count.

    def direction(self, action: Aimed) -> float | None:
        """None if the action is aimed at an enemy, and there is none in sight."""
        trigger, angle = self.trigger, self.trigger.angle
        if action.aim == "out" and any(trigger.normal):
            angle = math.atan2(trigger.normal[1], trigger.normal[0])
        elif action.aim == "enemy":
            if (enemy := next(self.others(enemies_in_sight(self.world, self.hull, trigger.point)), None)) is None:
                return None
            angle = bearing(trigger.point, enemy.box.center)
        return angle + math.radians(action.turn)

    def others(self, enemies: Iterable[Unit]) -> Iterator[Unit]:
        """Those that can be hurt, apart from the one that it happened to."""
        return (enemy for enemy in enemies if enemy is not self.trigger.target and has_open_side(enemy))

    def strike(self, target: Unit, origin: Point, weapon: str, damage: float) -> None:
        """On the enemy whose hit set the effect off, this is a second strike."""
        follows = self.trigger if target is self.trigger.target else None
        strike_from(self.world, self.hull, target, origin, weapon, damage, self.cause, follows)

    def flare(self, shape: FlareShape, *points: Point, size: float = 0.0) -> None:
        self.world.events.append(Flared(self.hull.id, self.hull.team, shape, points, size, self.cause.color))


def hit_from(target: Unit, origin: Point) -> Hit | None:
    """Where a line to the target's middle meets the side that faces `origin`, which may lie inside it."""
    center = target.box.center
    return segment_hits_box(ahead(center, bearing(origin, center), -target.radius - 1), center, target.box)


def strike_from(
    world: World,
    hull: Unit,
    target: Unit,
    origin: Point,
    weapon: str,
    damage: float,
    cause: Cause,
    follows: Trigger | None = None,
) -> None:
    """Strike the side of the target that faces `origin`."""
    if hit := hit_from(target, origin):
        damage = scaled(damage, hull.traits.damage)
        angle, length = bearing(origin, target.box.center), math.dist(origin, hit.point)
        blow = Blow(hull.id, weapon, damage, origin, angle, length, cause=cause, actor=hull, follows=follows)
        strike(world, target, hit, blow)
