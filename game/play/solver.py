"""Searches for orders that win a mission, so that its author knows that it can be won, and in how many turns.

It is a beam search. In each turn it tries orders on copies of the match, and keeps the few lines of play that stand
best. Each copy holds the enemy's real orders, which no player sees, and the orders are those that a keyboard can give.
"""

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

TRIES = (150, 300, 600)  # Orders tried in a turn, by each search. One that finds no win gives way to the next.
KEPT = 3  # Lines of play that go on to the next turn.
MEDAL_WORTH = 1e6  # More than any position is worth.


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
    for search, tries in enumerate(TRIES, 1):
        lines = [Line(Match(content, mission_setup(mission)))]
        while not lines[0].match.outcome:
            report(f"Search {search} of at most {len(TRIES)}: turn {len(lines[0].turns) + 1} of {mission.limit}")
            going = [line for line in lines if not line.match.outcome]
            # Lines of the same worth are nearly always the same line, and would crowd out the others.
            found = {round(worth): new for line in going for worth, new in _tried(line, tries // len(going), rng)}
            lines = [found[worth] for worth in sorted(found, reverse=True)[:KEPT]]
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


def _tried(line: Line, tries: int, rng: Random) -> Iterator[tuple[float, Line]]:
    """Yields a line for each try. A try changes one unit's order in the best set so far."""
    battle, world = battle_of(line.match), line.match.world
    while not battle.think():  # Once the enemy has planned, no copy has to plan again.
        pass
    squad = [unit for unit in world.units if unit.id in battle.squad_of(1)]
    best, most = {unit.id: battle.standing[unit.id] for unit in squad}, -math.inf
    for _ in range(tries):
        unit = rng.choice(squad)
        order = _idea(world, unit, rng) if rng.random() < 0.65 else variation(unit, best[unit.id], rng)
        orders = best | {unit.id: _as_typed(order)}
        after = line.then(orders)
        if (worth := _worth(after)) > most:
            best, most = orders, worth
        yield worth, after


def _worth(line: Line) -> float:
    """Weighs a line by its medals if it has ended, and otherwise by health, position and the way to the goal."""
    world, mission = line.match.world, battle_of(line.match).mission
    assert mission
    if line.match.outcome:
        cores = sum(unit.core for unit in world.units if unit.team == "blue")
        return MEDAL_WORTH * (len(line.medals) or -1) + cores
    keys, zone = mission.keys, mission.spec.zone
    total = 500.0 * ("feat" in mission.medals(0))
    for unit in world.units:
        health, counts = unit.core + sum(unit.plates) / 6, unit.id in keys or unit.team not in keys.values()
        if unit.team == "red":
            total -= (40 + health) * (2 if counts or unit.joint else 0.7)
            continue
        total += 80 + health + 60 * unit.laser.charges * (len(unit.guns) == 1)
        total += -math.dist(unit.box.center, zone.at) * counts if zone else worth_of_position(world, unit)
    return total


def _idea(world: World, unit: Unit, rng: Random) -> Order:
    order = Order(course=rng.randrange(0, 360, 15), pace=rng.randint(0, 4), bend=rng.randint(-2, 2))
    if not (enemies := enemies_of(world, unit)):
        return order
    if rng.random() < 0.5:
        return fresh_idea(world, unit, rng)
    facing = compass(bearing(unit.box.center, rng.choice(enemies).box.center) + rng.uniform(-1.2, 1.2))
    return replace(order, facing=rng.choice((facing, facing, None)), action=rng.choice(actions_of(unit)))


def _as_typed(order: Order) -> Order:
    """Rounds an order to the steps of the keys."""
    facing = order.facing and round(order.facing / 5) * 5 % 360
    return replace(order, course=round(order.course / 15) * 15 % 360, facing=facing)
