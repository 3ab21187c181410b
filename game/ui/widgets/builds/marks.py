"""The small signs of a card: its family's colour and icon, the frame of its rarity, and the way to a set."""

import math

from game.collision.shapes import Point
from game.content.specs import CardBase, CardSpec, FamilySpec
from game.sim.vectors import ahead
from game.ui.field.devices import family_color
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import Color, Palette, fade, mix
from game.ui.gfx.icons import draw_icon
from game.ui.gfx.paths import regular_polygon

PIP_STEP = 15.0
UP = -math.pi / 2


def color_of(card: CardBase, palette: Palette) -> Color:
    return family_color(card.color, palette) if card.color else palette.steel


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
    """Draw a circle, a hexagon, a diamond or a star, so that rarity can be told without colour."""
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
    """Draw a card's icon in the frame of its rarity. A set bonus has a double ring."""
    color = color_of(card, canvas.palette)
    canvas.glow(center, radius * 1.7, fade(color, 0.1 + 0.15 * lit))
    if isinstance(card, CardSpec):
        draw_grade(canvas, card, center, radius, fade(grade_color(card, canvas.palette), 0.55 + 0.45 * lit), 2)
    else:
        for share in (1.0, 1.12):
            canvas.circle(center, radius * share, color, 2)
    draw_icon(canvas, icon_of(card), center, radius * 1.15, color)


def draw_set_pips(canvas: Canvas, family: FamilySpec, held: int, left: Point, adding: bool = False) -> float:
    """Draw a pip for each card up to the last set bonus, larger where one is earned. Returns the x where they end."""
    palette, marks = canvas.palette, {bonus.cards for bonus in family.sets}
    color, last = family_color(family.color, palette), max(marks, default=0)
    step = min(PIP_STEP, 6 * PIP_STEP / max(last, 1))
    for number in range(1, last + 1):
        pip = regular_polygon((left[0] + (number - 0.5) * step, left[1]), 7 if number in marks else 4.5, 4)
        if number <= held + adding:
            canvas.polygon(pip, color if number <= held else palette.text)
        else:
            canvas.lines(pip, mix(palette.background, color, 0.55), 1.2, closed=True)
    return left[0] + last * step
