"""Messages that the player must see but need not answer: a damaged file, a full disk, a pulled pad."""

from pygame import FRect

from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import mix

WIDTH, TEXT_SIZE, LINE_HEIGHT, MOST_LINES = 1480, 14, 25, 6
TOP = 6


class Notices:
    """A queue of messages, each shown for as long as it takes to read: above a menu's heading, or in a fight's feed."""

    def __init__(self) -> None:
        self._queue: list[str] = []
        self._good: set[str] = set()  # Those that tell of a success, and are not framed in red.
        self._age = 0.0
        self._feed: FRect | None = None

    @property
    def showing(self) -> str:
        return self._queue[0] if self._queue else ""

    @property
    def _reading_time(self) -> float:
        return min(3 + len(self.showing) / 25, 12)

    def add(self, messages: list[str], good: bool = False) -> None:
        self._good.update(messages if good else ())
        self._queue = list(dict.fromkeys(self._queue + messages))

    def update(self, seconds: float, feed: FRect | None) -> None:
        """`feed` is the strip under the field, on a screen that has one."""
        self._feed = feed
        self._age += seconds if self._queue else 0
        if self._age > self._reading_time:
            self._queue, self._age = self._queue[1:], 0.0

    def draw(self, canvas: Canvas) -> None:
        if not self._queue:
            return
        waiting = f" ({len(self._queue) - 1} more)" if len(self._queue) > 1 else ""
        lines = canvas.wrap(self.showing + waiting, TEXT_SIZE, WIDTH)[:MOST_LINES]
        color = canvas.palette.good if self.showing in self._good else canvas.palette.danger
        if strip := self._feed:  # The feed has room for one line, so the lines take turns.
            line = lines[min(int(len(lines) * self._age / self._reading_time), len(lines) - 1)]
            tinted = mix(canvas.palette.background, color, 0.25)
            canvas.polygon((strip.topleft, strip.topright, strip.bottomright, strip.bottomleft), tinted)
            canvas.text(line, strip.center, TEXT_SIZE, canvas.palette.text, "center", WIDTH)
            return
        width = min(WIDTH, max(canvas.text_width(line, TEXT_SIZE) for line in lines)) + 60
        canvas.panel((800 - width / 2, TOP, width, len(lines) * LINE_HEIGHT + 16), color, 0.15)
        for row, line in enumerate(lines):
            y = TOP + 8 + (row + 0.5) * LINE_HEIGHT
            canvas.text(line, (800, y), TEXT_SIZE, canvas.palette.text, "center", WIDTH)
