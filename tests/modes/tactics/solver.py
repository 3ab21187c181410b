"""Searches for a mission's `solution`, and prints it. It knows the enemy's real orders, which no player does.

python -m tests.modes.tactics.solver NAME [TRIES_A_TURN [SEED]]
"""

import math
import sys
from random import Random

import msgspec
import tomlkit
from msgspec.structs import replace

from game.content.specs.orders import Order
from game.modes.tactics.setup import mission_setup
from game.pilots.controller import Answer
from game.pilots.turns.flying import enemies_of
from game.pilots.turns.ideas import fresh_idea, variation
from game.pilots.turns.judging import worth_of_position
from game.pilots.turns.orders import actions_of, compass
from game.play.loop import Loop
from game.play.match import Match, battle_of
from game.sim.vectors import bearing
from tests.scenario import shipped

KEPT = 3  # Lines of play that go on to the next turn.


def played(match, orders):
    match = match.copy()
    match.tick({1: Answer(orders)})
    list(Loop(match).play_out())
    return match


def worth(match):
    battle, world = battle_of(match), match.world
    spec = battle.mission.spec
    if match.outcome:
        return 1e4 * len(battle.medals) - 1e3 + sum(unit.core for unit in world.units if unit.team == "blue")
    keys = {number for number, piece in enumerate(spec.blue + spec.red, 1) if piece.key}
    total = 500 * ("feat" in battle.mission.medals(0))
    for unit in world.units:
        health = unit.core + sum(unit.plates) / 6
        if unit.team == "red":
            total -= (40 + health) * (2 if unit.id in keys or unit.joint or not keys else 0.7)
            continue
        total += (
            80
            + health
            + 60 * unit.laser.charges * (len(unit.guns) == 1)
            + worth_of_position(world, unit) * (spec.zone is None)
        )
        if spec.zone and (unit.id in keys or not keys):
            total -= math.dist(unit.box.center, spec.zone.at)
    return total


def idea(world, unit, rng):
    """One that the keyboard can give."""
    order = Order(course=rng.randrange(0, 360, 15), pace=rng.randint(0, 4), bend=rng.randint(-2, 2))
    if not (enemies := enemies_of(world, unit)):
        return order
    if rng.random() < 0.5:
        order = fresh_idea(world, unit, rng)
    else:
        facing = compass(bearing(unit.box.center, rng.choice(enemies).box.center) + rng.uniform(-1.2, 1.2))
        order = replace(order, facing=rng.choice((facing, facing, None)), action=rng.choice(actions_of(unit)))
    return coarse(order)


def coarse(order):
    facing = order.facing and round(order.facing / 5) * 5 % 360
    return replace(order, course=round(order.course / 15) * 15 % 360, facing=facing)


def next_turns(match, tries, rng):
    battle = battle_of(match)
    squad = [match.world.unit(unit) for unit in battle.squad_of(1)]
    best, most = {unit.id: battle.standing[unit.id] for unit in squad}, -math.inf
    for _ in range(tries):
        unit = rng.choice(squad)
        order = idea(match.world, unit, rng) if rng.random() < 0.65 else coarse(variation(unit, best[unit.id], rng))
        after = played(match, orders := best | {unit.id: order})
        if (score := worth(after)) > most:
            best, most = orders, score
        yield score, after, orders


def solve(mission, tries, rng):
    lines = [(Match(shipped(), mission_setup(mission)), [])]
    while not lines[0][0].outcome:
        found = {
            round(score): (after, [*turns, orders])
            for match, turns in lines
            if not match.outcome
            for score, after, orders in next_turns(match, tries // len(lines), rng)
        }
        lines = [found[score] for score in sorted(found, reverse=True)[:KEPT]]
    return lines[0]


if __name__ == "__main__":
    name, tries, seed = [*sys.argv[1:], *["", "150", "0"][len(sys.argv) - 1 :]]
    match, turns = solve(shipped().missions[name], int(tries), Random(int(seed)))
    print(f"# {name}: {match.outcome.verdict} in {len(turns)} turns, with the medals {battle_of(match).medals}")
    print("solution = [")
    for orders in turns:
        tables = [tomlkit.inline_table() for _ in orders]
        for table, order in zip(tables, orders.values(), strict=True):
            table.update(msgspec.to_builtins(order))
        print(f"  [{', '.join(table.as_string() for table in tables)}],")
    print("]")
