"""Keeps the checked, shipped content between launches, as Python keeps its compiled modules.

Parsing and checking every file would be a third of a launch. The cache lies among the compiled modules, so it is
written and trusted exactly when they are. It never holds a mod, and nothing that a player is sent can end up in it.

The file is a checksum and then a pickle. The checksum covers the pickle and the text of everything that it was made
from, so one comparison finds both a damaged cache and one that is out of date, before anything is unpickled. Sizes and
times would not do, since some installers give every file the same time.
"""

import os
import pickle
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from game.content.specs import Content

_CHECKSUM_BYTES = sha256().digest_size


def cached(make: Callable[[], Content], sources: Iterable[Path], file: Path) -> Content:
    """Returns the content that `file` holds. If anything in the folders `sources` has changed, it is made afresh."""
    made_from = _fingerprint(sources)
    with suppress(Exception):  # There may be no file, and a new version of a library may refuse an old pickle.
        stored = file.read_bytes()
        checksum, data = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
        if checksum == sha256(made_from + data).digest():
            content: Content = pickle.loads(data)
            return content
    content = make()
    if not sys.dont_write_bytecode:
        data = pickle.dumps(content)
        _write(file, sha256(made_from + data).digest() + data)
    return content


def _fingerprint(folders: Iterable[Path]) -> bytes:
    """Hashes the name and the text of every data file and module in the folders."""
    paths = [
        Path(place, name)
        for folder in folders
        for place, _, names in os.walk(folder, followlinks=True)
        for name in names
        if name.lower().endswith((".toml", ".py"))
    ]
    whole = sha256()
    for path in sorted(paths, key=str):
        with suppress(OSError):  # An editor's lock is a link to nowhere. If the file matters, `make` will complain.
            whole.update(os.fsencode(path) + sha256(path.read_bytes()).digest())
    return whole.digest()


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
