"""The line icons of assets/icons.toml."""

from functools import cache

from pygame import Surface

from game.collision.shapes import Point
from game.files.assets import ASSETS
from game.files.reading import read_toml
from game.ui.gfx.color import Color
from game.ui.gfx.paths import Stroke, parse_strokes, place
from game.ui.gfx.pen import Pen
from game.ui.gfx.sprites import baked, neon, tinted

GRID = 20  # The side of the square in which an icon is drawn.


@cache
def load_icons() -> dict[str, tuple[Stroke, ...]]:
    return {name: parse_strokes(text) for name, text in read_toml(ASSETS / "icons.toml", dict[str, str]).items()}


def draw_icon(pen: Pen, name: str, center: Point, size: float, color: Color) -> None:
    """`size` is the side of the icon's square."""
    pen.stamp(_icon_sprite(name, max(2, round(size * pen.scale)), color), center)


@baked(2)
def _icon_sprite(name: str, side: int, color: Color) -> Surface:
    return tinted(_white_icon(name, side), color)


@baked(1)
def _white_icon(name: str, side: int) -> Surface:
    icons = load_icons()
    halo = side // 6 + 3
    middle = side // 2 + halo + 1
    strokes = [tuple(place(stroke, (middle, middle), 0, side / GRID)) for stroke in icons.get(name, icons["unknown"])]
    return neon(strokes, (middle * 2, middle * 2), 0.7 + side * 0.05, halo)
