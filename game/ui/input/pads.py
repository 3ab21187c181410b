"""Gamepads, through SDL's controller layer, which gives every known pad the same buttons."""

import math
from itertools import count

import pygame
from pygame._sdl2 import controller

from game.collision.shapes import Point
from game.sim.command import Sticks
from game.ui.input.bindings import Legend
from game.ui.input.latch import Latch

DEAD_ZONE = 0.22
PUSHED, LET_GO = 0.6, 0.35  # An axis as a button. The gap keeps a trembling stick from pressing twice.

# A, B and Start belong to the menus, so that mashing in a fight never confirms. Triggers get numbers past the buttons.
LEFT_TRIGGER, RIGHT_TRIGGER = 100, 101
FIRE = {RIGHT_TRIGGER, pygame.CONTROLLER_BUTTON_X}
LASER = {LEFT_TRIGGER, pygame.CONTROLLER_BUTTON_Y}
DASH = {pygame.CONTROLLER_BUTTON_LEFTSHOULDER, pygame.CONTROLLER_BUTTON_RIGHTSHOULDER}
LEGEND: Legend = {"move": ("L STICK",), "aim and fire": ("R STICK",), "laser": ("LT",), "dash": ("LB", "RB")}

_UP, _DOWN = (pygame.KSCAN_UP, pygame.K_UP), (pygame.KSCAN_DOWN, pygame.K_DOWN)
_LEFT, _RIGHT = (pygame.KSCAN_LEFT, pygame.K_LEFT), (pygame.KSCAN_RIGHT, pygame.K_RIGHT)
_MENU_BUTTONS = {
    pygame.CONTROLLER_BUTTON_DPAD_UP: _UP,
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: _DOWN,
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: _LEFT,
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: _RIGHT,
    pygame.CONTROLLER_BUTTON_A: (pygame.KSCAN_RETURN, pygame.K_RETURN),
    pygame.CONTROLLER_BUTTON_B: (pygame.KSCAN_ESCAPE, pygame.K_ESCAPE),
    pygame.CONTROLLER_BUTTON_START: (pygame.KSCAN_ESCAPE, pygame.K_ESCAPE),
}
_MENU_AXES = {pygame.CONTROLLER_AXIS_LEFTX: (_LEFT, _RIGHT), pygame.CONTROLLER_AXIS_LEFTY: (_UP, _DOWN)}
_TRIGGERS = {pygame.CONTROLLER_AXIS_TRIGGERLEFT: LEFT_TRIGGER, pygame.CONTROLLER_AXIS_TRIGGERRIGHT: RIGHT_TRIGGER}


def past_dead_zone(x: float, y: float) -> Point:
    """A round dead zone, rescaled so that a stick's effect still starts from nothing and ends at 1."""
    length = math.hypot(x, y)
    if length <= DEAD_ZONE:
        return (0.0, 0.0)
    scale = (min(length, 1.0) - DEAD_ZONE) / (1 - DEAD_ZONE) / length
    return (x * scale, y * scale)


def _menu_key(key: tuple[int, int], down: bool, button: int = -1) -> pygame.Event:
    kind = pygame.KEYDOWN if down else pygame.KEYUP
    return pygame.Event(kind, scancode=key[0], key=key[1], mod=0, unicode="", pad_button=button)


class Pad:
    def __init__(self, device: controller.Controller, slot: int) -> None:
        self.device = device
        self.slot = slot
        self.buttons = Latch()
        self._axes = [0.0] * pygame.CONTROLLER_AXIS_MAX
        self._pushed = [0] * pygame.CONTROLLER_AXIS_MAX  # -1, 0 or 1.

    def set_button(self, button: int, down: bool) -> list[pygame.Event]:
        (self.buttons.press if down else self.buttons.release)(button)
        return [_menu_key(_MENU_BUTTONS[button], down, button)] if button in _MENU_BUTTONS else []

    def set_axis(self, axis: int, value: float) -> list[pygame.Event]:
        self._axes[axis] = value
        before = self._pushed[axis]
        now = before if value * before > LET_GO else (value > PUSHED) - (value < -PUSHED)
        self._pushed[axis] = now
        if now == before:
            return []
        if axis in _TRIGGERS:
            return self.set_button(_TRIGGERS[axis], now > 0)
        if axis not in _MENU_AXES:
            return []
        return [_menu_key(_MENU_AXES[axis][way > 0], down) for way, down in ((before, False), (now, True)) if way]

    def release_all(self) -> None:
        self.buttons.release_all()
        self._pushed = [0] * pygame.CONTROLLER_AXIS_MAX
        self._axes = [0.0] * pygame.CONTROLLER_AXIS_MAX

    def take(self) -> Sticks:
        down, axes = self.buttons.take(), self._axes
        return Sticks(
            move=past_dead_zone(axes[pygame.CONTROLLER_AXIS_LEFTX], axes[pygame.CONTROLLER_AXIS_LEFTY]),
            aim=past_dead_zone(axes[pygame.CONTROLLER_AXIS_RIGHTX], axes[pygame.CONTROLLER_AXIS_RIGHTY]),
            fire=bool(down & FIRE),
            laser=bool(down & LASER),
            dash=bool(down & DASH),
        )


def open_device(index: int) -> tuple[int, controller.Controller]:
    """A newly plugged pad, and the id that its events will carry."""
    device = controller.Controller(index)
    return device.as_joystick().get_instance_id(), device


class Pads:
    """The pads that are plugged in. A new one takes the first free slot, so pulling one never moves another."""

    def __init__(self) -> None:
        self.plugged: dict[int, Pad] = {}

    def start(self) -> None:
        """SDL announces the pads that are already there as if they had just been plugged in."""
        try:
            pygame.joystick.init()
            controller.init()
        except pygame.error:
            pass  # The keyboard still works.

    def handle(self, event: pygame.Event) -> list[pygame.Event]:
        """Follows one controller event, and returns the menu keys that it stands for."""
        if event.type == pygame.CONTROLLERDEVICEADDED:
            try:
                instance, device = open_device(event.device_index)
            except pygame.error:
                return []  # Pulled again before it could be opened.
            taken = {pad.slot for pad in self.plugged.values()}
            self.plugged.setdefault(instance, Pad(device, next(slot for slot in count() if slot not in taken)))
        elif (pad := self.plugged.get(event.instance_id)) is None:
            pass
        elif event.type == pygame.CONTROLLERDEVICEREMOVED:
            del self.plugged[event.instance_id]
        elif event.type == pygame.CONTROLLERAXISMOTION:
            return pad.set_axis(event.axis, event.value / 32767)
        else:
            return pad.set_button(event.button, event.type == pygame.CONTROLLERBUTTONDOWN)
        return []

    def of_player(self, player: int, players: int) -> list[Pad]:
        """A lone player has every pad. Of two, the first pad is player 2's, which leaves the keyboard to player 1."""
        return [pad for pad in self.plugged.values() if players == 1 or pad.slot == 2 - player]
