"""The pen, which draws shapes, lights and text on a surface."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Literal

import pygame
from pygame import Surface, draw, gfxdraw
from pygame.surfarray import pixels2d

from game.collision.shapes import Point
from game.ui.gfx import lettering
from game.ui.gfx.color import WHITE, Color, fade
from game.ui.gfx.paths import arc, place, strip
from game.ui.gfx.sprites import baked, dot_sprite, large_glow, small_glow

Align = Literal["left", "center", "right"]
Area = tuple[float, float, float, float]  # Left, top, width, height.

WIDEST_PLAIN_LINE = 3  # Pixels. pygame cuts a line's ends along an axis, which shows on anything wider.
LONG_LINE = 16  # In widths. On a longer line such ends go unnoticed, and a plain one takes half the time.
DASH_SHARE = 0.55  # The rest of a dashed line is gaps.
SMALL_GLOW = 96  # Pixels.
LARGEST_GLOW = 320  # Pixels. A zoomed explosion would otherwise bake a sprite larger than the window.


def fill_around(surface: Surface, hole: pygame.Rect, color: Color) -> None:
    width, height = surface.size
    surface.fill(color, (0, 0, width, hole.top))
    surface.fill(color, (0, hole.bottom, width, height - hole.bottom))
    surface.fill(color, (0, 0, hole.left, height))
    surface.fill(color, (hole.right, 0, width - hole.right, height))


def copy_picture(picture: Surface, surface: Surface, corner: tuple[int, int] = (0, 0)) -> pygame.Rect:
    """Blits a large, opaque picture that is about to be drawn on, and returns the area that it covers.

    SDL's own copy writes past the processor's cache, so all that is drawn afterwards takes twice as long. NumPy's
    leaves the pixels in the cache.
    """
    area = picture.get_rect(topleft=corner).clip(surface.get_clip())
    if not area or picture.get_masks() != surface.get_masks():
        return surface.blit(picture, corner)
    pixels2d(surface.subsurface(area))[:] = pixels2d(picture.subsurface(area.move(-corner[0], -corner[1])))
    return area


class Pen:
    """A pen draws smooth shapes through a scale and an offset, so its callers work in units and never in pixels.

    `moved` makes a pen with another origin and zoom, which is all that a camera is in this game.
    """

    def __init__(self, surface: Surface, scale: float, origin: Point = (0.0, 0.0)) -> None:
        """`scale` is pixels for each unit, and `origin` is the pixel at which (0, 0) lies."""
        self.surface = surface
        self.scale = scale
        self.origin = origin

    def moved(self, origin: Point, zoom: float = 1.0) -> "Pen":
        """Returns a pen on the same surface whose (0, 0) lies at the point `origin` of this one."""
        return Pen(self.surface, self.scale * zoom, self.pixel(origin))

    def pixel(self, point: Point) -> Point:
        return point[0] * self.scale + self.origin[0], point[1] * self.scale + self.origin[1]

    def pixels(self, points: Sequence[Point]) -> list[Point]:
        scale, (left, top) = self.scale, self.origin
        return [(x * scale + left, y * scale + top) for x, y in points]

    def line(self, a: Point, b: Point, color: Color, width: float = 2) -> None:
        scale, (left, top) = self.scale, self.origin
        thickness = int(width * scale + 0.5) or 1
        start, end = (a[0] * scale + left, a[1] * scale + top), (b[0] * scale + left, b[1] * scale + top)
        if thickness <= WIDEST_PLAIN_LINE:
            draw.aaline(self.surface, color, start, end, thickness)
        else:
            _wide_line(self.surface, color, start, end, width * scale)

    def lines(self, points: Sequence[Point], color: Color, width: float = 2, closed: bool = False) -> None:
        self._lines(self.pixels(points), color, width, closed)

    def shape(
        self, points: Sequence[Point], center: Point, angle: float, color: Color, width: float, closed: bool = False
    ) -> None:
        """Draws lines through points that are given about (0, 0), turned by `angle` and moved to `center`."""
        self._lines(place(points, self.pixel(center), angle, self.scale), color, width, closed)

    def _lines(self, pixels: list[Point], color: Color, width: float, closed: bool) -> None:
        if len(pixels) < 2:
            return
        surface, thickness = self.surface, int(width * self.scale + 0.5)
        if thickness <= 1:
            draw.aalines(surface, color, closed, pixels)
            return
        if closed:
            pixels.append(pixels[0])
        if thickness <= WIDEST_PLAIN_LINE:
            for a, b in pairwise(pixels):
                draw.aaline(surface, color, a, b, thickness)
            return
        for a, b in pairwise(pixels):
            _wide_line(surface, color, a, b, width * self.scale)
        for x, y in pixels[1 : None if closed else -1]:
            draw.aacircle(surface, color, (x + 0.5, y + 0.5), (width * self.scale - 1) / 2)

    def outline(self, points: Sequence[Point], color: Color) -> None:
        """Draws the thinnest line round a long shape, such as a beam.

        `gfxdraw` takes half the time, but rounds corners to whole pixels, which would make a small shape wobble.
        """
        if int(self.scale + 0.5) > 1:
            self.lines(points, color, 1, closed=True)
        else:
            gfxdraw.aapolygon(self.surface, [(round(x), round(y)) for x, y in self.pixels(points)], color)

    def dashed(self, a: Point, b: Point, color: Color, width: float = 2, period: float = 14, shift: float = 0) -> None:
        """Draws dashes that march toward `b` as `shift` grows. All but the first and the last are one sprite."""
        if not (length := math.dist(a, b)):
            return
        dx, dy, dash = (b[0] - a[0]) / length, (b[1] - a[1]) / length, period * DASH_SHARE
        first = shift % period - period
        count = math.ceil((length - first) / period)
        for at in {first, first + (count - 1) * period}:  # These may be cut short.
            if (start := max(at, 0)) < (end := min(at + dash, length)):
                self.line((a[0] + dx * start, a[1] + dy * start), (a[0] + dx * end, a[1] + dy * end), color, width)
        if count > 2:
            dx, dy, middle = dx * self.scale, dy * self.scale, first + dash / 2
            sprite = _dash(round(dx * dash), round(dy * dash), width * self.scale, color)
            x, y = self.pixel(a)
            x, y = x + dx * middle + 0.5 - sprite.width // 2, y + dy * middle + 0.5 - sprite.height // 2
            dx, dy = dx * period, dy * period
            corners = [(sprite, (x + dx * i, y + dy * i)) for i in range(1, count - 1)]
            self.surface.fblits(corners, pygame.BLEND_PREMULTIPLIED)

    def fill(self, points: Sequence[Point], color: Color) -> None:
        """Fills a polygon and leaves its edges rough, as smoothing a long edge costs more than filling the inside."""
        draw.polygon(self.surface, color, [(x + 0.5, y + 0.5) for x, y in self.pixels(points)])

    def polygon(self, points: Sequence[Point], color: Color, alpha: float = 1) -> None:
        if len(points) < 3 or alpha <= 0:
            return
        corners = self.pixels(points)
        if alpha >= 1:
            # pygame truncates a fill's corners; rounded, the fill ends under the smooth outline.
            draw.polygon(self.surface, color, [(x + 0.5, y + 0.5) for x, y in corners])
            draw.aalines(self.surface, color, True, corners)
            return
        xs, ys = zip(*corners, strict=True)
        area = pygame.Rect(min(xs), min(ys), max(xs) - min(xs) + 2, max(ys) - min(ys) + 2).clip(self.surface.get_clip())
        if area:
            film = Surface(area.size, pygame.SRCALPHA)
            local = [(x - area.x + 0.5, y - area.y + 0.5) for x, y in corners]
            draw.polygon(film, (*fade(color, alpha), int(alpha * 255)), local)
            self.surface.blit(film, area, special_flags=pygame.BLEND_PREMULTIPLIED)

    def circle(self, center: Point, radius: float, color: Color, width: float = 2) -> None:
        """Draws a ring whose line is centred on `radius`, or a disc if `width` is 0."""
        x, y = self.pixel(center)
        thickness = width and (int(width * self.scale + 0.5) or 1)
        outer = max(1.0, radius * self.scale + thickness / 2)
        draw.aacircle(self.surface, color, (x + 0.5, y + 0.5), outer, int(thickness))

    def arc(self, center: Point, radius: float, start: float, sweep: float, color: Color, width: float = 2) -> None:
        """Draws an arc as several thin ones side by side, since a chain of short wide lines would show its joints."""
        if radius <= 0:
            return
        count = max(1, round(width * self.scale * 1.2))
        radius *= self.scale
        rim, (x, y) = arc((0, 0), radius, start, sweep), self.pixel(center)
        for i in range(count):
            scale = 1 + (i - (count - 1) / 2) * 0.65 / radius
            draw.aalines(self.surface, color, False, [(x + dx * scale, y + dy * scale) for dx, dy in rim])

    def glow(self, center: Point, radius: float, color: Color) -> None:
        """Adds a soft light."""
        sprite, size = self._light(radius, color)
        x, y = self.pixel(center)
        self.surface.blit(sprite, (x - size + 1, y - size + 1), None, pygame.BLEND_RGB_ADD)

    def glows(self, centers: Sequence[Point], radius: float, color: Color) -> None:
        sprite, size = self._light(radius, color)
        scale, left, top = self.scale, self.origin[0] - size + 1, self.origin[1] - size + 1
        self.surface.fblits([(sprite, (x * scale + left, y * scale + top)) for x, y in centers], pygame.BLEND_RGB_ADD)

    def dots(self, centers: Sequence[Point], radius: float, color: Color) -> None:
        """Adds small discs of light."""
        sprite = dot_sprite(radius * self.scale, color)
        scale, (left, top) = self.scale, (part + 1 - sprite.width / 2 for part in self.origin)
        self.surface.fblits([(sprite, (x * scale + left, y * scale + top)) for x, y in centers], pygame.BLEND_RGB_ADD)

    def shade(self, center: Point, radius: float) -> None:
        """Darkens a round area with a soft edge."""
        sprite, size = self._light(radius, WHITE)
        x, y = self.pixel(center)
        self.surface.fblits([(sprite, (x - size + 1, y - size + 1))] * 2, pygame.BLEND_RGB_SUB)

    def _light(self, radius: float, color: Color) -> tuple[Surface, int]:
        """Returns a glow and its half width. Sizes and colours are rounded, so a fading light reuses sprites."""
        size = _rounded_glow(int(radius * self.scale))
        glow = large_glow if size > SMALL_GLOW else small_glow
        sprite = glow(size, (color[0] & 0xF8, color[1] & 0xF8, color[2] & 0xF8))
        return sprite, sprite.width // 2

    def wash(self, top_left: Point, bottom_right: Point, color: Color) -> None:
        """Adds an even light to an upright rectangle."""
        left, top, right, bottom = (round(part) for corner in (top_left, bottom_right) for part in self.pixel(corner))
        area = pygame.Rect(left, top, right - left, bottom - top).clip(self.surface.get_clip())
        self.surface.fill(color, area, pygame.BLEND_RGB_ADD)

    def stamp(self, sprite: Surface, center: Point) -> None:
        """Blits a premultiplied sprite by its centre."""
        (x, y), (width, height) = self.pixel(center), sprite.size
        self.surface.blit(sprite, (x + 1 - width / 2, y + 1 - height / 2), None, pygame.BLEND_PREMULTIPLIED)

    def stamps(self, sprite: Surface, centers: Sequence[Point]) -> None:
        scale, left, top = self.scale, self.origin[0] + 1 - sprite.width / 2, self.origin[1] + 1 - sprite.height / 2
        corners = [(sprite, (x * scale + left, y * scale + top)) for x, y in centers]
        self.surface.fblits(corners, pygame.BLEND_PREMULTIPLIED)

    def add(self, sprite: Surface, center: Point) -> None:
        """Adds a sprite's light, by its centre."""
        (x, y), (width, height) = self.pixel(center), sprite.size
        self.surface.blit(sprite, (round(x - width / 2), round(y - height / 2)), None, pygame.BLEND_RGB_ADD)

    def text(
        self,
        string: str,
        at: Point,
        size: float,
        color: Color,
        align: Align = "left",
        max_width: float | None = None,
        alpha: float = 1,
    ) -> None:
        """Draws one line whose capitals are `size` tall, with their middle at `at`. It shrinks to fit `max_width`."""
        if not string or alpha <= 0:
            return
        height, lead = _fit_text(string, size, self.scale, align, max_width)
        sprite = lettering.text_sprite(string, height, color, min(255, int(alpha * 255) | 15))
        x, y = self.pixel(at)
        corner = (round(x - lead), round(y - sprite.height / 2))
        self.surface.blit(sprite, corner, None, pygame.BLEND_PREMULTIPLIED)

    def caption(self, string: str, center: Point, size: float, color: Color, alpha: float = 1) -> None:
        """Draws text with a dark outline, which can be read over anything and hides next to nothing."""
        if string and alpha > 0:
            height, _ = _fit_text(string, size, self.scale, "center", None)
            self.stamp(lettering.caption_sprite(string, height, color, min(255, int(alpha * 255) | 31)), center)

    text_width = staticmethod(lettering.text_width)
    wrap = staticmethod(lettering.wrap)


def _wide_line(surface: Surface, color: Color, start: Point, end: Point, width: float) -> None:
    """Draws a line that is wider than WIDEST_PLAIN_LINE. All is in pixels."""
    run, rise = abs(end[0] - start[0]), abs(end[1] - start[1])
    if (along := max(run, rise)) > LONG_LINE * int(width + 0.5):  # pygame measures the width along an axis too.
        draw.aaline(surface, color, start, end, round(width * math.hypot(run, rise) / along))
        return
    # A fill snaps to whole pixels, so its long edges lie under lines wide enough to hide that.
    a, b, c, d = corners = strip(start, end, width / 2 - 1)
    draw.polygon(surface, color, [(x + 0.5, y + 0.5) for x, y in corners])
    for tail, head in ((d, a), (a, b), (b, c), (c, d)):
        draw.aaline(surface, color, tail, head, 2)


@lru_cache(2 * LARGEST_GLOW)
def _rounded_glow(radius: int) -> int:
    radius = min(radius or 1, LARGEST_GLOW)
    step = 1 << max(2, (radius // 8).bit_length())  # A power of two, from 4 up, that grows with the size.
    return (radius + 1) // step * step if radius >= 7 else radius


@baked(0.5)
def _dash(run: int, rise: int, width: float, color: Color) -> Surface:
    """Draws a short line through the middle of a sprite. pygame leaves smooth edges premultiplied."""
    x, y = int((abs(run) + width) / 2) + 2, int((abs(rise) + width) / 2) + 2
    pen = Pen(Surface((2 * x, 2 * y), pygame.SRCALPHA), 1, (x, y))
    pen.line((-run / 2, -rise / 2), (run / 2, rise / 2), color, width)
    return pen.surface


def sprite_pen(half_size: Point, scale: float) -> Pen:
    """A pen at the centre of a new, black surface, for a drawing that `Pen.add` will show many times."""
    x, y = 4 * math.ceil(half_size[0] * scale / 4), math.ceil(half_size[1] * scale)
    return Pen(Surface((2 * x, 2 * y), 0, 32), scale, (x, y))


def text_height(size: float, scale: float) -> float:
    """Returns the height of the capitals in pixels. It is rounded down to a half, so that sizes share their glyphs."""
    return max(1.0, math.floor(size * scale * 2) / 2)


@lru_cache(512)
def _fit_text(string: str, size: float, scale: float, align: Align, max_width: float | None) -> tuple[float, float]:
    """Returns, in pixels, the height of the capitals and how far left of its anchor the text's sprite begins."""
    width = lettering.text_width(string, size)
    if max_width is not None and width > max_width > 0:
        size *= max_width / width
    height = text_height(size, scale)
    before_anchor = lettering.text_width(string, height) * {"left": 0, "center": 0.5, "right": 1}[align]
    return height, before_anchor + lettering.margin(height)
