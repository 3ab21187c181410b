"""The screen of a plan: it takes the planner's events, and draws the plan over the field."""

from collections.abc import Collection

import pygame
from msgspec.structs import replace

from game.collision.shapes import Point
from game.pilots.turns.orders import actions_of
from game.storage.settings import Settings
from game.ui.hud.battle import BattleView
from game.ui.scenes.common.services import Hardware
from game.ui.scenes.planning import overlay, panel
from game.ui.scenes.planning.controls import Control, Press, labels_of, press_of, with_controls, with_mouse
from game.ui.scenes.planning.keys import KeyEditor, is_fine
from game.ui.scenes.planning.mouse import MouseEditor
from game.ui.scenes.planning.plan import TurnPlan
from game.ui.scenes.planning.timeline import draw_timeline

SETTLES_IN = 0.3  # Seconds after the last change of an order until lines are drawn smoothly again.


class PlanEditor:
    """Passes events to the keys' and the mouse's editors, and draws the preview, the panel and the lesson."""

    def __init__(
        self, plan: TurnPlan, hardware: Hardware, settings: Settings, view: BattleView, by_mouse: bool
    ) -> None:
        self.plan = plan
        self._hardware = hardware
        self._settings = settings
        self._view = view
        self._keys = KeyEditor(plan, hardware)
        self._mouse = MouseEditor(plan)
        self._by_mouse = by_mouse
        self._shown = plan.present
        self._orders_seen, self._settles_in = plan.orders, 0.0
        self._placed: tuple[object, list[overlay.Label]] = None, []  # The labels, after all that decides them.

    def let_go(self) -> None:
        self._keys.release()
        self._mouse.release()

    def handle(self, event: pygame.Event, press: Press | None) -> None:
        """Takes one event. `press` is the control that it stands for, if there is one."""
        plan = self.plan
        if press:
            self._by_mouse = event.type == pygame.MOUSEBUTTONDOWN
            self._keys.press(press, fine=is_fine(event), held=event.type == pygame.KEYDOWN)
        elif event.type == pygame.KEYUP and (released := press_of(event, self._settings)):
            self._keys.release(released)
        elif event.type == pygame.KEYDOWN and 0 <= event.scancode - pygame.KSCAN_1 < len(plan.numbers):
            plan.select_number(event.scancode - pygame.KSCAN_1 + 1)
        elif event.type == pygame.MOUSEWHEEL:
            plan.scrub_to(plan.moment - 3 * event.y)
        elif event.type == pygame.MOUSEBUTTONUP:
            self._mouse.release()
        elif event.type == pygame.MOUSEMOTION:
            self._by_mouse = True
            self._mouse.move(self._hardware.canvas.to_view(event.pos))
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button in (pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT):
            self._click(self._hardware.canvas.to_view(event.pos), event.button)

    def update(self, seconds: float) -> None:
        self._keys.update(seconds)
        self._settles_in = self._settles_in - seconds if self.plan.orders == self._orders_seen else SETTLES_IN
        self._orders_seen = self.plan.orders

    def draw(self, idle: Collection[Control]) -> None:
        """Draws the field and the plan. The `idle` controls are dimmed."""
        plan, canvas, on_pad = self.plan, self._hardware.canvas, self._hardware.on_pad
        if not plan.has_preview:
            self._view.draw(1.0)
            draw_timeline(canvas, (), 0, "PREVIEW")
            return
        tick, field = round(plan.moment), self._view.field
        # Until the timeline is touched, the last turn's sparks are left to die down.
        if (frame := plan.preview.frames[tick] if tick else plan.present) is not self._shown:
            self._shown = frame
            self._view.cut_to(frame)
        labels, by_mouse = labels_of(self._settings, on_pad), self._by_mouse and not on_pad
        advice = panel.WHAT_IF_HELP if plan.what_if else plan.lesson()
        words = with_controls(with_mouse(advice) if by_mouse else advice, labels)
        self._view.draw(
            1.0,
            prompt=words or (panel.MOUSE_HELP if by_mouse and plan.sandbox.turn == 1 else ""),
            under_units=lambda: overlay.draw_under_units(field, plan, canvas.palette, self._settles_in > 0),
        )
        hovered = self._mouse.hovered if self._by_mouse else None
        overlay.draw_over_units(field, plan, canvas.palette, hovered)
        overlay.draw_labels(field, self._labels(), canvas.palette)
        draw_timeline(canvas, plan.preview.frames, plan.moment, self._forecast())
        panel.draw_order(canvas, plan)
        panel.draw_main_button(canvas, "end turn", on_pad)
        panel.draw_key_row(canvas, labels, idle if plan.can_undo else {*idle, "undo"}, advice)

    def _labels(self) -> list[overlay.Label]:
        plan, palette = self.plan, self._hardware.canvas.palette
        if self._placed[0] != (wanted := (plan.preview, plan.selected, palette)):
            self._placed = wanted, overlay.labels_of_ghosts(plan, palette)
        return self._placed[1]

    def _forecast(self) -> str:
        outcome = self.plan.preview.outcome
        if outcome is None:
            return "PREVIEW"
        return {self.plan.team: "PREVIEW: YOU WIN", None: "PREVIEW: A DRAW"}.get(outcome.winner, "PREVIEW: YOU LOSE")

    def _click(self, point: Point, button: int) -> None:
        plan = self.plan
        if action := panel.action_at(point):
            plan.begin_gesture()
            given = action in actions_of(plan.unit) and plan.give(replace(plan.order, action=action))
            self._hardware.audio.cue("move" if given else "denied")
        else:
            self._mouse.press(point, button)
