"""Editing a plan in steps, by keys and buttons, and freely by a gamepad's sticks."""

import math

import pygame
from msgspec.structs import replace

from game.collision.shapes import Point
from game.content.specs.orders import Order
from game.pilots.turns import orders
from game.ui.input.pads import PUSHED, past_dead_zone
from game.ui.scenes.common.services import Hardware
from game.ui.scenes.planning.controls import Control, Press
from game.ui.scenes.planning.plan import TurnPlan

REPEAT_AFTER = 0.25
REPEAT_EVERY: dict[Control, float] = {"steer": 0.08, "pace": 0.12, "bend": 0.15, "face": 0.05, "scrub": 0.0}
SCRUB_STEP = 6  # Ticks, for a tap. A held key runs the preview at the speed of play.
SCRUB_RATE = 60
STICK_SPEED = 520  # How fast the left stick drags the end of the path.
STICK_DEAD_ZONE = 0.3


class KeyEditor:
    """Turns presses into changes of the selected order. A held key repeats, and its next preview is made early."""

    def __init__(self, plan: TurnPlan, hardware: Hardware) -> None:
        self._plan = plan
        self._hardware = hardware
        self._held: Press | None = None
        self._fine = False
        self._repeat_in = 0.0
        self._dragged_to: Point | None = None  # Where the left stick has dragged the end of the path.
        self._sticks_in_use = False

    def press(self, press: Press, *, fine: bool = False, held: bool = False) -> None:
        """Applies a control. `fine` is Shift, which steps by single degrees and ticks, and backward through units."""
        self._plan.begin_gesture()
        self._held = press if held and press.control in REPEAT_EVERY else None
        self._fine, self._repeat_in = fine, REPEAT_AFTER
        self._hardware.audio.cue("move" if self._apply(press) else "denied")

    def release(self, press: Press | None = None) -> None:
        """Stops a held control from repeating. With no `press`, it stops whichever is held."""
        if press in (None, self._held):
            self._held = None

    def update(self, seconds: float) -> None:
        self._follow_sticks(seconds)
        self._repeat_in -= seconds
        held = self._held
        if held and self._repeat_in <= 0:
            self._repeat(held, seconds)
        self._plan.expected = self._edited(held) if held and held.control != "scrub" else None

    def _repeat(self, held: Press, seconds: float) -> None:
        self._repeat_in = REPEAT_EVERY[held.control]
        if held.control == "scrub":
            self._plan.scrub_to(self._plan.moment + held.step * seconds * SCRUB_RATE)
        else:
            self._apply(held)

    def _apply(self, press: Press) -> bool:
        plan = self._plan
        match press.control:
            case "next" | "what-if":
                plan.select_next(plan.squad if press.control == "next" else plan.enemies, -1 if self._fine else 1)
            case "scrub":
                plan.scrub_to(plan.moment + press.step * (1 if self._fine else SCRUB_STEP))
            case "undo":
                return plan.undo()
            case _:
                return plan.give(self._edited(press))
        return True

    def _edited(self, press: Press) -> Order:
        unit, order, step = self._plan.unit, self._plan.order, press.step
        match press.control:
            case "steer":
                # Steering a unit that stands still would show nothing.
                moving = order if order.pace else orders.paced(order, 1)
                return (
                    replace(moving, course=(order.course + step) % 360) if self._fine else orders.steered(moving, step)
                )
            case "pace":
                return orders.paced(order, step)
            case "bend":
                return orders.bent(order, step)
            case "face":
                if order.facing is None:  # It starts from the way that the ghost points, which is what the player sees.
                    ghost = self._plan.preview.ghosts[unit.id]
                    order = replace(order, facing=orders.compass(ghost.angle, orders.FACING_STEP))
                return orders.turned(unit, order, step, 1 if self._fine else orders.FACING_STEP)
            case "target":
                return orders.next_target(self._plan.sandbox.world, unit, order)
            case _:
                return orders.next_action(unit, order)

    def _follow_sticks(self, seconds: float) -> None:
        plan, pad = self._plan, self._hardware.pads.last_used
        if pad is None:
            return
        left, right = pad.sticks
        dx, dy = past_dead_zone(*left, STICK_DEAD_ZONE)
        aiming = math.hypot(*right) > PUSHED
        if not self._sticks_in_use:
            plan.begin_gesture()
        self._sticks_in_use = bool(dx or dy or aiming)
        if dx or dy:
            x, y = self._dragged_to or plan.preview.paths[plan.selected][-1]
            self._dragged_to = x + dx * STICK_SPEED * seconds, y + dy * STICK_SPEED * seconds
            plan.give(orders.toward(plan.unit, plan.order, self._dragged_to))
        else:
            self._dragged_to = None
        if aiming:
            plan.give(replace(plan.order, facing=orders.compass(math.atan2(right[1], right[0])), target=0))


def is_fine(event: pygame.Event) -> bool:
    return bool(getattr(event, "mod", 0) & pygame.KMOD_SHIFT)
