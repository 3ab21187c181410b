"""The menu, and two helpers that lay out its items."""

from collections.abc import Sequence

import pygame
from pygame import FRect

from game.collision.shapes import Point
from game.ui.audio.player import Audio
from game.ui.gfx.canvas import Canvas
from game.ui.navigation import Move
from game.ui.widgets.items import Button, Item
from game.ui.widgets.text_field import TextField

# These never follow the player's bindings.
CONFIRM = (pygame.KSCAN_RETURN, pygame.KSCAN_KP_ENTER)
BACK = pygame.KSCAN_ESCAPE
WAYS = {
    **dict.fromkeys((pygame.KSCAN_UP, pygame.KSCAN_W), (0, -1)),
    **dict.fromkeys((pygame.KSCAN_DOWN, pygame.KSCAN_S), (0, 1)),
    **dict.fromkeys((pygame.KSCAN_LEFT, pygame.KSCAN_A), (-1, 0)),
    **dict.fromkeys((pygame.KSCAN_RIGHT, pygame.KSCAN_D), (1, 0)),
}
ARROWS = (pygame.KSCAN_UP, pygame.KSCAN_DOWN, pygame.KSCAN_LEFT, pygame.KSCAN_RIGHT)
ERASERS = {pygame.KSCAN_BACKSPACE: -1, pygame.KSCAN_DELETE: 1}
REPEAT_AFTER, REPEAT_EVERY, REPEAT_IN_TEXT = 0.4, 0.12, 0.035
SLIDE_SECONDS, SLIDE_STAGGER, SLIDE_DISTANCE = 0.18, 0.012, 36


def is_back(event: pygame.Event) -> bool:
    """Whether the event is Esc or the right mouse button."""
    if event.type == pygame.MOUSEBUTTONDOWN:
        return bool(event.button == pygame.BUTTON_RIGHT)
    return event.type == pygame.KEYDOWN and event.scancode == BACK


def column(items: Sequence[Item], x: float, y: float, width: float, height: float = 52, gap: float = 10) -> list[Item]:
    """Places items one below another, and returns them."""
    for index, item in enumerate(items):
        item.rect = FRect(x, y + index * (height + gap), width, height)
    return list(items)


def row(items: Sequence[Item], y: float, width: float, height: float = 56, gap: float = 24) -> list[Item]:
    """Places items side by side in the middle of the screen, and returns them."""
    x = 800 - (len(items) * (width + gap) - gap) / 2
    for index, item in enumerate(items):
        item.rect = FRect(x + index * (width + gap), y, width, height)
    return list(items)


class Menu:
    """A menu keeps the focus on one of its items. The arrows move it by where the items lie, so any layout works."""

    def __init__(self, canvas: Canvas, audio: Audio, items: Sequence[Item], focus: Item | None = None) -> None:
        self._canvas = canvas
        self._audio = audio
        self.items = list(items)
        self.focus = focus or self.items[0]
        self._age = 0.0
        self._held: int | None = None
        self._repeat_in = 0.0
        self._dragging = False

    def let_go(self) -> None:
        """Forgets a held key or a drag, whose release may go to another screen or window."""
        self._held = None
        self._dragging = False

    def handle(self, event: pygame.Event) -> Move | None:
        if event.type == pygame.KEYDOWN and event.scancode in CONFIRM:
            if isinstance(self.focus, TextField):  # Enter ends the typing.
                self._go(0, 1)
                return None
            return self._confirm()
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            return self._click(self._canvas.to_view(event.pos))
        is_typing = event.type == pygame.TEXTINPUT or (event.type == pygame.KEYDOWN and event.scancode not in ARROWS)
        if isinstance(self.focus, TextField) and is_typing:  # Here W, A, S and D are letters.
            self.focus.take(event)
            if event.type == pygame.KEYDOWN and event.scancode in ERASERS:
                self._held, self._repeat_in = event.scancode, REPEAT_AFTER
                self._press(event.scancode)
        elif event.type == pygame.KEYDOWN and event.scancode in WAYS:
            repeats = self.focus.repeats or not WAYS[event.scancode][0]
            self._held, self._repeat_in = event.scancode if repeats else None, REPEAT_AFTER
            self._press(event.scancode)
        elif event.type == pygame.MOUSEBUTTONUP or (event.type == pygame.KEYUP and event.scancode == self._held):
            self.let_go()
        elif event.type == pygame.MOUSEMOTION:
            point = self._canvas.to_view(event.pos)
            if self._dragging:
                if self.focus.drag(point):
                    self._audio.cue("move")
            elif event.rel != (0, 0):  # A window that opens under a resting pointer must not lose its focus to it.
                self._move_to(self._item_at(point))
        return None

    def update(self, seconds: float) -> None:
        self._age += seconds
        for item in self.items:
            item.lit += ((item is self.focus) - item.lit) * min(1.0, seconds * 22)
        if self._held is not None:
            self._repeat_in -= seconds
            if self._repeat_in <= 0:
                edits = isinstance(self.focus, TextField) and (self._held in ERASERS or WAYS[self._held][0])
                self._repeat_in = REPEAT_IN_TEXT if edits else REPEAT_EVERY
                self._press(self._held)

    def draw(self) -> None:
        for index, item in enumerate(self.items):
            to_go = min(1.0, max(0.0, 1 - (self._age - index * SLIDE_STAGGER) / SLIDE_SECONDS))
            item.draw(self._canvas, item.rect.move(-SLIDE_DISTANCE * to_go**2, 0))

    def _press(self, scancode: int) -> None:
        if scancode in WAYS:
            self._go(*WAYS[scancode])
        elif isinstance(self.focus, TextField):
            self.focus.erase(ERASERS[scancode])

    def _confirm(self) -> Move | None:
        if isinstance(self.focus, Button):
            self._audio.cue("confirm")
            return self.focus.action()
        self._audio.cue("confirm" if self.focus.activate() else "denied")
        return None

    def _click(self, point: Point) -> Move | None:
        if (item := self._item_at(point)) is None:
            return None
        self.focus = item
        self._dragging = item.grips(point)
        if isinstance(item, Button):
            return self._confirm()
        self._audio.cue("confirm" if item.click(point) else "move")
        return None

    def _item_at(self, point: Point) -> Item | None:
        return next((item for item in self.items if item.rect.collidepoint(point)), None)

    def _move_to(self, item: Item | None) -> None:
        if item and item is not self.focus:
            self.focus = item
            self._audio.cue("move")

    def _go(self, dx: int, dy: int) -> None:
        if dx and self.focus.sideways:
            if self.focus.adjust(dx):
                self._audio.cue("move")
        else:
            self._move_to(self._neighbour(dx, dy))

    def _neighbour(self, dx: int, dy: int) -> Item | None:
        """Returns the next item in a direction, wrapping round. Up and down fall back on the order of the items."""
        here = self.focus.rect

        def in_line(rect: FRect) -> bool:
            if dx:
                return rect.top < here.bottom and here.top < rect.bottom
            return rect.left < here.right and here.left < rect.right

        def distance(item: Item) -> float:
            return (item.rect.centerx - here.centerx) * dx + (item.rect.centery - here.centery) * dy

        line = [item for item in self.items if item is not self.focus and in_line(item.rect)]
        if ahead := [item for item in line if distance(item) > 0]:
            return min(ahead, key=distance)
        if dx:
            return min(line, key=distance, default=None)
        # Past the end of a column comes the next one: rows that take left and right have no other way out.
        order = self.items.index(self.focus)
        onward = self.items[order + 1 :] + self.items[:order]
        others = [item for item in (onward if dy > 0 else onward[::-1]) if item.rect.top != here.top]
        return next(iter(others), None)
