"""How the AI chooses its orders: it plays the coming turn on copies of the world, and keeps what turned out best.

One such play is a try. All of a squad's units test an idea in the same try, and each is scored by its own blows, so a
try costs one turn of the rules however many units there are.

Most tries search: they test new ideas against enemies that fly straight on. A pilot with few tries spends its last ones
on small changes to its best idea. A wary pilot, which has many, holds a final instead: its best few ideas are each
tested against three other guesses at what the enemy will do.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from game.content.specs.orders import Order, Orders
from game.pilots.turns.flying import TURN_TICKS, commands_for, nearest_enemy
from game.pilots.turns.ideas import Guess, fresh_idea, guess, single_out, variation
from game.pilots.turns.judging import worth_of_blows, worth_of_position
from game.pilots.turns.orders import charging
from game.sim.events import Event
from game.sim.state import copy_state
from game.sim.step import step
from game.sim.unit import Unit
from game.sim.world import World

SLICE_TICKS = 6  # A slice plays this much of a try, and then the window may draw.
WARY_FROM = 20  # A pilot with this many tries gangs up on one enemy, and holds a final.
REFINES_FROM = 0.6  # Any other pilot refines its best idea after this share of its tries.
FINALISTS = 4
FINAL_GUESSES: tuple[Guess, ...] = ("charges", "circles_left", "circles_right")


@dataclass(slots=True)
class Try:
    """A turn that is being played on a copy of the world."""

    world: World
    orders: Orders
    ticks: int = 0
    events: list[Event] = field(default_factory=list)


@dataclass(slots=True)
class Search:
    """How far a planner has got."""

    rng: Random
    scores: dict[int, dict[Order, float]]  # What each unit's ideas have scored, by the unit's id.
    finalists: dict[int, list[Order]] = field(default_factory=dict)
    tries_done: int = 0
    current: Try | None = None


@dataclass(slots=True)
class Planner:
    """Plans one turn for one AI squad, a slice at a time, so that the window stays smooth meanwhile."""

    world: World  # A copy from the start of the turn, which is never stepped.
    standing: Orders  # What every unit does if it is told nothing. Nobody knows more of the coming turn.
    tries: int
    # The orders do not depend on when the thinking is done, so the progress is left out of the match's hash.
    search: Search = field(compare=False)

    @classmethod
    def begin(cls, world: World, standing: Orders, squad: Sequence[int], tries: int, seed: str) -> "Planner":
        """Starts to plan for the units whose ids are in `squad`."""
        fighters = [unit.id for unit in world.units if unit.id in squad and nearest_enemy(world, unit)]
        search = Search(Random(seed), {unit: {} for unit in fighters})
        return cls(copy_state(world), dict(standing), tries if fighters else 0, search)

    def think(self) -> bool:
        """Does one slice of the work, or returns True if none is left."""
        search = self.search
        if search.tries_done == self.tries:
            return True
        current = search.current = search.current or Try(copy_state(self.world), self._next_orders())
        for _ in range(min(SLICE_TICKS, TURN_TICKS - current.ticks)):
            current.events += step(current.world, commands_for(current.world, current.orders))
            current.ticks += 1
        if current.ticks == TURN_TICKS:
            self._score(current)
            search.current = None
            search.tries_done += 1
        return False

    def orders(self) -> Orders:
        """Finishes thinking, and returns each unit's best order. A pilot with no tries charges the nearest enemy."""
        while not self.think():
            pass
        if self.tries:
            return {unit: _best_first(scores)[0] for unit, scores in self.search.scores.items()}
        return {unit.id: charging(unit, prey) for unit in self._squad if (prey := nearest_enemy(self.world, unit))}

    @property
    def _squad(self) -> list[Unit]:
        return [unit for unit in self.world.units if unit.id in self.search.scores]

    @property
    def _enemies(self) -> list[Unit]:
        team = self._squad[0].team
        return [unit for unit in self.world.units if unit.team != team and unit.id in self.standing]

    @property
    def _wary(self) -> bool:
        return self.tries >= WARY_FROM

    @property
    def _final_from(self) -> int:
        """The number of tries that come before the final."""
        return self.tries - FINALISTS * len(FINAL_GUESSES) if self._wary else self.tries

    def _next_orders(self) -> Orders:
        """Everybody's orders for the next try: a guess for each enemy, and an idea for each unit of the squad."""
        search = self.search
        if search.tries_done < self._final_from:
            return self._assuming("flies_on") | self._new_ideas()
        if not search.finalists:
            for unit, scores in search.scores.items():
                # With too few different ideas, some go in twice.
                search.finalists[unit] = (_best_first(scores) * FINALISTS)[:FINALISTS]
                search.scores[unit] = {order: scores[order] for order in search.finalists[unit]}
        rank, number = divmod(search.tries_done - self._final_from, len(FINAL_GUESSES))
        return self._assuming(FINAL_GUESSES[number]) | {unit: best[rank] for unit, best in search.finalists.items()}

    def _assuming(self, kind: Guess) -> Orders:
        return self.standing | {enemy.id: guess(self.world, enemy, self.standing, kind) for enemy in self._enemies}

    def _new_ideas(self) -> Orders:
        search, squad = self.search, self._squad
        # A wary pilot never refines. That fits an order to one guess, and would fill the final with near copies.
        if not self._wary and search.tries_done > self.tries * REFINES_FROM:
            return {unit.id: variation(unit, _best_first(search.scores[unit.id])[0], search.rng) for unit in squad}
        focus = single_out(squad, self._enemies) if self._wary else None
        return {unit.id: fresh_idea(self.world, unit, search.rng, focus) for unit in squad}

    def _score(self, played: Try) -> None:
        """Notes what each unit's idea was worth. In the final, an idea's scores add up over all the guesses."""
        for unit in self._squad:
            worth = worth_of_blows(played.events, unit)
            if survivor := played.world.unit(unit.id):
                worth += worth_of_position(played.world, survivor)
            scores, idea = self.search.scores[unit.id], played.orders[unit.id]
            scores[idea] = scores[idea] + worth if self.search.finalists else worth


def _best_first(scores: Mapping[Order, float]) -> list[Order]:
    return sorted(scores, key=scores.__getitem__, reverse=True)
