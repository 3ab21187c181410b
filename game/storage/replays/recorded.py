"""The list of the replays that the game itself recorded, and the rule for which of them may be cleared away.

A file's name cannot tell who made it, since a friend's replay has a name of the same form. So the game notes each
replay that it records, and takes any other file for the player's.
"""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

from game.content.constants import ticks
from game.files.errors import DataError, NewerError, UnreadableError
from game.storage import disk
from game.storage.replays.reading import Replay
from game.storage.replays.writing import Merit

FULL_MATCH = ticks(60)  # A shorter match may be a quick retry.


class Note(Struct, frozen=True):
    """What the list says of one replay."""

    mode: str
    merit: Merit = Merit.NONE
    size: int | None = None  # In bytes, once it is finished. A file of another size has taken its name.

    def describes(self, path: Path) -> bool:
        try:
            return self.size in (path.stat().st_size, None)
        except OSError:
            return False


class Recorded(NamedTuple):
    """One of the game's own replays, with all that decides how long it stays."""

    path: Path
    mode: str
    merit: Merit
    decided: bool
    frames: int
    size: int

    def gives_way_to(self, newer: "Recorded") -> bool:
        """Whether the newer one matters enough to count toward clearing this one away."""
        as_good = newer.mode == self.mode and newer.merit >= self.merit
        if newer.frames >= FULL_MATCH:
            return as_good or self.merit == Merit.NONE
        return as_good and newer.decided >= self.decided and newer.frames * 2 >= self.frames


def examine(path: Path, note: Note) -> Recorded | None:
    """The length comes from the file, so that it is right after a crash too. None if the file cannot be judged."""
    try:
        size = path.stat().st_size
        replay = Replay(path)
    except (OSError, UnreadableError, NewerError):
        return None
    except DataError:
        return Recorded(path, note.mode, note.merit, decided=False, frames=0, size=size)
    return Recorded(path, note.mode, note.merit, replay.ended is not None, replay.frames, size)


def read_notes(path: Path) -> dict[str, Note]:
    """By file name, the oldest first. A missing or damaged list is empty, so that nothing is cleared by a guess."""
    with suppress(FileNotFoundError, ValueError, msgspec.DecodeError, RecursionError):
        return msgspec.json.decode(disk.patiently(path.read_bytes), type=dict[str, Note])
    return {}


def write_notes(path: Path, notes: dict[str, Note]) -> None:
    disk.write_atomically(path, msgspec.json.encode(notes))
