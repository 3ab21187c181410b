"""The one way to read a data file: text, then syntax, then schema."""

from pathlib import Path
from typing import Annotated, TypeVar

from msgspec import Meta

from game.files.errors import DataError, NewerError, shown
from game.files.schema import convert, folded
from game.files.syntax import Table, parse_toml
from game.files.text import read_text

__all__ = ["DataError", "read_table", "read_toml", "without_version"]

T = TypeVar("T")

Version = Annotated[int, Meta(ge=1)]


def read_toml(path: Path, kind: type[T]) -> T:
    """Raises DataError, whatever is wrong."""
    return convert(path, read_table(path), kind)


def read_table(path: Path) -> Table:
    return parse_toml(path, read_text(path))


def without_version(path: Path, table: Table, newest: int) -> Table:
    """The rest of a file whose format this release knows. A file that names no version is of version 1."""
    rest = {}
    for key, value in table.items():
        if folded(key) != "version":
            rest[key] = value
        elif (version := convert(path, value, Version, "version")) > newest:
            cause = f"format {shown(version)} comes from a newer release of the game; this one reads up to {newest}"
            raise NewerError(path, "version", cause)
    return rest
