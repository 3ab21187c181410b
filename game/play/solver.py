"""Searches for orders that win a mission, so that its author knows that it can be won, and in how many turns.

It is a beam search. In each turn it tries orders on copies of the match, and keeps the few lines of play that stand
best. Each copy holds the enemy's real orders, which no player sees, and the orders are those that a keyboard can give.
"""

import heapq
import math
from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from game.content.specs import Content
from game.content.specs.missions import Medal, MissionSpec
from game.content.specs.orders import Order, Orders
from game.modes.tactics.setup import mission_setup
from game.pilots.controller import Answer
from game.pilots.turns.flying import enemies_of
from game.pilots.turns.ideas import fresh_idea, variation
from game.pilots.turns.judging import worth_of_position
from game.pilots.turns.orders import actions_of, compass
from game.play.loop import Loop
from game.play.match import Match, battle_of
from game.sim.unit import Unit
from game.sim.vectors import bearing
from game.sim.world import World

MEDAL_WORTH = 1e6  # More than any position is worth.
CELL = 90.0  # Two lines of play whose units end a turn within squares of this size count as alike.


class Search(NamedTuple):
    kept: int  # Lines of play that go on to the next turn.
    tries: int  # Orders that are tried in each of them, for each of the player's units.
    care: float  # How much the player's own health and the feat weigh.


# A search that finds no win gives way to one that is wider and more reckless.
SEARCHES = (Search(3, 50, 1.0), Search(6, 60, 0.3), Search(16, 60, 0.2), Search(32, 80, 0.1))


class Line(NamedTuple):
    """A line of play: the orders of each turn, and the match that they lead to."""

    match: Match
    turns: tuple[tuple[Order, ...], ...] = ()

    @property
    def medals(self) -> tuple[Medal, ...]:
        """There are none unless the mission is won."""
        return battle_of(self.match).medals

    def then(self, orders: Orders) -> "Line":
        """Plays one more turn, on a copy."""
        match = self.match.copy()
        match.tick({1: Answer(orders)})
        for _ in Loop(match).play_out():
            pass
        return Line(match, (*self.turns, tuple(orders.values())))


def solve(content: Content, mission: MissionSpec, seed: int, report: Callable[[str], None]) -> Line | None:
    """Returns a winning line, if a search finds one. `report` is told of each turn as its search begins."""
    rng = Random(seed)
    for number, search in enumerate(SEARCHES, 1):
        lines = [Line(Match(content, mission_setup(mission)))]
        while not lines[0].match.outcome:
            report(f"Search {number} of at most {len(SEARCHES)}: turn {len(lines[0].turns) + 1}")
            lines = _next_turn([line for line in lines if not line.match.outcome], search, rng)
        if lines[0].medals:
            return lines[0]
    return None


def play_solution(content: Content, mission: MissionSpec) -> Line:
    """Plays the mission's own `solution`, for as long as it fits the player's units and the mission goes on."""
    line = Line(Match(content, mission_setup(mission)))
    for orders in mission.solution:
        squad = battle_of(line.match).squad_of(1)
        if line.match.outcome or len(squad) != len(orders):
            break
        line = line.then(dict(zip(squad, orders, strict=True)))
    return line


def _next_turn(lines: list[Line], search: Search, rng: Random) -> list[Line]:
    """Returns the best lines that are one turn longer. Only one stays of those that are alike, so they differ."""
    found: dict[object, tuple[float, Line]] = {}
    for place in range(search.kept):
        for worth, line in _tried(lines[place % len(lines)], search, rng):
            if worth > found.get(likeness := _likeness(line), (-math.inf,))[0]:
                found[likeness] = worth, line
        found = dict(heapq.nlargest(search.kept, found.items(), key=lambda item: item[1][0]))
    return [line for _, line in found.values()]


def _likeness(line: Line) -> object:
    blue = [unit for unit in line.match.world.units if unit.team == "blue"]
    return tuple((unit.box.center[0] // CELL, unit.box.center[1] // CELL, unit.laser.charges) for unit in blue)


def _tried(line: Line, search: Search, rng: Random) -> Iterator[tuple[float, Line]]:
    """Yields a line for each try. A try changes one unit's order in the best set so far."""
    battle, world = battle_of(line.match), line.match.world
    while not battle.think():  # Once the enemy has planned, no copy has to plan again.
        pass
    squad = [unit for unit in world.units if unit.id in battle.squad_of(1)]
    best, most = {unit.id: battle.standing[unit.id] for unit in squad}, -math.inf
    for _ in range(search.tries * len(squad)):
        unit = rng.choice(squad)
        order = _idea(world, unit, rng) if rng.random() < 0.6 else variation(unit, best[unit.id], rng)
        orders = best | {unit.id: _as_typed(order)}
        after = line.then(orders)
        if (worth := _worth(after, search.care)) > most:
            best, most = orders, worth
        yield worth, after


def _worth(line: Line, care: float) -> float:
    """Weighs a line by its medals, then by health, position and the way to the goal. A near miss beats a wide one."""
    world, mission = line.match.world, battle_of(line.match).mission
    assert mission
    keys, zone = mission.keys, mission.spec.zone
    total = MEDAL_WORTH * (len(line.medals) or -1) if line.match.outcome else 0.0
    total += 500 * care * ("feat" in mission.medals(0))
    for unit in world.units:
        health, counts = unit.core + sum(unit.plates) / 6, unit.id in keys or unit.team not in keys.values()
        if unit.team == "red":
            total -= (40 + health) * (2 if counts or unit.joint else 0.7 * care)
            continue
        total += 80 + care * health + 60 * unit.laser.charges * (len(unit.guns) == 1)
        total += -math.dist(unit.box.center, zone.at) * counts if zone else care * worth_of_position(world, unit)
    return total


def _idea(world: World, unit: Unit, rng: Random) -> Order:
    order = Order(course=rng.randrange(0, 360, 15), pace=rng.randint(0, 4), bend=rng.randint(-2, 2))
    if not (enemies := enemies_of(world, unit)):
        return order
    if rng.random() < 0.4:
        return fresh_idea(world, unit, rng)
    near_enemy = compass(bearing(unit.box.center, rng.choice(enemies).box.center) + rng.uniform(-1.2, 1.2))
    facing = rng.choice((near_enemy, near_enemy, rng.randrange(360), None))
    return replace(order, facing=facing, action=rng.choice(actions_of(unit)))


def _as_typed(order: Order) -> Order:
    """Rounds an order to the steps of the keys."""
    facing = order.facing and round(order.facing / 5) * 5 % 360
    return replace(order, course=round(order.course / 15) * 15 % 360, facing=facing)
