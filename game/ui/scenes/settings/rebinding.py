"""What the screens for keys and for gamepad buttons share: slots that listen for a press."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from typing import Generic, TypeVar

import pygame
from pygame import FRect

from game.ui.gfx.canvas import Canvas
from game.ui.input.bindings import KEYS_PER_ACTION, Bindings, KeySet, Legend, Preset
from game.ui.input.pads import button_pressed
from game.ui.navigation import Move
from game.ui.scenes.common.menu import MenuScene
from game.ui.scenes.common.services import Hardware, SettingsEditor
from game.ui.widgets.items import Choice, Item
from game.ui.widgets.menu import BACK, column

SLOTS_LEFT, SLOT_WIDTH = 1050, 210

PRESETS: dict[Preset, str] = {"solo": "Playing alone", "p1": "Player 1 of 2", "p2": "Player 2 of 2"}
CLEAR_KEYS, CLEAR_BUTTON = (pygame.KSCAN_BACKSPACE, pygame.KSCAN_DELETE), pygame.CONTROLLER_BUTTON_X
ACTIONS_LEFT = 790

Owner = TypeVar("Owner", bound=KeySet)  # Whose keys or buttons a screen can show.


class Slot(Item):
    """A slot is the box that shows one of an action's keys or buttons. Selecting it makes it listen for a new one."""

    def __init__(self, action: str, index: int, noun: str, label_of: Callable[[int], str]) -> None:
        super().__init__("")
        self.action = action
        self.index = index
        self.key: int | None = None
        self.clashes = False
        self.held = False
        self.listening = False
        self._noun = noun
        self._label_of = label_of

    @property
    def caption(self) -> str:
        return "-" if self.key is None else self._label_of(self.key)

    def activate(self) -> bool:
        self.listening = True
        return True

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        palette = canvas.palette
        alert = palette.good if self.listening or self.held else palette.danger if self.clashes else None
        self.draw_frame(canvas, rect, alert)
        marked = f"! {self.caption} !" if self.clashes else self.caption
        text = f"PRESS A {self._noun.upper()}" if self.listening else marked
        canvas.text(text, rect.center, 16, alert or self.ink(canvas), "center", rect.w - 24)


def slot_grid(
    actions: Iterable[str], noun: str, label_of: Callable[[int], str], top: float, height: float
) -> list[Slot]:
    """Lays out a row of slots for each action. `noun` is the word for what they hold: "key" or "button"."""
    slots = [Slot(action, index, noun, label_of) for action in actions for index in range(KEYS_PER_ACTION)]
    for index in range(KEYS_PER_ACTION):
        column(slots[index::KEYS_PER_ACTION], SLOTS_LEFT + index * (SLOT_WIDTH + 10), top, SLOT_WIDTH, height)
    return slots


def action_title(action: str) -> str:
    return action.replace("_", " ")


class RebindingScene(MenuScene, ABC, Generic[Owner]):
    """A screen with a grid of slots. A subclass says what can be bound, and where it is stored."""

    def __init__(
        self,
        hardware: Hardware,
        settings_editor: SettingsEditor,
        things: str,
        presets: Mapping[Owner, str],
        preset: Owner,
    ) -> None:
        super().__init__(hardware)
        self.settings_editor = settings_editor
        self.settings = settings_editor.settings
        hint = f"Each has its own {things}."
        self.preset = Choice(f"{things.capitalize()} for", presets, preset, lambda _: self.refresh(), hint)
        self.slots: list[Slot] = []

    @abstractmethod
    def refresh(self) -> None:
        """Shows the settings as they are now."""

    @abstractmethod
    def bind(self, slot: Slot, key: int | None) -> None: ...

    @abstractmethod
    def offered(self, event: pygame.Event) -> int | None:
        """Returns the key or button that this press would put in a slot, or None if it cannot be bound here."""

    @abstractmethod
    def invitation(self, action: str) -> str:
        """Returns the hint to show while a slot listens."""

    @abstractmethod
    def jobs(self, key: int) -> list[str]:
        """Returns the names of all the actions that a key or button is bound to."""

    @property
    def takes_clicks(self) -> bool:
        """Whether a click binds that mouse button while a slot listens. If not, a click cancels."""
        return False

    def fill_slots(self, bound: Bindings) -> None:
        for slot in self.slots:
            keys = bound[slot.action]
            slot.key = keys[slot.index] if slot.index < len(keys) else None
            slot.clashes = slot.key is not None and len(self.jobs(slot.key)) > 1

    def changed(self) -> None:
        self.settings_editor.changed()
        self.refresh()

    def focus_slots(self) -> None:
        self.menu.focus = self.slots[0]

    def interrupt(self) -> Move | None:
        for slot in self.slots:
            slot.listening = False
        return super().interrupt()

    def handle(self, event: pygame.Event) -> Move | None:
        slot = self.menu.focus
        if not isinstance(slot, Slot):
            return super().handle(event)
        if slot.listening:
            self._listen(slot, event)
        elif (event.type == pygame.KEYDOWN and event.scancode in CLEAR_KEYS) or button_pressed(event) == CLEAR_BUTTON:
            self.bind(slot, None)
            self.changed()
        else:
            move = super().handle(event)
            if slot.listening:
                self.menu.let_go()
            return move
        return None

    def _listen(self, slot: Slot, event: pygame.Event) -> None:
        clicked = event.type == pygame.MOUSEBUTTONDOWN
        if (clicked and not self.takes_clicks) or (event.type == pygame.KEYDOWN and event.scancode == BACK):
            slot.listening = False
            self.audio.cue("back")
        elif not clicked and event.type != pygame.KEYDOWN and button_pressed(event) is None:
            return
        elif (key := self.offered(event)) is None:
            self.audio.cue("denied")
        else:
            slot.listening = False
            self.bind(slot, key)
            self.changed()
            self.audio.cue("confirm")

    def hint(self) -> str:
        focus = self.menu.focus
        if isinstance(focus, Slot) and focus.listening:
            return self.invitation(action_title(focus.action))
        for slot in (focus, *self.slots):
            if isinstance(slot, Slot) and slot.clashes and slot.key is not None:
                return f"Conflict: {slot.caption} is bound to {' and '.join(self.jobs(slot.key))}."
        return focus.hint

    def keys(self) -> Legend:
        slot, usual = self.menu.focus, super().keys()
        if not isinstance(slot, Slot):
            return usual
        if slot.listening:
            return {"cancel": usual["back"]}
        clear = "X" if self.hardware.on_pad else "BACKSPACE"
        return {"move": usual["move"], "rebind": usual["select"], "clear": (clear,), "back": usual["back"]}

    def draw_body(self) -> None:
        canvas = self.canvas
        for slot in self.slots[::KEYS_PER_ACTION]:
            at = (ACTIONS_LEFT, slot.rect.centery)
            canvas.text(
                action_title(slot.action).upper(), at, min(17, slot.rect.h / 2), canvas.palette.text, "left", 240
            )
