"""Finds and reads arena files, both the shipped ones and the player's own."""

import unicodedata
from pathlib import Path

from msgspec.structs import replace

from game.content.specs import ArenaSpec
from game.files.errors import DataError, UnreadableError, reason
from game.files.reading import without_version
from game.files.schema import convert, folded
from game.files.syntax import parse_toml
from game.files.text import read_text

ARENA_VERSION = 1
MAX_TEXT = 300  # Characters in a title or a blurb.


def read_arena(path: Path) -> ArenaSpec:
    """Reads an arena. Testing that a drone can fly in it needs the rules, so `game.storage.arenas` does that."""
    return parse_arena(path, read_text(path))


def parse_arena(path: Path, text: str) -> ArenaSpec:
    arena = convert(path, without_version(path, parse_toml(path, text), ARENA_VERSION), ArenaSpec)
    title = one_line(arena.title or arena.name) or one_line(path.stem)
    for key, text in (("title", title), ("blurb", arena.blurb)):
        if len(text) > MAX_TEXT:
            raise DataError(path, key, f"has {len(text)} characters; the limit is {MAX_TEXT}")
    return replace(
        arena, name=arena_name(path.stem), title=title, blurb=one_line(arena.blurb), venue=folded(arena.venue)
    )


def arena_name(stem: str) -> str:
    return one_line(stem).lower()


def arena_files(folder: Path) -> list[Path]:
    """Lists a folder's TOML files by name, without the hidden ones that editors and macOS leave beside them."""
    try:
        paths = [path for path in folder.iterdir() if path.suffix.lower() == ".toml" and path.name[0] not in ".~"]
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise UnreadableError(folder, "", f"cannot be read: {reason(error)}") from None
    return sorted(paths, key=lambda path: (arena_name(path.stem), path.name))


def one_line(text: str) -> str:
    """Returns text that is safe to show and to compare, on a single line.

    It may come from a file's name, in which macOS spells an accent as two characters and Linux allows any byte.
    """
    words = " ".join(unicodedata.normalize("NFC", text).split())
    return "".join("?" if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in words)
