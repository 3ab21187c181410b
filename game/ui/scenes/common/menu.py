"""The base class of every menu screen, and two ready-made kinds: a screen of pages, and a question."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import pygame
from pygame import FRect

from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import fade
from game.ui.input.bindings import Legend
from game.ui.navigation import Action, Close, Move, Scene
from game.ui.scenes.common.services import Hardware
from game.ui.widgets.backdrop import draw_backdrop
from game.ui.widgets.items import Button, Item, Tabs, draw_panel
from game.ui.widgets.keycaps import draw_key_line
from game.ui.widgets.menu import Menu, is_back, row
from game.ui.widgets.text import draw_paragraph
from game.ui.widgets.text_field import TextField

LEFT, RIGHT, TOP = 120, 1480, 160
AFTER_FIGHT = 0.5  # Seconds to ignore input after a fight, when players are still mashing keys.

BODY = FRect(LEFT, 212, RIGHT - LEFT, 572)
BACK_WIDTH = 190


class MenuScene(Scene):
    """A menu scene draws the backdrop, the heading, the hint and the help on keys, and closes on Esc.

    A subclass sets `heading`, passes its items to `show`, and draws anything else in `draw_body`.
    """

    heading = ""
    subheading = ""
    back_word = "back"
    deaf_for = 0.0  # Seconds for which it ignores the player after it opens.
    hint_y = 822
    menu: Menu

    def __init__(self, hardware: Hardware) -> None:
        self.hardware = hardware
        self.canvas = hardware.canvas
        self.audio = hardware.audio
        self.age = 0.0
        self._rehearsed = 0  # How many parts of the menu have been baked while it waits to show.

    @property
    def wants_text(self) -> bool:
        return isinstance(self.menu.focus, TextField)

    def show(self, items: Sequence[Item], focus: Item | None = None) -> None:
        self.menu = Menu(self.canvas, self.audio, items, focus)

    def enter(self) -> None:
        self.menu.let_go()

    def interrupt(self) -> Move | None:
        self.menu.let_go()
        return None

    def back(self) -> Move | None:
        return Close()

    def handle(self, event: pygame.Event) -> Move | None:
        # Menus act on presses alone, so a key that is held from a fight does nothing here.
        if self.age < self.deaf_for:
            return None
        if is_back(event):
            self.audio.cue("back")
            return self.back()
        return self.menu.handle(event)

    def update(self, seconds: float) -> Move | None:
        self.age += seconds
        if self.age >= self.deaf_for:
            self.menu.update(seconds)
        return None

    def draw(self) -> None:
        canvas = self.canvas
        self.draw_background()
        if self.heading:
            canvas.text(self.heading.upper(), (LEFT, 84), 36, canvas.palette.text, "left", 640)
            canvas.text(self.subheading, (RIGHT, 94), 15, canvas.palette.dim_text, "right", 690)
            canvas.line((LEFT, 126), (RIGHT, 126), fade(canvas.palette.wall, 0.45), 1.5)
            canvas.line((LEFT, 126), (LEFT + 220 * min(1.0, self.age * 5), 126), canvas.palette.accent, 3)
        self.draw_body()
        if self.age >= self.deaf_for:
            self.draw_with_menu()
            self.menu.draw()
            self._draw_help()
        else:
            self._rehearse()

    def draw_background(self) -> None:
        draw_backdrop(self.canvas, 0.0 if self.still else self.age)

    def draw_body(self) -> None:
        pass

    def draw_with_menu(self) -> None:
        """Draws what appears only with the items, once `deaf_for` has passed."""

    def _draw_help(self) -> None:
        canvas = self.canvas
        canvas.text(self.hint(), (800, self.hint_y), 16, canvas.palette.text, "center", RIGHT - LEFT)
        draw_key_line(canvas, self.keys(), 800, 876, 12, RIGHT - LEFT)

    def _rehearse(self) -> None:
        """Bakes one part of the menu. Three cards that are baked at once would stutter as they slide in."""
        items = [partial(item.draw, self.canvas, item.rect) for item in self.menu.items]
        parts: list[Callable[[], None]] = [self._draw_help, self.draw_with_menu, *items]
        if self.age > 0 and self._rehearsed < len(parts):  # The first frame has all the rest to bake.
            with self.canvas.unseen():
                parts[self._rehearsed]()
            self._rehearsed += 1

    def hint(self) -> str:
        return self.menu.focus.hint

    def keys(self) -> Legend:
        move, confirm, back = ("D-PAD", "A", "B") if self.hardware.on_pad else ("ARROWS", "ENTER", "ESC")
        sideways = self.menu.focus.sideways
        return {"move and change" if sideways else "move": (move,), "select": (confirm,), self.back_word: (back,)}


class Page:
    """A page is what a `PagedScene` shows under one of its tabs."""

    summary = ""  # Shown beside the screen's heading.

    def items(self) -> Sequence[Item]:
        """Returns the page's current menu items, laid out inside `BODY`."""
        return ()

    def draw(self, canvas: Canvas, focus: Item, seconds: float) -> None:
        pass


class PagedScene(MenuScene):
    """A paged scene is a menu with several pages, and tabs to switch between them."""

    def __init__(self, hardware: Hardware, pages: Mapping[str, Page]) -> None:
        super().__init__(hardware)
        self._pages = pages
        self._tabs = Tabs("Page", {title: title for title in pages}, next(iter(pages)))
        self._tabs.rect = FRect(LEFT, 146, BODY.w - BACK_WIDTH - 24, 46)
        self._back = Button("Back", self.back)
        self._back.rect = FRect(RIGHT - BACK_WIDTH, 146, BACK_WIDTH, 46)
        self.show(self._items())

    @property
    def page(self) -> Page:
        return self._pages[self._tabs.value]

    def update(self, seconds: float) -> None:
        self.menu.items = self._items()
        self.subheading = self.page.summary
        super().update(seconds)

    def draw_body(self) -> None:
        self.page.draw(self.canvas, self.menu.focus, self.age)

    def _items(self) -> list[Item]:
        return [self._tabs, *self.page.items(), self._back]


class Question(MenuScene):
    """A question has a button for each answer, which closes it and runs the answer's action if there is one.

    The first answer has the focus. Esc closes the question with no answer.
    """

    still = True

    def __init__(self, hardware: Hardware, title: str, text: str, answers: Mapping[str, Action | None]) -> None:
        super().__init__(hardware)
        self._title = title
        self._text = text
        buttons = [Button(label, partial(_answer, action)) for label, action in answers.items()]
        self.show(row(buttons, 520, min(380, 840 / len(buttons) - 16)))

    def draw_body(self) -> None:
        canvas = self.canvas
        draw_panel(canvas, FRect(340, 250, 920, 380), canvas.palette.wall)
        canvas.text(self._title.upper(), (800, 320), 30, canvas.palette.accent, "center", 820)
        draw_paragraph(canvas, self._text, (800, 395), 790, 17, canvas.palette.text, 3, centered=True)


def _answer(action: Action | None) -> Move:
    return Close(then=action() if action else None)
