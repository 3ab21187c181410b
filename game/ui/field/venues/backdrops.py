"""What lies beyond the stands. A backdrop is painted over the whole view, and the stands and the ground go on top."""

import math
from collections.abc import Callable, Iterator
from random import Random

from game.collision.shapes import Point
from game.content.constants import FIELD_HEIGHT, FIELD_WIDTH
from game.content.specs.art import Backdrop
from game.sim.vectors import ahead
from game.ui.field.materials import PAINTS
from game.ui.field.venues.grounds import draw_stars
from game.ui.gfx.color import Color, Palette, fade, mix, scaled
from game.ui.gfx.paths import box_corners, place, regular_polygon
from game.ui.gfx.pen import Pen
from game.ui.gfx.rough_pen import RoughPen

Shows = Callable[[Point], bool]  # Whether a thing at this point could be seen. Painting the rest would waste time.


def _paint_junk(pen: Pen, palette: Palette, shows: Shows) -> None:
    """Heaps of wrecks, girders, tyres and cogs."""
    rough, shadow = RoughPen(pen), palette.background
    for point, chance in _scattered(34, shows):
        color = fade(mix(palette.wall, chance.choice(PAINTS), 0.7), chance.uniform(0.14, 0.4))
        kind, angle, size = chance.random(), chance.uniform(0, math.tau), chance.uniform(13, 24)
        if kind < 0.16:
            rough.circle(point, size * 0.6, shadow, size * 0.7)
            rough.circle(point, size * 0.6, fade(color, 0.7), size * 0.4)
        elif kind < 0.3:
            teeth = [ahead(point, angle + i * math.tau / 32, size * (1 if i % 4 < 2 else 0.76)) for i in range(32)]
            _draw_piece(pen, teeth, color, shadow)
            rough.circle(point, size * 0.3, shadow, 0)
        elif kind < 0.55:
            _draw_piece(pen, box_corners(point, size * 2, 4, angle), color, shadow)
        else:
            _draw_piece(pen, box_corners(point, size * 1.4, size * 0.7, angle), color, shadow)
            for x in (-0.55, 0.6):
                pen.fill(box_corners(ahead(point, angle, size * x), size * 0.17, size * 0.5, angle), fade(color, 0.45))


def _draw_piece(pen: Pen, corners: list[Point], color: Color, shadow: Color) -> None:
    pen.fill(place(corners, (3, 4)), shadow)
    pen.polygon(corners, color)


def _paint_pipes(pen: Pen, palette: Palette, shows: Shows) -> None:
    """Runs of pipes between cooling fans."""
    rough, metal = RoughPen(pen), mix(palette.grid, palette.wall, 0.16)
    for run, y in enumerate(range(14, int(FIELD_HEIGHT), 26)):
        half = (9, 5, 7)[run % 3]
        for share, shade in ((1, 0.4), (0.65, 0.65), (0.25, 0.9)):
            pen.fill(box_corners((FIELD_WIDTH / 2, y), FIELD_WIDTH, half * share, 0), fade(metal, shade))
        for x in range(run * 53 % 120 - 40, int(FIELD_WIDTH) + 40, 120):
            if shows((x, y)):
                pen.fill(box_corners((x, y), 3, half + 2, 0), metal)
    for x in range(40, int(FIELD_WIDTH), 160):
        for y in range(60, int(FIELD_HEIGHT), 165):
            if shows((x, y)):
                rough.circle((x, y), 54, palette.background, 0)
                for blade in range(7):
                    outline = place(((8, -3), (42, -16), (44, 6), (8, 3)), (x, y), blade * math.tau / 7 + x + y)
                    pen.polygon(outline, fade(metal, 0.75))
                pen.lines(regular_polygon((x, y), 49, 28), metal, 2, closed=True)
                rough.circle((x, y), 10, metal, 0)


def _paint_orbit(pen: Pen, palette: Palette, shows: Shows) -> None:
    """Stars, and the station's wings of solar cells."""
    draw_stars(pen, palette, 700)
    cell, strut = mix(palette.floor, palette.grid, 0.7), fade(palette.wall, 0.5)
    for x in range(-20, int(FIELD_WIDTH) + 40, 26):
        for y in (52, FIELD_HEIGHT - 52):
            if shows((x, y)):
                for row in (-30, -13, 13, 30) if (x + 20) // 26 % 5 else ():
                    sheen = 0.9 + 0.3 * math.sin(x / 50 + row / 30)
                    pen.fill(box_corners((x, y + row), 11.5, 7, 0), scaled(cell, sheen))
                pen.lines([(x - 13, y - 3), (x, y + 3), (x + 13, y - 3), (x - 13, y - 3)], strut, 1)


def _scattered(spacing: int, shows: Shows) -> Iterator[tuple[Point, Random]]:
    """Yields points that cover the view unevenly, in no order, and a source of chances for what is put there."""
    chance = Random(1)
    xs, ys = range(-40, int(FIELD_WIDTH) + 60, spacing), range(0, int(FIELD_HEIGHT) + 20, spacing)
    points = [(x, y) for x in xs for y in ys if shows((x, y))]
    chance.shuffle(points)
    for x, y in points:
        yield (x + chance.uniform(-12, 12), y + chance.uniform(-12, 12)), chance


BACKDROPS: dict[Backdrop, Callable[[Pen, Palette, Shows], None]] = {
    "junk": _paint_junk,
    "pipes": _paint_pipes,
    "orbit": _paint_orbit,
}
