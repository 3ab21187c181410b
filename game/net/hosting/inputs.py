"""A guest's inputs, on their way from the network into the match.

The guest makes one input for each tick, but they arrive in fits and starts. If the host used the newest in each tick,
it would skip some and use others twice, and the guest's prediction would always be a little wrong. So they queue, and
each is used exactly once. One that is late makes the queue a tick longer from then on, so it grows to fit the link.
But a long queue is lag, so the guest is told how many are to spare, and slows its clock until there are none.
"""

from collections import deque

from game.content.constants import ticks
from game.net.protocol.messages import Pulse, steering_of
from game.pilots.controller import Late, Steering
from game.sim.command import IDLE

LONGEST_QUEUE = 24  # Only an outage makes a longer one, and those inputs are too old to be worth the wait.
SPARE_WINDOW = ticks(1)


class InputQueue:
    def __init__(self) -> None:
        self.used = 0  # The number of the last input that a tick has had.
        self._newest = 0
        self._waiting: deque[tuple[int, Steering]] = deque(maxlen=LONGEST_QUEUE)
        self._last: Steering = IDLE
        self._late = 0
        self._lengths: deque[int] = deque(maxlen=SPARE_WINDOW)

    @property
    def spare(self) -> int:
        """The fewest inputs that a tick has lately left waiting."""
        return min(self._lengths, default=0)

    def add(self, pulse: Pulse) -> None:
        self._late = pulse.late
        for number, controls in enumerate(pulse.inputs, pulse.last_input - len(pulse.inputs) + 1):
            if number > self._newest:
                self._newest = number
                self._waiting.append((number, steering_of(controls)))

    def clear(self) -> None:
        self._waiting.clear()
        self._last = IDLE

    def take(self) -> Late:
        """Returns the input for the next tick. If none has come, the same keys are taken to be still down."""
        if self._waiting:
            self.used, self._last = self._waiting.popleft()
        self._lengths.append(len(self._waiting))
        return Late(self._last, self._late)
