"""Opens a mod as it was downloaded: finds its folder, reads its mod.toml, and checks its files' names and sizes."""

import os
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from game.content.arena_files import MAX_TEXT, one_line
from game.content.layout import ARENAS, MISSIONS, NAMED, PACK_FOLDERS, WHOLE
from game.content.mods.archive import is_hidden, is_zip, unpack
from game.content.mods.sounds import SOUNDS, ModSound, read_sounds
from game.content.specs import Spec
from game.files.errors import DataError, EmptyError, NewerError, key_path, reason, unknown
from game.files.reading import read_table, without_version
from game.files.schema import convert, folded, spelled
from game.files.syntax import Table, parse_toml
from game.files.text import read_text

MOD_VERSION = 1
MANIFEST = "mod.toml"
MAX_FILES, MAX_KIB, MAX_ITEMS, MAX_DEPTH, MAX_LETTERS = 300, 1024, 500, 12, 2000
MAX_NESTING, MAX_SEARCHED = 3, 50  # How deep a mod may lie in its download, and the folders that are looked into.

_FILES = [MANIFEST, *(f"{kind}.toml" for kind in NAMED | WHOLE)]
_FOLDERS = [ARENAS, MISSIONS, *PACK_FOLDERS, SOUNDS]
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
    author: Annotated[str, Meta(max_length=80)] = ""
    release: Annotated[str, Meta(max_length=40)] = ""  # The mod's own number. `version` is that of the format.
    remove: Removed = Removed()


class Mod(Struct, frozen=True):
    """A mod whose files have been found, but not yet read."""

    source: Path  # The folder or the zip, as the player named it.
    folder: Path  # Where its files are: that folder, one inside it, or one that the zip was unpacked into.
    manifest: Manifest
    files: dict[str, Path]  # The keys are the proper names, such as "units.toml" and "arenas".
    sounds: tuple[ModSound, ...] = ()
    sound_faults: tuple[DataError, ...] = ()  # Why each other file among its sounds is left out.
    unpacked: "TemporaryDirectory[str] | None" = None  # It deletes its files once nothing holds this mod.

    @property
    def name(self) -> str:
        return mod_name(self.source)

    @property
    def title(self) -> str:
        return one_line(self.manifest.title) or self.name

    @property
    def credit(self) -> str:
        """Such as "release 1.2, by Ada"."""
        release, author = one_line(self.manifest.release), one_line(self.manifest.author)
        return ", ".join(filter(None, (release and f"release {release}", author and f"by {author}")))

    def as_given(self, error: DataError) -> DataError:
        """Points an error into the player's zip, and not at the copy that was unpacked."""
        return _in_zip(error, self.source, Path(self.unpacked.name)) if self.unpacked else error


def mod_name(path: Path) -> str:
    whole = Path(os.path.abspath(path))  # noqa: PTH100 (Path.resolve would follow a link)
    return one_line(whole.stem if is_zip(whole) else whole.name)


def open_mod(path: Path) -> Mod:
    """Finds the files of a mod's folder or zip. One that is not a usable mod raises DataError."""
    if not is_zip(path):
        return _open_folder(path, _mod_inside(path))
    try:
        unpacked = _Unpacked(prefix="drone-tournament-", ignore_cleanup_errors=True)
    except OSError as error:
        raise DataError(path, "", f"cannot be unpacked: {reason(error)}") from None
    top = Path(unpacked.name)
    try:
        unpack(path, top)
        return replace(_open_folder(path, _mod_inside(top)), unpacked=unpacked)
    except DataError as error:
        raise _in_zip(error, path, top) from None


class _Unpacked(TemporaryDirectory[str]):
    def __del__(self) -> None:
        self.cleanup()  # Python would do this too, but with a warning.


def _in_zip(error: DataError, archive: Path, top: Path) -> DataError:
    if not error.path.is_relative_to(top):
        return error
    return type(error)(archive / error.path.relative_to(top), error.where, error.cause)


def is_mod_file(path: Path) -> bool:
    """Whether a file has one of the names that a mod's files have, such as units.toml."""
    return spelled(path.name, _FILES) is not None


def is_mod(folder: Path) -> bool:
    """Whether any of a mod's files or folders lie directly in this one."""
    with suppress(OSError):
        return any(spelled(path.name, _FILES + _FOLDERS) for path in _listed(folder))
    return False


def folder_for(path: Path) -> str | None:
    """Tells by a file's keys whether it belongs in the folder of arenas or of missions. It may well be neither."""
    with suppress(DataError):
        keys = set(map(folded, read_table(path)))
        if keys & {"briefing", "objective", "par"}:
            return MISSIONS
        if keys & {"blue", "red", "walls"}:
            return ARENAS
    return None


def read_mod_table(path: Path) -> Table:
    """Reads one of a mod's files. One that was made and never filled changes nothing."""
    try:
        # macOS spells an accent as two characters, and a name must match however its file was saved.
        table = parse_toml(path, unicodedata.normalize("NFC", read_text(path)))
    except EmptyError:
        return {}
    check_size(path, table)
    return table


def _mod_inside(download: Path) -> Path:
    """Finds the mod in a download, which may hold it in a folder or two, with a README and pictures beside it."""
    level = [download]
    for _ in range(MAX_NESTING + 1):
        mods = list(filter(is_mod, level))
        if len(mods) > 1:
            names = ", ".join(mod.name for mod in mods[:3])
            raise DataError(download, "", f"holds {len(mods)} mods ({names}); take each out, to use it on its own")
        if mods:
            return mods[0]
        try:
            level = [path for folder in level for path in _listed(folder) if path.is_dir()][:MAX_SEARCHED]
        except OSError:
            break
    return download


def _open_folder(source: Path, folder: Path) -> Mod:
    try:
        paths = _listed(folder)
        inner = [path for top in paths for path in (_listed(top) if top.is_dir() else [top])]
        data = list(filter(_is_toml, inner))
        size = sum(path.stat().st_size for path in data)
    except FileNotFoundError as error:
        raise DataError(Path(error.filename), "", "there is no such file or folder") from None
    except NotADirectoryError:
        raise DataError(folder, "", "is a file, and a mod is a folder or a zip") from None
    except OSError as error:
        raise DataError(folder, "", f"cannot be read: {reason(error)}") from None
    if len(data) > MAX_FILES:
        raise DataError(folder, "", f"has {len(data)} TOML files; the limit is {MAX_FILES}")
    if size > MAX_KIB * 1024:
        raise DataError(folder, "", f"has more TOML than the limit of {MAX_KIB} KiB")
    manifest = Manifest()
    if path := next((path for path in paths if path.name.lower() == MANIFEST), None):
        # The version goes first, since a later format may have files that this one does not know.
        manifest = _read_manifest(path)
    files: dict[str, Path] = {}
    for name, path in _known_files(folder, paths, data):
        if files.setdefault(name, path) != path:
            raise DataError(path, "", f"has the same name as {files[name].name}")
    sounds, faults = read_sounds([path for path in inner if path.parent == files.get(SOUNDS)])
    if not (data or sounds):
        raise faults[0] if faults else DataError(folder, "", "holds none of a mod's files, such as units.toml")
    return Mod(source, folder, manifest, files, sounds, faults)


def _read_manifest(path: Path) -> Manifest:
    table = read_mod_table(path)
    try:
        table = without_version(path, table, MOD_VERSION)
    except DataError as error:
        advice = f'write version = {MOD_VERSION}, which is the format, and number the mod itself like release = "1.2"'
        cause = f"{error.cause}; if the mod is yours, {advice}" if isinstance(error, NewerError) else advice
        raise type(error)(path, error.where, cause) from None
    return convert(path, table, Manifest)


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
            if home := folder_for(path):
                raise DataError(path, "", f"is one of the {home}; move it into a folder named {home}")
            meant = _OTHER_NAMES.get(path.stem.lower())
            raise DataError(path, "", f"these belong in {meant}" if meant else unknown("file", path.name, _FILES))


def _listed(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not is_hidden(path.name))


def _is_toml(path: Path) -> bool:
    return path.suffix.lower() == ".toml"
