"""The viewer's timeline, with its marks and the stretch that is marked for a clip."""

from bisect import bisect_right
from operator import attrgetter

from pygame import FRect

from game.content.constants import TICK_RATE
from game.storage.replays.layout import Bookmark
from game.storage.replays.reading import Replay
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import fade

BAR = FRect(250, 792, 1100, 28)
SNAP = 5  # A click this near a mark goes to it.
NAMED_FOR = 2 * TICK_RATE  # Frames after a mark.


def clock(frames: int) -> str:
    minutes, seconds = divmod(frames // TICK_RATE, 60)
    return f"{minutes}:{seconds:02}"


class Timeline:
    def __init__(self, replay: Replay) -> None:
        self._last = max(1, replay.frames - 1)
        self.marks = [mark for mark in replay.marks if mark.frame < replay.frames]
        self._drawn = list({(round(self._x(mark.frame) / 3), mark.kind[:2]): mark for mark in self.marks}.values())

    def mark_near(self, x: float) -> Bookmark | None:
        near = [mark for mark in self._drawn if abs(self._x(mark.frame) - x) <= SNAP]
        return min(near, key=lambda mark: abs(self._x(mark.frame) - x), default=None)

    def mark_just_before(self, index: int) -> Bookmark | None:
        passed = bisect_right(self.marks, index, key=attrgetter("frame"))
        return self.marks[passed - 1] if passed and index - self.marks[passed - 1].frame < NAMED_FOR else None

    def frame_at(self, x: float) -> int:
        return round((x - BAR.x) / BAR.w * self._last)

    def draw(self, canvas: Canvas, index: int, stretch: tuple[int, int] | None) -> None:
        palette, y = canvas.palette, BAR.centery
        if stretch:
            canvas.wash(
                (self._x(stretch[0]) - 1, BAR.top), (self._x(stretch[1]) + 1, BAR.bottom), fade(palette.good, 0.3)
            )
        canvas.line((BAR.left, y), (BAR.right, y), fade(palette.wall, 0.5), 3)
        canvas.line((BAR.left, y), (self._x(index), y), palette.accent, 3)
        for mark in self._drawn:
            x = self._x(mark.frame)
            if mark.kind == "death":
                canvas.line((x - 6, y - 6), (x + 6, y + 6), palette.danger, 3)
                canvas.line((x - 6, y + 6), (x + 6, y - 6), palette.danger, 3)
            elif mark.kind == "boss":
                canvas.polygon([(x, y - 11), (x + 7, y), (x, y + 11), (x - 7, y)], palette.gold)
            elif mark.kind == "kill":
                canvas.circle((x, y - 9), 3, palette.good, 0)
            else:
                canvas.line((x, y - 9), (x, y + 9), palette.dim_text, 2)
        canvas.line((self._x(index), BAR.top), (self._x(index), BAR.bottom), palette.text, 3)
        canvas.text(f"{clock(index)} +{index % TICK_RATE:02}", (BAR.left - 18, y), 14, palette.text, "right")
        canvas.text(clock(self._last), (BAR.right + 18, y), 14, palette.dim_text)

    def _x(self, frame: int) -> float:
        return BAR.x + BAR.w * frame / self._last
