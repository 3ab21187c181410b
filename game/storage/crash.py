"""The log of an unexpected error. It is made to be sent to others, so it names none of the player's folders."""

import os
import platform
import re
import tempfile
import time
import traceback
from contextlib import suppress
from pathlib import Path, PurePath

from game import __version__

_ROOT = Path(__file__).parents[2]  # The folder that holds the package.
_FRAME = re.compile(r'  File "(.*)", line ')
# Folders may have spaces in their names, so a path is taken to run from the first slash of a line to the last.
_PATH = re.compile(
    r"""
    (?: (?<=['"])[^'"\n]* | [^\s'"(]* ) [\\/] (?![\s:]) (?: .* [\\/] )?  # From a quote, or from the start of a word.
    (?: (?P<file> [^\n]*? \.(?:py|toml|json|jsonl|dtreplay|gif|ogg|png) \b )  # The name of a file may stay.
      | [^\n]*? (?= ['"]?\)?$ | :\ ) )  # Any other name may be a folder's.
    """,
    re.VERBOSE | re.MULTILINE,
)
_LONGEST_MESSAGE = 4000  # Characters. Searching a huge one for paths would be slow.


def write_crash_log(folder: Path | None, error: BaseException, mode: str, seed: int | None) -> Path | None:
    """Writes to `folder`, or else to the temporary folder. Returns the log's path; None if neither would take it."""
    now = time.strftime("%Y-%m-%d-%H%M%S")
    report = (
        f"Drone Tournament {__version__}\n"
        f"time: {now}\nmode: {mode}\nseed: {seed}\n"
        f"Python {platform.python_version()} on {platform.platform()}\n\n"
        f"{''.join(map(_without_folders, traceback.format_exception(error)))}"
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


def _without_folders(part: str) -> str:
    """Removes the folders from one part of a traceback: a frame with its line of source, or an error's message."""
    if frame := _FRAME.match(part):
        file = PurePath(frame[1])
        shown = file.relative_to(_ROOT).as_posix() if file.is_relative_to(_ROOT / "game") else file.name
        return part.replace(frame[1], shown, 1)
    if len(part) > _LONGEST_MESSAGE:
        part = f"{part[:_LONGEST_MESSAGE]}...\n"
    return _PATH.sub(lambda path: f".../{path['file'] or ''}", part)
