"""Draws keys as key caps, for the help on menus and in fights."""

from pygame import FRect, Surface

from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import Color, fade
from game.ui.gfx.pen import sprite_pen
from game.ui.gfx.sprites import baked
from game.ui.input.bindings import Legend
from game.ui.widgets.items import draw_panel


def cap_width(canvas: Canvas, label: str, size: float) -> float:
    return max(canvas.text_width(label, size) + size * 1.2, size * 2.1)


def draw_caps(canvas: Canvas, labels: tuple[str, ...], x: float, y: float, size: float, color: Color) -> float:
    """Draws key caps rightward from `x`, and returns the x at which they end."""
    for label in labels:
        width = cap_width(canvas, label, size)
        canvas.add(_cap_outline(width, size, color, canvas.scale), (x + width / 2, y))
        canvas.text(label, (x + width / 2, y), size, color, "center")
        x += width + size * 0.4
    return x


@baked(1)
def _cap_outline(width: float, size: float, color: Color, scale: float) -> Surface:
    x, y, cut = round(width / 2 * scale) / scale, round(size * 1.05 * scale) / scale, size * 0.3
    pen = sprite_pen((x + 4, y + 4), scale)
    outline = [(cut - x, -y), (x, -y), (x, y - cut), (x - cut, y), (-x, y), (-x, cut - y)]
    pen.lines(outline, fade(color, 0.55), 1.5, closed=True)
    return pen.surface


def draw_key_line(
    canvas: Canvas, keys: Legend, center: float, y: float, size: float, room: float, color: Color | None = None
) -> None:
    """Keys and what they do, on one line that shrinks to fit `room`."""

    def width_at(size: float) -> float:
        caps = sum(cap_width(canvas, label, size) + size * 0.4 for labels in keys.values() for label in labels)
        return caps + sum(canvas.text_width(word.upper(), size) + size * 2.4 for word in keys) - size * 2

    size = min(size, size * room / width_at(size))
    x = center - width_at(size) / 2
    for word, labels in keys.items():
        x = draw_caps(canvas, labels, x, y, size, color or canvas.palette.text) + size * 0.4
        canvas.text(word.upper(), (x, y), size, canvas.palette.dim_text)
        x += canvas.text_width(word.upper(), size) + size * 2


def draw_key_panel(canvas: Canvas, heading: str, keys: Legend, rect: FRect, color: Color) -> None:
    draw_panel(canvas, rect, color)
    canvas.text(heading, (rect.centerx, rect.y + 40), 22, color, "center", rect.w - 40)
    step = min(58.0, (rect.h - 96) / len(keys))
    for index, (word, labels) in enumerate(keys.items()):
        y = rect.y + 80 + (index + 0.5) * step
        canvas.text(word.upper(), (rect.x + 32, y), 16, canvas.palette.dim_text, "left", rect.w * 0.46 - 40)
        needed = sum(cap_width(canvas, label, 16) + 7 for label in labels)
        size = 16 * min(1.0, (rect.w * 0.54 - 24) / needed)
        draw_caps(canvas, labels, rect.x + rect.w * 0.46, y, size, canvas.palette.text)
