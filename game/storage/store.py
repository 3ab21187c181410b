"""All that the player has stored: settings, profile, runs and Tactics, and how each merges with another copy's.

A fault of the disk or of a file never raises here. See `game.storage.folder`.
"""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from game.content.specs import ArenaSpec
from game.content.specs.missions import Medal
from game.files.errors import DataError
from game.modes.setup import Run
from game.storage import disk
from game.storage.arenas import load_player_arenas
from game.storage.crash import write_crash_log
from game.storage.folder import DataFolder, StoredFile
from game.storage.mods import MODS
from game.storage.profile import Profile, Score, mods_key, profile_to_json, read_profile
from game.storage.replays.folder import ReplayFolder
from game.storage.saved_run import RunSlot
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

SETTINGS, PROFILE, ARENAS = "settings.toml", "profile.json", "arenas"
TACTICS, OTHER_TACTICS = "tactics.json", "tactics.other.json"
MAX_FAULTS_TOLD = 3  # Of one kind, so that a mangled file does not bury the screen.

# The player edits the settings, so their bad lines are left for the player to mend until a setting is saved.
_SETTINGS_FILE = StoredFile(SETTINGS, lambda path, _: read_settings(path), lambda file: file.text.encode())
_PROFILE_FILE = StoredFile(PROFILE, read_profile, profile_to_json)
_TACTICS_FILE = StoredFile(TACTICS, read_tactics, tactics_to_json)
_OTHER_TACTICS_FILE = StoredFile(OTHER_TACTICS, read_tactics, tactics_to_json)


class Store:
    def __init__(self, folder: Path) -> None:
        with suppress(OSError):  # Empty folders show where things go. A read-only disk is reported on saving.
            (folder / ARENAS).mkdir(parents=True, exist_ok=True)
            (folder / MODS).mkdir(exist_ok=True)
        # Python from the Microsoft Store redirects the folder, and only one that exists resolves to its real place.
        self.folder = Path(os.path.realpath(folder))
        self._files = files = DataFolder(self.folder)
        self.replays = ReplayFolder(self.folder, files.tell)

        entries, faults, _ = files.load(_SETTINGS_FILE) or SettingsFile({}, [])
        self._tell_faults(faults, "It is ignored.")
        self.settings = to_settings(entries)
        self._saved_settings = to_entries(self.settings)
        self.profile = files.load(_PROFILE_FILE) or Profile()
        self._unsaved_counts: Counter[str] = Counter()  # In `profile.challenges`, but not yet in the file.
        self.tournament, self.daily = RunSlot(files, daily=False), RunSlot(files, daily=True)
        self.tactics = files.load(_TACTICS_FILE) or TacticsFile()
        self._our_battle = self.tactics.battle
        if os.path.lexists(self.folder / OTHER_TACTICS):
            with suppress(OSError), disk.locked(self.folder):
                self._share_medals()

    @property
    def run(self) -> Run | None:
        """The Tournament in progress."""
        return self.tournament.run

    @property
    def unsaved(self) -> list[str]:
        """The names of the files whose last save failed."""
        return list(self._files.unsaved)

    def slot_for(self, day: str) -> RunSlot:
        """Where a run is saved. Only a daily run has a day."""
        return self.daily if day else self.tournament

    def retry_saves(self) -> None:
        """Call when the player breaks off: a disk that was full may have room again."""
        for name, write in list(self._files.unsaved.items()):
            self._files.save(name, write)

    def refresh(self) -> None:
        """Call before offering to continue or replace a run or a battle, which another copy may have ended."""
        self.tournament.refresh()
        self.daily.refresh()
        if TACTICS not in self._files.unsaved:
            file = self._files.load(_TACTICS_FILE) or TacticsFile()
            self.tactics.battle = self._our_battle = file.battle
            self.tactics.add_medals(file.medals)

    def save_settings(self) -> None:
        current = to_entries(self.settings)

        def write(path: Path) -> None:
            old = self._files.read(_SETTINGS_FILE)
            entries = merged(old.entries if old else self._saved_settings, self._saved_settings, current)
            text = edited_text(path, old.text, entries) if old else None
            loses_lines = old and (old.faults or text is None)
            kept = disk.free_name(path, "damaged") if loses_lines else None
            if old and not kept and not _is_utf_8(path):  # Its comments may be in a code page that was misread.
                kept = disk.free_name(path, "original")
            disk.write_atomically(path, (text or new_text(entries)).encode(), kept)
            if kept and loses_lines:
                self._files.tell(f"{SETTINGS} was tidied up. The old one is kept as {kept.name}.")
            self._saved_settings = current

        self._files.save(SETTINGS, write)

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
            saved = self._files.read(_PROFILE_FILE) or Profile()
            saved.challenges = dict(Counter(saved.challenges) + self._unsaved_counts)
            self.profile.absorb(saved)
            self.profile.absorb(gain)
            disk.write_atomically(path, profile_to_json(self.profile))
            self._unsaved_counts.clear()

        self._files.save(PROFILE, write)
        self.profile.absorb(gain)  # Even if the disk failed: the next save that works will carry it.

    def mark_school_offered(self) -> None:
        self.add_to_profile(Profile(school_offered=True))

    def save_run(self, run: Run, slowed: bool) -> None:
        self.slot_for(run.day).save(run, slowed)

    def save_tactics(self, battle: SavedBattle | None, medals: dict[str, tuple[Medal, ...]]) -> None:
        """The battle in progress, or None if ours is over, and any medals that have been won."""
        self.tactics.battle = battle
        self.tactics.add_medals(medals)  # Even if the disk fails: the next save that works will carry them.

        def write(path: Path) -> None:
            file = self._files.read(_TACTICS_FILE) or TacticsFile()
            self.tactics.add_medals(file.medals)
            another_copys = file.battle not in (None, self._our_battle, battle)
            played_on = battle is not None and battle != self._our_battle
            kept = path.with_name(OTHER_TACTICS) if another_copys and played_on else None
            written = file.battle if another_copys and not played_on else battle  # Theirs is not ours to end.
            disk.write_atomically(path, tactics_to_json(TacticsFile(medals=self.tactics.medals, battle=written)), kept)
            if kept:
                self._files.tell(f"Another copy of the game saved a battle. It is kept in {kept.name}.")
            self._our_battle = battle
            self._share_medals()

        self._files.save(TACTICS, write)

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
        return self._files.take_notices()

    def write_crash_log(self, error: BaseException, mode: str, seed: int | None) -> Path | None:
        return write_crash_log(self.folder, error, mode, seed)

    def _share_medals(self) -> None:
        """Gives the other copy's file every medal, so that renaming it to continue its battle loses none."""
        with suppress(DataError):
            other = self._files.read(_OTHER_TACTICS_FILE)
            if other and any(not {*won} <= {*other.medals.get(name, ())} for name, won in self.tactics.medals.items()):
                other.add_medals(self.tactics.medals)
                disk.write_atomically(self.folder / OTHER_TACTICS, tactics_to_json(other))

    def _tell_faults(self, faults: list[DataError], outcome: str) -> None:
        for fault in faults[:MAX_FAULTS_TOLD]:
            stop = "" if fault.detail.endswith("?") else "."
            self._files.tell(f"{fault.path.name}: {fault.detail}{stop} {outcome}")
        if len(faults) > MAX_FAULTS_TOLD:
            self._files.tell(
                f"More faults follow, {len(faults)} in all. The next is in {faults[MAX_FAULTS_TOLD].path.name}."
            )


def _is_utf_8(path: Path) -> bool:
    data = path.read_bytes()
    return data.decode(errors="ignore").encode() == data
