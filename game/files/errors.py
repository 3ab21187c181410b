"""What can be wrong with a file, and the words for it."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path

MAX_SHOWN = 40  # Characters of a bad value that a message repeats.

# Control characters and line breaks, the marks that set the direction of text, and a file name's undecodable bytes.
_STEERS_A_TERMINAL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u061c\u200e\u200f\u2066-\u2069\ud800-\udfff]")
_FLAG_WORDS = {
    **dict.fromkeys(("yes", "y", "on", "enable", "enabled", "1"), "true"),
    **dict.fromkeys(("no", "n", "off", "disable", "disabled", "0"), "false"),
}
# Other games' words for some of this one's keys. The nearest spelling would be the wrong advice.
_OTHER_WORDS = {
    **dict.fromkeys(("health", "hp", "hitpoints", "hit_points"), "core"),
    **dict.fromkeys(("armor", "armour"), "plates"),
    **dict.fromkeys(("weapon", "weapons", "gun", "guns"), "mounts"),
    **dict.fromkeys(("sprite", "model"), "look"),
    **dict.fromkeys(("description", "desc", "text"), "blurb"),
    **dict.fromkeys(("position", "pos"), "at"),
    **dict.fromkeys(("rotation", "heading"), "angle"),
    **dict.fromkeys(("by", "creator"), "author"),
    "name": "title",
}


class DataError(ValueError):
    """A file cannot be used. The message names the file, the key or line, and the cause."""

    def __init__(self, path: Path, where: str, cause: str) -> None:
        super().__init__(path, where, cause)
        self.path, self.where, self.cause = path, where, cause

    @property
    def detail(self) -> str:
        return f"{self.where}: {self.cause}" if self.where else self.cause

    def __str__(self) -> str:
        return f"{self.path}: {self.detail}"


class UnreadableError(DataError):
    """The file cannot be opened or read, so its contents may well be sound."""


class EmptyError(DataError):
    """The file holds nothing, or only blank lines."""


class NewerError(DataError):
    """A later release wrote the file."""


class MissingKeyError(DataError):
    """The table at `where` lacks a key that has no default."""


def key_path(where: str, key: str) -> str:
    """Returns the dotted path of a key in the table at `where`, as messages show it."""
    return f"{where}.{clipped(key)}" if where else clipped(key)


def reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def sentence(text: str) -> str:
    """Adds a full stop, unless the text ends in a question."""
    return text if text.endswith("?") else f"{text}."


def escaped(text: str) -> str:
    """Escapes whatever a terminal would obey. The joiners and spaces that scripts and emoji need are kept."""
    return _STEERS_A_TERMINAL.sub(lambda found: _escape(found[0]), text)


def clipped(text: str) -> str:
    """Shortens bad text to fit a message. Invisible characters are spelled out, since one may be the mistake."""
    head = text[:MAX_SHOWN]
    if not head.isprintable():
        head = "".join(letter if letter.isprintable() else _escape(letter) for letter in head)
    return head + "..." if len(text) > MAX_SHOWN else head


def _escape(letter: str) -> str:
    return letter.encode("unicode_escape").decode()


def shown(value: object) -> str:
    """Returns a value as a message shows it."""
    match value:
        case bool():
            return str(value).lower()
        case int() if value.bit_length() > 128:
            return "a huge number"
        case str():
            return f'"{clipped(value)}"'
        case list():
            return f"a list of {len(value)}"
        case dict():
            return "a table"
        case None:
            return "null"
    return clipped(str(value))


def unknown(kind: str, name: str, valid: Iterable[str]) -> str:
    """Returns the cause for a name that is not valid, and suggests the nearest valid one."""
    choices = list(valid)
    word = name[:MAX_SHOWN].casefold()
    meant = _OTHER_WORDS.get(word) if kind == "key" else None
    nearest = [meant] if meant in choices else get_close_matches(word, choices, n=1, cutoff=0.5)
    advice = f'did you mean "{nearest[0]}"?' if nearest else f"choose from {', '.join(choices)}"
    return f"unknown {kind} {shown(name)}; {advice}"


def flag_advice(word: str) -> str:
    """Returns advice for a word such as "yes" that was meant as true or false, and nothing for any other word."""
    meant = _FLAG_WORDS.get(word.strip().casefold())
    return f"; write {meant}" if meant else ""


def misplaced(key: str) -> str:
    """Returns the cause for a top-level key that was written below a heading, where TOML puts it in that table."""
    return f"{shown(key)} belongs at the top of the file, above the first line in square brackets"
