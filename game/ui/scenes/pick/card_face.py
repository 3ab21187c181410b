"""The face of an offered card. What needs more words stands beside the cards, for the one in focus only."""

import math
from collections.abc import Collection, Sequence

from pygame import FRect

from game.content.specs import CardBase, Content
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import fade, mix
from game.ui.gfx.icons import draw_icon
from game.ui.gfx.paths import chamfered
from game.ui.navigation import Action
from game.ui.widgets.builds import marks
from game.ui.widgets.items import Button
from game.ui.widgets.text import SMALLEST_TEXT
from game.view.cards import capstone_progress, changes, combines_with, keywords_in, set_progress

LIFT, MARGIN = 8, 20
TEXT_TOP, TEXT_HEIGHT, LINE = 228, 150, 1.75
MOST_CHANGES, MOST_PARTNERS = 3, 4


class Offer:
    """All that the screen says of one offered card, worked out once."""

    def __init__(self, content: Content, hull: str, build: Sequence[str], name: str, locked: Collection[str]) -> None:
        after = [*build, name]
        self.card = card = content.cards[name]
        self.level = after.count(name)
        self.changes = changes(content, hull, build, name)
        self.partners = combines_with(content, build, name)
        # Both of these are as they would be once the card is taken.
        self.set = next((each for each in set_progress(content, after) if each.family.name == card.family), None)
        keyed = (each for each in capstone_progress(content, after, locked) if name in each.capstone.needs)
        self.capstone = next(keyed, None) if self.level == 1 else None
        earned = self.set.earned if self.set else ()
        self.completes = next((bonus for bonus in earned if self.set and bonus.cards == self.set.held), None)
        bonus = self.completes or (self.set.coming if self.set else None)
        self.keywords = list(dict.fromkeys(keywords_in(content, card) + (keywords_in(content, bonus) if bonus else [])))

    @property
    def triumphs(self) -> list[CardBase]:
        """The capstone and the set bonus that taking this card would bring. Either gets a fanfare."""
        return [card for card in (self.card if self.card.capstone else None, self.completes) if card]


class CardFace(Button):
    """An offered card, drawn as a button."""

    def __init__(self, offer: Offer, action: Action) -> None:
        super().__init__(offer.card.title, action)
        self.offer = offer
        self.seconds = 0.0

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        card, palette = self.offer.card, canvas.palette
        rect = rect.move(0, -LIFT * self.lit)
        color = marks.color_of(card, palette)
        canvas.panel((rect.x, rect.y, rect.w, rect.h), fade(color, 0.45 + 0.55 * self.lit), 0.05 + 0.08 * self.lit)
        if self.lit > 0.1:
            around = chamfered((rect.x - 5, rect.y - 5, rect.w + 10, rect.h + 10), 15)
            canvas.lines(around, fade(palette.text, self.lit), 2.5, closed=True)
        if self.offer.triumphs:
            canvas.glow((rect.centerx, rect.y + 112), 150, fade(palette.gold, 0.22 + 0.08 * math.sin(self.seconds * 3)))
        marks.draw_medal(canvas, card, (rect.centerx, rect.y + 112), 50, self.lit)
        inside = rect.inflate(-2 * MARGIN, 0)
        self._draw_heading(canvas, inside)
        self._draw_text(canvas, inside)
        self._draw_changes(canvas, inside, rect.bottom - 98)
        canvas.line((inside.x, rect.bottom - 78), (inside.right, rect.bottom - 78), fade(color, 0.3), 1.2)
        self._draw_partners(canvas, inside, rect.bottom - 56)
        self._draw_progress(canvas, inside, rect.bottom - 26)

    def _draw_heading(self, canvas: Canvas, rect: FRect) -> None:
        offer, palette, y = self.offer, canvas.palette, rect.y + 28
        card, color, grade = offer.card, marks.color_of(offer.card, palette), marks.grade_color(offer.card, palette)
        draw_icon(canvas, marks.family_icon(card.family), (rect.x + 10, y), 18, color)
        canvas.text(offer.set.family.title.upper() if offer.set else "BASIC", (rect.x + 30, y), 13, color, "left", 110)
        marks.draw_grade(canvas, card, (rect.right - 8, y), 7, grade, 1.8)
        canvas.text(marks.grade_of(card).upper(), (rect.right - 25, y), 12, grade, "right")
        canvas.text(card.title.upper(), (rect.centerx, rect.y + 194), 20, palette.text, "center", rect.w)
        if card.stack > 1:
            words = f"Copy {offer.level} of {card.stack}" if offer.level > 1 else f"Stacks to {card.stack}"
            ink = palette.good if offer.level > 1 else palette.dim_text
            canvas.text(words, (rect.right, y + 26), 12, ink, "right")

    def _draw_text(self, canvas: Canvas, rect: FRect) -> None:
        """Draws the blurb and the drawback, which shrink together until both fit."""
        card = self.offer.card
        texts = [(card.blurb, self.ink(canvas))]
        texts += (
            [(f"Price: {card.drawback}", mix(canvas.palette.danger, canvas.palette.text, 0.3))] if card.drawback else []
        )
        for size in range(14, int(SMALLEST_TEXT) - 1, -1):
            lines = [(line, ink) for text, ink in texts for line in canvas.wrap(text, size, rect.w)]
            if len(lines) <= (most := int(TEXT_HEIGHT / (size * LINE))):
                break
        for index, (line, ink) in enumerate(lines[:most]):
            canvas.text(line, (rect.centerx, rect.y + TEXT_TOP + index * size * LINE), size, ink, "center")

    def _draw_changes(self, canvas: Canvas, rect: FRect, bottom: float) -> None:
        """Lists the stats that change. If there are too many, those that get worse keep their place."""
        palette, changes = canvas.palette, self.offer.changes
        worse = [change for change in changes if not change.better][: MOST_CHANGES - 1]
        shown = [change for change in changes if change.better][: MOST_CHANGES - len(worse)] + worse
        for index, change in enumerate(reversed(shown)):
            y, ink = bottom - index * 24, palette.good if change.better else palette.danger
            arrow = rect.right - canvas.text_width(change.after, 13) - 9
            room = arrow - 26 - canvas.text_width(change.before, 13) - rect.x
            canvas.text(change.label, (rect.x, y), 13, palette.dim_text, "left", room)
            canvas.text(change.before, (arrow - 16, y), 13, palette.text, "right")
            canvas.lines([(arrow - 6, y - 5), (arrow, y), (arrow - 6, y + 5)], ink, 2)
            canvas.text(change.after, (rect.right, y), 13, ink, "right")

    def _draw_partners(self, canvas: Canvas, rect: FRect, y: float) -> None:
        palette, partners = canvas.palette, self.offer.partners[:MOST_PARTNERS]
        if not partners:
            return
        canvas.text("WITH", (rect.x, y), 12, palette.dim_text)
        for index, card in enumerate(partners):
            draw_icon(canvas, marks.icon_of(card), (rect.x + 66 + 28 * index, y), 20, marks.color_of(card, palette))
        more, x = len(self.offer.partners) - 1, rect.x + 60 + 28 * len(partners)
        words = f"{more + 1} of yours" if more else partners[0].title
        canvas.text(words, (x, y), 13, palette.text, "left", rect.right - x)

    def _draw_progress(self, canvas: Canvas, rect: FRect, y: float) -> None:
        offer, palette = self.offer, canvas.palette
        if not offer.set:
            canvas.text("Part of no set", (rect.x, y), 12, palette.dim_text)
            return
        x = marks.draw_set_pips(canvas, offer.set.family, offer.set.held - 1, (rect.x, y), adding=True) + 10
        words, ink = "", palette.gold
        if offer.completes:
            words = "COMPLETES A SET"
        elif offer.capstone and not offer.capstone.missing:
            words = "OPENS A CAPSTONE"
        elif offer.set.coming:
            words, ink = f"Set bonus at {offer.set.coming.cards} cards", palette.dim_text
        canvas.text(words, (rect.right, y), 12, ink, "right", rect.right - x)
