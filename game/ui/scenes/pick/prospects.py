"""Beside the cards: the hull with the focused card fitted, and the set and the capstone to which that card leads."""

from pygame import FRect

from game.content.specs import CardBase, Content
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import fade
from game.ui.gfx.icons import draw_icon
from game.ui.scenes.pick.offer import Offer
from game.ui.widgets.builds.fitted import FittedHull
from game.ui.widgets.builds.marks import color_of, icon_of
from game.ui.widgets.cards import draw_paragraph
from game.ui.widgets.items import draw_panel

PROSPECT_HEIGHT = 146


def draw_prospects(
    canvas: Canvas, content: Content, offer: Offer | None, hull: FittedHull, rect: FRect, seconds: float
) -> None:
    palette, prospects = canvas.palette, _prospects(content, offer) if offer else []
    draw_panel(canvas, rect, fade(palette.wall, 0.5))
    top = rect.bottom - 10 - len(prospects) * PROSPECT_HEIGHT
    hull.draw(canvas, (rect.centerx, (rect.y + top) / 2), min(rect.w, top - rect.y) / 2 - 10, seconds)
    for index, (card, caption, reached) in enumerate(prospects):
        x, y, width = rect.x + 20, top + index * PROSPECT_HEIGHT, rect.w - 40
        color = color_of(card, palette)
        canvas.line((x, y), (x + width, y), fade(palette.wall, 0.3), 1.2)
        draw_icon(canvas, icon_of(card), (x + 16, y + 30), 28, color)
        canvas.text(caption, (x + 44, y + 18), 11, palette.gold if reached else palette.dim_text, "left", width - 44)
        canvas.text(card.title.upper(), (x + 44, y + 40), 14, color, "left", width - 44)
        draw_paragraph(canvas, card.blurb, (x, y + 66), width, 12, fade(palette.text, 0.85), 4)


def _prospects(content: Content, offer: Offer) -> list[tuple[CardBase, str, bool]]:
    """Each with its caption, and whether this card is enough to reach it."""
    prospects: list[tuple[CardBase, str, bool]] = []
    if offer.completes:
        prospects.append((offer.completes, "Set bonus, yours at once", True))
    elif offer.set and (coming := offer.set.coming):
        prospects.append((coming, f"Set bonus at {coming.cards} {offer.set.family.title} cards", False))
    if offer.capstone:
        missing = ", ".join(content.cards[name].title for name in offer.capstone.missing)
        caption = f"Capstone, with {missing}" if missing else "Capstone, can then be offered"
        prospects.append((offer.capstone.capstone, caption, not missing))
    return prospects
