"""Hit-stop and slow motion. They change how many ticks run, and never the length of one."""

from collections import deque

HIT_STOP_BUDGET = 0.1  # In any one second.
SLOW_MOTION_SECONDS = 0.9
SLOW_MOTION_SPEED = 0.25


class Tempo:
    """Real time goes in, game time comes out."""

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
