"""Messages that the player must see but need not answer: a damaged file, a full disk, a pulled pad."""

from itertools import islice

from game.ui.render.canvas import VIEW_HEIGHT, Canvas

WIDTH, TEXT_SIZE, LINE_HEIGHT, MOST_LINES = 1200, 14, 25, 6
AT_ONCE = 4


class Notices:
    """Each stays for as long as it takes to read. In a fight they come one at a time, clear of the HUD."""

    def __init__(self) -> None:
        self._ages: dict[str, float] = {}
        self._in_fight = False

    @property
    def showing(self) -> list[str]:
        return list(islice(self._ages, 1 if self._in_fight else AT_ONCE))

    def add(self, messages: list[str]) -> None:
        for message in messages:
            self._ages.setdefault(message, 0.0)

    def update(self, seconds: float, in_fight: bool) -> None:
        self._in_fight = in_fight
        for place, message in enumerate(self.showing):
            self._ages[message] += seconds / (1 + place)  # The lower ones wait for the eye to reach them.
            if self._ages[message] > min(3 + len(message) / 25, 12):
                del self._ages[message]

    def draw(self, canvas: Canvas) -> None:
        top = 12.0
        for message in self.showing:
            lines = canvas.wrap(message, TEXT_SIZE, WIDTH)[:MOST_LINES]
            width = min(WIDTH, max((canvas.text_width(line, TEXT_SIZE) for line in lines), default=0)) + 60
            height = len(lines) * LINE_HEIGHT + 24
            if self._in_fight:
                top = VIEW_HEIGHT - height - 2
            canvas.panel((800 - width / 2, top, width, height), canvas.palette.danger, 0.15)
            for row, line in enumerate(lines):
                y = top + 12 + (row + 0.5) * LINE_HEIGHT
                canvas.text(line, (800, y), TEXT_SIZE, canvas.palette.text, "center", WIDTH)
            top += height + 8
