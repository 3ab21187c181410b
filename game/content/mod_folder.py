"""Opens a mod's folder: reads its mod.toml, and checks that its files are known and within the limits."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from game.content.arena_files import MAX_TEXT, one_line
from game.content.layout import ARENAS, MISSIONS, NAMED, PACK_FOLDERS, WHOLE
from game.content.specs import Spec
from game.files.errors import DataError, key_path, reason, unknown
from game.files.reading import read_table, without_version
from game.files.schema import convert, spelled

MOD_VERSION = 1
MANIFEST = "mod.toml"
MAX_FILES, MAX_KIB, MAX_ITEMS, MAX_DEPTH, MAX_LETTERS = 300, 1024, 500, 12, 2000

_FILES = [MANIFEST, *(f"{kind}.toml" for kind in NAMED | WHOLE)]
_FOLDERS = [ARENAS, MISSIONS, *PACK_FOLDERS]
# A mod that began as a copy of the assets has these. A mod cannot change them, so they are ignored.
UNREAD = ("lettering.toml", "sound/mix.toml")
# These are likely guesses at a file's name, for which the nearest spelling would be the wrong advice.
_OTHER_NAMES = {
    "cards": "upgrades.toml",
    "enemies": "units.toml",
    "hulls": "units.toml",
    "waves": "encounters.toml",
    **{folder: f"the folder {folder}, each in a file of its own" for folder in (ARENAS, MISSIONS, "bosses")},
}

Text = Annotated[str, Meta(max_length=MAX_TEXT)]


class Removed(Spec, frozen=True, kw_only=True):
    """The arenas and missions that a mod takes out. Each is a file, so it has no table to hold a `remove` list."""

    arenas: tuple[str, ...] = ()
    missions: tuple[str, ...] = ()


class Manifest(Spec, frozen=True, kw_only=True):
    """The contents of mod.toml."""

    title: Text = ""
    blurb: Text = ""
    remove: Removed = Removed()


class Mod(Struct, frozen=True):
    """A mod whose files have been found, but not yet read."""

    folder: Path
    name: str
    manifest: Manifest
    files: dict[str, Path]  # The keys are the proper names, such as "units.toml" and "arenas".

    @property
    def title(self) -> str:
        return one_line(self.manifest.title) or self.name


def mod_name(folder: Path) -> str:
    return one_line(Path(os.path.abspath(folder)).name)  # noqa: PTH100 (Path.resolve would follow a link)


def open_mod(folder: Path) -> Mod:
    """Finds a mod's files. A folder that is not a usable mod raises DataError."""
    try:
        paths = _listed(folder)
        data = [path for top in paths for path in (_listed(top) if top.is_dir() else [top]) if _is_toml(path)]
        size = sum(path.stat().st_size for path in data)
    except FileNotFoundError as error:
        raise DataError(Path(error.filename), "", "there is no such file or folder") from None
    except NotADirectoryError:
        raise DataError(folder, "", "is a file, and a mod is a folder") from None
    except OSError as error:
        raise DataError(folder, "", f"cannot be read: {reason(error)}") from None
    if len(data) > MAX_FILES:
        raise DataError(folder, "", f"has {len(data)} TOML files; the limit is {MAX_FILES}")
    if size > MAX_KIB * 1024:
        raise DataError(folder, "", f"has more TOML than the limit of {MAX_KIB} KiB")
    manifest = Manifest()
    if path := next((path for path in paths if path.name.lower() == MANIFEST), None):
        # The version goes first, since a later format may have files that this one does not know.
        manifest = convert(path, without_version(path, read_table(path), MOD_VERSION), Manifest)
    files: dict[str, Path] = {}
    for name, path in _known_files(folder, paths, data):
        if files.setdefault(name, path) != path:
            raise DataError(path, "", f"has the same name as {files[name].name}")
    if not data:
        raise DataError(folder, "", "holds none of a mod's files, such as units.toml")
    return Mod(folder, mod_name(folder), manifest, files)


def check_size(path: Path, value: object, where: str = "", depth: int = 0) -> None:
    """Raises DataError if any text, list or table in a mod's file is past the limits."""
    if depth > MAX_DEPTH:
        raise DataError(path, where, "is nested too deeply")
    if isinstance(value, str) and len(value) > MAX_LETTERS:
        raise DataError(path, where, f"has {len(value)} characters; the limit is {MAX_LETTERS}")
    if isinstance(value, list | dict) and len(value) > MAX_ITEMS:
        raise DataError(path, where, f"has {len(value)} entries; the limit is {MAX_ITEMS}")
    if isinstance(value, dict):
        for key, item in value.items():
            check_size(path, item, key_path(where, key), depth + 1)
    elif isinstance(value, list):
        for index, item in enumerate(value):
            check_size(path, item, f"{where}[{index}]", depth + 1)


def _known_files(folder: Path, paths: list[Path], data: list[Path]) -> Iterator[tuple[str, Path]]:
    """Yields each file and folder that the game reads, with its proper name.

    TOML under a wrong name is refused, since it would silently do nothing. Other files, such as a README, are ignored.
    """
    unread = [path for path in data if path.relative_to(folder).as_posix() in UNREAD]
    holders = {path.parent for path in data if path not in unread}
    for path in paths:
        if name := spelled(path.name, _FILES + _FOLDERS):
            yield name, path
        elif path in holders:
            inner = any(each.parent == path and each.name in _FILES for each in data)
            advice = "is a mod of its own; move it out of this folder, or name it in place of this folder"
            raise DataError(path, "", advice if inner else unknown("folder", path.name, _FOLDERS))
        elif path not in unread and (_is_toml(path) or path.name.lower().endswith(".toml.txt")):
            meant = _OTHER_NAMES.get(path.stem.lower())
            raise DataError(path, "", f"these belong in {meant}" if meant else unknown("file", path.name, _FILES))


def _listed(folder: Path) -> list[Path]:
    """Lists a folder without the hidden files that editors, git and macOS leave in it."""
    return sorted(path for path in folder.iterdir() if path.name[0] not in ".~" and path.name != "__MACOSX")


def _is_toml(path: Path) -> bool:
    return path.suffix.lower() == ".toml"
