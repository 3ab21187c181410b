"""The orders that the AI thinks worth a try, and its guesses at the other side's."""

import math
from collections.abc import Mapping, Sequence
from random import Random
from typing import Literal

from msgspec.structs import replace

from game.content.specs.orders import FULL_PACE, MOST_BEND, Order
from game.pilots.turns.flying import enemies_of
from game.pilots.turns.orders import COURSE_STEP, actions_of, bent, charging, compass, paced, steered, toward
from game.sim.unit import Unit
from game.sim.vectors import ahead, bearing
from game.sim.world import World

Guess = Literal["flies_on", "charges", "circles_left", "circles_right"]  # What an enemy is assumed to do.

_LOOK_AHEAD = 0.6  # Seconds of an enemy's present flight that an idea allows for.
_FOCUS = 0.7  # The share of ideas that go for the enemy that the squad has singled out.
_ARMOR_IS_DISTANCE = 4.0  # In singling one out, a point of armor counts as this much farther away.
_CIRCLING = math.radians(75)  # How far a circling enemy's course is off the line to its prey.


def single_out(squad: Sequence[Unit], enemies: Sequence[Unit]) -> Unit | None:
    """Chooses a near and weak enemy to gang up on, since it cannot turn its front plate to two guns at once."""

    def trouble(enemy: Unit) -> float:
        distance = sum(math.dist(unit.box.center, enemy.box.center) for unit in squad) / len(squad)
        return distance + _ARMOR_IS_DISTANCE * (enemy.core + enemy.plates[0])

    return min(enemies, key=trouble, default=None)


def fresh_idea(world: World, unit: Unit, rng: Random, focus: Unit | None = None) -> Order:
    """Makes up an order: fly beside or behind an enemy, or anywhere, and aim at it or turn a thick plate to it."""
    here = unit.box.center
    enemy = min(enemies_of(world, unit), key=lambda other: math.dist(here, other.box.center) * rng.uniform(1, 2))
    if focus and rng.random() < _FOCUS:
        enemy = focus
    there = enemy.after(_LOOK_AHEAD)
    order = Order(target=enemy.id, bend=rng.randint(-MOST_BEND, MOST_BEND))
    if rng.random() < 0.5:
        side = enemy.box.angle + rng.choice((-1, 1)) * rng.uniform(math.pi / 3, math.pi)
        order = toward(unit, order, ahead(there, side, unit.spec.ai.range * rng.uniform(0.5, 1)))
    else:
        order = replace(order, course=rng.randrange(0, 360, COURSE_STEP), pace=rng.randint(1, FULL_PACE))
    line = bearing(here, there)
    roll = rng.random()
    if roll > 0.5 and unit.plates[0] < max(unit.plates) / 2:
        side = max(range(len(unit.plates)), key=lambda side: (unit.plates[side], rng.random()))
        order = replace(order, target=0, facing=compass(line - side * math.pi / 2))
    elif roll < 0.2 or (roll < 0.6 and math.cos(line - unit.box.angle) < 0):  # Tracking is too slow to turn about.
        order = replace(order, target=0, facing=compass(line))
    if rng.random() < 0.25:
        order = replace(order, action=rng.choice([action for action in actions_of(unit) if action != "hold"]))
    return order


def variation(unit: Unit, order: Order, rng: Random) -> Order:
    """Returns an order that differs from this one by one small step."""
    way = rng.choice((-1, 1))
    changes = [steered(order, way), steered(order, 2 * way), paced(order, way), bent(order, way), bent(order, -2 * way)]
    changes += [replace(order, action=action) for action in actions_of(unit) if action != "hold"]
    if order.facing is not None:
        changes += [replace(order, facing=(order.facing + way * degrees) % 360) for degrees in (5, 12)]
    return rng.choice([change for change in changes if change != order])


def guess(world: World, unit: Unit, standing: Mapping[int, Order], kind: Guess) -> Order:
    """Returns an order that an enemy might give, with its guns on one of the planner's side."""
    here = unit.box.center
    preys = sorted(enemies_of(world, unit), key=lambda other: math.dist(here, other.box.center))
    if kind == "flies_on":
        return replace(standing[unit.id], target=preys[0].id, action="fire")
    if kind == "charges":
        return charging(unit, preys[:2][-1])  # Not the nearest, so that no unit counts on being left alone.
    way = 1 if kind == "circles_left" else -1
    course = compass(bearing(here, preys[0].box.center) - way * _CIRCLING)
    return Order(course=course, pace=FULL_PACE - 1, bend=way, target=preys[0].id)
