"""The keyboard and the mouse.

Keys are known by scancode, which is their place on the keyboard, so WASD lies under the same fingers in any layout. The
settings name a key as a US keyboard does, and the screen shows what the player's layout prints on it. Mouse buttons get
numbers that no key has, and are then bound and latched as keys are.
"""

import string
import sys
from dataclasses import dataclass
from functools import cache

import pygame

from game.collision.shapes import Point
from game.ui.gfx.glyphs import has_glyph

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

LATIN_TO_CYRILLIC = range(0x21, 0x500)

_NAMED = {
    "space": "SPACE", "tab": "TAB", "backspace": "BACKSPACE", "capslock": "CAPSLOCK",
    "up": "UP", "down": "DOWN", "left": "LEFT", "right": "RIGHT",
    "insert": "INSERT", "delete": "DELETE", "home": "HOME", "end": "END", "pageup": "PAGEUP", "pagedown": "PAGEDOWN",
    "-": "MINUS", "=": "EQUALS", "[": "LEFTBRACKET", "]": "RIGHTBRACKET", "\\": "BACKSLASH", ";": "SEMICOLON",
    "'": "APOSTROPHE", "`": "GRAVE", ",": "COMMA", ".": "PERIOD", "/": "SLASH", "iso": "NONUSBACKSLASH",
    "left shift": "LSHIFT", "left ctrl": "LCTRL", "left alt": "LALT",
    "right shift": "RSHIFT", "right ctrl": "RCTRL", "right alt": "RALT",
    "keypad +": "KP_PLUS", "keypad -": "KP_MINUS", "keypad *": "KP_MULTIPLY", "keypad /": "KP_DIVIDE",
    "keypad .": "KP_PERIOD",
    **{f"keypad {digit}": f"KP_{digit}" for digit in string.digits},
    **{f"f{number}": f"F{number}" for number in (1, 2, 4, 5, 6, 7, 8, 9, 10, 12)},
    **{character: character.upper() for character in string.ascii_lowercase + string.digits},
}  # fmt: skip

# The keys that an action may take. Without Enter, Esc, F3 and F11, no binding can lock a player out of the menus.
SCANCODES: dict[str, int] = {name: getattr(pygame, f"KSCAN_{constant}") for name, constant in _NAMED.items()}
SCANCODES |= MOUSE_CODES
NAMES = {scancode: name for name, scancode in SCANCODES.items()}


@dataclass
class Mouse:
    """The last known position of the mouse pointer."""

    pixel: Point | None = None  # In the window. None until the mouse has been over it.


def code_of(event: pygame.Event) -> int | None:
    """Returns the number of a mouse event's button, or None for the wheel, which pygame also reports as buttons."""
    return _FIRST_CODE + event.button if event.button in _BUTTONS else None


def can_be_held(scancode: int) -> bool:
    """Whether a key can be held down. macOS reports each press of Caps Lock only as a tap."""
    return scancode != pygame.KSCAN_CAPSLOCK or sys.platform != "darwin"


def label(scancode: int) -> str:
    """Returns the name to show for a key, in the player's own layout."""
    name = NAMES.get(scancode, "?")
    if name in MOUSE_LABELS:
        return MOUSE_LABELS[name]
    if len(name) == 1 or name == "iso":
        printed = layout().get(scancode, name)
        return printed if printed == "ß" else printed.upper()  # Its capital is two letters.
    return name.upper().replace("KEYPAD", "NUM").replace("LEFT ", "L ").replace("RIGHT ", "R ")


@cache
def layout() -> dict[int, str]:
    """Returns what each key prints, by scancode. Characters that the lettering lacks are left out."""
    # pygame has no call from scancode to character. But its table of pressed keys is indexed by character through the
    # current layout, so one that holds its own positions answers the reverse question.
    positions = pygame.key.ScancodeWrapper(range(512))  # type: ignore[arg-type]
    printed = {int(positions[code]): chr(code) for code in LATIN_TO_CYRILLIC}
    return {scancode: each for scancode, each in printed.items() if has_glyph(each.upper()[0])}


class Latch:
    """A latch remembers a press until a tick has seen it, so that a tap shorter than a tick counts exactly once."""

    def __init__(self) -> None:
        self.held: set[int] = set()
        self._tapped: set[int] = set()

    def press(self, button: int) -> None:
        self.held.add(button)
        self._tapped.add(button)

    def release(self, button: int) -> None:
        self.held.discard(button)

    def release_all(self) -> None:
        self.held.clear()
        self._tapped.clear()

    def take(self) -> set[int]:
        """Returns every button that is down now, or that went down since the last call."""
        down = self.held | self._tapped
        self._tapped.clear()
        return down
