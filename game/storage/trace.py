"""A match's events as JSON Lines, for bug reports and acceptance checks."""

import re
from collections.abc import Iterable

import msgspec

from game.files.output import Output
from game.sim.events import Ended, Event, Started

_FIRST_LINE = re.compile(rb'\{"tick":\d+,"event":"\w+"')


class Trace(Output):
    kind = "trace"
    _ended = False

    def is_own_kind(self, start: bytes) -> bool:
        return bool(_FIRST_LINE.match(start))

    def write(self, tick: int, events: Iterable[Event]) -> None:
        for event in events:
            # Ticks run on after a match has ended, for the slow motion. A retry is a new match.
            if self._ended and not isinstance(event, Started):
                continue
            self._ended = isinstance(event, Ended)
            line = {"tick": tick, **msgspec.to_builtins(event)}
            self._append(msgspec.json.encode(line) + b"\n")
