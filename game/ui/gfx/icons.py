"""The line icons of assets/icons.toml."""

from functools import lru_cache

import pygame
from pygame import Surface

from game.collision.shapes import Point
from game.files.assets import ASSETS
from game.files.reading import read_toml
from game.files.strokes import parse_strokes
from game.ui.gfx.color import Color
from game.ui.gfx.paths import Stroke, place
from game.ui.gfx.pen import Pen
from game.ui.gfx.sprites import baked, neon, tinted

GRID = 20  # The side of the square in which an icon is drawn.
# In pixels. A large icon is slow to bake, and in a show its size may change in each frame. So it has a master.
LARGE, MASTER = 240, 512


_in_play: dict[str, str] = {}


def use_icons(notations: dict[str, str]) -> None:
    """Draws these icons from now on, in place of the shipped ones."""
    _in_play.clear()
    _in_play.update(notations)


def has_icon(name: str) -> bool:
    if not _in_play:
        use_icons(read_toml(ASSETS / "icons.toml", dict[str, str]))
    return bool(_in_play.get(name))


def icon_strokes(name: str) -> tuple[Stroke, ...]:
    return _strokes(_notation(name))


def draw_icon(pen: Pen, name: str, center: Point, size: float, color: Color) -> None:
    """Draws an icon in a square whose side is `size`."""
    side = max(2, round(size * pen.scale))
    pen.stamp((_large_icon if side > LARGE else _icon_sprite)(_notation(name), side, color), center)


def _notation(name: str) -> str:
    """Returns an icon's drawing as text. Sprites are cached by this and not by name, as a mod may redraw an icon."""
    return _in_play[name if has_icon(name) else "unknown"]


_strokes = lru_cache(256)(parse_strokes)


@baked(2)
def _icon_sprite(notation: str, side: int, color: Color) -> Surface:
    return tinted(_white_icon(notation, side), color)


@baked(3)
def _large_icon(notation: str, side: int, color: Color) -> Surface:
    master = _tinted_master(notation, color)
    return pygame.transform.smoothscale(master, [round(master.width * side / MASTER)] * 2)


@baked(4)
def _tinted_master(notation: str, color: Color) -> Surface:
    return tinted(_neon_icon(notation, MASTER), color)


@baked(1)
def _white_icon(notation: str, side: int) -> Surface:
    return _neon_icon(notation, side)


def _neon_icon(notation: str, side: int) -> Surface:
    halo = side // 6 + 3
    middle = side // 2 + halo + 1
    strokes = [tuple(place(stroke, (middle, middle), 0, side / GRID)) for stroke in _strokes(notation)]
    return neon(strokes, (middle * 2, middle * 2), 0.7 + side * 0.05, halo)
