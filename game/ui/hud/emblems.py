"""How a rival is shown wherever it appears, in the HUD and on the screens: its colour, its emblem and its words."""

import math

from game.collision.shapes import Point
from game.content.specs.art import Tint
from game.ui.gfx.color import Color, Palette, fade, mix
from game.ui.gfx.icons import draw_icon
from game.ui.gfx.paths import regular_polygon
from game.ui.gfx.pen import Area, Pen


def tint_of(tint: Tint, palette: Palette) -> Color:
    color: Color = getattr(palette, tint)
    return color


def eased(seconds: float, length: float) -> float:
    """Goes from 0 to 1 in `length` seconds, quickly at first."""
    return 1 - (1 - min(max(seconds / length, 0.0), 1.0)) ** 3


def quoted(line: str) -> str:
    return f'"{line}"' if line else ""


def draw_emblem(pen: Pen, emblem: str, center: Point, radius: float, color: Color, out: bool = False) -> None:
    """Draws a rival's emblem on a billiard ball. One that is `out` is dimmed and struck through."""
    ink, width = fade(color, 0.45) if out else color, max(1.5, radius / 18)
    pen.circle(center, radius, fade(color, 0.07 if out else 0.14), 0)
    pen.circle(center, radius, ink, width)
    draw_icon(pen, emblem, center, radius * 1.25, ink)
    if out:
        _, start, _, end = regular_polygon(center, radius * 1.2, 4, math.pi / 4)
        pen.line(start, end, color, width * 1.5)


def draw_slab(pen: Pen, area: Area, color: Color, palette: Palette, alpha: float) -> None:
    """Draws the slanted plate behind a caption. Words would be lost on a mirror without it."""
    left, top, width, height = area
    right, bottom, slant = left + width, top + height, height / 4
    corners = [(left + slant, top), (right, top), (right - slant, bottom), (left, bottom)]
    pen.polygon(corners, mix(palette.background, color, 0.1), 0.88 * alpha)
    for start, end in (corners[:2], corners[2:]):
        pen.line(start, end, mix(palette.floor, color, alpha), 1.5)
