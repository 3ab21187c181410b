"""How a mod's table is laid over the one below it. docs/modding.md promises these rules."""

import re
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import Any

from game.files.errors import DataError, key_path, shown, unknown
from game.files.schema import convert, folded, spelled
from game.files.syntax import Table

REMOVE, ADD = "remove", "add"

# Maps an item of a merged list to the mod's own key for it, such as "rounds[1]" to "rounds.2", for messages.
Places = dict[str, str]
# Sets of words that belong together, such as the names of all units, or the keys that tables may have.
Vocabularies = Sequence[Collection[str]]


def merged(path: Path, below: object, above: object, where: str, places: Places, words: Vocabularies) -> object:
    """Returns `above` laid over `below`: a table changes only the keys that it names, and any other value replaces.

    For each list that the mod edits, it notes in `places` where the items came from.
    """
    if not isinstance(above, dict):
        return above
    if isinstance(below, dict):
        return _merged_table(path, below, above, where, places, words)
    if isinstance(below, list):
        return _merged_list(path, below, above, where, places, words)
    return _merged_list(path, [], above, where, places, words) if below is None and ADD in above else above


def with_plain_edits(value: Any) -> Any:
    """Respells the keys `Add` and `Remove` of a mod's file, as every other key is respelled when it is converted."""
    if not isinstance(value, dict):
        return value
    edits = {key: folded(key) for key, item in value.items() if isinstance(item, list) and folded(key) in (ADD, REMOVE)}
    return {key if edits.get(key) in value else edits.get(key, key): with_plain_edits(value[key]) for key in value}


def as_written(where: str, places: Places) -> str:
    """Translates a key of the merged table into the key that the mod's author can find in the file."""
    written = ""
    for part in re.split(r"(\[\d+\])", where):
        written = places.get(written + part, written + part) if part else written
    return written


def removals(path: Path, above: Table, present: Collection[str], where: str, words: Vocabularies = ()) -> list[str]:
    """Returns the names among `present` that the `remove` list of `above` names."""
    where = key_path(where, REMOVE)
    names = []
    for written in convert(path, above.get(REMOVE, []), list[str], where):
        if (name := spelled(written, present)) is not None:
            names.append(name)
        elif not _could_be_among(written, present, words):
            raise DataError(path, where, unknown("name", written, present))
    return names


def _could_be_among(word: str, others: Iterable[object], words: Vocabularies) -> bool:
    """Says whether a word is of the same kind as the others in a table or a list.

    Removing such a word where it is absent is no mistake, since the release that the mod was made for may have had it.
    """
    return any(
        spelled(word, kind) and all(isinstance(other, str) and other in kind for other in others) for kind in words
    )


def _is_meant(written: str | int, place: int, item: object) -> bool:
    return written == place if isinstance(written, int) else isinstance(item, str) and bool(spelled(written, [item]))


def _merged_table(path: Path, below: Table, above: Table, where: str, places: Places, words: Vocabularies) -> Table:
    gone = removals(path, above, below, where, words)
    table = {key: value for key, value in below.items() if key not in gone}
    given = set()
    for written, value in above.items():
        if written != REMOVE:
            key = spelled(written, table) or written
            if key in given:
                raise DataError(path, key_path(where, key), "is given twice")
            given.add(key)
            table[key] = merged(path, table.get(key), value, key_path(where, key), places, words)
    return table


def _merged_list(
    path: Path, below: list[object], above: Table, where: str, places: Places, words: Vocabularies
) -> list[object]:
    """Edits a list by a table whose keys are `add`, `remove`, and places in the old list, counted from 1."""
    items = list(below)
    indexes = {str(index + 1): index for index in range(len(below))}
    for key, value in above.items():
        if key in indexes:
            items[indexes[key]] = merged(path, below[indexes[key]], value, key_path(where, key), places, words)
        elif key not in (ADD, REMOVE):
            numbers = f", or a place from 1 to {len(below)}" if below else ""
            cause = f'is a list: give a whole list, or a table of "{ADD}", "{REMOVE}"{numbers}, not {shown(key)}'
            raise DataError(path, where, cause)
    gone = set()
    for item in convert(path, above.get(REMOVE, []), list[str | int], key_path(where, REMOVE)):
        found = [index for index, each in enumerate(below) if _is_meant(item, index + 1, each)]
        if not (found or (isinstance(item, str) and _could_be_among(item, below, words))):
            what = f"no place {shown(item)}" if isinstance(item, int) else f"no {shown(item)}"
            raise DataError(path, key_path(where, REMOVE), f"the list has {what}")
        gone.update(found)
    kept = {key_path(where, key): items[index] for key, index in indexes.items() if index not in gone}
    added = convert(path, above.get(ADD, []), list[object], key_path(where, ADD))
    origins = [*kept, *(f"{key_path(where, ADD)}[{index}]" for index in range(len(added)))]
    places.update({f"{where}[{index}]": origin for index, origin in enumerate(origins)})
    return [*kept.values(), *added]
