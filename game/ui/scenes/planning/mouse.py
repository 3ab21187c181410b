"""Editing a plan with the mouse: the selected unit's path has three handles, and the timeline is a fourth."""

import math
from typing import Literal

import pygame
from msgspec.structs import replace

from game.collision.shapes import Point
from game.content.specs.orders import MOST_BEND, Order
from game.pilots.turns.flying import BEND_DEGREES, enemies_of
from game.pilots.turns.orders import compass, toward
from game.sim.vectors import bearing, clamp, wrap
from game.ui.gfx.canvas import TURNS_CORNER, TURNS_ZOOM
from game.ui.scenes.planning.plan import TurnPlan
from game.ui.scenes.planning.timeline import TIMELINE, tick_at

Handle = Literal["end", "bend", "face", "time"]

GRIP = 20  # How near a press must be to a handle or a hull.
FACING_ARM = 46  # From the ghost's nose to its handle.
SHORTEST_TO_BEND = 90  # On a shorter path the handle would lie under the hull.


def handles_of(plan: TurnPlan) -> dict[Handle, Point]:
    """Returns where the selected unit's handles are. They move its path's end, bend the path, and turn the hull."""
    path, ghost = plan.preview.paths[plan.selected], plan.preview.ghosts[plan.selected]
    arm = ghost.half_length + FACING_ARM
    handles: dict[Handle, Point] = {
        "face": (ghost.x + arm * math.cos(ghost.angle), ghost.y + arm * math.sin(ghost.angle)),
        "end": path[-1],
    }
    if math.dist(path[0], path[-1]) > SHORTEST_TO_BEND:
        handles["bend"] = path[len(path) * 3 // 5]
    return handles


class MouseEditor:
    """Turns clicks and drags into changes of the selected order."""

    def __init__(self, plan: TurnPlan) -> None:
        self.hovered: Handle | None = None
        self._plan = plan
        self._held: Handle | None = None

    def press(self, in_view: Point, button: int) -> None:
        """The left button takes a handle or a unit, or sends the path to the floor. The right one aims."""
        plan, point = self._plan, _on_field(in_view)
        plan.begin_gesture()
        if TIMELINE.inflate(24, 44).collidepoint(in_view):
            self._held = "time"
        elif point[1] < 0:
            return
        elif button == pygame.BUTTON_RIGHT:
            self._held = "face"
        elif handle := self._handle_at(point):
            self._held = handle
            return  # Taking hold changes nothing until the mouse moves.
        elif unit := self._unit_at(point):
            plan.select(unit)
            return
        else:
            self._held = "end"
        self.move(in_view)

    def release(self) -> None:
        self._held = None

    def move(self, in_view: Point) -> None:
        plan, point = self._plan, _on_field(in_view)
        self.hovered = self._held or self._handle_at(point)
        match self._held:
            case "time":
                plan.scrub_to(tick_at(in_view[0]))
            case "end":
                plan.give(toward(plan.unit, plan.order, point))
            case "bend":
                plan.give(self._bent_through(point))
            case "face":
                plan.give(self._aimed_at(point))

    def _handle_at(self, point: Point) -> Handle | None:
        return next((name for name, at in handles_of(self._plan).items() if math.dist(at, point) < GRIP), None)

    def _unit_at(self, point: Point) -> int | None:
        plan = self._plan
        distances = {unit: math.dist(plan.units[unit].box.center, point) for unit in plan.squad + plan.enemies}
        nearest = min(distances, key=distances.__getitem__)
        return nearest if distances[nearest] < plan.units[nearest].radius + GRIP / 2 else None

    def _bent_through(self, point: Point) -> Order:
        """Returns the order with its path bent through a point.

        The middle of an arc lies off its chord by a quarter of the arc's turn, on the outside of that turn.
        """
        path = self._plan.preview.paths[self._plan.selected]
        off_chord = math.degrees(wrap(bearing(path[0], point) - bearing(path[0], path[-1])))
        return replace(self._plan.order, bend=round(clamp(-4 * off_chord / BEND_DEGREES, MOST_BEND)))

    def _aimed_at(self, point: Point) -> Order:
        plan = self._plan
        # Nearest first, since a boss's reach covers its parts.
        enemies = enemies_of(plan.sandbox.world, plan.unit)
        for enemy in sorted(enemies, key=lambda other: math.dist(other.box.center, point)):
            if math.dist(enemy.box.center, point) < enemy.radius:
                return replace(plan.order, facing=None, target=enemy.id)
        return replace(plan.order, facing=compass(bearing(plan.preview.paths[plan.selected][-1], point)), target=0)


def _on_field(point: Point) -> Point:
    return (point[0] - TURNS_CORNER[0]) / TURNS_ZOOM, (point[1] - TURNS_CORNER[1]) / TURNS_ZOOM
