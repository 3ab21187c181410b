"""The grounds that a venue can have. Each is a soft texture with some sharp things drawn on it.

Nothing on a ground has a bright edge, so that none of it is taken for a wall. All is painted as if fully lit, and the
venue's light then darkens it. Every ground has a fixed random seed, and so is the same in each match.
"""

import math
from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

import numpy as np
from pygame import Surface

from game.collision.shapes import Point
from game.content.constants import FIELD_CENTER, FIELD_HEIGHT, FIELD_WIDTH
from game.content.specs.art import Ground
from game.sim.vectors import ahead, between
from game.ui.field.venues.textures import X, Y, cell_edges, clouds, colored, cover_field
from game.ui.gfx.color import Color, Palette, fade, mix, scaled
from game.ui.gfx.paths import arc, box_corners, place, regular_polygon
from game.ui.gfx.pen import Pen
from game.ui.gfx.rough_pen import RoughPen
from game.ui.gfx.sprites import baked
from game.view.views import WallView

PLANET_CENTER, PLANET_RADIUS = (1330.0, 1500.0), 1190.0


def _paint_dirt(pen: Pen, palette: Palette) -> None:
    """Cracked earth, with sunken steel sheets, tyre tracks and a worn ring of paint."""
    chance, rough, earth = Random(4), RoughPen(pen), palette.floor
    for _ in range(7):
        _draw_tracks(rough, _anywhere(chance), chance.uniform(260, 620), chance.uniform(0, math.tau), fade(earth, 0.68))
    steel = mix(earth, (earth[1], earth[1], earth[0]), 0.35)
    for patch in ((250, 170), (1270, 610), (1180, 130), (370, 650)):
        for _ in range(3):
            center = (patch[0] + chance.uniform(-110, 110), patch[1] + chance.uniform(-50, 50))
            _draw_sheet(pen, center, chance, scaled(steel, chance.uniform(0.95, 1.15)))
    for step in range(36):
        if chance.random() < 0.85:
            start = step * math.tau / 36
            stripe = [*arc(FIELD_CENTER, 190, start, 0.1), *arc(FIELD_CENTER, 166, start + 0.2, -0.1)]
            pen.polygon(stripe, scaled(earth, chance.uniform(1.3, 1.5)))
    for _ in range(170):
        stone = box_corners(_anywhere(chance), chance.uniform(1, 4), chance.uniform(1, 2), chance.uniform(0, math.pi))
        rough.fill(stone, scaled(earth, chance.choice((0.5, 0.6, 1.35))))


@baked(1)
def _dirt(earth: Color) -> Surface:
    patches = clouds(1, {300: 0.13, 90: 0.14, 28: 0.09})
    grit = clouds(2, {9: 0.06, 3: 0.09})
    cracks = np.clip(1 - 16 * cell_edges(X + 170 * patches + 60 * grit, Y - 130 * patches, 96), 0, 1)
    values = 0.52 + patches + grit - cracks * np.clip(patches * 4 + 0.3, 0, 0.55)
    return colored(
        values, {0: fade(earth, 0.35), 0.3: fade(earth, 0.8), 0.5: scaled(earth, 1.1), 1: scaled(earth, 1.45)}
    )


def _draw_tracks(pen: Pen, center: Point, radius: float, start: float, color: Color) -> None:
    for step in range(48):
        angle = start + step * 10 / radius
        for wheel in (radius, radius + 34):
            tread = place(((-6, -2), (0, 2), (6, -2)), ahead(center, angle, wheel), angle)
            pen.lines(tread, color, 3)


def _draw_sheet(pen: Pen, center: Point, chance: Random, steel: Color) -> None:
    half_length, half_width, angle = chance.uniform(50, 85), chance.uniform(30, 48), chance.uniform(-0.35, 0.35)
    corners = box_corners(center, half_length, half_width, angle)
    pen.fill(corners, steel)
    pen.lines(corners, fade(steel, 0.6), 1, closed=True)
    inside = box_corners(center, half_length - 7, half_width - 7, angle)
    for side in range(4):
        for step in range(4):
            pen.fill(regular_polygon(between(inside[side - 1], inside[side], step / 4), 2, 4), fade(steel, 0.62))


def _paint_water(pen: Pen, palette: Palette) -> None:
    """A pool with a net of light on it, and the reactor's core far below."""
    dark, lit = palette.floor, _deepened(palette.floor, 2.3)
    for column in range(-4, 5):
        for row in range(-4, 5):
            x, y = 31 * (column + row / 2), 31 * row * math.sqrt(3) / 2
            if (reach := math.hypot(x, y)) < 120:
                rod = regular_polygon((FIELD_CENTER[0] + x, FIELD_CENTER[1] + y), 14, 6, math.pi / 6)
                pen.polygon(rod, mix(lit, dark, (reach / 150) ** 1.5))


@baked(1)
def _water(water: Color) -> Surface:
    sway, swell = clouds(5, {130: 1, 45: 0.4}), clouds(6, {170: 1, 50: 0.35})
    net = np.clip(1 - 3.2 * cell_edges(X + 34 * sway, Y + 34 * swell, 84), 0, 1) ** 3
    x, y = X - FIELD_CENTER[0] + 4 * swell, Y - FIELD_CENTER[1] + 4 * sway  # Seen through the water, all wobbles.
    reach = np.hypot(x, y)
    values = 0.2 + 0.72 * np.exp(-((reach / 470) ** 2)) + 0.04 * swell
    for radius, half_width in ((0, 142), (222, 17), (345, 25), (500, 32)):
        values *= 1 - 0.78 * np.clip((half_width - np.abs(reach - radius)) / 4, 0, 1)
    off_spoke = np.abs(np.sin(6 * np.arctan2(y, x))) * reach / 6
    values *= 1 - 0.6 * np.clip((9 - off_spoke) / 3, 0, 1) * (reach > 222)
    values += net * (0.32 + 0.18 * sway)
    stops = {0: fade(water, 0.2), 0.4: water, 0.75: _deepened(water, 1.5), 1: _deepened(water, 1.85)}
    return colored(values, stops)


def _deepened(color: Color, factor: float) -> Color:
    """Brightens a colour, and its strongest part the most, as a glow does."""
    red, green, blue = (min(255, int(part * factor ** (0.4 + 0.9 * part / max(*color, 1)))) for part in color)
    return red, green, blue


def paint_wake(pen: Pen, wall: WallView, palette: Palette) -> None:
    """Draws the rings that water makes round a wall which stands in it."""
    for reach, strength in ((8, 0.2), (17, 0.13), (28, 0.08)):
        ring = []
        for quarter, corner in enumerate(box_corners((wall.x, wall.y), wall.half_length, wall.half_width, wall.angle)):
            ring += arc(corner, reach, wall.angle + (quarter - 1) * math.pi / 2, math.pi / 2)
        pen.lines(ring, mix(palette.floor, palette.wall, strength), 1.2, closed=True)


def _paint_glass(pen: Pen, palette: Palette) -> None:
    """A pitch marked out on glass, with stars and a planet beneath it."""
    draw_stars(pen, palette, 260, lambda star: math.dist(star, PLANET_CENTER) > PLANET_RADIUS + 20)
    paint, (x, y) = mix(palette.floor, palette.wall, 0.24), FIELD_CENTER
    pen.line((x, 0), (x, y - 120), paint, 2)
    pen.line((x, y + 120), (x, FIELD_HEIGHT), paint, 2)
    pen.lines(arc(FIELD_CENTER, 120, 0, math.tau), paint, 2)
    pen.lines(regular_polygon(FIELD_CENTER, 34, 4), paint, 2, closed=True)
    for end, facing in ((0.0, 0.0), (FIELD_WIDTH, math.pi)):
        pen.lines(arc((end, y), 280, facing - math.pi / 2, math.pi), paint, 2)


@baked(1)
def _space(night: Color) -> Surface:
    height = np.hypot(X - PLANET_CENTER[0], Y - PLANET_CENTER[1]) - np.float32(PLANET_RADIUS)  # Above the planet.
    weather, nebula = clouds(8, {170: 0.5, 64: 0.36, 24: 0.24, 8: 0.14}), clouds(9, {330: 0.6, 110: 0.3})
    depth = np.minimum(height, 0)
    surface = (0.36 + 0.4 * np.clip(weather * 2.2, 0, 1)) * np.exp(depth / 900)
    planet = surface + (0.9 - surface) * np.exp(depth / 40)
    sky = 0.07 + 0.14 * np.maximum(nebula, -0.3) + 0.5 * np.exp((depth - height) / 26)
    values = np.maximum(np.where(height > 0, sky, planet), 0.97 * np.exp(-((height / 11) ** 2)))
    cloud = mix(scaled(night, 3), (max(night),) * 3, 0.3)
    stops = {0: fade(night, 0.1), 0.34: scaled(night, 1.4), 0.7: cloud, 0.9: scaled(night, 3), 1: scaled(night, 4.6)}
    return colored(values, stops)


def draw_stars(pen: Pen, palette: Palette, count: int, is_sky: Callable[[Point], bool] = lambda _: True) -> None:
    """Draws stars that are too small and faint to be taken for shots."""
    chance = Random(count)
    stars = [star for star in (_anywhere(chance) for _ in range(count)) if is_sky(star)]
    for start, (radius, strength) in enumerate(((0.7, 0.25), (0.9, 0.3), (0.8, 0.2), (1.2, 0.36))):
        pen.dots(stars[start::4], radius, fade(mix(palette.wall, palette.text, 0.5), strength))


def _anywhere(chance: Random) -> Point:
    return chance.uniform(0, FIELD_WIDTH), chance.uniform(0, FIELD_HEIGHT)


class _Layers(NamedTuple):
    texture: Callable[[Color], Surface]  # Of the floor's colour.
    paint: Callable[[Pen, Palette], None]  # The sharp things.


_GROUNDS: dict[Ground, _Layers] = {
    "dirt": _Layers(_dirt, _paint_dirt),
    "water": _Layers(_water, _paint_water),
    "glass": _Layers(_space, _paint_glass),
}


def lay_ground(pen: Pen, ground: Ground, palette: Palette) -> Iterator[None]:
    """Covers the field with a ground, in steps."""
    texture = _GROUNDS[ground].texture(palette.floor)
    yield
    cover_field(pen, texture)
    yield
    _GROUNDS[ground].paint(pen, palette)
