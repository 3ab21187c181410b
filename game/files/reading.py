"""The one way to read a data file: text, then syntax, then schema."""

from pathlib import Path
from typing import Annotated, TypeVar

from msgspec import Meta

from game.files.errors import DataError, NewerError, shown
from game.files.schema import convert, folded
from game.files.syntax import Table, parse_toml
from game.files.text import read_text

__all__ = ["DataError", "read_table", "read_toml", "version_of", "without_version"]

T = TypeVar("T")

Version = Annotated[int, Meta(ge=1)]


def read_toml(path: Path, kind: type[T]) -> T:
    """Raises DataError, whatever is wrong."""
    return convert(path, read_table(path), kind)


def read_table(path: Path) -> Table:
    return parse_toml(path, read_text(path))


def version_of(path: Path, table: Table) -> int:
    """A file that names no version is of version 1."""
    named = [convert(path, value, Version, "version") for key, value in table.items() if folded(key) == "version"]
    return max(named, default=1)


def without_version(path: Path, table: Table, newest: int) -> Table:
    """The rest of a file whose format this release knows."""
    if (version := version_of(path, table)) > newest:
        cause = f"format {shown(version)} comes from a newer release of the game; this one reads up to {newest}"
        raise NewerError(path, "version", cause)
    return {key: value for key, value in table.items() if folded(key) != "version"}
