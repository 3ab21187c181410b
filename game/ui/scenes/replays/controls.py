"""The controls under the viewer's picture: the row of buttons, and the timeline."""

from bisect import bisect_right
from collections.abc import Mapping
from operator import attrgetter
from typing import NamedTuple

import pygame
from pygame import FRect

from game.collision.shapes import Point
from game.content.constants import TICK_RATE
from game.storage.replays.layout import TimelineMark
from game.storage.replays.reading import Replay
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import fade
from game.ui.input.buttons import LEFT_TRIGGER, RIGHT_TRIGGER
from game.ui.input.pads import button_pressed
from game.ui.widgets.menu import CONFIRM

BAR = FRect(250, 792, 1100, 28)
SNAP = 5  # A click this near a mark goes to it.
NAMED_FOR = 2 * TICK_RATE  # A mark's text shows for this many frames after it.


class ViewerControl(NamedTuple):
    """One button of the row, which also has a key and a button on the gamepad."""

    name: str
    key: str
    scancode: int
    pad: str
    button: int | None = None  # None where the gamepad's button already arrives as the key.


CONTROLS = (
    ViewerControl("play", "SPACE", pygame.KSCAN_SPACE, "A"),
    ViewerControl("tick back", "LEFT", pygame.KSCAN_LEFT, "LEFT"),
    ViewerControl("tick on", "RIGHT", pygame.KSCAN_RIGHT, "RIGHT"),
    ViewerControl("slower", "DOWN", pygame.KSCAN_DOWN, "DOWN"),
    ViewerControl("faster", "UP", pygame.KSCAN_UP, "UP"),
    ViewerControl("last mark", "PGUP", pygame.KSCAN_PAGEUP, "LT", LEFT_TRIGGER),
    ViewerControl("next mark", "PGDN", pygame.KSCAN_PAGEDOWN, "RT", RIGHT_TRIGGER),
    ViewerControl("last hit", "H", pygame.KSCAN_H, "LB", pygame.CONTROLLER_BUTTON_LEFTSHOULDER),
    ViewerControl("next hit", "J", pygame.KSCAN_J, "RB", pygame.CONTROLLER_BUTTON_RIGHTSHOULDER),
    ViewerControl("kill-cam", "K", pygame.KSCAN_K, "X", pygame.CONTROLLER_BUTTON_X),
    ViewerControl("clip", "C", pygame.KSCAN_C, "Y", pygame.CONTROLLER_BUTTON_Y),
    ViewerControl("keep", "S", pygame.KSCAN_S, "BACK", pygame.CONTROLLER_BUTTON_BACK),
    ViewerControl("close", "ESC", pygame.KSCAN_ESCAPE, "B"),
)
_RECTS = {control: FRect(40 + 117.5 * place, 834, 110, 54) for place, control in enumerate(CONTROLS)}


def pressed(event: pygame.Event) -> str | None:
    """The name of the control that this key or gamepad button works, if any."""
    if event.type == pygame.KEYDOWN:
        scancode = pygame.KSCAN_SPACE if event.scancode in CONFIRM else event.scancode
        return next((control.name for control in CONTROLS if control.scancode == scancode), None)
    if event.type == pygame.CONTROLLERBUTTONDOWN:
        return next((control.name for control in CONTROLS if control.button == button_pressed(event)), None)
    return None


def control_at(point: Point) -> str | None:
    return next((control.name for control, rect in _RECTS.items() if rect.collidepoint(point)), None)


def draw_controls(canvas: Canvas, on_pad: bool, pointed: str | None, words: Mapping[str, str]) -> None:
    """Draws the row. `words` gives other captions for controls whose job changes, such as play and pause."""
    palette = canvas.palette
    for control, rect in _RECTS.items():
        canvas.panel(
            (rect.x, rect.y, rect.w, rect.h), palette.accent if control.name == pointed else fade(palette.wall, 0.5)
        )
        word = words.get(control.name, control.name).upper()
        canvas.text(word, (rect.centerx, rect.y + 18), 12, palette.text, "center", rect.w - 12)
        canvas.text(control.pad if on_pad else control.key, (rect.centerx, rect.y + 39), 11, palette.accent, "center")


def clock(frames: int) -> str:
    minutes, seconds = divmod(frames // TICK_RATE, 60)
    return f"{minutes}:{seconds:02}"


class Timeline:
    """The bar that shows the whole replay, with its marks and the stretch that is chosen for a clip."""

    def __init__(self, replay: Replay) -> None:
        self._last = max(1, replay.frames - 1)
        self.marks = [mark for mark in replay.marks if mark.frame < replay.frames]
        self._drawn = list({(round(self._x(mark.frame) / 3), mark.kind[:2]): mark for mark in self.marks}.values())

    def mark_near(self, x: float) -> TimelineMark | None:
        near = [mark for mark in self._drawn if abs(self._x(mark.frame) - x) <= SNAP]
        return min(near, key=lambda mark: abs(self._x(mark.frame) - x), default=None)

    def mark_just_before(self, index: int) -> TimelineMark | None:
        passed = bisect_right(self.marks, index, key=attrgetter("frame"))
        return self.marks[passed - 1] if passed and index - self.marks[passed - 1].frame < NAMED_FOR else None

    def frame_at(self, x: float) -> int:
        return round((x - BAR.x) / BAR.w * self._last)

    def draw(self, canvas: Canvas, index: int, stretch: tuple[int, int] | None) -> None:
        palette, y = canvas.palette, BAR.centery
        if stretch:
            canvas.wash(
                (self._x(stretch[0]) - 1, BAR.top), (self._x(stretch[1]) + 1, BAR.bottom), fade(palette.good, 0.3)
            )
        canvas.line((BAR.left, y), (BAR.right, y), fade(palette.wall, 0.5), 3)
        canvas.line((BAR.left, y), (self._x(index), y), palette.accent, 3)
        for mark in self._drawn:
            x = self._x(mark.frame)
            if mark.kind == "death":
                canvas.line((x - 6, y - 6), (x + 6, y + 6), palette.danger, 3)
                canvas.line((x - 6, y + 6), (x + 6, y - 6), palette.danger, 3)
            elif mark.kind == "boss":
                canvas.polygon([(x, y - 11), (x + 7, y), (x, y + 11), (x - 7, y)], palette.gold)
            elif mark.kind == "rival":
                canvas.circle((x, y), 8, palette.background, 0)
                canvas.circle((x, y), 8, palette.red, 2.5)
                canvas.circle((x, y), 3, palette.text, 0)
            elif mark.kind == "kill":
                canvas.circle((x, y - 9), 3, palette.good, 0)
            else:
                canvas.line((x, y - 9), (x, y + 9), palette.dim_text, 2)
        canvas.line((self._x(index), BAR.top), (self._x(index), BAR.bottom), palette.text, 3)
        canvas.text(f"{clock(index)} +{index % TICK_RATE:02}", (BAR.left - 18, y), 14, palette.text, "right")
        canvas.text(clock(self._last), (BAR.right + 18, y), 14, palette.dim_text)

    def _x(self, frame: int) -> float:
        return BAR.x + BAR.w * frame / self._last
