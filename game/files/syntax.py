"""From text to plain tables. tomllib and msgspec do the parsing; this adds loose spellings and advice on mistakes."""

import re
import tomllib
from pathlib import Path
from typing import Any

import msgspec

from game.files.errors import DataError, clipped, flag_advice

MAX_KEY_PARTS = 16  # tomllib takes quadratic time over the parts of a dotted key.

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
# Strings and comments come first in these two patterns, so that nothing inside one is matched.
_BRACKET = re.compile(_STRING_OR_COMMENT + r"|[\[\]{}]")
_LOOSE_SPELLING = re.compile(_STRING_OR_COMMENT + r"|(?P<flag>(?i:\btrue\b|\bfalse\b))|(?P<space>[^\S\n\t ])")
_HEADING = re.compile(r"(?m)^[ \t]*\[\[[ \t]*[\"']?(?P<key>[A-Za-z][^\]\"']*).*\n|" + _STRING_OR_COMMENT)
_LONG_KEY = re.compile(rf"(?:\.[^.,=\n]*+){{{MAX_KEY_PARTS}}}")
_STATEMENT = re.compile(r"\s*\[*[A-Za-z]")
_POSITION = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")


class LineError(DataError):
    """The text is not TOML, from this line on."""

    def __init__(self, path: Path, line: int, cause: str) -> None:
        super().__init__(path, f"line {line}", cause)
        self.line = line


def parse_toml(path: Path, text: str) -> Table:
    if _LONG_KEY.search(re.sub(_STRING_OR_COMMENT, "", text)):
        raise DataError(path, "", f"has a key of more than {MAX_KEY_PARTS} parts")
    try:
        return tomllib.loads(strict_toml(text))
    except tomllib.TOMLDecodeError as error:
        raise _line_error(path, text, str(error)) from None
    except RecursionError:
        raise DataError(path, "", "is nested too deeply") from None
    except ValueError:  # Python refuses to read thousands of digits.
        raise DataError(path, "", "holds a number that is too long") from None


def parse_json(path: Path, text: str) -> Table:
    try:
        return msgspec.json.decode(text, type=Table)
    except msgspec.DecodeError as error:
        raise DataError(path, "", str(error)) from None
    except RecursionError:
        raise DataError(path, "", "is nested too deeply") from None


def strict_toml(text: str) -> str:
    """Respells `True` and the no-break spaces of pasted text, which TOML would refuse."""

    def respell(token: re.Match[str]) -> str:
        if token["flag"]:
            return token[0].lower()
        return " " if token["space"] else token[0]

    return _LOOSE_SPELLING.sub(respell, text)


def list_headings(text: str) -> list[re.Match[str]]:
    """Finds each line such as `[[walls]]`, with its `key`, and none that only stands inside a string."""
    return [token for token in _HEADING.finditer(text) if token["key"]]


def _line_of_unclosed_bracket(text: str) -> int | None:
    opened: list[int] = []
    for token in _BRACKET.finditer(text):
        if token[0] in "[{":
            opened.append(token.start())
        elif token[0] in "]}" and opened:
            opened.pop()
    return text.count("\n", 0, opened[0]) + 1 if opened else None


def _line_error(path: Path, text: str, message: str) -> LineError:
    """Rewrites tomllib's error for a player. Before Python 3.14, only its message gives the line's number."""
    lines = text.rstrip("\n").split("\n")
    position = _POSITION.search(message)
    number = min(int(position[1]), len(lines)) if position and position[1] else len(lines)
    cause = _POSITION.sub("", message)[:80]
    unclosed = _line_of_unclosed_bracket(text)
    if unclosed and unclosed < number and _STATEMENT.match(lines[number - 1]):
        # The parser stumbles only over the next statement, which is innocent.
        number, cause = unclosed, "a bracket is never closed"
    line = lines[number - 1].strip()
    return LineError(path, number, f"{cause[:1].lower()}{cause[1:]} in `{clipped(line)}`{_advice(line)}")


def _advice(line: str) -> str:
    """Suggests a cure for the usual slips in a line that is not TOML."""
    line = line[:200]
    if line.startswith("```"):
        return "; remove the lines of backticks"
    if re.search("[\u2018\u2019\u201c\u201d\u201e]", line):
        return '; use straight quotes (")'
    if re.search(r"=\s*-?(\d+,\d+|\.\d+|\d+\.)\s*(#|$)", line):
        return "; write numbers like 0.5"
    code = re.sub(_STRING_OR_COMMENT, "_", line)
    if percent := re.search(r"(-?\d+(?:\.\d+)?)\s*%", code):
        return f"; write a share, as in {float(percent[1]) / 100:g}"
    if re.search(r",\s*\}", code):
        return "; remove the comma before the closing brace"
    if code.count("{") > code.count("}"):
        return "; a table in braces must open and close on one line"
    if re.search(r"=\s*\d+(\.\d+){2,}", code):
        return "; put text in quotes"
    if re.search(r"=\s*\(", line):
        return "; use square brackets"
    if words := re.search(r"=\s*([^\W\d][\w -]*)(#|$)", line):
        return flag_advice(words[1]) or "; put text in quotes"
    return ""
