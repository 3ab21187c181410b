"""Hundreds of small sprites in one blit, with no Python run for any one of them. It suits shots and sparks."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from pygame import Surface

from game.ui.gfx.paths import as_points
from game.ui.gfx.pen import Pen

# A sprite, and its corner in pixels as seen from the thing that it shows.
Stamp = tuple[Surface, complex]


class Swarm:
    """Sprites by number, each baked on first use."""

    def __init__(self, bake: Callable[[int, float], Stamp], kinds: int, kept: int, blending: int) -> None:
        """`bake` takes a number below `kinds`, and a scale. `kept` is how many sprites to hold at a scale of 1."""
        self._bake = bake
        self._blending = blending
        self._kept = kept
        self._scale = 0.0
        # Most numbers never come up, so a number gives only a place in the two short arrays. Place 0 is for none.
        self._places = np.zeros(kinds, dtype=np.uint16)
        self._sprites, self._corners = np.empty(1, dtype=object), np.zeros(1, dtype=complex)

    def draw(self, pen: Pen, numbers: NDArray[np.intp], points: NDArray[np.complex128]) -> None:
        """`points` are x + y * 1j, in the pen's units."""
        if pen.scale != self._scale:
            self._scale = pen.scale
            self._keep_only(numbers[:0])
        elif len(self._sprites) * max(pen.scale, 0.5) ** 2 > self._kept:
            self._keep_only(numbers)
        if not (places := self._places[numbers]).all():
            self._add(list(set(numbers[places == 0].tolist())))
            places = self._places[numbers]
        corners = points * pen.scale + complex(*pen.origin) + self._corners[places]
        pen.surface.fblits(zip(self._sprites[places].tolist(), as_points(corners), strict=True), self._blending)

    def _add(self, numbers: list[int]) -> None:
        sprites, corners = zip(*(self._bake(number, self._scale) for number in numbers), strict=True)
        self._places[numbers] = len(self._sprites) + np.arange(len(numbers))
        self._sprites = np.concatenate((self._sprites, np.fromiter(sprites, dtype=object)))
        self._corners = np.concatenate((self._corners, corners))

    def _keep_only(self, numbers: NDArray[np.intp]) -> None:
        kept = np.unique(numbers[self._places[numbers] > 0])
        places = np.append(0, self._places[kept])
        self._sprites, self._corners = self._sprites[places], self._corners[places]
        self._places[:] = 0
        self._places[kept] = 1 + np.arange(len(kept))
