"""Finding and reading arena files, shipped or the player's own."""

import unicodedata
from pathlib import Path

from msgspec.structs import replace

from game.content.specs import ArenaSpec
from game.files.errors import DataError, UnreadableError, reason
from game.files.reading import read_table, without_version
from game.files.schema import convert

ARENA_VERSION = 1
MAX_TEXT = 300  # Characters in a title or a blurb.


def read_arena(path: Path) -> ArenaSpec:
    """Whether it can be flown is not checked here: that needs the rules. See `game.storage.arenas`."""
    arena = convert(path, without_version(path, read_table(path), ARENA_VERSION), ArenaSpec)
    title = one_line(arena.title or arena.name) or one_line(path.stem)
    for key, text in (("title", title), ("blurb", arena.blurb)):
        if len(text) > MAX_TEXT:
            raise DataError(path, key, f"has {len(text)} characters; the limit is {MAX_TEXT}")
    return replace(arena, name=arena_name(path.stem), title=title, blurb=one_line(arena.blurb))


def arena_name(stem: str) -> str:
    return one_line(stem).lower()


def arena_files(folder: Path) -> list[Path]:
    """Hidden files are skipped: editors and macOS leave them beside the real ones."""
    try:
        paths = [path for path in folder.iterdir() if path.suffix.lower() == ".toml" and path.name[0] not in ".~"]
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise UnreadableError(folder, "", f"cannot be read: {reason(error)}") from None
    return sorted(paths, key=lambda path: (arena_name(path.stem), path.name))


def one_line(text: str) -> str:
    """macOS spells an accent in a file name as two characters, and Linux allows bytes that are no character."""
    words = " ".join(unicodedata.normalize("NFC", text).split())
    return "".join("?" if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in words)
