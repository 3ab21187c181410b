"""Messages that the player must see but need not answer: a damaged file, a full disk, a pulled pad."""

from game.ui.gfx.canvas import VIEW_HEIGHT, Canvas

WIDTH, TEXT_SIZE, LINE_HEIGHT, MOST_LINES = 1480, 14, 25, 6


class Notices:
    """A queue of messages, each shown for as long as it takes to read: above a menu's heading, or below a fight."""

    def __init__(self) -> None:
        self._queue: list[str] = []
        self._age = 0.0
        self._in_fight = False

    @property
    def showing(self) -> str:
        return self._queue[0] if self._queue else ""

    def add(self, messages: list[str]) -> None:
        self._queue = list(dict.fromkeys(self._queue + messages))

    def update(self, seconds: float, in_fight: bool) -> None:
        self._in_fight = in_fight
        self._age += seconds if self._queue else 0
        if self._age > min(3 + len(self.showing) / 25, 12):
            self._queue, self._age = self._queue[1:], 0.0

    def draw(self, canvas: Canvas) -> None:
        if not self._queue:
            return
        waiting = f" ({len(self._queue) - 1} more)" if len(self._queue) > 1 else ""
        lines = canvas.wrap(self.showing + waiting, TEXT_SIZE, WIDTH)[:MOST_LINES]
        width = min(WIDTH, max(canvas.text_width(line, TEXT_SIZE) for line in lines)) + 60
        height = len(lines) * LINE_HEIGHT + 16
        top = VIEW_HEIGHT - height - 2 if self._in_fight else 6
        canvas.panel((800 - width / 2, top, width, height), canvas.palette.danger, 0.15)
        for row, line in enumerate(lines):
            y = top + 8 + (row + 0.5) * LINE_HEIGHT
            canvas.text(line, (800, y), TEXT_SIZE, canvas.palette.text, "center", WIDTH)
