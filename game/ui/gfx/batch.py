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


class SpriteBatch:
    """A batch knows its sprites by number, and bakes each on first use. When it is full, the older half goes."""

    def __init__(self, bake: Callable[[int, float], Stamp], kinds: int, megabytes: float, blending: int) -> None:
        """`bake` takes a number below `kinds`, and a scale."""
        self._bake = bake
        self._blending = blending
        self._room = megabytes * MEGABYTE
        self._scale = 0.0
        self._draws = self._used = 0
        # Most numbers never come up, so a number gives only a place in the short arrays. Place 0 is for none.
        self._places = np.zeros(kinds, dtype=np.uint16)
        self._numbers = [0]  # By place, for as many as are taken.
        self._sprites = np.empty(1, dtype=object)
        self._corners = np.zeros(1, dtype=complex)
        self._last_drawn = np.zeros(1, dtype=np.intp)

    def draw(self, pen: Pen, numbers: NDArray[np.intp], points: NDArray[np.complex128]) -> None:
        """Draws sprite `numbers[i]` at `points[i]`, which is x + y * 1j in the pen's units."""
        if pen.scale != self._scale:
            self._scale = pen.scale
            self._keep_only([])
        self._draws += 1
        places = self._places[numbers]
        self._last_drawn[places] = self._draws
        if not places.all():
            if self._used > self._room:
                self._make_room()
            for number in set(numbers[places == 0].tolist()):
                self._add(number)
            places = self._places[numbers]
        corners = points * pen.scale + complex(*pen.origin) + self._corners[places]
        pen.surface.fblits(zip(self._sprites[places].tolist(), as_points(corners), strict=True), self._blending)

    def _add(self, number: int) -> None:
        place = len(self._numbers)
        if place == len(self._sprites):  # Doubling is rare. Growing by one would copy them all in most frames.
            self._rearrange([*range(place), *[0] * place])
        self._sprites[place], self._corners[place] = self._bake(number, self._scale)
        self._places[number], self._last_drawn[place] = place, self._draws
        self._numbers.append(number)
        self._used += bytes_of(self._sprites[place])

    def _make_room(self) -> None:
        last_drawn = self._last_drawn[1 : len(self._numbers)]
        on_screen = int(np.count_nonzero(last_drawn == self._draws))
        latest_first = 1 + np.argsort(-last_drawn)
        self._keep_only(latest_first[: max(len(last_drawn) // 2, on_screen)].tolist())

    def _keep_only(self, places: list[int]) -> None:
        self._places[self._numbers] = 0
        self._numbers = [0, *(self._numbers[place] for place in places)]
        self._places[self._numbers[1:]] = 1 + np.arange(len(places))
        self._used = sum(map(bytes_of, self._sprites[places]))
        self._rearrange([0, *places])

    def _rearrange(self, places: list[int]) -> None:
        order = np.array(places)
        self._sprites, self._corners = self._sprites[order], self._corners[order]
        self._last_drawn = self._last_drawn[order]
