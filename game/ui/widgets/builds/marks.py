"""The small signs of cards: a family's colour and icon, a rarity's frame, the way to a set, and a line of icons."""

import math
from collections import Counter
from collections.abc import Collection, Sequence

from pygame import FRect

from game.collision.shapes import Point
from game.content.builds import cards_and_sets
from game.content.specs import CardBase, CardSpec, Content, FamilySpec
from game.sim.vectors import ahead
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import Color, Palette, fade, mix, parse_color
from game.ui.gfx.icons import draw_icon
from game.ui.gfx.paths import regular_polygon

PIP_STEP = 15.0
UP = -math.pi / 2


def color_of(card: CardBase, palette: Palette) -> Color:
    return parse_color(card.color) if card.color else palette.steel


def family_icon(family: str) -> str:
    return f"family_{family or 'none'}"


def icon_of(card: CardBase) -> str:
    """The name of a card's icon. A set bonus uses the icon of its family."""
    return card.icon if isinstance(card, CardSpec) else family_icon(card.family)


def grade_of(card: CardSpec) -> str:
    return "capstone" if card.capstone else card.rarity


def grade_color(card: CardSpec, palette: Palette) -> Color:
    return {"common": palette.dim_text, "uncommon": palette.blue}.get(grade_of(card), palette.gold)


def draw_grade(canvas: Canvas, card: CardSpec, center: Point, radius: float, color: Color, width: float) -> None:
    """Draws a circle, a hexagon, a diamond or a star, so that rarity can be told without colour."""
    match grade_of(card):
        case "common":
            canvas.circle(center, radius, color, width)
        case "uncommon":
            canvas.lines(regular_polygon(center, radius * 1.08, 6, UP), color, width, closed=True)
        case "rare":
            canvas.lines(regular_polygon(center, radius * 1.25, 4, UP), color, width, closed=True)
        case _:
            star = [ahead(center, UP + i * math.pi / 8, radius * (0.92 if i % 2 else 1.25)) for i in range(16)]
            canvas.lines(star, color, width, closed=True)


def draw_medal(canvas: Canvas, card: CardBase, center: Point, radius: float, lit: float = 1.0) -> None:
    """Draws a card's icon in the frame of its rarity. A set bonus has a double ring."""
    color = color_of(card, canvas.palette)
    canvas.glow(center, radius * 1.7, fade(color, 0.1 + 0.15 * lit))
    if isinstance(card, CardSpec):
        draw_grade(canvas, card, center, radius, fade(grade_color(card, canvas.palette), 0.55 + 0.45 * lit), 2)
    else:
        for share in (1.0, 1.12):
            canvas.circle(center, radius * share, color, 2)
    draw_icon(canvas, icon_of(card), center, radius * 1.15, color)


def draw_set_pips(canvas: Canvas, family: FamilySpec, held: int, left: Point, adding: bool = False) -> float:
    """Draws a pip for each card up to the last set bonus, larger where one is earned. Returns the x where they end."""
    palette, marks = canvas.palette, {bonus.cards for bonus in family.sets}
    color, last = parse_color(family.color), max(marks, default=0)
    step = min(PIP_STEP, 6 * PIP_STEP / max(last, 1))
    for number in range(1, last + 1):
        pip = regular_polygon((left[0] + (number - 0.5) * step, left[1]), 7 if number in marks else 4.5, 4)
        if number <= held + adding:
            canvas.polygon(pip, color if number <= held else palette.text)
        else:
            canvas.lines(pip, mix(palette.background, color, 0.55), 1.2, closed=True)
    return left[0] + last * step


def draw_build_tally(canvas: Canvas, content: Content, build: Sequence[str], rect: FRect, ink: float = 1.0) -> None:
    """Draws a stroke for each card, by family, so that a build's size and colours can be taken in at a glance."""
    step = min(rect.h * 0.75, rect.w / max(len(build), 1))
    for index, card in enumerate(sorted((content.cards[name] for name in build), key=lambda card: card.family)):
        x = rect.x + (index + 0.5) * step
        canvas.line((x, rect.top), (x, rect.bottom), fade(color_of(card, canvas.palette), ink), step * 0.62)


def draw_build_strip(
    canvas: Canvas, content: Content, build: Sequence[str], rect: FRect, marked: Collection[str] = ()
) -> None:
    """Draws the icons by family, with a dot for each copy. `marked` cards are ringed, and named if there is room."""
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
