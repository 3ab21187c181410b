"""What is drawn over a fight besides the HUD: the keys, the bots' names, and challenges as they are won."""

import math
from collections.abc import Sequence

from pygame import FRect

from game.content.specs import Content
from game.content.specs.challenges import ChallengeSpec
from game.modes.setup import Setup
from game.play.session import Session
from game.ui.field.blend import blend
from game.ui.gfx.canvas import FIELD_CORNER, VIEW_WIDTH, Canvas
from game.ui.gfx.color import fade
from game.ui.input.players import Player
from game.ui.scenes.common.notices import Notices
from game.ui.scenes.common.services import Hardware
from game.ui.widgets.challenges import draw_reward, reward_title
from game.ui.widgets.items import draw_panel
from game.ui.widgets.keycaps import draw_key_line, draw_key_panel
from game.ui.widgets.text import elided
from game.view.views import Snapshot

NOTICEABLE_WAIT = 0.5  # Seconds that a bot may think before the player is told.

TOAST_SECONDS, TOAST_FADE = 4.5, 0.3
TOAST_Y = 790


def draw_key_help(hardware: Hardware, players: Sequence[Player], setup: Setup, large: bool) -> None:
    """Draws a reminder of the keys: a line under the field, or a `large` one during the first countdown."""
    canvas, palette = hardware.canvas, hardware.canvas.palette
    if len(players) == 2:
        for player, center, card_left in zip(players, (410, 1190), (230, 970), strict=True):
            color = palette.team(setup.team_of(player.number), player.number)
            draw_key_line(canvas, player.legend, center, 883, 11, 730, fade(color, 0.8))
            if large:
                draw_key_panel(canvas, f"PLAYER {player.number}", player.legend, FRect(card_left, 500, 400, 345), color)
        return
    keys = (players[0].legend if players else {}) | {"pause": ("START" if hardware.on_pad else "ESC",)}
    if players and large:
        draw_panel(canvas, FRect(170, 738, 1260, 84), fade(palette.accent, 0.5))
        draw_key_line(canvas, keys, 800, 780, 18, 1200, palette.accent)
    else:
        draw_key_line(canvas, keys, 800, 883, 12, 1500, palette.dim_text)


class BotOverlay:
    """Shows the bots' names and their own drawings, and says who keeps the match waiting or has forfeited."""

    def __init__(self, session: Session, notices: Notices) -> None:
        self._session = session
        self._notices = notices
        self._told: set[int] = set()  # The places of the bots whose forfeit has been told.
        self._tick = 0
        self._waited = 0.0  # Seconds since the last tick.

    def update(self, seconds: float, tick: int) -> None:
        thinking = any(seat.thinking for seat in self._session.bots)
        self._waited = self._waited + seconds if thinking and tick == self._tick else 0.0
        self._tick = tick
        for place, seat in enumerate(self._session.bots):
            if seat.forfeit and place not in self._told:
                self._told.add(place)
                self._notices.add([f"A bot forfeits: {seat.forfeit}"])

    @property
    def prompt(self) -> str:
        slow = next((seat for seat in self._session.bots if seat.thinking), None)
        return f"Waiting for {slow.name}" if slow and self._waited > NOTICEABLE_WAIT else ""

    def draw_names(self, canvas: Canvas, recent: Sequence[Snapshot], alpha: float) -> None:
        """Writes each bot's name under its hull, so that its author can tell it from a hull of the same kind."""
        if not self._session.bots or len(recent) < 2:
            return
        pen, seats = canvas.moved(FIELD_CORNER), {seat.unit: seat for seat in self._session.bots}
        for unit in blend(recent[-2], recent[-1], alpha).units:
            if seat := seats.get(unit.id):
                below = unit.x, unit.y + math.hypot(unit.half_length, unit.half_width) + 14
                pen.caption(elided(seat.name, 24), below, 10, canvas.palette.team(seat.team), 0.8)

    def draw_marks(self, canvas: Canvas) -> None:
        pen = canvas.moved(FIELD_CORNER)
        for seat in self._session.bots:
            color = canvas.palette.team(seat.team)
            for start, end, text in seat.drawings:
                if end:
                    pen.line(start, end, color, 1.5)
                else:
                    pen.caption(text, start, 13, color)


class ChallengeToasts:
    """Announces each challenge as it is won, in a corner, because the fight goes on."""

    def __init__(self, hardware: Hardware, content: Content, session: Session) -> None:
        self._hardware = hardware
        self._content = content
        self._session = session
        self._told = 0
        self._age = 0.0

    @property
    def showing(self) -> ChallengeSpec | None:
        won = self._session.earnings().challenges
        return won[self._told] if self._told < len(won) else None

    def update(self, seconds: float) -> None:
        if self.showing and seconds:
            if not self._age:
                self._hardware.audio.cue("unlock")
            self._age += seconds
            if self._age > TOAST_SECONDS:
                self._told, self._age = self._told + 1, 0.0

    def draw(self) -> None:
        if (challenge := self.showing) is None:
            return
        canvas, shown = (
            self._hardware.canvas,
            min(1.0, self._age / TOAST_FADE, (TOAST_SECONDS - self._age) / TOAST_FADE),
        )
        lines = (
            f"CHALLENGE WON: {challenge.title.upper()}",
            f"{reward_title(self._content, challenge)} is unlocked for new runs",
        )
        width = max(canvas.text_width(line, 14) for line in lines)
        x = VIEW_WIDTH - 70 - width / 2
        # There is no panel behind the words, because a threat could hide under it.
        canvas.caption(lines[0], (x, TOAST_Y), 14, canvas.palette.gold, shown)
        canvas.caption(lines[1], (x, TOAST_Y + 27), 14, canvas.palette.text, shown)
        if shown > 0.5:
            draw_reward(canvas, self._content, challenge, (x - width / 2 - 38, TOAST_Y + 13), 40)
