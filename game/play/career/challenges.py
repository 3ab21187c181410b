"""Counts what the players do in a match toward the challenges that are still open.

`StatReader` turns a tick's events into gains, such as a kill or a cleared round, in the words that
assets/challenges.toml uses. `ChallengeTracker` adds each gain to the challenges that ask for it.
"""

import math
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from game.content.constants import ticks
from game.content.specs import Content, UnitSpec
from game.content.specs.challenges import CareerStat, ChallengeSpec, StatFilter
from game.modes.scoring import means_of
from game.pilots.controller import PLAYERS
from game.sim import events as ev


class StatGain(NamedTuple):
    """One thing that a player has done, with the details that a challenge may ask about."""

    stat: CareerStat
    amount: float = 1
    enemy: str = ""
    of_boss: bool = False
    blow: ev.Struck | None = None
    by: str | None = None  # What dealt the blow, if a challenge can ask for it.
    since_dash: float = math.inf  # In ticks.
    round: int = 0  # For a duel, the round that it leads to.
    tier: int = 0
    flawless: bool = False

    def meets(self, terms: StatFilter) -> bool:
        if (terms.enemy and self.enemy not in terms.enemy) or (terms.of_boss and not self.of_boss):
            return False
        if (blow := self.blow) is None:
            late_enough = self.round >= terms.from_round and self.tier >= terms.from_tier
            return late_enough and (self.flawless or not terms.flawless)
        return (
            (blow.plated or not terms.plated)
            and (blow.aimed or not (terms.side or terms.bounces))
            and (not terms.side or blow.side in terms.side)
            and (blow.opening or not terms.opening)
            and terms.by in (None, self.by)
            and blow.bounces >= terms.bounces
            and (terms.after_dash is None or self.since_dash <= ticks(terms.after_dash))
        )


class StatReader:
    """Reads gains from a match's events. What two players do counts together, and what the AI does is left out."""

    def __init__(self, content: Content, cleared: int = 0, tier: int = 0) -> None:
        """`cleared` is how many rounds a continued run has behind it."""
        self._content = content
        self._of_bosses = {name for boss in content.bosses() for name in _names_in(content, content.units[boss])}
        self._dashed_at: dict[int, float] = {}  # The tick of the last dash of each unit that a person has flown.
        self._enemies: dict[int, str] = {}
        self._round = cleared
        self._tier = tier
        self._won = cleared >= len(content.rounds)  # A run that goes on after its win has been counted already.

    def gains_in(self, tick: int, events: Sequence[ev.Event], flawless: bool) -> Iterator[StatGain]:
        """Yields a tick's gains. `flawless` says whether the round is so far, as the mode's scorer judges it."""
        for event in events:
            match event:
                case ev.Struck():
                    yield from self._of_blow("damage", event.damage, self._enemies.get(event.target, ""), event, tick)
                case ev.Spawned() if event.pilot in PLAYERS:
                    self._dashed_at[event.unit] = -math.inf
                case ev.Spawned(team="red"):
                    self._enemies[event.unit] = event.hull
                case ev.Dashed() if event.unit in self._dashed_at:
                    self._dashed_at[event.unit] = tick
                case ev.Destroyed(team="red"):
                    self._enemies.pop(event.unit, None)
                    if event.boss:
                        yield StatGain("boss", enemy=event.hull)
                    if event.blow and not self._content.units[event.hull].role.hazard:
                        yield from self._of_blow("kill", 1, event.hull, event.blow, tick)
                case ev.Ricochet(team="red", off_plate=True):
                    yield StatGain("glance")
                case ev.CloseCall() if event.unit in self._dashed_at:
                    yield StatGain("close_call")
                case ev.DuelEnded(winner="blue"):
                    yield StatGain("rival", round=self._round + 1, tier=self._tier, flawless=flawless)
                case ev.Charged() if event.charges and event.unit in self._dashed_at:
                    yield StatGain("charge", event.charges)
                case ev.RoundStarted():
                    self._round = event.number
                case ev.RoundCleared():
                    yield StatGain("round", round=event.number, tier=self._tier, flawless=flawless)
                case ev.Ended():
                    if event.winner == "blue":  # The last round ends the run, and is not announced as cleared.
                        yield StatGain("round", round=self._round, tier=self._tier, flawless=flawless)
                    if not self._won:
                        yield StatGain("run")

    def _of_blow(self, stat: CareerStat, amount: float, enemy: str, blow: ev.Struck, tick: int) -> Iterator[StatGain]:
        if blow.team == "red" and (blow.unit in self._dashed_at or blow.kind == "bait"):
            by = "bait" if blow.kind == "bait" else means_of(self._content, blow)
            since_dash = tick - self._dashed_at.get(blow.unit, -math.inf)
            yield StatGain(stat, amount, enemy, enemy in self._of_bosses, blow, by, since_dash)


def _names_in(content: Content, spec: UnitSpec) -> Iterator[str]:
    """Yields the name of a unit, and the names of all the parts that it may have."""
    yield spec.name
    for name in {part.unit for part in spec.all_parts}:
        yield from _names_in(content, content.units[name])


class ChallengeCount:
    """The count toward one challenge. It is a total over all runs, or the best within a round or a time limit."""

    def __init__(self, challenge: ChallengeSpec, before: int) -> None:
        self.challenge = challenge
        self.before = before
        self.reached = before  # The total, or the best try.
        self._counting: deque[tuple[int, float]] = deque()  # The tick and amount of each gain within the time limit.
        self._sum = 0.0

    def add(self, tick: int, amount: float) -> None:
        within = self.challenge.within
        self._sum += amount
        if within is not None and within != "round":
            self._counting.append((tick, amount))
            while self._counting[0][0] < tick - ticks(within):
                self._sum -= self._counting.popleft()[1]
        now = int(self._sum) + (self.before if within is None else 0)
        self.reached = min(max(self.reached, now), self.challenge.goal)

    def end_round(self) -> None:
        if self.challenge.within == "round":
            self._sum = 0.0


class ChallengeTracker:
    """Counts one match's gains toward the open challenges, and lists those that it wins."""

    def __init__(self, challenges: Iterable[ChallengeSpec], reached: Mapping[str, int]) -> None:
        self.won: list[ChallengeSpec] = []  # In the order in which they were won.
        self.counts = {each.name: ChallengeCount(each, reached.get(each.name, 0)) for each in challenges}
        self._open = list(self.counts.values())
        self._handed_in = {name: count.reached for name, count in self.counts.items()}

    def follow(self, tick: int, gains: Iterable[StatGain]) -> None:
        for gain in gains:
            for count in [each for each in self._open if each.challenge.count == gain.stat]:
                if gain.meets(count.challenge.only):
                    count.add(tick, gain.amount)
                    if count.reached >= count.challenge.goal:
                        self._open.remove(count)
                        self.won.append(count.challenge)
            if gain.stat in ("round", "rival"):
                for count in self._open:
                    count.end_round()

    def hand_in(self) -> tuple[dict[str, int], Counter[str]]:
        """Returns what is new since the last call: the best tries, and the amounts to add to totals."""
        bests: dict[str, int] = {}
        added: Counter[str] = Counter()
        for name, count in self.counts.items():
            if (gain := count.reached - self._handed_in[name]) > 0:
                self._handed_in[name] = count.reached
                if count.challenge.within is None:
                    added[name] = gain
                else:
                    bests[name] = count.reached
        return bests, added
