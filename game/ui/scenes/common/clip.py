"""A clip: some seconds of anything that can be played, drawn off the screen into a file small enough to send."""

import math
from collections.abc import Callable
from typing import Protocol

import pygame
from msgspec.structs import replace

from game.storage.settings import Settings
from game.ui.gfx.canvas import Canvas

SIZE = (800, 450)
USUAL_SECONDS = 15  # A clip of up to this length stays under `MOST_BYTES`, and a longer one is larger in proportion.
LONGEST_SECONDS = 60
MOST_BYTES = 9_800_000  # Chat programs refuse a file of 10 MB.


class Animation(Protocol):
    """What a clip is made of, such as a kill-cam or a stretch of a replay."""

    def draw(self) -> None: ...

    def update(self, seconds: float) -> None: ...


# Makes the animation afresh, at its start, to be drawn on this canvas with these settings.
MakeAnimation = Callable[[Canvas, Settings], Animation]


class Clip:
    """A clip in the making. It is drawn a picture at a time, so that a window can keep responding."""

    def __init__(self, make: MakeAnimation, settings: Settings, seconds: float, webp: bool = False) -> None:
        from game.ui.gfx import gif  # Pillow takes a while to import.

        steady = replace(settings, quality="high", shake=0.0)  # A shake changes every pixel, and swells the file.
        self.canvas = Canvas(pygame.Surface(SIZE))
        self.canvas.apply(steady)
        self._animation = make(self.canvas, steady)
        self._step = gif.PICTURE_MILLISECONDS / 1000
        self._drawn, self._wanted = 0, max(1, round(seconds / self._step))
        self._most_bytes = MOST_BYTES * max(1.0, seconds / USUAL_SECONDS)
        self._webp = webp
        # A WebP is made from a GIF of the finest grade, and is fitted to the size afterwards.
        self._gif = gif.GifWriter(SIZE, self._wanted, math.inf if webp else self._most_bytes)

    @property
    def progress(self) -> float:
        """The share of the pictures that is drawn."""
        return self._drawn / self._wanted

    def draw_next(self) -> None:
        self.canvas.begin()
        self._animation.draw()
        self.canvas.finish()
        self._gif.add(self.canvas.surface)
        self._animation.update(self._step)
        self._drawn += 1

    def finish(self) -> bytes:
        """Returns the file's bytes, once `progress` is 1."""
        from game.ui.gfx.gif import as_webp

        return as_webp(self._gif.finish(), self._most_bytes) if self._webp else self._gif.finish()
