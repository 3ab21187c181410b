"""Buying the squads of a free battle."""

from collections.abc import Sequence
from random import Random

from game.content.specs.missions import MAX_SQUAD, Market


def cost_of(market: Market, hulls: Sequence[str]) -> int:
    return sum(market.costs[hull] for hull in hulls)


def can_add(market: Market, budget: int, hulls: Sequence[str], hull: str) -> bool:
    return len(hulls) < MAX_SQUAD and cost_of(market, [*hulls, hull]) <= budget


def buy_squad(market: Market, budget: int, rng: Random) -> list[str]:
    """The AI's squad: the dearest of a few bought at random, so that it varies and still spends the budget."""
    return max((_spree(market, budget, rng) for _ in range(4)), key=lambda hulls: cost_of(market, hulls))


def _spree(market: Market, budget: int, rng: Random) -> list[str]:
    hulls: list[str] = []
    while affordable := [hull for hull in market.costs if can_add(market, budget, hulls, hull)]:
        hulls.append(rng.choice(affordable))
    return hulls
