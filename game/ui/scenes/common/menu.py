"""The frame that all menus share."""

from collections.abc import Sequence

import pygame

from game.ui.gfx.color import fade
from game.ui.input.bindings import Legend
from game.ui.navigation import Close, Move, Scene
from game.ui.scenes.common.services import Devices
from game.ui.widgets.emblems import draw_backdrop
from game.ui.widgets.items import Item
from game.ui.widgets.keycaps import draw_key_line
from game.ui.widgets.menu import Menu, is_back

LEFT, RIGHT, TOP = 120, 1480, 160
AFTER_FIGHT = 0.5  # Players are still mashing keys when a fight ends.


class MenuScene(Scene):
    heading = ""
    subheading = ""
    back_word = "back"
    deaf_for = 0.0  # Seconds for which it ignores the player after it opens.
    hint_y = 822
    menu: Menu

    def __init__(self, devices: Devices) -> None:
        self.devices = devices
        self.canvas = devices.canvas
        self.audio = devices.audio
        self.age = 0.0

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

    def update(self, seconds: float) -> None:
        self.age += seconds
        if self.age >= self.deaf_for:
            self.menu.update(seconds)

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
            self.menu.draw()
            canvas.text(self.hint(), (800, self.hint_y), 16, canvas.palette.text, "center", RIGHT - LEFT)
            draw_key_line(canvas, self.keys(), 800, 876, 12, RIGHT - LEFT)

    def draw_background(self) -> None:
        draw_backdrop(self.canvas, 0.0 if self.still else self.age)

    def draw_body(self) -> None:
        pass

    def hint(self) -> str:
        return self.menu.focus.hint

    def keys(self) -> Legend:
        move, confirm, back = ("D-PAD", "A", "B") if self.devices.on_pad else ("ARROWS", "ENTER", "ESC")
        sideways = self.menu.focus.sideways
        return {"move and change" if sideways else "move": (move,), "select": (confirm,), self.back_word: (back,)}
