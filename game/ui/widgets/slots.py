"""The box that holds one of an action's keys or buttons."""

from collections.abc import Callable, Iterable

from pygame import FRect

from game.ui.gfx.canvas import Canvas
from game.ui.input.bindings import KEYS_PER_ACTION
from game.ui.widgets.items import Item
from game.ui.widgets.menu import column

SLOTS_LEFT, SLOT_WIDTH = 1050, 210


class Slot(Item):
    def __init__(self, action: str, index: int, noun: str, label_of: Callable[[int], str]) -> None:
        super().__init__("")
        self.action = action
        self.index = index
        self.key: int | None = None
        self.clashes = False
        self.held = False
        self.listening = False
        self._noun = noun
        self._label_of = label_of

    @property
    def caption(self) -> str:
        return "-" if self.key is None else self._label_of(self.key)

    def activate(self) -> bool:
        self.listening = True
        return True

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        palette = canvas.palette
        alert = palette.good if self.listening or self.held else palette.danger if self.clashes else None
        self.draw_frame(canvas, rect, alert)
        marked = f"! {self.caption} !" if self.clashes else self.caption
        text = f"PRESS A {self._noun.upper()}" if self.listening else marked
        canvas.text(text, rect.center, 16, alert or self.ink(canvas), "center", rect.w - 24)


def slot_grid(
    actions: Iterable[str], noun: str, label_of: Callable[[int], str], top: float, height: float
) -> list[Slot]:
    """A row of slots for each action. `noun` is what they hold: a key or a button."""
    slots = [Slot(action, index, noun, label_of) for action in actions for index in range(KEYS_PER_ACTION)]
    for index in range(KEYS_PER_ACTION):
        column(slots[index::KEYS_PER_ACTION], SLOTS_LEFT + index * (SLOT_WIDTH + 10), top, SLOT_WIDTH, height)
    return slots
