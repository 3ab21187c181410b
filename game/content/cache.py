"""Keeps the checked, shipped content between launches, as Python keeps its compiled modules.

Parsing and checking every file would be a third of a launch. The cache lies among the compiled modules, so it is
written and trusted exactly when they are. It is out of date as soon as a data file or the code that reads one changes.
"""

import os
import pickle
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from game.content.specs import Content

Stamp = tuple[str, int, int]  # A file's path, its size, and when it was last changed.


def cached(make: Callable[[], Content], sources: Iterable[Path], file: Path) -> Content:
    """Returns the content that `file` holds. If anything in the folders `sources` has changed, it is made afresh."""
    stamps = _stamps(sources)
    with suppress(Exception), file.open("rb") as stream:  # A damaged pickle can raise any error.
        if pickle.load(stream) == stamps:
            content: Content = pickle.load(stream)
            return content
    content = make()
    if not sys.dont_write_bytecode:
        _write(file, pickle.dumps(stamps) + pickle.dumps(content))
    return content


def _stamps(folders: Iterable[Path]) -> list[Stamp]:
    paths = [
        f"{place}/{name}"
        for folder in folders
        for place, _, names in os.walk(folder)
        for name in names
        if name.lower().endswith((".toml", ".py"))
    ]
    return [(path, found.st_size, found.st_mtime_ns) for path in sorted(paths) for found in [Path(path).stat()]]


def _write(file: Path, data: bytes) -> None:
    """Another copy of the game never sees half a file. Where nothing can be written, every launch is a first one."""
    draft = file.with_suffix(f".{os.getpid()}")
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(data)
            draft.replace(file)
        finally:
            draft.unlink(missing_ok=True)
