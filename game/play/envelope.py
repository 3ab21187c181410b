"""Where a unit of Tactics can get to in one turn, found by flying it there under the real rules."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.collision.shapes import Point
from game.content.specs.orders import FULL_PACE, Order
from game.pilots.turns.flying import TURN_TICKS, commands_for
from game.pilots.turns.orders import COURSE_STEP, compass
from game.sim.state import copy_state
from game.sim.step import step
from game.sim.vectors import bearing
from game.sim.world import Unit, World


def flat_out(world: World, unit: Unit, order: Order) -> Order:
    """The order with all taken out that does not change its envelope. A tracked target counts as a facing at it."""
    target = world.unit(order.target)
    facing = compass(bearing(unit.box.center, target.box.center)) if target else order.facing
    return Order(pace=FULL_PACE, bend=order.bend, facing=facing, action="dash" if order.action == "dash" else "hold")


def path_ends(world: World, unit_id: int, order: Order) -> Iterator[Point]:
    """Where the order ends on each course in turn, among the walls but with the field otherwise empty."""
    alone = copy_state(world)
    alone.units = [unit for unit in alone.units if unit.id == unit_id]
    alone.shots, alone.arrivals, alone.safe_zone = [], [], None
    for course in range(0, 360, COURSE_STEP):
        trial, orders = copy_state(alone), {unit_id: replace(order, course=course)}
        unit = trial.units[0]
        for _ in range(TURN_TICKS):
            step(trial, commands_for(trial, orders))
        yield unit.box.center
