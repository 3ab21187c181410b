"""The latest points and the names of what earned them, which the feed shows."""

import math

LIFE, FADE = 1.6, 0.3  # Seconds.
MOST_LABELS = 2


class ScoreLine:
    """Points that come in quick succession add up, so a late build's kills make one number and not dozens."""

    def __init__(self) -> None:
        self.points = 0
        self.age = math.inf  # Seconds since it last changed.
        self._words: list[str] = []
        self._streak = 0

    @property
    def labels(self) -> list[str]:
        streak = [f"{self._streak} KILLS"] if self._streak else []
        return streak + self._words[len(streak) - MOST_LABELS :]

    @property
    def opacity(self) -> float:
        return min(1.0, (LIFE - self.age) / FADE)

    def add(self, points: int, *words: str) -> None:
        self.points, self.age = self.points + points, 0.0
        self._words = [*self._words, *(word for word in words if word not in self._words)][-MOST_LABELS:]

    def name(self, word: str) -> None:
        """Shows a word that comes with no points."""
        self.add(0, word)

    def count_kills(self, streak: int) -> None:
        self._streak, self.age = streak, 0.0

    def update(self, seconds: float) -> None:
        self.age += seconds
        if self.age >= LIFE:
            self.points, self._words, self._streak = 0, [], 0
