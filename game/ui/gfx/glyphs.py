"""The game's own font. Each character is a few strokes, read from assets/lettering.toml."""

import unicodedata
from functools import cache, lru_cache

from msgspec import Struct

from game.files.assets import ASSETS
from game.files.errors import DataError, shown
from game.files.reading import read_toml
from game.files.strokes import parse_strokes
from game.ui.gfx.paths import Stroke, place

# In the units of the file's grid.
CAPITAL = 8.0
SMALL_TOP = 2.4
SPACE = 1.9
CODE_DIGIT_SCALE = 0.55
CODE_COLUMN, CODE_ROW = 4.2, 6.0


class _LetteringFile(Struct, forbid_unknown_fields=True):
    alike: str
    glyphs: dict[str, str]
    marks: dict[str, str]


class Glyph(Struct, frozen=True):
    strokes: tuple[Stroke, ...]
    width: float


@cache
def _lettering() -> _LetteringFile:
    file = read_toml(path := ASSETS / "lettering.toml", _LetteringFile)
    for character, notation in (file.glyphs | file.marks).items():
        try:
            parse_strokes(notation)
        except ValueError as error:
            raise DataError(path, character, str(error)) from None
    for pair in file.alike.split():
        if pair[1:] not in file.glyphs:
            raise DataError(path, "alike", f"{shown(pair)} must be a character and then one that has a glyph")
    file.glyphs |= {pair[0]: file.glyphs[pair[1]] for pair in file.alike.split()}
    return file


def has_glyph(character: str) -> bool:
    return _drawn_glyph(character) is not None


def glyph(character: str) -> Glyph:
    """Returns a character's strokes. One that the font lacks shows its Unicode number, so that no two look alike."""
    return _drawn_glyph(character) or _code_glyph(ord(character))


@lru_cache(1024)
def _drawn_glyph(character: str) -> Glyph | None:
    """Builds a glyph from a base letter and its accents. A small letter with no drawing borrows its capital's."""
    if character.isspace():
        return Glyph((), SPACE)
    file = _lettering()
    parts = character if character in file.glyphs else unicodedata.normalize("NFD", character)
    base, marks = parts[0], parts[1:]
    if base == "i" and marks:
        base = "\N{LATIN SMALL LETTER DOTLESS I}"
    drawing = file.glyphs.get(base) or file.glyphs.get(base.upper())
    if not drawing or any(mark not in file.marks for mark in marks):
        return None
    strokes = parse_strokes(drawing)
    width = max(x for stroke in strokes for x, _ in stroke)
    top = min(y for stroke in strokes for _, y in stroke)
    for mark in marks:
        for stroke in parse_strokes(file.marks[mark]):
            drop = min(top, SMALL_TOP) if stroke[0][1] < 0 else 0.0
            strokes += (tuple(place(stroke, (width / 2, drop))),)
    return Glyph(strokes, width)


@lru_cache(1024)
def _code_glyph(code: int) -> Glyph:
    """Draws a Unicode number as two rows of small hexadecimal digits, after a bar that separates characters."""
    columns = 2 if code <= 0xFFFF else 3
    top = (CAPITAL - CODE_ROW - CAPITAL * CODE_DIGIT_SCALE) / 2
    strokes: list[Stroke] = [((0.0, top), (0.0, CAPITAL - top))]
    for index, digit in enumerate(f"{code:0{2 * columns}X}"):
        row, column = divmod(index, columns)
        corner = (CODE_COLUMN * (column + 0.4), top + CODE_ROW * row)
        strokes += [tuple(place(stroke, corner, 0, CODE_DIGIT_SCALE)) for stroke in glyph(digit).strokes]
    return Glyph(tuple(strokes), CODE_COLUMN * (columns + 0.2))
