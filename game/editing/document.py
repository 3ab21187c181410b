"""An arena that is being edited: its history, and its file."""

import hashlib
import os
import re
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from game.content.arena_files import MAX_TEXT, arena_files, arena_name, parse_arena
from game.content.specs import ArenaSpec
from game.editing.drafts import Draft, DraftFile
from game.editing.layout import Layout, layout_of, new_layout
from game.editing.writing import text_of
from game.files.errors import DataError, EmptyError, reason
from game.files.text import MAX_KIB, read_bytes, read_text
from game.storage import disk

NEW_TITLE = "New arena"


class ChangedElsewhereError(Exception):
    """The file is no longer as the editor last read or wrote it."""


class Step(NamedTuple):
    """A layout to go back or forward to, and the name of the edit that lies between."""

    layout: Layout
    name: str


class Document:
    """One arena in the editor. `folder` is the data folder, and `path` is None until a new arena is first saved."""

    def __init__(self, folder: Path, layout: Layout, path: Path | None = None) -> None:
        self.layout = layout
        self.path = path
        self.past: list[Step] = []
        self.future: list[Step] = []
        self.recovered = False  # It came from a draft.
        self._folder = folder
        self._saved = layout
        self._fingerprint = ""  # Of the file as it was last read or written. A file that is not there has none.
        self._draft = DraftFile.of(folder, path)

    @property
    def unsaved(self) -> bool:
        return self.layout != self._saved

    def change(self, layout: Layout, name: str, goes_on: bool = False) -> None:
        """Makes an edit. One that `goes_on`, as when a key is held, is undone together with the one before it."""
        if layout != self.layout:
            if not (goes_on and self.past and self.past[-1].name == name):
                self.past.append(Step(self.layout, name))
            self.layout, self.future = layout, []

    def undo(self) -> str | None:
        """Returns the name of the edit that was undone, if there was one."""
        return self._travel(self.past, self.future)

    def redo(self) -> str | None:
        return self._travel(self.future, self.past)

    def _travel(self, source: list[Step], target: list[Step]) -> str | None:
        if not source:
            return None
        layout, name = source.pop()
        target.append(Step(self.layout, name))
        self.layout = layout
        return name

    def changed_elsewhere(self) -> bool:
        """Whether saving would overwrite something that the editor has not seen. A deleted file holds nothing."""
        return self.path is not None and _fingerprint(self.path) not in (self._fingerprint, "")

    def reload(self) -> None:
        """Takes the file as it stands, as an edit that can be undone. A bad file raises DataError."""
        if self.path:
            fingerprint = _fingerprint(self.path)  # It is taken first, so that a change in between is noticed later.
            self.change(_read_layout(self.path), "reading the file again")
            self._saved, self._fingerprint = self.layout, fingerprint

    def save(self, overwrite: bool = False) -> None:
        """Writes the file. Raises DataError if it cannot be written, and ChangedElsewhereError unless `overwrite`."""
        assert self.path, "An arena with no file is saved with `save_in`."
        if not overwrite and self.changed_elsewhere():
            raise ChangedElsewhereError
        self._write(self.path)

    def save_in(self, folder: Path) -> None:
        """Saves to a new file, named after the title, and goes on with that file."""
        stem = re.sub(r"\W+", "-", self.layout.title.lower())[:40].strip("-") or "arena"
        taken = {arena_name(file.stem) for file in arena_files(folder)}
        stems = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
        self._write(folder / f"{next(each for each in stems if each not in taken)}.toml")

    def _write(self, path: Path) -> None:
        text = text_of(self.layout, path)
        try:
            had_windows_ends = path.exists() and b"\r" in path.read_bytes()
            data = (text.replace("\n", "\r\n") if had_windows_ends else text).encode()
            if len(data) > MAX_KIB * 1024:
                raise OSError(f"it would be larger than the limit of {MAX_KIB} kilobytes")
            if path.exists() and not os.access(path, os.W_OK):  # Renaming a new file over it would work all the same.
                raise OSError("it is read-only")
            path.parent.mkdir(parents=True, exist_ok=True)
            disk.write_atomically(path, data)
        except OSError as error:
            raise DataError(path, "", f"cannot be saved: {reason(error)}") from None
        self.path, self._saved, self._fingerprint = path, self.layout, hashlib.sha256(data).hexdigest()
        self._draft.delete()
        self._draft = DraftFile.of(self._folder, path)

    def keep_draft(self) -> None:
        """Puts unsaved work in the data folder, where the next launch finds it. Failures raise OSError."""
        if self.unsaved:
            self._draft.write(Draft.of(self.path, self.layout, self._saved, self._fingerprint))
        else:
            self._draft.delete()

    def discard(self) -> None:
        """Gives up the unsaved work, and its draft."""
        self.change(self._saved, "discarding")
        self._draft.delete()

    @classmethod
    def open(cls, folder: Path, path: Path) -> "Document":
        """Opens a file with any unsaved work on it, or a new arena if there is none. A bad file raises DataError."""
        with suppress(DataError):
            return cls._recover(folder, DraftFile.of(folder, path))
        document = cls(folder, new_layout(NEW_TITLE), path)
        document.reload()
        document.past.clear()
        return document

    @classmethod
    def copy_of(cls, folder: Path, arena: ArenaSpec) -> "Document":
        """Starts from one of the game's arenas. The copy has no file until it is saved."""
        return cls(folder, replace(layout_of(arena), title=f"{arena.title} copy"[:MAX_TEXT]))

    @classmethod
    def resume(cls, folder: Path) -> "Document":
        """Returns the latest unsaved arena that has no file yet, or else a new one."""
        return next((each for each in cls.drafts(folder) if not each.path), None) or cls(folder, new_layout(NEW_TITLE))

    @classmethod
    def drafts(cls, folder: Path) -> list["Document"]:
        """Returns all unsaved work, the latest first. A draft that cannot be read is left where it is."""
        found = []
        for file in DraftFile.all_in(folder):
            with suppress(DataError):
                found.append(cls._recover(folder, file))
        return found

    @classmethod
    def _recover(cls, folder: Path, file: DraftFile) -> "Document":
        draft = file.read()
        document = cls(folder, draft.saved, draft.arena_file)
        document.change(draft.layout, "the unsaved work")
        document.recovered, document._fingerprint, document._draft = True, draft.fingerprint, file
        return document


def _fingerprint(path: Path) -> str:
    """Changes whenever the file does. A missing file has none, and one that cannot be read has the reason for one."""
    try:
        return hashlib.sha256(read_bytes(path, MAX_KIB)).hexdigest() if os.path.exists(path) else ""  # noqa: PTH110
    except DataError as error:
        return error.cause


def _read_layout(path: Path) -> Layout:
    """A file that is missing or empty is a new arena, with the file's name for its title."""
    with suppress(EmptyError):
        if os.path.exists(path):  # noqa: PTH110 (Path.exists can raise)
            text = read_text(path)
            return layout_of(parse_arena(path, text), text)
    title = re.sub(r"[-_]+", " ", arena_name(path.stem)).strip()
    return new_layout(title.capitalize() or NEW_TITLE)
