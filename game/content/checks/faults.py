"""What a check finds."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from game.files.errors import unknown


class BadValue(NamedTuple):
    where: str  # The key within the flat file of its kind.
    cause: str
    missing: str = ""  # The name that refers to nothing, if that is the fault.


BadValues = Iterator[BadValue]


def known(where: str, kind: str, valid: Collection[str], *names: str) -> BadValues:
    """An empty name among the valid ones means that the key may be left out."""
    return (BadValue(where, unknown(kind, name, filter(None, valid)), name) for name in names if name not in valid)
