"""The large title that opens and closes a round. It lies on the floor, and only while there is nothing to dodge."""

import math

from game.sim.events import DuelEnded, DuelStarted, RoundCleared, RoundStarted
from game.ui.effects.particles import BOSS_DEATH_SECONDS
from game.ui.gfx.canvas import VIEW_WIDTH, Canvas
from game.ui.gfx.color import Palette, mix
from game.view.views import Snapshot

SECONDS = 1.9  # It fades as the countdown ends.
TOP, MIDDLE = 140, VIEW_WIDTH / 2
SIZE, WIDEST = 40, 1100


class Banner:
    def __init__(self) -> None:
        self._title = ""
        self._age = math.inf  # Below 0 while it waits for a boss to burst.

    def feed(self, snapshot: Snapshot) -> None:
        for event in snapshot.events:
            match event:
                case DuelStarted() if event.attempt > 1:
                    self._title, self._age = f"{event.title}: TRY {event.attempt}", 0.0
                case RoundStarted() | DuelStarted():
                    self._title, self._age = event.title, 0.0
                case DuelEnded(winner="blue"):
                    self._title, self._age = f"{snapshot.status.title} WON", 0.0
                case RoundCleared():
                    self._title, self._age = event.title, -BOSS_DEATH_SECONDS if snapshot.boss_fell else 0.0

    def update(self, seconds: float) -> None:
        self._age += seconds

    def draw(self, canvas: Canvas, palette: Palette) -> None:
        if not (self._title and 0 <= self._age < SECONDS):
            return
        title = self._title.upper()
        alpha = min(1 - max(0.0, 1 - self._age / 0.35) ** 3, (SECONDS - self._age) / 0.4)
        width = canvas.text_width(title, SIZE)
        canvas.caption(title, (MIDDLE, TOP), SIZE * WIDEST / max(WIDEST, width), palette.text, alpha)
        edge = min(width, WIDEST) / 2 + 30
        for side in (-1, 1):
            for y, length in ((TOP - 5, 150), (TOP + 5, 90)):
                start, end = (MIDDLE + side * edge, y), (MIDDLE + side * (edge + length * alpha), y)
                canvas.line(start, end, mix(palette.floor, palette.wall, alpha), 2)
