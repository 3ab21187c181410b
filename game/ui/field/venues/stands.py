"""The rim of an arena, and the stands that rise behind it, row by row, along each edge of its outline."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from game.collision.shapes import Point
from game.content.constants import FIELD_HEIGHT, FIELD_WIDTH
from game.content.outlines import Outline, is_within, sides_of
from game.content.specs.art import Material, VenueSpec
from game.sim.vectors import ahead, bearing, between
from game.ui.gfx.color import WHITE, Color, Palette, fade, mix, parse_color
from game.ui.gfx.paths import box_corners, place, spaced, strip
from game.ui.gfx.pen import Pen

Points = NDArray[np.complex128]  # Each is x + y * 1j.

RIM = 11.0  # The widths of the rim, of a row of seats and of one seat.
ROW, SEAT = 15.0, 13.0
SEATS_IN_A_BLOCK = 11  # An aisle follows each block.
MARGIN = 40  # The view shows so much on each side of the field.
HEADROOM = 8  # No seat is nearer than this to the HUD above the field, or to the feed below it.


def distance_outside(outline: Outline, points: Points) -> NDArray[np.float64]:
    """Returns how far each point lies outside the outline. For one inside, the distance is negative."""
    starts = np.array([complex(*corner) for corner in outline])[:, None]
    edges, away = np.roll(starts, -1, axis=0) - starts, points - starts
    along = ((away * edges.conjugate()).real / np.abs(edges) ** 2).clip(0, 1)
    distance: NDArray[np.float64] = np.abs(away - along * edges).min(axis=0)
    return np.where(is_within(outline, points.real, points.imag), -distance, distance)


def seats_around(outline: Outline, rows: int) -> tuple[Points, NDArray[np.intp]]:
    """Returns the seats that the view shows, and the row of each. The outline runs clockwise."""
    blocks = []
    behind = RIM + ROW * (np.arange(rows) + 0.5)
    for start, end in sides_of(outline):
        edge = complex(*end) - complex(*start)
        half = int(abs(edge) / SEAT / 2) + rows  # Rows run on past the ends of their edge, to fill the corners.
        numbers = np.arange(-half, half + 1)
        numbers = numbers[(numbers + SEATS_IN_A_BLOCK // 2 + 1) % (SEATS_IN_A_BLOCK + 1) > 0]
        local = numbers[:, None] * SEAT - 1j * behind
        blocks.append((local * edge / abs(edge) + complex(*start) + edge / 2).ravel())
    seats = np.concatenate(blocks)
    row = np.arange(len(seats)) % max(rows, 1)
    shown = (np.abs(seats.real - FIELD_WIDTH / 2) < FIELD_WIDTH / 2 + MARGIN) & (
        np.abs(seats.imag - FIELD_HEIGHT / 2) < FIELD_HEIGHT / 2 - HEADROOM
    )
    seats, row = seats[shown], row[shown]
    in_line = np.abs(distance_outside(outline, seats) - behind[row]) < 2.5
    return _not_touching(seats[in_line], row[in_line])


def _not_touching(seats: Points, row: NDArray[np.intp]) -> tuple[Points, NDArray[np.intp]]:
    """Where the rows of two edges meet, leaves out each seat that would overlap an earlier one."""
    kept = np.ones(len(seats), dtype=bool)
    for number in set(row.tolist()):
        (mine,) = np.nonzero(row == number)
        kept[mine] = ~np.tril(np.abs(seats[mine, None] - seats[mine]) < SEAT * 0.7, -1).any(axis=1)
    return seats[kept], row[kept]


def paint_stands(pen: Pen, outline: Outline, venue: VenueSpec, palette: Palette) -> None:
    """Paints the rows from the back to the front, and then the rim. All spill inward, where the ground will go."""
    terrace, back = parse_color(venue.terrace), RIM + ROW * venue.rows
    fill_band(pen, outline, back + 9, palette.background)
    fill_band(pen, outline, back + 4, mix(terrace, palette.wall, 0.3))
    for row in reversed(range(venue.rows)):
        fill_band(pen, outline, RIM + ROW * (row + 1), fade(terrace, 1 - 0.04 * row))
        fill_band(pen, outline, RIM + ROW * row + 3, fade(terrace, 0.55))
    fill_band(pen, outline, RIM, palette.background)
    _paint_lamps(pen, outline, back + 4, parse_color(venue.lamp), palette)
    for start, end in sides_of(outline):
        outward = bearing(start, end) - math.pi / 2
        _RIMS[venue.material](pen, ahead(start, outward, RIM / 2), ahead(end, outward, RIM / 2), palette)


def _paint_lamps(pen: Pen, outline: Outline, behind: float, lamp: Color, palette: Palette) -> None:
    """Paints a bank of floodlights behind the stands of each long side."""
    for start, end in sides_of(outline):
        along, count = bearing(start, end), round(math.dist(start, end) / 260)
        for number in range(count):
            mast = ahead(between(start, end, (number + 0.5) / count), along - math.pi / 2, behind + 6)
            if distance_outside(outline, np.array([complex(*mast)]))[0] > behind:
                pen.glow(ahead(mast, along + math.pi / 2, 14), 110, fade(mix(lamp, palette.wall, 0.5), 0.22))
                pen.polygon(box_corners(mast, 24, 7, along), palette.background)
                pen.dots([ahead(mast, along, step) for step in (-16.5, -5.5, 5.5, 16.5)], 3.8, fade(lamp, 0.55))


def fill_band(pen: Pen, outline: Outline, reach: float, color: Color) -> None:
    """Fills all that lies outside the outline and within `reach` of it."""
    edges = sides_of(outline)
    for (before, _), (start, end) in zip(edges[-1:] + edges[:-1], edges, strict=True):
        first, last = bearing(before, start) - math.pi / 2, bearing(start, end) - math.pi / 2
        turn = max(0.0, math.remainder(last - first, math.tau))
        steps = math.ceil(turn / 0.25)
        corner = [ahead(start, last - turn * step / steps, reach) for step in range(steps, 0, -1)]
        pen.fill([start, *corner, ahead(start, last, reach), ahead(end, last, reach), end], color)


def _striped_rim(pen: Pen, start: Point, end: Point, palette: Palette) -> None:
    angle = bearing(start, end)
    stripe = place(((3, RIM / 2), (14, RIM / 2), (8, -RIM / 2), (-3, -RIM / 2)), (0, 0), angle)
    for point in spaced((start, ahead(end, angle, -6)), 26):
        pen.polygon(place(stripe, point), fade(palette.wall, 0.72))


def _pipe_rim(pen: Pen, start: Point, end: Point, palette: Palette) -> None:
    for share, shade in ((0.5, 0.3), (0.3, 0.5), (0.1, 0.75)):
        pen.polygon(strip(start, end, RIM * share), fade(palette.wall, shade))
    joints = math.ceil(math.dist(start, end) / 90)
    for joint in range(joints):
        flange = box_corners(between(start, end, joint / joints), 3, RIM * 0.62, bearing(start, end))
        pen.polygon(flange, fade(palette.wall, 0.8))


def _lit_rim(pen: Pen, start: Point, end: Point, palette: Palette) -> None:
    pen.polygon(strip(start, end, RIM / 2), fade(palette.wall, 0.4))
    pen.dots(spaced((start, end), 15), 2, fade(mix(palette.wall, WHITE, 0.6), 0.5))


_RIMS: dict[Material, Callable[[Pen, Point, Point, Palette], None]] = {
    "scrap": _striped_rim,
    "concrete": _pipe_rim,
    "alloy": _lit_rim,
}
