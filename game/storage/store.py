"""The game's one way to the player's stored data. It never raises for a bad disk or file: see `folder`."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from game.content.specs import ArenaSpec
from game.content.specs.missions import Medal
from game.files.errors import DataError
from game.storage import disk
from game.storage.arenas import load_player_arenas
from game.storage.crash import write_crash_log
from game.storage.folder import DataFolder, StoredFile
from game.storage.mods import MODS
from game.storage.profile import Profile, Score, mods_key, profile_to_json, read_profile
from game.storage.replays.folder import ReplayFolder
from game.storage.saved_run import RunSlot
from game.storage.settings_file import SettingsSlot
from game.storage.tactics import SavedBattle, TacticsSlot

PROFILE, ARENAS = "profile.json", "arenas"

_PROFILE_FILE = StoredFile(PROFILE, read_profile, profile_to_json)


class Store:
    """All that the player has stored, loaded at launch and kept in memory. Each change is saved at once."""

    def __init__(self, folder: Path) -> None:
        with suppress(OSError):  # Empty folders show where things go. A read-only disk is reported on saving.
            (folder / ARENAS).mkdir(parents=True, exist_ok=True)
            (folder / MODS).mkdir(exist_ok=True)
        # Python from the Microsoft Store redirects the folder, and only one that exists resolves to its real place.
        self.folder = Path(os.path.realpath(folder))
        self._files = files = DataFolder(self.folder)
        self.replays = ReplayFolder(self.folder, files.tell)

        self._settings = SettingsSlot(files)
        self.settings = self._settings.load()
        self.profile = files.load(_PROFILE_FILE) or Profile()
        self._unsaved_counts = Profile()  # Its totals are counted in `profile`, but not yet in the file.
        self.tournament, self.daily = RunSlot(files, daily=False), RunSlot(files, daily=True)
        self._tactics = TacticsSlot(files)
        self.tactics = self._tactics.progress

    @property
    def unsaved(self) -> list[str]:
        """The names of the files whose last save failed."""
        return list(self._files.unsaved)

    def slot_for(self, day: str) -> RunSlot:
        """Returns the slot in which a run is saved. Only a daily run has a day."""
        return self.daily if day else self.tournament

    def retry_saves(self) -> None:
        """Tries the failed saves again. Call it when the player breaks off, since a full disk may have room by then."""
        for name, write in list(self._files.unsaved.items()):
            self._files.save(name, write)

    def refresh(self) -> None:
        """Reads the runs and the battle again. Call it before offering one, since another copy may have ended it."""
        self.tournament.refresh()
        self.daily.refresh()
        self._tactics.refresh()

    def save_settings(self) -> None:
        self._settings.save(self.settings)

    def record_score(
        self, mode: str, difficulty: str, score: Score, hulls: Iterable[str] = (), mods: Sequence[str] = ()
    ) -> bool:
        """Saves a score. Returns whether it is a new best of its class, in this copy of the game and any other."""
        before = self.profile.best(mode, difficulty, score.score_class, mods)
        gain = Profile(scores={mode: {difficulty: [score]}}, hull_scores={hull: [score] for hull in hulls})
        self.add_to_profile(Profile(modded_scores={mods_key(mods): gain.scores}) if mods else gain)
        return before is not score and self.profile.best(mode, difficulty, score.score_class, mods) is score

    def add_to_profile(self, gain: Profile, counts: Profile | None = None) -> None:
        """Merges `gain` into the profile and saves it. The totals of `counts` are added to its own.

        The counts are separate because a merge keeps the larger total, which would lose what another copy has added.
        """
        if counts:
            self.profile.add_totals(counts)
            self._unsaved_counts.add_totals(counts)

        def write(path: Path) -> None:
            saved = self._files.read(_PROFILE_FILE) or Profile()
            saved.add_totals(self._unsaved_counts)
            self.profile.absorb(saved)
            self.profile.absorb(gain)
            disk.write_atomically(path, profile_to_json(self.profile))
            self._unsaved_counts = Profile()

        self._files.save(PROFILE, write)
        self.profile.absorb(gain)  # If the disk failed, the next save that works will carry it.

    def mark_school_offered(self) -> None:
        self.add_to_profile(Profile(school_offered=True))

    def save_tactics(self, battle: SavedBattle | None, medals: dict[str, tuple[Medal, ...]]) -> None:
        """Saves the battle in progress, or None if ours is over, and any medals that have been won."""
        self._tactics.save(battle, medals)

    def player_arenas(self) -> Iterator[ArenaSpec | None]:
        """Yields one arena for each file, or None for a bad one. It reads afresh, to find files added during play."""
        errors = []
        for found in load_player_arenas(self.folder / ARENAS):
            if isinstance(found, DataError):
                errors.append(found)
            yield found if isinstance(found, ArenaSpec) else None
        self._files.tell_errors(errors, "It is left out of the arenas.")

    def take_notices(self) -> list[str]:
        """Returns what the player has yet to be told. Each notice is given once."""
        return self._files.take_notices()

    def write_crash_log(self, error: BaseException, mode: str, seed: int | None) -> Path | None:
        return write_crash_log(self.folder, error, mode, seed)
