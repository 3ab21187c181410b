"""The 1600 x 900 view, scaled and letterboxed into a window of any size."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Protocol

import pygame
from pygame import Surface

from game.collision.shapes import Point
from game.ui.gfx.color import BLACK, WHITE, Color, fade, load_palette, mix
from game.ui.gfx.paths import chamfered
from game.ui.gfx.pen import Area, Pen, copy_picture, fill_around
from game.ui.gfx.style import LEVELS, NAMED_LEVELS, AutoQuality

VIEW_WIDTH = 1600
VIEW_HEIGHT = 900
FIELD_CORNER = (40.0, 84.0)  # Where the field lies in the view.
# In Tactics a row of buttons takes the foot of the view, so the field is a little smaller and the feed lies higher.
TURNS_CORNER, TURNS_ZOOM, TURNS_FEED_RISE = (78.0, 84.0), 0.95, 34
FEED_STRIP = pygame.FRect(40, 870, 1520, 28)  # Under the field. No hull can reach it.
SMALLEST = (320, 180)  # A smaller window gets this picture, shrunk, so that no sprite rounds to nothing.


class DisplaySettings(Protocol):
    """The part of the player's settings that a canvas follows."""

    @property
    def palette(self) -> str: ...

    @property
    def quality(self) -> str: ...


class Canvas(Pen):
    """The canvas is the pen for the whole view.

    Draw each frame between `begin` and `finish`. Cover all of the view, because `begin` does not erase the last frame.
    """

    def __init__(self, window: Surface) -> None:
        self.palette = load_palette()
        self.quality = LEVELS[0]
        self._chosen_level: int | None = None
        self._auto_quality = AutoQuality()
        self._backdrop: tuple[object, Surface] | None = None  # What it shows, and its picture.
        self.resize(window)

    def resize(self, window: Surface) -> None:
        self._window = window
        self._window_size = window.size
        fit = min(window.width / VIEW_WIDTH, window.height / VIEW_HEIGHT)
        self._frame = pygame.Rect(0, 0, max(1, round(VIEW_WIDTH * fit)), max(1, round(VIEW_HEIGHT * fit)))
        self._frame.center = window.get_rect().center
        self._shrink = self._wanted_shrink()
        self._draws_on_window = self._shrink == 1 and self._frame.width >= SMALLEST[0] and window.get_bitsize() == 32
        if self._draws_on_window:
            surface = window.subsurface(self._frame)
        else:
            shrunk = (self._frame.width // self._shrink, self._frame.height // self._shrink)
            surface = Surface(max(shrunk, SMALLEST), 0, 32)
        super().__init__(surface, surface.width / VIEW_WIDTH)

    def apply(self, settings: DisplaySettings) -> None:
        self.palette = load_palette(settings.palette)
        self._chosen_level = NAMED_LEVELS.get(settings.quality)

    def report_frame(self, busy_seconds: float) -> None:
        """Tells the automatic quality how long the last frame's work took."""
        if self._chosen_level is None:
            self._auto_quality.report(busy_seconds)

    def to_view(self, pixel: Point) -> Point:
        """Converts a pixel of the window, such as the mouse's, to view units."""
        units = VIEW_WIDTH / self._frame.width
        return (pixel[0] - self._frame.x) * units, (pixel[1] - self._frame.y) * units

    def begin(self) -> None:
        self.quality = LEVELS[self._auto_quality.level if self._chosen_level is None else self._chosen_level]
        # pygame resizes the window's surface in place, and a subsurface would keep pointing at its old pixels.
        if self._draws_on_window or self._window.size != self._window_size or self._shrink != self._wanted_shrink():
            self.resize(self._window)

    def clear(self) -> None:
        self.surface.fill(self.palette.background)

    def show_backdrop(self, subject: object, paint: Callable[[], Surface]) -> None:
        """Covers the view with a still picture, which is painted again only for a new `subject`, palette or size.

        It is as large as the window, so only the latest is kept.
        """
        wanted = (subject, self.palette, self.surface.size)
        if self._backdrop is None or self._backdrop[0] != wanted:
            self.forget_backdrop()
            self._backdrop = wanted, paint()
        copy_picture(self._backdrop[1], self.surface)

    @contextmanager
    def unseen(self) -> Iterator[None]:
        """Whatever is drawn meanwhile changes no pixel, but has its sprites baked."""
        self.surface.set_clip((0, 0, 0, 0))
        try:
            yield
        finally:
            self.surface.set_clip(None)

    def forget_backdrop(self) -> None:
        self._backdrop = None

    def finish(self) -> None:
        """Scales the picture into the window if it was drawn at another size, and paints the black bars."""
        window, frame = self._window, self._frame
        if not self._draws_on_window:
            if window.get_bitsize() == 32:
                pygame.transform.scale(self.surface, frame.size, window.subsurface(frame))
            else:
                window.blit(pygame.transform.scale(self.surface, frame.size), frame)
        fill_around(window, frame, BLACK)

    def panel(self, rect: Area, color: Color, fill_alpha: float = 0.1) -> None:
        """Draws a pane of dark glass that is edged with `color` and tinted with `fill_alpha` of it."""
        left, top, width, height = (round(measure * self.scale) / self.scale for measure in rect)
        outline = chamfered((left, top, width, height), 12)
        self.polygon(outline, mix(self.palette.background, color, fill_alpha), 0.9)
        self.lines(outline, mix(self.palette.background, color, 0.7), 1.5, closed=True)
        reach = min(26, width / 4, height / 4)
        for (x0, y0), (x1, y1), step in ((outline[0], outline[1], reach), (outline[4], outline[5], -reach)):
            self.lines([(x0, y0 + step), (x0, y0), (x1, y1), (x1 + step, y1)], color, 3)

    def dim(self, amount: float) -> None:
        """Darkens all that is drawn so far: 0 leaves it, and 1 is black."""
        if amount > 0:
            self.surface.fill(fade(WHITE, 1 - amount), special_flags=pygame.BLEND_RGB_MULT)

    def _wanted_shrink(self) -> int:
        return math.ceil(self._frame.height / self.quality.tallest)
