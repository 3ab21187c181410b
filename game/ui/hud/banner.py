"""The large title that opens and closes a round, and the names of the venue's own walls as it opens.

They lie on the floor, and only while there is nothing to dodge.
"""

import math

from game.content.constants import FIELD_HEIGHT, FIELD_WIDTH
from game.content.specs import WallKind
from game.sim.events import DuelEnded, DuelStarted, RoundCleared, RoundStarted
from game.ui.effects.particles import BOSS_DEATH_SECONDS
from game.ui.field.walls import wall_corners
from game.ui.gfx.canvas import FIELD_CORNER, VIEW_WIDTH, Canvas
from game.ui.gfx.color import Palette, mix
from game.ui.gfx.pen import Pen
from game.view.views import Snapshot, WallView

SECONDS = 1.9  # It fades as the countdown ends.
TOP, MIDDLE = 140, VIEW_WIDTH / 2
SIZE, WIDEST = 40, 1100
WALL_HINTS: dict[WallKind, str] = {
    "bumper": "Banks off it hit harder",
    "panel": "Shoot an end to turn it",
    "prism": "Splits shots and beams",
}
AHEAD_OF_START = FIELD_WIDTH * 0.3, FIELD_HEIGHT / 2
LABEL_HEIGHT, LABEL_HALF_WIDTH = 70, 150  # Of the room that a wall's name and hint take.


class Banner:
    def __init__(self) -> None:
        self._title = ""
        self._walls: list[WallView] = []  # Those that are named.
        self._age = math.inf  # Below 0 while it waits for a boss to burst.

    def feed(self, snapshot: Snapshot) -> None:
        for event in snapshot.events:
            if isinstance(event, RoundStarted | DuelStarted):
                self._walls = _one_of_each_kind(snapshot.walls)
            elif isinstance(event, RoundCleared | DuelEnded):
                self._walls = []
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
        for wall in self._walls:
            _draw_label(canvas.moved(FIELD_CORNER), wall, palette, alpha)


def _one_of_each_kind(walls: tuple[WallView, ...]) -> list[WallView]:
    """Chooses the walls to name: of each kind that needs a hint, the one that the player looks at first."""
    nearest_last = sorted(walls, key=lambda wall: -math.dist((wall.x, wall.y), AHEAD_OF_START))
    return list({wall.kind: wall for wall in nearest_last if wall.kind in WALL_HINTS}.values())


def _draw_label(pen: Pen, wall: WallView, palette: Palette, alpha: float) -> None:
    """Writes a wall's name and hint above it, clear of the countdown, or under one that is as high as the title."""
    heights = [y for _, y in wall_corners(wall)]
    top = min(heights) - LABEL_HEIGHT if min(heights) > TOP + SIZE else max(heights)
    x = min(max(wall.x, LABEL_HALF_WIDTH), FIELD_WIDTH - LABEL_HALF_WIDTH)
    pen.caption(wall.kind.upper(), (x, top + 22), 17, palette.accent, alpha)
    pen.caption(WALL_HINTS[wall.kind], (x, top + 50), 16, palette.text, alpha)
