"""Fades the scenery into the dark at the edge of the picture, for a camera that can see past it.

The fight's own camera shows the scenery up to the window's sides, the HUD and the feed, so it ends there. A close-up
or a wider view would show that as a hard cut through the stands.
"""

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface

from game.content.constants import FIELD_WIDTH
from game.ui.field.venues.scenery import BOTTOM, TOP, Place
from game.ui.field.venues.stands import MARGIN, RIM
from game.ui.gfx.pen import Pen

DEPTH = 70.0  # How far in from the edge the fading begins.
CLEAR = (0, 0, 0, 0)


class SoftEdge:
    """Four strips of shade, which lie over the baked picture. They cannot be baked into it, as the crowd moves."""

    def __init__(self, pen: Pen, place: Place) -> None:
        """`pen` is in field units."""
        (width, height), scale = pen.surface.size, pen.scale
        across = _darkness((np.arange(width) - pen.origin[0]) / scale, -MARGIN, FIELD_WIDTH + MARGIN)
        down = _darkness((np.arange(height) - pen.origin[1]) / scale, TOP, BOTTOM)
        shade = Surface((width, height), pygame.SRCALPHA)
        shade.fill(place.palette.background)
        pygame.surfarray.pixels_alpha(shade)[:] = np.maximum(across[:, None], down)
        floor = pen.pixels(place.outline)
        pygame.draw.polygon(shade, CLEAR, floor)
        pygame.draw.lines(shade, CLEAR, True, floor, round(RIM * scale))

        left, right, upper, lower = -DEPTH, FIELD_WIDTH + DEPTH, TOP + DEPTH, BOTTOM - DEPTH
        self._strips: list[tuple[Surface, Rect]] = []
        for corners in (
            ((left, TOP - RIM), (right, upper)),
            ((left, lower), (right, BOTTOM + RIM)),
            ((left, upper), (DEPTH - MARGIN, lower)),
            ((FIELD_WIDTH + MARGIN - DEPTH, upper), (right, lower)),
        ):
            x, y, far_x, far_y = (round(part) for corner in pen.pixels(corners) for part in corner)
            if area := Rect(x, y, far_x - x, far_y - y).clip(shade.get_rect()):
                self._strips.append((shade.subsurface(area).copy(), area))

    def draw(self, surface: Surface, offset: tuple[int, int]) -> None:
        surface.blits([(strip, area.move(offset)) for strip, area in self._strips], doreturn=False)


def _darkness(places: NDArray[np.float64], low: float, high: float) -> NDArray[np.uint8]:
    """Returns an alpha for each place on a line: opaque at both ends and beyond them, and clear in the middle."""
    inside = (np.minimum(places - low, high - places) / DEPTH).clip(0, 1)
    alphas: NDArray[np.uint8] = (255 * (1 - inside) ** 1.5).astype(np.uint8)
    return alphas
