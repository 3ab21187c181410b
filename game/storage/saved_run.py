"""The runs in progress: run.json holds the Tournament, and daily.json the daily run."""

import copy
import os
import re
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from game.files.errors import DataError
from game.files.reading import read_json
from game.files.schema import salvage
from game.modes.setup import Prize, Route, Run
from game.storage import disk
from game.storage.folder import DataFolder, StoredFile
from game.storage.reel import ReelSlot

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
        self.reel = ReelSlot(folder, Path(self.name).with_suffix(".reel").name)
        self._daily = daily
        self._folder = folder
        self._file = StoredFile(self.name, read_run, run_to_json)
        self._our_save: SavedRun | None = None  # If the file later holds anything else, another copy wrote it.
        self._owes_aside = False  # The player has asked to put the file aside, and that has not worked yet.
        # The seed of each run that ends is added to this file, so that a window still playing the run can tell.
        self._endings = folder.path / f".{self.name}.ended"
        self._endings_before = 0
        self.begin()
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

    def begin(self) -> None:
        """Call this as a match starts. Runs that have ended until now are not its own, even if they had its seed."""
        self._endings_before = len(self._ended_seeds())

    def save(self, run: Run, slowed: bool) -> None:
        new = SavedRun(run=copy.deepcopy(run), slowed=slowed)
        self.run, self.slowed = new.run, slowed

        def write(path: Path) -> None:
            saved = self._read()  # This puts a damaged file aside, and raises for a newer one.
            if self._ended_elsewhere(new.run):
                kept = self._path_for_other()
                disk.write_atomically(kept, run_to_json(new))
                self._folder.tell(f"This {self.title} has ended in another window. It is kept only as {kept.name}.")
            elif saved and saved not in (self._our_save, new):
                kept = self._path_for_other()
                disk.write_atomically(path, run_to_json(new), kept)
                self._folder.tell(f"Another copy of the game saved a {self.title}. It is kept as {kept.name}.")
            else:
                disk.write_atomically(path, run_to_json(new))
            self._our_save = new
            self._folder.left_alone.pop(self.name, None)

        self._folder.save(self.name, write)

    def clear(self) -> None:
        """Ends the run, for every window that plays it. One that has cleared more rounds of it goes on."""
        run, self.run, self.slowed = self.run, None, False

        def write(path: Path) -> None:
            saved = self._read()
            if run is None or self._ended_elsewhere(run):
                return
            if saved and saved == self._our_save:
                disk.delete(path)
            elif saved and saved.run.seed == run.seed:
                if saved.run.cleared > run.cleared:
                    return
                disk.patiently(lambda: path.replace(self._path_for_other()))
            with suppress(OSError), self._endings.open("ab") as endings:
                endings.write(b"%d\n" % run.seed)
            self.begin()

        self._folder.save(self.name, write)

    def put_aside(self) -> None:
        """Makes way for a new run, and keeps the file of one that cannot be continued."""

        def write(path: Path) -> None:
            self._make_way()
            self.run, self.slowed = None, False
            self._folder.left_alone.pop(self.name, None)

        self._owes_aside = True  # If this fails, a later save takes its place, and must put the file aside first.
        self._folder.save(self.name, write)

    def _read(self) -> SavedRun | None:
        self._make_way()
        return self._folder.read(self._file)

    def _make_way(self) -> None:
        """Moves out of the file whatever a save must not replace. Call this under the lock."""
        self._move_daily_run()
        if not self._owes_aside:
            return
        path = self._folder.path / self.name
        try:
            # Another copy may have removed the file by now, or saved a sound run in it.
            still_there = os.path.lexists(path) and read_run(path, []) == self._our_save
        except DataError:
            still_there = True
        if still_there:
            self._folder.tell(f"The saved {self.title} is kept as {disk.put_aside(path, 'aside').name}.")
        self._owes_aside = False

    def _path_for_other(self) -> Path:
        return self._folder.path_for_other(self._file, lambda saved: saved == self._our_save)

    def _ended_elsewhere(self, run: Run) -> bool:
        return b"%d" % run.seed in self._ended_seeds()[self._endings_before :]

    def _ended_seeds(self) -> list[bytes]:
        with suppress(OSError):
            return self._endings.read_bytes().split()
        return []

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
