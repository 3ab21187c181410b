"""Turns the mouse and the keys into the editor's commands. Both move the one cursor, and press with it."""

from collections.abc import Callable

import pygame

from game.collision.shapes import Point
from game.content.constants import FIELD_HEIGHT, FIELD_WIDTH
from game.editing.editor import SELECT
from game.editing.layout import RefusedError, in_field
from game.ui.input.keys import NAMES, label
from game.ui.navigation import Move
from game.ui.scenes.common.services import Hardware
from game.ui.scenes.editor.cells import cell_at
from game.ui.scenes.editor.controls import Controls, Screen
from game.ui.scenes.editor.field import CORNER, ZOOM
from game.ui.scenes.editor.keys import NUMBER_KEYS, TOOLS, cap
from game.ui.widgets.menu import BACK, CONFIRM

REACH = 14  # A press this far outside the field still counts as on it, for the corners that lie on its border.
REPEAT_AFTER, REPEAT_EVERY = 0.3, 0.04

_SHIFTS = {pygame.KSCAN_LSHIFT, pygame.KSCAN_RSHIFT}
_CONTROLS = {pygame.KSCAN_LCTRL, pygame.KSCAN_RCTRL, pygame.KSCAN_LGUI, pygame.KSCAN_RGUI}  # A Mac uses Command.
_STEPS = {key: (name, step) for name, keys in NUMBER_KEYS.items() for key, step in zip(keys, (-1, 1), strict=True)}
_REPEATING = {*_STEPS, "tab", "ctrl+z", "ctrl+y"}


class EditorInput:
    """Knows where the mouse is and which key is held. All else that they change is in the editor and the hand."""

    def __init__(self, hardware: Hardware, screen: Screen, controls: Controls) -> None:
        self.mouse: Point | None = None  # In the view. It is None while the keyboard has the cursor.
        self._canvas, self._keyboard, self._audio = hardware.canvas, hardware.keyboard, hardware.audio
        self._screen, self._editor, self._hand = screen, screen.editor, screen.hand
        self._controls = controls
        self._held: tuple[int, str] | None = None  # The scancode and the name of a key that repeats.
        self._repeat_in = 0.0
        self._about_to_leave = False

    def let_go(self) -> None:
        """Ends a drag and forgets a held key, whose release may go to another screen or window."""
        self._held, self._about_to_leave = None, False
        self._hand.release()

    @property
    def shift(self) -> bool:
        return bool(self._keyboard.held & _SHIFTS)

    @property
    def ctrl(self) -> bool:
        return bool(self._keyboard.held & _CONTROLS)

    def handle(self, event: pygame.Event) -> Move | None:
        if event.type == pygame.MOUSEBUTTONDOWN or (event.type == pygame.KEYDOWN and event.scancode != BACK):
            self._about_to_leave = False
        return self._unless_refused(lambda: self._key(event) if event.type == pygame.KEYDOWN else self._mouse(event))

    def _unless_refused(self, act: Callable[[], Move | None]) -> Move | None:
        try:
            return act()
        except RefusedError as error:
            self._screen.say(str(error), bad=True)
            return None

    def _mouse(self, event: pygame.Event) -> Move | None:
        editor, hand = self._editor, self._hand
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self.mouse = x, y = self._canvas.to_view(event.pos)
            if hand.start or self.mouse_on_field:
                editor.cursor = in_field(((x - CORNER[0]) / ZOOM, (y - CORNER[1]) / ZOOM))
        if event.type == pygame.MOUSEMOTION:
            hand.move(self.ctrl)
        elif event.type == pygame.MOUSEBUTTONUP and event.button in (pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT):
            self._release()
        elif hand.start or self.mouse is None:
            pass  # The wheel and the other button wait for the end of a drag.
        elif event.type == pygame.MOUSEWHEEL and event.y:
            cell, step = cell_at(self._controls.cells(self.shift), self.mouse), 1 if event.y > 0 else -1
            if cell and cell.face.arrows:
                return cell.action(step)
            if self.mouse_on_field:
                editor.step("angle", -step, self.shift)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button in (pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT):
            return self._press(self.mouse, event.button == pygame.BUTTON_LEFT)
        return None

    @property
    def mouse_on_field(self) -> bool:
        field = pygame.FRect(CORNER, (FIELD_WIDTH * ZOOM, FIELD_HEIGHT * ZOOM)).inflate(2 * REACH, 2 * REACH)
        return self.mouse is not None and field.collidepoint(self.mouse)

    def _press(self, mouse: Point, is_left: bool) -> Move | None:
        if is_left and (cell := cell_at(self._controls.cells(self.shift), mouse)):
            self._audio.cue("move")
            return cell.action(cell.step_at(mouse))
        if self.mouse_on_field and is_left:
            self._hand.press(self.shift, self.ctrl)
        elif self.mouse_on_field:
            self._hand.press_to_aim()
        return None

    def _release(self) -> None:
        """Placing a piece puts its tool down, which would surprise someone who goes on to draw a second."""
        tool = self._editor.tool
        self._hand.release()
        if self._editor.tool != tool:
            self._screen.say(f"Press {cap(TOOLS[tool].key)} for another, or hold Shift as you draw to place several.")

    def _key(self, event: pygame.Event) -> Move | None:
        hand, name = self._hand, NAMES.get(event.scancode, "")
        shift = self.shift or bool(event.mod & pygame.KMOD_SHIFT)
        if event.scancode == BACK:
            return self._back()
        if event.scancode in CONFIRM or name == "space":
            self.mouse = None
            if hand.start:
                self._release()
            else:
                hand.press(shift)
                if name != "space":  # Enter is a whole click, and Space begins a drag.
                    self._release()
            return None
        if len(name) == 1 and (self.ctrl or event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI)):
            printed = label(event.scancode).lower()  # Ctrl+Z follows the letter, wherever the layout has put it.
            name = f"ctrl+{printed if printed.isascii() else name}"
        if name in _REPEATING:
            self._held, self._repeat_in = (event.scancode, name), REPEAT_AFTER
        return self._do(name, shift)

    def _do(self, key: str, shift: bool) -> Move | None:
        editor, hand = self._editor, self._hand
        name, step = _STEPS.get(key, ("", 0))
        is_arrow = name in ("x", "y")
        if is_arrow:
            self.mouse = None
        if is_arrow and (hand.start or self.ctrl or not (editor.selection or editor.aiming)):
            dx, dy = (step, 0) if name == "x" else (0, step)
            editor.move_cursor(dx, dy, shift)
            hand.move(shift)
        elif hand.start:
            pass  # A command in the middle of a drag would change what the drag began from.
        elif name:
            editor.step(name, step, shift)
        elif key == "tab":
            self.mouse = None
            editor.select_next(-1 if shift else 1)
        elif key:
            return self._controls.press(key, shift)
        return None

    def _back(self) -> Move | None:
        """Esc lets go of one thing at a time, and with nothing left it leaves."""
        editor = self._editor
        if self._hand.start:
            self._hand.cancel()
        elif editor.tool != SELECT or editor.selection:
            editor.select([])
        elif editor.trial:
            editor.trial = None
        elif editor.document.unsaved or self._about_to_leave:
            return self._screen.files.leave()
        else:  # One press too many must not throw away what could be undone.
            self._about_to_leave = True
            self._screen.say("Press Esc again to leave the editor.")
        return None

    def update(self, seconds: float) -> None:
        """Repeats a key that is held."""
        self._repeat_in -= seconds
        if self._held and self._held[0] not in self._keyboard.held:
            self._held = None
        if self._held and self._repeat_in <= 0:
            key, self._editor.key_repeats = self._held[1], True
            self._repeat_in = REPEAT_EVERY * (1 if key in _STEPS else 3)
            self._unless_refused(lambda: self._do(key, self.shift))
            self._editor.key_repeats = False
