"""Reads a whole data file: its text, then its syntax, then its version and its schema."""

from pathlib import Path
from typing import Annotated, TypeVar

from msgspec import Meta

from game.files.errors import NewerError, shown
from game.files.schema import convert, folded
from game.files.syntax import Table, parse_json, parse_toml
from game.files.text import MAX_KIB, read_text

T = TypeVar("T")

Version = Annotated[int, Meta(ge=1)]


def read_toml(path: Path, kind: type[T]) -> T:
    """Reads a TOML file as a `kind`. Whatever is wrong, it raises DataError."""
    return convert(path, read_table(path), kind)


def read_table(path: Path) -> Table:
    return parse_toml(path, read_text(path))


def read_json(path: Path, newest: int, max_kib: int = MAX_KIB) -> tuple[int, Table]:
    """Returns the version of a file that the game saved, and the rest of its keys."""
    table = parse_json(path, read_text(path, max_kib))
    return _version_of(path, table), without_version(path, table, newest)


def _version_of(path: Path, table: Table) -> int:
    """A file that names no version is of version 1."""
    named = [convert(path, value, Version, "version") for key, value in table.items() if folded(key) == "version"]
    return max(named, default=1)


def without_version(path: Path, table: Table, newest: int) -> Table:
    """Returns the table without its `version` key. A version above `newest` raises NewerError."""
    if (version := _version_of(path, table)) > newest:
        cause = f"format {shown(version)} comes from a newer release of the game; this one reads up to {newest}"
        raise NewerError(path, "version", cause)
    return {key: value for key, value in table.items() if folded(key) != "version"}
