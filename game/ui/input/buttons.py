"""Which gamepad buttons do what. Buttons go by their Xbox names, in the settings and on screen."""

import pygame

from game.storage.settings import PAD_ACTIONS, Controls, Settings
from game.ui.input.bindings import Bindings, Legend, chosen, with_slot

LEFT_TRIGGER, RIGHT_TRIGGER = 100, 101  # SDL counts triggers as axes, so they get numbers past its buttons.

# The buttons that an action may take. A, B and Start belong to the menus, so that mashing in a fight never confirms.
BUTTONS = {
    "x": pygame.CONTROLLER_BUTTON_X,
    "y": pygame.CONTROLLER_BUTTON_Y,
    "lb": pygame.CONTROLLER_BUTTON_LEFTSHOULDER,
    "rb": pygame.CONTROLLER_BUTTON_RIGHTSHOULDER,
    "lt": LEFT_TRIGGER,
    "rt": RIGHT_TRIGGER,
    "l3": pygame.CONTROLLER_BUTTON_LEFTSTICK,
    "r3": pygame.CONTROLLER_BUTTON_RIGHTSTICK,
    "back": pygame.CONTROLLER_BUTTON_BACK,
    "d-pad up": pygame.CONTROLLER_BUTTON_DPAD_UP,
    "d-pad down": pygame.CONTROLLER_BUTTON_DPAD_DOWN,
    "d-pad left": pygame.CONTROLLER_BUTTON_DPAD_LEFT,
    "d-pad right": pygame.CONTROLLER_BUTTON_DPAD_RIGHT,
}
NAMES = {button: name for name, button in BUTTONS.items()}
DEFAULTS = {"fire": "rt,x", "laser": "lt,y", "dash": "lb,rb"}


def label(button: int) -> str:
    return NAMES[button].upper()


def bindings(controls: Controls) -> Bindings:
    return {action: chosen(controls.buttons.get(action, []), DEFAULTS[action], BUTTONS) for action in PAD_ACTIONS}


def unusable_buttons(settings: Settings) -> list[str]:
    """Returns the names in the settings file that are not buttons that an action can take."""
    saved = (names for each in (settings.solo, settings.p1, settings.p2) for names in each.buttons.values())
    return sorted({name for names in saved for name in names if name.lower() not in BUTTONS})


def bind(controls: Controls, action: str, slot: int, button: int | None) -> None:
    controls.buttons[action] = [NAMES[each] for each in with_slot(bindings(controls)[action], slot, button)]


def legend(controls: Controls) -> Legend:
    first = {action: (label(buttons[0]),) for action, buttons in bindings(controls).items()}
    return {"move": ("L STICK",), "aim and fire": ("R STICK",), **first}
