"""Pickups. A mode drops them, and a hull takes one by touching it."""

import math

from game.collision import Box
from game.collision.contact import push_out
from game.collision.shapes import Point
from game.content.constants import ticks
from game.content.specs import PickupKind, PickupRules
from game.sim.events import PickedUp
from game.sim.spawning.units import repair
from game.sim.unit import Unit
from game.sim.world import Pickup, World

HALF_SIZE = 20.0


def drop(world: World, kind: PickupKind, point: Point) -> None:
    world.pickups.append(Pickup(kind, Box(point, (HALF_SIZE, HALF_SIZE)), ticks(world.content.rules.pickups.life)))


def collect_pickups(world: World) -> None:
    for pickup in world.pickups.copy():
        pickup.left -= 1
        center = pickup.box.center
        takers = [unit for unit in world.roster().collectors if push_out(unit.box, pickup.box) and unit.core > 0]
        if takers:
            taker = min(takers, key=lambda unit: math.dist(unit.box.center, center))
            apply_pickup(taker, pickup.kind, world.content.rules.pickups)
            world.events.append(PickedUp(taker.id, pickup.kind, center))
        if takers or pickup.left <= 0:
            world.pickups.remove(pickup)


def apply_pickup(unit: Unit, kind: PickupKind, rules: PickupRules) -> None:
    """Gives a unit a pickup's benefit. This never leaves the unit with less than it had."""
    match kind:
        case "laser":
            unit.laser.charges = max(unit.laser.charges, min(unit.laser.charges + rules.charges, rules.most_charges))
        case "repair":
            repair(unit, unit.full_core * rules.repair)
        case "shield":
            unit.status.shield = max(unit.status.shield, ticks(rules.shield))
        case "overdrive":
            unit.status.overdrive = ticks(rules.overdrive)
