"""Schemes, keys and auto-fire, for one player and for each of two."""

import pygame

from game.storage.settings import ACTIONS, Scheme
from game.ui.input import bindings
from game.ui.input.bindings import Preset
from game.ui.input.keys import NAMES, can_be_held, label
from game.ui.input.mouse import code_of
from game.ui.input.pads import from_pad
from game.ui.navigation import Move, Open
from game.ui.scenes.common.menu import LEFT, TOP
from game.ui.scenes.common.services import Devices, Preferences
from game.ui.scenes.settings.gamepad import GamepadScene
from game.ui.scenes.settings.options import ON_OFF
from game.ui.scenes.settings.rebinding import RebindingScene, action_title
from game.ui.scenes.settings.tester import TesterScene
from game.ui.widgets.items import Button, Choice, Item
from game.ui.widgets.menu import column
from game.ui.widgets.slots import Slot, slot_grid

SCHEMES: dict[Scheme, str] = {"turn": "Turn and thrust", "twin_stick": "Twin-stick", "mouse": "Keys and mouse"}
SCHEME_HINTS: dict[Scheme, str] = {
    "turn": "Keys turn the hull and drive it, and it fires where its nose points.",
    "twin_stick": "One set of keys moves, and the other aims and fires.",
    "mouse": "Keys move, and the hull turns toward the mouse.",
}
CANNOT_BE_HELD = "macOS reports Caps Lock only as a tap, so it cannot be held."


class ControlsScene(RebindingScene):
    still = True
    heading = "Controls"
    subheading = "Keys are bound by position, so any layout works."

    def __init__(self, devices: Devices, preferences: Preferences, preset: Preset = "solo") -> None:
        super().__init__(devices, preferences, "keys", preset)
        self._scheme = Choice("Scheme", SCHEMES, "turn", self._set_scheme)
        self._auto_fire = Choice("Auto-fire", ON_OFF, False, self._set_auto_fire, "Fires without a key being held.")
        rows: list[Item] = [
            self.preset,
            self._scheme,
            self._auto_fire,
            Button("Change a key", self.focus_slots, "Each action takes two keys."),
            Button("Reset these keys", self._reset, "Puts back the defaults of the keys shown."),
            Button(
                "Key tester",
                lambda: Open(TesterScene(devices, self.settings)),
                "Finds the combinations that your keyboard drops.",
            ),
            Button("Gamepad", self._open_gamepad, "Buttons and the dead zone."),
            Button("Back", self.back),
        ]
        self._rows = column(rows, LEFT, TOP, 600, 67.5, 10)
        self.show(self._rows)
        self.refresh()

    def refresh(self) -> None:
        controls = self.controls
        self._scheme.value, self._auto_fire.value = controls.scheme, controls.auto_fire
        self._scheme.hint = SCHEME_HINTS[controls.scheme]
        actions = ACTIONS[controls.scheme]
        if {slot.action for slot in self.slots} != set(actions):
            self.slots = slot_grid(actions, "key", label, TOP, 620 / len(actions) - 10)
            self.menu.items = [*self._rows, *self.slots]
        self.fill_slots(bindings.bindings(self.settings, self.preset.value))
        for slot in self.slots:
            slot.hint = "" if slot.key is None or can_be_held(slot.key) else CANNOT_BE_HELD

    @property
    def takes_clicks(self) -> bool:
        return self.controls.scheme == "mouse"

    def bind(self, slot: Slot, key: int | None) -> None:
        bindings.bind(self.settings, self.preset.value, slot.action, slot.index, key)

    def offered(self, event: pygame.Event) -> int | None:
        if event.type == pygame.MOUSEBUTTONDOWN:
            return code_of(event)
        if from_pad(event) or event.scancode not in NAMES or not can_be_held(event.scancode):
            return None
        return int(event.scancode)

    def invitation(self, action: str) -> str:
        what = "a key or a mouse button" if self.takes_clicks else "a key"
        kept = f"Press {what} for {action}. Enter, Esc, F3 and F11 are kept for the menus."
        return kept if can_be_held(pygame.KSCAN_CAPSLOCK) else f"{kept} macOS cannot hold Caps Lock."

    def jobs(self, key: int) -> list[str]:
        owners: dict[Preset, str] = {"solo": ""} if self.preset.value == "solo" else {"p1": "P1 ", "p2": "P2 "}
        return [
            owner + action_title(action)
            for preset, owner in owners.items()
            for action, keys in bindings.bindings(self.settings, preset).items()
            if key in keys
        ]

    def _open_gamepad(self) -> Move:
        return Open(GamepadScene(self.devices, self.preferences, self.preset.value))

    def _set_scheme(self, scheme: Scheme) -> None:
        self.controls.scheme = scheme
        self.changed()

    def _set_auto_fire(self, on: bool) -> None:
        self.controls.auto_fire = on
        self.changed()

    def _reset(self) -> None:
        bindings.reset(self.settings, self.preset.value)
        self.changed()
