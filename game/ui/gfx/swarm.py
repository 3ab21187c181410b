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

_ENTRY = np.dtype([("number", np.intp), ("corner", complex), ("bytes", np.intp), ("last_drawn", np.intp)])


class Swarm:
    """Sprites by number, each baked on first use. When it is full, the half that was drawn longest ago goes."""

    def __init__(self, bake: Callable[[int, float], Stamp], kinds: int, megabytes: float, blending: int) -> None:
        """`bake` takes a number below `kinds`, and a scale."""
        self._bake = bake
        self._blending = blending
        self._room = megabytes * MEGABYTE
        self._scale = 0.0
        self._draws = 0
        # Most numbers never come up, so a number gives only a place in the two short arrays. Place 0 is for none.
        self._places = np.zeros(kinds, dtype=np.uint16)
        self._sprites, self._entries = np.empty(1, dtype=object), np.zeros(1, dtype=_ENTRY)

    def draw(self, pen: Pen, numbers: NDArray[np.intp], points: NDArray[np.complex128]) -> None:
        """`points` are x + y * 1j, in the pen's units."""
        if pen.scale != self._scale:
            self._scale = pen.scale
            self._keep_only(numbers[:0])
        self._draws += 1
        places = self._places[numbers]
        self._entries["last_drawn"][places] = self._draws
        if not places.all():
            self._add(list(set(numbers[places == 0].tolist())))
            places = self._places[numbers]
        corners = points * pen.scale + complex(*pen.origin) + self._entries["corner"][places]
        pen.surface.fblits(zip(self._sprites[places].tolist(), as_points(corners), strict=True), self._blending)

    def _add(self, numbers: list[int]) -> None:
        if self._entries["bytes"].sum() > self._room:
            self._make_room()
        sprites, corners = zip(*(self._bake(number, self._scale) for number in numbers), strict=True)
        entries = zip(numbers, corners, map(bytes_of, sprites), [self._draws] * len(numbers), strict=True)
        self._places[numbers] = len(self._sprites) + np.arange(len(numbers))
        self._sprites = np.concatenate((self._sprites, np.fromiter(sprites, dtype=object)))
        self._entries = np.concatenate((self._entries, np.fromiter(entries, dtype=_ENTRY)))

    def _make_room(self) -> None:
        latest_first = 1 + np.argsort(-self._entries["last_drawn"][1:])
        entries = self._entries[latest_first]
        on_screen = entries["last_drawn"] == self._draws
        self._keep_only(latest_first[on_screen | (entries["bytes"].cumsum() <= self._room / 2)])

    def _keep_only(self, places: NDArray[np.intp]) -> None:
        self._places[self._entries["number"]] = 0
        self._places[self._entries["number"][places]] = 1 + np.arange(len(places))
        places = np.append(0, places)
        self._sprites, self._entries = self._sprites[places], self._entries[places]
