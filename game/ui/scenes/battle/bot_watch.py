"""What the window shows of a match's bots: their names and marks, who keeps it waiting, and who has forfeited."""

import math
from collections.abc import Sequence

from game.bots.hosting.bots import Bots, BotSeat
from game.ui.field.blend import blend
from game.ui.gfx.canvas import FIELD_CORNER, Canvas
from game.ui.scenes.common.bots import bot_name, forfeit_line
from game.ui.scenes.common.notices import Notices
from game.ui.widgets.cards import elided
from game.view.views import Snapshot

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
                self._notices.add([forfeit_line(seat)])

    @property
    def prompt(self) -> str:
        slow = next((seat for seat in self._bots.seats if seat.thinking), None)
        return f"Waiting for {bot_name(slow)}" if slow and self._waited > NOTICEABLE_WAIT else ""

    def draw_names(self, canvas: Canvas, recent: Sequence[Snapshot], alpha: float) -> None:
        """Under each bot's hull. Two fighters look alike, and an author must know which to cheer for."""
        if not self._bots.seats or len(recent) < 2:
            return
        pen, seats = canvas.moved(FIELD_CORNER), {seat.unit: seat for seat in self._bots.seats}
        for unit in blend(recent[-2], recent[-1], alpha).units:
            if seat := seats.get(unit.id):
                below = unit.x, unit.y + math.hypot(unit.half_length, unit.half_width) + 14
                pen.caption(elided(bot_name(seat), 24), below, 10, canvas.palette.team(seat.team), 0.8)

    def draw_marks(self, canvas: Canvas) -> None:
        pen = canvas.moved(FIELD_CORNER)
        for seat in self._bots.seats:
            color = canvas.palette.team(seat.team)
            for start, end, text in seat.drawings:
                if end:
                    pen.line(start, end, color, 1.5)
                else:
                    pen.caption(text, start, 13, color)
