"""Queues the host's ticks, which arrive in bursts, so that the screen can show them one by one."""

from collections import deque
from dataclasses import dataclass

from msgspec.structs import replace

from game.content.constants import ticks
from game.net.protocol.messages import Progression, Report
from game.view.views import Snapshot

MOST_TICKS, MOST_VALUES = ticks(10), 2_000_000  # That may wait to be shown.


@dataclass(slots=True)
class _Queued:
    snapshot: Snapshot
    values: int  # Its share of those in its report.
    progression: Progression | None = None
    new_world: Report | None = None


class Playback:
    """A queue of ticks. A pick or a result waits in it too, or its screen would cover the blow that led to it."""

    def __init__(self, first: Snapshot, progression: Progression) -> None:
        self.shown, self.progression = first, progression
        self.taken: list[Snapshot] = []  # By the last call of `take`.
        self._queue: deque[_Queued] = deque()

    def __len__(self) -> int:
        return len(self._queue)

    @property
    def is_overfull(self) -> bool:
        """Whether the oldest ticks must be skipped, to keep the queue's memory small."""
        return len(self) > MOST_TICKS or sum(each.values for each in self._queue) > MOST_VALUES

    @property
    def holds_new_world(self) -> bool:
        return any(each.new_world for each in self._queue)

    @property
    def holds_progression(self) -> bool:
        return any(each.progression for each in self._queue)

    @property
    def frame(self) -> Snapshot:
        """The last tick that was taken, with the events of all that were taken with it."""
        return replace(self.shown, events=tuple(event for each in self.taken for event in each.events))

    def add(self, report: Report, snapshots: list[Snapshot], values: int) -> None:
        self._queue += (_Queued(snapshot, values // len(snapshots)) for snapshot in snapshots)
        if snapshots and report.arena:
            self._queue[-1].new_world = report
        if report.progression and self._queue:
            self._queue[-1].progression = report.progression
            if not snapshots:  # It joins the tick of an earlier report, which then takes more memory.
                self._queue[-1].values += values
        elif report.progression:
            self.progression = report.progression

    def take(self, count: int) -> Report | None:
        """Moves on by up to so many ticks. It stops at the first of a new world, and returns that world's report."""
        self.taken = []
        while self._queue and len(self.taken) < count:
            queued = self._queue.popleft()
            self.shown, self.progression = queued.snapshot, queued.progression or self.progression
            self.taken.append(queued.snapshot)
            if queued.new_world:
                return queued.new_world
        return None
