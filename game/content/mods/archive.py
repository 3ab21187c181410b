"""Unpacks a zipped mod.

A zip comes from a stranger, so every limit and every name is checked before a byte is written. Each member is then
written as an ordinary file, whatever the zip says it is, so no link can lead out of the folder.
"""

import os
import re
import shutil
import zlib
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from game.files.errors import DataError, reason, shown
from game.files.text import read_bytes

MAX_ZIP_FILES, MAX_ZIP_MIB, MAX_ZIP_DEPTH = 1000, 64, 16  # The size holds for the zip, and for all that is in it.

_DIRECTORY_ENTRY = b"PK\x01\x02"
_LOCKED = 1  # A bit of a member's flags.
# On Windows, a colon names a drive, and these names are devices in any folder and with any suffix.
_NOT_A_FILE_NAME = re.compile(r"(?is)[. ]*|.*:.*|(con|prn|aux|nul|com\d|lpt\d) *(\..*)?")


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and not os.path.isdir(path)  # noqa: PTH112 (Path.is_dir can raise)


def is_hidden(name: str) -> bool:
    """Whether this is one of the files that editors, git and macOS leave in a folder."""
    return name[0] in ".~" or name == "__MACOSX"


def unpack(path: Path, folder: Path) -> None:
    """Writes a zip's files into an empty folder. Whatever is wrong, it raises DataError."""
    data = read_bytes(path, MAX_ZIP_MIB * 1024)
    if data.count(_DIRECTORY_ENTRY) > MAX_ZIP_FILES:  # Opening a zip of a million files would take many seconds.
        raise DataError(path, "", f"holds more files than the limit of {MAX_ZIP_FILES}")
    try:
        with ZipFile(BytesIO(data)) as archive:
            for member, parts in _members(path, archive.infolist()).items():
                target = folder.joinpath(*parts)
                target.parent.mkdir(parents=True, exist_ok=True)
                with archive.open(member) as source, target.open("xb") as file:
                    shutil.copyfileobj(source, file)  # zipfile stops at the size that the member declares.
    except DataError:
        raise
    except (FileExistsError, NotADirectoryError):
        raise DataError(path, "", f"holds two files in the place of {shown('/'.join(parts))}") from None
    except OSError as error:
        raise DataError(path, "", f"cannot be unpacked: {reason(error)}") from None
    except (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError):
        raise DataError(path, "", "is not a zip, or is damaged or cut short; download it again") from None


def _members(path: Path, members: list[ZipInfo]) -> dict[ZipInfo, list[str]]:
    """Returns the files to unpack, each with the parts of its path."""
    if sum(member.file_size for member in members) > MAX_ZIP_MIB * 2**20:
        raise DataError(path, "", f"unpacks to more than the limit of {MAX_ZIP_MIB} MiB")
    wanted = {}
    for member in members:
        name = member.filename.replace("\\", "/")  # PowerShell writes the paths of Windows.
        parts = [part for part in name.removesuffix("/").split("/") if part != "."]
        if any(map(_NOT_A_FILE_NAME.fullmatch, parts)):
            raise DataError(path, "", f"holds {shown(name)}, which is not a place inside a mod")
        if len(parts) > MAX_ZIP_DEPTH:
            raise DataError(path, "", f"has folders deeper than the limit of {MAX_ZIP_DEPTH}")
        if name.endswith("/") or not parts or any(map(is_hidden, parts)):
            continue
        if member.flag_bits & _LOCKED:
            raise DataError(path, "", "needs a password; unpack it yourself, and use the folder")
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # zipfile unpacks other kinds without a limit.
            raise DataError(path, "", "is packed in an unusual way; unpack it yourself, and use the folder")
        wanted[member] = parts
    return wanted
