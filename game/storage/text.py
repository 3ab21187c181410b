"""From a path to text, however an editor saved it."""

import codecs
import stat
from pathlib import Path

from game.storage.errors import DataError, UnreadableError, reason

MAX_KIB = 256

# UTF-32 comes first, since its little-endian mark starts like UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)


def read_text(path: Path, max_kib: int = MAX_KIB) -> str:
    raw = _read_bytes(path, max_kib)
    try:
        text = raw.decode(_encoding(raw))
    except UnicodeDecodeError:
        raise DataError(path, "", "is not readable text; save it as UTF-8") from None
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip("\0 \t\n"):
        raise DataError(path, "", "is empty")
    if "\0" in text:
        raise DataError(path, "", "is not a text file")
    return text


def _read_bytes(path: Path, max_kib: int) -> bytes:
    try:
        mode = path.stat().st_mode
        if not stat.S_ISREG(mode):  # Opening a pipe could wait for ever.
            raise OSError("it is a folder" if stat.S_ISDIR(mode) else "it is not an ordinary file")
        with path.open("rb") as file:
            raw = file.read(max_kib * 1024 + 1)
    except OSError as error:
        raise UnreadableError(path, "", f"cannot be read: {reason(error)}") from None
    if len(raw) > max_kib * 1024:
        raise DataError(path, "", f"is larger than the limit of {max_kib} KiB")
    return raw


def _encoding(raw: bytes) -> str:
    for mark, encoding in _MARKS:
        if raw.startswith(mark):
            return encoding
    # Our files start with an ASCII character, which is half zero in UTF-16.
    if raw[:2].count(0) == 1:
        return "utf-16-be" if raw[0] == 0 else "utf-16-le"
    try:
        raw.decode("utf-8")
    except UnicodeDecodeError:
        return "cp1252"  # Windows' "ANSI". A wrong guess can touch only titles and comments.
    return "utf-8"
