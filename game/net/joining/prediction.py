"""Flies the guest's own hull at once, without waiting for the host.

The guest keeps a world with nothing in it but the walls and its own hull, and runs the real `step` on that for each of
its inputs. It also remembers the inputs that the host has not used yet. A report says how the hull really stood after
some earlier input. The guest puts it back there, and runs all the later inputs again:

    inputs      41  42  43  44  45  46  47  48
                         ^ the report           ^ the screen
                         put the hull here, and run 44 to 48 again

Nearly always that ends where the hull was already. If the host knew better, the hull that is drawn eases over to the
right place. The usual cause would be a collision, above all with a partner who hunts the same enemy. So the hull's
neighbours are flown along with it, from the same report, and it bounces off them here as it will on the host.
"""

import dataclasses
import math
from collections import deque
from collections.abc import Sequence
from random import Random

from game.collision.shapes import moved
from game.content.specs import ArenaSpec, Content
from game.net.joining.tracks import Tracks
from game.net.protocol.hull import Fitting, HullState, Neighbour, blueprint_for, restore
from game.pilots.controller import AutoFire, Steering
from game.pilots.dispatch import command_of
from game.sim.events import Dashed, Event, Fired
from game.sim.spawning.units import spawn
from game.sim.step import step
from game.sim.unit import Unit
from game.sim.vectors import wrap
from game.sim.walls import new_world, remove_broken_cover
from game.sim.world import World
from game.view.views import Snapshot

EASING = 0.8  # The share of an error that is still drawn a tick later.
SNAPS_AT = 150.0  # A larger error is a jump, and easing it would draw the hull through walls.
FIRST_SHOT_ID = 2**40  # Predicted shots are numbered apart from the host's.


class Prediction:
    """The guest's hull in one world of the match."""

    def __init__(self, content: Content, arena: ArenaSpec, pilot: str, unused: deque[tuple[int, Steering]]) -> None:
        """`unused` is the session's list of the inputs that the host has not used, each with its number."""
        self.world = new_world(content, arena, Random(0))
        self.unit: Unit | None = None  # None while the guest has no hull.
        self.tracks = Tracks(self.world)
        self.others: Sequence[Unit] = ()  # Where the rest are drawn. Twin-stick controls aim at them.
        self.correction = 0.0  # How far the last report moved the hull.
        self._pilot, self._unused = pilot, unused
        self._fitting: Fitting | None = None
        self._holds_fire = False
        self._neighbours: tuple[Neighbour, ...] = ()
        self._lead = 0  # Ticks that have been run since the last report.
        self._error = (0.0, 0.0, 0.0)  # How far the drawn hull is from the predicted one, in x, y and angle.

    def fly(self, steering: Steering) -> list[Event]:
        """Runs one tick, and returns what the player must see and hear of it at once."""
        x, y, angle = self._error
        self._error = x * EASING, y * EASING, angle * EASING
        return [event for event in self._step(steering) if self.foresees(event)]

    def foresees(self, event: Event) -> bool:
        """Whether the prediction shows this event, so that the host's copy of it must not be shown again."""
        if self.unit is None or not isinstance(event, Dashed | Fired) or event.unit != self.unit.id:
            return False
        return isinstance(event, Dashed) or any(gun.weapon.name == event.weapon for gun in self.unit.guns)

    def correct(self, state: HullState | None, snapshot: Snapshot) -> None:
        """Starts again from the host's word. `state`, `snapshot` and the tracks are all of the same tick."""
        world, before = self.world, (self.unit.id, self.unit.box) if self.unit else None
        self._set_walls(snapshot)
        world.shots, world.events, world.last_shot_id = [], [], FIRST_SHOT_ID
        self.correction = 0.0
        if state is None:
            world.units, self.unit = [], None
            return
        if self.unit is None or state.fitting != self._fitting:
            self._fitting = state.fitting
            self.unit = spawn(world, blueprint_for(world.content, state.fitting, self._pilot), state.center, 0.0)
        unit = self.unit
        world.units = [unit]
        restore(world, unit, state)
        self._holds_fire = any(aim.wakes for aim in snapshot.aims if aim.unit == unit.id)
        self._neighbours, self._lead = state.neighbours, 0
        for _, steering in self._unused:
            self._step(steering)
        if before is None or before[0] != unit.id:
            self._error = 0.0, 0.0, 0.0
            return
        (old_x, old_y), (x, y) = before[1].center, unit.box.center
        self.correction = math.hypot(old_x - x, old_y - y)
        error = self._error[0] + old_x - x, self._error[1] + old_y - y
        turn = wrap(self._error[2] + before[1].angle - unit.box.angle)
        self._error = (*error, turn) if math.hypot(*error) < SNAPS_AT else (0.0, 0.0, 0.0)

    def as_drawn(self, unit: Unit) -> Unit:
        """Returns a copy of the predicted hull, in the place where it is drawn."""
        (x, y), (off_x, off_y, turn) = unit.box.center, self._error
        return dataclasses.replace(unit, box=moved(unit.box, (x + off_x, y + off_y), wrap(unit.box.angle + turn)))

    def among_others(self, unit: Unit) -> World:
        return dataclasses.replace(self.world, units=[unit, *self.others])

    def _step(self, steering: Steering) -> list[Event]:
        world, unit = self.world, self.unit
        if unit is None:
            return []
        if self._holds_fire and isinstance(steering, AutoFire):  # Only the host knows which enemies are stalled.
            steering = steering.given
        world.arrivals.clear()  # Whatever the hull launches is for the host to fly.
        for index in world.layout.cover:
            world.walls[index].strength = math.inf  # Only the host may say that cover has broken.
        events = step(world, {unit.id: command_of(self.among_others(unit), unit, steering)})
        # The neighbours are kept out of the step, since only the host may say what a shot or a ram does to them.
        self._lead += 1
        for neighbour in self._neighbours:
            self.tracks.bounce(unit, neighbour, self._lead)
        return events

    def _set_walls(self, snapshot: Snapshot) -> None:
        views = {view.id: view for view in snapshot.walls}
        for wall in self.world.walls:
            view = views.get(wall.id)
            if view and view.turning:
                wall.box = moved(wall.box, wall.box.center, view.angle)
            elif wall.is_inner and not view:
                wall.strength = 0.0
        remove_broken_cover(self.world)
