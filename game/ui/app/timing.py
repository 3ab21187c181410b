"""Turning real time into ticks. Pause, hit-stop and slow motion change how many run, never their length."""

import gc
from collections import deque

from game.content.constants import DT

LONGEST_FRAME = 0.1  # After a stall the game catches up this much, and lets the rest go.
HIT_STOP_BUDGET = 0.1  # In any one second.
SLOW_MOTION_SECONDS = 0.9
SLOW_MOTION_SPEED = 0.25


def frame_seconds(elapsed: float, frame_cap: int) -> float:
    """The time that a frame may pass on. A frame that is long because the player asked for it is no stall."""
    return min(elapsed, max(LONGEST_FRAME, 1.5 / frame_cap))


def calm_garbage_collector() -> None:
    """Keep collections short. A full one takes several milliseconds, so it is left to `collect_garbage`."""
    gc.freeze()  # What is loaded by now lives to the end.
    gc.set_threshold(1000, 1, 2000)


def collect_garbage() -> None:
    """Call when nothing on screen moves. A closed menu is a cycle, and holds on to the match behind it until then."""
    if gc.get_freeze_count():  # Otherwise Python keeps its own schedule, and a scan of everything loaded is slow.
        gc.collect()


class TickClock:
    """The fixed timestep: game time goes in, whole ticks come out."""

    def __init__(self) -> None:
        self._owed = 0.0

    def advance(self, seconds: float) -> int:
        self._owed += seconds / DT
        due = int(self._owed + 1e-9)  # Three twentieths of a second must not round down to 8.999 ticks.
        self._owed -= due
        return due

    @property
    def alpha(self) -> float:
        """How far the picture is between the last two ticks."""
        return max(self._owed, 0.0)


class Tempo:
    """Hit-stop and slow motion: real time goes in, game time comes out."""

    def __init__(self) -> None:
        self._now = 0.0
        self._stop_left = 0.0
        self._slow_left = 0.0
        self._stops: deque[tuple[float, float]] = deque()  # When each recent stop ends, and its length.

    def hit_stop(self, seconds: float) -> None:
        if self._stop_left > 0:
            return
        while self._stops and self._stops[0][0] <= self._now - 1:
            self._stops.popleft()
        granted = min(seconds, HIT_STOP_BUDGET - sum(length for _, length in self._stops))
        if granted > 1e-6:
            self._stop_left = granted
            self._stops.append((self._now + granted, granted))

    def slow_motion(self) -> None:
        self._slow_left = SLOW_MOTION_SECONDS

    def scale(self, seconds: float) -> float:
        self._now += seconds
        stopped = min(seconds, self._stop_left)
        self._stop_left -= stopped
        running = seconds - stopped
        depth = min(1.0, 3 * self._slow_left / SLOW_MOTION_SECONDS)  # The last third eases back to full speed.
        self._slow_left = max(0.0, self._slow_left - running)
        return running * (1 - depth * (1 - SLOW_MOTION_SPEED))
