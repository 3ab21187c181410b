"""Schemes, keys and auto-fire, for one player and for each of two, and the keys of Tactics."""

from collections.abc import Callable

import pygame

from game.storage.settings import Controls, Scheme
from game.ui.input import bindings
from game.ui.input.bindings import TACTICS_SCANCODES, KeySet, Preset, controls_of
from game.ui.input.keys import NAMES, can_be_held, code_of, label
from game.ui.input.pads import from_pad
from game.ui.navigation import Move, Open
from game.ui.scenes.common.menu import LEFT, TOP
from game.ui.scenes.common.services import Hardware, SettingsEditor
from game.ui.scenes.settings.gamepad import GamepadScene
from game.ui.scenes.settings.options import ON_OFF
from game.ui.scenes.settings.rebinding import PRESETS, RebindingScene, Slot, action_title, slot_grid
from game.ui.scenes.settings.tester import TesterScene
from game.ui.widgets.items import Button, Choice, Item
from game.ui.widgets.menu import column

SCHEMES: dict[Scheme, str] = {"turn": "Turn and thrust", "twin_stick": "Twin-stick", "mouse": "Keys and mouse"}
SCHEME_HINTS: dict[Scheme, str] = {
    "turn": "Keys turn the hull and drive it, and it fires where its nose points.",
    "twin_stick": "One set of keys moves, and the other aims and fires.",
    "mouse": "Keys move, and the hull turns toward the mouse.",
}
KEY_SETS: dict[KeySet, str] = dict([*PRESETS.items(), ("planning", "Tactics")])
CANNOT_BE_HELD = "macOS reports Caps Lock only as a tap, so it cannot be held."


def scheme_choice(controls: Callable[[], Controls], editor: SettingsEditor) -> Choice[Scheme]:
    """Returns the row with which a player changes their scheme just before a match. `controls` gives theirs."""

    def changed(scheme: Scheme) -> None:
        controls().scheme, choice.hint = scheme, SCHEME_HINTS[scheme]
        editor.changed()

    choice = Choice("Controls", SCHEMES, controls().scheme, changed, SCHEME_HINTS[controls().scheme])
    return choice


class ControlsScene(RebindingScene[KeySet]):
    still = True
    heading = "Controls"
    subheading = "Keys are bound by position, so any layout works."

    def __init__(self, hardware: Hardware, settings_editor: SettingsEditor, preset: KeySet = "solo") -> None:
        super().__init__(hardware, settings_editor, "keys", KEY_SETS, preset)
        self._scheme = Choice("Scheme", SCHEMES, "turn", self._set_scheme)
        self._auto_fire = Choice(
            "Auto-fire", ON_OFF, False, self._set_auto_fire, "Fires by itself, but never wakes an enemy."
        )
        self._rows: list[Item] = [
            self.preset,
            self._scheme,
            self._auto_fire,
            Button("Change a key", self.focus_slots, "Each action takes two keys."),
            Button("Reset these keys", self._reset, "Puts back the defaults of the keys shown."),
            Button(
                "Key tester",
                lambda: Open(TesterScene(hardware, self.settings)),
                "Finds the combinations that your keyboard drops.",
            ),
            Button("Gamepad", self._open_gamepad, "Buttons and the dead zone."),
            Button("Back", self.back),
        ]
        self.show(self._rows)
        self.refresh()

    @property
    def in_tactics(self) -> bool:
        return self.preset.value == "planning"

    @property
    def pilot(self) -> Preset:
        """The preset whose scheme and gamepad go with the keys that are shown. Tactics uses the solo preset's."""
        preset = self.preset.value
        return "solo" if preset == "planning" else preset

    @property
    def controls(self) -> Controls:
        return controls_of(self.settings, self.pilot)

    def refresh(self) -> None:
        controls = self.controls
        self._scheme.value, self._auto_fire.value = controls.scheme, controls.auto_fire
        self._scheme.hint = SCHEME_HINTS[controls.scheme]
        bound = bindings.bindings(self.settings, self.preset.value)
        if {slot.action for slot in self.slots} != set(bound):
            self.slots = slot_grid(list(bound), "key", label, TOP, 620 / len(bound) - 10)
            rows = [row for row in self._rows if not (self.in_tactics and row in (self._scheme, self._auto_fire))]
            self.menu.items = [*column(rows, LEFT, TOP, 600, 67.5, 10), *self.slots]
        self.fill_slots(bound)
        for slot in self.slots:
            slot.hint = "" if slot.key is None or can_be_held(slot.key) else CANNOT_BE_HELD

    @property
    def takes_clicks(self) -> bool:
        return self.controls.scheme == "mouse" and not self.in_tactics

    def bind(self, slot: Slot, key: int | None) -> None:
        bindings.bind(self.settings, self.preset.value, slot.action, slot.index, key)

    def offered(self, event: pygame.Event) -> int | None:
        if event.type == pygame.MOUSEBUTTONDOWN:
            return code_of(event)
        if from_pad(event) or event.scancode not in NAMES or not can_be_held(event.scancode):
            return None
        return None if self.in_tactics and NAMES[event.scancode] not in TACTICS_SCANCODES else int(event.scancode)

    def invitation(self, action: str) -> str:
        what = "a key or a mouse button" if self.takes_clicks else "a key"
        kept = f"Press {what} for {action}. Enter, Esc, F3 and F11 are kept for the menus."
        if self.in_tactics:
            kept = f"Press a key for {action}. Enter, Esc, F3, F11, Shift and 1 to 5 keep their own jobs."
        return kept if can_be_held(pygame.KSCAN_CAPSLOCK) else f"{kept} macOS cannot hold Caps Lock."

    def jobs(self, key: int) -> list[str]:
        shown = self.preset.value
        owners: dict[KeySet, str] = {"p1": "P1 ", "p2": "P2 "} if shown in ("p1", "p2") else {shown: ""}
        return [
            owner + action_title(action)
            for preset, owner in owners.items()
            for action, keys in bindings.bindings(self.settings, preset).items()
            if key in keys
        ]

    def _open_gamepad(self) -> Move:
        return Open(GamepadScene(self.hardware, self.settings_editor, self.pilot))

    def _set_scheme(self, scheme: Scheme) -> None:
        self.controls.scheme = scheme
        self.changed()

    def _set_auto_fire(self, on: bool) -> None:
        self.controls.auto_fire = on
        self.changed()

    def _reset(self) -> None:
        bindings.reset(self.settings, self.preset.value)
        self.changed()
