"""What the checks yield, and the check of a name, which they all use."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from game.files.errors import unknown


class BadValue(NamedTuple):
    """A value in a content file that a check refuses."""

    where: str  # Its key in the file of its kind, such as "gnat.look" in units.toml.
    cause: str
    missing: str = ""  # The name that refers to nothing, if that is the cause.


BadValues = Iterator[BadValue]


def known(where: str, kind: str, valid: Collection[str], *names: str) -> BadValues:
    """Yields each name that is not valid. An empty name among the valid ones means that the key may be left out."""
    return (BadValue(where, unknown(kind, name, filter(None, valid)), name) for name in names if name not in valid)
