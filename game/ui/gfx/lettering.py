"""Lays out, measures, wraps and bakes text.

A string is first split into runs. Most runs are one glyph of the game's own font. Characters that it lacks, as in a
mod's Chinese title, are drawn with one of the system's fonts.
"""

import math
import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Surface

from game.ui.gfx import system_fonts
from game.ui.gfx.color import BLACK, Color
from game.ui.gfx.glyphs import CAPITAL, glyph, has_glyph
from game.ui.gfx.paths import regular_polygon
from game.ui.gfx.sprites import baked, neon, tinted
from game.ui.gfx.system_fonts import reads_leftward

# In the units of the lettering's grid.
GAP = 2.1
FONT_EM = 11.5
FONT_GAP = 0.6  # A font's letters bring some room of their own.

HALF_STEPS_BELOW = 24  # Pixels. Smaller letters are placed to half a pixel, or their gaps would look uneven.

JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"
VARIATION_SELECTORS = re.compile("[\ufe00-\ufe0f]")  # They only choose between styles of the character before.
MIRRORED = str.maketrans("()[]{}<>", ")(][}{><")

OVERHANG = 3.0  # How far marks and tails reach above and below a capital, in the units of the lettering's grid.
_WORD = re.compile(r"\S*\d s\b\S*|\S+")  # A time such as "3 s" is one word, or a line could begin with a lone "s".


class TextRun(NamedTuple):
    """A run is one glyph of the game's font, or some characters that a system font draws together."""

    text: str
    font: str | None = None  # A font's file. Without one, `text` is a single glyph of the lettering.

    @property
    def width(self) -> float:
        return system_fonts.width_in_ems(self.font, self.text) * FONT_EM if self.font else glyph(self.text).width

    @property
    def gap(self) -> float:
        return FONT_GAP if self.font else GAP


@lru_cache(512)
def runs_of(string: str) -> tuple[TextRun, ...]:
    """Splits a string into runs, in the order in which they stand from left to right."""
    runs: list[TextRun] = []
    for character in VARIATION_SELECTORS.sub("", unicodedata.normalize("NFC", string)):
        if runs and _continues(runs[-1], character):
            runs[-1] = TextRun(runs[-1].text + character, runs[-1].font)
        else:
            runs.append(TextRun(character, _font_for(character)))
    return tuple(runs if string.isascii() else _in_visual_order(runs))


def _font_for(character: str) -> str | None:
    """Chooses a system font if one is needed. Control characters and stray accents get none: it would hide them."""
    if has_glyph(character) or unicodedata.category(character)[0] in "CM":
        return None
    return system_fonts.font_with(character)


def _continues(word: TextRun, character: str) -> bool:
    """Whether a character belongs to the run before it. Letters that join, as in Arabic, must be drawn together."""
    if not word.font:
        return False
    if character in JOINERS or unicodedata.category(character)[0] == "M":
        return True
    same_kind = _direction(character) == _direction(word.text[0]) != " "
    return same_kind and unicodedata.east_asian_width(character) != "W" and _font_for(character) == word.font


def _direction(character: str) -> str:
    """Returns R for a right-to-left letter, L for any other letter, 0 for a digit, and a space for the rest."""
    if reads_leftward(character):
        return "R"
    return {"L": "L", "EN": "0", "AN": "0"}.get(unicodedata.bidirectional(character), " ")


def _in_visual_order(runs: list[TextRun]) -> list[TextRun]:
    """Turns each Arabic or Hebrew phrase round, but not the numbers in it: enough of Unicode's rules for a title."""
    directions = "".join(_direction(run.text[0]) for run in runs)
    # Among other words, a phrase ends with its last letter or digit. Alone, it takes its punctuation too.
    for phrase in re.finditer(r"^[^L]*R[^L]*$|R([^L]*[R0])?", directions):
        turned: list[TextRun] = []
        for part in re.finditer(r"0+( 0+)*|.", phrase[0]):
            turned[:0] = runs[phrase.start() + part.start() : phrase.start() + part.end()]
        runs[phrase.start() : phrase.end()] = [TextRun(text.translate(MIRRORED), font) for text, font in turned]
    return runs


@lru_cache(2048)
def _grid_width(string: str) -> float:
    runs = runs_of(string)
    return sum(run.width + run.gap for run in runs) - runs[-1].gap if runs else 0.0


def text_width(string: str, size: float) -> float:
    return _grid_width(string) * size / CAPITAL


def wrap(string: str, size: float, width: float) -> list[str]:
    """Breaks at newlines and spaces, and inside a word only if it is longer than a whole line."""
    lines = []
    for paragraph in string.split("\n"):
        line = ""
        for word in _WORD.findall(" ".join(paragraph.split())):
            if line and text_width(f"{line} {word}", size) <= width:
                line += f" {word}"
                continue
            if line:
                lines.append(line)
            line = ""
            for character in word:
                if line and text_width(line + character, size) > width:
                    lines.append(line)
                    line = ""
                line += character
        lines.append(line)
    return lines


def _stroke_width(height: float) -> float:
    return max(1.15, 0.3 + height * 0.095)


def margin(height: float) -> int:
    """The pixels around a string's sprite, for marks, tails and glow."""
    return math.ceil(height * OVERHANG / CAPITAL + 3)


def bake_glyph(character: str, height: float) -> None:
    """Bakes a character of the game's font ahead of the first text that has it."""
    for half_step in {False, height < HALF_STEPS_BELOW}:
        _glyph_sprite(character, height, half_step)


@baked(7, lasting=True)
def _glyph_sprite(character: str, height: float, half_step: bool) -> Surface:
    shape, pad, width = glyph(character), margin(height), _stroke_width(height)
    scale = height / CAPITAL
    # The top and the baseline each fill whole pixels, which keeps small text crisp.
    rows = round(height)
    inset = min(width / 2, 1.0) if height < 20 else 0.0
    rise = (rows + (1 if inset else 0) - 2 * inset) / CAPITAL
    left = pad + 0.5 * half_step
    strokes = [tuple((left + x * scale, pad + inset + y * rise) for x, y in stroke) for stroke in shape.strokes]
    return neon(strokes, (math.ceil(shape.width * scale) + 2 * pad, rows + 2 * pad), width, pad * 0.8)


@baked(2)
def _white_text(string: str, height: float) -> Surface:
    pad = margin(height)
    sprite = Surface((math.ceil(text_width(string, height)) + 2 * pad + 1, round(height) + 2 * pad), pygame.SRCALPHA)
    x = 0.0
    for run in runs_of(string):
        if run.font and run.width:
            word, baseline = system_fonts.rendered(run.font, run.text, FONT_EM * height / CAPITAL)
            sprite.blit(word, (pad + round(x), pad + round(height - baseline)), special_flags=pygame.BLEND_RGBA_MAX)
        elif not run.font and glyph(run.text).strokes:
            pixel, half_step = divmod(round(x * 2), 2)
            letter = _glyph_sprite(run.text, height, bool(half_step) and height < HALF_STEPS_BELOW)
            sprite.blit(letter, (pixel, 0), special_flags=pygame.BLEND_RGBA_MAX)
        x += (run.width + run.gap) * height / CAPITAL
    return sprite


@baked(2.5)
def text_sprite(string: str, height: float, color: Color, opacity: int) -> Surface:
    """A premultiplied sprite whose capitals are `height` pixels tall."""
    return tinted(_white_text(string, height), color, opacity)


@baked(1)
def _outlined_text(string: str, height: float) -> Surface:
    white = _white_text(string, height)
    shadow, sprite, reach = tinted(white, BLACK), Surface(white.size, pygame.SRCALPHA), 1.2 + height / 14
    around = [(round(x), round(y)) for x, y in regular_polygon((0, 0), reach, 8)]
    sprite.fblits([*((shadow, offset) for offset in around), (white, (0, 0))], pygame.BLEND_PREMULTIPLIED)
    return sprite


@baked(2)
def caption_sprite(string: str, height: float, color: Color, opacity: int) -> Surface:
    """Like `text_sprite`, with a dark outline."""
    return tinted(_outlined_text(string, height), color, opacity)
