"""Words on the field: a round's name, a second boss's hint, a lost life, a lesson's prompt."""

from collections import deque
from functools import lru_cache
from typing import NamedTuple

from pygame import FRect

from game.collision import Box, boxes_overlap
from game.sim.events import Announced, DuelEnded, DuelStarted, DuelTurned, PhaseChanged, RoundCleared, RoundStarted
from game.ui.effects.particles import BOSS_DEATH_SECONDS
from game.ui.gfx.canvas import FIELD_CORNER, VIEW_WIDTH, Canvas
from game.ui.gfx.color import Palette, mix
from game.ui.gfx.paths import chamfered
from game.view.views import Snapshot, WallView

SHORTEST = 1.5  # Seconds that a bare title keeps the next banner waiting. One with a hint takes longer to read.
LONGEST = 3.0
TOP = 140
DETAIL_ROWS = range(TOP + 46, TOP + 200, 12)
MIDDLE = VIEW_WIDTH / 2
PROMPT_BOTTOM, KEY_ROW = 888, 34


class Banner(NamedTuple):
    title: str
    detail: str = ""
    on_top: bool = False  # It is drawn over the fight, which is safe only while no player can be hurt.


class Banners:
    """A queue of announcements, shown one at a time."""

    def __init__(self) -> None:
        self._waiting: deque[Banner] = deque(maxlen=4)
        self._age = 0.0  # Below 0 while the first banner is held back.
        self._bright_walls: tuple[WallView, ...] = ()
        self._lives = 0

    def feed(self, snapshot: Snapshot) -> None:
        self._bright_walls = tuple(wall for wall in snapshot.walls if wall.kind == "mirror" and not wall.turning)
        lives = snapshot.status.lives or 0
        life_lost, self._lives = lives < self._lives, lives
        if snapshot.boss_fell and not self._waiting:
            self._age = -BOSS_DEATH_SECONDS
        for event in snapshot.events:
            match event:
                case RoundStarted() | DuelStarted():
                    self._waiting.clear()
                    self._age = 0.0
                    if event.title:  # A rival's name has a card of its own.
                        self._waiting.append(Banner(event.title, "" if snapshot.status.duel else event.detail))
                case DuelTurned():
                    self._waiting.append(Banner("SECOND WIND"))
                case DuelEnded(winner="blue"):
                    self._show_at_once(Banner(f"{snapshot.status.title} WON"))
                case Announced() if snapshot.status.duel and snapshot.status.duel.phase == "lost":
                    self._show_at_once(Banner(event.title))  # The winner's card lies where the detail would.
                case Announced() if life_lost:
                    self._show_at_once(Banner(event.title, event.detail, on_top=True))
                case Announced():
                    self._waiting.append(Banner(event.title, event.detail))
                case RoundCleared():
                    self._waiting.append(Banner(event.title))
                case PhaseChanged() if snapshot.boss and snapshot.boss.id != event.unit:
                    # The band at the top shows the first boss's hint, so only a second boss needs a banner.
                    self._waiting.append(Banner(f"PHASE {event.phase + 1}", event.hint))

    def _show_at_once(self, banner: Banner) -> None:
        self._waiting.clear()
        self._waiting.append(banner)
        self._age = 0.0

    def update(self, seconds: float) -> None:
        if self._waiting or self._age < 0:
            self._age += seconds
            hurried = len(self._waiting) > 1 and not self._waiting[0].detail
            if self._age >= (SHORTEST if hurried else LONGEST):
                self._waiting.popleft()
                self._age = 0.0

    @property
    def area(self) -> FRect | None:
        """The part of the field that the words of the present banner cover."""
        if not self._waiting or self._age < 0:
            return None
        title, detail, _ = self._waiting[0]
        width = max(Canvas.text_width(title.upper(), 40), Canvas.text_width(detail, 20))
        top, bottom = TOP - 24, _clear_row(detail, self._bright_walls) + 16 if detail else TOP + 24
        return FRect(MIDDLE - width / 2 - FIELD_CORNER[0], top - FIELD_CORNER[1], width, bottom - top)

    def draw(self, canvas: Canvas, palette: Palette, on_top: bool = False) -> None:
        """Draws the present banner, if it belongs to this layer: under the fight, or on top of it."""
        if not self._waiting or self._age < 0 or self._waiting[0].on_top != on_top:
            return
        title, detail, _ = self._waiting[0]
        title = title.upper()
        alpha = min(1 - max(0.0, 1 - self._age / 0.35) ** 3, (LONGEST - self._age) / 0.5)
        if on_top and (area := self.area):
            backing = area.move(FIELD_CORNER).inflate(48, 24)
            canvas.polygon(chamfered((*backing.topleft, *backing.size), 10), palette.background, 0.8 * alpha)
        canvas.caption(title, (MIDDLE, TOP), _fitted(title, 40, 1100), palette.text, alpha)
        row = _clear_row(detail, self._bright_walls)
        canvas.caption(detail, (MIDDLE, row), _fitted(detail, 20, 1300), palette.accent, alpha)
        edge = min(canvas.text_width(title, 40), 1100) / 2 + 30
        for side in (-1, 1):
            for y, length in ((TOP - 5, 150), (TOP + 5, 90)):
                start, end = (MIDDLE + side * edge, y), (MIDDLE + side * (edge + length * alpha), y)
                canvas.line(start, end, mix(palette.floor, palette.wall, alpha), 2)


@lru_cache(4)
def _clear_row(detail: str, walls: tuple[WallView, ...]) -> float:
    """Returns the highest row where no mirror lies under the words, since a mirror is too bright to read them on."""
    boxes = [Box((wall.x, wall.y), (wall.half_length, wall.half_width), wall.angle) for wall in walls]
    half_size = Canvas.text_width(detail, 20) / 2 + 1, 16
    for y in DETAIL_ROWS:
        words = Box((MIDDLE - FIELD_CORNER[0], y - FIELD_CORNER[1]), half_size)
        if not any(boxes_overlap(words, box) for box in boxes):
            return y
    return DETAIL_ROWS[0]


def _fitted(text: str, size: float, width: float) -> float:
    return size * width / max(width, Canvas.text_width(text, size))


def draw_prompt(canvas: Canvas, prompt: str, palette: Palette, above_keys: bool = False) -> None:
    lines = canvas.wrap(prompt, 21, 1300)
    width, height = max(canvas.text_width(line, 21) for line in lines) + 64, 22 + 34 * len(lines)
    top = PROMPT_BOTTOM - KEY_ROW * above_keys - height
    canvas.panel((MIDDLE - width / 2, top, width, height), palette.accent, 0.06)
    for row, line in enumerate(lines):
        canvas.text(line, (MIDDLE, top + 27 + 34 * row), 21, palette.text, "center")
