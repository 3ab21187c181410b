"""Sends an invulnerable enemy, called a watcher, after a player who stays in one place.

A strong build could otherwise win without moving. Each watcher is for one hull, and leaves its partner alone.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

from game.collision import Laser, laser_hits_point
from game.collision.shapes import Point
from game.content.constants import ticks
from game.content.specs import Traits
from game.content.specs.rounds import ParkingSpec
from game.sim.combat.damage import scuttle
from game.sim.events import Announced
from game.sim.floor import centers_of
from game.sim.spawning.arrivals import announce, arrival_radius, fair_spots, has_room, taken_circles
from game.sim.spawning.units import blueprint_of
from game.sim.unit import Unit
from game.sim.vectors import bearing
from game.sim.walls import in_sight
from game.sim.world import World
from game.view.openings import lure_of

RANGE = 260.0  # Where a watcher would like to stand.
NEAREST = 120.0
PARTNER_ROOM = 30.0  # Between a partner's hull and the line from a watcher through its prey.
GRACE = ticks(3)  # The start of a round does not count, so that its hint can be read.


class ParkingWatch:
    """Times how long each player has stayed in one place, and sends the watchers."""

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
        """Lands a watcher in sight of the hull, and as far round from its nose as walls and partners allow."""
        kind, here = world.content.units[self._spec.unit], hull.box.center
        blueprint = replace(blueprint_of(kind, "red", world.content.rules.autopilot, *self._enemy), prey=hull.id)
        partners = [other for other in world.blue_hulls() if other is not hull]
        if boss := _boss_of(world):
            blueprint = replace(blueprint, parent=boss.id)  # As the boss's child, it goes when the boss dies.

        def cost(spot: Point) -> tuple[bool, float]:
            crosses = any(_is_in_line(spot, here, partner) for partner in partners)
            return crosses, abs(math.dist(here, spot) - RANGE) / RANGE + math.cos(bearing(here, spot) - hull.box.angle)

        taken, radius = [*taken_circles(world), (here, NEAREST)], arrival_radius(blueprint)
        spots = sorted(centers_of(fair_spots(world, blueprint)), key=cost)
        free = (spot for spot in spots if has_room(taken, spot, radius))
        spot = next((spot for spot in free if in_sight(world, spot, here)), None)
        if spot and (arrival := announce(world, blueprint, spot)):
            arrival.angle = bearing(spot, here)
            if not self._explained:
                self._explained = True
                world.events.append(Announced("MOVE ON", self._spec.hint))


def call_off_watchers(world: World) -> None:
    """Removes the watchers whose prey has fallen, whether they have landed or not."""
    wanted = {0, *(hull.id for hull in world.blue_hulls())}  # All other units have a prey of 0.
    world.arrivals = [arrival for arrival in world.arrivals if arrival.blueprint.prey in wanted]
    for unit in world.units:
        if unit.blueprint.prey not in wanted:
            unit.guns = []  # It stays in the world for one more tick.
            scuttle(unit)


def _is_in_line(spot: Point, target: Point, partner: Unit) -> bool:
    line = Laser(spot, bearing(spot, target), half_width=partner.radius + PARTNER_ROOM)
    return laser_hits_point(line, partner.box.center)


def _boss_of(world: World) -> Unit | None:
    return next((unit for unit in world.units if unit.is_boss and unit.team == "red"), None)


def _is_excused(world: World, hull: Unit) -> bool:
    """Says whether the round itself asks a hull to wait: in a zone, as bait, or while a boss cannot be hurt."""
    if (goal := world.goal) and not goal.unit:
        return math.dist(goal.point, hull.box.center) < goal.radius
    boss = _boss_of(world)
    return boss is not None and (boss.status.shield > 0 or boss.core <= 0 or lure_of(boss) == "stand")
