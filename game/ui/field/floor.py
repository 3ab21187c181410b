"""The arena's floor and all around it. It is baked once, and only the grid's ripples and the crowd move on it."""

from collections.abc import Iterator, Sequence

import numpy as np
import pygame
from pygame import Surface

from game.collision.shapes import Point
from game.sim.border import inset_of
from game.ui.field.grid import Grid, RippleRing
from game.ui.field.venues.scenery import HOLE, Place, paint_ground, paint_structures
from game.ui.field.venues.soft_edge import SoftEdge
from game.ui.field.venues.spectators import Spectators
from game.ui.gfx.pen import Pen, copy_picture, fill_around
from game.ui.gfx.sprites import give_back_pages
from game.ui.steps import Steps

SPILL = 20  # How far above the field anything may be drawn, which keeps the HUD clear.


class FloorPicture:
    """The picture of a place, with the grid laid on its floor and the crowd seated in its stands.

    It can be drawn only once its `painting` has been finished.
    """

    def __init__(self, pen: Pen, place: Place, soft_edge: bool = False) -> None:
        """`pen` is in field units. `soft_edge` is for a camera that can see where the scenery ends."""
        self._origin, self._outline = pen.origin, place.outline
        self._background = place.palette.background
        # It is made at once, to take the last floor's place in memory before small things can.
        self._picture = Surface(pen.surface.size, 0, 32)
        self.painting = Steps(self._paint(Pen(self._picture, pen.scale, pen.origin), place, soft_edge))

    def _paint(self, painter: Pen, place: Place, soft_edge: bool) -> Iterator[None]:
        yield  # The frame that asks for a new floor has had much else to do.
        yield from paint_ground(painter, place)
        self._grid = Grid(painter, place)
        yield
        yield from paint_structures(painter, place)
        yield
        self.spectators = Spectators(painter, place)
        yield
        self._edge = SoftEdge(painter, place) if soft_edge else None
        self._spill_cover = _spill_cover(painter, self._edge)
        yield
        give_back_pages()  # Painting has used several pictures of this size.

    def draw(self, pen: Pen, rings: Sequence[RippleRing], most_segments: int) -> None:
        """Draws the floor and its ripples. Screen shake may have moved `pen` by whole pixels since it was baked."""
        dx, dy = self._shake_of(pen)
        fill_around(pen.surface, copy_picture(self._picture, pen.surface, (dx, dy)), self._background)
        if self._edge:
            self._edge.draw(pen.surface, (dx, dy))
        self.spectators.draw_flashes(pen)
        if rings and most_segments:
            self._grid.ripple(pen, complex(dx, dy), rings, most_segments)

    def fade_spill(self, pen: Pen) -> None:
        """Fades out what was drawn above the field, which the HUD would otherwise cut off sharply. Call it last."""
        (sprite, top), (dx, dy) = self._spill_cover, self._shake_of(pen)
        pen.surface.blit(sprite, (dx, top + dy))

    def cover_stands(self, pen: Pen, center: Point, reach: float) -> None:
        """Draws the stands near a point again, so that whatever has left the floor there passes under them."""
        if inset_of(self._outline, center) > reach:
            return
        (x, y), (dx, dy), half = pen.pixel(center), self._shake_of(pen), reach * pen.scale
        area = pygame.Rect(x - dx - half, y - dy - half, 2 * half, 2 * half).clip(self._picture.get_rect())
        if not area:  # A show's camera sees only a part of the field.
            return
        patch = Pen(
            self._picture.subsurface(area).copy(), pen.scale, (self._origin[0] - area.x, self._origin[1] - area.y)
        )
        patch.fill(self._outline, HOLE)
        patch.surface.set_colorkey(HOLE)
        pen.surface.blit(patch.surface, area.move(dx, dy))

    def _shake_of(self, pen: Pen) -> tuple[int, int]:
        return round(pen.origin[0] - self._origin[0]), round(pen.origin[1] - self._origin[1])


def _spill_cover(floor: Pen, edge: SoftEdge | None) -> tuple[Surface, int]:
    """Copies the strip of the picture above the field, fading from opaque to clear. Also returns its top row."""
    top, bottom = (int(floor.pixel((0, y))[1]) for y in (-SPILL, -2))
    strip = Surface((floor.surface.width, max(bottom - top, 1)), pygame.SRCALPHA)
    strip.blit(floor.surface, (0, -top))
    if edge:
        edge.draw(strip, (0, -top))
    pygame.surfarray.pixels_alpha(strip)[:] = 255 * (1 - np.linspace(0, 1, strip.height) ** 2)
    return strip, top
