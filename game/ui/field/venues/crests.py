"""The crest that is painted in the middle of an arena's floor, if icons.toml has one for it. Each boss's arena does."""

import math
from collections.abc import Iterator

import pygame
from pygame import Surface

from game.content.constants import FIELD_CENTER
from game.ui.gfx.color import WHITE, Palette, fade, mix
from game.ui.gfx.icons import GRID, has_icon, icon_strokes
from game.ui.gfx.paths import Stroke, arc, place, regular_polygon
from game.ui.gfx.pen import Pen

RADIUS, BAND = 250.0, 26.0
DRAWING = 340  # The side of the icon's square.
SEGMENTS, LAMPS = 24, 12


def crest_of(arena: str) -> tuple[Stroke, ...]:
    return icon_strokes(f"crest_{arena}") if has_icon(f"crest_{arena}") else ()


def paint_crest(pen: Pen, crest: tuple[Stroke, ...], palette: Palette) -> Iterator[None]:
    """Paints a dark disc, the crest on it and a ring of lamps. All is broad and dull, so as not to pass for a wall."""
    film = Pen(Surface(pen.surface.size, 0, 32), pen.scale, pen.origin)
    film.surface.fill(WHITE)
    film.circle(FIELD_CENTER, RADIUS + BAND, fade(WHITE, 0.3), 0)
    pen.surface.blit(film.surface, special_flags=pygame.BLEND_RGB_MULT)
    yield

    film.surface.fill(0)
    paint = fade(mix(palette.wall, palette.grid, 0.3), 0.28)
    for stroke in crest:
        points = place(stroke, FIELD_CENTER, 0, DRAWING / GRID)
        if math.dist(points[0], points[-1]) < 1:
            film.polygon(points, fade(paint, 0.4))
        film.lines(points, paint, 9)
    for step in range(SEGMENTS):
        start, sweep = (step + 0.15) * math.tau / SEGMENTS, 0.7 * math.tau / SEGMENTS
        outer, inner = arc(FIELD_CENTER, RADIUS + 14, start, sweep), arc(FIELD_CENTER, RADIUS - 8, start, sweep)
        film.polygon([*outer, *inner[::-1]], fade(paint, 0.8))
    for distance, strength in ((64, 1.0), (110, 0.7), (156, 0.4)):
        film.glows(regular_polygon(FIELD_CENTER, RADIUS + distance, LAMPS), 56, fade(paint, strength))
    pen.surface.blit(film.surface, special_flags=pygame.BLEND_RGB_ADD)
