"""The answer to parking. A late build can kill all that comes to it, so what comes for a parked one cannot be hurt."""

import math
from collections.abc import Sequence
from dataclasses import replace

from game.collision.shapes import Point
from game.content.constants import ticks
from game.content.specs import Traits
from game.content.specs.rounds import ParkingSpec
from game.sim.events import Announced
from game.sim.spawning.arrivals import announce, arrival_radius, fair_spots, has_room, taken_circles
from game.sim.spawning.units import blueprint_of
from game.sim.vectors import bearing
from game.sim.walls import in_sight
from game.sim.world import Unit, World
from game.view.openings import lure_of

RANGE = 260.0  # Where a watcher would like to stand.
NEAREST = 120.0
GRACE = ticks(3)  # For reading the hint that opens a round.


class ParkingWatch:
    def __init__(self, spec: ParkingSpec, enemy: Sequence[Traits]) -> None:
        self._spec = spec
        self._enemy = enemy
        self._parked: dict[int, tuple[Point, int]] = {}  # By hull: where, and the tick at which a watcher is due.
        self._explained = False

    def update(self, world: World) -> None:
        spec = self._spec
        for hull in world.blue_hulls():
            place, due = self._parked.get(hull.id, (None, 0))
            if place is None or math.dist(place, hull.box.center) > spec.within or _is_excused(world, hull):
                self._parked[hull.id] = hull.box.center, max(world.tick, GRACE) + ticks(spec.after)
            elif world.tick >= due:
                self._parked[hull.id] = place, world.tick + ticks(spec.every)
                self._send(world, hull)

    def _send(self, world: World, hull: Unit) -> None:
        """It lands in sight of the hull, and as far round from its nose as the walls allow."""
        kind, here = world.content.units[self._spec.unit], hull.box.center
        blueprint = blueprint_of(kind, "red", world.content.rules.autopilot, *self._enemy)
        if boss := _boss_of(world):
            blueprint = replace(blueprint, parent=boss.id)  # It then goes with the killing blow.

        def cost(spot: Point) -> float:
            return abs(math.dist(here, spot) - RANGE) / RANGE + math.cos(bearing(here, spot) - hull.box.angle)

        taken, radius = [*taken_circles(world), (here, NEAREST)], arrival_radius(blueprint)
        free = (spot for spot in sorted(fair_spots(world, blueprint), key=cost) if has_room(taken, spot, radius))
        spot = next((spot for spot in free if in_sight(world, spot, here)), None)
        if spot and (arrival := announce(world, blueprint, spot)):
            arrival.angle = bearing(spot, here)
            if not self._explained:
                self._explained = True
                world.events.append(Announced("MOVE ON", self._spec.hint))


def _boss_of(world: World) -> Unit | None:
    return next((unit for unit in world.units if unit.spec.boss and unit.team == "red"), None)


def _is_excused(world: World, hull: Unit) -> bool:
    """The round itself has asked it to stay: in a goal's ring, as a boss's bait, or while the boss cannot be hurt."""
    if (goal := world.goal) and not goal.unit:
        return math.dist(goal.point, hull.box.center) < goal.radius
    boss = _boss_of(world)
    return boss is not None and (boss.shield > 0 or boss.core <= 0 or lure_of(boss) == "stand")
