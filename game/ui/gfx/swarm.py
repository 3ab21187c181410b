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
        self._sprites = np.empty(kinds, dtype=object)
        self._corners = np.empty(kinds, dtype=np.complex64)
        self._unbaked = np.ones(kinds, dtype=bool)
        self._scale, self._count = 0.0, 0

    def draw(self, pen: Pen, numbers: NDArray[np.intp], points: NDArray[np.complex128]) -> None:
        """`points` are x + y * 1j, in the pen's units."""
        if pen.scale != self._scale:
            self._scale = pen.scale
            self._keep_only(numbers[:0])
        elif self._count * pen.scale**2 > self._kept:
            self._keep_only(numbers)
        for number in set(numbers[self._unbaked[numbers]].tolist()):
            self._sprites[number], self._corners[number] = self._bake(number, pen.scale)
            self._unbaked[number] = False
            self._count += 1
        corners = points * pen.scale + complex(*pen.origin) + self._corners[numbers]
        pen.surface.fblits(zip(self._sprites[numbers].tolist(), as_points(corners), strict=True), self._blending)

    def _keep_only(self, numbers: NDArray[np.intp]) -> None:
        dropped = ~self._unbaked
        dropped[numbers] = False
        self._sprites[dropped] = None
        self._unbaked |= dropped
        self._count -= int(np.count_nonzero(dropped))
