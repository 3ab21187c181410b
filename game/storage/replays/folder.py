"""The replays in the data folder. Those in its folder `kept` are never cleared away."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

from game.files.errors import DataError, reason
from game.storage.replays.layout import SUFFIX
from game.storage.replays.reading import Replay
from game.storage.replays.writing import Tape

MOST_REPLAYS, MOST_BYTES = 20, 200_000_000
_OURS = f"????????-??????-*{SUFFIX}"  # A file that the player named or put here is not ours to clear away.


class ReplayFolder:
    def __init__(self, data_folder: Path, tell: Callable[[str], None]) -> None:
        self.folder = data_folder / "replays"
        self.clips = data_folder / "clips"
        self._kept = self.folder / "kept"
        self._tell = tell
        self._room = 0  # How large the replay being recorded may grow before another must go.

    def new_tape(self, mode: str, seed: int) -> Tape | None:
        stamp = time.strftime("%Y%m%d-%H%M%S")
        paths = (self.folder / f"{stamp}-{number}-{mode}-{seed}{SUFFIX}" for number in count(1))
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            path = next(path for path in paths if not path.exists())
            self._clear_away(path, 0)
            return Tape(path, lambda fault: self._failed(fault.cause), self._make_room)
        except OSError as error:
            self._failed(f"the replay cannot be written: {reason(error)}")
        except DataError as fault:
            self._failed(fault.cause)
        return None

    def listed(self) -> list[Path]:
        """The latest first."""
        return sorted([*self.folder.glob(f"*{SUFFIX}"), *self._kept.glob(f"*{SUFFIX}")], key=_age)

    def of_run(self, mode: str, seed: int, ended_at: int) -> Path | None:
        """The last sitting of a run that ended then."""
        for path in self.listed():
            if path.stem.endswith(f"-{mode}-{seed}"):
                with suppress(DataError):
                    if Replay(path).header.started_at <= ended_at:
                        return path
        return None

    def is_kept(self, path: Path) -> bool:
        return _lies_in(path, self._kept)

    def is_recent(self, path: Path) -> bool:
        """Whether newer replays will clear it away."""
        return _lies_in(path, self.folder) and path.match(_OURS)

    def holds(self, path: Path) -> bool:
        return _lies_in(path, self.folder) or self.is_kept(path)

    def now_at(self, path: Path) -> Path:
        """Where a replay that was recorded at `path` is, since it may have been kept."""
        return self._kept / path.name if self.holds(path) and not path.exists() else path

    def toggle_kept(self, path: Path) -> Path:
        """Returns where the file is now."""
        moved = (self.folder if self.is_kept(path) else self._kept) / path.name
        try:
            moved.parent.mkdir(exist_ok=True)
            if moved.exists():
                raise OSError("a replay of that name is there already")
            return path.rename(moved)
        except OSError as error:
            self._tell(f"{path.name} cannot be moved: {reason(error)}.")
            return path

    def _make_room(self, recording: Path, size: int) -> None:
        if size > MOST_BYTES:
            raise OSError(f"it has reached the limit of {MOST_BYTES // 1_000_000} MB")
        if size > self._room:
            self._clear_away(recording, size)

    def _clear_away(self, recording: Path, size: int) -> None:
        total, self._room = 0, MOST_BYTES
        for number, path in enumerate(sorted(set(self.folder.glob(_OURS)) - {recording}, key=_age), 1):
            with suppress(OSError):  # Another copy of the game may be writing it, or have cleared it away.
                total += path.stat().st_size
                if number >= MOST_REPLAYS or total + size > MOST_BYTES:
                    path.unlink()
                else:
                    self._room = MOST_BYTES - total

    def _failed(self, cause: str) -> None:
        self._tell(f"In {self.folder}, {cause}. You can play on.")


def _lies_in(path: Path, folder: Path) -> bool:
    """A path from the command line may be relative, or go through a link."""
    return os.path.realpath(path.parent) == os.path.realpath(folder)


def _age(path: Path) -> float:
    try:
        return -path.stat().st_mtime
    except OSError:
        return 0.0
