"""The running totals of `simulate`. Results are added as they come."""

import hashlib
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from msgspec.structs import replace

from game.content.specs import Team
from game.play.simulate import Result


@dataclass
class Standing:
    matches: int = 0
    ticks: int = 0
    winners: Counter[Team | None] = field(default_factory=Counter)  # None counts the draws.

    def add(self, result: Result) -> None:
        self.matches += 1
        self.ticks += result.ticks
        self.winners[result.winner] += 1


class Totals:
    """Add results in match order: the digest and the rounding of the sums depend on it."""

    def __init__(self) -> None:
        self.overall = Standing()
        self.by_arena: defaultdict[str, Standing] = defaultdict(Standing)
        self.results: list[Result] = []  # The JSON lists them. Their damage and digests are only kept in total.
        self._damage: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
        self._hash = hashlib.sha256()

    def add(self, result: Result) -> None:
        separator = " " if self.overall.matches else ""
        self._hash.update(f"{separator}{result.digest}".encode())
        self.overall.add(result)
        self.by_arena[result.arena].add(result)
        self.results.append(replace(result, damage={}, digest=""))
        for (team, weapon), amount in result.damage.items():
            self._damage[team][weapon] += amount

    @property
    def rounds(self) -> list[int]:
        return [result.round for result in self.results]

    @property
    def digest(self) -> str:
        return self._hash.hexdigest()[:32]

    @property
    def damage(self) -> dict[str, dict[str, float]]:
        """By team, then by weapon with the largest first."""
        return {
            team: dict(sorted(weapons.items(), key=lambda item: -item[1]))
            for team, weapons in sorted(self._damage.items())
        }
