"""The frame that all menus share, and the simplest of them: a question."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

import pygame
from pygame import FRect

from game.ui.gfx.color import fade
from game.ui.input.bindings import Legend
from game.ui.scenes.base import Scene
from game.ui.widgets.cards import draw_paragraph
from game.ui.widgets.emblems import draw_backdrop
from game.ui.widgets.items import Button, Item, draw_plate
from game.ui.widgets.keycaps import draw_key_line
from game.ui.widgets.menu import BACK, Menu, row

if TYPE_CHECKING:
    from game.ui.app.loop import App

LEFT, RIGHT, TOP = 120, 1480, 160
AFTER_FIGHT = 0.5  # Players are still mashing keys when a fight ends.


class MenuScene(Scene):
    heading = ""
    subheading = ""
    back_word = "back"
    deaf_for = 0.0
    hint_y = 822
    menu: Menu

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.age = 0.0

    def show(self, items: Sequence[Item], focus: Item | None = None) -> None:
        self.menu = Menu(self.app.canvas, self.app.audio, items, focus)

    def enter(self) -> None:
        self.menu.let_go()

    def interrupt(self) -> None:
        self.menu.let_go()

    def back(self) -> None:
        self.app.pop()

    def handle(self, event: pygame.Event) -> None:
        # Menus act on presses alone, so a key that is held from a fight does nothing here.
        if self.age < self.deaf_for:
            return
        pressed_back = event.type == pygame.KEYDOWN and event.scancode == BACK
        if pressed_back or (event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT):
            self.app.audio.cue("back")
            self.back()
        else:
            self.menu.handle(event)

    def update(self, seconds: float) -> None:
        self.age += seconds
        if self.age >= self.deaf_for:
            self.menu.update(seconds)

    def draw(self) -> None:
        canvas = self.app.canvas
        self.draw_background()
        if self.heading:
            canvas.text(self.heading.upper(), (LEFT, 84), 36, canvas.palette.text, "left", 640)
            canvas.text(self.subheading, (RIGHT, 94), 15, canvas.palette.dim_text, "right", 690)
            canvas.line((LEFT, 126), (RIGHT, 126), fade(canvas.palette.wall, 0.45), 1.5)
            canvas.line((LEFT, 126), (LEFT + 220 * min(1.0, self.age * 5), 126), canvas.palette.accent, 3)
        self.draw_body()
        if self.age >= self.deaf_for:
            self.menu.draw()
            canvas.text(self.hint(), (800, self.hint_y), 16, canvas.palette.text, "center", RIGHT - LEFT)
            draw_key_line(canvas, self.keys(), 800, 876, 12, RIGHT - LEFT)

    def draw_background(self) -> None:
        draw_backdrop(self.app.canvas, 0.0 if self.still else self.age)

    def draw_body(self) -> None:
        pass

    def hint(self) -> str:
        return self.menu.focus.hint

    def keys(self) -> Legend:
        move, confirm, back = ("D-PAD", "A", "B") if self.app.on_pad else ("ARROWS", "ENTER", "ESC")
        sideways = self.menu.focus.sideways
        return {"move and change" if sideways else "move": (move,), "select": (confirm,), self.back_word: (back,)}


class Question(MenuScene):
    """It closes itself before it acts on the answer. The first answer has the focus, and Esc gives none."""

    still = True

    def __init__(self, app: "App", title: str, text: str, answers: Mapping[str, Callable[[], object]]) -> None:
        super().__init__(app)
        self._title = title
        self._text = text

        def button(label: str) -> Button:
            def answer() -> None:
                app.pop()
                answers[label]()

            return Button(label, answer)

        self.show(row([button(label) for label in answers], 520, 380))

    def draw_body(self) -> None:
        canvas = self.app.canvas
        draw_plate(canvas, FRect(340, 250, 920, 380), canvas.palette.wall)
        canvas.text(self._title.upper(), (800, 320), 30, canvas.palette.accent, "center", 820)
        draw_paragraph(canvas, self._text, (800, 395), 790, 17, canvas.palette.text, 3, centered=True)
