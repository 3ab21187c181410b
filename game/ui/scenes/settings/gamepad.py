"""A gamepad's buttons and dead zone, beside a live picture of its sticks."""

import math

import pygame
from pygame import FRect

from game.collision.shapes import Point
from game.storage.settings import LEAST_DEAD_ZONE, MOST_DEAD_ZONE, PAD_ACTIONS, Controls, Settings
from game.ui.gfx.color import fade
from game.ui.input import buttons
from game.ui.input.bindings import Preset, controls_of
from game.ui.input.pads import Pad, button_pressed
from game.ui.scenes.common.menu import LEFT, RIGHT, TOP
from game.ui.scenes.common.services import Hardware, SettingsEditor
from game.ui.scenes.settings.rebinding import ACTIONS_LEFT, PRESETS, RebindingScene, Slot, slot_grid
from game.ui.widgets.items import Button, Item, Slider, draw_panel
from game.ui.widgets.menu import column
from game.ui.widgets.text import draw_paragraph

ROW_HEIGHT = 67.5
STICKS = FRect(ACTIONS_LEFT, 400, RIGHT - ACTIONS_LEFT, 370)
STICK_RADIUS = 105
ADVICE = "Let go of both sticks. If a dot rests outside its inner ring, raise the dead zone until it is inside."
NO_PAD = {
    "solo": "No gamepad is plugged in. Plug one in at any time.",
    "p1": "Player 1 has the second gamepad, and there is none.",
    "p2": "Player 2 has the first gamepad, and there is none.",
}


class GamepadScene(RebindingScene[Preset]):
    heading = "Gamepad"
    subheading = "The device that you last used is in control."

    def __init__(self, hardware: Hardware, settings_editor: SettingsEditor, preset: Preset = "solo") -> None:
        super().__init__(hardware, settings_editor, "buttons", PRESETS, preset)
        hint = "How far a stick must move before it counts. It holds for every gamepad."
        span = (LEAST_DEAD_ZONE, MOST_DEAD_ZONE)
        self._dead_zone = Slider("Dead zone", self.settings.pad_dead_zone, self._set_dead_zone, hint, span, step=0.02)
        rows: list[Item] = [
            self.preset,
            self._dead_zone,
            Button("Change a button", self.focus_slots, "Each action takes two buttons."),
            Button("Reset", self._reset, "Puts back the dead zone, and the defaults of the buttons shown."),
            Button("Back", self.back),
        ]
        self.slots = slot_grid(PAD_ACTIONS, "button", buttons.label, TOP, ROW_HEIGHT)
        self.show([*column(rows, LEFT, TOP, 600, ROW_HEIGHT), *self.slots])
        self.refresh()

    @property
    def controls(self) -> Controls:
        return controls_of(self.settings, self.preset.value)

    def refresh(self) -> None:
        self._dead_zone.value = self.settings.pad_dead_zone
        self.fill_slots(buttons.bindings(self.controls))

    def bind(self, slot: Slot, key: int | None) -> None:
        buttons.bind(self.controls, slot.action, slot.index, key)

    def offered(self, event: pygame.Event) -> int | None:
        button = button_pressed(event)
        return button if button in buttons.NAMES else None

    def invitation(self, action: str) -> str:
        return f"Press a button or a trigger for {action}. A, B and Start are kept for the menus."

    def jobs(self, key: int) -> list[str]:
        return [action for action, bound in buttons.bindings(self.controls).items() if key in bound]

    def _set_dead_zone(self, share: float) -> None:
        self.settings.pad_dead_zone = share
        self.changed()

    def _reset(self) -> None:
        self.controls.buttons.clear()
        self._set_dead_zone(Settings().pad_dead_zone)

    def _pad(self) -> Pad | None:
        """Returns the gamepad that the shown preset flies with, if it is plugged in."""
        pads, preset = self.hardware.pads, self.preset.value
        own = pads.of_player(2 if preset == "p2" else 1, players=1 if preset == "solo" else 2)
        return pads.last_used if pads.last_used in own else next(iter(own), None)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        pad = self._pad()
        for slot in self.slots:
            slot.held = pad is not None and slot.key in pad.buttons.held

    def draw_body(self) -> None:
        super().draw_body()
        canvas, pad = self.canvas, self._pad()
        palette = canvas.palette
        draw_panel(canvas, STICKS, fade(palette.wall, 0.5))
        move, aim = pad.sticks if pad else (None, None)
        self._draw_stick("LEFT: MOVE", (STICKS.centerx - 165, STICKS.centery), move)
        self._draw_stick("RIGHT: AIM AND FIRE", (STICKS.centerx + 165, STICKS.centery), aim)
        advice, ink = (ADVICE, palette.dim_text) if pad else (NO_PAD[self.preset.value], palette.accent)
        draw_paragraph(canvas, advice, (LEFT + 300, 630), 560, 15, ink, 4, centered=True)

    def _draw_stick(self, title: str, center: Point, tilt: Point | None) -> None:
        canvas, dead_zone = self.canvas, self.settings.pad_dead_zone
        palette, (x, y) = canvas.palette, center
        canvas.text(title, (x, y - STICK_RADIUS - 38), 14, palette.text, "center", 300)
        canvas.circle(center, STICK_RADIUS, fade(palette.wall, 0.7))
        canvas.circle(center, STICK_RADIUS * dead_zone, palette.accent)
        if tilt is None:
            return
        length = math.hypot(*tilt)
        word, ink = ("ACTIVE", palette.good) if length > dead_zone else ("AT REST", palette.dim_text)
        reach = STICK_RADIUS / max(1.0, length)  # Some pads report a square, whose corners lie past the rim.
        dot = (x + tilt[0] * reach, y + tilt[1] * reach)
        canvas.line(center, dot, fade(ink, 0.6))
        canvas.circle(dot, 4, ink, 4)
        canvas.text(f"{min(length, 1.0):.0%}  {word}", (x, y + STICK_RADIUS + 38), 14, ink, "center")
