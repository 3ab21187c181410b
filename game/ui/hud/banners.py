"""Words over the field: a round's name, a second boss's hint, a lesson's prompt. The fight is drawn over them."""

from collections import deque
from functools import lru_cache

from pygame import FRect

from game.collision import Box, boxes_overlap
from game.sim.events import Announced, DuelEnded, DuelStarted, DuelTurned, PhaseChanged, RoundCleared, RoundStarted
from game.ui.effects.particles import BOSS_DEATH_SECONDS
from game.ui.gfx.canvas import FIELD_CORNER, VIEW_WIDTH, Canvas
from game.ui.gfx.color import Palette, mix
from game.view.views import Snapshot, WallView

SHORTEST = 1.5  # Seconds that a banner keeps the next one waiting.
LONGEST = 3.0
TOP = 140
DETAIL_ROWS = range(TOP + 46, TOP + 200, 12)
MIDDLE = VIEW_WIDTH / 2


class Banners:
    """A queue of announcements, shown one at a time."""

    def __init__(self) -> None:
        self._waiting: deque[tuple[str, str]] = deque(maxlen=4)
        self._age = 0.0  # Below 0 while the first banner is held back.
        self._bright_walls: tuple[WallView, ...] = ()

    def feed(self, snapshot: Snapshot) -> None:
        self._bright_walls = tuple(wall for wall in snapshot.walls if wall.kind == "mirror" and not wall.turning)
        if snapshot.boss_fell and not self._waiting:
            self._age = -BOSS_DEATH_SECONDS
        for event in snapshot.events:
            match event:
                case RoundStarted() | DuelStarted():
                    self._waiting.clear()
                    self._age = 0.0
                    if event.title:  # A rival's name has a card of its own.
                        self._waiting.append((event.title, "" if snapshot.status.duel else event.detail))
                case DuelTurned():
                    self._waiting.append(("SECOND WIND", ""))
                case DuelEnded(winner="blue"):
                    self._show_at_once(f"{snapshot.status.title} WON")
                case Announced() if snapshot.status.duel and snapshot.status.duel.phase == "lost":
                    self._show_at_once(event.title)  # The winner's card lies where the detail would.
                case Announced():
                    self._waiting.append((event.title, event.detail))
                case RoundCleared():
                    self._waiting.append((event.title, ""))
                case PhaseChanged() if snapshot.boss and snapshot.boss.id != event.unit:
                    # The band at the top shows the first boss's hint, so only a second boss needs a banner.
                    self._waiting.append((f"PHASE {event.phase + 1}", event.hint))

    def _show_at_once(self, title: str) -> None:
        self._waiting.clear()
        self._waiting.append((title, ""))
        self._age = 0.0

    def update(self, seconds: float) -> None:
        if self._waiting or self._age < 0:
            self._age += seconds
            if self._age >= (SHORTEST if len(self._waiting) > 1 else LONGEST):
                self._waiting.popleft()
                self._age = 0.0

    @property
    def area(self) -> FRect | None:
        """The part of the field that the words of the present banner cover."""
        if not self._waiting or self._age < 0:
            return None
        title, detail = self._waiting[0]
        width = max(Canvas.text_width(title.upper(), 40), Canvas.text_width(detail, 20))
        top, bottom = TOP - 24, _clear_row(detail, self._bright_walls) + 16 if detail else TOP + 24
        return FRect(MIDDLE - width / 2 - FIELD_CORNER[0], top - FIELD_CORNER[1], width, bottom - top)

    def draw(self, canvas: Canvas, palette: Palette) -> None:
        if not self._waiting or self._age < 0:
            return
        title, detail = self._waiting[0]
        title = title.upper()
        alpha = min(1 - max(0.0, 1 - self._age / 0.35) ** 3, (LONGEST - self._age) / 0.5)
        canvas.caption(title, (MIDDLE, TOP - 14 * (1 - alpha)), _fitted(title, 40, 1100), palette.text, alpha)
        row = _clear_row(detail, self._bright_walls)
        canvas.caption(detail, (MIDDLE, row), _fitted(detail, 20, 1300), palette.accent, alpha)
        edge = min(canvas.text_width(title, 40), 1100) / 2 + 30
        for side in (-1, 1):
            for y, length in ((TOP - 5, 150), (TOP + 5, 90)):
                start, end = (MIDDLE + side * edge, y), (MIDDLE + side * (edge + length * alpha), y)
                canvas.line(start, end, mix(palette.floor, palette.wall, alpha), 2)


@lru_cache(4)
def _clear_row(detail: str, walls: tuple[WallView, ...]) -> float:
    """Return the highest row where no mirror lies under the words, since a mirror is too bright to read them on."""
    boxes = [Box((wall.x, wall.y), (wall.half_length, wall.half_width), wall.angle) for wall in walls]
    half_size = Canvas.text_width(detail, 20) / 2 + 1, 16
    for y in DETAIL_ROWS:
        words = Box((MIDDLE - FIELD_CORNER[0], y - FIELD_CORNER[1]), half_size)
        if not any(boxes_overlap(words, box) for box in boxes):
            return y
    return DETAIL_ROWS[0]


def _fitted(text: str, size: float, width: float) -> float:
    return size * width / max(width, Canvas.text_width(text, size))


def draw_prompt(canvas: Canvas, prompt: str, palette: Palette) -> None:
    lines = canvas.wrap(prompt, 21, 1300)
    width, height = max(canvas.text_width(line, 21) for line in lines) + 64, 22 + 34 * len(lines)
    top = 888 - height
    canvas.panel((MIDDLE - width / 2, top, width, height), palette.accent, 0.06)
    for row, line in enumerate(lines):
        canvas.text(line, (MIDDLE, top + 27 + 34 * row), 21, palette.text, "center")
