"""What a fight shows that no snapshot knows of: the keys, the names of pilots, and challenges as they are won."""

import math
from collections.abc import Mapping, Sequence

from game.collision.shapes import Point
from game.content.constants import FIELD_HEIGHT
from game.content.specs import Content
from game.modes.setup import Setup
from game.play.session import Session
from game.ui.field.blend import blend
from game.ui.field.units.players import tag_side
from game.ui.gfx.canvas import FEED_STRIP, FIELD_CORNER, Canvas
from game.ui.gfx.color import fade
from game.ui.hud.feed import Feed, News
from game.ui.input.players import Player
from game.ui.scenes.common.notices import Notices
from game.ui.scenes.common.services import Hardware
from game.ui.widgets.challenges import reward_title
from game.ui.widgets.keycaps import draw_key_line
from game.ui.widgets.text import elided
from game.view.views import Snapshot, UnitView

NOTICEABLE_WAIT = 0.5  # Seconds that a bot may think before the player is told.


def draw_key_help(hardware: Hardware, players: Sequence[Player], setup: Setup, bright: bool, pause_word: str) -> None:
    """Draws a reminder of the keys in the feed. It is `bright` during a countdown, when there is time to read it."""
    canvas, palette, room = hardware.canvas, hardware.canvas.palette, FEED_STRIP
    if len(players) == 2:
        for player, quarter in zip(players, (1, 3), strict=True):
            color = fade(palette.team(setup.team_of(player.number), player.number), 1.0 if bright else 0.8)
            draw_key_line(
                canvas, player.legend, room.x + room.w * quarter / 4, room.centery, 11, room.w / 2 - 30, color
            )
        return
    keys = (players[0].legend if players else {}) | {pause_word: ("START" if hardware.on_pad else "ESC",)}
    draw_key_line(canvas, keys, *room.center, 12, room.w, palette.accent if bright else palette.dim_text)


def draw_player_names(canvas: Canvas, snapshot: Snapshot, names: Mapping[int, str]) -> None:
    """Writes by each person's hull whose it is."""
    pen, players = canvas.moved(FIELD_CORNER), [unit for unit in snapshot.units if unit.player]
    for unit in players:
        if name := names.get(unit.player):
            pen.caption(name, name_place(unit, players), 16, canvas.palette.team(unit.team, unit.player))


def name_place(unit: UnitView, players: Sequence[UnitView]) -> Point:
    """A name goes across the hull from its tag, or beyond the tag if the other hull or the field's edge is there."""
    side, radius = tag_side(unit, players), math.hypot(unit.half_length, unit.half_width)
    across, beyond = unit.y - side * (radius + 34), unit.y + side * (radius + 64)
    is_taken = any(
        (other.y - unit.y) * side < 0 and math.hypot(other.x - unit.x, other.y - unit.y) < 240 for other in players
    )
    y = beyond if is_taken or not 0 < across < FIELD_HEIGHT else across
    return unit.x, min(max(y, 12), FIELD_HEIGHT - 12)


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


class ChallengeNews:
    """Tells the feed of each challenge as it is won."""

    def __init__(self, hardware: Hardware, content: Content, session: Session, feed: Feed) -> None:
        self._hardware = hardware
        self._content = content
        self._session = session
        self._feed = feed
        self._told = 0

    def update(self) -> None:
        for challenge in self._session.earnings().challenges[self._told :]:
            self._told += 1
            self._hardware.audio.cue("unlock")
            reward = f"{reward_title(self._content, challenge)} is unlocked for new runs"
            self._feed.tell(News(f"Challenge won: {challenge.title}", reward, lasting=True))
