"""Arena files: the shipped ones and the player's own."""

import unicodedata
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from game.content.specs import ArenaSpec
from game.files.errors import DataError, UnreadableError, reason
from game.files.reading import read_table, without_version
from game.files.schema import convert
from game.storage.layout import arena_faults

ARENA_VERSION = 1
MAX_PLAYER_ARENAS = 200
MAX_TEXT = 300  # Characters in a title or a blurb.


def load_arena(path: Path) -> ArenaSpec:
    """An arena that is fit to play in. Raises DataError."""
    arena = read_arena(path)
    if faults := arena_faults(arena):
        raise DataError(path, *faults[0])
    return arena


def read_arena(path: Path) -> ArenaSpec:
    """Without the slower check of the floor, which the tests make for the shipped arenas."""
    arena = convert(path, without_version(path, read_table(path), ARENA_VERSION), ArenaSpec)
    title = _one_line(arena.title or arena.name) or _one_line(path.stem)
    for key, text in (("title", title), ("blurb", arena.blurb)):
        if len(text) > MAX_TEXT:
            raise DataError(path, key, f"has {len(text)} characters; the limit is {MAX_TEXT}")
    return replace(arena, name=arena_name(path.stem), title=title, blurb=_one_line(arena.blurb))


def arena_name(stem: str) -> str:
    return _one_line(stem).lower()


def arena_files(folder: Path) -> list[Path]:
    """Hidden files are skipped: editors and macOS leave them beside the real ones."""
    try:
        paths = [path for path in folder.iterdir() if path.suffix.lower() == ".toml" and path.name[0] not in ".~"]
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise UnreadableError(folder, "", f"cannot be read: {reason(error)}") from None
    return sorted(paths, key=lambda path: (arena_name(path.stem), path.name))


def load_player_arenas(folder: Path) -> Iterator[ArenaSpec | DataError]:
    """Each arena in a folder, or what is wrong with it. A step reads one file, so a menu can draw between steps."""
    try:
        paths = arena_files(folder)
    except DataError as error:
        yield error
        return
    if len(paths) > MAX_PLAYER_ARENAS:
        yield DataError(folder, "", f"has {len(paths)} arenas; only the first {MAX_PLAYER_ARENAS} are read")
    names = set()
    for path in paths[:MAX_PLAYER_ARENAS]:
        try:
            arena = load_arena(path)
            if arena.name in names:
                raise DataError(path, "", "has the same name as another arena; rename it")
            names.add(arena.name)
            yield arena
        except DataError as error:
            yield error


def _one_line(text: str) -> str:
    """macOS spells an accent in a file name as two characters, and Linux allows bytes that are no character."""
    words = " ".join(unicodedata.normalize("NFC", text).split())
    return "".join("?" if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in words)
