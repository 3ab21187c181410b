"""Hundreds of small sprites in one blit, with no Python run for any one of them. It suits shots, sparks and crowds."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from pygame import Surface

from game.ui.gfx.paths import as_points
from game.ui.gfx.pen import Pen
from game.ui.gfx.sprites import MEGABYTE, bytes_of

# A sprite, and its corner in pixels as seen from the thing that it shows.
Stamp = tuple[Surface, complex]

DROPPED_AT_ONCE = 128  # Dropping thousands would make one frame late.
_FREE = np.iinfo(np.intp).max  # When a place with no sprite was last drawn, so that it is never the oldest.


class SpriteBatch:
    """A batch knows its sprites by number, and bakes each on first use. When full, it drops those longest unused."""

    def __init__(self, bake: Callable[[int, float], Stamp], kinds: int, megabytes: float, blending: int) -> None:
        """`bake` takes a number below `kinds`, and a scale."""
        self._bake = bake
        self._kinds = kinds
        self._blending = blending
        self._room = megabytes * MEGABYTE
        self._draws = 0
        self._start_over(0.0)

    def draw(self, pen: Pen, numbers: NDArray[np.intp], points: NDArray[np.complex128]) -> None:
        """Draws sprite `numbers[i]` at `points[i]`, which is x + y * 1j in the pen's units."""
        if pen.scale != self._scale:
            self._start_over(pen.scale)
        self._draws += 1
        places = self._places.take(numbers)
        self._last_drawn[places] = self._draws
        if np.count_nonzero(places) < len(places):
            self._add(list(set(numbers[places == 0].tolist())))
            places = self._places.take(numbers)
        corners = points * pen.scale + complex(*pen.origin) + self._corners.take(places)
        pen.surface.fblits(zip(self._sprites.take(places).tolist(), as_points(corners), strict=True), self._blending)

    def _start_over(self, scale: float) -> None:
        self._scale = scale
        # Most numbers never come up, so a number gives only a place in the short arrays. Place 0 is for none.
        self._places = np.zeros(self._kinds, dtype=np.uint16)
        self._sprites = np.empty(1, dtype=object)
        self._corners = np.zeros(1, dtype=complex)
        self._numbers, self._bytes, self._last_drawn = np.zeros((3, 1), dtype=np.intp)
        self._free: list[int] = []
        self._used = 0

    def _add(self, numbers: list[int]) -> None:
        while self._used > self._room and self._drop_oldest():
            pass
        while len(self._free) < len(numbers):
            self._grow()
        for number in numbers:
            place = self._free.pop()
            sprite, self._corners[place] = self._bake(number, self._scale)
            size = bytes_of(sprite)
            self._sprites[place], self._bytes[place], self._last_drawn[place] = sprite, size, self._draws
            self._places[number], self._numbers[place] = place, number
            self._used += size

    def _drop_oldest(self) -> bool:
        """Drops some of the sprites that were drawn longest ago, but none in use. Returns whether there were any."""
        (unused,) = np.nonzero(self._last_drawn < self._draws)
        count = min(DROPPED_AT_ONCE, (len(unused) + 3) // 4)
        if not count:
            return False
        oldest = unused[np.argpartition(self._last_drawn[unused], count - 1)[:count]]
        self._used -= int(self._bytes[oldest].sum())
        self._places[self._numbers[oldest]] = 0
        self._sprites[oldest], self._last_drawn[oldest] = None, _FREE
        self._free += oldest.tolist()
        return True

    def _grow(self) -> None:
        """Doubles the short arrays. Growing them by one would copy them all in most frames."""
        size = len(self._sprites)
        self._free += range(size, 2 * size)
        self._sprites = np.append(self._sprites, np.empty(size, dtype=object))
        self._last_drawn = np.append(self._last_drawn, np.full(size, _FREE))
        self._corners, self._numbers, self._bytes = (
            np.tile(array, 2) for array in (self._corners, self._numbers, self._bytes)
        )
