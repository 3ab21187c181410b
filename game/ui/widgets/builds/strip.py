"""A build in one line of icons."""

from collections import Counter
from collections.abc import Collection, Sequence

from pygame import FRect

from game.content.builds import cards_and_sets
from game.content.specs import Content
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import fade
from game.ui.gfx.icons import draw_icon
from game.ui.widgets.builds.marks import color_of, icon_of


def draw_build_strip(
    canvas: Canvas, content: Content, build: Sequence[str], rect: FRect, marked: Collection[str] = ()
) -> None:
    """Draw the icons by family, with a dot for each copy. `marked` cards are ringed, and named if there is room."""
    levels = Counter(sorted(cards_and_sets(content, build), key=lambda card: (not card.family, card.family)))
    names = {card: canvas.text_width(card.title, 12) + 14 for card in levels if card.name in marked}
    step, x = min(rect.h * 1.3, rect.w / max(len(levels), 1)), rect.x
    named = step * len(levels) + sum(names.values()) <= rect.w
    for card, level in levels.items():
        color, middle = color_of(card, canvas.palette), x + step / 2
        dim = bool(marked) and card not in names
        draw_icon(canvas, icon_of(card), (middle, rect.centery), step * 0.54, fade(color, 0.55) if dim else color)
        for copy in range(level if level > 1 else 0):
            canvas.circle((middle + (copy - (level - 1) / 2) * 7, rect.bottom + 2), 2, color, 0)
        x += step
        if card in names:
            canvas.circle((middle, rect.centery), step * 0.46, canvas.palette.text, 1.2)
            if named:
                canvas.text(card.title, (x + 4, rect.centery), 12, canvas.palette.text)
                x += names[card]
