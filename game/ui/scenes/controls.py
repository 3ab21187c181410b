"""Schemes, rebinding and auto-fire, for one player and for each of two."""

from typing import TYPE_CHECKING

import pygame
from pygame import FRect

from game.storage.settings import ACTIONS, Scheme
from game.ui.input import bindings, pads
from game.ui.input.bindings import KEYS_PER_ACTION, Legend, Preset
from game.ui.input.keys import NAMES, label
from game.ui.render.canvas import Canvas
from game.ui.scenes.menu import LEFT, TOP, MenuScene
from game.ui.scenes.options import ON_OFF
from game.ui.scenes.tester import TesterScene
from game.ui.widgets.items import Button, Choice, Item
from game.ui.widgets.keycaps import draw_key_line
from game.ui.widgets.menu import BACK, column

if TYPE_CHECKING:
    from game.ui.app import App

PRESETS: dict[Preset, str] = {"solo": "Playing alone", "p1": "Player 1 of 2", "p2": "Player 2 of 2"}
SCHEMES: dict[Scheme, str] = {"turn": "Turn and thrust", "twin_stick": "Twin-stick"}
CLEAR = (pygame.KSCAN_BACKSPACE, pygame.KSCAN_DELETE)
ACTIONS_LEFT, SLOTS_LEFT, SLOT_WIDTH = 790, 1050, 210


def action_title(action: str) -> str:
    return action.replace("_", " ")


class KeySlot(Item):
    def __init__(self, action: str, index: int) -> None:
        super().__init__("")
        self.action = action
        self.index = index
        self.key: int | None = None
        self.clashes = False
        self.listening = False

    def activate(self) -> bool:
        self.listening = True
        return True

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        palette = canvas.palette
        alert = palette.good if self.listening else palette.danger if self.clashes else None
        self.draw_frame(canvas, rect, alert)
        text = "PRESS A KEY" if self.listening else "-" if self.key is None else label(self.key)
        marked = f"! {text} !" if self.clashes and not self.listening else text
        canvas.text(marked, rect.center, 16, alert or self.ink(canvas), "center", rect.w - 24)


class ControlsScene(MenuScene):
    still = True
    heading = "Controls"
    subheading = "Keys are bound by position, so any layout works."

    def __init__(self, app: "App", preset: Preset = "solo") -> None:
        super().__init__(app)
        self._preset = Choice("Keys for", PRESETS, preset, lambda _: self._refresh(), "Each has its own keys.")
        hint = "Twin-stick: one set of keys moves, and the other aims and fires."
        self._scheme = Choice("Scheme", SCHEMES, "turn", self._set_scheme, hint)
        self._auto_fire = Choice("Auto-fire", ON_OFF, False, self._set_auto_fire, "Fires without a key being held.")
        rows: list[Item] = [
            self._preset,
            self._scheme,
            self._auto_fire,
            Button("Change a key", self._to_slots, "Each action takes two keys."),
            Button("Reset these keys", self._reset, "Puts back the defaults of the keys shown."),
            Button(
                "Key tester", lambda: app.push(TesterScene(app)), "Finds the combinations that your keyboard drops."
            ),
            Button("Back", self.back),
        ]
        self._rows = column(rows, LEFT, TOP, 600, 56, 10)
        self._slots: list[KeySlot] = []
        self.show(self._rows)
        self._refresh()

    def _refresh(self) -> None:
        settings, preset = self.app.settings, self._preset.value
        controls = bindings.controls_of(settings, preset)
        self._scheme.value, self._auto_fire.value = controls.scheme, controls.auto_fire
        actions = ACTIONS[controls.scheme]
        if not self._slots or self._slots[0].action != actions[0]:
            self._slots = [KeySlot(action, index) for action in actions for index in range(KEYS_PER_ACTION)]
            for index in range(KEYS_PER_ACTION):
                x = SLOTS_LEFT + index * (SLOT_WIDTH + 10)
                column(self._slots[index::KEYS_PER_ACTION], x, TOP, SLOT_WIDTH, 620 / len(actions) - 10)
            self.menu.items = [*self._rows, *self._slots]
        keys, clashing = bindings.bindings(settings, preset), bindings.conflicts(settings, preset)
        for slot in self._slots:
            slot.key = keys[slot.action][slot.index] if slot.index < len(keys[slot.action]) else None
            slot.clashes = slot.key in clashing

    def _changed(self) -> None:
        self.app.settings_changed()
        self._refresh()

    def _set_scheme(self, scheme: Scheme) -> None:
        bindings.controls_of(self.app.settings, self._preset.value).scheme = scheme
        self._changed()

    def _set_auto_fire(self, on: bool) -> None:
        bindings.controls_of(self.app.settings, self._preset.value).auto_fire = on
        self._changed()

    def _to_slots(self) -> None:
        self.menu.focus = self._slots[0]

    def _reset(self) -> None:
        bindings.reset(self.app.settings, self._preset.value)
        self._changed()

    def _bind(self, slot: KeySlot, key: int | None) -> None:
        bindings.bind(self.app.settings, self._preset.value, slot.action, slot.index, key)
        self._changed()

    def handle(self, event: pygame.Event) -> None:
        slot = self.menu.focus
        if not isinstance(slot, KeySlot):
            super().handle(event)
        elif slot.listening:
            self._listen(slot, event)
        elif event.type == pygame.KEYDOWN and event.scancode in CLEAR:
            self._bind(slot, None)
        else:
            super().handle(event)
            if slot.listening:
                self.menu.let_go()

    def _listen(self, slot: KeySlot, event: pygame.Event) -> None:
        pressed = event.type == pygame.KEYDOWN
        if event.type == pygame.MOUSEBUTTONDOWN or (pressed and (event.scancode == BACK or self.app.on_pad)):
            slot.listening = False
            self.app.audio.cue("back")
        elif pressed and event.scancode in NAMES:
            slot.listening = False
            self._bind(slot, event.scancode)
            self.app.audio.cue("confirm")
        elif pressed:
            self.app.audio.cue("denied")

    def hint(self) -> str:
        slot = self.menu.focus
        if isinstance(slot, KeySlot) and slot.listening:
            return f"Press a key for {action_title(slot.action)}. Enter, Esc, F3 and F11 are kept for the menus."
        clashes = [each for each in (slot, *self._slots) if isinstance(each, KeySlot) and each.clashes]
        if clashes and (key := clashes[0].key):
            return f"Conflict: {label(key)} is bound to {' and '.join(self._jobs(key))}."
        return slot.hint

    def _jobs(self, key: int) -> list[str]:
        owners: dict[Preset, str] = {"solo": ""} if self._preset.value == "solo" else {"p1": "P1 ", "p2": "P2 "}
        return [
            owner + action_title(action)
            for preset, owner in owners.items()
            for action, keys in bindings.bindings(self.app.settings, preset).items()
            if key in keys
        ]

    def keys(self) -> Legend:
        slot = self.menu.focus
        if not isinstance(slot, KeySlot) or self.app.on_pad:
            return super().keys()
        if slot.listening:
            return {"cancel": ("ESC",)}
        return {"move": ("ARROWS",), "rebind": ("ENTER",), "clear": ("BACKSPACE",), "back": ("ESC",)}

    def draw_body(self) -> None:
        canvas = self.app.canvas
        for slot in self._slots[::KEYS_PER_ACTION]:
            at = (ACTIONS_LEFT, slot.rect.centery)
            canvas.text(action_title(slot.action).upper(), at, 17, canvas.palette.text, "left", 240)
        plugged = len(self.app.pads.plugged)
        canvas.text(f"GAMEPADS: {plugged or 'NONE'} PLUGGED IN", (LEFT + 300, 660), 14, canvas.palette.accent, "center")
        legend = list((pads.LEGEND | {"fire": ("RT",), "pause": ("START",)}).items())
        draw_key_line(canvas, dict(legend[:2]), LEFT + 300, 706, 12, 600)
        draw_key_line(canvas, dict(legend[2:]), LEFT + 300, 750, 12, 600)
