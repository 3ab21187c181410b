"""A screen for typing one line: a title, a blurb or a number."""

from collections.abc import Callable

import pygame
from pygame import FRect

from game.content.arena_files import MAX_TEXT, one_line
from game.ui.gfx.color import fade
from game.ui.input.bindings import Legend
from game.ui.navigation import Close, Move
from game.ui.scenes.common.menu import MenuScene
from game.ui.scenes.common.services import Hardware
from game.ui.widgets.items import Button, draw_panel
from game.ui.widgets.menu import BACK, CONFIRM, REPEAT_AFTER, row

BOX = FRect(380, 385, 840, 70)
SIZE = 20
ERASE_EVERY = 0.04


class EntryScene(MenuScene):
    """Lies over the screen that opened it. The old text starts selected, so the first key replaces it."""

    back_word = "cancel"

    def __init__(self, hardware: Hardware, question: str, text: str, done: Callable[[str], Move | None]) -> None:
        super().__init__(hardware)
        self.text = text
        self._question = question
        self._is_selected = True
        self._erase_in = REPEAT_AFTER
        self._behind = self.canvas.surface.copy()
        self._behind.fill((90, 90, 90), special_flags=pygame.BLEND_RGB_MULT)
        accept = Button("OK", lambda: Close(then=done(one_line(self.text))), primary=True)
        self.show(row([accept, Button("Cancel", Close)], 490, 300))

    def enter(self) -> None:
        super().enter()
        pygame.key.start_text_input()

    def leave(self) -> None:
        pygame.key.stop_text_input()

    def handle(self, event: pygame.Event) -> Move | None:
        if event.type == pygame.TEXTINPUT:
            self._write(("" if self._is_selected else self.text) + event.text)
        elif event.type != pygame.KEYDOWN or event.scancode == BACK:
            return super().handle(event)
        elif event.scancode in CONFIRM:
            self.menu.focus = self.menu.items[0]  # Enter accepts, wherever the mouse rests.
            return super().handle(event)
        elif event.scancode in (pygame.KSCAN_BACKSPACE, pygame.KSCAN_DELETE):
            self._write("" if self._is_selected else self.text[:-1])
            self._erase_in = REPEAT_AFTER
        elif event.scancode in (pygame.KSCAN_RIGHT, pygame.KSCAN_END):
            self._is_selected = False
        return None

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if pygame.KSCAN_BACKSPACE in self.hardware.keyboard.held:
            self._erase_in -= seconds
            if self._erase_in <= 0:
                self._write(self.text[:-1])
                self._erase_in = ERASE_EVERY

    def _write(self, text: str) -> None:
        self.text, self._is_selected = text[:MAX_TEXT], False

    def draw_background(self) -> None:
        pygame.transform.scale(self._behind, self.canvas.surface.size, self.canvas.surface)

    def draw_body(self) -> None:
        canvas, palette, shown = self.canvas, self.canvas.palette, self.text[-90:]
        draw_panel(canvas, FRect(340, 290, 920, 290), palette.wall)
        canvas.text(self._question.upper(), (800, 340), 22, palette.accent, "center", 820)
        draw_panel(canvas, BOX, palette.accent)
        half = min(canvas.text_width(shown, SIZE), BOX.w - 60) / 2 + 5
        if self._is_selected and shown:
            canvas.wash((800 - half, BOX.y + 16), (800 + half, BOX.bottom - 16), fade(palette.blue, 0.35))
        canvas.text(shown, BOX.center, SIZE, palette.text, "center", BOX.w - 60)
        canvas.line((800 + half, BOX.y + 16), (800 + half, BOX.bottom - 16), palette.accent, 2)

    def keys(self) -> Legend:
        return {"accept": ("ENTER",), "add to it": ("RIGHT",), "cancel": ("ESC",)}
