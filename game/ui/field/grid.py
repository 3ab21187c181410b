"""The grid on the floor, and the ripples that explosions send through it."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface
from pygame.draw import aaline

from game.content.constants import FIELD_HEIGHT, FIELD_WIDTH
from game.ui.field.venues.scenery import Place
from game.ui.field.venues.stands import distance_outside
from game.ui.gfx.color import WHITE, Color, fade, mix
from game.ui.gfx.paths import as_points
from game.ui.gfx.pen import Pen

CELL = 40
RIPPLE_WIDTH = 60.0
SHADES = 24
LEAST_PUSH = 0.5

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


class Grid:
    """The grid is added to the floor's picture, so subtracting a segment lifts it off without a trace."""

    def __init__(self, pen: Pen, place: Place) -> None:
        """Lays the grid on the picture that `pen` draws on, in field units."""
        palette = place.palette
        self._thickness = max(1, round(pen.scale * 0.9))
        self._free = np.flatnonzero(_free_nodes(place))
        self._free_nodes = _NODES[self._free]
        self._pixels = np.round(_NODES * pen.scale + complex(*pen.origin))
        self._inks = fade(palette.grid, 0.25 * place.venue.grid), fade(palette.grid, 0.5 * place.venue.grid)
        lit = mix(palette.wall, WHITE, 0.1)
        self._shades = [mix(_sum(palette.floor, self._inks[True]), lit, 0.7 * i / SHADES) for i in range(SHADES)]
        self._lay(pen.surface)
        self._erasers = self._make_erasers()

    def ripple(self, pen: Pen, shake: complex, rings: Sequence[RippleRing], most_segments: int) -> None:
        """Erases each segment that moves, and draws it again between its pushed nodes, brighter the further it went."""
        push = self._push(rings)
        size = np.abs(push)
        # Only the nodes pushed furthest move. Each has four segments, most of them shared with a moving neighbour.
        cutoff, most_nodes = LEAST_PUSH, most_segments // 3
        if np.count_nonzero(size > cutoff) > most_nodes:
            cutoff = np.partition(size, -most_nodes)[-most_nodes]
        excess = np.maximum(size - cutoff, 0)
        energy = excess.take(_FIRST) + excess.take(_SECOND)
        moving = (energy > 0).nonzero()[0]
        if not len(moving):
            return
        first, second, resting = _FIRST.take(moving), _SECOND.take(moving), self._pixels + shake
        erasers = zip(self._erasers.take(moving).tolist(), as_points(resting.take(first)), strict=True)
        pen.surface.fblits(erasers, pygame.BLEND_RGB_SUB)
        pixels = resting + push * (excess / (size + 1e-6) * pen.scale)
        shades = np.minimum(energy.take(moving) * 0.9, SHADES - 1).astype(np.intp).tolist()
        surface, colors, thickness = pen.surface, self._shades, self._thickness
        for shade, a, b in zip(shades, as_points(pixels.take(first)), as_points(pixels.take(second)), strict=True):
            aaline(surface, colors[shade], a, b, thickness)

    def _push(self, rings: Sequence[RippleRing]) -> NDArray[np.complex64]:
        """Returns how far the ripples move each node, as a complex number."""
        x, y, radius, height = np.array(rings, dtype=np.float32).T[:, :, None]
        away = self._free_nodes - (x + 1j * y)
        distance = np.abs(away) + 12
        nearness = np.maximum(1 - ((distance - radius) / RIPPLE_WIDTH) ** 2, 0) ** 2
        push = np.zeros(_NODES.size, np.complex64)
        push[self._free] = np.add.reduce(away * (height * nearness / distance))
        return push

    def _make_erasers(self) -> np.ndarray:
        """Makes a sprite for each segment that holds the light it adds, to be subtracted when it moves."""

        @cache
        def eraser(span: complex, major: bool) -> Surface:
            sprite = Surface((span.real or self._thickness, span.imag or self._thickness), 0, 32)
            sprite.fill(self._inks[major])
            return sprite

        spans = self._pixels[_SECOND] - self._pixels[_FIRST]
        return np.fromiter(map(eraser, spans.tolist(), _MAJOR.tolist()), dtype=object)

    def _lay(self, picture: Surface) -> None:
        nodes = self._pixels.reshape(_INDEX.shape)
        xs, ys = nodes[:, 0].real.astype(int).tolist(), nodes[0].imag.astype(int).tolist()
        lines = [((x, ys[0], self._thickness, ys[-1] - ys[0]), i % 4 == 3) for i, x in enumerate(xs)][1:-1]
        lines += [((xs[0], y, xs[-1] - xs[0], self._thickness), i % 4 == 2) for i, y in enumerate(ys)][1:-1]
        for area, major in lines:
            picture.fill(self._inks[major], picture.get_rect().clip(area), pygame.BLEND_RGB_ADD)


def _sum(a: Color, b: Color) -> Color:
    return a[0] + b[0], a[1] + b[1], a[2] + b[2]


def _free_nodes(place: Place) -> np.ndarray:
    """Returns which nodes may move. Those beside the outline or a wall stay, so that no line crosses either."""
    nodes = distance_outside(place.outline, _NODES) < 1 - CELL
    for wall in place.walls:
        local = (_NODES - complex(wall.x, wall.y)) * np.exp(-1j * wall.angle)
        nodes &= (np.abs(local.real) > wall.half_length + CELL) | (np.abs(local.imag) > wall.half_width + CELL)
    return nodes
