"""Words over the field: a round's name, a second boss's hint, a lesson's prompt. The fight is drawn over them."""

from collections import deque

from game.sim.events import Announced, PhaseChanged, RoundCleared, RoundStarted
from game.ui.effects.particles import BOSS_DEATH_SECONDS
from game.ui.gfx.canvas import VIEW_WIDTH, Canvas
from game.ui.gfx.color import Palette, mix
from game.view.views import Snapshot

SHORTEST = 1.5  # Seconds that a banner keeps the next one waiting.
LONGEST = 3.0
TOP = 140
MIDDLE = VIEW_WIDTH / 2


class Banners:
    def __init__(self) -> None:
        self._waiting: deque[tuple[str, str]] = deque(maxlen=4)
        self._age = 0.0  # Below 0 while the first banner is held back.

    def feed(self, snapshot: Snapshot) -> None:
        if snapshot.boss_fell and not self._waiting:
            self._age = -BOSS_DEATH_SECONDS
        for event in snapshot.events:
            match event:
                case RoundStarted():
                    self._waiting.clear()
                    self._age = 0.0
                    if event.title:
                        self._waiting.append((event.title, event.detail))
                case Announced():
                    self._waiting.append((event.title, event.detail))
                case RoundCleared():
                    self._waiting.append((event.title, ""))
                case PhaseChanged() if snapshot.boss and snapshot.boss.id != event.unit:
                    # The band at the top shows the first boss's hint, so only a second boss needs a banner.
                    self._waiting.append((f"PHASE {event.phase + 1}", event.hint))

    def update(self, seconds: float) -> None:
        if self._waiting or self._age < 0:
            self._age += seconds
            if self._age >= (SHORTEST if len(self._waiting) > 1 else LONGEST):
                self._waiting.popleft()
                self._age = 0.0

    def draw(self, canvas: Canvas, palette: Palette) -> None:
        if not self._waiting or self._age < 0:
            return
        title, detail = self._waiting[0]
        title = title.upper()
        alpha = min(1 - max(0.0, 1 - self._age / 0.35) ** 3, (LONGEST - self._age) / 0.5)
        canvas.caption(title, (MIDDLE, TOP - 14 * (1 - alpha)), _fitted(title, 40, 1100), palette.text, alpha)
        if detail:
            half = min(canvas.text_width(detail, 20), 1300) / 2 + 16
            # A bright wall under it would swallow the words. Any darker, and the wall would be hidden.
            canvas.darken((MIDDLE - half, TOP + 28), (MIDDLE + half, TOP + 66), 0.38 * alpha)
            canvas.caption(detail, (MIDDLE, TOP + 46), _fitted(detail, 20, 1300), palette.accent, alpha)
        edge = min(canvas.text_width(title, 40), 1100) / 2 + 30
        for side in (-1, 1):
            for y, length in ((TOP - 5, 150), (TOP + 5, 90)):
                start, end = (MIDDLE + side * edge, y), (MIDDLE + side * (edge + length * alpha), y)
                canvas.line(start, end, mix(palette.floor, palette.wall, alpha), 2)


def _fitted(text: str, size: float, width: float) -> float:
    return size * width / max(width, Canvas.text_width(text, size))


def draw_prompt(canvas: Canvas, prompt: str, palette: Palette) -> None:
    lines = canvas.wrap(prompt, 21, 1300)
    width, height = max(canvas.text_width(line, 21) for line in lines) + 64, 22 + 34 * len(lines)
    top = 888 - height
    canvas.panel((MIDDLE - width / 2, top, width, height), palette.accent, 0.06)
    for row, line in enumerate(lines):
        canvas.text(line, (MIDDLE, top + 27 + 34 * row), 21, palette.text, "center")
