"""Goals that end a round in place of its last kill: hold a zone, or hunt a marked enemy, several times in a row."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice

from game.collision.shapes import Point
from game.content.constants import FIELD_CENTER, ticks
from game.content.specs import GoalSpec
from game.sim.border import inset_of
from game.sim.events import Destroyed, Event
from game.sim.floor import SPAWN_ROOM, centers_of
from game.sim.spawning.arrivals import spots_for
from game.sim.spawning.reach import hunters_of
from game.sim.world import Goal, World
from game.view.views import MarkerView

ZONE_TRAVEL = 560.0  # About how far each zone is from the players when it appears.
ZONE_ROOM = 70.0  # From a zone's centre to the nearest wall, if the arena allows.
QUARRY_RING = 26.0  # How far the ring round a hunted enemy reaches beyond its hull.
_TRIES = 12
_MOST_DRAWN = 200


@dataclass(slots=True, eq=False)
class GoalTracker:
    """Sets a goal's tasks one after another in `World.goal`, where pilots can see them, and counts those done."""

    spec: GoalSpec
    done: int = 0
    waited: int = 0  # Ticks since the last task was done.
    held: int = 0  # Ticks that a player has spent in the present zone.

    @property
    def finished(self) -> bool:
        return self.done >= self.spec.count

    @property
    def progress(self) -> float:
        """The share of the present task that is done."""
        return self.held / max(ticks(self.spec.seconds), 1)

    def update(self, world: World, events: Sequence[Event], send: Callable[[str], bool]) -> Point | None:
        """Runs for a tick, and returns where a task was just done, if one was.

        `send` brings in a unit by name, and returns whether the arena had room for it.
        """
        self.waited += 1
        if self.waited <= ticks(self.spec.pause):
            return None
        point = self._hold(world) if self.spec.kind == "hold" else self._hunt(world, events, send)
        if point:
            self.done, self.waited, self.held, world.goal = self.done + 1, 0, 0, None
        return point

    def markers(self, goal: Goal | None) -> tuple[MarkerView, ...]:
        if goal is None:
            return ()
        return (MarkerView("quarry" if goal.unit else "zone", "blue", *goal.point, goal.radius, self.progress),)

    def _hold(self, world: World) -> Point | None:
        zone = world.goal = world.goal or Goal(_zone_center(world, self.spec.radius), self.spec.radius)
        self.held += any(math.dist(unit.box.center, zone.point) < zone.radius for unit in world.blue_hulls())
        return zone.point if self.progress >= 1 else None

    def _hunt(self, world: World, events: Sequence[Event], send: Callable[[str], bool]) -> Point | None:
        name, goal = self.spec.unit, world.goal
        if goal and any(isinstance(event, Destroyed) and event.unit == goal.unit for event in events):
            return goal.point
        if quarry := next((unit for unit in world.units if unit.team == "red" and unit.spec.name == name), None):
            world.goal = Goal(quarry.box.center, quarry.radius + QUARRY_RING, quarry.id)
        elif all(arrival.blueprint.spec.name != name for arrival in world.arrivals) and not send(name):
            return FIELD_CENTER  # A task that cannot be set must not hold the round up for ever.
        return None


def _zone_center(world: World, radius: float) -> Point:
    """Chooses a roomy place for a zone, a flight away, that every player's hull can reach."""
    players = hunters_of(world, "red")
    start = players[0].point if players else world.arena.blue[0].at
    spots = world.floor.spot_cells(world.arena.blue[0].at, SPAWN_ROOM)
    preferences = [spots_for(world, player.blueprint, player.point) for player in players]
    for preferred in (*preferences, world.floor.spot_cells(world.arena.blue[0].at, ZONE_ROOM)):
        spots = spots & preferred or spots
    # The distance to an outline is slow to find, so it is asked only until enough places have passed.
    drawn = world.rng.choices(centers_of(spots) or (start,), k=_MOST_DRAWN)
    tries = list(islice((spot for spot in drawn if inset_of(world.floor.outline, spot) > radius), _TRIES))
    return min(tries or drawn[:_TRIES], key=lambda spot: abs(math.dist(spot, start) - ZONE_TRAVEL))
