"""What a planner can do, and the keys and buttons that do it."""

from typing import Literal, NamedTuple, TypeVar

import pygame

from game.storage.settings import Settings
from game.ui.input import keys
from game.ui.input.bindings import bindings
from game.ui.input.buttons import LEFT_TRIGGER, RIGHT_TRIGGER
from game.ui.input.pads import from_pad
from game.ui.widgets.menu import BACK, CONFIRM

Control = Literal[
    "steer", "pace", "bend", "face", "target", "action", "next", "what-if", "scrub", "undo", "replay", "kill-cam",
    "end", "pause",
]  # fmt: skip
Labels = dict[Control, tuple[str, ...]]  # What is printed on the keys or buttons of each control.
T = TypeVar("T")


class Press(NamedTuple):
    """One use of a control. `step` is -1 for the first key of a pair, and otherwise 1."""

    control: Control
    step: int = 1


class Binding(NamedTuple):
    """The keys and buttons of one control. Where there are two, the first steps down and the second up."""

    actions: tuple[str, ...]  # The names under which the settings keep its keys.
    buttons: tuple[int, ...]
    on_pad: tuple[str, ...]  # What is printed on those buttons.


_DPAD_SIDEWAYS = pygame.CONTROLLER_BUTTON_DPAD_LEFT, pygame.CONTROLLER_BUTTON_DPAD_RIGHT
BINDINGS: dict[Control, Binding] = {
    "steer": Binding(("steer_left", "steer_right"), (), ("L STICK",)),
    "pace": Binding(("slower", "faster"), (), ("L STICK",)),
    "bend": Binding(("bend_left", "bend_right"), _DPAD_SIDEWAYS, ("LEFT", "RIGHT")),
    "face": Binding(("face_left", "face_right"), (), ("R STICK",)),
    "target": Binding(("target",), (pygame.CONTROLLER_BUTTON_Y,), ("Y",)),
    "action": Binding(("action",), (pygame.CONTROLLER_BUTTON_X,), ("X",)),
    "next": Binding(("next_unit",), (pygame.CONTROLLER_BUTTON_RIGHTSHOULDER,), ("RB",)),
    "what-if": Binding(("what_if",), (pygame.CONTROLLER_BUTTON_LEFTSHOULDER,), ("LB",)),
    "scrub": Binding(("scrub_back", "scrub_forward"), (LEFT_TRIGGER, RIGHT_TRIGGER), ("LT", "RT")),
    "undo": Binding(("undo",), (pygame.CONTROLLER_BUTTON_B,), ("B",)),
    "replay": Binding(("last_turn",), (pygame.CONTROLLER_BUTTON_DPAD_UP,), ("UP",)),
    "kill-cam": Binding(("kill_cam",), (pygame.CONTROLLER_BUTTON_DPAD_DOWN,), ("DOWN",)),
    "end": Binding((), (pygame.CONTROLLER_BUTTON_A,), ("A",)),
    "pause": Binding((), (pygame.CONTROLLER_BUTTON_START,), ("START",)),
}
_BY_MOUSE: dict[Control, str] = {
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


def _presses(control: Control, pair: tuple[T, ...]) -> dict[T, Press]:
    return {each: Press(control, 1 if each == pair[-1] else -1) for each in pair}


_BY_ACTION = {
    name: press for control, each in BINDINGS.items() for name, press in _presses(control, each.actions).items()
}
_BY_BUTTON = {
    code: press for control, each in BINDINGS.items() for code, press in _presses(control, each.buttons).items()
}


def press_of(event: pygame.Event, settings: Settings) -> Press | None:
    """Returns what the key or button of this event does, whether it went down or up."""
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
    """Returns what is printed on the keys of each control. Where an action has two keys, the first is shown."""
    if on_pad:
        return {control: each.on_pad for control, each in BINDINGS.items()}
    bound = bindings(settings, "planning")
    labels = {control: tuple(keys.label(bound[name][0]) for name in each.actions) for control, each in BINDINGS.items()}
    return labels | _MENU_LABELS


def end_labels(on_pad: bool) -> tuple[str, ...]:
    return BINDINGS["end"].on_pad if on_pad else _MENU_LABELS["end"]


def with_mouse(text: str) -> str:
    """Fills in a lesson's {steer} and the like with what the mouse does. One click steers and sets the pace."""
    text = text.replace("{steer} and {pace}", "{steer}")
    for control, words in _BY_MOUSE.items():
        text = text.replace(f"{{{control}}}", words)
    return text


def with_controls(text: str, labels: Labels) -> str:
    """Fills in a lesson's {steer} and the like with the names of the keys."""
    for control, names in labels.items():
        text = text.replace(f"{{{control}}}", " / ".join(names))
    return text
