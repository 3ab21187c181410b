"""Packs: files that keep one boss, or one family of cards, in one place. They add to the flat files of each kind."""

from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from msgspec import field

from game.content.arena_files import arena_files
from game.content.specs import Spec
from game.files.errors import DataError
from game.files.reading import read_table, read_toml
from game.files.schema import convert

PACK_FOLDERS = ("bosses", "families")

T = TypeVar("T")


class _Pack(Spec, frozen=True):
    """Each key holds what the flat file of that name would: `[units.warden]` is `[warden]` in units.toml."""

    units: dict[str, Any] = field(default_factory=dict)
    weapons: dict[str, Any] = field(default_factory=dict)
    upgrades: dict[str, Any] = field(default_factory=dict)
    families: dict[str, Any] = field(default_factory=dict)
    devices: dict[str, Any] = field(default_factory=dict)
    looks: dict[str, Any] = field(default_factory=dict)


class Entry(NamedTuple):
    table: object
    path: Path
    prefix: str  # What stands before its name in that file.


class Shelf:
    """Every named table of a folder of assets, and the file that each came from. Raises DataError."""

    def __init__(self, folder: Path) -> None:
        self._kinds: dict[str, dict[str, Entry]] = {}
        for kind in _Pack.__struct_fields__:
            path = folder / f"{kind}.toml"
            self._add(kind, read_table(path), path, "")
        for path in (path for name in PACK_FOLDERS for path in arena_files(folder / name)):
            pack = read_toml(path, _Pack)
            for kind in _Pack.__struct_fields__:
                self._add(kind, getattr(pack, kind), path, f"{kind}.")

    def _add(self, kind: str, tables: dict[str, Any], path: Path, prefix: str) -> None:
        entries = self._kinds.setdefault(kind, {})
        for name, table in tables.items():
            if name in entries:
                raise DataError(path, prefix + name, f"is already in {entries[name].path.name}")
            entries[name] = Entry(table, path, prefix)

    def names(self, kind: str) -> list[str]:
        return list(self._kinds[kind])

    def read(self, kind: str, table_of: type[dict[str, T]]) -> dict[str, T]:
        """All of one kind, checked as its flat file would be."""
        specs: dict[str, T] = {}
        for name, (table, path, prefix) in self._kinds[kind].items():
            specs |= convert(path, {name: table}, table_of, prefix.removesuffix("."))
        return specs

    def error(self, flat_file: Path, where: str, cause: str) -> DataError:
        """A fault at a key of a flat file, told of the pack instead if that is where the table was written."""
        entry = self._kinds.get(flat_file.stem, {}).get(where.partition(".")[0])
        return DataError(entry.path, entry.prefix + where, cause) if entry else DataError(flat_file, where, cause)
