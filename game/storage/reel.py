"""The best shots of a saved run, so that its reel is whole when it is continued: run.reel and daily.reel.

The footage is packed by the coder of replays, both in the file and in memory.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from game.files.errors import DataError, NewerError, UnreadableError, reason
from game.modes.setup import Run
from game.storage import disk
from game.storage.folder import DataFolder, StoredFile
from game.storage.replays import coder
from game.view.ratings import RatedShot
from game.view.views import Snapshot

VERSION = 1
MOST_BYTES = 8 * 1024 * 1024
MOST_FRAMES, MOST_HIGHLIGHTS = 600, 20


class Highlight(Struct, frozen=True, kw_only=True):
    """A good shot, and the packed snapshots around it."""

    shot: RatedShot
    round: int  # For a duel, the round before it.
    hit_index: Annotated[int, Meta(ge=0)]  # Of the frame in which it hit.
    count: Annotated[int, Meta(ge=1, le=MOST_FRAMES)]
    packed: bytes
    columns: dict[str, int]  # With `coder_version`, what another release needs to unpack it.
    coder_version: int

    @classmethod
    def of(cls, shot: RatedShot, frames: Sequence[Snapshot], hit_index: int, number: int) -> "Highlight":
        return cls(
            shot=shot,
            round=number,
            hit_index=hit_index,
            count=len(frames),
            packed=b"".join(coder.encode(frames)),
            columns=coder.COLUMNS,
            coder_version=coder.VERSION,
        )

    def frames(self) -> list[Snapshot]:
        return coder.decode(self.packed, self.count, self.columns, self.coder_version).frames


class _Versioned(Struct):
    version: int


class SavedReel(_Versioned):
    seed: int
    highlights: Annotated[list[Highlight], Meta(max_length=MOST_HIGHLIGHTS)]


def read_reel(path: Path, skipped: list[DataError]) -> SavedReel:
    """Unpacks all the footage once, so that damage is found now and not at the end of the run."""
    try:
        if path.stat().st_size > MOST_BYTES:
            raise ValueError(f"it is larger than the limit of {MOST_BYTES // 1024:,} KiB")
        data = path.read_bytes()
        if msgspec.msgpack.decode(data, type=_Versioned).version <= VERSION:
            reel = msgspec.msgpack.decode(data, type=SavedReel)
            if any(not each.shot.path or each.hit_index >= len(each.frames()) for each in reel.highlights):
                raise ValueError("a shot lies outside its footage")
            return reel
    except OSError as error:
        raise UnreadableError(path, "", reason(error)) from None
    except (ValueError, msgspec.DecodeError) as error:
        raise DataError(path, "", str(error)) from None
    raise NewerError(path, "", "it was saved by a newer release")


class ReelSlot:
    """The file beside a saved run. It outlasts the run, because a champion may go on."""

    def __init__(self, folder: DataFolder, name: str) -> None:
        self._folder = folder
        self._file = StoredFile(name, read_reel, msgspec.msgpack.encode)

    def load(self, run: Run) -> list[Highlight]:
        """Returns this run's highlights. Those of a later round are from an earlier try with the same seed."""
        reel = self._folder.load(self._file)
        if reel is None or reel.seed != run.seed:
            return []
        return [each for each in reel.highlights if each.round <= run.cleared]

    def save(self, seed: int, highlights: Sequence[Highlight]) -> None:
        data = self._file.encode(SavedReel(VERSION, seed, list(highlights)))
        if self._file.name not in self._folder.left_alone:
            self._folder.save(self._file.name, lambda path: disk.write_atomically(path, data))
