"""How every file of the data folder is loaded and saved. No error is raised: the player gets a notice, and plays on.

A save takes the folder's lock, reads the file again, merges, and writes atomically. A save that fails is remembered, so
that it can be tried again. A damaged file is written anew without its bad part, and the original is kept beside it.
"""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Generic, TypeVar

from game.files.errors import DataError, NewerError, UnreadableError, reason, sentence
from game.storage import disk

T = TypeVar("T")

MAX_ERRORS_TOLD = 3  # A mangled file must not bury the screen in notices.


def usual_data_dir() -> Path:
    """Returns where pygame puts the data folder, for the commands that only read there and run without pygame."""
    if sys.platform == "win32":
        parent = os.environ.get("APPDATA") or "~/AppData/Roaming"
    elif sys.platform == "darwin":
        parent = "~/Library/Application Support"
    else:
        parent = os.environ.get("XDG_DATA_HOME") or "~/.local/share"
    return Path(os.path.expanduser(parent), "drone-tournament")  # noqa: PTH111


@dataclass(frozen=True)
class StoredFile(Generic[T]):
    """A file's name in the data folder, and the functions that read and write its format."""

    name: str
    read: Callable[[Path, list[DataError]], T]  # It adds to the list the error of each part that it leaves out.
    encode: Callable[[T], bytes]


class DataFolder:
    """The data folder, with the saves that have failed and the notices that the player has yet to see."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.left_alone: dict[str, DataError] = {}  # By name, the files that could not be used when last loaded.
        self.unsaved: dict[str, Callable[[Path], object]] = {}  # By name, the latest save of each file, if it failed.
        self._notices: list[str] = []
        self._told: set[str] = set()

    def load(self, file: StoredFile[T]) -> T | None:
        """Returns the file's contents, or None if it is missing or cannot be used.

        The lock is taken only to mend a damaged file, so a read-only folder can still be loaded.
        """
        path = self.path / file.name
        skipped: list[DataError] = []
        self.left_alone.pop(file.name, None)
        disk.wait_until_readable(path)
        try:
            value = file.read(path, skipped) if os.path.lexists(path) else None
        except DataError as error:
            if not isinstance(error, NewerError | UnreadableError):
                with suppress(OSError, DataError), disk.locked(self.path):
                    return self.read(file)  # This puts the damaged file aside.
            self.left_alone[file.name] = error
            self._tell_left_alone(error)
            return None
        if skipped:
            with suppress(OSError, DataError), disk.locked(self.path):
                return self.read(file)  # This mends it.
            self.tell(f"{file.name} is damaged in part ({skipped[0].detail}). The rest is used.")
        return value

    def read(self, file: StoredFile[T]) -> T | None:
        """Reads a file under the caller's lock, and mends it or puts it aside if it is damaged.

        None means that the name is free to write to. A file that must not be replaced, because it is unreadable or
        comes from a newer release, raises DataError.
        """
        path = self.path / file.name
        skipped: list[DataError] = []
        disk.wait_until_readable(path)
        if not path.exists():
            return None
        try:
            value = file.read(path, skipped)
        except (NewerError, UnreadableError):
            raise
        except DataError as error:
            kept = disk.put_aside(path, "damaged")
            self.tell(f"{file.name} is damaged ({error.detail}). It is kept as {kept.name}.")
            return None
        if skipped:
            kept = disk.free_name(path, "damaged")
            disk.write_atomically(path, file.encode(value), kept)
            outcome = f"The rest is used, and the old file is kept as {kept.name}."
            self.tell(f"{file.name} is damaged in part ({skipped[0].detail}). {outcome}")
        return value

    def save(self, name: str, write: Callable[[Path], object]) -> None:
        """Runs `write` under the lock. It replaces any failed save of the file, so it must carry those changes too."""
        self.unsaved[name] = write
        try:
            with disk.locked(self.path):
                write(self.path / name)
        except DataError as error:
            self._tell_left_alone(error)
        except OSError as error:
            self.tell(f"Cannot save in {self.path}: {reason(error)}. You can play on, but progress may not be kept.")
        else:
            del self.unsaved[name]

    def path_for_other(self, file: StoredFile[T], is_ours: Callable[[T], bool]) -> Path:
        """Returns where to keep what another copy of the game saved, such as run.other.json for run.json.

        Two copies that save in turn each find their own last save there, and may replace it. Nothing else is replaced.
        """
        path = self.path / file.name
        for number in count():
            other = path.with_stem(f"{path.stem}.other-{number}" if number else f"{path.stem}.other")
            with suppress(DataError):
                if not os.path.lexists(other) or is_ours(file.read(other, [])):
                    break
        return other

    def tell(self, notice: str) -> None:
        """Queues a notice for the player, unless the same one has been given before."""
        if notice not in self._told:
            self._told.add(notice)
            self._notices.append(notice)

    def tell_errors(self, errors: list[DataError], outcome: str) -> None:
        for error in errors[:MAX_ERRORS_TOLD]:
            self.tell(f"{error.path.name}: {sentence(error.detail)} {outcome}")
        if len(errors) > MAX_ERRORS_TOLD:
            self.tell(f"More faults follow, {len(errors)} in all. The next is in {errors[MAX_ERRORS_TOLD].path.name}.")

    def take_notices(self) -> list[str]:
        notices, self._notices = self._notices, []
        return notices

    def _tell_left_alone(self, error: DataError) -> None:
        self.tell(f"{error.path.name}: {sentence(error.detail)} It is left as it is, and nothing is saved to it.")
