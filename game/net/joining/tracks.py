"""Guesses where the other units are by now, from how they were flying when last reported.

A new report nearly always disagrees a little with the last guess. If a unit jumped to the new one, it would twitch
twelve times a second. So it keeps flying along the new course from where it was drawn, and drifts over to it.
"""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from game.collision import Box
from game.collision.contact import push_out
from game.collision.shapes import Point, moved
from game.content.constants import DT, ticks
from game.content.specs import Team, Traits
from game.net.protocol.hull import Neighbour
from game.sim.command import IDLE, Command
from game.sim.events import Dashed, Spawned
from game.sim.motion.contacts import leave_walls
from game.sim.motion.movement import fly
from game.sim.spawning.units import blueprint_of
from game.sim.unit import Dash, Unit
from game.sim.vectors import wrap
from game.sim.walls import first_wall
from game.sim.world import World
from game.view.views import Snapshot, UnitView

LONGEST_LEAD = 30  # Ticks. A guess any further ahead is more wrong than standing still.
TURN_FADES = 0.85  # A turn is seldom held for long, so this share of it is expected to be left after each tick.
CATCHING_UP = 0.12  # The share of the way to a new guess that a unit is moved in each tick.

Pose = tuple[float, float, float]  # x, y and angle.


@dataclass(slots=True)
class Track:
    """One unit, as it was reported and as it is drawn."""

    reported: UnitView
    drawn: Unit  # A stand-in with the unit's shape, for the rules to fly and to aim at.
    course: list[Pose] = field(default_factory=list)  # By the ticks since it was reported, as far as is worked out.
    onward: Iterator[Pose] = field(default_factory=lambda: iter(()))  # The rest. The unit stays at the last.
    dash_ends: int = 0  # A tick of the match.

    def at(self, lead: int) -> Pose:
        if lead >= len(self.course):
            self.course += islice(self.onward, lead + 1 - len(self.course))
        return self.course[min(max(lead, 0), len(self.course) - 1)]

    @property
    def gives_way(self) -> bool:
        """Whether a hull can push it aside. Fodder bursts instead, and a boss and its parts must stay together."""
        return not (self.reported.is_fodder or self.reported.part or self.reported.boss)

    def as_reported(self, tick: int, vx: float, vy: float) -> Unit:
        """Returns a new stand-in, which flies as the unit did in the tick of the report."""
        view = self.reported
        box = moved(self.drawn.box, (view.x, view.y), view.angle)
        keys = Command(view.thrust, view.slide) if vx or vy else IDLE  # A laser may be holding it still.
        dash = Dash(left=max(self.dash_ends - tick, 0) * view.dashing)
        return replace(self.drawn, box=box, vx=vx, vy=vy, command=keys, dash=dash)


class Tracks:
    """The tracks of all the units in one world, by id."""

    def __init__(self, world: World) -> None:
        """`world` has the walls."""
        self.of: dict[int, Track] = {}
        self._world = world
        self._tick = 0  # That of the last report.
        self._age = 0  # Ticks since the last report came.

    def learn(self, snapshots: Sequence[Snapshot], cast: Mapping[int, Spawned]) -> None:
        """Takes the snapshots of the newest report."""
        newest, earlier = snapshots[-1], {unit.id: unit for each in snapshots[-2:-1] for unit in each.units}
        self._tick, self._age = newest.tick, 0
        for track in self.of.values():
            track.course = []  # Any that the report lacks are destroyed, and stay as they are until that is shown.
        for view in newest.units:
            if view.id not in self.of and view.id in cast:
                self.of[view.id] = Track(view, self._stand_in(view, cast[view.id]))
        for snapshot in snapshots:
            for event in snapshot.events:
                if isinstance(event, Dashed) and event.unit in self.of:
                    self.of[event.unit].dash_ends = snapshot.tick + ticks(self.of[event.unit].drawn.spec.dash.time)
        for view in newest.units:
            if view.id in self.of:
                self._plot(self.of[view.id], view, earlier.get(view.id, view))

    def dodgers(self, team: Team) -> set[int]:
        """The ids of this side's enemies that fly a player's hull, and so change course too often to be guessed far."""
        return {unit for unit, track in self.of.items() if track.drawn.team != team and track.drawn.spec.role.playable}

    def flight_of(self, neighbour: Neighbour) -> Iterator[Unit]:
        """Yields a stand-in in each tick after the last report. Unlike a course, it heeds any push between ticks."""
        if not ((track := self.of.get(neighbour.unit)) and track.course):
            return
        unit = track.as_reported(self._tick, neighbour.vx, neighbour.vy)
        for lead in range(1, LONGEST_LEAD + 1):
            x, y, angle = self._guess(track, lead)
            if track.gives_way:
                self._fly(unit, angle)
            else:
                unit.box = unit.before = moved(unit.box, (x, y), angle)
                unit.vx, unit.vy = neighbour.vx, neighbour.vy
            yield unit

    def move_on(self, lead: int, shorter: Mapping[int, int]) -> None:
        """Moves every unit by one tick, to about where it is `lead` ticks after the last report.

        `shorter` has another lead for some units, by id.
        """
        self._age += 1
        for unit, track in self.of.items():
            if track.course:
                box, ahead = track.drawn.box, shorter.get(unit, lead)
                (x, y, angle), (was_x, was_y, was_angle) = self._guess(track, ahead), self._guess(track, ahead, back=1)
                off_x, off_y = box.center[0] - was_x, box.center[1] - was_y
                kept = 1 - CATCHING_UP
                turned = wrap(angle + wrap(box.angle - was_angle) * kept)
                track.drawn.box = moved(box, (x + off_x * kept, y + off_y * kept), turned)

    def make_way(self, hull: Unit | None) -> None:
        """Moves each unit out of the guest's hull and out of the walls, where a guess may have drawn it."""
        for track in self.of.values():
            drawn = track.drawn
            if not track.gives_way or (hull and hull.id == drawn.id):
                continue
            if hull and (push := push_out(drawn.box, hull.box)):
                (x, y), (nx, ny, depth) = drawn.box.center, push
                drawn.box = moved(drawn.box, (x + nx * depth, y + ny * depth), drawn.box.angle)
            drawn.before = drawn.box
            leave_walls(self._world, drawn)

    def forget_all_but(self, shown: Collection[int]) -> None:
        """Drops the units that are neither on the screen nor in the last report."""
        for unit in [unit for unit, track in self.of.items() if not (track.course or unit in shown)]:
            del self.of[unit]

    def _guess(self, track: Track, lead: int, back: int = 0) -> Pose:
        part = track.reported.part
        if part is None or (holder := self.of.get(part.holder)) is None or not holder.course:
            return track.at(lead - back)
        # A part must not come adrift, so it flies by itself only until the next report, and else with its holder.
        own = min(self._age, lead) - back
        (x, y, angle), (from_x, from_y, _), (to_x, to_y, _) = track.at(own), holder.at(own), holder.at(lead - back)
        return x + to_x - from_x, y + to_y - from_y, angle

    def _stand_in(self, view: UnitView, spawned: Spawned) -> Unit:
        spec = self._world.content.units[spawned.hull]
        blueprint = blueprint_of(spec, view.team, "", Traits(mirror=view.gear.mirror))
        box = Box((view.x, view.y), (view.half_length, view.half_width), view.angle)
        return Unit(view.id, blueprint, view.team, spec, blueprint.traits, box, box, math.hypot(*box.half_size))

    def _plot(self, track: Track, view: UnitView, earlier: UnitView) -> None:
        """Starts a unit's course. A pilot is taken to hold the same keys, and anything else to fly straight on."""
        drawn = track.drawn
        track.reported, drawn.plates, drawn.full_plates = view, list(view.plates), view.full_plates
        step_x, step_y = view.x - earlier.x, view.y - earlier.y
        track.course, angles = [(view.x, view.y, view.angle)], _turning(view.angle, wrap(view.angle - earlier.angle))
        if track.gives_way and not drawn.is_hazard and (step_x or step_y):
            unit = track.as_reported(self._tick, step_x / DT, step_y / DT)
            track.onward = ((*self._fly(unit, angle), angle) for angle in angles)
        else:
            track.onward = self._straight_on(view, step_x, step_y, angles)

    def _fly(self, unit: Unit, angle: float) -> Point:
        """Flies a stand-in for one tick, and returns where that takes it."""
        unit.box = moved(unit.box, unit.box.center, angle)
        fly(self._world, unit, unit.command)
        leave_walls(self._world, unit)
        return unit.box.center

    def _straight_on(self, view: UnitView, step_x: float, step_y: float, angles: Iterator[float]) -> Iterator[Pose]:
        """It stops short of the first wall, unless it is a part."""
        start, end = (view.x, view.y), (view.x + step_x * LONGEST_LEAD, view.y + step_y * LONGEST_LEAD)
        found = None if view.part or start == end else first_wall(self._world, start, end)
        room = math.dist(start, found[1].point) - view.half_width if found else math.inf
        for lead, angle in enumerate(angles, 1):
            if math.hypot(step_x, step_y) * lead >= room:
                return
            yield view.x + step_x * lead, view.y + step_y * lead, angle


def _turning(angle: float, turn: float) -> Iterator[float]:
    """Yields the heading in each tick after one in which a unit turned by so much."""
    for _ in range(LONGEST_LEAD):
        turn *= TURN_FADES
        angle += turn
        yield angle
