"""The player's mods: those in the data folder that are switched on, and those that the command line names."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path

from game.content.layout import ARENAS
from game.content.loading import content_of, load_content
from game.content.mod_folder import mod_name, open_mod
from game.content.specs import Content
from game.content.tables import Tables, shipped_tables
from game.files.errors import DataError
from game.storage.arenas import arena_faults

MODS = "mods"
MAX_MODS = 16  # In play at once.


def load_mods(folders: Sequence[Path]) -> Content:
    """Returns the shipped content with each mod laid over it in turn. A broken mod raises DataError."""
    tables, content = shipped_tables(), load_content()
    for folder in folders:
        tables, content = lay_on(tables, folder)
    return content


def lay_on(tables: Tables, folder: Path) -> tuple[Tables, Content]:
    """Adds one mod, and checks all of the content again, so that an error is blamed on the mod that brought it."""
    mod = open_mod(folder)
    if any(other.name == mod.name for other in tables.mods):
        raise DataError(folder, "", "another mod of this name is in play")
    if len(tables.mods) == MAX_MODS:
        raise DataError(folder, "", f"is one more than the limit of {MAX_MODS} mods at once")
    tables = tables.with_mod(mod)
    content = content_of(tables)
    for definition in tables.changed(ARENAS).values():
        if faults := arena_faults(definition.spec):
            raise DataError(definition.path, *faults[0])
    return tables, content


class ModList:
    """The window's mods, and the content that they make. A broken mod is left out, and its error is kept."""

    def __init__(self, content: Content, data_folder: Path, given: Sequence[Path] = ()) -> None:
        self.content = content
        self.folder = data_folder / MODS
        self.given = tuple(given)
        self.faults: dict[Path, DataError] = {}

    def installed(self) -> list[Path]:
        """Lists the data folder's mods afresh, to find one added during play. A `given` mod hides its namesake."""
        with suppress(OSError):
            hidden = {mod_name(folder) for folder in self.given}
            found = [path for path in self.folder.iterdir() if path.is_dir() and path.name[0] not in "._"]
            return sorted((path for path in found if mod_name(path) not in hidden), key=lambda path: path.name.lower())
        return []

    def load(self, switched_on: Collection[str]) -> None:
        tables, self.content, self.faults = shipped_tables(), load_content(), {}
        for folder in (*(path for path in self.installed() if mod_name(path) in switched_on), *self.given):
            try:
                tables, self.content = lay_on(tables, folder)
            except DataError as error:
                self.faults[folder] = error

    def fault_of(self, folder: Path) -> str:
        """Says why a mod is broken, if it is. The path is relative to the mod, since a whole one would fill a line."""
        if (error := self.faults.get(folder)) is None:
            return ""
        if folder in error.path.parents:
            return f"{error.path.relative_to(folder).as_posix()}: {error.detail}"
        return error.detail

    def notices(self) -> list[str]:
        return [f'The mod "{mod_name(folder)}" is left out. {self.fault_of(folder)}' for folder in self.faults]
