"""What a planner can do, and the keys and buttons that do it. Like those of the menus, they cannot be rebound."""

from typing import Literal, NamedTuple

import pygame

from game.ui.input import keys
from game.ui.input.buttons import LEFT_TRIGGER, RIGHT_TRIGGER
from game.ui.input.pads import from_pad
from game.ui.widgets.menu import BACK, CONFIRM

Verb = Literal[
    "steer", "pace", "bend", "face", "target", "action", "next", "what-if", "scrub", "undo", "replay", "kill-cam",
    "end", "pause",
]  # fmt: skip


class Press(NamedTuple):
    verb: Verb
    step: int = 1


class Control(NamedTuple):
    keys: tuple[int, ...]  # Of two, the first steps down and the second up. So do the buttons.
    buttons: tuple[int, ...]
    on_pad: tuple[str, ...]


_DPAD_SIDEWAYS = pygame.CONTROLLER_BUTTON_DPAD_LEFT, pygame.CONTROLLER_BUTTON_DPAD_RIGHT
CONTROLS: dict[Verb, Control] = {
    "steer": Control((pygame.KSCAN_LEFT, pygame.KSCAN_RIGHT), (), ("L STICK",)),
    "pace": Control((pygame.KSCAN_DOWN, pygame.KSCAN_UP), (), ("L STICK",)),
    "bend": Control((pygame.KSCAN_Q, pygame.KSCAN_E), _DPAD_SIDEWAYS, ("LEFT", "RIGHT")),
    "face": Control((pygame.KSCAN_A, pygame.KSCAN_D), (), ("R STICK",)),
    "target": Control((pygame.KSCAN_W,), (pygame.CONTROLLER_BUTTON_Y,), ("Y",)),
    "action": Control((pygame.KSCAN_SPACE,), (pygame.CONTROLLER_BUTTON_X,), ("X",)),
    "next": Control((pygame.KSCAN_TAB,), (pygame.CONTROLLER_BUTTON_RIGHTSHOULDER,), ("RB",)),
    "what-if": Control((pygame.KSCAN_V,), (pygame.CONTROLLER_BUTTON_LEFTSHOULDER,), ("LB",)),
    "scrub": Control((pygame.KSCAN_Z, pygame.KSCAN_X), (LEFT_TRIGGER, RIGHT_TRIGGER), ("LT", "RT")),
    "undo": Control((pygame.KSCAN_BACKSPACE,), (pygame.CONTROLLER_BUTTON_B,), ("B",)),
    "replay": Control((pygame.KSCAN_R,), (pygame.CONTROLLER_BUTTON_DPAD_UP,), ("UP",)),
    "kill-cam": Control((pygame.KSCAN_K,), (pygame.CONTROLLER_BUTTON_DPAD_DOWN,), ("DOWN",)),
    "end": Control(CONFIRM[:1], (pygame.CONTROLLER_BUTTON_A,), ("A",)),
    "pause": Control((BACK,), (pygame.CONTROLLER_BUTTON_START,), ("START",)),
}
_BY_MOUSE: dict[Verb, str] = {
    "steer": "A CLICK ON THE FLOOR",
    "pace": "A CLICK FARTHER OUT",
    "bend": "THE RING ON THE PATH",
    "face": "A RIGHT-CLICK ON THE FLOOR",
    "target": "A RIGHT-CLICK",
    "action": "THE BUTTONS AT THE TOP",
    "next": "THE NEXT BUTTON",
    "what-if": "A CLICK",
    "scrub": "THE WHEEL",
    "end": "END TURN",
}
_MENU_KEYS = {CONFIRM[0]: "ENTER", BACK: "ESC"}


def _presses(verb: Verb, codes: tuple[int, ...]) -> dict[int, Press]:
    return {code: Press(verb, 1 if code == codes[-1] else -1) for code in codes}


_BY_KEY = {code: press for verb, each in CONTROLS.items() for code, press in _presses(verb, each.keys).items()}
_BY_KEY |= dict.fromkeys(CONFIRM, Press("end"))
_BY_BUTTON = {code: press for verb, each in CONTROLS.items() for code, press in _presses(verb, each.buttons).items()}


def press_of(event: pygame.Event) -> Press | None:
    """What the key or button of this event does, whether it went down or up."""
    if from_pad(event):
        return _BY_BUTTON.get(event.pad_button)
    return _BY_KEY.get(event.scancode) if event.type in (pygame.KEYDOWN, pygame.KEYUP) else None


def labels(verb: Verb, on_pad: bool) -> tuple[str, ...]:
    control = CONTROLS[verb]
    return control.on_pad if on_pad else tuple(_MENU_KEYS.get(key) or keys.label(key) for key in control.keys)


def with_mouse(text: str) -> str:
    """A lesson, with what the mouse does in place of {steer} and the like. One click both steers and sets the pace."""
    text = text.replace("{steer} and {pace}", "{steer}")
    for verb, words in _BY_MOUSE.items():
        text = text.replace(f"{{{verb}}}", words)
    return text


def with_controls(text: str, on_pad: bool) -> str:
    """A lesson, with the controls in place of {steer} and the like."""
    for verb in CONTROLS:
        text = text.replace(f"{{{verb}}}", " / ".join(labels(verb, on_pad)))
    return text
