"""Picks the best shots of a match as it is played, and keeps their footage."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from game.content.constants import ticks
from game.sim.events import NewWorld
from game.storage.reel import Highlight
from game.view.ratings import RatedShot, ShotJudge
from game.view.views import Snapshot

LEAD_IN = ticks(0.3)  # Shown before the shot is fired.
LONGEST_FLIGHT = ticks(2)  # Of a longer one, only the end is shown.
FOLLOW_THROUGH = ticks(0.7)  # Shown after the hit.
REEL_LENGTH = 5
FREED_A_TICK = 8  # Snapshots. To free a whole take at once would cost milliseconds, just as a kill is drawn.


class Take(NamedTuple):
    """A shot with the snapshots around it."""

    shot: RatedShot
    frames: list[Snapshot]
    hit_index: int  # Of the frame in which it hit.

    def packed(self, number: int) -> Highlight:
        return Highlight.of(self.shot, self.frames, self.hit_index, number)


class ShotPicker:
    """Keeps the best shot since it was last asked, and the latest kill. So it never holds more than a few seconds."""

    def __init__(self, by_players: bool) -> None:
        """With `by_players`, a wingman's shots do not count."""
        self._by_players = by_players
        self._judge = ShotJudge()
        self._recent: deque[Snapshot] = deque(maxlen=LEAD_IN + LONGEST_FLIGHT + 1)
        self._best: Take | None = None
        self._last_kill: Take | None = None
        self._spent: list[Snapshot] = []  # The frames of takes that have been replaced.

    def feed(self, snapshot: Snapshot) -> None:
        """Call it once for each tick, in order."""
        if any(isinstance(event, NewWorld) for event in snapshot.events):
            self._recent.clear()
        for take in filter(None, (self._best, self._last_kill)):
            goes_on = self._recent and take.frames[-1] is self._recent[-1]
            if goes_on and len(take.frames) <= take.hit_index + FOLLOW_THROUGH:
                take.frames.append(snapshot)
        self._recent.append(snapshot)
        del self._spent[-FREED_A_TICK:]
        for shot in self._judge.feed(snapshot):
            if self._by_players and not (shot.player or shot.hit.kind == "bait"):
                continue
            if self._best is None or shot.rating >= self._best.shot.rating:
                self._best = self._take(shot, self._best)
            if shot.path[-1].kind == "kill":
                self._last_kill = self._take(shot, self._last_kill)

    def hand_over(self) -> tuple[Take | None, Take | None]:
        """Returns the best shot and the last kill, and starts afresh."""
        takes = self._best, self._last_kill
        self._best = self._last_kill = None
        return takes

    def _take(self, shot: RatedShot, replaced: Take | None) -> Take:
        if replaced and replaced.frames[-1].tick < self._recent[0].tick:  # A newer one's frames are in use anyway.
            self._spent += replaced.frames
        flight = shot.path[-1].tick - shot.path[0].tick
        frames = list(self._recent)[-(LEAD_IN + flight + 1) :]
        return Take(shot, frames, len(frames) - 1)


def best_of(highlights: Sequence[Highlight], count: int = REEL_LENGTH) -> list[Highlight]:
    """Returns the best few, with the very best last."""
    return sorted(highlights, key=lambda each: each.shot.rating)[-count:]
