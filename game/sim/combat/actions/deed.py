"""What every action is given, and the few things that they all need: a direction, a target, a blow and a flare."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from game.collision import Hit, segment_hits_box
from game.collision.shapes import Point
from game.content.specs.effects import Aimed
from game.sim.combat.damage import Blow, strike
from game.sim.combat.ricochet import has_open_side
from game.sim.events import Flared, FlareShape
from game.sim.spawning.units import scaled
from game.sim.vectors import ahead, bearing
from game.sim.walls import in_sight
from game.sim.world import Cause, Occasion, Unit, World

FAR = 1800.0  # More than the field's diagonal.


class Deed(NamedTuple):
    world: World
    hull: Unit  # Whose effect it is.
    occasion: Occasion
    cause: Cause  # It goes onto all that the action makes.
    level: int = 1  # How many times the card is held. It multiplies the action's damage or its count.

    def direction(self, action: Aimed) -> float | None:
        """None if the action is aimed at an enemy, and there is none in sight."""
        occasion, angle = self.occasion, self.occasion.angle
        if action.aim == "out" and any(occasion.normal):
            angle = math.atan2(occasion.normal[1], occasion.normal[0])
        elif action.aim == "enemy":
            if (enemy := next(self.others_in_sight(FAR), None)) is None:
                return None
            angle = bearing(occasion.point, enemy.box.center)
        return angle + math.radians(action.turn)

    def others_in_sight(self, radius: float) -> Iterator[Unit]:
        """Enemies that can be hurt near where it happened, apart from the one that it happened to."""
        near = enemies_in_sight(self.world, self.hull, self.occasion.point, radius)
        return (enemy for enemy in near if enemy is not self.occasion.target and has_open_side(enemy))

    def flare(self, shape: FlareShape, *points: Point, size: float = 0.0) -> None:
        self.world.events.append(Flared(self.hull.id, self.hull.team, shape, points, size, self.cause.color))


def enemies_in_sight(world: World, hull: Unit, point: Point, radius: float) -> Iterator[Unit]:
    """Those that reach into a circle, nearest first. Sight is tested only for as many as are asked for."""
    near = [
        (gap, unit.id, unit)
        for unit in world.units
        if unit.team != hull.team
        and unit.core > 0
        and (gap := math.dist(point, unit.box.center) - min(unit.box.half_size)) < radius
    ]
    return (unit for _, _, unit in sorted(near) if in_sight(world, point, unit.box.center))


def hit_from(target: Unit, origin: Point) -> Hit | None:
    """Where a line to the target's middle meets the side that faces `origin`, which may lie inside it."""
    center = target.box.center
    return segment_hits_box(ahead(center, bearing(origin, center), -target.radius - 1), center, target.box)


def strike_from(
    world: World, hull: Unit, target: Unit, origin: Point, weapon: str, damage: float, cause: Cause
) -> None:
    """Strike the side of the target that faces `origin`."""
    if hit := hit_from(target, origin):
        damage = scaled(damage, hull.traits.damage)
        angle, length = bearing(origin, target.box.center), math.dist(origin, hit.point)
        strike(world, target, hit, Blow(hull.id, weapon, damage, origin, angle, length, cause=cause, actor=hull))
