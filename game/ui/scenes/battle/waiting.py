"""Says for whom a match on the network is waiting, and why."""

import pygame
from pygame import FRect

from game.play.session import Wait
from game.ui.scenes.breaks.context import BattleContext
from game.ui.widgets.items import draw_panel
from game.ui.widgets.keycaps import draw_key_line
from game.ui.widgets.menu import CONFIRM

NOTICEABLE_WAIT = 0.7  # Seconds. Countdowns end a moment apart, and that is not worth a word.
HITCH = 0.4  # A link that is back within this many seconds is not worth one either, or a countdown.
OFFER_AFTER = 2.0  # Seconds until a host may go on alone. A pad's button for that is also used in flight.
PLATE = FRect(420, 150, 760, 116)
CAUSES = {
    "watching": "They are still watching a replay or an entrance.",
    "reading": "They are reading the bracket or the scouting.",
    "cards": "They are picking a card.",
    "route": "They are choosing the route.",
    "results": "They are still at the results of the last match.",
    "away": "Their window is minimised.",
}


class Waiting:
    """Draws a plate over the field while the match stands still for somebody else."""

    def __init__(self, battle: BattleContext) -> None:
        self.wait: Wait | None = None  # The most serious one.
        self._online, self._in_turns = battle.session.online, battle.session.info.in_turns
        self._party, self._hardware = battle.services.party, battle.services.hardware
        self._waited = 0.0

    @property
    def words(self) -> tuple[str, str] | None:
        """A heading and its cause, if there is a wait that is worth telling of."""
        match self.wait:
            case Wait("lost") if self._waited < HITCH:
                pass
            case Wait("lost", 0):
                return "The host does not answer", "The match goes on by itself if the link comes back."
            case Wait("lost", player, name):
                is_linked = any(person.player == player for person in self._party.people)
                cause = "Their link has gone quiet." if is_linked else "They are out of the game, and can join again."
                return f"Waiting for {name} to come back", cause
            case Wait("paused", _, name):
                return f"{name} has paused", "The match goes on when they resume."
            case Wait(reason, _, name, doing) if self._waited >= NOTICEABLE_WAIT:
                picking = "They are planning the turn." if self._in_turns else "They are choosing."
                return f"Waiting for {name}", CAUSES.get(
                    doing, picking if reason == "picking" else "It should take only a moment."
                )
        return None

    @property
    def in_brief(self) -> str:
        """How the other side stands, for a player who is still planning a turn."""
        if self.wait is None:
            return "The other side is ready."
        state = {"lost": "has dropped out", "paused": "has paused"}.get(self.wait.reason, "is planning")
        return f"{self.wait.name} {state}." if self.wait.player else "The host does not answer."

    @property
    def for_a_pick(self) -> bool:
        return self.wait is not None and self.wait.reason == "picking"

    def update(self, seconds: float, counting_down: bool = False) -> Wait | None:
        """Returns a long wait that has just ended, after which the fight should be counted in again."""
        before, was_told = self.wait, self.words is not None
        wait = next(iter(self._online.waits), None) if self._online else None
        self.wait = None if counting_down and not _is_long(wait) else wait  # The others are counting down too.
        # A wait that may be over in a moment is timed from its own start, and not from that of the one before it.
        is_new = self.wait != before and (_is_lost(self.wait) or not (_is_long(self.wait) or self.for_a_pick))
        self._waited = self._waited + seconds if self.wait and not is_new else 0.0
        return before if was_told and _is_long(before) and not _is_long(self.wait) else None

    def handle(self, event: pygame.Event) -> None:
        session = self._party.host.session if self._party.host else None
        if session and self.wait and self._may_go_on and event.type == pygame.KEYDOWN and event.scancode in CONFIRM:
            session.go_on_without(self.wait.player)

    def draw(self) -> None:
        if not (words := self.words):
            return
        canvas, palette, plate = self._hardware.canvas, self._hardware.canvas.palette, PLATE.copy()
        plate.h += 44 * self._may_go_on
        color = palette.danger if _is_lost(self.wait) else palette.accent
        draw_panel(canvas, plate, color)
        canvas.text(words[0], (plate.centerx, plate.y + 40), 24, color, "center", plate.w - 60)
        canvas.text(words[1], (plate.centerx, plate.y + 84), 15, palette.text, "center", plate.w - 60)
        if self._may_go_on:
            keys = {"go on alone: the AI flies until they are back": ("A" if self._hardware.on_pad else "ENTER",)}
            draw_key_line(canvas, dict(keys), plate.centerx, plate.y + 126, 13, plate.w - 60)

    @property
    def _may_go_on(self) -> bool:
        return self._party.host is not None and _is_lost(self.wait) and self._waited >= OFFER_AFTER


def _is_lost(wait: Wait | None) -> bool:
    return wait is not None and wait.reason == "lost"


def _is_long(wait: Wait | None) -> bool:
    """Whether the end of this wait cannot be foreseen, as that of a countdown can."""
    if wait is None or wait.reason == "picking":  # The round that follows a pick has a countdown of its own.
        return False
    return wait.reason == "lost" or wait.doing not in ("", "cards", "route")
