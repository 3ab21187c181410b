"""Points and short words that pop up over the field. Neighbours join into one popup, so that none covers another."""

import math
from dataclasses import dataclass, field

from pygame import SRCALPHA, FRect, Surface

from game.collision.shapes import Point
from game.content.constants import FIELD_HEIGHT, FIELD_WIDTH
from game.ui.effects.particles import Particle
from game.ui.gfx.color import WHITE, Color, Palette
from game.ui.gfx.paths import chamfered
from game.ui.gfx.pen import Pen
from game.ui.gfx.sprites import baked, padded

LIFE, REMARK_LIFE = 1.0, 0.55
RISE = 14.0
LINE = 22.0
POINTS_SIZE, WORD_SIZE, HEADLINE_SIZE = 18, 14, 22
HEADLINE_GAP = 14.0  # The extra space under a headline.
MOST_WORDS = 2  # A headline takes the place of one.
MOST_POPUPS = 5  # Nobody reads more than this in a fight.
NEIGHBOURHOOD = (170.0, RISE + LINE * (MOST_WORDS + 1))  # A popup's width and height, with its rise.
GAP = 58.0  # From what it is about.


@dataclass(slots=True, kw_only=True)
class Popup(Particle):
    points: int = 0
    words: dict[str, Color] = field(default_factory=dict)
    headline: str = ""  # In large letters, above the rest.
    remark: bool = False  # It gives way to any other popup.

    def draw(self, pen: Pen, palette: Palette) -> None:
        """Dark strips keep it clear of explosions. It lies under hulls and shots, so it hides no threat."""
        lines = self._lines(palette)
        for text, y, size, _ in lines:
            width, opacity = round(pen.text_width(text, size)) + 18, math.ceil(8 * min(self._alpha, 1)) / 8
            pen.stamp(_strip(width, size + 10, palette.background, 0.85 * opacity, pen.scale), (self.x, y))
        for text, y, size, color in lines:
            pen.caption(text, (self.x, y), size, WHITE if self.age < 0.05 else color, self._alpha)

    @property
    def _alpha(self) -> float:
        return 5 * (self.life - self.age)

    def _lines(self, palette: Palette) -> list[tuple[str, float, float, Color]]:
        lines = [(f"+{self.points:,}", POINTS_SIZE, palette.accent)] if self.points else []
        words = list(self.words.items())[-(MOST_WORDS - bool(self.headline)) :]
        lines += [(word, WORD_SIZE, color) for word, color in words]
        lines += [(self.headline, HEADLINE_SIZE, WHITE)] if self.headline else []
        y = self.y - RISE * (1 - max(0.0, 1 - self.age / LIFE) ** 3)
        return [
            (text, y - LINE * row - HEADLINE_GAP * (size == HEADLINE_SIZE), size, color)
            for row, (text, size, color) in enumerate(lines)
        ]


@baked(1)
def _strip(width: float, height: float, color: Color, alpha: float, scale: float) -> Surface:
    pen = Pen(Surface((math.ceil(width * scale) + 1, math.ceil(height * scale) + 1), SRCALPHA), scale)
    pen.polygon(chamfered((0, 0, width, height), 5), color, alpha)
    return padded(pen.surface)


class Popups:
    """The popups that are showing, and the rules for placing a new one."""

    def __init__(self) -> None:
        self.showing: list[Popup] = []
        self.keep_clear: list[Point] = []  # Where the players are.
        self._banner: FRect | None = None

    def make_way_for(self, banner: FRect | None) -> None:
        """While a banner shows, popups that lie on it go, and new ones are put below it."""
        self._banner = banner
        if banner:
            self.showing[:] = [popup for popup in self.showing if not banner.colliderect(_room_at((popup.x, popup.y)))]

    def add(self, near: Point, points: int, words: dict[str, Color]) -> Popup:
        """Shows points and words near a spot, in a popup that is already there if there is one."""
        spot = self._spot(near)
        self.showing[:] = [popup for popup in self.showing if not (popup.remark and _crowds(popup, spot))]
        popup = next((popup for popup in self.showing if _crowds(popup, spot)), None) or self._new(spot)
        popup.points += points
        popup.words = {word: color for word, color in popup.words.items() if word not in words} | words
        popup.life = popup.age + LIFE
        return popup

    def remark(self, near: Point, word: str, color: Color) -> None:
        """Shows a brief word about a hit. It replaces the last such word there, and is dropped if there is no room."""
        spot = self._spot(near)
        neighbours = [popup for popup in self.showing if _crowds(popup, spot)]
        if not all(popup.remark for popup in neighbours) or len(self.showing) - len(neighbours) >= MOST_POPUPS:
            return
        popup = neighbours[0] if neighbours else self._new(spot)
        popup.remark, popup.words, popup.life = True, {word: color}, popup.age + REMARK_LIFE

    def _new(self, spot: Point) -> Popup:
        self.showing.append(popup := Popup(*spot, LIFE))
        del self.showing[:-MOST_POPUPS]
        return popup

    def _spot(self, near: Point) -> Point:
        spot = self._beside(near)
        if self._banner and self._banner.colliderect(room := _room_at(spot)):
            return spot[0], self._banner.bottom + room.h
        return spot

    def _beside(self, near: Point) -> Point:
        """Returns a spot above `near`, or below it where the border or a player is in the way."""
        width, height = NEIGHBOURHOOD
        x, above = min(max(near[0], width / 2), FIELD_WIDTH - width / 2), near[1] - GAP
        on_player = any(abs(px - x) < width * 0.6 and -20 < above - py < height + 20 for px, py in self.keep_clear)
        if above > height and not on_player:
            return x, above
        return x, min(near[1] + GAP + height / 2, FIELD_HEIGHT - 14)


def _room_at(spot: Point) -> FRect:
    """Returns the area that a popup may cover. Its lines stack upward from its spot."""
    width, height = NEIGHBOURHOOD
    return FRect(spot[0] - width / 2, spot[1] - height, width, height + LINE / 2)


def _crowds(popup: Popup, spot: Point) -> bool:
    return abs(popup.x - spot[0]) < NEIGHBOURHOOD[0] and abs(popup.y - spot[1]) < NEIGHBOURHOOD[1]
