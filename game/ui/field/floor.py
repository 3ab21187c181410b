"""The arena's floor and all around it. It is baked once, and only the grid's ripples and the crowd move on it."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Surface

from game.collision.shapes import Point
from game.content.constants import FIELD_HEIGHT, FIELD_WIDTH
from game.ui.field.venues.scenery import HOLE, Place, paint_ground, paint_structures
from game.ui.field.venues.soft_edge import SoftEdge
from game.ui.field.venues.spectators import Spectators
from game.ui.field.venues.stands import distance_outside
from game.ui.gfx.color import WHITE, Color, fade, mix
from game.ui.gfx.paths import as_points
from game.ui.gfx.pen import Pen, copy_picture, fill_around
from game.ui.steps import Steps

CELL = 40
RIPPLE_WIDTH = 60.0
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
    """The picture of a place, with the grid laid on its floor and the crowd seated in its stands.

    It can be drawn only once its `painting` has been finished.
    """

    def __init__(self, pen: Pen, place: Place, soft_edge: bool = False) -> None:
        """`pen` is in field units. `soft_edge` is for a camera that can see where the scenery ends."""
        palette = place.palette
        self._origin, self._outline = pen.origin, place.outline
        self._background = palette.background
        self._thickness = max(1, round(pen.scale * 0.9))
        self._free = _free_nodes(place)
        self._pixels = np.round(_NODES * pen.scale + complex(*pen.origin))
        self._inks = fade(palette.grid, 0.25 * place.venue.grid), fade(palette.grid, 0.5 * place.venue.grid)
        lit = mix(palette.wall, WHITE, 0.1)
        self._shades = [mix(_sum(palette.floor, self._inks[True]), lit, 0.7 * i / SHADES) for i in range(SHADES)]
        self.painting = Steps(self._paint(pen.surface.size, pen.scale, place, soft_edge))

    def _paint(self, size: tuple[int, int], scale: float, place: Place, soft_edge: bool) -> Iterator[None]:
        yield  # The frame that asks for a new floor has had much else to do.
        self._picture = Surface(size, 0, 32)
        painter = Pen(self._picture, scale, self._origin)
        yield
        yield from paint_ground(painter, place)
        self._lay_grid()
        self._erasers = self._make_erasers()
        yield
        yield from paint_structures(painter, place)
        yield
        self.spectators = Spectators(painter, place)
        yield
        self._edge = SoftEdge(painter, place) if soft_edge else None
        self._spill_cover = _spill_cover(painter, self._edge)

    def draw(self, pen: Pen, rings: Sequence[RippleRing], most_segments: int) -> None:
        """Draws the floor and its ripples. Screen shake may have moved `pen` by whole pixels since it was baked."""
        dx, dy = self._shake_of(pen)
        fill_around(pen.surface, copy_picture(self._picture, pen.surface, (dx, dy)), self._background)
        if self._edge:
            self._edge.draw(pen.surface, (dx, dy))
        self.spectators.draw_flashes(pen)
        if rings and most_segments:
            self._ripple(pen, complex(dx, dy), _push(rings, self._free), most_segments)

    def fade_spill(self, pen: Pen) -> None:
        """Fades out what was drawn above the field, which the HUD would otherwise cut off sharply. Call it last."""
        (sprite, top), (dx, dy) = self._spill_cover, self._shake_of(pen)
        pen.surface.blit(sprite, (dx, top + dy))

    def cover_stands(self, pen: Pen, center: Point, reach: float) -> None:
        """Draws the stands near a point again, so that whatever has left the floor there passes under them."""
        if distance_outside(self._outline, np.array([complex(*center)]))[0] < -reach:
            return
        (x, y), (dx, dy), half = pen.pixel(center), self._shake_of(pen), reach * pen.scale
        area = pygame.Rect(x - dx - half, y - dy - half, 2 * half, 2 * half).clip(self._picture.get_rect())
        if not area:  # A show's camera sees only a part of the field.
            return
        patch = Pen(
            self._picture.subsurface(area).copy(), pen.scale, (self._origin[0] - area.x, self._origin[1] - area.y)
        )
        patch.fill(self._outline, HOLE)
        patch.surface.set_colorkey(HOLE)
        pen.surface.blit(patch.surface, area.move(dx, dy))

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


def _spill_cover(floor: Pen, edge: SoftEdge | None) -> tuple[Surface, int]:
    """Copies the strip of the picture above the field, fading from opaque to clear. Also returns its top row."""
    top, bottom = (int(floor.pixel((0, y))[1]) for y in (-SPILL, -2))
    strip = Surface((floor.surface.width, max(bottom - top, 1)), pygame.SRCALPHA)
    strip.blit(floor.surface, (0, -top))
    if edge:
        edge.draw(strip, (0, -top))
    pygame.surfarray.pixels_alpha(strip)[:] = 255 * (1 - np.linspace(0, 1, strip.height) ** 2)
    return strip, top


def _sum(a: Color, b: Color) -> Color:
    return a[0] + b[0], a[1] + b[1], a[2] + b[2]


def _push(rings: Sequence[RippleRing], free: np.ndarray) -> np.ndarray:
    """Returns how far the ripples move each node of the grid, as a complex number. Only `free` ones move."""
    x, y, radius, height = np.array(rings, dtype=np.float32).T[:, :, None]
    away = _NODES[free] - (x + 1j * y)
    distance = np.abs(away) + 12
    nearness = np.maximum(1 - ((distance - radius) / RIPPLE_WIDTH) ** 2, 0) ** 2
    push: np.ndarray = np.zeros_like(_NODES)
    push[free] = (away * (height * nearness / distance)).sum(axis=0)
    return push


def _free_nodes(place: Place) -> np.ndarray:
    """Returns which nodes may move. Those beside the outline or a wall stay, so that no line crosses either."""
    nodes = distance_outside(place.outline, _NODES) < 1 - CELL
    for wall in place.walls:
        local = (_NODES - complex(wall.x, wall.y)) * np.exp(-1j * wall.angle)
        nodes &= (np.abs(local.real) > wall.half_length + CELL) | (np.abs(local.imag) > wall.half_width + CELL)
    return nodes
