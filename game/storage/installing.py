"""Copies a mod or an arena that the player was given into the data folder. Nothing that is there is ever lost."""

import re
import shutil
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from game.content.arena_files import arena_files, arena_name
from game.content.mods.archive import MAX_ZIP_FILES, MAX_ZIP_MIB, is_hidden, is_zip
from game.content.mods.folder import Mod, mod_name
from game.storage import disk

REPLACED = "_replaced"  # The folder, among the mods, that keeps the copies that newer ones have replaced.


def installed_name(mod: Mod) -> str:
    """A browser calls a second download "jousters (1)", which is still the same mod."""
    return re.sub(r" ?\(\d+\)$", "", mod.name).lstrip("._") or "mod"


def namesakes(mod: Mod, folder: Path) -> list[Path]:
    """The installed zip and folder that this mod would replace. Failures raise OSError, here and below."""
    paths = [path for path in folder.iterdir() if is_zip(path) or path.is_dir()] if folder.is_dir() else []
    return [path for path in paths if mod_name(path).lower() == installed_name(mod).lower()]


def install_mod(mod: Mod, folder: Path) -> Path:
    """Copies a mod's zip or folder into the folder of mods. It is copied whole before it takes its place."""
    folder.mkdir(parents=True, exist_ok=True)
    target = folder / (installed_name(mod) + ".zip" * is_zip(mod.source))
    with TemporaryDirectory(prefix=".installing-", dir=folder) as drafts:
        draft = Path(drafts, target.name)
        if is_zip(mod.source):
            shutil.copyfile(mod.source, draft)
        else:
            _copy_folder(mod.folder, draft)
        for old in namesakes(mod, folder):
            (folder / REPLACED).mkdir(exist_ok=True)
            old.rename(disk.free_name(folder / REPLACED / old.name, "replaced"))
        return disk.patiently(lambda: draft.rename(target))


def install_arena(file: Path, folder: Path) -> Path:
    """Copies an arena's file into the folder of arenas, under another name if a different arena has its own."""
    folder.mkdir(parents=True, exist_ok=True)
    data, others = file.read_bytes(), arena_files(folder)
    if same := next((other for other in others if other.is_file() and other.read_bytes() == data), None):
        return same
    target = folder / f"{file.stem.lstrip('.~') or 'arena'}.toml"
    if any(arena_name(other.stem) == arena_name(target.stem) for other in others):
        target = disk.free_name(target, "copy")
    disk.write_atomically(target, data)
    return target


def _copy_folder(source: Path, target: Path) -> None:
    files = list(islice(_files_in(source), MAX_ZIP_FILES + 1))
    if len(files) > MAX_ZIP_FILES or sum(file.stat().st_size for file in files) > MAX_ZIP_MIB * 2**20:
        raise OSError(f"it is past the limit of {MAX_ZIP_FILES} files or {MAX_ZIP_MIB} megabytes")
    for file in files:
        copy = target / file.relative_to(source)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)


def _files_in(folder: Path) -> Iterator[Path]:
    for path in folder.iterdir():
        if not is_hidden(path.name):
            yield from _files_in(path) if path.is_dir() else filter(Path.is_file, [path])
