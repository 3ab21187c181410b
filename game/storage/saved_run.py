"""The runs in progress: run.json holds the Tournament, and daily.json the daily run."""

import copy
import os
import re
from collections.abc import Collection
from contextlib import suppress
from itertools import count
from pathlib import Path

import msgspec
from msgspec import Struct

from game.files.errors import DataError
from game.files.reading import read_json
from game.files.schema import salvage
from game.modes.setup import Prize, Route, Run
from game.storage import disk
from game.storage.folder import DataFolder, StoredFile

VERSION = 3  # A change to the format raises this, and adds a migration and a sample to the tests.
LEAST_CORE_IN_1 = 0.5  # Version 1 began no round with less, whatever the file said.

# Skipping one of these keys would make it another run. That includes an unknown key of `run` or of an entrant, which
# may be one of them misspelt.
_ESSENTIAL = re.compile(r"run(\.(cleared|choosing|tier|day|mods.*|entrants\[\d+\](\.hull|\.pilot)?))?")
RUN, DAILY_RUN = "run.json", "daily.json"


class SavedRun(Struct, kw_only=True, forbid_unknown_fields=True):
    run: Run
    slowed: bool = False


def read_run(path: Path, skipped: list[DataError]) -> SavedRun:
    """Leaves out a bad part that the run can do without, such as a card, and adds its error to `skipped`."""
    version, table = read_json(path, VERSION)
    saved = salvage(path, table, SavedRun, skipped, whole=(Route, Prize))
    for error in skipped:
        if _ESSENTIAL.fullmatch(error.where):
            raise error
    # Version 3 only adds keys. A run that has no `standing` is drawn into a bracket when it is continued.
    if version == 1:
        _migrate_from_1(saved.run)
    return saved


def run_to_json(saved: SavedRun) -> bytes:
    return msgspec.json.format(msgspec.json.encode({"version": VERSION, **msgspec.to_builtins(saved)})) + b"\n"


def _migrate_from_1(run: Run) -> None:
    """Version 2 only adds keys. In version 1, `choosing` meant that every seat was owed one card."""
    for entrant in run.entrants:
        entrant.core = max(entrant.core, LEAST_CORE_IN_1)
        entrant.prizes = (Prize(),) if run.choosing else ()


class RunSlot:
    """The place for one saved run. `run` is the latest that this copy of the game knows, even if its save failed."""

    def __init__(self, folder: DataFolder, daily: bool) -> None:
        self.name, self.title = (DAILY_RUN, "daily run") if daily else (RUN, "Tournament")
        self.run: Run | None = None
        self.slowed = False
        self._daily = daily
        self._folder = folder
        self._file = StoredFile(self.name, read_run, run_to_json)
        self._our_save: SavedRun | None = None  # If the file later holds anything else, another copy wrote it.
        self.refresh()

    @property
    def fault(self) -> str | None:
        """The reason why there is no `run` although its file is there."""
        fault = self._folder.left_alone.get(self.name)
        return fault.cause if fault and not self.run else None

    def refresh(self) -> None:
        """Reads the file again, since another copy may have played the run on or lost it."""
        if self.name in self._folder.unsaved:
            return
        misplaced = _daily_in_run_file(self._folder.path)
        if misplaced:
            with suppress(OSError), disk.locked(self._folder.path):
                self._move_daily_run()
                misplaced = None
        if not misplaced:
            saved = self._folder.load(self._file)
        elif self._daily:  # The daily run could not be moved, so it is read from run.json.
            saved = misplaced
        else:
            saved = None
        self._our_save = saved
        self.run, self.slowed = (saved.run, saved.slowed) if saved else (None, False)

    def save(self, run: Run, slowed: bool) -> None:
        new = SavedRun(run=copy.deepcopy(run), slowed=slowed)
        self.run, self.slowed = new.run, slowed

        def write(path: Path) -> None:
            saved = self._read()  # This puts a damaged file aside, and raises for a newer one.
            kept = None
            if saved and saved not in (self._our_save, new):
                kept = _name_for_other(path, (saved.run.seed, new.run.seed))
            disk.write_atomically(path, run_to_json(new), kept)
            if kept:
                self._folder.tell(f"Another copy of the game saved a {self.title}. It is kept as {kept.name}.")
            self._our_save = new
            self._folder.left_alone.pop(self.name, None)

        self._folder.save(self.name, write)

    def clear(self) -> None:
        self.run, self.slowed = None, False

        def write(path: Path) -> None:
            saved = self._read()
            if saved and saved == self._our_save:  # Another copy's run is not ours to end.
                disk.delete(path)

        self._folder.save(self.name, write)

    def put_aside(self) -> None:
        """Makes way for a new run, and keeps the file of one that cannot be continued."""

        def write(path: Path) -> None:
            self._move_daily_run()
            try:
                # Another copy may have removed the file by now, or saved a sound run in it.
                still_there = os.path.lexists(path) and read_run(path, []) == self._our_save
            except DataError:
                still_there = True
            if still_there:
                self._folder.tell(f"The saved {self.title} is kept as {disk.put_aside(path, 'aside').name}.")
            self.run, self.slowed = None, False
            self._folder.left_alone.pop(self.name, None)

        self._folder.save(self.name, write)

    def _read(self) -> SavedRun | None:
        self._move_daily_run()
        return self._folder.read(self._file)

    def _move_daily_run(self) -> None:
        """Moves a daily run out of run.json, where an older release saved it. Call this under the lock."""
        folder = self._folder.path
        if not _daily_in_run_file(folder):
            return
        if os.path.lexists(folder / DAILY_RUN):
            kept = disk.put_aside(folder / DAILY_RUN, "aside")
            self._folder.tell(f"{RUN} held a daily run too. The other one is kept as {kept.name}.")
        disk.patiently(lambda: (folder / RUN).rename(folder / DAILY_RUN))


def _daily_in_run_file(folder: Path) -> SavedRun | None:
    with suppress(DataError):
        if (saved := read_run(folder / RUN, [])).run.day:
            return saved
    return None


def _name_for_other(path: Path, seeds: Collection[int]) -> Path:
    """Returns the name under which to keep another copy's run, usually run.other.json.

    Two copies that save in turn reuse that name, but a third run that waits there is never overwritten.
    """
    for number in count():
        name = path.with_stem(f"{path.stem}.other-{number}" if number else f"{path.stem}.other")
        with suppress(DataError):
            if not os.path.lexists(name) or read_run(name, []).run.seed in seeds:
                break
    return name
