"""A draft with all that works on it: it takes the events of planning, and draws the plan."""

from collections.abc import Collection

import pygame
from msgspec.structs import replace

from game.collision.shapes import Point
from game.content.constants import FIELD_HEIGHT
from game.pilots.turns.orders import actions_of
from game.storage.settings import Settings
from game.ui.gfx.canvas import FIELD_CORNER
from game.ui.scenes.common.services import Devices
from game.ui.scenes.tactics.planning import overlay, panel
from game.ui.scenes.tactics.planning.draft import Draft
from game.ui.scenes.tactics.planning.editor import Editor, is_fine
from game.ui.scenes.tactics.planning.handles import Pointer
from game.ui.scenes.tactics.planning.verbs import Press, Verb, labels_of, press_of, with_controls, with_mouse
from game.ui.scenes.tactics.theatre import Theatre
from game.ui.scenes.tactics.timeline import draw_timeline

ADVICE_DEPTH = 90  # From the edge of the field, within which the advice may cover a hull.
SETTLES_IN = 0.3  # Seconds after the last change of an order.


class Desk:
    def __init__(self, draft: Draft, devices: Devices, settings: Settings, theatre: Theatre, by_mouse: bool) -> None:
        self.draft = draft
        self._devices = devices
        self._settings = settings
        self._theatre = theatre
        self._editor = Editor(draft, devices)
        self._pointer = Pointer(draft)
        self._by_mouse = by_mouse
        self._shown = self._present = draft.preview.frames[0]
        self._orders_seen, self._settles_in = draft.orders, 0.0

    def let_go(self) -> None:
        self._editor.release()
        self._pointer.release()

    def handle(self, event: pygame.Event, press: Press | None) -> None:
        """`press` is what the event asks for, if it is a key, a button or a click on a control's name."""
        draft = self.draft
        if press:
            self._by_mouse = event.type == pygame.MOUSEBUTTONDOWN
            self._editor.press(press, fine=is_fine(event), held=event.type == pygame.KEYDOWN)
        elif event.type == pygame.KEYUP and (released := press_of(event, self._settings)):
            self._editor.release(released)
        elif event.type == pygame.KEYDOWN and 0 <= event.scancode - pygame.KSCAN_1 < len(draft.numbers):
            draft.select_number(event.scancode - pygame.KSCAN_1 + 1)
        elif event.type == pygame.MOUSEWHEEL:
            draft.scrub_to(draft.moment - 3 * event.y)
        elif event.type == pygame.MOUSEBUTTONUP:
            self._pointer.release()
        elif event.type == pygame.MOUSEMOTION:
            self._by_mouse = True
            self._pointer.move(self._devices.canvas.to_view(event.pos))
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button in (pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT):
            self._click(self._devices.canvas.to_view(event.pos), event.button)

    def update(self, seconds: float) -> None:
        self._editor.update(seconds)
        self._settles_in = self._settles_in - seconds if self.draft.orders == self._orders_seen else SETTLES_IN
        self._orders_seen = self.draft.orders

    def draw(self, idle: Collection[Verb]) -> None:
        draft, canvas, on_pad = self.draft, self._devices.canvas, self._devices.on_pad
        tick, field = round(draft.moment), canvas.moved(FIELD_CORNER)
        # Until the timeline is touched, the last turn's sparks are left to die down.
        if (frame := draft.preview.frames[tick] if tick else self._present) is not self._shown:
            self._shown = frame
            self._theatre.cut_to(frame)
        self._theatre.draw(1.0, lambda: overlay.draw_under_units(field, draft, canvas.palette, self._settles_in > 0))
        labels, at_top = labels_of(self._settings, on_pad), self._top_is_clearer()
        advice = panel.WHAT_IF_HELP if draft.what_if else draft.lesson()
        words = with_controls(with_mouse(advice) if self._by_mouse and not on_pad else advice, labels)
        covered = [panel.advice_rect(words, at_top).move(-FIELD_CORNER[0], -FIELD_CORNER[1])] if words else []
        hovered = self._pointer.hovered if self._by_mouse else None
        overlay.draw_over_units(field, draft, canvas.palette, hovered, covered)
        draw_timeline(canvas, draft.preview.frames, draft.moment, self._forecast())
        panel.draw_order(canvas, draft)
        panel.draw_main_button(canvas, "end turn", on_pad)
        panel.draw_key_row(canvas, labels, idle if draft.can_undo else {*idle, "undo"}, advice)
        if words:
            panel.draw_advice(canvas, words, labels, at_top)
        if self._by_mouse and draft.battle.turn == 1 and not at_top:
            canvas.caption(panel.MOUSE_HELP, (800, FIELD_CORNER[1] + 22), 12, canvas.palette.dim_text)

    def _top_is_clearer(self) -> bool:
        """The selected unit counts twice, since its handles must stay in sight."""
        paths = self.draft.preview.paths
        heights = [y for path in (*paths.values(), paths[self.draft.selected]) for _, y in (path[0], path[-1])]
        return sum(y < ADVICE_DEPTH for y in heights) < sum(y > FIELD_HEIGHT - ADVICE_DEPTH for y in heights)

    def _forecast(self) -> str:
        outcome = self.draft.preview.outcome
        if outcome is None:
            return "PREVIEW"
        return {self.draft.team: "PREVIEW: YOU WIN", None: "PREVIEW: A DRAW"}.get(outcome.winner, "PREVIEW: YOU LOSE")

    def _click(self, point: Point, button: int) -> None:
        draft = self.draft
        if action := panel.action_at(point):
            draft.begin_gesture()
            given = action in actions_of(draft.unit) and draft.give(replace(draft.order, action=action))
            self._devices.audio.cue("move" if given else "denied")
        else:
            self._pointer.press(point, button)
