"""Ribbons behind the engines, through the places that they held in the last half second, and the tracks of rivals."""

import math
from collections import deque
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import islice

import pygame

from game.collision.shapes import Point
from game.sim.vectors import ahead, bearing
from game.ui.field.units.unit import look_of, unit_color
from game.ui.gfx.color import Color, Palette, mix
from game.ui.gfx.paths import place
from game.ui.gfx.pen import Pen
from game.view.views import UnitView

TICKS_A_MARK = 4
MARKS = 9
SHORTEST = 12.0  # A shorter trail would lie under the flame.
FAINT = 0.15  # Below this contrast with the floor, jagged edges do not show, so a cheaper line will do.
PRINTS, STRIDE = 7, 24.0  # A track has this many prints, this far apart.

Segment = tuple[Callable[..., object], Color, int]  # How to draw it, its colour, and its width in pixels.


class Trails:
    """The trails remember where each unit's engines have been."""

    def __init__(self) -> None:
        self._marks: dict[int, deque[list[Point]]] = {}  # Each unit's nozzles, newest first.
        self._tracks: dict[int, deque[tuple[Point, float]]] = {}  # The place and way of each print, newest first.

    def mark(self, units: Iterable[UnitView]) -> None:
        """Notes where the engines are. Call it every TICKS_A_MARK ticks; a unit that is left out loses its trail."""
        earlier, self._marks = self._marks, {}
        earlier_tracks, self._tracks = self._tracks, {}
        for unit in units:
            if look_of(unit).trail:
                here = unit.x, unit.y
                self._tracks[unit.id] = track = earlier_tracks.get(unit.id) or deque([(here, unit.angle)], PRINTS + 1)
                last = track[0][0]
                way, strides = bearing(last, here), int(math.dist(last, here) / STRIDE)
                track.extendleft((ahead(last, way, STRIDE * n), way) for n in range(1, strides + 1)[-PRINTS:])
            elif nozzles := _nozzles(unit):
                self._marks[unit.id] = marks = earlier.get(unit.id) or deque(maxlen=MARKS)
                marks.appendleft(nozzles)

    def draw(self, pen: Pen, unit: UnitView, palette: Palette) -> None:
        if track := self._tracks.get(unit.id):
            _draw_track(pen, unit, track, palette)
            return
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


def _draw_track(pen: Pen, unit: UnitView, track: deque[tuple[Point, float]], palette: Palette) -> None:
    """Draws a look's own trail. It lies still on the floor and fades with distance, so it is not taken for shots."""
    color, strokes = unit_color(unit, palette), look_of(unit).trail
    since_last = min(math.dist(track[0][0], (unit.x, unit.y)) / STRIDE, 1)
    for age, (spot, way) in enumerate(islice(track, len(track) - 1)):
        shade = mix(palette.floor, color, 0.75 * (1 - ((age + since_last) / PRINTS) ** 2))
        for stroke in strokes:
            pen.shape(stroke, spot, way, shade, 2.2)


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
