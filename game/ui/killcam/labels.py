"""The diagram's labels, each placed where it covers nothing that matters. All is in view units."""

import math
from typing import NamedTuple

from game.collision.shapes import Point
from game.sim.vectors import ahead, between
from game.ui.gfx.canvas import VIEW_WIDTH
from game.ui.gfx.color import Color, fade
from game.ui.gfx.paths import spaced
from game.ui.gfx.pen import Pen
from game.ui.killcam.framing import BOTTOM, TOP

LABEL_SIZE = 19
HALF_HEIGHT = 10
PADDING = 16  # The free space that a label wants around it.
DISTANCES = (45, 85, 130, 190, 260)  # From what it names, tried in this order.
DIRECTIONS = 12


class Disc(NamedTuple):
    center: Point
    radius: float


class Label(NamedTuple):
    words: str
    color: Color
    anchor: Point  # What it names.
    center: Point


def half_width_of(words: str) -> float:
    return Pen.text_width(words, LABEL_SIZE) / 2


class Labels:
    """Every obstacle is a disc, or a row of discs, which makes the distance to it easy to find."""

    def __init__(self) -> None:
        self._obstacles: list[Disc] = []
        self._labels: list[Label] = []

    def avoid(self, center: Point, radius: float) -> None:
        self._obstacles.append(Disc(center, radius))

    def avoid_words(self, words: str, center: Point) -> None:
        (x, y), half_width, step = center, half_width_of(words), 20
        for spot in spaced(((x - half_width, y), (x + half_width + step, y)), step):
            self.avoid(spot, 12)

    def add(self, words: str, color: Color, anchor: Point) -> None:
        """Take the spot nearest to `anchor` that has room all round, or else the one with the most room."""
        half_width = half_width_of(words)
        angles = [turn * math.tau / DIRECTIONS for turn in range(DIRECTIONS)]
        spots = [ahead(anchor, angle, distance) for distance in DISTANCES for angle in angles]
        roomy = (spot for spot in spots if self._room_at(spot, half_width) >= PADDING)
        center = next(roomy, None) or max(spots, key=lambda spot: self._room_at(spot, half_width))
        self.avoid_words(words, center)
        self._labels.append(Label(words, color, anchor, center))

    def draw(self, pen: Pen, reveal: float) -> None:
        """As `reveal` goes from 0 to 1, each label fades in and a line grows toward it from what it names."""
        for words, color, anchor, (x, y) in self._labels:
            reach_x, reach_y = half_width_of(words) + 8, HALF_HEIGHT + 8
            nearest = min(max(anchor[0], x - reach_x), x + reach_x), min(max(anchor[1], y - reach_y), y + reach_y)
            pen.line(anchor, between(anchor, nearest, reveal), fade(color, 0.8), 1.5)
            pen.caption(words, (x, y), LABEL_SIZE, color, reveal)

    def _room_at(self, center: Point, half_width: float) -> float:
        """The gap between a label here and the nearest obstacle, bar or side of the view."""
        x, y = center
        gaps = [x - half_width, VIEW_WIDTH - x - half_width, y - TOP - HALF_HEIGHT, BOTTOM - y - HALF_HEIGHT]
        for (disc_x, disc_y), radius in self._obstacles:
            beyond_end = max(abs(x - disc_x) - half_width, 0)
            gaps.append(math.hypot(beyond_end, y - disc_y) - HALF_HEIGHT - radius)
        return min(gaps)
