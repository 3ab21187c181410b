"""A screen for typing one line: a title, a blurb or a number."""

from collections.abc import Callable

import pygame
from pygame import FRect

from game.content.arena_files import MAX_TEXT, one_line
from game.ui.input.bindings import Legend
from game.ui.navigation import Close, Move
from game.ui.scenes.common.menu import MenuScene
from game.ui.scenes.common.services import Hardware
from game.ui.widgets.items import Button, draw_panel
from game.ui.widgets.menu import CONFIRM, row
from game.ui.widgets.text_field import TextField

PANEL = FRect(300, 330, 1000, 220)
FOOT = 846  # Below this, the help on keys takes the place of the editor's.


class EntryScene(MenuScene):
    """Lies over the editor. `usual` shows while the field is empty, and is what an empty field stands for."""

    def __init__(
        self, hardware: Hardware, label: str, text: str, usual: str, done: Callable[[str], Move | None]
    ) -> None:
        super().__init__(hardware)
        self._field = field = TextField(label, text, MAX_TEXT)
        field.placeholder, field.rect = usual, FRect(PANEL.x + 36, PANEL.y + 36, PANEL.w - 72, 64)
        self._accept = Button("OK", lambda: Close(then=done(one_line(field.text) or usual)), primary=True)
        self._behind = self.canvas.surface.copy()
        self._behind.fill((90, 90, 90), special_flags=pygame.BLEND_RGB_MULT)
        self._behind.fill(self.canvas.palette.background, (0, FOOT * self.canvas.scale, *self._behind.size))
        self.show([field, *row([self._accept, Button("Cancel", Close)], PANEL.y + 128, 300)])

    @property
    def wants_text(self) -> bool:
        return True

    def handle(self, event: pygame.Event) -> Move | None:
        if event.type in (pygame.KEYDOWN, pygame.TEXTINPUT):  # The keys go to the field, wherever the mouse rests.
            accepts = event.type == pygame.KEYDOWN and event.scancode in CONFIRM
            self.menu.focus = self._accept if accepts else self._field
        return super().handle(event)

    def draw_background(self) -> None:
        pygame.transform.scale(self._behind, self.canvas.surface.size, self.canvas.surface)

    def draw_body(self) -> None:
        draw_panel(self.canvas, PANEL, self.canvas.palette.wall)

    def keys(self) -> Legend:
        return {"accept": ("ENTER",), "cancel": ("ESC",)}
