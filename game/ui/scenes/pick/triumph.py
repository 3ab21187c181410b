"""A moment of fanfare for a capstone or a completed set."""

import math
from collections.abc import Sequence

from pygame import FRect

from game.content.specs import CardBase, SetBonus
from game.sim.vectors import ahead
from game.ui.gfx.color import fade
from game.ui.input.bindings import Legend
from game.ui.navigation import Close, Move
from game.ui.scenes.breaks.context import BattleContext, OverBattle
from game.ui.widgets.builds.fitted import FittedHull
from game.ui.widgets.builds.marks import color_of, draw_medal
from game.ui.widgets.items import Button
from game.ui.widgets.text import draw_paragraph

STAGE, RAYS, OPENING = (480.0, 420.0), 24, 0.6


class TriumphScene(OverBattle):
    """Shows the hull with its new capstone or set bonus, until the player goes on."""

    deaf_for = 0.35  # The Enter that took the card may come twice.

    def __init__(self, battle: BattleContext, cards: Sequence[CardBase], hull: FittedHull, then: Move) -> None:
        """The card is taken and saved already. `then` is the move that its pick led to."""
        super().__init__(battle)
        self._cards, self._hull, self._then = cards, hull, then
        button = Button("Go on", self.back, primary=True)
        button.rect = FRect(650, 760, 300, 60)
        self.show([button])

    def back(self) -> Move:
        return Close(then=self._then)

    def keys(self) -> Legend:
        return {"go on": ("A" if self.hardware.on_pad else "ENTER",)}

    def draw_body(self) -> None:
        canvas, palette = self.canvas, self.canvas.palette
        color, opened = color_of(self._cards[0], palette), 1 - (1 - min(1.0, self.age / OPENING)) ** 3
        canvas.glow(STAGE, 300, fade(color, 0.25))
        for ray in range(RAYS):
            angle, length = self.age * 0.15 + math.tau * ray / RAYS, (40 if ray % 2 else 85) * opened
            start = 230 * opened
            canvas.line(ahead(STAGE, angle, start), ahead(STAGE, angle, start + length), fade(color, 0.7), 2.5)
        if opened < 1:
            canvas.circle(STAGE, 60 + 420 * opened, fade(color, 1 - opened), 3)
        self._hull.draw(canvas, STAGE, 200, self.age)
        for index, card in enumerate(self._cards):
            x, y = 900 + 60 * (1 - opened), 360 + (index - (len(self._cards) - 1) / 2) * 280
            kind = f"SET OF {card.cards} COMPLETE" if isinstance(card, SetBonus) else "CAPSTONE"
            draw_medal(canvas, card, (x + 30, y), 52)
            canvas.text(kind, (x + 120, y - 32), 17, palette.gold)
            canvas.text(card.title.upper(), (x + 120, y + 16), 38, color_of(card, palette), "left", 460)
            draw_paragraph(canvas, card.blurb, (x - 30, y + 100), 600, 18, palette.text, 3)
