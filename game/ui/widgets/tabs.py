"""A choice that shows all of its values side by side."""

from typing import TypeVar

from pygame import FRect

from game.collision.shapes import Point
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import Color, fade, mix
from game.ui.widgets.items import Choice, draw_panel

T = TypeVar("T")

GAP = 8


class Tabs(Choice[T]):
    def click(self, point: Point) -> bool:
        values = list(self.titles)
        clicked = int((point[0] - self.rect.x) / (self.rect.w + GAP) * len(values))
        return self.adjust(clicked - values.index(self.value))

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        palette, step = canvas.palette, (rect.w + GAP) / len(self.titles)
        for index, value in enumerate(self.titles):
            cell, chosen = FRect(rect.x + index * step, rect.y, step - GAP, rect.h), value == self.value
            edge = mix(palette.wall, palette.accent, self.lit) if chosen else fade(palette.wall, 0.35)
            draw_panel(canvas, cell, edge, 0.16 + 0.14 * self.lit if chosen else 0.04)
            self.draw_tab(canvas, cell, value, palette.text if chosen else palette.dim_text)

    def draw_tab(self, canvas: Canvas, cell: FRect, value: T, ink: Color) -> None:
        canvas.text(self.titles[value].upper(), cell.center, 16, ink, "center", cell.w - 24)
