"""The player's data folder. A fault of the disk or of a file never raises here: it leaves a notice, and play goes on.

Each save takes the folder's lock, reads the file again, merges, and writes atomically.
"""

import copy
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from game.content.specs import ArenaSpec
from game.content.specs.missions import Medal
from game.files.errors import DataError, NewerError, UnreadableError, reason
from game.modes.setup import Run
from game.storage import disk
from game.storage.arenas import load_player_arenas
from game.storage.crash import write_crash_log
from game.storage.mods import MODS
from game.storage.profile import Profile, Score, mods_key, read_profile, to_json
from game.storage.replays.folder import ReplayFolder
from game.storage.saved_run import SavedRun, read_run, run_to_json
from game.storage.settings_file import (
    SettingsFile,
    edited_text,
    merged,
    new_text,
    read_settings,
    to_entries,
    to_settings,
)
from game.storage.tactics import SavedBattle, TacticsFile, read_tactics, tactics_to_json

__all__ = ["Profile", "Score", "Store"]

T = TypeVar("T")

SETTINGS, PROFILE, RUN, ARENAS = "settings.toml", "profile.json", "run.json", "arenas"
OTHER_RUN = "run.other.json"
TACTICS, OTHER_TACTICS = "tactics.json", "tactics.other.json"
MAX_FAULTS_TOLD = 3  # Of one kind, so that a mangled file does not bury the screen.


class Store:
    def __init__(self, folder: Path) -> None:
        self._notices: list[str] = []
        self._told: set[str] = set()
        self._left_alone: dict[str, DataError] = {}  # By name, the files that could not be used at the start.
        with suppress(OSError):  # Empty folders show where things go. A read-only disk is reported on saving.
            (folder / ARENAS).mkdir(parents=True, exist_ok=True)
            (folder / MODS).mkdir(exist_ok=True)
        # Python from the Microsoft Store redirects the folder, and only one that exists resolves to its real place.
        self.folder = Path(os.path.realpath(folder))
        self.replays = ReplayFolder(self.folder, self._tell)

        entries, faults, _ = self._load(SETTINGS, read_settings) or SettingsFile({}, [])
        self._tell_faults(faults, "It is ignored.")
        self.settings = to_settings(entries)
        self._saved_settings = to_entries(self.settings)
        self.profile = self._load(PROFILE, read_profile) or Profile()
        self._unsaved_counts: Counter[str] = Counter()  # In `profile.challenges`, but not yet in the file.
        saved = self._load(RUN, read_run)
        self._our_save = saved  # If the file later holds anything else, another copy of the game wrote it.
        self.run = saved.run if saved else None
        self.run_slowed = saved.slowed if saved else False
        self.tactics = self._load(TACTICS, read_tactics) or TacticsFile()
        self._our_battle = self.tactics.battle

    @property
    def run_fault(self) -> str | None:
        """Why there is no `run` although its file is there."""
        fault = self._left_alone.get(RUN)
        return fault.cause if fault and not self.run else None

    def save_settings(self) -> None:
        current = to_entries(self.settings)

        def write(path: Path) -> None:
            old = self._read(SETTINGS, read_settings)
            entries = merged(old.entries if old else self._saved_settings, self._saved_settings, current)
            text = edited_text(path, old.text, entries) if old else None
            loses_lines = old and (old.faults or text is None)
            kept = disk.free_name(path, "damaged") if loses_lines else None
            disk.write_atomically(path, (text or new_text(entries)).encode(), kept)
            if kept:
                self._tell(f"{SETTINGS} was tidied up. The old one is kept as {kept.name}.")
            self._saved_settings = current

        self._save(SETTINGS, write)

    def record_score(
        self, mode: str, difficulty: str, score: Score, hulls: Iterable[str] = (), mods: Sequence[str] = ()
    ) -> bool:
        """Returns whether it is a new best of its class, in this copy of the game and any other."""
        before = self.profile.best(mode, difficulty, score.score_class, mods)
        gain = Profile(scores={mode: {difficulty: [score]}}, hull_scores={hull: [score] for hull in hulls})
        self.add_to_profile(Profile(modded_scores={mods_key(mods): gain.scores}) if mods else gain)
        return before is not score and self.profile.best(mode, difficulty, score.score_class, mods) is score

    def add_to_profile(self, gain: Profile, counts: Mapping[str, int] | None = None) -> None:
        """`counts` are added to the totals of challenges, on top of what any other copy has added."""
        totals = self.profile.challenges
        totals |= {name: totals.get(name, 0) + count for name, count in (counts or {}).items()}
        self._unsaved_counts.update(counts or {})

        def write(path: Path) -> None:
            saved = self._read(PROFILE, read_profile) or Profile()
            saved.challenges = dict(Counter(saved.challenges) + self._unsaved_counts)
            self.profile.absorb(saved)
            self.profile.absorb(gain)
            disk.write_atomically(path, to_json(self.profile))
            self._unsaved_counts.clear()

        self._save(PROFILE, write)
        self.profile.absorb(gain)  # Even if the disk failed: the next save that works will carry it.

    def mark_school_offered(self) -> None:
        self.add_to_profile(Profile(school_offered=True))

    def save_run(self, run: Run, slowed: bool) -> None:
        new = SavedRun(run=copy.deepcopy(run), slowed=slowed)
        self.run, self.run_slowed = new.run, slowed

        def write(path: Path) -> None:
            saved = self._read(RUN, read_run)  # Keeps a damaged file aside, and stops at a newer one.
            kept = None if saved in (None, self._our_save, new) else path.with_name(OTHER_RUN)
            disk.write_atomically(path, run_to_json(new), kept)
            if kept:
                self._tell(f"Another copy of the game saved a Tournament. It is kept as {kept.name}.")
            self._our_save = new
            self._left_alone.pop(RUN, None)

        self._save(RUN, write)

    def clear_run(self) -> None:
        self.run, self.run_slowed = None, False

        def write(path: Path) -> None:
            saved = self._read(RUN, read_run)
            if saved and saved == self._our_save:  # Another copy's run is not ours to end.
                disk.delete(path)

        self._save(RUN, write)

    def put_run_aside(self) -> None:
        """Makes way for a new Tournament, and keeps the file of one that cannot be continued."""

        def write(path: Path) -> None:
            try:
                # Another copy may have removed the file by now, or saved a sound run in it.
                still_there = os.path.lexists(path) and read_run(path) == self._our_save
            except DataError:
                still_there = True
            if still_there:
                self._tell(f"The saved Tournament is kept as {disk.put_aside(path, 'aside').name}.")
            self.run, self.run_slowed = None, False
            self._left_alone.pop(RUN, None)

        self._save(RUN, write)

    def save_tactics(self, battle: SavedBattle | None, medals: dict[str, tuple[Medal, ...]]) -> None:
        """The battle in progress, or None if ours is over, and any medals that have been won."""
        self.tactics.battle = battle
        self.tactics.add_medals(medals)  # Even if the disk fails: the next save that works will carry them.

        def write(path: Path) -> None:
            file = self._read(TACTICS, read_tactics) or TacticsFile()
            self.tactics.add_medals(file.medals)
            another_copys = file.battle not in (None, self._our_battle, battle)
            played_on = battle is not None and battle != self._our_battle
            kept = path.with_name(OTHER_TACTICS) if another_copys and played_on else None
            written = file.battle if another_copys and not played_on else battle  # Theirs is not ours to end.
            disk.write_atomically(path, tactics_to_json(TacticsFile(medals=self.tactics.medals, battle=written)), kept)
            if kept:
                self._tell(f"Another copy of the game saved a battle. It is kept in {kept.name}.")
            self._our_battle = battle

        self._save(TACTICS, write)

    def player_arenas(self) -> Iterator[ArenaSpec | None]:
        """One file a step, with None for a faulty one. Read afresh, so that a file can be dropped in during play."""
        faults = []
        for found in load_player_arenas(self.folder / ARENAS):
            if isinstance(found, DataError):
                faults.append(found)
            yield found if isinstance(found, ArenaSpec) else None
        self._tell_faults(faults, "It is left out of the arenas.")

    def take_notices(self) -> list[str]:
        """What the player has yet to be told. Each notice is given once."""
        notices, self._notices = self._notices, []
        return notices

    def write_crash_log(self, error: BaseException, mode: str, seed: int | None) -> Path | None:
        return write_crash_log(self.folder, error, mode, seed)

    def _load(self, name: str, read: Callable[[Path], T]) -> T | None:
        """A sound file is read without the lock, which a read-only folder could not give."""
        path = self.folder / name
        disk.wait_until_readable(path)
        try:
            return read(path) if os.path.lexists(path) else None
        except DataError as error:
            if not isinstance(error, NewerError | UnreadableError):
                with suppress(OSError, DataError), disk.locked(self.folder):
                    return self._read(name, read)  # This puts the damaged file aside.
            self._left_alone[name] = error
            self._tell_left_alone(error)
            return None

    def _read(self, name: str, read: Callable[[Path], T]) -> T | None:
        """Call it under the lock. None means that the name is free to write to. It raises if the file must stay."""
        path = self.folder / name
        disk.wait_until_readable(path)
        try:
            return read(path) if path.exists() else None
        except (NewerError, UnreadableError):
            raise
        except DataError as error:
            kept = disk.put_aside(path, "damaged")
            self._tell(f"{name} is damaged ({error.detail}). It is kept as {kept.name}.")
            return None

    def _save(self, name: str, write: Callable[[Path], object]) -> None:
        try:
            with disk.locked(self.folder):
                write(self.folder / name)
        except DataError as error:
            self._tell_left_alone(error)
        except OSError as error:
            self._tell(f"Cannot save in {self.folder}: {reason(error)}. You can play on, but progress may not be kept.")

    def _tell_left_alone(self, error: DataError) -> None:
        self._tell(f"{error.path.name}: {error.detail}. It is left as it is, and nothing is saved to it.")

    def _tell_faults(self, faults: list[DataError], outcome: str) -> None:
        for fault in faults[:MAX_FAULTS_TOLD]:
            stop = "" if fault.detail.endswith("?") else "."
            self._tell(f"{fault.path.name}: {fault.detail}{stop} {outcome}")
        if len(faults) > MAX_FAULTS_TOLD:
            self._tell(f"More faults follow, {len(faults)} in all. The next is in {faults[MAX_FAULTS_TOLD].path.name}.")

    def _tell(self, notice: str) -> None:
        if notice not in self._told:
            self._told.add(notice)
            self._notices.append(notice)
