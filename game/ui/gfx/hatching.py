"""Shades the area under some polygons with horizontal lines, which is far cheaper than a translucent fill.

Think of the picture's horizontal lines as laid end to end in one long line. A polygon covers some spans of that line,
so the union of a hundred polygons takes only two sorts. An area that many cover is drawn once, and is no brighter.
"""

from collections.abc import Sequence
from itertools import chain

import numpy as np
import pygame
from numpy.typing import NDArray

from game.collision.shapes import Point
from game.ui.gfx.color import Color
from game.ui.gfx.pen import Pen

Pixels = NDArray[np.complex128]  # Each is x + y * 1j.


class Hatching:
    """A hatching works out its lines once, and can then be drawn in many frames."""

    def __init__(self, pen: Pen, polygons: Sequence[Sequence[Point]], spacing: float) -> None:
        self._origin, self._step = pen.origin, max(2, round(spacing * pen.scale))
        self._rows, self._stride = pen.surface.height // self._step + 1, pen.surface.width + 1
        sizes = np.array([len(polygon) for polygon in polygons])
        numbers = np.fromiter(chain.from_iterable(chain.from_iterable(polygons)), float)
        # Edge i runs from tails[i] to heads[i], and belongs to polygon owners[i].
        self.tails: Pixels = numbers.view(complex) * pen.scale + complex(*pen.origin)
        self.owners = np.arange(len(sizes)).repeat(sizes)
        following, ends = np.arange(1, len(self.tails) + 1), sizes.cumsum()
        following[ends - 1] = ends - sizes
        self.heads: Pixels = self.tails[following]
        self._starts, self._ends = _union(*self._spans())
        rows, lefts = np.divmod(self._starts, self._stride)
        self._lines = np.array((lefts, rows * self._step, self._ends - self._starts)).T.tolist()  # Left, top, width.

    def draw(self, pen: Pen, color: Color) -> None:
        """Draws the lines. Screen shake may have moved `pen` by whole pixels since they were worked out."""
        fill, thickness = pen.surface.fill, max(1, round(1.2 * pen.scale))
        dx, dy = (round(now - then) for now, then in zip(pen.origin, self._origin, strict=True))
        clip = pen.surface.get_clip()  # A blended fill takes no notice of it.
        for left, top, width in self._lines:
            if clip.top <= top + dy < clip.bottom:
                fill(color, (left + dx, top + dy, width, thickness), pygame.BLEND_RGB_ADD)

    def covers(self, pixels: Pixels) -> NDArray[np.bool_]:
        """Whether each pixel is in a polygon, judged on the level line nearest to it."""
        places = self._along(np.rint(pixels.imag / self._step).astype(np.intp), pixels.real)
        return self._starts.searchsorted(places, "right") > self._ends.searchsorted(places, "right")

    def _along(self, rows: NDArray[np.intp], xs: NDArray[np.float64]) -> NDArray[np.intp]:
        """Converts rows and x positions to positions on the one long line."""
        return rows * self._stride + xs.clip(0, self._stride - 1).astype(np.intp)

    def _spans(self) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Returns where the one long line enters each polygon, and where it leaves."""
        tails, heads = self.tails, self.heads
        tail_rows, head_rows = (
            np.ceil(np.array((tails.imag, heads.imag)) / self._step).clip(0, self._rows).astype(np.intp)
        )
        counts, rise = abs(head_rows - tail_rows), heads.imag - tails.imag
        slopes = (heads.real - tails.real) / np.where(counts, rise, 1)
        # One entry for each crossing of an edge and a level line.
        rows = np.arange(counts.sum()) + (np.minimum(tail_rows, head_rows) - counts.cumsum() + counts).repeat(counts)
        xs = (tails.real - tails.imag * slopes).repeat(counts) + rows * (slopes * self._step).repeat(counts)
        # Each polygon is given a stretch of its own, so that sorting pairs its crossings up.
        offsets = (self.owners * self._rows * self._stride).repeat(counts)
        places = np.sort(self._along(rows, xs) + offsets) - offsets
        return places[::2], places[1::2]


def _union(starts: NDArray[np.intp], ends: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Merges overlapping spans. There is a gap wherever as many spans have ended as have started."""
    starts, ends = np.sort(starts), np.sort(ends)
    gaps = starts[1:] > ends[:-1]
    return np.concatenate((starts[:1], starts[1:][gaps])), np.concatenate((ends[:-1][gaps], ends[-1:]))
