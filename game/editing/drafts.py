"""Unsaved work, kept in the data folder in case the game is killed."""

import hashlib
import os
import uuid
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from game.content.arena_files import parse_arena
from game.editing.layout import Layout
from game.editing.writing import text_of
from game.files.errors import DataError
from game.files.reading import read_json
from game.files.schema import convert
from game.files.text import MAX_KIB, read_bytes
from game.storage import disk

DRAFTS = "drafts"  # In the data folder.
DRAFT_VERSION = 1
MAX_DRAFT_KIB = 16 * MAX_KIB  # A draft holds the file's text twice, and JSON may spell one character with six.


class Draft(Struct):
    """An arena as it is in the editor, and as it was when its file was last read or written."""

    path: str  # In hexadecimal, since a file's name need not be valid text. Empty for an arena with no file yet.
    layout: Layout
    saved: Layout
    fingerprint: str

    @classmethod
    def of(cls, file: Path | None, layout: Layout, saved: Layout, fingerprint: str) -> "Draft":
        return cls(os.fsencode(file.absolute()).hex() if file else "", layout, saved, fingerprint)

    @property
    def arena_file(self) -> Path | None:
        return Path(os.fsdecode(bytes.fromhex(self.path))) if self.path else None


class DraftFile:
    """The place of one arena's draft. Two windows may edit one arena, so neither destroys what the other wrote."""

    def __init__(self, folder: Path, file: Path) -> None:
        self._folder = folder
        self._file = file
        self._known: bytes | None = None  # What this window last wrote there, or read.

    @classmethod
    def of(cls, folder: Path, arena_file: Path | None) -> "DraftFile":
        """An arena's file always leads to the same place. An arena with no file gets a new one."""
        name = hashlib.sha256(os.fsencode(os.path.realpath(arena_file))).hexdigest() if arena_file else uuid.uuid4().hex
        return cls(folder, folder / DRAFTS / f"{name[:16]}.json")

    @classmethod
    def all_in(cls, folder: Path) -> list["DraftFile"]:
        """The latest comes first."""
        with suppress(OSError):
            files = sorted((folder / DRAFTS).glob("*.json"), key=os.path.getmtime, reverse=True)
            return [cls(folder, file) for file in files]
        return []

    def read(self) -> Draft:
        """Raises DataError if there is no draft, or if it holds what no arena's file could."""
        draft = convert(self._file, read_json(self._file, DRAFT_VERSION, MAX_DRAFT_KIB)[1], Draft)
        try:
            bytes.fromhex(draft.path)
            for layout in (draft.layout, draft.saved):
                parse_arena(self._file, text_of(replace(layout, source=""), self._file))
        except ValueError:
            raise DataError(self._file, "", "is damaged") from None
        self._known = read_bytes(self._file, MAX_DRAFT_KIB)
        return draft

    def write(self, draft: Draft) -> None:
        """Failures raise OSError."""
        data = msgspec.json.encode({"version": DRAFT_VERSION, **msgspec.to_builtins(draft)})
        if data != self._known:
            with disk.locked(self._folder):
                self._file.parent.mkdir(exist_ok=True)
                if self._file.exists() and not self._is_ours():
                    disk.put_aside(self._file, "other")
                disk.write_atomically(self._file, data)
            self._known = data

    def delete(self) -> None:
        with suppress(OSError):
            if self._is_ours():
                disk.delete(self._file)
        self._known = None

    def _is_ours(self) -> bool:
        return self._known is not None and self._file.read_bytes() == self._known
