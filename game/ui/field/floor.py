"""The arena's floor. It is baked once, and only the grid segments that a ripple is moving are drawn again."""

import math
import random
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Surface

from game.content.constants import FIELD_CENTER, FIELD_HEIGHT, FIELD_WIDTH
from game.sim.vectors import ahead
from game.ui.field.walls import draw_wall, wall_color, wall_corners
from game.ui.gfx.color import WHITE, Color, Palette, fade, mix
from game.ui.gfx.paths import as_points, chamfered
from game.ui.gfx.pen import Pen, fill_around
from game.ui.gfx.sprites import blurred, from_light
from game.view.views import WallView

CELL = 40
RIPPLE_WIDTH = 60.0
SOFT_SIZE = (209, 118)  # Of the layer that holds the floor's gradient and glows.
SMOOTH_SIZE = (640, 360)
SHADES = 24
LEAST_PUSH = 0.5
SPILL = 20  # How far above the field anything may be drawn, which keeps the HUD clear.

# The nodes of the grid, each as x + y * 1j, column by column.
_XS = np.arange(0, FIELD_WIDTH + 1, CELL)
_YS = np.clip(np.arange(-CELL / 4, FIELD_HEIGHT + CELL / 2, CELL), 0, FIELD_HEIGHT)
_NODES = (_XS[:, None] + 1j * _YS[None, :]).ravel().astype(np.complex64)
_INDEX = np.arange(_NODES.size).reshape(_XS.size, _YS.size)
# Each segment of the grid, as the indices of its two nodes.
_FIRST = np.concatenate([_INDEX[:-1, 1:-1].ravel(), _INDEX[1:-1, :-1].ravel()])
_SECOND = np.concatenate([_INDEX[1:, 1:-1].ravel(), _INDEX[1:-1, 1:].ravel()])
# Whether each segment is part of a bright line. Every fourth column and row is.
_MAJOR = np.where(_SECOND == _FIRST + 1, _FIRST // _YS.size % 4 == 3, _FIRST % _YS.size % 4 == 2)


class RippleRing(NamedTuple):
    """One ring of a ripple, which pushes the grid outward by `height`."""

    x: float
    y: float
    radius: float
    height: float


class FloorPicture:
    """The picture of the floor, with its grid, its border and the fixed walls."""

    def __init__(self, pen: Pen, palette: Palette, walls: Sequence[WallView]) -> None:
        """`pen` is in field units. `walls` are those that never change."""
        self._picture = _soft_layer(pen, palette, walls)
        self._origin = pen.origin
        self._background = palette.background
        self._thickness = max(1, round(pen.scale * 0.9))
        self._free = _free_nodes(walls)
        self._pixels = np.round(_NODES * pen.scale + complex(*pen.origin))
        painter = Pen(self._picture, pen.scale, pen.origin)
        _draw_markings(painter, palette)
        self._inks = fade(palette.grid, 0.5), fade(palette.grid, 0.95)
        self._lay_grid()
        self._erasers = self._make_erasers()
        lit = mix(palette.wall, WHITE, 0.1)
        self._shades = [mix(_sum(palette.floor, fade(palette.grid, 0.7)), lit, 0.7 * i / SHADES) for i in range(SHADES)]
        self._picture.set_clip((pen.origin, (FIELD_WIDTH * pen.scale, FIELD_HEIGHT * pen.scale)))
        for wall in walls:
            draw_wall(painter, wall, palette)
        self._picture.set_clip(None)
        _draw_border(painter, palette)
        self._spill_cover = _spill_cover(painter)

    def draw(self, pen: Pen, rings: Sequence[RippleRing], most_segments: int) -> None:
        """Draws the floor and its ripples. Screen shake may have moved `pen` by whole pixels since it was baked."""
        dx, dy = self._shake_of(pen)
        fill_around(pen.surface, pen.surface.blit(self._picture, (dx, dy)), self._background)
        if rings and most_segments:
            self._ripple(pen, complex(dx, dy), _push(rings) * self._free, most_segments)

    def fade_spill(self, pen: Pen) -> None:
        """Fades out what was drawn above the field, which the HUD would otherwise cut off sharply. Call it last."""
        (sprite, top), (dx, dy) = self._spill_cover, self._shake_of(pen)
        pen.surface.blit(sprite, (dx, top + dy))

    def _shake_of(self, pen: Pen) -> tuple[int, int]:
        return round(pen.origin[0] - self._origin[0]), round(pen.origin[1] - self._origin[1])

    def _ripple(self, pen: Pen, shake: complex, push: np.ndarray, most_segments: int) -> None:
        """Erases each segment that moves, and draws it again between its pushed nodes, brighter the further it went."""
        size = np.abs(push)
        # Only the nodes pushed furthest move. Each has four segments, most of them shared with a moving neighbour.
        cutoff, most_nodes = LEAST_PUSH, most_segments // 3
        if np.count_nonzero(size > cutoff) > most_nodes:
            cutoff = np.partition(size, -most_nodes)[-most_nodes]
        excess = np.maximum(size - cutoff, 0)
        energy = excess.take(_FIRST) + excess.take(_SECOND)
        moving = energy.nonzero()[0]
        if not len(moving):
            return
        first, second, surface = _FIRST.take(moving), _SECOND.take(moving), pen.surface
        resting = self._pixels + shake
        erasers = zip(self._erasers.take(moving).tolist(), as_points(resting.take(first)), strict=True)
        surface.fblits(erasers, pygame.BLEND_RGB_SUB)
        pixels = resting + push * (excess / (size + 1e-6) * pen.scale)
        shades = np.minimum(energy.take(moving) * 0.9, SHADES - 1).astype(np.intp).tolist()
        for shade, a, b in zip(shades, as_points(pixels.take(first)), as_points(pixels.take(second)), strict=True):
            pygame.draw.aaline(surface, self._shades[shade], a, b, self._thickness)

    def _make_erasers(self) -> np.ndarray:
        """Makes a sprite for each grid segment that holds the light it adds, to be subtracted when it moves."""

        @cache
        def eraser(span: complex, major: bool) -> Surface:
            sprite = Surface((span.real or self._thickness, span.imag or self._thickness), 0, 32)
            sprite.fill(self._inks[major])
            return sprite

        spans = self._pixels[_SECOND] - self._pixels[_FIRST]
        return np.fromiter(map(eraser, spans.tolist(), _MAJOR.tolist()), dtype=object)

    def _lay_grid(self) -> None:
        """The grid is added to the floor, so subtracting a segment lifts it off without a trace."""
        nodes = self._pixels.reshape(_INDEX.shape)
        xs, ys = nodes[:, 0].real.astype(int).tolist(), nodes[0].imag.astype(int).tolist()
        lines = [((x, ys[0], self._thickness, ys[-1] - ys[0]), i % 4 == 3) for i, x in enumerate(xs)][1:-1]
        lines += [((xs[0], y, xs[-1] - xs[0], self._thickness), i % 4 == 2) for i, y in enumerate(ys)][1:-1]
        for area, major in lines:
            self._picture.fill(self._inks[major], self._picture.get_rect().clip(area), pygame.BLEND_RGB_ADD)


def _spill_cover(floor: Pen) -> tuple[Surface, int]:
    """Copies the strip of the picture above the field, fading from opaque to clear. Also returns its top row."""
    top, bottom = (int(floor.pixel((0, y))[1]) for y in (-SPILL, -2))
    strip = Surface((floor.surface.width, max(bottom - top, 1)), pygame.SRCALPHA)
    strip.blit(floor.surface, (0, -top))
    pygame.surfarray.pixels_alpha(strip)[:] = 255 * (1 - np.linspace(0, 1, strip.height) ** 2)
    return strip, top


def _sum(a: Color, b: Color) -> Color:
    return a[0] + b[0], a[1] + b[1], a[2] + b[2]


def _push(rings: Sequence[RippleRing]) -> np.ndarray:
    """Returns how far the ripples move each node of the grid, as a complex number."""
    x, y, radius, height = np.array(rings, dtype=np.float32).T[:, :, None]
    away = _NODES - (x + 1j * y)
    distance = np.abs(away) + 12
    nearness = np.maximum(1 - ((distance - radius) / RIPPLE_WIDTH) ** 2, 0) ** 2
    push: np.ndarray = (away * (height * nearness / distance)).sum(axis=0)
    return push


def _free_nodes(walls: Sequence[WallView]) -> np.ndarray:
    """Returns which nodes may move. Those on the border or beside a wall stay, so that no line crosses either."""
    free = np.zeros(_INDEX.shape, dtype=bool)
    free[1:-1, 1:-1] = True
    nodes = free.ravel()
    for wall in walls:
        local = (_NODES - complex(wall.x, wall.y)) * np.exp(-1j * wall.angle)
        nodes &= (np.abs(local.real) > wall.half_length + CELL) | (np.abs(local.imag) > wall.half_width + CELL)
    return nodes


def _soft_layer(pen: Pen, palette: Palette, walls: Sequence[WallView]) -> Surface:
    """Paints the floor's gradient and the glow of the walls at a small size, and enlarges that."""
    shrink = (SOFT_SIZE[0] - 1) / pen.surface.width  # Enlarging puts the first and last pixels' centres on the edges.
    glows = Pen(Surface(SOFT_SIZE, 0, 32), pen.scale * shrink, (pen.origin[0] * shrink, pen.origin[1] * shrink))
    glows.lines(chamfered((0, 0, FIELD_WIDTH, FIELD_HEIGHT), 0), fade(palette.wall, 0.6), 6, closed=True)
    for wall in walls:
        glows.polygon(wall_corners(wall), fade(wall_color(wall, palette), 0.4))
    x = (np.arange(SOFT_SIZE[0]) - glows.origin[0]) / glows.scale / FIELD_WIDTH * 2 - 1
    y = (np.arange(SOFT_SIZE[1]) - glows.origin[1]) / glows.scale / FIELD_HEIGHT * 2 - 1
    light = np.clip(1.1 - 0.62 * (x[:, None] ** 2 + y[None, :] ** 2), 0, 1)[..., None]
    soft = from_light(np.array(palette.background) * (1 - light) + np.array(palette.floor) * light)
    soft.blit(blurred(glows.surface, 3), (0, 0), special_flags=pygame.BLEND_RGB_ADD)
    # The light is so soft that most of the enlarging need not be smooth.
    return pygame.transform.scale(pygame.transform.smoothscale(soft, SMOOTH_SIZE), pen.surface.size)


def _draw_markings(pen: Pen, palette: Palette) -> None:
    """Draws a centre circle and specks of dust, all fainter than anything that matters in a fight."""
    middle, color = FIELD_CENTER, mix(palette.floor, palette.grid, 0.75)
    for quarter in range(4):
        pen.arc(middle, 200, quarter * math.pi / 2 + 0.12, math.pi / 2 - 0.24, color, 2)
    for tick in range(72):
        angle = tick * math.tau / 72
        pen.line(ahead(middle, angle, 176), ahead(middle, angle, 188 if tick % 6 else 164), color, 2)
    chance, specks = random.Random(0), defaultdict(list)
    for _ in range(150):
        point = chance.uniform(0, FIELD_WIDTH), chance.uniform(0, FIELD_HEIGHT)
        specks[chance.choice((3, 3, 5)), chance.choice((0.2, 0.3, 0.45))].append(point)
    for (radius, strength), points in specks.items():
        pen.glows(points, radius, fade(palette.wall, strength))


def _draw_border(pen: Pen, palette: Palette) -> None:
    pen.lines(chamfered((-1, -1, FIELD_WIDTH + 2, FIELD_HEIGHT + 2), 3), palette.wall, 2.4, closed=True)
    corners = ((-7, -7), (FIELD_WIDTH + 7, -7), (FIELD_WIDTH + 7, FIELD_HEIGHT + 7), (-7, FIELD_HEIGHT + 7))
    for quarter, corner in enumerate(corners):
        along, across = quarter * math.pi / 2, (quarter + 1) * math.pi / 2
        bracket = [
            ahead(corner, along, 46),
            ahead(corner, along, 7),
            ahead(corner, across, 7),
            ahead(corner, across, 46),
        ]
        pen.lines(bracket, mix(palette.wall, WHITE, 0.3), 2.4)
