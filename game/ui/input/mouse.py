"""The mouse in a fight. Its buttons are bound and latched as keys are, under numbers that no key has."""

from dataclasses import dataclass

import pygame

from game.collision.shapes import Point

_FIRST_CODE = 1000
_BUTTONS = {
    pygame.BUTTON_LEFT: ("mouse left", "L CLICK"),
    pygame.BUTTON_MIDDLE: ("mouse middle", "M CLICK"),
    pygame.BUTTON_RIGHT: ("mouse right", "R CLICK"),
    pygame.BUTTON_X1: ("mouse 4", "MOUSE 4"),
    pygame.BUTTON_X2: ("mouse 5", "MOUSE 5"),
}
MOUSE_CODES = {name: _FIRST_CODE + button for button, (name, _) in _BUTTONS.items()}
MOUSE_LABELS = dict(_BUTTONS.values())


@dataclass
class Mouse:
    pixel: Point | None = None  # In the window. None until the mouse has been over it.


def code_of(event: pygame.Event) -> int | None:
    """The number of the button that went down or up. None for the wheel, which pygame also reports as buttons."""
    return _FIRST_CODE + event.button if event.button in _BUTTONS else None
