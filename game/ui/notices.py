"""Messages that the player must see but need not answer: a damaged file, a full disk, a pulled pad."""

from collections import deque

from game.ui.render.canvas import Canvas

WIDTH, TEXT_SIZE, LINE_HEIGHT, MOST_LINES = 1200, 14, 25, 6


class Notices:
    """One at a time, over any scene, for as long as it takes to read."""

    def __init__(self) -> None:
        self._waiting: deque[str] = deque()
        self._age = 0.0

    @property
    def showing(self) -> str | None:
        return self._waiting[0] if self._waiting else None

    def add(self, messages: list[str]) -> None:
        self._waiting.extend(message for message in messages if message not in self._waiting)

    def update(self, seconds: float) -> None:
        if self._waiting:
            self._age += seconds
            if self._age > min(3 + len(self._waiting[0]) / 25, 12):
                self._waiting.popleft()
                self._age = 0.0

    def draw(self, canvas: Canvas) -> None:
        if not self._waiting:
            return
        lines = canvas.wrap(self._waiting[0], TEXT_SIZE, WIDTH)[:MOST_LINES]
        width = min(WIDTH, max((canvas.text_width(line, TEXT_SIZE) for line in lines), default=0)) + 60
        height = len(lines) * LINE_HEIGHT + 24
        top = 12 - (height + 12) * max(0.0, 1 - self._age / 0.2) ** 2
        canvas.panel((800 - width / 2, top, width, height), canvas.palette.danger, 0.15)
        for row, line in enumerate(lines):
            y = top + 12 + (row + 0.5) * LINE_HEIGHT
            canvas.text(line, (800, y), TEXT_SIZE, canvas.palette.text, "center", WIDTH)
