"""Turns a layout into the text of a file, changing only what was edited in the text that it was read from.

tomlkit changes and removes values, and keeps all else. Given a whole file, though, it gathers the tables of each list
together, and adds a key below the comment that heads the next table. So it is given one table at a time.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
import tomlkit
from tomlkit import TOMLDocument
from tomlkit.items import Array

from game.content.arena_files import parse_arena
from game.editing.layout import LISTS, Layout, Piece, layout_of
from game.files.schema import spelled
from game.files.syntax import list_headings, strict_toml

WIDEST_LINE = 120
_DEFAULTS = {"angle": 0, "kind": "solid", "spin": 0, "strength": 60}


@dataclass
class _Section:
    """The top of a file, or one table with its heading. Its body runs on through any comment above the next."""

    key: str
    heading: str
    body: TOMLDocument
    added: str = ""

    def text(self) -> str:
        """New lines go straight after the last value."""
        values = [index + 1 for index, (key, _) in enumerate(self.body.body) if key]
        text, end = self.body.as_string(), max(values, default=0)
        trailing = sum(len(item.as_string()) for _, item in self.body.body[end:]) if values else 0
        return self.heading + text[: len(text) - trailing] + self.added + text[len(text) - trailing :]


def text_of(layout: Layout, path: Path) -> str:
    wanted = _top_values(layout)
    if not layout.source:
        return "".join(_line(key, value) for key, value in wanted.items() if value is not None)
    read = layout_of(parse_arena(path, layout.source))
    had, sections = _top_values(read), _sections(layout.source)
    top = sections[0]
    for key, value in wanted.items():
        if value == had[key]:
            continue
        written = _spelling(key, top.body) or (_spelling("name", top.body) if key == "title" else None)
        if tables := [section for section in sections if spelled(section.key, [key])]:
            _edit_tables(tables, read.listed(key), layout.listed(key))
        elif written is None:
            top.added += _line(key, value)
        elif isinstance(array := top.body[written], Array) and array and (isinstance(value, list) or key == "walls"):
            _edit_array(array, read.listed(key), layout.listed(key))
        elif value is None:
            top.body.remove(written)
        else:
            top.body[written] = tomlkit.value(_top_text(key, value))
    return "".join(section.text() for section in sections)


def _sections(source: str) -> list[_Section]:
    text = strict_toml(source).removesuffix("\n") + "\n"
    headings = list_headings(text)
    ends = [*(heading.start() for heading in headings), len(text)]
    return [_Section("", "", tomlkit.parse(text[: ends[0]]))] + [
        _Section(heading["key"].strip(), heading[0], tomlkit.parse(text[heading.end() : end]))
        for heading, end in zip(headings, ends[1:], strict=True)
    ]


def _top_values(layout: Layout) -> dict[str, Any]:
    """The value of each key at the top of the file, in the order of a new file. None leaves the key out."""
    lists = {key: [_value_of(piece) for piece in layout.listed(key)] for key in LISTS}
    return {
        "title": layout.title,
        "blurb": layout.blurb or None,
        "venue": layout.venue or None,
        "outline": lists["outline"] if isinstance(layout.outline, tuple) else layout.outline,
        "blue": lists["blue"],
        "red": lists["red"],
        "pickups": lists["pickups"] or (None if layout.pickups_anywhere else []),
        "walls": lists["walls"] or None,
    }


def _value_of(piece: Piece) -> Any:
    value = msgspec.to_builtins(piece.spec())
    return {key: part for key, part in value.items() if part != _DEFAULTS.get(key)} if piece.has_angle else value


def _spelling(key: str, keys: Iterable[str]) -> str | None:
    """Returns a key as the file spells it, which may be in capitals."""
    return next((written for written in keys if spelled(written, [key])), None)


def _text(value: Any) -> str:
    match value:
        case str():
            return tomlkit.string(value).as_string()
        case Mapping():
            return "{ " + ", ".join(f"{tomlkit.key(key).as_string()} = {_text(value[key])}" for key in value) + " }"
        case list() | tuple():
            return f"[{', '.join(map(_text, value))}]"
    return repr(float(value)).removesuffix(".0")


def _top_text(key: str, value: Any) -> str:
    """Walls get a line each, and so do the items of any list that is too long for one line."""
    if isinstance(value, list) and value and (key == "walls" or len(f"{key} = {_text(value)}") > WIDEST_LINE):
        return "[\n" + "".join(f"  {_text(item)},\n" for item in value) + "]"
    return _text(value)


def _line(key: str, value: Any) -> str:
    return f"{key} = {_top_text(key, value)}\n"


def _changes(written: Iterable[str], old: Piece, new: Piece) -> dict[str, Any]:
    """Returns the keys of a wall or a spawn that were edited, spelt as its table spells them."""
    before, after = (msgspec.to_builtins(piece.spec()) for piece in (old, new))
    return {_spelling(key, written) or key: value for key, value in after.items() if value != before[key]}


def _edit_array(array: Array, old: list[Piece], new: list[Piece]) -> None:
    """Edits a list in square brackets. Pieces never change their order, so each is kept, removed or put between."""
    kept = {piece.id: piece for piece in old}
    staying = {piece.id for piece in new}
    for index in reversed(range(len(array))):
        if index >= len(old) or old[index].id not in staying:  # An outline may end with its first corner again.
            del array[index]
    for index, piece in enumerate(new):
        if piece.id not in kept:
            array.insert(index, tomlkit.value(_text(_value_of(piece))))
        elif piece != kept[piece.id] and piece.has_angle:
            table = array[index].unwrap()
            array[index] = tomlkit.value(_text(table | _changes(table, kept[piece.id], piece)))
        elif piece != kept[piece.id]:
            array[index] = tomlkit.value(_text(piece.at))


def _edit_tables(tables: list[_Section], old: list[Piece], new: list[Piece]) -> None:
    """Edits a list whose items each have a heading, such as [[walls]]. New ones follow the last."""
    pieces = {piece.id: piece for piece in new}
    for table, before in zip(tables, old, strict=True):
        if after := pieces.pop(before.id, None):
            for key, value in _changes(table.body, before, after).items():
                if key in table.body:
                    table.body[key] = tomlkit.value(_text(value))
                else:
                    table.added += _line(key, value)
        else:
            for key in list(table.body):
                table.body.remove(key)
            table.heading, table.body = "", tomlkit.parse(table.body.as_string().lstrip("\n"))
    for piece in pieces.values():
        tables[-1].added += f"\n[[{tables[-1].key}]]\n" + "".join(_line(*pair) for pair in _value_of(piece).items())
