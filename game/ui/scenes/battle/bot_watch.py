"""What the window tells of a match's bots: who keeps it waiting, who has forfeited, and what they draw."""

from pathlib import PurePath

from game.bots.hosting.bots import Bots, BotSeat
from game.files.errors import escaped
from game.ui.gfx.canvas import Canvas
from game.ui.hud.battle import FIELD_CORNER
from game.ui.scenes.common.notices import Notices

NOTICEABLE_WAIT = 0.5  # Seconds.


class BotWatch:
    def __init__(self, bots: Bots, notices: Notices) -> None:
        self._bots = bots
        self._notices = notices
        self._told: set[BotSeat] = set()
        self._tick = 0
        self._waited = 0.0  # Since the last tick.

    def update(self, seconds: float, tick: int) -> None:
        thinking = any(seat.thinking for seat in self._bots.seats)
        self._waited = self._waited + seconds if thinking and tick == self._tick else 0.0
        self._tick = tick
        for seat in self._bots.seats:
            if seat.forfeit and seat not in self._told:
                self._told.add(seat)
                self._notices.add([f"A bot forfeits: {_name(seat)}{seat.forfeit.removeprefix(escaped(seat.pilot))}"])

    @property
    def prompt(self) -> str:
        slow = next((seat for seat in self._bots.seats if seat.thinking), None)
        return f"Waiting for {_name(slow)}" if slow and self._waited > NOTICEABLE_WAIT else ""

    def draw_marks(self, canvas: Canvas) -> None:
        pen = canvas.moved(FIELD_CORNER)
        for seat in self._bots.seats:
            color = canvas.palette.team(seat.team)
            for start, end, text in seat.marks:
                if end:
                    pen.line(start, end, color, 1.5)
                else:
                    pen.caption(text, start, 13, color)


def _name(seat: BotSeat) -> str:
    return escaped(PurePath(seat.pilot).name)
