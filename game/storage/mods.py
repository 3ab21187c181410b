"""The player's mods: those in the data folder that are switched on, and those that the command line names."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.content.layout import ARENAS, MISSIONS
from game.content.loading import content_of, load_content
from game.content.mods.archive import is_zip
from game.content.mods.folder import Mod, is_mod, mod_name, open_mod
from game.content.mods.sounds import by_name, misnamed
from game.content.specs import Content
from game.content.specs.missions import MissionSpec
from game.content.tables import Tables, mission_name, shipped_tables
from game.files.errors import DataError
from game.sim.arena_faults import arena_faults
from game.storage.arenas import check_venue

MODS = "mods"
MAX_MODS = 16  # In play at once.


class Layers(NamedTuple):
    """The shipped tables with some mods laid over them, and the content that they make."""

    tables: Tables
    content: Content

    @property
    def sounds(self) -> dict[str, NDArray[np.int16]]:
        """The samples that the mods give to effects and weapons."""
        return by_name([sound for mod in self.tables.mods for sound in mod.sounds], self.content.weapons)

    def warnings(self) -> list[DataError]:
        """The likely mistakes of the top mod."""
        from game.content.checks.warnings import warnings_of  # A launch with no mods needs no checks.

        mod = self.tables.mods[-1]
        unplayed = [*mod.sound_faults, *misnamed(mod.sounds, self.content.weapons)]
        return [mod.as_given(warning) for warning in (*unplayed, *warnings_of(self.tables, self.content))]


def load_mods(paths: Sequence[Path]) -> Content:
    return lay_all(paths).content


def lay_all(paths: Sequence[Path]) -> Layers:
    """Lays each mod over the shipped content in turn. A broken mod raises DataError."""
    layers = Layers(shipped_tables(), load_content())
    for path in paths:
        layers = lay_on(layers.tables, path)
    return layers


def lay_on(tables: Tables, path: Path) -> Layers:
    """Adds one mod, and checks all of the content again, so that an error is blamed on the mod that brought it."""
    mod = open_mod(path)
    if any(other.name == mod.name for other in tables.mods):
        raise DataError(path, "", "another mod of this name is in play")
    if len(tables.mods) == MAX_MODS:
        raise DataError(path, "", f"is one more than the limit of {MAX_MODS} mods at once")
    try:
        tables = tables.with_mod(mod)
        content = content_of(tables)
        for definition in tables.changed(ARENAS).values():
            check_venue(definition.path, definition.spec, content.venues)
            if faults := arena_faults(definition.spec):
                raise DataError(definition.path, faults[0].key, faults[0].cause)
    except DataError as error:
        raise mod.as_given(error) from None
    return Layers(tables, content)


def load_mission(path: Path, tables: Tables) -> MissionSpec:
    """Reads a mission's file on its own, and checks it as it would be checked in a mod over these tables."""
    try:
        return content_of(tables.with_mission(path)).missions[mission_name(path)]
    except DataError as error:
        home = path.parent.parent
        outside = path.parent.name.lower() == MISSIONS and all(mod.name != mod_name(home) for mod in tables.mods)
        if outside and error.cause.startswith("unknown ") and is_mod(home):
            raise DataError(error.path, error.where, f"{error.cause} (if its mod has that, add --mod {home})") from None
        raise


class ModList:
    """The window's mods, and the content that they make. A broken mod is left out, and its error is kept."""

    def __init__(self, content: Content, data_folder: Path, given: Sequence[Path] = ()) -> None:
        self.content = content
        self.folder = data_folder / MODS
        self.given = tuple(given)
        self.switched_on: tuple[str, ...] = ()  # As they were last loaded, which is none under `--no-mods`.
        self.faults: dict[Path, DataError] = {}
        self._layers: dict[Path, Layers] = {}  # For each mod in play, all up to and with that mod.

    @property
    def tables(self) -> Tables:
        return next(reversed(self._layers.values())).tables if self._layers else shipped_tables()

    @property
    def in_play(self) -> tuple[Mod, ...]:
        return self.tables.mods

    @property
    def sounds(self) -> dict[str, NDArray[np.int16]]:
        return next(reversed(self._layers.values())).sounds if self._layers else {}

    def installed(self) -> list[Path]:
        """Lists the data folder's mods afresh, to find one added during play.

        Of two with one name, a `given` mod hides an installed one, and a folder hides the zip that it came out of.
        """
        with suppress(OSError):
            paths = [path for path in self.folder.iterdir() if path.name[0] not in "._"]
            found = {mod_name(path): path for path in (*filter(is_zip, paths), *filter(Path.is_dir, paths))}
            return [found[name] for name in sorted(found.keys() - set(map(mod_name, self.given)), key=_by_alphabet)]
        return []

    def load(self, switched_on: Collection[str]) -> None:
        self.switched_on = tuple(switched_on)
        self.content, self.faults, self._layers = load_content(), {}, {}
        for path in (*(path for path in self.installed() if mod_name(path) in switched_on), *self.given):
            try:
                self._layers[path] = lay_on(self.tables, path)
                self.content = self._layers[path].content
            except DataError as error:
                self.faults[path] = error

    @contextmanager
    def rereading(self) -> Iterator[None]:
        """Reads the mods in play again. If one has broken, or the block raises, all is put back as it was."""
        before = self.content, self.faults, self._layers
        try:
            in_play = list(self._layers)
            if in_play or self.faults:
                self.load(self.switched_on)
            if broken := [path for path in in_play if path in self.faults]:
                raise self.faults[broken[0]]
            yield
        except Exception:
            self.content, self.faults, self._layers = before
            raise

    def fault_of(self, path: Path) -> str:
        """Says why a mod is broken, if it is."""
        return within(path, self.faults[path]) if path in self.faults else ""

    def warnings_of(self, path: Path) -> list[str]:
        return [within(path, warning) for warning in self._layers[path].warnings()] if path in self._layers else []

    def notices(self) -> list[str]:
        return [f'The mod "{mod_name(path)}" is left out. {self.fault_of(path)}' for path in self.faults]


def within(mod: Path, error: DataError) -> str:
    """Words an error with a path that starts inside the mod, since a whole one would fill a line of the screen."""
    return f"{error.path.relative_to(mod).as_posix()}: {error.detail}" if mod in error.path.parents else error.detail


def _by_alphabet(name: str) -> tuple[str, str]:
    return name.lower(), name
