"""A string as a row of pieces from left to right: the lettering's glyphs, and words in a system font."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from game.ui.gfx import system_fonts
from game.ui.gfx.glyphs import glyph, has_glyph
from game.ui.gfx.system_fonts import reads_leftward

# In the units of the lettering's grid.
GAP = 2.1
FONT_EM = 11.5
FONT_GAP = 0.6  # A font's letters bring some room of their own.

JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"
VARIATION_SELECTORS = re.compile("[\ufe00-\ufe0f]")  # They only choose between styles of the character before.
MIRRORED = str.maketrans("()[]{}<>", ")(][}{><")


class Piece(NamedTuple):
    text: str
    font: str | None = None  # A font's file. Without one, `text` is a single glyph of the lettering.

    @property
    def width(self) -> float:
        return system_fonts.width_in_ems(self.font, self.text) * FONT_EM if self.font else glyph(self.text).width

    @property
    def gap(self) -> float:
        return FONT_GAP if self.font else GAP


@lru_cache(512)
def pieces_of(string: str) -> tuple[Piece, ...]:
    pieces: list[Piece] = []
    for character in VARIATION_SELECTORS.sub("", unicodedata.normalize("NFC", string)):
        if pieces and _continues(pieces[-1], character):
            pieces[-1] = Piece(pieces[-1].text + character, pieces[-1].font)
        else:
            pieces.append(Piece(character, _font_for(character)))
    return tuple(pieces if string.isascii() else _in_visual_order(pieces))


def _font_for(character: str) -> str | None:
    """Control characters and stray marks get none: a font would hide them."""
    if has_glyph(character) or unicodedata.category(character)[0] in "CM":
        return None
    return system_fonts.font_with(character)


def _continues(word: Piece, character: str) -> bool:
    """Letters that may join must reach the font together. Chinese, Japanese and Korean ones stand alone."""
    if not word.font:
        return False
    if character in JOINERS or unicodedata.category(character)[0] == "M":
        return True
    same_kind = _direction(character) == _direction(word.text[0]) != " "
    return same_kind and unicodedata.east_asian_width(character) != "W" and _font_for(character) == word.font


def _direction(character: str) -> str:
    """R for a letter read leftward, L for any other letter, 0 for a digit, and a space for the rest."""
    if reads_leftward(character):
        return "R"
    return {"L": "L", "EN": "0", "AN": "0"}.get(unicodedata.bidirectional(character), " ")


def _in_visual_order(pieces: list[Piece]) -> list[Piece]:
    """Turn each Arabic or Hebrew phrase round, but not the numbers in it: enough of Unicode's rules for a title."""
    directions = "".join(_direction(piece.text[0]) for piece in pieces)
    # Among other words, a phrase ends with its last letter or digit. Alone, it takes its punctuation too.
    for phrase in re.finditer(r"^[^L]*R[^L]*$|R([^L]*[R0])?", directions):
        turned: list[Piece] = []
        for part in re.finditer(r"0+( 0+)*|.", phrase[0]):
            turned[:0] = pieces[phrase.start() + part.start() : phrase.start() + part.end()]
        pieces[phrase.start() : phrase.end()] = [Piece(text.translate(MIRRORED), font) for text, font in turned]
    return pieces
