"""Making and changing orders, a coarse step at a time, so that a few presses set one."""

import math
from collections.abc import Mapping

from msgspec.structs import replace

from game.collision.shapes import Point
from game.content.constants import DT
from game.content.specs.orders import FULL_PACE, MOST_BEND, Order, OrderAction, Orders
from game.pilots.ai.controls import push_along
from game.pilots.turns.flying import BEND_DEGREES, TURN_TICKS, enemies_of, takes_orders
from game.sim.motion.movement import REVERSE
from game.sim.unit import Unit
from game.sim.vectors import bearing
from game.sim.world import World

COURSE_STEP = 15  # Degrees.
FACING_STEP = 5


def compass(angle: float, step: int = 1) -> int:
    """Converts radians to an order's whole degrees, rounded to a multiple of `step`."""
    return round(math.degrees(angle) / step) * step % 360


def standing_by(unit: Unit) -> Order:
    return Order(course=compass(unit.box.angle, COURSE_STEP), action="hold")


def advancing(unit: Unit) -> Order:
    return Order(course=compass(unit.box.angle, COURSE_STEP), pace=FULL_PACE // 2)


def carrying_on(world: World, played: Mapping[int, Order]) -> Orders:
    """Returns what each unit does next if it is told nothing. That follows from the last turn, which all saw."""
    units = filter(takes_orders, world.units)
    return {unit.id: _continued(world, played[unit.id]) if unit.id in played else advancing(unit) for unit in units}


def _continued(world: World, order: Order) -> Order:
    return replace(
        order,
        course=(order.course + order.bend * BEND_DEGREES) % 360 if order.pace else order.course,
        target=0 if order.target > 0 and world.unit(order.target) is None else order.target,
        action="hold" if order.action == "hold" else "fire",
    )


def steered(order: Order, steps: int) -> Order:
    return replace(order, course=(order.course + steps * COURSE_STEP) % 360)


def paced(order: Order, steps: int) -> Order:
    return replace(order, pace=min(max(order.pace + steps, 0), FULL_PACE))


def bent(order: Order, steps: int) -> Order:
    return replace(order, bend=min(max(order.bend + steps, -MOST_BEND), MOST_BEND))


def turned(unit: Unit, order: Order, steps: int, step: int = FACING_STEP) -> Order:
    """Turns the order's set facing. If it has none, the first step starts from the way that the hull points."""
    facing = compass(unit.box.angle, step) if order.facing is None else order.facing
    return replace(order, facing=(facing + steps * step) % 360, target=0)


def next_target(world: World, unit: Unit, order: Order) -> Order:
    """Aims at the next enemy, from the nearest to the farthest, and after the last at none."""
    enemies = sorted(enemies_of(world, unit), key=lambda other: math.dist(unit.box.center, other.box.center))
    ring = [0, *(enemy.id for enemy in enemies)]
    place = ring.index(order.target) if order.target in ring else 0
    return replace(order, target=ring[(place + 1) % len(ring)], facing=None)


def actions_of(unit: Unit) -> tuple[OrderAction, ...]:
    """Lists the actions that would do something for this unit in the coming turn."""
    able: dict[OrderAction, bool] = {
        "hold": True,
        "fire": True,
        "dash": bool(unit.spec.dash.speed) and unit.dash.wait <= 1,
        "laser": unit.laser.charges > 0 and any(gun.mount.trigger == "laser" for gun in unit.guns),
    }
    return tuple(action for action, can in able.items() if can)


def next_action(unit: Unit, order: Order) -> Order:
    ring = actions_of(unit)
    place = ring.index(order.action) if order.action in ring else -1
    return replace(order, action=ring[(place + 1) % len(ring)])


def charging(unit: Unit, enemy: Unit) -> Order:
    return Order(course=compass(bearing(unit.box.center, enemy.box.center)), pace=FULL_PACE, target=enemy.id)


def toward(unit: Unit, order: Order, point: Point) -> Order:
    """Sets the course and pace that end about at `point`, or as near as the hull can get. Walls are ignored."""
    # Velocity closes on the one asked for at the rate `agility`, so the present one still counts for `lag` seconds.
    seconds, agility = TURN_TICKS * DT, max(unit.spec.agility, 0.1)
    lag = (1 - math.exp(-agility * seconds)) / agility
    drifted = unit.after(lag)
    course = bearing(drifted, point)
    speed = unit.spec.speed
    if order.target or order.facing is not None:  # A hull is slower sideways and backward.
        thrust, slide = push_along(unit, course, 1.0)
        speed *= min(math.hypot(thrust * (1 if thrust > 0 else REVERSE), slide * unit.spec.slide), 1.0)
    pace = round(FULL_PACE * math.dist(drifted, point) / max(speed * (seconds - lag), 1.0))
    return replace(order, course=compass(course, FACING_STEP), pace=min(pace, FULL_PACE))
