"""Draws wrapped text, and the panel that describes a hull."""

import math
from collections.abc import Callable

from pygame import FRect

from game.collision.shapes import Point
from game.content.specs import Beam, Cannon, Content, Team, UnitSpec
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import Color, fade
from game.ui.widgets.emblems import draw_hull
from game.ui.widgets.items import draw_meter, draw_panel

SMALLEST_TEXT = 10.0


def elided(text: str, most: int) -> str:
    """Shorten a text by leaving out its middle, since names that begin alike often differ at the end."""
    return text if len(text) <= most else f"{text[: most * 2 // 3 - 3]}...{text[-(most // 3) :]}"


def draw_paragraph(
    canvas: Canvas, text: str, at: Point, width: float, size: float, color: Color, most: int, centered: bool = False
) -> None:
    """Draw wrapped text, shrunk until it takes at most `most` lines. `at` is level with the first line's middle."""
    longest_word = max((canvas.text_width(word, size) for word in text.split()), default=0.0)
    size = min(size, max(SMALLEST_TEXT, size * 0.99 * width / (longest_word or 1.0)))
    while len(lines := canvas.wrap(text, size, width)) > most and size > SMALLEST_TEXT:
        size -= 1
    for index, line in enumerate(lines[:most]):
        canvas.text(line, (at[0], at[1] + index * size * 1.85), size, color, "center" if centered else "left", width)


def firepower(content: Content, hull: UnitSpec) -> float:
    """Return a hull's damage per second with the trigger held, if everything hits."""
    total = 0.0
    for weapon in (content.weapons[mount.weapon] for mount in hull.mounts if mount.trigger == "fire"):
        if isinstance(weapon, Cannon):
            total += weapon.damage * weapon.pellets / max(weapon.cooldown + weapon.warning, 0.02)
        elif isinstance(weapon, Beam):
            total += weapon.damage * weapon.burn / (weapon.cooldown + weapon.warning + weapon.burn)
    return total


def draw_hull_card(
    canvas: Canvas, content: Content, name: str, team: Team, rect: FRect, seconds: float, note: str = ""
) -> None:
    """Draw a hull with its description, and bars that compare it with the best of the playable hulls."""
    hull, palette = content.units[name], canvas.palette
    color = palette.team(team)
    draw_panel(canvas, rect, fade(color, 0.55))
    stage = (rect.x + 150, rect.centery)
    canvas.circle(stage, 116, fade(color, 0.25), 1.5)
    scale = min(3.0, 200 / math.hypot(hull.length, hull.width))
    draw_hull(canvas, hull, team, stage, scale, -0.5 + 0.3 * math.sin(seconds * 0.9), seconds)

    x, width = rect.x + 305, rect.w - 335
    canvas.text(hull.title.upper(), (x, rect.y + 44), 25, color, "left", width - 90)
    canvas.text(note, (rect.right - 30, rect.y + 44), 16, palette.dim_text, "right", 80)
    draw_paragraph(canvas, hull.blurb, (x, rect.y + 88), width, 14, palette.text, 3)
    measures: dict[str, Callable[[UnitSpec], float]] = {
        "SPEED": lambda each: each.speed,
        "TURN": lambda each: each.turn_rate,
        # Without the square roots, the gunship's bars would dwarf those of every other hull.
        "ARMOR": lambda each: math.sqrt(each.core + each.plates.front),
        "FIREPOWER": lambda each: math.sqrt(firepower(content, each)),
    }
    for index, (word, measure) in enumerate(measures.items()):
        y = rect.bottom - 118 + index * 29
        best = max(measure(each) for each in content.units.values() if each.role.playable) or 1.0
        canvas.text(word, (x, y), 13, palette.dim_text, "left", 120)
        draw_meter(canvas, (x + 135, y), width - 135, max(0.1, measure(hull) / best), color)
