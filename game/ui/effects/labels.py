"""Points and short words that rise from the field. Neighbours join into one label, so that none covers another."""

from dataclasses import dataclass

from game.collision.shapes import Point
from game.content.constants import FIELD_HEIGHT, FIELD_WIDTH
from game.ui.effects.particles import Particle
from game.ui.gfx.color import WHITE, Color, Palette
from game.ui.gfx.pen import Pen

LIFE = 1.1
RISE = 26.0
LINE = 23.0
MOST_WORDS = 3
NEIGHBOURHOOD = (170.0, RISE + LINE * (MOST_WORDS + 1))  # A label's width and height, with its rise.


@dataclass(slots=True, kw_only=True)
class Label(Particle):
    points: int
    words: dict[str, Color]

    def draw(self, pen: Pen, palette: Palette) -> None:
        lines = [(f"+{self.points:,}", 21, palette.accent)] if self.points else []
        lines += [(word, 14, color) for word, color in list(self.words.items())[-MOST_WORDS:]]
        y = self.y - RISE * (1 - max(0.0, 1 - self.age / LIFE) ** 3)
        alpha = 3 * (self.life - self.age) / LIFE
        for row, (text, size, color) in enumerate(lines):
            pen.caption(text, (self.x, y - LINE * row), size, WHITE if self.age < 0.07 else color, alpha)


def add_label(labels: list[Label], near: Point, points: int, words: dict[str, Color]) -> None:
    """The label goes above `near`, or below where there is no room."""
    width, height = NEIGHBOURHOOD
    x = min(max(near[0], width / 2), FIELD_WIDTH - width / 2)
    y = min(near[1] - 70 if near[1] > height + 60 else near[1] + 70 + height / 2, FIELD_HEIGHT - 14)
    for label in labels:
        if abs(label.x - x) < width and abs(label.y - y) < height:
            label.points += points
            label.words = {word: color for word, color in label.words.items() if word not in words} | words
            label.life = label.age + LIFE
            return
    labels.append(Label(x, y, LIFE, points=points, words=words))
