"""The menu item that holds a line of typed text, and the clipboard."""

from collections.abc import Callable

import pygame
from pygame import FRect

from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import fade, mix
from game.ui.widgets.items import PADDING, TEXT_SIZE, Item

LABEL_WIDTH = 190
COMMAND = pygame.KMOD_CTRL | pygame.KMOD_META  # The second is the Command key of a Mac.


def copy(text: str) -> bool:
    """Puts text on the clipboard, and returns whether that worked."""
    try:
        pygame.scrap.put_text(text)
    except (pygame.error, UnicodeError):
        return False
    return True


def pasted() -> str:
    """Returns the text on the clipboard, which is empty if that holds none."""
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeError):
        return ""


def is_paste(event: pygame.Event) -> bool:
    """Whether the event is Ctrl+V or Shift+Insert. Windows reports AltGr, which types a letter, as Ctrl with Alt."""
    if event.type != pygame.KEYDOWN or event.mod & pygame.KMOD_ALT:
        return False
    is_v = event.key == pygame.K_v or (event.scancode == pygame.KSCAN_V and not chr(event.key & 0xFFFF).isascii())
    return bool(
        event.mod & COMMAND if is_v else event.scancode == pygame.KSCAN_INSERT and event.mod & pygame.KMOD_SHIFT
    )


class TextField(Item):
    """A text field takes whatever is typed or pasted while it has the focus. Left and right move its caret."""

    sideways = True

    def __init__(
        self, label: str, text: str, most: int, changed: Callable[[str], object] | None = None, hint: str = ""
    ) -> None:
        super().__init__(label, hint)
        self.text = text
        self.placeholder = ""  # It shows while there is no text.
        self._most = most
        self._changed = changed
        self._caret = len(text)

    def take(self, event: pygame.Event) -> None:
        """Edits the text as the event asks, if it asks anything."""
        if event.type == pygame.TEXTINPUT:
            self._write(self._caret, self._caret, event.text)
        elif is_paste(event):
            self._write(self._caret, self._caret, pasted().strip())
        elif event.type == pygame.KEYDOWN and event.scancode in (pygame.KSCAN_HOME, pygame.KSCAN_END):
            self._caret = 0 if event.scancode == pygame.KSCAN_HOME else len(self.text)

    def replace(self, text: str) -> None:
        self._write(0, len(self.text), text)

    def erase(self, step: int) -> None:
        """Erases the letter before the caret, or with a `step` of 1 the one after it."""
        start, end = sorted((self._caret, max(self._caret + step, 0)))
        self._write(start, end, "")

    def adjust(self, step: int) -> bool:
        self._caret = min(max(self._caret + step, 0), len(self.text))
        return False  # A caret makes no sound.

    def activate(self) -> bool:
        self._caret = len(self.text)
        return True

    def _write(self, start: int, end: int, typed: str) -> None:
        before, after = self.text[:start], self.text[end:]
        fitting = "".join(filter(str.isprintable, typed[: self._most]))[: self._most - len(before) - len(after)]
        self.text, self._caret = before + fitting + after, start + len(fitting)
        if self._changed:
            self._changed(self.text)

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        palette, y = canvas.palette, rect.centery
        self.draw_frame(canvas, rect)
        canvas.text(self.label.upper(), (rect.x + PADDING, y), TEXT_SIZE, self.ink(canvas), "left", LABEL_WIDTH - 36)
        x, room = rect.x + LABEL_WIDTH, rect.w - LABEL_WIDTH - PADDING
        if not self.text:
            canvas.text(self.placeholder, (x + 8, y), 14, fade(palette.dim_text, 0.8), "left", room)
        first, last = self._window(canvas, room)
        canvas.text(self.text[first:last], (x, y), TEXT_SIZE, mix(palette.text, palette.accent, self.lit), "left", room)
        if self.lit > 0.5:
            x += canvas.text_width(self.text[first : self._caret], TEXT_SIZE) + 2
            canvas.line((x, y - 15), (x, y + 15), palette.text, 2)

    def _window(self, canvas: Canvas, room: float) -> tuple[int, int]:
        """Returns the span of the text that is shown: as much as fits, with the caret in it."""

        def fits(start: int, end: int) -> bool:
            return canvas.text_width(self.text[start:end], TEXT_SIZE) <= room

        first = last = self._caret if self.lit > 0.5 else 0
        while first and fits(first - 1, last):
            first -= 1
        while last < len(self.text) and fits(first, last + 1):
            last += 1
        return first, last
