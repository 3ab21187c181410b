"""A match's events as JSON Lines, for bug reports and acceptance checks."""

from collections.abc import Iterable
from pathlib import Path

import msgspec

from game.files.errors import DataError, reason
from game.sim.events import Ended, Event, Started


class Trace:
    """Opening raises DataError. A later fault must not end a match, so it stops the trace and is kept in `fault`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.fault: DataError | None = None
        self._ended = False
        try:
            self._file = path.open("wb")
        except OSError as error:
            raise self._unwritable(error) from None

    def write(self, tick: int, events: Iterable[Event]) -> None:
        for event in events:
            # Ticks run on after a match has ended, for the slow motion. A retry is a new match.
            if self.fault or (self._ended and not isinstance(event, Started)):
                continue
            self._ended = isinstance(event, Ended)
            try:
                self._file.write(msgspec.json.encode({"tick": tick, **msgspec.to_builtins(event)}) + b"\n")
                self._file.flush()
            except OSError as error:
                self.fault = self._unwritable(error)

    def close(self) -> None:
        try:
            self._file.close()
        except OSError as error:
            self.fault = self._unwritable(error)

    def _unwritable(self, error: OSError) -> DataError:
        return DataError(self.path, "", f"the trace cannot be written: {reason(error)}")
