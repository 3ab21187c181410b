"""Writing that survives a kill, and a second copy of the game. Every function here may raise OSError."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

PATIENCE = 1.0  # Seconds to wait for another program to let go of a file.

if sys.platform == "win32":
    import msvcrt

    def _lock(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

    def _unlock(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_UNLCK, 1)

    _BUSY = PermissionError  # Also what renaming gives while a virus scanner has the file open.

else:
    import fcntl

    def _lock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)

    def _unlock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_UN)

    _BUSY = BlockingIOError


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keeps other copies of the game out. The system frees the lock when its holder dies, so none goes stale."""
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / ".lock").open("ab") as file:
        try:
            _patiently(lambda: _lock(file.fileno()))
        except _BUSY:
            raise OSError("another copy of the game is using the folder") from None
        except OSError:
            pass  # Some network drives have no locks; saving without one is better than not saving.
        try:
            yield
        finally:
            with suppress(OSError):
                _unlock(file.fileno())


def write_atomically(path: Path, text: str) -> None:
    """Whenever the writer dies, the file is either the old one or the new one. Call it under the lock."""
    path = Path(os.path.realpath(path))  # A link into a synced folder stays a link.
    draft = path.with_name(f".{path.name}.draft")
    try:
        with draft.open("wb") as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        _patiently(lambda: draft.replace(path))
    finally:
        with suppress(OSError):
            draft.unlink()


def aside(path: Path) -> Path:
    """A free name for a damaged file: profile.damaged-1.json."""
    names = (path.with_name(f"{path.stem}.damaged-{number}{path.suffix}") for number in count(1))
    return next(name for name in names if not name.exists())


def _patiently(action: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            action()
        except _BUSY:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.002)
        else:
            return
