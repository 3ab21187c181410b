"""The viewer's row of controls. Each is a key, a pad's button and a place to click."""

from collections.abc import Mapping
from typing import NamedTuple

import pygame
from pygame import FRect

from game.collision.shapes import Point
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import fade
from game.ui.input.buttons import LEFT_TRIGGER, RIGHT_TRIGGER
from game.ui.input.pads import button_pressed
from game.ui.widgets.menu import CONFIRM


class Control(NamedTuple):
    name: str
    key: str
    scancode: int
    pad: str
    button: int | None = None  # Without one, the pad arrives as the key.


CONTROLS = (
    Control("play", "SPACE", pygame.KSCAN_SPACE, "A"),
    Control("tick back", "LEFT", pygame.KSCAN_LEFT, "LEFT"),
    Control("tick on", "RIGHT", pygame.KSCAN_RIGHT, "RIGHT"),
    Control("slower", "DOWN", pygame.KSCAN_DOWN, "DOWN"),
    Control("faster", "UP", pygame.KSCAN_UP, "UP"),
    Control("last mark", "PGUP", pygame.KSCAN_PAGEUP, "LT", LEFT_TRIGGER),
    Control("next mark", "PGDN", pygame.KSCAN_PAGEDOWN, "RT", RIGHT_TRIGGER),
    Control("last hit", "H", pygame.KSCAN_H, "LB", pygame.CONTROLLER_BUTTON_LEFTSHOULDER),
    Control("next hit", "J", pygame.KSCAN_J, "RB", pygame.CONTROLLER_BUTTON_RIGHTSHOULDER),
    Control("kill-cam", "K", pygame.KSCAN_K, "X", pygame.CONTROLLER_BUTTON_X),
    Control("clip", "C", pygame.KSCAN_C, "Y", pygame.CONTROLLER_BUTTON_Y),
    Control("keep", "S", pygame.KSCAN_S, "BACK", pygame.CONTROLLER_BUTTON_BACK),
    Control("close", "ESC", pygame.KSCAN_ESCAPE, "B"),
)
_RECTS = {control: FRect(40 + 117.5 * place, 834, 110, 54) for place, control in enumerate(CONTROLS)}


def pressed(event: pygame.Event) -> str | None:
    if event.type == pygame.KEYDOWN:
        scancode = pygame.KSCAN_SPACE if event.scancode in CONFIRM else event.scancode
        return next((control.name for control in CONTROLS if control.scancode == scancode), None)
    if event.type == pygame.CONTROLLERBUTTONDOWN:
        return next((control.name for control in CONTROLS if control.button == button_pressed(event)), None)
    return None


def control_at(point: Point) -> str | None:
    return next((control.name for control, rect in _RECTS.items() if rect.collidepoint(point)), None)


def draw_controls(canvas: Canvas, on_pad: bool, pointed: str | None, words: Mapping[str, str]) -> None:
    """`words` replace the names of controls whose job changes."""
    palette = canvas.palette
    for control, rect in _RECTS.items():
        canvas.panel(
            (rect.x, rect.y, rect.w, rect.h), palette.accent if control.name == pointed else fade(palette.wall, 0.5)
        )
        word = words.get(control.name, control.name).upper()
        canvas.text(word, (rect.centerx, rect.y + 18), 12, palette.text, "center", rect.w - 12)
        canvas.text(control.pad if on_pad else control.key, (rect.centerx, rect.y + 39), 11, palette.accent, "center")
