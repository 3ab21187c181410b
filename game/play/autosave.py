"""Keeps the saved run in step with a run, so that neither quitting nor killing the game undoes what has happened."""

from game.content.constants import ticks
from game.modes.setup import Run
from game.play.match import Match
from game.storage.store import Store

WOUND_WAIT = ticks(1)  # A beam wounds in every tick, and each save waits for the disk.


class Autosave:
    def __init__(self, store: Store, match: Match) -> None:
        self._store = store
        self._match = match
        self._saved: Run | None = None
        self._wounds_due = 0  # The tick from which wounds are worth a save of their own.

    def follow(self, slowed: bool) -> None:
        """Call after each tick. Fresh wounds may wait a moment, and all else is saved at once."""
        run, saved = self._match.checkpoint, self._saved
        if run is None or run is saved:
            return
        if saved is not None and not (run.choosing or saved.choosing) and run.lives == saved.lives:
            # Plates change all through a fight, so they are saved with a core's wound, or when the player leaves.
            if self._match.ticks < self._wounds_due or _cores(run) == _cores(saved):
                return
            self._wounds_due = self._match.ticks + WOUND_WAIT
        self.flush(slowed)

    def flush(self, slowed: bool) -> None:
        if (run := self._match.checkpoint) and run is not self._saved:
            self._saved = run
            self._store.save_run(run, slowed)  # If the disk refuses it, the store holds it and tries again.


def _cores(run: Run) -> list[float]:
    return [entrant.core for entrant in run.entrants]
