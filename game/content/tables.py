"""The content's raw tables, in layers: first the shipped files, and then each mod's.

Mods are merged before anything is converted to a spec, so a mod may give a single key of a unit. Each table remembers
the file that last changed it, so a mistake is reported in the file that has to be mended.
"""

import copy
import hashlib
import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any, cast

import msgspec

from game.content.arena_files import arena_files, arena_name, one_line, read_arena
from game.content.layout import ARENAS, MISSIONS, NAMED, PACK_FOLDERS, PACKED, WHOLE
from game.content.mods.folder import MANIFEST, MAX_ITEMS, Manifest, Mod, read_mod_table
from game.content.mods.merging import REMOVE, Places, Vocabularies, as_written, merged, removals, with_plain_edits
from game.content.mods.older_mods import KEPT_ASIDE, as_mod_knew_it, is_mods_own
from game.content.mods.references import TAKEN, names_in, renamed
from game.content.specs import GUEST, Spec
from game.content.specs.content import ModStamp
from game.content.specs.missions import MissionSpec
from game.files.assets import ASSETS
from game.files.errors import DataError, MissingKeyError, key_path, misplaced, shown, unknown
from game.files.reading import read_table
from game.files.schema import convert, keys_of, spelled
from game.files.syntax import Table

_NAME = re.compile(r"[\w-]{1,40}")  # A comma or a colon could not be typed in `--upgrades` or `--red`.


@dataclass(frozen=True)
class Definition:
    """The table that defines one thing, such as a unit or the rules, and the place where it was written.

    Layers share the definitions that a mod leaves alone, so each is converted to its spec only once.
    """

    table: object
    kind: str
    path: Path  # The last file to change it.
    where: str  # Its key in that file.
    layer: int  # 0 if it is as shipped, 1 if the first mod changed it, and so on.
    new: bool = False  # True if a mod added it.
    places: Places = field(default_factory=dict)

    @cached_property
    def spec(self) -> Any:
        if self.kind == ARENAS:
            return read_arena(self.path)
        kind = (NAMED | WHOLE).get(self.kind, MissionSpec)
        if self.layer == 0:  # The shipped files are spelled strictly, so msgspec alone can read them, and faster.
            with suppress(msgspec.ValidationError):
                return msgspec.convert(self.table, kind)
        try:
            return convert(self.path, self.table, kind, self.where)
        except DataError as error:
            raise type(error)(error.path, as_written(error.where, self.places), error.cause) from None


class Tables:
    """All definitions, by kind and then by name. A mistake in a file raises DataError from any method."""

    def __init__(self, folder: Path) -> None:
        self.mods: tuple[Mod, ...] = ()
        self.stamps: tuple[ModStamp, ...] = ()
        self.definitions: dict[str, dict[str, Definition]] = {kind: {} for kind in (*NAMED, *WHOLE, ARENAS, MISSIONS)}
        self._removed: dict[str, tuple[Path, str]] = {}  # The file and key at which the top layer removed each name.
        self._gone: dict[str, dict[str, str]] = {}  # By kind, the names that lower mods removed, each with its mod.
        self._words: Vocabularies = ()  # The keys and names that there were below the top layer.
        names = [*(f"{kind}.toml" for kind in NAMED | WHOLE), *PACK_FOLDERS, ARENAS, MISSIONS]
        self._lay({name: folder / name for name in names})

    def with_mod(self, mod: Mod) -> "Tables":
        """Returns a copy with one more layer. This object stays as it is, in case the mod turns out to be broken."""
        tables = self._one_higher(mod)
        for kind, names in ((ARENAS, mod.manifest.remove.arenas), (MISSIONS, mod.manifest.remove.missions)):
            for written in names:
                path, where = mod.files[MANIFEST], f"{REMOVE}.{kind}"
                if (name := spelled(written, tables._removable(kind))) is None:
                    raise DataError(path, where, unknown("name", written, tables.definitions[kind]))
                tables._remove(kind, name, path, where)
        tables._lay(mod.files)
        tables._respell_names()
        tables._follow_removals()
        if not tables.definitions[MISSIONS]:
            raise DataError(mod.files[MANIFEST], f"{REMOVE}.{MISSIONS}", "leaves none, and Tactics needs one")
        tables.stamps = (*self.stamps, ModStamp(mod.name, one_line(mod.manifest.release), tables._digest()))
        tables._gone = {
            kind: self._gone.get(kind, {}) | dict.fromkeys(names.keys() - tables.definitions[kind].keys(), mod.name)
            for kind, names in self.definitions.items()
        }
        return tables

    def with_mission(self, path: Path) -> "Tables":
        """Returns a copy with a layer that holds only this mission's file."""
        tables = self._one_higher(Mod(path, path, Manifest(), {}))
        tables._lay_mission(path)
        tables._respell_names()
        return tables

    def named(self, kind: str) -> dict[str, Any]:
        """Returns the specs of one kind, such as "units", by name."""
        specs = {}
        for name, definition in self.definitions[kind].items():
            try:
                specs[name] = definition.spec
            except MissingKeyError as error:
                if not definition.new or error.where != definition.where:
                    raise
                if remover := self._gone.get(kind, {}).get(name):
                    raise DataError(error.path, error.where, f'was removed by the mod "{remover}"') from None
                # A misspelt name makes a new entry out of the few keys that were meant to change an old one.
                meant = "".join(f'; did you mean "{near}"?' for near in get_close_matches(name, specs, 1, 0.75))
                raise DataError(error.path, error.where, f"{error.cause}, and a new entry needs it{meant}") from None
        return specs

    def whole(self, kind: str) -> Any:
        """Returns the spec of a file that is a single table, such as "rules"."""
        return self.definitions[kind][""].spec

    def changed(self, kind: str) -> dict[str, Definition]:
        """Returns the definitions that the top layer has added or changed."""
        return {
            name: definition
            for name, definition in self.definitions[kind].items()
            if definition.layer == len(self.mods)
        }

    def error(self, kind: str, name: str, key: str, cause: str, missing: str = "") -> DataError:
        """Makes the error for a bad value, and points it at the file that has to be mended.

        If the value names something `missing` that the top mod removed, that is the file with the removal.
        """
        definition = self.definitions[kind].get(name)
        where = ".".join(filter(None, (definition.where if definition else name, key)))
        where = as_written(where, definition.places) if definition else where
        if missing in self._removed:
            user = f"{definition.path.name} at {where}" if definition else "the game itself"
            return DataError(*self._removed[missing], f"{shown(missing)} is still needed by {user}")
        if definition and definition.layer == len(self.mods):
            return DataError(definition.path, where, cause)
        file = definition.path.name if definition else f"{kind}.toml"
        if self.mods:
            return DataError(self.mods[-1].folder, "", f"does not fit with {file}: {where}: {cause}")
        return DataError(Path(file), where, cause)

    def _one_higher(self, mod: Mod) -> "Tables":
        tables = copy.copy(self)
        tables.mods, tables._removed = (*self.mods, mod), {}
        tables.definitions = {kind: dict(definitions) for kind, definitions in self.definitions.items()}
        tables._words = [_keys_of(Spec), *({GUEST, *self._removable(kind)} for kind in self.definitions)]
        return tables

    def _removable(self, kind: str) -> list[str]:
        """The names that a mod may remove. Those that a lower mod took out count, since two mods may agree."""
        return [*self.definitions[kind], *self._gone.get(kind, ())]

    def _lay(self, files: dict[str, Path]) -> None:
        """Reads the files of the top layer, and merges them into the definitions."""
        layer = len(self.mods)

        def inside(folder: str) -> list[Path]:
            return arena_files(files[folder]) if folder in files else []

        flat = {kind: path for kind in NAMED | WHOLE if (path := files.get(f"{kind}.toml"))}
        tables = [(kind, path, "", self._read(path)) for kind, path in flat.items() if kind in NAMED]
        for path in (path for folder in PACK_FOLDERS for path in inside(folder)):
            for written, table in convert(path, self._read(path), dict[str, Table]).items():
                if (packed := spelled(written, PACKED)) is None:
                    raise DataError(path, "", unknown("key", written, PACKED))
                tables.append((packed, path, packed, table))
        # Removals go first, so that a name can be removed in one file and written afresh in another.
        for kind, path, where, table in tables:
            for name in removals(path, table, self._removable(kind), where):
                self._remove(kind, name, path, key_path(where, REMOVE))
        for kind, path, _, table in tables if self.mods else ():
            self._make_way(kind, path, table)
        for kind, path, where, table in tables:
            self._lay_named(kind, path, where, table)
        for kind, path in flat.items():
            if kind in WHOLE:
                places: Places = {}
                whole: object = self._read(path)
                if self.mods:
                    below = as_mod_knew_it(kind, "", self.definitions[kind][""].table, whole)
                    whole = merged(path, below, whole, "", places, self._words)
                self.definitions[kind][""] = Definition(whole, kind, path, "", layer, places=places)
        for path in inside(ARENAS):
            self._put(arena_name(path.stem), Definition(None, ARENAS, path, "", layer))
        for path in inside(MISSIONS):
            self._lay_mission(path)

    def _lay_mission(self, path: Path) -> None:
        if not (table := self._read(path)):
            raise DataError(path, "", "is empty")
        self._put(mission_name(path), Definition(table, MISSIONS, path, "", len(self.mods)))

    def _make_way(self, kind: str, path: Path, tables: Table) -> None:
        """Frees each shipped name that a mod for an earlier release has given to an entry of its own."""
        definitions = self.definitions[kind]
        for written, table in tables.items():
            name = spelled(written, definitions) or written
            below = definitions.get(name)
            if below and not below.layer and is_mods_own(path, kind, name, table, below.table):
                del definitions[name]
                if kind == "upgrades":
                    self._drop("challenges", "card", {name})
                elif kind in KEPT_ASIDE:
                    definitions[f"shipped_{name}"] = below
                    self._redirect((kind, name), f"shipped_{name}")

    def _redirect(self, old: tuple[str, str], new: str) -> None:
        """Points whatever refers to the entry of this kind and name at a new name."""
        for definitions in self.definitions.values():
            for key, definition in definitions.items():
                if old in names_in(definition.table):
                    table = renamed(definition.table, lambda kind, name: new if (kind, name) == old else name)
                    definitions[key] = replace(definition, table=table)

    def _lay_named(self, kind: str, path: Path, where: str, tables: Table) -> None:
        definitions = self.definitions[kind]
        for name, table in tables.items():
            if name == REMOVE:
                continue
            if self.mods:
                name = spelled(name, definitions) or name
            key, below = key_path(where, name), definitions.get(name)
            if not _NAME.fullmatch(name):
                raise DataError(path, key, "a name is at most 40 letters, digits, _ and -")
            places: Places = {}
            if self.mods:
                self._refuse_stray_removal(kind, path, where, name, table)
                known = as_mod_knew_it(kind, name, below.table, table) if below else {}
                table = merged(path, known, table, key, places, self._words)
            if kind == "challenges" and self.mods:
                if below:  # A mod that began as a copy of the assets repeats the shipped ones, which does no harm.
                    continue
                raise DataError(path, key, "a mod can only remove a challenge, since a modded run wins none")
            self._put(name, Definition(table, kind, path, key, len(self.mods), bool(self.mods and not below), places))

    def _refuse_stray_removal(self, kind: str, path: Path, where: str, name: str, table: object) -> None:
        """Refuses a list of entries to remove that stands below a heading, where TOML gives it to that one entry."""
        listed = table.get(REMOVE) if isinstance(table, dict) else None
        for word in map(str, listed if isinstance(listed, list) else ()):
            if spelled(word, self._removable(kind)) and not spelled(word, keys_of(NAMED[kind])):
                cause = f'"{REMOVE}" belongs right below [{where}], above its entries' if where else misplaced(REMOVE)
                raise DataError(path, key_path(where, name), cause)

    def _respell_names(self) -> None:
        """Gives each name that the top layer refers to the spelling of its entry, so that "Scout" finds `scout`."""
        for kind, definitions in self.definitions.items():
            for name, definition in self.changed(kind).items():
                table = renamed(definition.table, partial(self._spelling, definition))
                definitions[name] = replace(definition, table=table)

    def _spelling(self, user: Definition, kind: str, written: str) -> str:
        names = [*self.definitions[kind], *TAKEN.get(kind, ())]
        if user.kind in (MISSIONS, "mission_units"):  # These have units and weapons of their own.
            for table in (user.table, self.definitions["mission_units"][""].table):
                own = cast(Table, table).get(kind)
                names += own if isinstance(own, dict) else ()
        return spelled(written, names) or written

    def _digest(self) -> str:
        """A hash of what the top layer changed and removed."""
        changes = {
            kind: {name: each.spec if kind == ARENAS else each.table for name, each in self.changed(kind).items()}
            for kind in self.definitions
        }
        return hashlib.sha256(repr((changes, sorted(self._removed))).encode()).hexdigest()[:16]

    def _follow_removals(self) -> None:
        """Fits the shipped entries to what the top mod removed, since it cannot know those of a later release."""

        def gone(kind: str) -> set[str]:
            return self._removed.keys() - self.definitions[kind].keys()

        cards = gone("upgrades") | self._drop("upgrades", "family", gone("families"))
        cards |= self._drop("upgrades", "needs", cards)
        self._drop("challenges", "card", cards)
        units, encounters = gone("units"), self.definitions["encounters"]
        for name, definition in encounters.items():
            if not definition.new and any(units & wave.keys() for wave in definition.spec.waves):
                # A wave that would be left empty stays as it is, and the checks then name it.
                waves = [
                    {kind: wave[kind] for kind in wave if kind not in units} or wave for wave in definition.spec.waves
                ]
                table = cast(Table, definition.table) | {"waves": waves}
                encounters[name] = replace(definition, table=table)

    def _drop(self, kind: str, key: str, names: set[str]) -> set[str]:
        """Takes out the entries, as shipped, whose `key` holds one of these names, and returns their own names."""
        dropped = set()
        for name, definition in list(self.definitions[kind].items()):
            if definition.layer == 0:
                value = getattr(definition.spec, key)
                if names.intersection([value] if isinstance(value, str) else value):
                    del self.definitions[kind][name]
                    dropped.add(name)
        return dropped

    def _put(self, name: str, definition: Definition) -> None:
        definitions = self.definitions[definition.kind]
        if name in definitions and definitions[name].layer == definition.layer:
            raise DataError(definition.path, definition.where, f"is already in {definitions[name].path.name}")
        definitions[name] = definition
        if len(definitions) > MAX_ITEMS:
            raise DataError(
                definition.path, definition.where, f"makes more {definition.kind} than the limit of {MAX_ITEMS}"
            )

    def _remove(self, kind: str, name: str, path: Path, where: str) -> None:
        self.definitions[kind].pop(name, None)
        self._removed[name] = path, where

    def _read(self, path: Path) -> Table:
        return cast(Table, with_plain_edits(read_mod_table(path))) if self.mods else read_table(path)


def mission_name(path: Path) -> str:
    """The mission in 04-bank.toml is named "bank"."""
    return arena_name(path.stem.lstrip("0123456789-") or path.stem)


def _keys_of(kind: type[msgspec.Struct]) -> set[str]:
    """Returns every key that a table of this type, or of one derived from it, may have."""
    return set(kind.__struct_encode_fields__).union(*map(_keys_of, kind.__subclasses__()))


@cache
def shipped_tables() -> Tables:
    return Tables(ASSETS)
