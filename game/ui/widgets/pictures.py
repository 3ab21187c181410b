"""Pictures for the menus: the logo, the window's icon, hulls, arena maps, the backdrop and fireworks."""

import math
from random import Random

import numpy as np
import pygame
from pygame import Surface

from game.collision.shapes import Point
from game.content.constants import FIELD_HEIGHT, FIELD_WIDTH
from game.content.specs import ArenaSpec, Team, UnitSpec
from game.sim.vectors import ahead, between
from game.ui.field.units.unit import draw_aura, draw_unit
from game.ui.field.venues.catalog import venue_of
from game.ui.field.venues.maps import arena_map
from game.ui.gfx.canvas import VIEW_HEIGHT, VIEW_WIDTH, Canvas
from game.ui.gfx.color import BLACK, WHITE, Color, Palette, fade, load_palette, mix
from game.ui.gfx.glyphs import CAPITAL, glyph
from game.ui.gfx.paths import box_corners, chamfered, place, regular_polygon
from game.ui.gfx.pen import Area, Pen
from game.ui.gfx.sprites import baked, blurred, from_light, tinted, white_glow
from game.ui.gfx.style import Style
from game.view.tells import tells_of_kind
from game.view.views import Gear, UnitView

LOGO_SIZE, WORDS_SIZE = (1000, 380), (800, 220)  # With its glow and its shadow, and without.
LOGO_SLANT = 0.2
BACKDROP_CELL = 80
ARROW = ((1.0, 0.0), (-0.8, 0.8), (-0.4, 0.0), (-0.8, -0.8))

FIREWORK_EVERY, FIREWORK_LIFE, FIREWORK_RAYS = 0.3, 1.5, 22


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


def draw_hull(
    canvas: Canvas, spec: UnitSpec, team: Team, center: Point, scale: float, angle: float, seconds: float
) -> None:
    unit = resting_view(spec, team, angle)
    pen, style = canvas.moved(center, scale), Style(canvas.palette, seconds, calm=True)
    draw_aura(pen, unit, style)
    draw_unit(pen, unit, style)


def resting_view(spec: UnitSpec, team: Team, angle: float) -> UnitView:
    """Makes the view of an undamaged unit, so that a menu can draw one without running a match."""
    plates = (spec.plates.front, spec.plates.right, spec.plates.rear, spec.plates.left)
    return UnitView(
        id=0,
        team=team,
        player=0,
        title=spec.title,
        look=spec.look,
        x=0,
        y=0,
        angle=angle,
        half_length=spec.length / 2,
        half_width=spec.width / 2,
        plates=plates,
        full_plates=plates,
        core=1,
        thrust=0.4,
        slide=0,
        dashing=False,
        since_fired=99,
        since_hit=99,
        gear=Gear(spec.traits.mirror, spec.traits.ram > 0),
        tells=tells_of_kind(spec),
    )


def draw_arena_map(canvas: Canvas, arena: ArenaSpec, rect: Area) -> None:
    """The arena, as large as fits `rect`, in its middle."""
    palette, (left, top, width, height) = canvas.palette, rect
    zoom = min(width / FIELD_WIDTH, height / FIELD_HEIGHT)
    pen = canvas.moved((left + (width - FIELD_WIDTH * zoom) / 2, top + (height - FIELD_HEIGHT * zoom) / 2), zoom)
    venue = venue_of(arena.venue)
    scenery = load_palette(act=venue.act - 1)
    pen.surface.blit(arena_map(arena, venue, scenery, pen.scale, 1.5 / zoom), pen.origin)
    for point in arena.pickups or ():
        pen.lines(regular_polygon(point, 20, 6), palette.accent, 1.5 / zoom, closed=True)
    for spawns, color in ((arena.blue, palette.blue), (arena.red, palette.red)):
        for spawn in spawns:
            pen.polygon(place(ARROW, spawn.at, math.radians(spawn.angle), 26), color)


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
