"""From a path to text, however an editor saved it."""

import math
import stat
from contextlib import suppress
from importlib.util import decode_source
from pathlib import Path

import charset_normalizer

from game.files.errors import DataError, EmptyError, UnreadableError, reason

MAX_KIB = 256

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def read_text(path: Path, max_kib: int = MAX_KIB) -> str:
    """Returns a file's text with plain line ends. An empty, binary or oversized file raises DataError."""
    readings = charset_normalizer.from_bytes(
        read_bytes(path, max_kib), cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    )
    texts = [text for text in map(str, readings) if min(text, default="").isascii()]  # Every key is in ASCII.
    if not texts:
        raise DataError(path, "", "is not readable text; save it as UTF-8")
    text = max(texts, key=_likeness_to_data).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip("\0 \t\n"):
        raise EmptyError(path, "", "is empty")
    if "\0" in text:
        raise DataError(path, "", "is not a text file")
    return text


def read_python(path: Path) -> str:
    """Reads source code as Python does, heeding a coding line. A file that Python would refuse is read as text."""
    with suppress(SyntaxError, UnicodeError, LookupError):
        source = decode_source(read_bytes(path, MAX_KIB))
        if source.strip() and "\0" not in source:
            return source
    return read_text(path)


def read_bytes(path: Path, max_kib: int) -> bytes:
    try:
        mode = path.stat().st_mode
        if not stat.S_ISREG(mode):  # Opening a pipe could wait for ever.
            raise OSError("it is a folder" if stat.S_ISDIR(mode) else "it is not an ordinary file")
        with path.open("rb") as file:
            raw = file.read(max_kib * 1024 + 1)
    except OSError as error:
        raise UnreadableError(path, "", f"cannot be read: {reason(error)}") from None
    if len(raw) > max_kib * 1024:
        limit = f"{max_kib} KiB" if max_kib < 10 * 1024 else f"{max_kib // 1024} MiB"
        raise DataError(path, "", f"is larger than the limit of {limit}")
    return raw


def _likeness_to_data(text: str) -> tuple[bool, int, int]:
    """Ranks the ways in which a file can be decoded. The right one has no zeros, and keeps the punctuation of data.

    The length breaks a tie, since UTF-8 misread as cp1252 comes out longer. The library's own `best` cannot be used: it
    looks for prose, and takes a short UTF-8 file with a Russian comment for UTF-16.
    """
    return "\0" not in text, sum(map(text.count, "=:#{")), -len(text)
