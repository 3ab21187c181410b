"""Soft pictures that are worked out as arrays: clouds, ripples of light and the like.

They are small, cover the field whatever the window's size, and are enlarged to fit. Arrays are indexed by x and y.
"""

from collections.abc import Mapping

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from game.content.constants import FIELD_HEIGHT, FIELD_WIDTH
from game.ui.gfx.color import Color
from game.ui.gfx.pen import Pen

Values = NDArray[np.float32]

UNITS_A_PIXEL = 2.5
SIZE = (round(FIELD_WIDTH / UNITS_A_PIXEL), round(FIELD_HEIGHT / UNITS_A_PIXEL))
X = np.linspace(0, FIELD_WIDTH, SIZE[0], dtype=np.float32)[:, None]  # Where each pixel lies on the field.
Y = np.linspace(0, FIELD_HEIGHT, SIZE[1], dtype=np.float32)[None, :]
WIDEST_SMOOTH = 1280  # Pixels. Smoothing is slow, and makes no difference that shows beyond this width.


def clouds(seed: int, weights: Mapping[float, float]) -> Values:
    """Returns smooth noise about 0. `weights` gives the strength of the blotches of each size, in field units."""
    chance, total = np.random.default_rng(seed), np.zeros(SIZE[::-1], np.float32)
    for blotch, weight in weights.items():
        size = (round(FIELD_WIDTH / blotch) + 2, round(FIELD_HEIGHT / blotch) + 2)
        coarse = pygame.image.frombytes(chance.bytes(size[0] * size[1] * 4), size, "RGBX")
        fine = pygame.surfarray.pixels_red(pygame.transform.smoothscale(coarse, SIZE)).T
        total += (fine - np.float32(128)) * np.float32(weight / 128)
    return np.ascontiguousarray(total.T)


def cell_edges(xs: Values, ys: Values, cell: float) -> Values:
    """Returns how far each point is from the nearest edge in a net of uneven cells, as a share of a cell's size."""
    side, across = 96, 4  # The net repeats after so many pixels, and so many cells.
    chance = np.random.default_rng(3)
    centres = (np.indices((across, across)).reshape(2, -1) + chance.uniform(0.1, 0.9, (2, across**2))) * side / across
    gaps = np.abs(np.arange(side)[:, None] - centres[:, None, :])
    dx, dy = np.minimum(gaps, side - gaps).astype(np.float32)
    nearest = np.sort(np.hypot(dx[:, None], dy[None, :]), axis=2)
    tile = (nearest[..., 1] - nearest[..., 0]) * np.float32(across / side)
    step = np.float32(side / across / cell)
    edges: Values = tile[(xs * step).astype(np.int32) % side, (ys * step).astype(np.int32) % side]
    return edges


def colored(values: Values, stops: Mapping[float, Color]) -> Surface:
    """Turns values from 0 to 1 into a picture. `stops` gives the colours of some values, and the rest are blends."""
    channels = [np.interp(np.linspace(0, 1, 256), list(stops), part) for part in zip(*stops.values(), strict=True)]
    indexed = pygame.surfarray.make_surface((values.clip(0, 1) * 255).astype(np.uint8))
    indexed.set_palette(np.transpose(channels).astype(int).tolist())
    picture = Surface(indexed.size, 0, 32)
    picture.blit(indexed)
    return picture


def enlarged(small: Surface, size: tuple[int, int], widest_smooth: int = WIDEST_SMOOTH) -> Surface:
    if size[0] <= widest_smooth:
        return pygame.transform.smoothscale(small, size)
    smooth = pygame.transform.smoothscale(small, (widest_smooth, max(1, size[1] * widest_smooth // size[0])))
    return pygame.transform.scale(smooth, size)


def cover_field(pen: Pen, texture: Surface) -> None:
    """Stretches a texture over the field. Only the part that the pen's surface shows is enlarged."""
    zoom = FIELD_WIDTH * pen.scale / texture.width
    left, top = (-part / zoom for part in pen.origin)
    part = texture.get_rect().clip((left, top, pen.surface.width / zoom + 3, pen.surface.height / zoom + 3))
    if part:
        picture = enlarged(texture.subsurface(part), (int(part.width * zoom) + 1, int(part.height * zoom) + 1))
        pen.surface.blit(picture, (pen.origin[0] + part.x * zoom, pen.origin[1] + part.y * zoom))
