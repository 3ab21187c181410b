"""What a planner can do, and the keys and buttons that do it."""

from typing import Literal, NamedTuple, TypeVar

import pygame

from game.storage.settings import Settings
from game.ui.input import keys
from game.ui.input.bindings import bindings
from game.ui.input.buttons import LEFT_TRIGGER, RIGHT_TRIGGER
from game.ui.input.pads import from_pad
from game.ui.widgets.menu import BACK, CONFIRM

Verb = Literal[
    "steer", "pace", "bend", "face", "target", "action", "next", "what-if", "scrub", "undo", "replay", "kill-cam",
    "end", "pause",
]  # fmt: skip
Labels = dict[Verb, tuple[str, ...]]  # What is printed on the keys or buttons of each verb.
T = TypeVar("T")


class Press(NamedTuple):
    verb: Verb
    step: int = 1


class Control(NamedTuple):
    actions: tuple[
        str, ...
    ]  # As the settings name them. Of two, the first steps down and the second up. So do the buttons.
    buttons: tuple[int, ...]
    on_pad: tuple[str, ...]


_DPAD_SIDEWAYS = pygame.CONTROLLER_BUTTON_DPAD_LEFT, pygame.CONTROLLER_BUTTON_DPAD_RIGHT
CONTROLS: dict[Verb, Control] = {
    "steer": Control(("steer_left", "steer_right"), (), ("L STICK",)),
    "pace": Control(("slower", "faster"), (), ("L STICK",)),
    "bend": Control(("bend_left", "bend_right"), _DPAD_SIDEWAYS, ("LEFT", "RIGHT")),
    "face": Control(("face_left", "face_right"), (), ("R STICK",)),
    "target": Control(("target",), (pygame.CONTROLLER_BUTTON_Y,), ("Y",)),
    "action": Control(("action",), (pygame.CONTROLLER_BUTTON_X,), ("X",)),
    "next": Control(("next_unit",), (pygame.CONTROLLER_BUTTON_RIGHTSHOULDER,), ("RB",)),
    "what-if": Control(("what_if",), (pygame.CONTROLLER_BUTTON_LEFTSHOULDER,), ("LB",)),
    "scrub": Control(("scrub_back", "scrub_forward"), (LEFT_TRIGGER, RIGHT_TRIGGER), ("LT", "RT")),
    "undo": Control(("undo",), (pygame.CONTROLLER_BUTTON_B,), ("B",)),
    "replay": Control(("last_turn",), (pygame.CONTROLLER_BUTTON_DPAD_UP,), ("UP",)),
    "kill-cam": Control(("kill_cam",), (pygame.CONTROLLER_BUTTON_DPAD_DOWN,), ("DOWN",)),
    "end": Control((), (pygame.CONTROLLER_BUTTON_A,), ("A",)),
    "pause": Control((), (pygame.CONTROLLER_BUTTON_START,), ("START",)),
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
# These two work as they do in the menus, and so cannot be rebound.
_MENU_KEYS = dict.fromkeys(CONFIRM, Press("end")) | {BACK: Press("pause")}
_MENU_LABELS: Labels = {"end": ("ENTER",), "pause": ("ESC",)}


def _presses(verb: Verb, pair: tuple[T, ...]) -> dict[T, Press]:
    return {each: Press(verb, 1 if each == pair[-1] else -1) for each in pair}


_BY_ACTION = {name: press for verb, each in CONTROLS.items() for name, press in _presses(verb, each.actions).items()}
_BY_BUTTON = {code: press for verb, each in CONTROLS.items() for code, press in _presses(verb, each.buttons).items()}


def press_of(event: pygame.Event, settings: Settings) -> Press | None:
    """What the key or button of this event does, whether it went down or up."""
    if from_pad(event):
        return _BY_BUTTON.get(event.pad_button)
    if event.type not in (pygame.KEYDOWN, pygame.KEYUP):
        return None
    actions = [action for action, bound in bindings(settings, "planning").items() if event.scancode in bound]
    if not actions:
        return _MENU_KEYS.get(event.scancode)
    # A key with two jobs does the one that the player gave it.
    return _BY_ACTION[max(actions, key=lambda action: action in settings.tactics_keys)]


def labels_of(settings: Settings, on_pad: bool) -> Labels:
    """Of an action's two keys, the first is shown."""
    if on_pad:
        return {verb: control.on_pad for verb, control in CONTROLS.items()}
    bound = bindings(settings, "planning")
    labels = {verb: tuple(keys.label(bound[name][0]) for name in each.actions) for verb, each in CONTROLS.items()}
    return labels | _MENU_LABELS


def end_labels(on_pad: bool) -> tuple[str, ...]:
    return CONTROLS["end"].on_pad if on_pad else _MENU_LABELS["end"]


def with_mouse(text: str) -> str:
    """A lesson, with what the mouse does in place of {steer} and the like. One click both steers and sets the pace."""
    text = text.replace("{steer} and {pace}", "{steer}")
    for verb, words in _BY_MOUSE.items():
        text = text.replace(f"{{{verb}}}", words)
    return text


def with_controls(text: str, labels: Labels) -> str:
    """A lesson, with the controls in place of {steer} and the like."""
    for verb, names in labels.items():
        text = text.replace(f"{{{verb}}}", " / ".join(names))
    return text
