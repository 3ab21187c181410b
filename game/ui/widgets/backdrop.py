"""What lies behind a menu: a quiet grid, and fireworks after a win."""

import math
from random import Random

import pygame
from pygame import Surface

from game.sim.vectors import ahead
from game.ui.gfx.canvas import VIEW_HEIGHT, VIEW_WIDTH, Canvas
from game.ui.gfx.color import BLACK, Palette, fade, mix
from game.ui.gfx.pen import Pen
from game.ui.gfx.sprites import tinted, white_glow

BACKDROP_CELL = 80
FIREWORK_EVERY, FIREWORK_LIFE, FIREWORK_RAYS = 0.3, 1.5, 22


def draw_backdrop(canvas: Canvas, seconds: float) -> None:
    """A quiet grid, with a few lights that run along it."""
    palette = canvas.palette
    canvas.show_backdrop("grid", lambda: _backdrop(palette, canvas.surface.size))
    for lane in range(7):
        x = (seconds * (50 + 13 * lane) + 530 * lane) % (VIEW_WIDTH + 400) - 200
        y = 50 + BACKDROP_CELL * (lane * 3 % 11)
        for length in (150, 80, 30):
            canvas.wash((x - length, y), (x, y + 1.5), fade(palette.wall, 0.08))


def _backdrop(palette: Palette, size: tuple[int, int]) -> Surface:
    soft = Surface((96, 54), 0, 32)
    soft.fill(palette.background)
    light = pygame.transform.smoothscale(tinted(white_glow(48), palette.floor), (190, 120))
    soft.blit(light, (-47, -33), None, pygame.BLEND_RGB_ADD)
    pen = Pen(pygame.transform.smoothscale(soft, size), size[0] / VIEW_WIDTH)
    color = mix(BLACK, palette.grid, 0.35)
    for x in range(BACKDROP_CELL, VIEW_WIDTH, BACKDROP_CELL):
        pen.wash((x, 0), (x + 1.5, VIEW_HEIGHT), color)
    for y in range(50, VIEW_HEIGHT, BACKDROP_CELL):
        pen.wash((0, y), (VIEW_WIDTH, y + 1.5), color)
    return pen.surface


def draw_fireworks(canvas: Canvas, seconds: float) -> None:
    """Draws fireworks. They keep no state: each burst is seeded by its number, so the time decides everything."""
    palette, newest = canvas.palette, int(seconds / FIREWORK_EVERY)
    for burst in range(max(0, newest - round(FIREWORK_LIFE / FIREWORK_EVERY) + 1), newest + 1):
        rng, age = Random(burst), (seconds - burst * FIREWORK_EVERY) / FIREWORK_LIFE
        x = 800 + (-1) ** burst * rng.uniform(430, 740)
        center = (x, rng.uniform(90, 760) + 40 * age**2)
        color = fade(rng.choice((palette.blue, palette.red, palette.accent, palette.good)), 1 - age**2)
        reach = rng.uniform(90, 170) * (1 - (1 - age) ** 3)
        canvas.glow(center, 130, fade(color, 0.35))
        for ray in range(FIREWORK_RAYS):
            angle, tip = math.tau * ray / FIREWORK_RAYS + burst, reach * rng.uniform(0.6, 1)
            canvas.line(ahead(center, angle, tip * (0.55 + 0.45 * age)), ahead(center, angle, tip), color, 2.5)
