"""Writing that is safe if the game is killed, or if two copies of it run. Failures raise OSError."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

PATIENCE = 1.0  # Seconds to wait for another program to let go of a file.
RETRY_SECONDS = 0.002


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keeps other copies of the game out. The system frees the lock when its holder dies, so none goes stale."""
    import filelock  # It is slow to import, and a launch saves nothing.

    folder.mkdir(parents=True, exist_ok=True)
    # On a drive with no locks, filelock would fall back on a marker file, which goes stale and then blocks every save.
    lock = filelock.FileLock(folder / ".lock", fallback_to_soft=False)
    try:
        lock.acquire(timeout=PATIENCE, poll_interval=RETRY_SECONDS)
    except filelock.Timeout:
        raise OSError("another copy of the game is using the folder") from None
    except (OSError, NotImplementedError):
        pass  # Some network drives have no locks; saving without one is better than not saving.
    try:
        yield
    finally:
        lock.release()


def write_atomically(path: Path, data: bytes, keep_old_as: Path | None = None) -> None:
    """Writes a draft and renames it, so a crash leaves either the old file or the new one. Call it under the lock."""
    path = Path(os.path.realpath(path))  # A link into a synced folder stays a link.
    draft = path.with_name(f".{path.name}.draft")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if keep_old_as:  # It is copied, not moved, so that a failure from here on leaves it in its place.
            write_atomically(keep_old_as, patiently(path.read_bytes))
        patiently(lambda: draft.replace(path))
    finally:
        with suppress(OSError):
            draft.unlink()


def delete(path: Path) -> None:
    patiently(path.unlink)


def put_aside(path: Path, label: str) -> Path:
    """Renames the file, and returns its new path."""
    return patiently(lambda: path.rename(free_name(path, label)))


def free_name(path: Path, label: str) -> Path:
    """Returns an unused name beside the path, such as profile.damaged-1.json for the label "damaged"."""
    names = (path.with_name(f"{path.stem}.{label}-{number}{path.suffix}") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def wait_until_readable(path: Path) -> None:
    """Waits for another program to let go of a file. It never raises, since the read that follows will."""
    with suppress(OSError):
        if path.is_file():
            patiently(lambda: path.open("rb").close())


def patiently(action: Callable[[], T]) -> T:
    """Retries an action for a moment, because Windows denies access while a virus scanner has the file open."""
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            return action()
        except PermissionError:
            if time.monotonic() > deadline:
                raise
            time.sleep(RETRY_SECONDS)
