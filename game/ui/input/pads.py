"""Gamepads, through SDL's controller layer, which gives every known pad the same buttons."""

import math
from itertools import count

import pygame
from pygame._sdl2 import controller

from game.collision.shapes import Point
from game.sim.command import Sticks
from game.ui.input.bindings import Bindings
from game.ui.input.buttons import LEFT_TRIGGER, RIGHT_TRIGGER
from game.ui.input.keys import Latch

# An axis counts as a pressed button from PUSHED until it falls below LET_GO. The gap keeps a trembling stick from
# pressing twice. Both lie past the widest dead zone, so that a worn stick at rest never counts as pushed.
PUSHED, LET_GO = 0.6, 0.45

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


def past_dead_zone(x: float, y: float, dead_zone: float) -> Point:
    """Applies a round dead zone to a stick, and rescales the rest so that it still runs from 0 to 1."""
    length = math.hypot(x, y)
    if length <= dead_zone:
        return (0.0, 0.0)
    scale = (min(length, 1.0) - dead_zone) / (1 - dead_zone) / length
    return (x * scale, y * scale)


def from_pad(event: pygame.Event) -> bool:
    return hasattr(event, "pad_button")


def button_pressed(event: pygame.Event) -> int | None:
    """Returns the gamepad button or trigger whose press made this event, or None for any other event."""
    return None if event.type == pygame.KEYUP else getattr(event, "pad_button", None)


def _menu_key(key: tuple[int, int], down: bool, button: int | None = None) -> pygame.Event:
    kind = pygame.KEYDOWN if down else pygame.KEYUP
    return pygame.Event(kind, scancode=key[0], key=key[1], mod=0, unicode="", pad_button=button)


class Pad:
    """The state of one gamepad. Its setters return the events that a scene should get, mostly imitated menu keys."""

    def __init__(self, device: controller.Controller, slot: int) -> None:
        self.device = device
        self.slot = slot
        self.buttons = Latch()
        self.in_use = False  # It was used on purpose, and its player has not gone back to their keys since.
        self.presses = 0  # Counts button presses and firm pushes of a stick, but not drift.
        self._axes = [0.0] * pygame.CONTROLLER_AXIS_MAX
        self._pushed = [0] * pygame.CONTROLLER_AXIS_MAX  # -1, 0 or 1.

    def set_button(self, button: int, down: bool) -> list[pygame.Event]:
        (self.buttons.press if down else self.buttons.release)(button)
        self.presses += down
        if button in _MENU_BUTTONS:
            return [_menu_key(_MENU_BUTTONS[button], down, button)]
        return [pygame.Event(pygame.CONTROLLERBUTTONDOWN, pad_button=button)] if down else []

    def set_axis(self, axis: int, value: float) -> list[pygame.Event]:
        self._axes[axis] = value
        before = self._pushed[axis]
        now = before if value * before > LET_GO else (value > PUSHED) - (value < -PUSHED)
        self._pushed[axis] = now
        if now == before:
            return []
        if axis in _TRIGGERS:
            return self.set_button(_TRIGGERS[axis], now > 0)
        self.presses += now != 0
        if axis not in _MENU_AXES:
            return []
        return [_menu_key(_MENU_AXES[axis][way > 0], down) for way, down in ((before, False), (now, True)) if way]

    def release_all(self) -> None:
        self.buttons.release_all()
        self._pushed = [0] * pygame.CONTROLLER_AXIS_MAX
        self._axes = [0.0] * pygame.CONTROLLER_AXIS_MAX

    @property
    def sticks(self) -> tuple[Point, Point]:
        """The left and the right stick, before any dead zone."""
        axes = self._axes
        return (
            (axes[pygame.CONTROLLER_AXIS_LEFTX], axes[pygame.CONTROLLER_AXIS_LEFTY]),
            (axes[pygame.CONTROLLER_AXIS_RIGHTX], axes[pygame.CONTROLLER_AXIS_RIGHTY]),
        )

    def take(self, bound: Bindings, dead_zone: float) -> Sticks:
        down = self.buttons.take()
        on = {action: not down.isdisjoint(buttons) for action, buttons in bound.items()}
        move, aim = (past_dead_zone(x, y, dead_zone) for x, y in self.sticks)
        return Sticks(move=move, aim=aim, fire=on["fire"], laser=on["laser"], dash=on["dash"])


def open_device(index: int) -> tuple[int, controller.Controller]:
    """Opens a newly plugged gamepad, and returns it with the id that its events will carry."""
    device = controller.Controller(index)
    return device.as_joystick().get_instance_id(), device


class Pads:
    """The pads that are plugged in. A new one takes the first free slot, so pulling one never moves another."""

    def __init__(self) -> None:
        self.plugged: dict[int, Pad] = {}
        self.last_used: Pad | None = None  # None once a key or the mouse has been used since.

    def start(self) -> None:
        """Starts looking for gamepads. SDL announces those that are already there as if they were just plugged in."""
        try:
            pygame.joystick.init()
            controller.init()
        except pygame.error:
            pass  # The keyboard still works.

    def handle(self, event: pygame.Event) -> list[pygame.Event]:
        """Follows one controller event, and returns what the scene is told: menu keys, and presses of other buttons."""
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
            if self.last_used is pad:
                self.last_used = None
        else:
            return self._follow(pad, event)
        return []

    def _follow(self, pad: Pad, event: pygame.Event) -> list[pygame.Event]:
        presses = pad.presses
        if event.type == pygame.CONTROLLERAXISMOTION:
            told = pad.set_axis(event.axis, event.value / 32767)
        else:
            told = pad.set_button(event.button, event.type == pygame.CONTROLLERBUTTONDOWN)
        if pad.presses > presses:
            pad.in_use, self.last_used = True, pad
        return told

    def of_player(self, player: int, players: int) -> list[Pad]:
        """Returns a player's gamepads. A lone player has them all.

        Of two players, player 2 gets the first gamepad, so that one gamepad and one keyboard are enough for both.
        """
        return [pad for pad in self.plugged.values() if players == 1 or pad.slot == 2 - player]
