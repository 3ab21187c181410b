"""Text: measuring it, wrapping it and baking it."""

import math
import re
from functools import lru_cache

import pygame
from pygame import Surface

from game.ui.gfx import system_fonts
from game.ui.gfx.color import BLACK, Color
from game.ui.gfx.glyphs import CAPITAL, glyph
from game.ui.gfx.paths import regular_polygon
from game.ui.gfx.sprites import baked, neon, tinted
from game.ui.gfx.typesetting import FONT_EM, pieces_of

OVERHANG = 3.0  # How far marks and tails reach above and below a capital, in the units of the lettering's grid.
_WORD = re.compile(r"\S*\d s\b\S*|\S+")  # A time such as "3 s" is one word, or a line could begin with a lone "s".


@lru_cache(2048)
def _grid_width(string: str) -> float:
    pieces = pieces_of(string)
    return sum(piece.width + piece.gap for piece in pieces) - pieces[-1].gap if pieces else 0.0


def text_width(string: str, size: float) -> float:
    return _grid_width(string) * size / CAPITAL


def wrap(string: str, size: float, width: float) -> list[str]:
    """Break at newlines and spaces, and inside a word only if it is longer than a whole line."""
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


@baked(3)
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
    for piece in pieces_of(string):
        if piece.font and piece.width:
            word, baseline = system_fonts.rendered(piece.font, piece.text, FONT_EM * height / CAPITAL)
            sprite.blit(word, (pad + round(x), pad + round(height - baseline)), special_flags=pygame.BLEND_RGBA_MAX)
        elif not piece.font and glyph(piece.text).strokes:
            pixel, half_step = divmod(round(x * 2), 2)
            letter = _glyph_sprite(piece.text, height, bool(half_step) and height < 24)
            sprite.blit(letter, (pixel, 0), special_flags=pygame.BLEND_RGBA_MAX)
        x += (piece.width + piece.gap) * height / CAPITAL
    return sprite


@baked(4)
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
    """The same with a dark outline."""
    return tinted(_outlined_text(string, height), color, opacity)
