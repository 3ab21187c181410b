"""From text to plain tables and lists, in bounded time."""

import re
import tomllib
from pathlib import Path
from typing import Any

import msgspec

from game.storage.errors import DataError, clipped, flag_advice

MAX_NESTING = 16

Table = dict[str, Any]

# Closing quotes are optional so that an unclosed string is scanned once, not once for each quote in it.
_STRING_OR_COMMENT = "|".join(
    (
        r'"""(?:\\[\s\S]|[^\\])*?(?:"{3,5}|\\?\Z)',
        r"'''[\s\S]*?(?:'{3,5}|\Z)",
        r'"(?:\\.|[^"\\\n])*"?',
        r"'[^'\n]*'?",
        "#.*",
    )
)
_STRUCTURE = re.compile(_STRING_OR_COMMENT + r"|[\[\]{}.,=\n]")
_LOOSE_SPELLING = re.compile(_STRING_OR_COMMENT + r"|(?P<flag>(?i:\btrue\b|\bfalse\b))|(?P<space>[^\S\n\t ])")
_STATEMENT = re.compile(r"\s*\[*[A-Za-z]")
_POSITION = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")


class LineError(DataError):
    """The text is not TOML, from this line on."""

    def __init__(self, path: Path, line: int, cause: str) -> None:
        super().__init__(path, f"line {line}", cause)
        self.line = line


def parse_toml(path: Path, text: str) -> Table:
    unclosed = _check_nesting(path, text)
    try:
        return tomllib.loads(_LOOSE_SPELLING.sub(_respell, text))
    except tomllib.TOMLDecodeError as error:
        raise _line_error(path, text, str(error), unclosed) from None
    except ValueError:  # Python refuses to read thousands of digits.
        raise DataError(path, "", "holds a number that is too long") from None


def parse_json(path: Path, text: str) -> Table:
    _check_nesting(path, text)
    try:
        return msgspec.json.decode(text, type=Table)
    except msgspec.DecodeError as error:
        raise DataError(path, "", str(error)) from None


def _respell(token: re.Match[str]) -> str:
    """TOML knows neither `True` nor the no-break spaces of pasted text."""
    if token["flag"]:
        return token[0].lower()
    return " " if token["space"] else token[0]


def _check_nesting(path: Path, text: str) -> int | None:
    """The parsers recurse into brackets, and tomllib takes quadratic time over the parts of a dotted key.

    Returns the line of a bracket that is never closed, if there is one.
    """
    opened: list[int] = []
    dots = 0
    for token in _STRUCTURE.finditer(text):
        mark = token[0][0]
        if mark == ".":
            dots += 1
        elif mark in "[]{},=\n":
            dots = 0
        if mark in "[{":
            opened.append(token.start())
        elif mark in "]}" and opened:
            opened.pop()
        if max(len(opened), dots) > MAX_NESTING:
            where = f"line {_line_of(text, token.start())}"
            raise DataError(path, where, f"nested deeper than the limit of {MAX_NESTING} levels")
    return _line_of(text, opened[0]) if opened else None


def _line_of(text: str, index: int) -> int:
    return text.count("\n", 0, index) + 1


def _line_error(path: Path, text: str, message: str, unclosed: int | None) -> LineError:
    lines = text.rstrip("\n").split("\n")
    position = _POSITION.search(message)
    number = min(int(position[1]), len(lines)) if position and position[1] else len(lines)
    cause = _POSITION.sub("", message)[:80]
    if unclosed and unclosed < number and _STATEMENT.match(lines[number - 1]):
        # The parser stumbles only over the next statement, which is innocent.
        number, cause = unclosed, "a bracket is never closed"
    line = lines[number - 1].strip()
    return LineError(path, number, f"{cause[:1].lower()}{cause[1:]} in `{clipped(line)}`{_advice(line)}")


def _advice(line: str) -> str:
    line = line[:200]
    if line.startswith("```"):
        return "; remove the lines of backticks"
    if re.search("[\u2018\u2019\u201c\u201d\u201e]", line):
        return '; use straight quotes (")'
    if re.search(r"=\s*-?(\d+,\d+|\.\d+|\d+\.)\s*(#|$)", line):
        return "; write numbers like 0.5"
    if re.search(r"=\s*\(", line):
        return "; use square brackets"
    if words := re.search(r"=\s*([^\W\d][\w -]*)(#|$)", line):
        return flag_advice(words[1]) or "; put text in quotes"
    return ""
