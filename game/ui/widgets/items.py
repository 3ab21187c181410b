"""The items of a menu: buttons, choices, tabs and sliders."""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, TypeVar

from pygame import FRect

from game.collision.shapes import Point
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import Color, fade, mix
from game.ui.gfx.pen import Pen
from game.ui.navigation import Action

T = TypeVar("T")

TEXT_SIZE = 18
PADDING = 24

TAB_GAP = 8


def draw_panel(canvas: Canvas, rect: FRect, color: Color, tint: float = 0.05) -> None:
    canvas.panel((rect.x, rect.y, rect.w, rect.h), color, tint)


def draw_chevron(pen: Pen, tip: Point, way: int, color: Color) -> None:
    x, y = tip
    pen.lines([(x - 8 * way, y - 8), (x, y), (x - 8 * way, y + 8)], color, 2.5)


class Item:
    """An item is anything that can hold a menu's focus. Its input methods return whether they did anything."""

    sideways = False  # Left and right change it, and so do not move the focus.
    repeats = True  # Left and right go on while they are held.

    def __init__(self, label: str, hint: str = "") -> None:
        self.label = label
        self.hint = hint
        self.rect = FRect()
        self.lit = 0.0  # Follows the focus, from 0 to 1.

    def activate(self) -> bool:
        return False

    def adjust(self, step: int) -> bool:
        return False

    def click(self, point: Point) -> bool:
        return self.activate()

    def grips(self, point: Point) -> bool:
        """Whether a press at this point starts a drag."""
        return False

    def drag(self, point: Point) -> bool:
        return False

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        """Draws the item in `rect`, which differs from `self.rect` while the menu slides in."""
        self.draw_frame(canvas, rect)
        room = rect.w * 0.45 - PADDING
        canvas.text(self.label.upper(), (rect.x + PADDING, rect.centery), TEXT_SIZE, self.ink(canvas), "left", room)

    def draw_frame(self, canvas: Canvas, rect: FRect, color: Color | None = None) -> None:
        palette = canvas.palette
        resting = fade(color, 0.6) if color else fade(palette.wall, 0.5)
        draw_panel(canvas, rect, mix(resting, color or palette.accent, self.lit), 0.08 + 0.14 * self.lit)

    def ink(self, canvas: Canvas) -> Color:
        return mix(canvas.palette.dim_text, canvas.palette.text, 0.45 + 0.55 * self.lit)


class Button(Item):
    """A button has an action. The menu calls it, and passes on the move that it returns."""

    def __init__(self, label: str, action: Action, hint: str = "", *, primary: bool = False) -> None:
        super().__init__(label, hint)
        self.action = action
        self.primary = primary

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        self.draw_frame(canvas, rect, canvas.palette.good if self.primary else None)
        size = min(rect.h * 0.4, rect.w / 14, TEXT_SIZE + (5 if self.primary else 2))
        canvas.text(self.label.upper(), rect.center, size, self.ink(canvas), "center", rect.w - 3 * PADDING)
        if self.lit > 0.1:
            color = fade(canvas.palette.good if self.primary else canvas.palette.accent, self.lit)
            draw_chevron(canvas, (rect.x + 14 + 12 * self.lit, rect.centery), 1, color)
            draw_chevron(canvas, (rect.right - 14 - 12 * self.lit, rect.centery), -1, color)


class Choice(Item, Generic[T]):
    """A choice steps through a few values with left and right, and shows the title of the current one."""

    sideways = True

    def __init__(
        self,
        label: str,
        titles: Mapping[T, str],
        value: T,
        changed: Callable[[T], object] | None = None,
        hint: str = "",
    ) -> None:
        super().__init__(label, hint)
        self.titles = titles
        self.repeats = len(titles) > 2  # A switch would flicker.
        self.value = value if value in titles else next(iter(titles))
        self._changed = changed

    def activate(self) -> bool:
        return self.adjust(1)

    def adjust(self, step: int) -> bool:
        values = list(self.titles)
        self.value = values[(values.index(self.value) + step) % len(values)]
        if self._changed:
            self._changed(self.value)
        return len(values) > 1

    def click(self, point: Point) -> bool:
        left, right = _value_span(self.rect)
        return self.adjust(-1 if left - PADDING < point[0] < left + (right - left) / 3 else 1)

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        super().draw(canvas, rect)
        palette, y = canvas.palette, rect.centery
        left, right = _value_span(rect)
        arrows = mix(fade(palette.wall, 0.6), palette.accent, self.lit)
        draw_chevron(canvas, (left, y), -1, arrows)
        draw_chevron(canvas, (right, y), 1, arrows)
        title, color = self.titles[self.value].upper(), mix(palette.text, palette.accent, self.lit)
        canvas.text(title, ((left + right) / 2, y), TEXT_SIZE, color, "center", right - left - 44)


class Pager(Choice[int]):
    """A pager steps through a long list, `size` things at a time. Its value is the index of the first that shows."""

    def __init__(self, label: str, total: int, size: int, rect: FRect) -> None:
        spans = {start: f"{start + 1}-{min(start + size, total)} of {total}" for start in range(0, total, size)}
        super().__init__(label, spans or {0: ""}, 0)
        self.rect = rect
        self._size = size

    def shown(self, things: Sequence[T]) -> Sequence[T]:
        return things[self.value : self.value + self._size]

    def if_needed(self) -> list[Item]:
        """Returns the pager as a list of menu items, which is empty if all fits on one page."""
        return [self] if len(self.titles) > 1 else []


class Slider(Item):
    """A slider sets a share within `span`, in whole steps. Its meter runs from zero to the top of the span."""

    sideways = True
    NUMBER_WIDTH = 80

    def __init__(
        self,
        label: str,
        value: float,
        changed: Callable[[float], object],
        hint: str = "",
        span: tuple[float, float] = (0.0, 1.0),
        step: float = 0.1,
    ) -> None:
        super().__init__(label, hint)
        self.value = value
        self._changed = changed
        self._lowest, self._highest = span
        self._step = step

    def adjust(self, step: int) -> bool:
        return self._set(self.value + step * self._step)

    def click(self, point: Point) -> bool:
        return self.grips(point) and self.drag(point)

    def grips(self, point: Point) -> bool:
        return point[0] > _value_span(self.rect)[0] - PADDING

    def drag(self, point: Point) -> bool:
        left, right = _value_span(self.rect)
        share = (point[0] - left) / (right - self.NUMBER_WIDTH - left)
        return self._set(share * self._highest + 0.49 * self._step)  # The cell under the pointer lights.

    def _set(self, value: float) -> bool:
        value = min(self._highest, max(self._lowest, round(round(value / self._step) * self._step, 2)))
        if value == self.value:
            return False
        self.value = value
        self._changed(value)
        return True

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        super().draw(canvas, rect)
        left, right = _value_span(rect)
        color = mix(canvas.palette.text, canvas.palette.accent, self.lit)
        draw_meter(canvas, (left, rect.centery), right - self.NUMBER_WIDTH - left, self.value / self._highest, color)
        canvas.text(f"{self.value:.0%}", (right, rect.centery), TEXT_SIZE, color, "right", self.NUMBER_WIDTH - 10)


def draw_meter(canvas: Canvas, start: Point, width: float, share: float, color: Color) -> None:
    x, y = start
    step = width / 10
    for cell in range(10):
        lit = cell < round(share * 10)
        ink = color if lit else fade(canvas.palette.wall, 0.3)
        left, right = x + cell * step, x + (cell + 1) * step - 7
        canvas.polygon([(left + 3, y - 5), (right + 3, y - 5), (right, y + 5), (left, y + 5)], ink)


def _value_span(rect: FRect) -> tuple[float, float]:
    return (rect.x + rect.w * 0.48, rect.right - PADDING)


class Tabs(Choice[T]):
    """Tabs are a choice that shows all of its values side by side."""

    def click(self, point: Point) -> bool:
        values = list(self.titles)
        clicked = int((point[0] - self.rect.x) / (self.rect.w + TAB_GAP) * len(values))
        return self.adjust(clicked - values.index(self.value))

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        palette, step = canvas.palette, (rect.w + TAB_GAP) / len(self.titles)
        for index, value in enumerate(self.titles):
            cell, chosen = FRect(rect.x + index * step, rect.y, step - TAB_GAP, rect.h), value == self.value
            edge = mix(palette.wall, palette.accent, self.lit) if chosen else fade(palette.wall, 0.35)
            draw_panel(canvas, cell, edge, 0.16 + 0.14 * self.lit if chosen else 0.04)
            self.draw_tab(canvas, cell, value, palette.text if chosen else palette.dim_text)

    def draw_tab(self, canvas: Canvas, cell: FRect, value: T, ink: Color) -> None:
        canvas.text(self.titles[value].upper(), cell.center, 16, ink, "center", cell.w - 24)
