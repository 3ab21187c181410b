"""A league: everyone duels everyone else, from both sides, on the same seeds and arenas.

The seed shifts the starts. Two pilots with no randomness would otherwise play one match again and again, and each copy
would count as evidence.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import permutations
from statistics import NormalDist

from game.content.specs import ArenaSpec
from game.modes.setup import Seat, Setup
from game.play.simulate import Result, Series

CONFIDENCE = 0.95


@dataclass(frozen=True)
class League:
    """The duels of a league, which are made one at a time as they are needed."""

    entries: tuple[Seat, ...]
    arenas: tuple[ArenaSpec | None, ...]  # Taken in turn.
    matches: int  # For each pair, from each side.
    seed: int

    def __len__(self) -> int:
        return math.perm(len(self.entries), 2) * self.matches

    def __iter__(self) -> Iterator[Setup]:
        for blue, red in permutations(self.entries, 2):
            duel = Setup(blue=(blue,), red=(red,), seed=self.seed, time_limits=True, jitter=True)
            yield from Series(duel, self.arenas, self.matches)


@dataclass
class Standing:
    """One entry's line in the standings."""

    entry: Seat
    wins: int = 0
    losses: int = 0
    draws: int = 0
    forfeits: int = 0

    @property
    def played(self) -> int:
        return self.wins + self.losses + self.draws

    @property
    def win_rate(self) -> float:
        return self.wins / self.played

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's interval for the win rate. Unlike the usual plus or minus, it holds near 0 and 1, and for few."""
        z, n, p = NormalDist().inv_cdf((1 + CONFIDENCE) / 2), self.played, self.win_rate
        middle = (p + z * z / (2 * n)) / (1 + z * z / n)
        spread = z * math.sqrt(p * (1 - p) / n + (z / (2 * n)) ** 2) / (1 + z * z / n)
        return max(middle - spread, 0.0), min(middle + spread, 1.0)


def standings(league: League, results: Iterable[Result]) -> list[Standing]:
    """Ranks the entries by wins, and then by fewest losses. `results` are in the order of the league's matches."""
    table = {entry: Standing(entry) for entry in league.entries}
    for setup, result in zip(league, results, strict=True):
        for team, standing in (("blue", table[setup.blue[0]]), ("red", table[setup.red[0]])):
            standing.wins += result.winner == team
            standing.draws += result.winner is None
            standing.losses += result.winner not in (team, None)
            standing.forfeits += any(side == team for side, _ in result.forfeits)
    return sorted(table.values(), key=lambda standing: (-standing.wins, standing.losses))
