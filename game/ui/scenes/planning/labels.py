"""The labels beside the ghosts, which are the outlines of units where the turn leaves them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pygame import FRect

from game.collision.shapes import Point
from game.content.constants import FIELD_HEIGHT, FIELD_WIDTH
from game.sim.vectors import ahead, bearing
from game.ui.gfx.color import Color, Palette, mix
from game.ui.gfx.lettering import text_width
from game.ui.gfx.pen import Pen

TEXT_SIZE, LINE_HEIGHT = 12, 18
GAPS = range(16, 800, 36)  # Between a ghost and its label, nearest first.
WAYS = ((0, 1), (0, -1), (1, 0), (-1, 0), (0.7, 0.7), (-0.7, 0.7), (0.7, -0.7), (-0.7, -0.7))
FIELD = FRect(0, 0, FIELD_WIDTH, FIELD_HEIGHT)

Line = tuple[str, Color]


class Label(NamedTuple):
    lines: Sequence[Line]
    rect: FRect
    anchor: Point  # On the rim of the ghost that it speaks of.


def place_label(
    lines: Sequence[Line], center: Point, radius: float, taken: Sequence[FRect], marks: Sequence[FRect]
) -> Label:
    """Puts a label at the nearest free place round a ghost. If none is free, it hides `marks` before `taken` ones."""
    size = FRect(0, 0, max(text_width(text, TEXT_SIZE) for text, _ in lines) + 14, len(lines) * LINE_HEIGHT + 6)

    def places() -> Iterator[FRect]:
        for gap in GAPS:
            across, down = radius + gap + size.w / 2, radius + gap + size.h / 2
            for dx, dy in WAYS:
                yield size.move_to(center=(center[0] + dx * across, center[1] + dy * down)).clamp(FIELD)

    def hidden(place: FRect) -> tuple[int, int]:
        return len(place.inflate(6, 6).collidelistall(taken)), len(place.collidelistall(marks))

    rect = next((place for place in places() if hidden(place) == (0, 0)), None) or min(places(), key=hidden)
    return Label(lines, rect, ahead(center, bearing(center, rect.center), radius))


def draw_labels(pen: Pen, labels: Sequence[Label], palette: Palette) -> None:
    """Draws the labels. The lines that tie them to their ghosts come first, so that no line crosses any text."""
    for lines, rect, anchor in labels:
        pen.line(anchor, rect.center, mix(palette.floor, lines[0][1], 0.7), 1.5)
    for lines, rect, _ in labels:
        corners = [rect.topleft, rect.topright, rect.bottomright, rect.bottomleft]
        pen.polygon(corners, palette.floor)
        pen.lines(corners, mix(palette.floor, lines[0][1], 0.5), 1, closed=True)
        for row, (text, color) in enumerate(lines):
            pen.caption(text, (rect.centerx, rect.y + 3 + (row + 0.5) * LINE_HEIGHT), TEXT_SIZE, color)
