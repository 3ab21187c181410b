"""The game's logo, and the window's icon."""

import numpy as np
import pygame
from pygame import Surface

from game.collision.shapes import Point
from game.sim.vectors import between
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import WHITE, Color, Palette, fade, load_palette, mix
from game.ui.gfx.glyphs import CAPITAL, glyph
from game.ui.gfx.paths import box_corners, chamfered, place
from game.ui.gfx.pen import Pen
from game.ui.gfx.sprites import baked, blurred, from_light

LOGO_SIZE, WORDS_SIZE = (1000, 380), (800, 220)  # With its glow and its shadow, and without.
LOGO_SLANT = 0.2
ARROW = ((1.0, 0.0), (-0.8, 0.8), (-0.4, 0.0), (-0.8, -0.8))


def draw_logo(canvas: Canvas, center: Point, seconds: float) -> None:
    """Draws the logo, about 760 x 210 units. Now and then a shot runs along the line between its two words."""
    palette = canvas.palette
    canvas.stamp(_logo_sprite(palette, canvas.scale), center)
    pen = canvas.moved(center)
    tip = seconds % 2.4 * 900 - 300
    for lag in range(8):
        x = tip - 16 * lag
        if -290 < x < 310:
            pen.line((x - 16, 35), (x, 35), mix(WHITE, fade(palette.blue, 1 - lag / 14), lag / 2), 3)
            pen.glow((x, 35), 24, fade(palette.blue, 0.5 - lag / 16))


@baked(0)
def _logo_sprite(palette: Palette, scale: float) -> Surface:
    size = (round(LOGO_SIZE[0] * scale), round(LOGO_SIZE[1] * scale))
    # The words are drawn at twice their size to smooth them. That is slow, so it leaves out the margin for the glow.
    margin_x, margin_y = (int((whole - part) * scale / 2) for whole, part in zip(LOGO_SIZE, WORDS_SIZE, strict=True))
    words = pygame.Rect((0, 0), size).inflate(-2 * margin_x, -2 * margin_y)
    pen = Pen(Surface((words.width * 2, words.height * 2), pygame.SRCALPHA), scale * 2, words.size)
    _draw_word(pen, "DRONE", -92, 100, 1.32, 2.7, palette.blue, 17)
    _draw_word(pen, "TOURNAMENT", 60, 40, 1.5, 4.6, palette.red, 7.5)
    pen.line((-306, 35), (310, 35), fade(palette.blue, 0.5), 2)
    for side in (-1, 1):
        for rank in range(3):
            x = side * (330 + 24 * rank) + 2
            wing = [(x - y * LOGO_SLANT - side * abs(y) * 0.55, y - 42) for y in (11 * rank - 44, 0, 44 - 11 * rank)]
            pen.lines(wing, fade(palette.blue, 0.9 - 0.27 * rank), 6 - rank)
    sprite = Surface(size, pygame.SRCALPHA)
    pygame.transform.smoothscale(pen.surface.premul_alpha(), words.size, sprite.subsurface(words))
    glow = blurred(sprite, 20 * scale)
    glow.fill((170, 170, 170, 255), special_flags=pygame.BLEND_RGBA_MULT)
    glow.blit(_clearing(size), (0, 0), special_flags=pygame.BLEND_RGBA_MAX)
    glow.blit(sprite, (0, 0), special_flags=pygame.BLEND_PREMULTIPLIED)
    return glow


def _clearing(size: tuple[int, int]) -> Surface:
    """Makes a soft shadow that keeps the battle behind the logo from crossing its letters."""
    x, y = np.abs(np.linspace(-1, 1, 96))[:, None], np.abs(np.linspace(-1, 1, 48))[None, :]
    depth = np.clip((1 - (x**4 + y**4) ** 0.25) / 0.45, 0, 1)
    cover = 0.86 * depth * depth * (3 - 2 * depth)
    return pygame.transform.smoothscale(from_light(np.zeros((96, 48, 3)), cover), size)


def _draw_word(
    pen: Pen, word: str, top: float, height: float, stretch: float, gap: float, color: Color, weight: float
) -> None:
    """Draws a word of the logo in the game's font, widened and slanted, as neon tubes."""
    unit = height / CAPITAL
    x = -(sum(glyph(letter).width * stretch + gap for letter in word) - gap) * unit / 2
    strokes = []
    for letter in word:
        for stroke in glyph(letter).strokes:
            strokes.append(
                [(x + (u * stretch + (CAPITAL / 2 - v) * LOGO_SLANT) * unit, top + v * unit) for u, v in stroke]
            )
        x += (glyph(letter).width * stretch + gap) * unit
    for shade, width in ((color, weight), (mix(color, WHITE, 0.88), weight * 0.38)):
        for points in strokes:
            pen.lines(points, shade, width)
            for end in (points[0], points[-1]):
                pen.circle(end, width / 2 - 0.4, shade, 0)


def window_icon() -> Surface:
    """A drone inside its four plates, bold enough for a task bar."""
    palette = load_palette()
    pen = Pen(Surface((256, 256), pygame.SRCALPHA), 4, (128, 128))
    pen.polygon(chamfered((-32, -32, 64, 64), 9), palette.floor)
    corners = box_corners((0, 0), 20, 20, -1.15)
    for side in range(4):
        a, b = corners[side], corners[(side + 1) % 4]
        pen.line(between(a, b, 0.14), between(a, b, 0.86), palette.blue if side else palette.red, 4 if side else 6)
    pen.polygon(place(ARROW, (0, 0), -1.15, 13), WHITE)
    return pygame.transform.smoothscale(pen.surface, (64, 64))
