"""Settings as TOML. Each one is read, merged and written by itself, so that a bad one falls back alone."""

import re
from collections.abc import Iterator, MutableMapping
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import msgspec
import tomlkit
from msgspec import Meta
from msgspec.structs import fields
from tomlkit import items
from tomlkit.exceptions import TOMLKitError

from game.files.errors import DataError, misplaced, unknown
from game.files.reading import without_version
from game.files.schema import convert, spelled
from game.files.syntax import LineError, Table, parse_toml, strict_toml
from game.files.text import read_text
from game.storage.settings import ACTIONS, PAD_ACTIONS, TACTICS_ACTIONS, Controls, Settings

SETTINGS_VERSION = 1
MAX_KIB = 32  # Less than for other files, since each bad line means reading the file again.
MAX_BAD_LINES = 8  # A file with more is damaged rather than mistyped.
HEADING = "# Drone Tournament settings. Delete a line to get its default back.\n"

_SETTING = re.compile(r"\s*\w[\w.-]*[=:\s]")
_VERSION = re.compile(r"(?i)\s*version")
_HEADING = re.compile(r"\s*\[")

Key = tuple[str, ...]
Entries = dict[Key, Any]  # Such as {("solo", "keys", "turn", "fire"): ["space"]}.
KeyNames = Annotated[list[Annotated[str, Meta(min_length=1, max_length=40)]], Meta(max_length=16)]

# The file's shape: a dict for each table, and a type for each setting.
_BINDINGS = {scheme: dict.fromkeys(actions, KeyNames) for scheme, actions in ACTIONS.items()}
_BUTTONS = dict.fromkeys(PAD_ACTIONS, KeyNames)
_CONTROLS = {field.name: field.type for field in fields(Controls)} | {"keys": _BINDINGS, "buttons": _BUTTONS}
_LAYOUT = {field.name: _CONTROLS if field.type is Controls else field.type for field in fields(Settings)}
_LAYOUT["tactics_keys"] = dict.fromkeys(TACTICS_ACTIONS, KeyNames)


class SettingsFile(NamedTuple):
    entries: Entries  # The sound settings.
    faults: list[DataError]  # What is wrong with the others.
    text: str = ""  # Strict TOML, in which each line that would not parse has become a comment.


def read_settings(path: Path) -> SettingsFile:
    """Raises DataError if the file as a whole is of no use."""
    return _parse(path, read_text(path, MAX_KIB))


def to_settings(entries: Entries) -> Settings:
    return msgspec.convert(_nested(entries), Settings)


def to_entries(settings: Settings) -> Entries:
    return dict(_flattened(msgspec.to_builtins(settings), ()))


def merged(saved: Entries, before: Entries, after: Entries) -> Entries:
    """What is saved, with the changes from `before` to `after`: edits by hand or by another copy stay."""
    kept = {key: value for key, value in saved.items() if key in after or key not in before}
    changed = {key: value for key, value in after.items() if before.get(key) != value}
    return to_entries(Settings()) | kept | changed


def new_text(entries: Entries) -> str:
    return HEADING + tomlkit.dumps({"version": SETTINGS_VERSION} | _nested(entries))


def edited_text(path: Path, text: str, entries: Entries) -> str | None:
    """The player's own text with these settings in it. None if the result would not read back as them."""
    wanted = {"version": SETTINGS_VERSION} | _nested(entries)
    try:
        text = edited(text, wanted, _nested(to_entries(Settings())), {"version": int} | _LAYOUT)
        result = _parse(path, text)
    except (TOMLKitError, ValueError):  # tomlkit cannot edit every mix of dotted keys and inline tables.
        return None
    sound = not result.faults and to_settings(result.entries) == to_settings(entries)
    return text if sound and len(text.encode()) <= MAX_KIB * 1024 else None


def _parse(path: Path, text: str) -> SettingsFile:
    lines = text.split("\n")
    table, faults = _parse_around_bad_lines(path, lines)
    entries: Entries = {}
    faults += _collect(path, without_version(path, table, SETTINGS_VERSION), _LAYOUT, (), entries)
    return SettingsFile(entries, faults, strict_toml("\n".join(lines)))


def _parse_around_bad_lines(path: Path, lines: list[str]) -> tuple[Table, list[DataError]]:
    """Turns each bad line in `lines` into a comment.

    One that does not look like a setting may be a broken heading. The lines below it go with it, as far as the next
    heading, since they would otherwise become part of the table above.
    """
    faults: list[DataError] = []
    while True:
        try:
            table = parse_toml(path, "\n".join(lines))
        except LineError as error:
            line = lines[error.line - 1]
            if len(faults) == MAX_BAD_LINES:
                raise
            faults.append(error)
            end = error.line
            while not _SETTING.match(line) and end < len(lines) and not _HEADING.match(lines[end]):
                end += 1
            for index in range(error.line - 1, end):
                if _VERSION.match(lines[index]):  # Without it, a newer release's file would pass for ours.
                    raise
                lines[index] = "# " + "".join(filter(str.isprintable, lines[index]))
        else:
            if faults and not table:  # Not one line was sound.
                raise faults[0]
            return table, faults


def _collect(path: Path, value: object, layout: Any, key: Key, entries: Entries) -> Iterator[DataError]:
    """Adds the sound settings at and below `key` to `entries`, and yields the faults."""
    where = ".".join(key)
    try:
        if isinstance(layout, dict):
            for written, item in convert(path, value, Table, where).items():
                if name := spelled(written, layout):
                    yield from _collect(path, item, layout[name], (*key, name), entries)
                elif spelled(written, _LAYOUT):
                    yield DataError(path, where, misplaced(written))
                else:
                    yield DataError(path, where, unknown("key", written, layout))
        elif key in entries:
            yield DataError(path, where, "is given twice")
        elif layout is KeyNames:
            names = convert(path, [value] if isinstance(value, str) else value, KeyNames, where)
            entries[key] = [name.strip().lower() for name in names]
        else:
            entries[key] = convert(path, value, layout, where)
    except DataError as error:
        yield error


def _nested(entries: Entries) -> Table:
    table: Table = {}
    for key, value in entries.items():
        inner = table
        for part in key[:-1]:
            inner = inner.setdefault(part, {})
        inner[key[-1]] = value
    return table


def _flattened(table: Table, key: Key) -> Iterator[tuple[Key, Any]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, (*key, name))
        else:
            yield (*key, name), value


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
