"""The AI's planning: it plays the coming turn on copies of the world, and keeps the orders that turned out best.

All of a squad's units try an idea in the same copy, and each is judged by its own blows. So a try costs one turn of the
rules, however many units there are.
"""

from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from game.content.specs.orders import Order, Orders
from game.pilots.turns.flying import TURN_TICKS, commands_for, nearest_enemy
from game.pilots.turns.ideas import fresh_idea, guess, single_out, variation
from game.pilots.turns.judging import blows, position
from game.pilots.turns.orders import charging
from game.sim.events import Event
from game.sim.state import copy_state
from game.sim.step import step
from game.sim.world import Unit, World

SLICE_TICKS = 6  # Of a try, between two chances for the window to draw.
FINALISTS = 4
WARY_FROM = 20  # With this many tries, it gangs up on one enemy, and checks its finalists against other guesses.
OTHER_GUESSES = (1, 2, 3)

Scores = dict[int, float]  # By unit id.


@dataclass(frozen=True)
class Deliberation:
    """Planning that can be done a slice at a time.

    Its result is fixed when it is made, and only the work is put off. So it is a cache, which copies of a match share.
    """

    _slices: Iterator[Orders | None] = field(compare=False)
    _orders: Orders = field(compare=False, default_factory=dict)

    def think(self) -> bool:
        """One slice. True once there is nothing left to do."""
        for result in self._slices:
            self._orders.update(result or {})
            return False
        return True

    def orders(self) -> Orders:
        while not self.think():
            pass
        return self._orders


def deliberate(
    world: World, standing: Mapping[int, Order], squad: Sequence[int], tries: int, seed: str
) -> Deliberation:
    """`standing` has every unit carrying on, which is all that anybody knows of the coming turn."""
    return Deliberation(_plan(copy_state(world), dict(standing), squad, tries, Random(seed)))


def _plan(world: World, standing: Orders, squad: Sequence[int], tries: int, rng: Random) -> Iterator[Orders | None]:
    prey = {unit: enemy for unit in world.units if unit.id in squad and (enemy := nearest_enemy(world, unit))}
    if not tries or not prey:
        yield {unit.id: charging(unit, enemy) for unit, enemy in prey.items()}
        return
    units = list(prey)
    enemies = [unit for unit in world.units if unit.team != units[0].team and unit.id in standing]

    def assumed(kind: int) -> Orders:
        return standing | {enemy.id: guess(world, enemy, standing, kind) for enemy in enemies}

    wary = tries >= WARY_FROM
    searches = tries - FINALISTS * len(OTHER_GUESSES) * wary
    focus = single_out(units, enemies) if wary else None
    tried: dict[int, dict[Order, float]] = {unit.id: {} for unit in units}
    for number in range(searches):
        # Refining fits an order to one guess, and would fill the final with copies of it.
        refining = not wary and number > searches * 0.6
        ideas = {
            unit.id: variation(unit, _best(tried[unit.id])[0], rng) if refining else fresh_idea(world, unit, rng, focus)
            for unit in units
        }
        for unit_id, score in (yield from _try(world, assumed(0) | ideas, units)).items():
            tried[unit_id][ideas[unit_id]] = score
    if wary:
        finalists = {unit_id: (_best(scores) * FINALISTS)[:FINALISTS] for unit_id, scores in tried.items()}
        tried = {unit_id: {order: tried[unit_id][order] for order in best} for unit_id, best in finalists.items()}
        for rank in range(FINALISTS):
            ideas = {unit_id: best[rank] for unit_id, best in finalists.items()}
            for kind in OTHER_GUESSES:
                for unit_id, score in (yield from _try(world, assumed(kind) | ideas, units)).items():
                    tried[unit_id][ideas[unit_id]] += score
    yield {unit_id: _best(scores)[0] for unit_id, scores in tried.items()}


def _best(scores: Mapping[Order, float]) -> list[Order]:
    return sorted(scores, key=scores.__getitem__, reverse=True)


def _try(world: World, orders: Orders, units: Sequence[Unit]) -> Generator[None, None, Scores]:
    world = copy_state(world)
    events: list[Event] = []
    for tick in range(1, TURN_TICKS + 1):
        events += step(world, commands_for(world, orders))
        if tick % SLICE_TICKS == 0:
            yield None
    scores = {unit.id: blows(events, unit) for unit in units}
    for unit in world.units:
        if unit.id in scores:
            scores[unit.id] += position(world, unit)
    return scores
