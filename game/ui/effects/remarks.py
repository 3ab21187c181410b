"""The only words that a hit puts on the field. Each tells the pilot what to do about one enemy, so it stands by it."""

from dataclasses import dataclass

from game.content.constants import FIELD_HEIGHT, FIELD_WIDTH
from game.ui.effects.particles import Particle
from game.ui.gfx.color import Color, Palette
from game.ui.gfx.pen import Pen
from game.view.views import UnitView

LIFE = 0.7
SIZE, RISE = 14, 10.0
GAP = 26.0  # From the hull that it is about.
MARGIN = 60.0  # From the field's sides.


@dataclass(slots=True, kw_only=True)
class Remark(Particle):
    word: str
    color: Color

    def draw(self, pen: Pen, palette: Palette) -> None:
        pen.caption(self.word, (self.x, self.y - RISE * self.spread), SIZE, self.color, 4 * self.left)


def remark_on(unit: UnitView, word: str, color: Color, climbing: bool = False) -> Remark:
    """Returns a remark above a unit, or below one that is at the top of the field or would fly up over it."""
    reach = max(unit.half_length, unit.half_width) + GAP
    above, below = unit.y - reach, unit.y + reach + RISE
    y = below if above <= SIZE + RISE or (climbing and below < FIELD_HEIGHT - SIZE) else above
    return Remark(min(max(unit.x, MARGIN), FIELD_WIDTH - MARGIN), y, LIFE, word=word, color=color)
