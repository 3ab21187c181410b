"""Ribbons behind the engines, through the places that they held in the last half second."""

import math
from collections import deque
from collections.abc import Callable, Iterable
from functools import lru_cache

import pygame

from game.collision.shapes import Point
from game.ui.field.units.unit import look_of, unit_color
from game.ui.gfx.color import Color, Palette, mix
from game.ui.gfx.paths import place
from game.ui.gfx.pen import Pen
from game.view.views import UnitView

TICKS_A_MARK = 4
MARKS = 9
SHORTEST = 12.0  # A shorter trail would lie under the flame.
FAINT = 0.15  # Below this contrast with the floor, jagged edges do not show, so a cheaper line will do.

Segment = tuple[Callable[..., object], Color, int]  # How to draw it, its colour, and its width in pixels.


class Trails:
    """The trails remember where each unit's engines have been."""

    def __init__(self) -> None:
        self._marks: dict[int, deque[list[Point]]] = {}  # Each unit's nozzles, newest first.

    def mark(self, units: Iterable[UnitView]) -> None:
        """Notes where the engines are. Call it every TICKS_A_MARK ticks; a unit that is left out loses its trail."""
        earlier, self._marks = self._marks, {}
        for unit in units:
            if nozzles := _nozzles(unit):
                self._marks[unit.id] = marks = earlier.get(unit.id) or deque(maxlen=MARKS)
                marks.appendleft(nozzles)

    def draw(self, pen: Pen, unit: UnitView, palette: Palette) -> None:
        marks, nozzles = self._marks.get(unit.id), _nozzles(unit)
        if not marks or math.dist(marks[-1][0], nozzles[0]) < SHORTEST:
            return
        ribbon = _ribbon(palette.floor, unit_color(unit, palette), 1.0 if unit.player else 0.85, pen.scale)
        segments = list(zip(marks, ribbon, strict=False))
        surface, scale, (left, top) = pen.surface, pen.scale, pen.origin
        for engine, nozzle in enumerate(nozzles):
            newer = pen.pixel(nozzle)
            for mark, (line, shade, width) in segments if unit.player else segments[1::2]:
                x, y = mark[engine]
                older = x * scale + left, y * scale + top
                line(surface, shade, newer, older, width)
                newer = older


def _nozzles(unit: UnitView) -> list[Point]:
    return place(look_of(unit).engines[:2], (unit.x, unit.y), unit.angle)


@lru_cache(32)
def _ribbon(floor: Color, color: Color, strength: float, scale: float) -> list[Segment]:
    segments: list[Segment] = []
    for age in range(MARKS):
        left = 1 - age / MARKS
        contrast = strength * left**1.7 + 0.06
        line = pygame.draw.line if contrast < FAINT else pygame.draw.aaline
        segments.append((line, mix(floor, color, contrast), max(1, round((1 + 2.4 * left) * scale))))
    return segments
