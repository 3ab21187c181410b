"""The log of an unexpected error."""

import os
import platform
import tempfile
import time
import traceback
from contextlib import suppress
from pathlib import Path

from game import __version__


def write_crash_log(folder: Path | None, error: BaseException, mode: str, seed: int | None) -> Path | None:
    """Writes to `folder`, or else to the temporary folder. Returns the log's path; None if neither would take it."""
    now = time.strftime("%Y-%m-%d-%H%M%S")
    report = (
        f"Drone Tournament {__version__}\n"
        f"time: {now}\nmode: {mode}\nseed: {seed}\n"
        f"Python {platform.python_version()} on {platform.platform()}\n\n"
        f"{''.join(traceback.format_exception(error))}"
    )
    for place in (folder, None):
        with suppress(OSError):
            if place:
                place.mkdir(parents=True, exist_ok=True)
            descriptor, name = tempfile.mkstemp(prefix=f"crash-{now}-", suffix=".log", dir=place)
            with os.fdopen(descriptor, "w", encoding="utf-8", errors="backslashreplace") as file:
                file.write(report)
            return Path(os.path.realpath(name))  # Where it really is, if the system redirects the folder.
    return None
