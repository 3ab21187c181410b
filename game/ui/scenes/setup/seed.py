"""The row that holds a seed, and a keypad for those who have no keyboard at hand."""

from functools import partial

import pygame
from pygame import FRect

from game.content.constants import MAX_SEED
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import mix
from game.ui.navigation import Close, Move, Open
from game.ui.scenes.common.menu import MenuScene
from game.ui.scenes.common.services import Hardware
from game.ui.widgets.items import PADDING, TEXT_SIZE, Button, Item, draw_panel
from game.ui.widgets.menu import ERASERS, row

# Digits go by their place on the keyboard, so that a French keyboard needs no Shift.
DIGITS = {getattr(pygame, f"KSCAN_{keys}{digit}"): str(digit) for keys in ("", "KP_") for digit in range(10)}


class SeedRow(Button):
    def __init__(self, hardware: Hardware, seed: int | None) -> None:
        hint = "Type a number to fly a seed that you know. Select this for a keypad."
        super().__init__("Seed", lambda: Open(KeypadScene(hardware, self)), hint)
        self.value = seed
        self._audio = hardware.audio

    @property
    def caption(self) -> str:
        return "RANDOM" if self.value is None else str(self.value)

    def take_key(self, event: pygame.Event) -> bool:
        """Edits the seed if the event is a digit or an erasing key, and returns whether it was."""
        if event.type != pygame.KEYDOWN or event.scancode not in (*DIGITS, *ERASERS):
            return False
        taken = self.append(DIGITS[event.scancode]) if event.scancode in DIGITS else self.erase()
        self._audio.cue("move" if taken else "denied")
        return True

    def append(self, digit: str) -> bool:
        longer = (self.value or 0) * 10 + int(digit)
        if longer <= MAX_SEED:
            self.value = longer
        return longer <= MAX_SEED

    def erase(self) -> bool:
        before, self.value = self.value, (self.value or 0) // 10 or None
        return before is not None

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        Item.draw(self, canvas, rect)
        color = mix(canvas.palette.text, canvas.palette.accent, self.lit)
        canvas.text(self.caption, (rect.x + rect.w * 0.74 - PADDING / 2, rect.centery), TEXT_SIZE, color, "center", 280)


class Key(Button):
    def draw(self, canvas: Canvas, rect: FRect) -> None:
        self.draw_frame(canvas, rect)
        canvas.text(self.label.upper(), rect.center, 22, self.ink(canvas), "center", rect.w - 30)


class KeypadScene(MenuScene):
    still = True
    heading = "Seed"
    subheading = "The same seed and the same unlocks give the same run."

    def __init__(self, hardware: Hardware, seed: SeedRow) -> None:
        super().__init__(hardware)
        self._seed = seed
        keys = {digit: partial(self._press, digit) for digit in "123456789"}
        keys |= {"Erase": partial(self._press, ""), "0": partial(self._press, "0")}
        buttons = [*(Key(label, action) for label, action in keys.items()), Key("Random", self._forget)]
        done = Button("Done", Close, primary=True)
        lines = [row(buttons[line * 3 : line * 3 + 3], 300 + line * 88, 180, 76, 12) for line in range(4)]
        self.show([item for line in lines for item in line] + row([done], 664, 564, 64), done)

    def handle(self, event: pygame.Event) -> Move | None:
        return None if self._seed.take_key(event) else super().handle(event)

    def draw_body(self) -> None:
        draw_panel(self.canvas, FRect(518, 180, 564, 96), self.canvas.palette.accent)
        self.canvas.text(self._seed.caption, (800, 228), 34, self.canvas.palette.text, "center", 520)

    def _press(self, digit: str) -> None:
        if not (self._seed.append(digit) if digit else self._seed.erase()):
            self.audio.cue("denied")

    def _forget(self) -> None:
        self._seed.value = None
