"""The machine's own fonts, for the scripts that the lettering lacks. None is looked for until a text needs one."""

import unicodedata
from functools import cache, lru_cache

import pygame
import pygame.freetype
from pygame import Surface

from game.ui.gfx.color import WHITE

EM = 96  # Pixels. Text is set at this one size and then scaled, so that it is as wide in any window.

# The first that has a character draws it. Any other Noto Sans, of which each script has its own, comes after these.
FAMILIES = (
    *("segoeui", "microsoftyahei", "yugothic", "malgungothic", "nirmalaui", "leelawadeeui", "segoeuisymbol"),  # Windows
    *("pingfangsc", "hiraginosansgb", "applesdgothicneo", "geezapro", "arialunicodems", "arialunicode"),  # macOS
    *("dejavusans", "notosanscjksc", "notosanscjkjp", "wenquanyimicrohei", "wenquanyizenhei", "droidsansfallback"),
    *("nanumgothic", "ipagothic", "freesans"),
)
# Scripts whose letters change with their neighbours: the first word of a letter's name, and the script's ISO code.
SHAPED_SCRIPTS = {"ARABIC": "Arab", "HEBREW": "Hebr", "DEVANAGARI": "Deva", "BENGALI": "Beng", "TAMIL": "Taml"}


def reads_leftward(character: str) -> bool:
    return unicodedata.bidirectional(character) in ("R", "AL")


@cache
def installed() -> tuple[str, ...]:
    """The files of the fonts worth trying, best first."""
    noto = sorted(name for name in pygame.font.get_fonts() if name.startswith("notosans"))
    return tuple(dict.fromkeys(filter(None, map(pygame.font.match_font, (*FAMILIES, *noto)))))


@lru_cache(4096)
def font_with(character: str) -> str | None:
    """The file of a font that can draw the character."""
    return next((file for file in installed() if _has(file, character)), None)


@lru_cache(2048)
def width_in_ems(file: str, text: str) -> float:
    return _font_set_for(file, text).size(text)[0] / EM


def rendered(file: str, text: str, em: float) -> tuple[Surface, float]:
    """Renders white, premultiplied text at `em` pixels to the em. Also returns how far down its baseline lies."""
    font, scale = _font_set_for(file, text), em / EM
    large = font.render(text, True, WHITE).premul_alpha()
    size = [max(1, round(side * scale)) for side in large.size]
    return pygame.transform.smoothscale(large, size), font.get_ascent() * scale


def _has(file: str, character: str) -> bool:
    face = _face(file)
    return face is not None and face.get_metrics(character)[0] is not None


@cache
def _face(file: str) -> pygame.freetype.Font | None:
    """Opens a font with `freetype`, which alone can tell that a character is missing. Only `font` can join Arabic."""
    pygame.freetype.init()
    pygame.register_quit(_face.cache_clear)
    try:
        return pygame.freetype.Font(file, EM)
    except OSError:  # The system lists a font that is gone or damaged.
        return None


@cache
def _font(file: str) -> pygame.Font:
    pygame.font.init()
    pygame.register_quit(_font.cache_clear)
    return pygame.Font(file, EM)


def _font_set_for(file: str, text: str) -> pygame.Font:
    font = _font(file)
    font.set_script(SHAPED_SCRIPTS.get(unicodedata.name(text[0], "").partition(" ")[0], "Zyyy"))
    font.set_direction(pygame.DIRECTION_RTL if reads_leftward(text[0]) else pygame.DIRECTION_LTR)
    return font
