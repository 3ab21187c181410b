"""Turns orders into controls. The played turn, the preview and the AI's tries all use this, so they agree exactly."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from game.content.constants import ticks
from game.content.specs import Cannon
from game.content.specs.orders import FULL_PACE, NEAREST, Order, Orders
from game.pilots.ai.controls import push_along, turn_toward
from game.pilots.controller import Pick, TickContext
from game.sim.command import Command
from game.sim.unit import Unit
from game.sim.vectors import bearing, clamp, wrap
from game.sim.world import World

TURN_TICKS = ticks(1.2)
BEND_DEGREES = 60  # How far one step of bend turns the path, from its start to its end.
# Following a target is sure but slow, and a set facing is quick but a guess. So a unit can be outflown, and flanked.
TRACKING = 0.4  # The share of the hull's turn rate with which it follows a target.
LASER_TICK = TURN_TICKS - ticks(0.35)  # The laser burns as the path ends, so the ghost shows where.
_ON_TARGET = math.radians(12)
_ON_FACING = math.radians(1)
_FULL_BRAKE = 200.0  # Below this speed the brake eases off, or the hull would rock to and fro.
_AT_REST = 1.0


@dataclass(slots=True)
class OrderedFlight:
    """The controller of every unit in a battle of turns."""

    orders: Orders = field(default_factory=dict)

    def fly(self, context: TickContext, units: Sequence[Unit]) -> dict[int, Command]:
        return commands_for(context.world, self.orders)

    def choose(self, pick: Pick) -> None:
        return None


def commands_for(world: World, orders: Mapping[int, Order]) -> dict[int, Command]:
    """Returns each unit's command for the coming tick. A unit that arrived in this turn has no order, and waits."""
    elapsed = world.tick % TURN_TICKS
    commands = {}
    for unit in world.units:
        if order := orders.get(unit.id):
            commands[unit.id] = _command(world, unit, order, elapsed)
        elif unit.is_hazard and (enemy := nearest_enemy(world, unit)):
            commands[unit.id] = Command(
                fire=math.dist(unit.box.center, enemy.box.center) < unit.spec.ai.range + enemy.radius
            )
    return commands


def takes_orders(unit: Unit) -> bool:
    """Says whether a unit can be given orders. Fodder steers itself, a part is carried, and a mine only waits."""
    return unit.has_pilot and not unit.is_hazard


def enemies_of(world: World, unit: Unit) -> list[Unit]:
    return [other for other in world.units if other.team != unit.team and not other.is_hazard]


def nearest_enemy(world: World, unit: Unit) -> Unit | None:
    here = unit.box.center
    return min(enemies_of(world, unit), key=lambda other: math.dist(here, other.box.center), default=None)


def _command(world: World, unit: Unit, order: Order, elapsed: int) -> Command:
    # The path swings evenly about its course, so a bend changes the way there and hardly the place.
    course = math.radians(order.course + order.bend * BEND_DEGREES * (elapsed / TURN_TICKS - 0.5))
    dash = order.action == "dash" and elapsed == 0
    if dash:  # A dash is as strong in every direction, unlike the engines.
        thrust, slide = math.cos(course - unit.box.angle), math.sin(course - unit.box.angle)
    elif order.pace:
        thrust, slide = push_along(unit, course, order.pace / FULL_PACE)
    elif (speed := math.hypot(unit.vx, unit.vy)) > _AT_REST:
        thrust, slide = push_along(unit, math.atan2(-unit.vy, -unit.vx), min(speed / _FULL_BRAKE, 1.0))
    else:
        thrust = slide = 0.0
    turn, aimed = _aim(world, unit, order, course)
    laser = order.action == "laser" and elapsed == LASER_TICK
    return Command(thrust, slide, turn, aimed and order.action == "fire", laser, dash)


def _aim(world: World, unit: Unit, order: Order, course: float) -> tuple[float, bool]:
    """Returns the turn control, and whether the hull has come round far enough to open fire."""
    if order.target:
        target = nearest_enemy(world, unit) if order.target == NEAREST else world.unit(order.target)
        if target is None:
            return 0.0, False
        heading = _lead(unit, target, order)
        return clamp(turn_toward(unit, heading), TRACKING), abs(wrap(heading - unit.box.angle)) < _ON_TARGET
    if order.facing is None:
        return turn_toward(unit, course) if order.pace else 0.0, True
    heading = math.radians(order.facing)
    return turn_toward(unit, heading), abs(wrap(heading - unit.box.angle)) < _ON_FACING


def _lead(unit: Unit, target: Unit, order: Order) -> float:
    """Returns the heading at which a shot meets a target that flies straight on. A target that curves is missed."""
    here, there = unit.box.center, target.box.center
    weapon = unit.guns[0].weapon if unit.guns else None
    if order.action == "laser" or not isinstance(weapon, Cannon):
        return bearing(here, there)
    flight = max(math.dist(here, there) - unit.radius, 0.0) / weapon.speed
    return bearing(here, target.after(flight))
