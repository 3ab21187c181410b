"""The replays in the data folder, and the rules for clearing old ones away.

Only replays that the game itself recorded are cleared, and none in `kept`. A file's name cannot tell who made it, since
a friend's replay has a name of the same form. So the game keeps a list of the replays that it records, and takes any
other file for the player's.
"""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO, NamedTuple

import msgspec
from msgspec import Struct

from game.content.constants import ticks
from game.files.errors import DataError, NewerError, UnreadableError, reason
from game.storage import disk
from game.storage.replays.layout import SUFFIX
from game.storage.replays.reading import Replay
from game.storage.replays.writing import Merit, ReplayFile

MOST_REPLAYS, MOST_BYTES = 20, 200_000_000
GROWTH = 500_000  # In a folder that stays too full, a recording grows by so many bytes before the next look for room.

FULL_MATCH = ticks(60)  # A shorter match may be a quick retry.


class ReplayNote(Struct, frozen=True):
    """The entry for one replay in the game's list."""

    mode: str  # In Tactics this names the mission too, as a win of one does not stand in for a win of another.
    merit: Merit = Merit.NONE
    size: int | None = None  # In bytes, once it is finished. A file of another size has taken its name.

    def describes(self, path: Path) -> bool:
        """Whether the file is still the one that the game recorded under this name."""
        try:
            return self.size in (path.stat().st_size, None)
        except OSError:
            return False


class OwnReplay(NamedTuple):
    """One of the game's own replays, with all that decides how long it stays."""

    path: Path
    mode: str
    merit: Merit
    decided: bool
    frames: int
    size: int

    def gives_way_to(self, newer: "OwnReplay") -> bool:
        """Whether the newer one matters enough to count toward clearing this one away.

        A replay with no merit gives way to any full match. One with merit gives way only to a match of its mode with
        as much merit. A short match must also be at least half as long as this one, and have ended if this one did.
        """
        as_good = newer.mode == self.mode and newer.merit >= self.merit
        if newer.frames >= FULL_MATCH:
            return as_good or self.merit == Merit.NONE
        return as_good and newer.decided >= self.decided and newer.frames * 2 >= self.frames


def examine(path: Path, note: ReplayNote) -> OwnReplay | None:
    """Reads a replay's length and result from its file, as a crash may have cut it short.

    Returns None if unreadable.
    """
    try:
        size = path.stat().st_size
        replay = Replay(path)
    except (OSError, UnreadableError, NewerError):
        return None
    except DataError:
        return OwnReplay(path, note.mode, note.merit, decided=False, frames=0, size=size)
    return OwnReplay(path, note.mode, note.merit, replay.ended is not None, replay.frames, size)


def read_notes(path: Path) -> dict[str, ReplayNote]:
    """The list by file name, oldest first. A missing or damaged list is empty, so nothing is cleared by a guess."""
    with suppress(FileNotFoundError, ValueError, msgspec.DecodeError, RecursionError):
        return msgspec.json.decode(disk.patiently(path.read_bytes), type=dict[str, ReplayNote])
    return {}


def write_notes(path: Path, notes: dict[str, ReplayNote]) -> None:
    disk.write_atomically(path, msgspec.json.encode(notes))


class ReplayFolder:
    """Lists, keeps and clears the player's replays. `tell` shows the player a notice."""

    def __init__(self, data_folder: Path, tell: Callable[[str], None]) -> None:
        self.folder = data_folder / "replays"
        self.clips = data_folder / "clips"
        self.tell = tell
        self._kept = self.folder / "kept"
        self._notes = data_folder / "replays.json"  # Outside the folder, so that copying a friend's brings no list.

    def new_file(self, mode: str, seed: int, mission: str = "") -> ReplayFile:
        return _RecentFile(self, mode, seed, mission)

    def listed(self) -> list[Path]:
        """Every replay in the folder, the latest first."""
        return sorted([*self.folder.glob(f"*{SUFFIX}"), *self._kept.glob(f"*{SUFFIX}")], key=_age)

    def of_run(self, mode: str, seed: int, ended_at: int) -> Path | None:
        """The replay of the last sitting of the run that ended at `ended_at`, if it is still there."""
        for path in self.listed():
            if path.stem.endswith(f"-{mode}-{seed}"):
                with suppress(DataError):
                    if Replay(path).header.started_at <= ended_at:
                        return path
        return None

    def is_kept(self, path: Path) -> bool:
        return _lies_in(path, self._kept)

    def is_recent(self, path: Path) -> bool:
        """Whether this is one of the game's own replays, which newer ones will clear away."""
        with suppress(OSError):
            note = read_notes(self._notes).get(path.name)
            return bool(note and _lies_in(path, self.folder) and note.describes(path))
        return False

    def holds(self, path: Path) -> bool:
        return _lies_in(path, self.folder) or self.is_kept(path)

    def now_at(self, path: Path) -> Path:
        """Where a replay that was recorded at `path` is, since it may have been kept."""
        return self._kept / path.name if self.holds(path) and not path.exists() else path

    def toggle_kept(self, path: Path) -> Path:
        """Moves a replay into or out of `kept`, and returns its new path."""
        moved = (self.folder if self.is_kept(path) else self._kept) / path.name
        try:
            moved.parent.mkdir(exist_ok=True)
            if moved.exists():
                raise OSError("a replay of that name is there already")
            return disk.patiently(lambda: path.rename(moved))
        except OSError as error:
            self.tell(f"{path.name} cannot be moved: {reason(error)}.")
            return path

    def free_path(self, mode: str, seed: int) -> Path:
        stamp = time.strftime("%Y%m%d-%H%M%S")
        names = (f"{stamp}-{number}-{mode}-{seed}{SUFFIX}" for number in count(1))
        taken = (self.folder, self._kept)
        return next(self.folder / name for name in names if not any(os.path.lexists(at / name) for at in taken))

    def note(self, path: Path, note: ReplayNote) -> None:
        """Puts a replay on the list of the game's own. If that fails, it is merely never cleared away."""
        with suppress(OSError), disk.locked(self._notes.parent):
            others = {each.name for each in self.listed()} - {path.name}
            notes = {name: each for name, each in read_notes(self._notes).items() if name in others}
            write_notes(self._notes, notes | {path.name: note})  # The list is in order of age, so this goes last.

    def clear_outnumbered(self) -> None:
        """Clears away each replay that gives way to `MOST_REPLAYS` newer ones."""
        recent = self._recent()
        for place, old in enumerate(recent):
            if sum(map(old.gives_way_to, recent[place + 1 :])) >= MOST_REPLAYS:
                _delete(old.path)

    def make_room(self, recording: Path, size: int) -> int:
        """Clears away what gives way to a recording until `size` bytes of it fit. Returns how large it may grow."""
        with suppress(OSError):  # Most folders have room, and opening every replay would hold up a frame of the fight.
            sizes = [path.stat().st_size for path in self.folder.glob(f"*{SUFFIX}") if path != recording]
            if size <= (room := MOST_BYTES - sum(sizes)):
                return room
        recent = self._recent()
        others = [each for each in recent if each.path != recording]
        room = MOST_BYTES - sum(each.size for each in others)
        if newest := next((each for each in recent if each.path == recording), None):
            for old in sorted(others, key=lambda each: each.merit):
                if size > room and old.gives_way_to(newest) and _delete(old.path):
                    room += old.size
        return room if size <= room else size + GROWTH

    def _recent(self) -> list[OwnReplay]:
        """The game's own replays that are not kept, the oldest first."""
        try:
            notes = read_notes(self._notes)
        except OSError:
            return []
        paths = [path for path in self.folder.glob(f"*{SUFFIX}") if path.name in notes]
        found = {path.name: examine(path, notes[path.name]) for path in paths if notes[path.name].describes(path)}
        return [recorded for name in notes if (recorded := found.get(name))]


class _RecentFile(ReplayFile):
    """A replay that the game records unasked. It makes its own room, and tells the player of a fault at once."""

    def __init__(self, replays: ReplayFolder, mode: str, seed: int, mission: str) -> None:
        super().__init__(replays.free_path(mode, seed))
        self._replays, self._mode, self._seed = replays, mode, seed
        self._noted_mode = f"{mode}/{mission}" if mission else mode
        self._merit = Merit.NONE
        self._size = 0
        self._room = 0  # How large it may grow before another must go.

    def write(self, data: bytes) -> None:
        if self.fault:
            return
        if self._size + len(data) > MOST_BYTES:
            self.fault = self._unwritable(OSError(f"it has reached the limit of {MOST_BYTES // 1_000_000} MB"))
        else:
            super().write(data)
            self._size += len(data)
        if self.fault:
            self._replays.tell(f"In {self._replays.folder}, {self.fault.cause}. You can play on.")
        elif self._size > self._room:
            self._room = self._replays.make_room(self.path, self._size)

    def earn(self, merit: Merit) -> None:
        if self._file and merit > self._merit:
            self._merit = merit
            self._note()

    def close(self) -> None:
        if not self._file or self._file.closed:
            return
        super().close()
        recorded = examine(self.path, ReplayNote(self._mode))
        if self.fault and recorded and not recorded.frames:  # A full disk left nothing to watch.
            _delete(self.path)
            return
        self._note()
        self._replays.clear_outnumbered()
        self._replays.make_room(self.path, self._size)

    def _open(self) -> BinaryIO:
        self._replays.folder.mkdir(parents=True, exist_ok=True)
        if self.path.exists():  # Another copy of the game started the same match in the same second.
            self.path = self._replays.free_path(self._mode, self._seed)
        file = self.path.open("xb")
        self._note()
        return file

    def _note(self) -> None:
        finished = self._file and self._file.closed and not self.fault
        self._replays.note(self.path, ReplayNote(self._noted_mode, self._merit, self._size if finished else None))


def _delete(path: Path) -> bool:
    try:
        disk.delete(path)
    except OSError:  # Another copy of the game may be writing it, or have cleared it away.
        return False
    return True


def _lies_in(path: Path, folder: Path) -> bool:
    """Whether a file is in a folder, even if its path is relative or goes through a link."""
    return os.path.realpath(path.parent) == os.path.realpath(folder)


def _age(path: Path) -> float:
    try:
        return -path.stat().st_mtime
    except OSError:
        return 0.0
