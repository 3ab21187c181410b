"""Writes settings into the text of the player's own file, so that its comments, order and spelling stay."""

from collections.abc import MutableMapping
from typing import Any

import tomlkit
from tomlkit import items

from game.files.schema import spelled
from game.files.syntax import Table


def edited(text: str, wanted: Table, defaults: Table, layout: Table) -> str:
    """The text, changed to say what `wanted` does. A default that the player left out is not added."""
    document = tomlkit.parse(text)
    _edit(document, wanted, defaults, layout, has_heading=True)
    return document.as_string()


def _edit(table: MutableMapping[str, Any], wanted: Table, defaults: Table, layout: Table, has_heading: bool) -> None:
    left = dict(wanted)  # Each is taken out once it is in the text, so a second spelling of it gets deleted.
    for written, old in list(table.items()):
        name = spelled(written, layout) or ""
        is_table = isinstance(layout.get(name), dict)
        if is_table and isinstance(old, dict):
            headed = has_heading and isinstance(old, items.Table) and not old.is_super_table()
            _edit(old, left.pop(name, {}), defaults.get(name, {}), layout[name], headed)
        elif is_table or name not in left:
            del table[written]
        elif not _same(old, new := left.pop(name)):
            table[written] = new
    for name, value in left.items():
        if value != defaults.get(name):
            table[name] = value if has_heading else _inline(value)


def _inline(value: object) -> object:
    """A heading in the midst of dotted keys would take over the lines below it."""
    if not isinstance(value, dict):
        return value
    table = tomlkit.inline_table()
    table.update(value)
    return table


def _same(old: object, new: object) -> bool:
    return old == new and isinstance(old, bool) == isinstance(new, bool)  # To Python, 1 equals True.
