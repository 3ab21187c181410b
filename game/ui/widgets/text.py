"""Fits text into a limited space, by wrapping it or by cutting it short."""

from game.collision.shapes import Point
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import Color

SMALLEST_TEXT = 10.0


def elided(text: str, most: int) -> str:
    """Shortens a text by leaving out its middle, since names that begin alike often differ at the end."""
    return text if len(text) <= most else f"{text[: most * 2 // 3 - 3]}...{text[-(most // 3) :]}"


def draw_paragraph(
    canvas: Canvas, text: str, at: Point, width: float, size: float, color: Color, most: int, centered: bool = False
) -> None:
    """Draws wrapped text, shrunk until it takes at most `most` lines. `at` is level with the first line's middle."""
    longest_word = max((canvas.text_width(word, size) for word in text.split()), default=0.0)
    size = min(size, max(SMALLEST_TEXT, size * 0.99 * width / (longest_word or 1.0)))
    while len(lines := canvas.wrap(text, size, width)) > most and size > SMALLEST_TEXT:
        size -= 1
    for index, line in enumerate(lines[:most]):
        canvas.text(line, (at[0], at[1] + index * size * 1.85), size, color, "center" if centered else "left", width)
