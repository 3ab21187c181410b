"""Reads and writes settings.toml, which the player may also edit by hand.

Each setting is read, merged and written by itself, so a bad one falls back to its default alone. Saving edits the
player's own text, so comments, order and spelling stay. The file's layout follows from `Settings`, so a new option
needs no change here. tomlkit is slow to import and only a save needs it, so the functions that use it import it.
"""

import re
from collections.abc import Iterator, MutableMapping
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta
from msgspec.structs import fields

from game.files.errors import DataError, misplaced, unknown
from game.files.reading import without_version
from game.files.schema import convert, spelled
from game.files.syntax import LineError, Table, parse_toml, strict_toml
from game.files.text import read_text
from game.storage import disk
from game.storage.folder import DataFolder, StoredFile
from game.storage.settings import ACTIONS, PAD_ACTIONS, TACTICS_ACTIONS, Controls, Settings

SETTINGS = "settings.toml"
SETTINGS_VERSION = 1
MAX_KIB = 32  # Less than for other files, since each bad line means reading the file again.
MAX_BAD_LINES = 8  # A file with more is damaged rather than mistyped.
HEADING = "# Drone Tournament settings. Delete a line to get its default back.\n"

_SETTING = re.compile(r"\s*\w[\w.-]*[=:\s]")
_VERSION = re.compile(r"(?i)\s*version")
_HEADING = re.compile(r"\s*\[")

KeyPath = tuple[str, ...]
SettingValues = dict[KeyPath, Any]  # Such as {("solo", "keys", "turn", "fire"): ["space"]}.
KeyNames = Annotated[list[Annotated[str, Meta(min_length=1, max_length=40)]], Meta(max_length=16)]

# The file's shape: a dict for each table, and a type for each setting.
_BINDINGS = {scheme: dict.fromkeys(actions, KeyNames) for scheme, actions in ACTIONS.items()}
_BUTTONS = dict.fromkeys(PAD_ACTIONS, KeyNames)
_CONTROLS = {field.name: field.type for field in fields(Controls)} | {"keys": _BINDINGS, "buttons": _BUTTONS}
_LAYOUT = {field.name: _CONTROLS if field.type is Controls else field.type for field in fields(Settings)}
_LAYOUT["tactics_keys"] = dict.fromkeys(TACTICS_ACTIONS, KeyNames)


class SettingsFile(NamedTuple):
    values: SettingValues  # The sound settings.
    errors: list[DataError]  # What is wrong with the others.
    text: str = ""  # Strict TOML, in which each line that would not parse has become a comment.


def read_settings(path: Path) -> SettingsFile:
    """Reads the sound settings of a file. It raises DataError only if the file as a whole is of no use."""
    return _parse(path, read_text(path, MAX_KIB))


# Bad lines stay in the file for the player to mend, until a setting is saved. So none is reported as skipped.
_FILE = StoredFile(SETTINGS, lambda path, _: read_settings(path), lambda file: file.text.encode())


class SettingsSlot:
    """Loads and saves settings.toml. A save writes only what changed, so edits by hand or by another copy stay."""

    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder
        self._saved: SettingValues = {}  # The settings as they were at the last load or save.

    def load(self) -> Settings:
        file = self._folder.load(_FILE) or SettingsFile({}, [])
        self._folder.tell_errors(file.errors, "It is ignored.")
        settings = to_settings(file.values)
        self._saved = _to_values(settings)
        return settings

    def save(self, settings: Settings) -> None:
        current = _to_values(settings)

        def write(path: Path) -> None:
            old = self._folder.read(_FILE)
            values = _merged(old.values if old else self._saved, self._saved, current)
            text = _edited_text(path, old.text, values) if old else None
            loses_lines = old and (old.errors or text is None)
            kept = disk.free_name(path, "damaged") if loses_lines else None
            if old and not kept and not _is_utf_8(path):  # Its comments may be in a code page that was misread.
                kept = disk.free_name(path, "original")
            disk.write_atomically(path, (text or _new_text(values)).encode(), kept)
            if kept and loses_lines:
                self._folder.tell(f"{SETTINGS} was tidied up. The old one is kept as {kept.name}.")
            self._saved = current

        self._folder.save(SETTINGS, write)


def _is_utf_8(path: Path) -> bool:
    data = path.read_bytes()
    return data.decode(errors="ignore").encode() == data


def to_settings(values: SettingValues) -> Settings:
    return msgspec.convert(_nested(values), Settings)


def _to_values(settings: Settings) -> SettingValues:
    return dict(_flattened(msgspec.to_builtins(settings), ()))


def _merged(saved: SettingValues, before: SettingValues, after: SettingValues) -> SettingValues:
    """Returns what is saved, with our changes from `before` to `after` applied to it."""
    kept = {key: value for key, value in saved.items() if key in after or key not in before}
    changed = {key: value for key, value in after.items() if before.get(key) != value}
    return _to_values(Settings()) | kept | changed


def _new_text(values: SettingValues) -> str:
    import tomlkit

    return HEADING + tomlkit.dumps({"version": SETTINGS_VERSION} | _nested(values))


def _edited_text(path: Path, text: str, values: SettingValues) -> str | None:
    """Returns the player's own text with these settings in it, or None if that would not read back as them."""
    import tomlkit.exceptions

    wanted = {"version": SETTINGS_VERSION} | _nested(values)
    try:
        document = tomlkit.parse(text)
        _edit(document, wanted, _nested(_to_values(Settings())), {"version": int} | _LAYOUT, has_heading=True)
        text = document.as_string()
        result = _parse(path, text)
    except (tomlkit.exceptions.TOMLKitError, ValueError):  # It cannot edit every mix of dotted keys and inline tables.
        return None
    sound = not result.errors and to_settings(result.values) == to_settings(values)
    return text if sound and len(text.encode()) <= MAX_KIB * 1024 else None


def _parse(path: Path, text: str) -> SettingsFile:
    lines = text.split("\n")
    table, errors = _parse_around_bad_lines(path, lines)
    values: SettingValues = {}
    errors += _collect(path, without_version(path, table, SETTINGS_VERSION), _LAYOUT, (), values)
    return SettingsFile(values, errors, strict_toml("\n".join(lines)))


def _parse_around_bad_lines(path: Path, lines: list[str]) -> tuple[Table, list[DataError]]:
    """Turns each bad line in `lines` into a comment.

    A line that does not look like a setting may be a broken heading. The lines below it go with it, as far as the next
    heading, since they would otherwise become part of the table above.
    """
    errors: list[DataError] = []
    while True:
        try:
            table = parse_toml(path, "\n".join(lines))
        except LineError as error:
            line = lines[error.line - 1]
            if len(errors) == MAX_BAD_LINES:
                raise
            errors.append(error)
            end = error.line
            while not _SETTING.match(line) and end < len(lines) and not _HEADING.match(lines[end]):
                end += 1
            for index in range(error.line - 1, end):
                if _VERSION.match(lines[index]):  # Without it, a newer release's file would pass for ours.
                    raise
                lines[index] = "# " + "".join(filter(str.isprintable, lines[index]))
        else:
            if errors and not table:  # Not one line was sound.
                raise errors[0]
            return table, errors


def _collect(path: Path, value: object, layout: Any, key: KeyPath, values: SettingValues) -> Iterator[DataError]:
    """Adds the sound settings at and below `key` to `values`, and yields the errors."""
    where = ".".join(key)
    try:
        if isinstance(layout, dict):
            for written, item in convert(path, value, Table, where).items():
                if name := spelled(written, layout):
                    yield from _collect(path, item, layout[name], (*key, name), values)
                elif spelled(written, _LAYOUT):
                    yield DataError(path, where, misplaced(written))
                else:
                    yield DataError(path, where, unknown("key", written, layout))
        elif key in values:
            yield DataError(path, where, "is given twice")
        elif layout is KeyNames:
            names = convert(path, [value] if isinstance(value, str) else value, KeyNames, where)
            values[key] = [name.strip().lower() for name in names]
        else:
            values[key] = convert(path, value, layout, where)
    except DataError as error:
        yield error


def _nested(values: SettingValues) -> Table:
    table: Table = {}
    for key, value in values.items():
        inner = table
        for part in key[:-1]:
            inner = inner.setdefault(part, {})
        inner[key[-1]] = value
    return table


def _flattened(table: Table, key: KeyPath) -> Iterator[tuple[KeyPath, Any]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, (*key, name))
        else:
            yield (*key, name), value


def _edit(table: MutableMapping[str, Any], wanted: Table, defaults: Table, layout: Table, has_heading: bool) -> None:
    """Changes a table of the document to say what `wanted` does. A default that the player left out is not added."""
    from tomlkit import items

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
    """Makes a table inline, because a heading in the midst of dotted keys would take over the lines below it."""
    import tomlkit

    if not isinstance(value, dict):
        return value
    table = tomlkit.inline_table()
    table.update(value)
    return table


def _same(old: object, new: object) -> bool:
    return old == new and isinstance(old, bool) == isinstance(new, bool)  # To Python, 1 equals True.
