"""What every action is given, and the few things that they all need: a direction, a target, a blow and a flare."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from game.collision import Hit, segment_hits_box
from game.collision.shapes import Point
from game.content.specs.effects import Directed
from game.sim.combat.blows import Blow
from game.sim.combat.damage import strike
from game.sim.combat.reach import enemies_in_sight
from game.sim.combat.ricochet import has_open_side
from game.sim.events import Flared, FlareShape
from game.sim.spawning.units import scaled
from game.sim.unit import Cause, Unit
from game.sim.vectors import ahead, bearing
from game.sim.world import Trigger, World


class ActionContext(NamedTuple):
    """All that an action is given besides its own spec: who acts, what set it off, and how strongly.

    An action usually happens at `trigger.point`. It hurts enemies through `strike`, so that the hull's damage bonus and
    the card's name go with the blow, and it shows itself on screen through `flare`.
    """

    world: World
    hull: Unit  # The unit that holds the card, even when one of its shots set the effect off.
    trigger: Trigger
    cause: Cause  # The card that is acting. Every shot, blow and device that the action makes must carry this.
    level: int = 1  # How many times the card is held. It multiplies the action's damage or its count.

    def direction(self, action: Directed) -> float | None:
        """The angle in which a directed action goes, or None if it aims at an enemy and none is in sight."""
        trigger, angle = self.trigger, self.trigger.angle
        if action.aim == "out" and any(trigger.normal):
            angle = math.atan2(trigger.normal[1], trigger.normal[0])
        elif action.aim == "enemy":
            if (enemy := next(self.others(enemies_in_sight(self.world, self.hull, trigger.point)), None)) is None:
                return None
            angle = bearing(trigger.point, enemy.box.center)
        return angle + math.radians(action.turn)

    def others(self, enemies: Iterable[Unit]) -> Iterator[Unit]:
        """Keeps the enemies that can be hurt, and leaves out the trigger's own target."""
        return (enemy for enemy in enemies if enemy is not self.trigger.target and has_open_side(enemy))

    def strike(self, target: Unit, origin: Point, weapon: str, damage: float) -> None:
        """Damages an enemy from `origin`. On the trigger's own target this is a second strike: see `Blow.follows`."""
        follows = self.trigger if target is self.trigger.target else None
        strike_from(self.world, self.hull, target, origin, weapon, damage, self.cause, follows)

    def flare(self, shape: FlareShape, *points: Point, size: float = 0.0) -> None:
        """Shows a blast, a bolt or the like in the card's colour. This changes nothing in the fight."""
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
    """Strikes the side of the target that faces `origin`."""
    if hit := hit_from(target, origin):
        damage = scaled(damage, hull.traits.damage)
        angle, length = bearing(origin, target.box.center), math.dist(origin, hit.point)
        blow = Blow(hull.id, weapon, damage, origin, angle, length, cause=cause, actor=hull, follows=follows)
        strike(world, target, hit, blow)
