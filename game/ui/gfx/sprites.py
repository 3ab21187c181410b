"""Bakes and caches glowing sprites. Blitting a sprite with its own glow costs far less than blurring a frame."""

import ctypes
import math
import sys
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable
from functools import wraps
from itertools import pairwise
from typing import ParamSpec

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from game.collision.shapes import Point
from game.ui.gfx.color import Color
from game.ui.gfx.paths import Stroke

Floats = NDArray[np.floating]
Arguments = ParamSpec("Arguments")
Bake = Callable[Arguments, Surface]

DISTANCES_AT_ONCE = 2**14  # From every pixel to every stroke of a large icon would take a hundred megabytes.
LEAST_SOLID = 90  # Of 255 for alpha.
MEGABYTE = 2**20
SURFACE_OVERHEAD = 600  # Bytes that a surface and its key take besides the pixels.

_clearers: list[Callable[[], None]] = []  # One for each cache.


def baked(megabytes: float, lasting: bool = False) -> Callable[[Bake[Arguments]], Bake[Arguments]]:
    """Caches the sprites that a function returns, dropping the least recently used when they exceed `megabytes`.

    `lru_cache` counts entries, which fails here because a sprite's size follows the window's. The newest is always
    kept. A `lasting` cache is for what every screen needs, and is left alone by `drop_sprites`.
    """

    def decorate(bake: Bake[Arguments]) -> Bake[Arguments]:
        kept: OrderedDict[Hashable, Surface] = OrderedDict()
        used = 0

        @wraps(bake)
        def fetch(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Surface:
            nonlocal used
            key = (args, *kwargs.items()) if kwargs else args
            sprite = kept.get(key)
            if sprite is not None:
                kept.move_to_end(key)
                return sprite
            sprite = kept[key] = bake(*args, **kwargs)
            used += bytes_of(sprite)
            while used > megabytes * MEGABYTE and len(kept) > 1:
                used -= bytes_of(kept.popitem(last=False)[1])
            return sprite

        def clear() -> None:
            nonlocal used
            kept.clear()
            used = 0

        if not lasting:
            _clearers.append(clear)
        return fetch

    return decorate


def drop_sprites() -> None:
    """Makes room for a new floor and its sprites. The old ones are of another arena or scale, and seldom come again."""
    for clear in _clearers:
        clear()
    give_back_pages()


def give_back_pages() -> None:
    """Returns freed memory to the system. Call it after freeing many sprites, or pictures as large as the window.

    glibc keeps the pages, though what comes next is of another size and goes elsewhere, so memory would creep up.
    """
    if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "malloc_trim"):
        libc.malloc_trim(0)


def bytes_of(sprite: Surface) -> int:
    whole = sprite.get_abs_parent()  # A subsurface keeps all of it alive.
    return whole.width * whole.height * 4 + SURFACE_OVERHEAD


def from_light(light: Floats, cover: Floats | None = None) -> Surface:
    """Makes a sprite from an array of colours, 0 to 255, indexed by x, y and channel.

    Without `cover` it is meant to be added to the picture. With `cover`, 0 to 1, it is premultiplied and hides that
    share of what is below.
    """
    sprite = Surface(light.shape[:2], 0 if cover is None else pygame.SRCALPHA, 32)
    pixels, levels = pygame.surfarray.pixels3d(sprite), np.minimum(light, 255).astype(np.uint8)
    for channel in range(3):  # NumPy is several times slower if it copies three bytes at a time.
        pixels[..., channel] = levels[..., channel % levels.shape[2]]
    if cover is not None:
        # Some of pygame's blitters skip a pixel whose alpha is 0, and its glow with it.
        pygame.surfarray.pixels_alpha(sprite)[:] = 1 + cover * 254
    return sprite


def stroke_distance(strokes: Iterable[Stroke], size: tuple[int, int], every: int = 1) -> Floats:
    """Returns the distance from each pixel's centre to the nearest stroke.

    It is measured at `every` so many pixels, and interpolated between them. That is true beside a straight line, and
    wrong only within so many pixels of the line itself.
    """
    xs, ys = (np.arange(0.5, side + every - 1, every, dtype=np.float32) for side in size)
    pixels = np.ones((3, xs.size, ys.size), np.float32)
    pixels[0], pixels[1] = xs[:, None], ys
    points = pixels.reshape(3, -1)  # Each column is x, y, 1.
    segments = np.array([_axes_of(a, b) for stroke in strokes for a, b in pairwise(stroke)], np.float32)
    squared = np.full(points.shape[1], np.inf, np.float32)
    at_once = max(1, DISTANCES_AT_ONCE // max(squared.size, 1))
    for first in range(0, len(segments), at_once):
        some = segments[first : first + at_once]
        past_the_end, across = np.maximum(np.abs(some[:, 0:3] @ points) - some[:, 6:], 0), some[:, 3:6] @ points
        squared = np.minimum(squared, (past_the_end**2 + across**2).min(axis=0))
    distance: Floats = np.sqrt(squared).reshape(xs.size, ys.size)
    return distance if every == 1 else _stretched(_stretched(distance.T, size[1], every).T, size[0], every)


def _stretched(rows: Floats, count: int, every: int) -> Floats:
    """Interpolates `count` rows, of which those given are one in `every`."""
    shares = (np.arange(every, dtype=np.float32) / every)[:, None]
    between = rows[:, None] + np.diff(rows, axis=0, append=rows[-1:])[:, None] * shares
    return between.reshape(-1, rows.shape[1])[:count]


def _axes_of(a: Point, b: Point) -> tuple[float, ...]:
    """Returns the factors of x, y and 1 that measure from a segment's middle along and across it, then its reach."""
    angle, x, y = math.atan2(b[1] - a[1], b[0] - a[0]), (a[0] + b[0]) / 2, (a[1] + b[1]) / 2
    cos, sin = math.cos(angle), math.sin(angle)
    return cos, sin, -x * cos - y * sin, -sin, cos, x * sin - y * cos, math.dist(a, b) / 2


def neon(strokes: Iterable[Stroke], size: tuple[int, int], width: float, halo: float) -> Surface:
    """White strokes, exactly smooth at any width, with a glow that reaches `halo` pixels."""
    inside = width / 2 - stroke_distance(strokes, size, every=max(1, int(width / 8)))
    cover, near = (inside + 0.5).clip(0, 1), (1 + inside / halo).clip(0, 1)
    return from_light(255 * np.maximum(cover, 0.26 * near * near * near)[..., None], cover)


def tinted(white: Surface, color: Color, opacity: int = 255) -> Surface:
    """Returns a coloured copy of a white sprite."""
    sprite = white.copy()
    sprite.fill((*(part * opacity // 255 for part in color), 255), special_flags=pygame.BLEND_RGBA_MULT)
    if opacity < 255:
        sprite.fill((255, 255, 255, opacity), special_flags=pygame.BLEND_RGBA_MULT)
    return sprite


def tinted_light(white: Surface, color: Color) -> Surface:
    """Like `tinted`, for a sprite that has no alpha. It takes half the time of a copy."""
    sprite = Surface(white.size, 0, 32)
    sprite.fill(color)
    sprite.blit(white, (0, 0), None, pygame.BLEND_RGB_MULT)
    return sprite


def blurred(source: Surface, radius: float) -> Surface:
    """Blurs a picture widely. It is shrunk first and enlarged afterwards, which makes that cheap."""
    shrink = max(1.0, radius / 3)
    small = pygame.transform.smoothscale(source, [max(2, round(side / shrink)) for side in source.size])
    return pygame.transform.smoothscale(pygame.transform.box_blur(pygame.transform.box_blur(small, 1), 2), source.size)


def turned(master: Surface, angle: float, zoom: float = 0.5) -> Surface:
    """Rotates and shrinks a master, which is a sprite drawn at twice its size so that it stays sharp when turned."""
    return padded(pygame.transform.rotozoom(master, -math.degrees(angle), zoom))


def padded(sprite: Surface) -> Surface:
    """Widens a sprite to a multiple of eight pixels. pygame blends eight at once, and leftovers double the time."""
    if sprite.width % 8 == 0:
        return sprite
    wider = Surface((max(8, (sprite.width + 6) // 8 * 8), sprite.height), pygame.SRCALPHA)
    wider.blit(sprite, ((wider.width - sprite.width) // 2, 0), special_flags=pygame.BLEND_RGBA_MAX)
    return wider


def trimmed(sprite: Surface) -> Surface:
    """The lit part of a padded sprite, as a subsurface."""
    pixels, visible = pygame.surfarray.pixels2d(sprite), np.uint32(0xF8F8F8F8)
    (xs,), (ys,) = ((np.bitwise_or.reduce(pixels, axis) & visible).nonzero() for axis in (1, 0))
    if not xs.size:
        return sprite.subsurface(sprite.get_rect())
    left, top = xs.item(0), ys.item(0)
    width = (xs.item(-1) - left + 8) // 8 * 8
    return sprite.subsurface((min(left, sprite.width - width), top, width, ys.item(-1) - top + 1))


def cut_out(sprite: Surface) -> Surface:
    """The solid part of a premultiplied sprite, with no glow, for a plain blit at a third of the cost.

    Its rim is blended with black ahead of time, which looks smooth on the dark floor and like an outline elsewhere.
    """
    solid = Surface(sprite.size, 0, 32)
    pixels = pygame.surfarray.array2d(sprite).view(np.uint32)
    pygame.surfarray.blit_array(solid, np.where(pixels >> 24 >= LEAST_SOLID, pixels & 0xFFFFFF | 1, 0))
    solid.set_colorkey(0, pygame.RLEACCEL)
    return solid


@baked(7)
def white_glow(radius: int) -> Surface:
    if radius > 48:
        return pygame.transform.smoothscale(white_glow(48), (radius * 2, radius * 2))
    axis = np.linspace(-1, 1, radius * 2)
    squared = axis[:, None] ** 2 + axis[None, :] ** 2
    return from_light((255 * np.clip(1 - squared, 0, 1) ** 2 / (1 + 9 * squared))[..., None])


def _glow(radius: int, color: Color) -> Surface:
    """Makes a round glow. The rim that is too dim to show is cut off, which spares up to half the pixels."""
    white, cut = white_glow(radius), 0
    while cut + 4 < radius and white.get_at((cut + 3, radius)).r * max(color) < 255:
        cut += 4  # Rows stay a multiple of eight pixels.
    return tinted_light(white.subsurface((cut, cut, 2 * (radius - cut), 2 * (radius - cut))), color)


# In one cache, the few large glows of an explosion would push out all the small ones.
small_glow, large_glow = baked(4)(_glow), baked(5)(_glow)


@baked(1)
def dot_sprite(radius: float, color: Color) -> Surface:
    axis = np.arange(-math.ceil(radius), math.ceil(radius) + 1)
    return from_light(np.clip(radius + 0.5 - np.hypot(axis[:, None], axis), 0, 1)[..., None] * np.array(color))
