"""Counts a match's feats toward the challenges that are still open."""

from collections import Counter, deque
from collections.abc import Iterable, Mapping

from game.content.constants import ticks
from game.content.specs.challenges import ChallengeSpec
from game.play.career.feats import FeatDone


class Attempt:
    """One challenge, in one match."""

    def __init__(self, challenge: ChallengeSpec, before: int) -> None:
        self.challenge = challenge
        self.before = before
        self.reached = before  # The total, or the best try.
        self._counting: deque[tuple[int, float]] = deque()  # The tick and amount of each feat of this try.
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


class Judge:
    def __init__(self, challenges: Iterable[ChallengeSpec], reached: Mapping[str, int]) -> None:
        self.won: list[ChallengeSpec] = []  # In this match, in order.
        self.attempts = {each.name: Attempt(each, reached.get(each.name, 0)) for each in challenges}
        self._open = list(self.attempts.values())
        self._handed_in = {name: attempt.reached for name, attempt in self.attempts.items()}

    def follow(self, tick: int, feats: Iterable[FeatDone]) -> None:
        for done in feats:
            for attempt in [each for each in self._open if each.challenge.count == done.feat]:
                if done.meets(attempt.challenge.only):
                    attempt.add(tick, done.amount)
                    if attempt.reached >= attempt.challenge.goal:
                        self._open.remove(attempt)
                        self.won.append(attempt.challenge)
            if done.feat == "round":
                for attempt in self._open:
                    attempt.end_round()

    def hand_in(self) -> tuple[dict[str, int], Counter[str]]:
        """What is new since the last call: best tries, and what to add to totals."""
        bests: dict[str, int] = {}
        added: Counter[str] = Counter()
        for name, attempt in self.attempts.items():
            if (gain := attempt.reached - self._handed_in[name]) > 0:
                self._handed_in[name] = attempt.reached
                if attempt.challenge.within is None:
                    added[name] = gain
                else:
                    bests[name] = attempt.reached
        return bests, added
