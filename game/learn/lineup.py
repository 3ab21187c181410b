"""Reads the hulls, pilots, arenas and encoder that an environment is given. A wrong one raises ValueError."""

from collections.abc import Collection, Sequence
from os import PathLike, fspath
from pathlib import Path

from game.bots import Encoder
from game.content.specs import ArenaSpec, Content
from game.files.errors import unknown
from game.files.schema import spelled
from game.files.text import read_python
from game.modes.setup import Seat, is_bot
from game.storage.arenas import check_venue, load_arena

Word = str | PathLike[str]  # A name, or the path of a file.


def known(kind: str, name: str, valid: Collection[str]) -> str:
    if (found := spelled(str(name).strip(), valid)) is None:
        raise ValueError(unknown(kind, str(name), valid))
    return found


def names_of(written: str | Sequence[str]) -> Sequence[str]:
    """Reads a list of names, or names with commas between."""
    return written if isinstance(written, Sequence) and not isinstance(written, str) else str(written).split(",")


def encoder_of(given: Encoder | None, **default_rows: int) -> Encoder:
    if not isinstance(given, Encoder | None):
        raise ValueError(f"encoder must be made by game.bots.Encoder(...), and cannot be {given!r}")
    return given or Encoder(**default_rows)


def opponent_of(content: Content, written: Word) -> Seat:
    """Reads `pilot` or `hull:pilot`, as a league does."""
    hull, colon, pilot = fspath(written).partition(":")
    if not colon or (is_bot(pilot) and len(hull) == 1):  # One letter is a drive of Windows.
        hull, pilot = "fighter", fspath(written)
    if is_bot(pilot):
        read_python(Path(pilot).expanduser())
    return Seat(known("hull", hull, content.hulls()), pilot if is_bot(pilot) else known("pilot", pilot, content.pilots))


def arenas_of(content: Content, written: Word | Sequence[Word]) -> list[ArenaSpec]:
    """Reads "all", or one or several arenas, each by its name or its file."""
    if written == "all":
        return list(content.arenas.values())
    words = [written] if isinstance(written, (str, PathLike)) else written
    if not words:
        raise ValueError("arena: the list is empty")
    return [_arena(content, fspath(word)) for word in words]


def _arena(content: Content, word: str) -> ArenaSpec:
    if not word.lower().endswith(".toml"):
        return content.arenas[known("arena", word, content.arenas)]
    arena = load_arena(Path(word))
    check_venue(Path(word), arena, content.venues)
    return arena
