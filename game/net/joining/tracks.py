"""Guesses where the other units are by now, from how they were flying when last reported.

A new report nearly always disagrees a little with the last guess. If a unit jumped to the new one, it would twitch
twelve times a second. So it keeps flying along the new course from where it was drawn, and drifts over to it.
"""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from game.collision import Box
from game.collision.contact import push_out
from game.collision.shapes import moved
from game.content.constants import DT, ticks
from game.content.specs import Team, Traits
from game.net.protocol.hull import Neighbour
from game.sim.command import IDLE, Command
from game.sim.events import Dashed, Spawned
from game.sim.motion.contacts import bounce_apart, give_of, leave_walls
from game.sim.motion.movement import fly
from game.sim.spawning.units import blueprint_of
from game.sim.unit import Unit
from game.sim.vectors import between, turn_between, wrap
from game.sim.walls import first_wall
from game.sim.world import World
from game.view.views import Snapshot, UnitView

LONGEST_LEAD = 30  # Ticks. A guess any further ahead is more wrong than standing still.
TURN_FADES = 0.85  # A turn is seldom held for long, so this share of it is expected to be left after each tick.
CATCHING_UP = 0.12  # The share of the way to a new guess that a unit is moved in each tick.
MOST_SHOVE = 20.0  # About half a hull.

Pose = tuple[float, float, float]  # x, y and angle.


@dataclass(slots=True)
class Track:
    """One unit: where it was reported, where it is guessed to go from there, and where it is drawn."""

    reported: UnitView
    flown: Unit  # A stand-in with the unit's shape, which the rules fly along its course.
    drawn: Unit  # Another, for the guest's own hull to aim at.
    eased: Pose  # Where it is drawn, if nothing is in the way.
    course: list[Pose] = field(default_factory=list)  # By the ticks since it was reported, as far as is worked out.
    onward: Iterator[Pose] = field(default_factory=lambda: iter(()))  # The rest. The unit stays at the last.
    leader: "Track | None" = None  # For a link of a trail, the one that it follows.
    dash_ends: int = 0  # A tick of the match.

    @property
    def has_pilot(self) -> bool:
        return not (self.reported.is_fodder or self.reported.part)

    def at(self, lead: int) -> Pose:
        if lead >= len(self.course):
            self.course += islice(self.onward, lead + 1 - len(self.course))
        return self.course[min(max(lead, 0), len(self.course) - 1)]


class Tracks:
    """The tracks of all the units in one world, by id."""

    def __init__(self, world: World) -> None:
        """`world` has the walls."""
        self.of: dict[int, Track] = {}
        self._world = world
        self._age = 0  # Ticks since the last report came.

    def learn(self, snapshots: Sequence[Snapshot], cast: Mapping[int, Spawned]) -> None:
        """Takes the snapshots of the newest report."""
        newest, earlier = snapshots[-1], {unit.id: unit for each in snapshots[-2:-1] for unit in each.units}
        self._age = 0
        for track in self.of.values():
            track.course = []  # Any that the report lacks are destroyed, and stay as they are until that is shown.
        for view in newest.units:
            if view.id not in self.of and view.id in cast:
                flown, drawn = (self._stand_in(view, cast[view.id]) for _ in range(2))
                self.of[view.id] = Track(view, flown, drawn, (view.x, view.y, view.angle))
        for snapshot in snapshots:
            for event in snapshot.events:
                if isinstance(event, Dashed) and event.unit in self.of:
                    self.of[event.unit].dash_ends = snapshot.tick + ticks(self.of[event.unit].drawn.spec.dash.time)
        last_links: dict[int, Track] = {}
        for view in newest.units:
            if view.id in self.of:
                track = self.of[view.id]
                self._plot(track, view, earlier.get(view.id, view), newest.tick)
                if view.part and view.part.joint == "trailing":
                    track.leader = last_links.get(view.part.holder) or self.of.get(view.part.holder)
                    last_links[view.part.holder] = track

    def dodgers(self, team: Team) -> set[int]:
        """The ids of this side's enemies that fly a player's hull, and so change course too often to be guessed far."""
        return {unit for unit, track in self.of.items() if track.drawn.team != team and track.drawn.spec.role.playable}

    def bounce(self, hull: Unit, neighbour: Neighbour, lead: int) -> None:
        """Lets the guest's hull and a neighbour bounce off each other, `lead` ticks after the last report.

        Call it for each tick in turn, from 1. The neighbour's course is then worked out no further than this tick, so a
        pilot flies on from where the bounce has left it.
        """
        if not ((track := self.of.get(neighbour.unit)) and track.course and lead <= LONGEST_LEAD):
            return
        other = track.flown
        if lead == 1 or not track.has_pilot:
            other.vx, other.vy = neighbour.vx, neighbour.vy
        x, y, angle = self._guess(track, lead)
        other.box = moved(other.box, (x, y), angle)
        if push := push_out(hull.box, other.box):
            bounce_apart(self._world, hull, other, push)
            leave_walls(self._world, hull)

    def move_on(self, lead: int, shorter: Mapping[int, int], hull: Unit | None) -> None:
        """Moves every unit by one tick, to about where it is `lead` ticks after the last report.

        `shorter` has another lead for some units, by id. `hull` is the guest's own, as it is drawn.
        """
        self._age += 1
        for unit, track in self.of.items():
            drawn = track.drawn
            if hull and hull.id == unit:
                drawn.box = hull.box
            elif track.course:
                ahead, kept = shorter.get(unit, lead), 1 - CATCHING_UP
                (x, y, angle), (was_x, was_y, was_angle) = self._guess(track, ahead), self._guess(track, ahead, back=1)
                center = x + (track.eased[0] - was_x) * kept, y + (track.eased[1] - was_y) * kept
                drawn.box = moved(drawn.box, center, wrap(angle + wrap(track.eased[2] - was_angle) * kept))
                track.eased = *center, drawn.box.angle
                if track.has_pilot and give_of(drawn) and not drawn.is_boss:  # A boss must stay with its parts.
                    drawn.before = moved(drawn.box, (x, y), angle)
                    self._make_way(drawn, hull)

    def forget_all_but(self, shown: Collection[int]) -> None:
        """Drops the units that are neither on the screen nor in the last report."""
        for unit in [unit for unit, track in self.of.items() if not (track.course or unit in shown)]:
            del self.of[unit]

    def _make_way(self, drawn: Unit, hull: Unit | None) -> None:
        """Moves a unit out of the guest's hull and out of the walls, where easing or lateness would draw it.

        A deep overlap means that the two are passing, so there the shove fades out, and does not jump to the far side.
        """
        if hull and (push := push_out(drawn.box, hull.box)):
            (x, y), (nx, ny, depth) = drawn.box.center, push
            shove = max(min(depth, 2 * MOST_SHOVE - depth), 0.0)
            drawn.box = moved(drawn.box, (x + nx * shove, y + ny * shove), drawn.box.angle)
        leave_walls(self._world, drawn)

    def _guess(self, track: Track, lead: int, back: int = 0) -> Pose:
        part = track.reported.part
        if part is None or (holder := self.of.get(part.holder)) is None or not holder.course:
            return track.at(lead - back)
        if track.leader:
            return _in_the_wake(track, holder, lead - back)
        # A part must not come adrift, so it flies by itself only until the next report, and else with its holder.
        own = min(self._age, lead) - back
        (x, y, angle), (from_x, from_y, _), (to_x, to_y, _) = track.at(own), holder.at(own), holder.at(lead - back)
        return x + to_x - from_x, y + to_y - from_y, angle

    def _stand_in(self, view: UnitView, spawned: Spawned) -> Unit:
        spec = self._world.content.units[spawned.hull]
        blueprint = blueprint_of(spec, view.team, "", Traits(mirror=view.gear.mirror))
        box = Box((view.x, view.y), (view.half_length, view.half_width), view.angle)
        return Unit(view.id, blueprint, view.team, spec, blueprint.traits, box, box, math.hypot(*box.half_size))

    def _plot(self, track: Track, view: UnitView, earlier: UnitView, tick: int) -> None:
        """Starts a unit's course. A pilot is taken to hold the same keys, and anything else to fly straight on."""
        track.reported, track.drawn.plates, track.drawn.full_plates = view, list(view.plates), view.full_plates
        step_x, step_y = view.x - earlier.x, view.y - earlier.y
        track.course, angles = [(view.x, view.y, view.angle)], _turning(view.angle, wrap(view.angle - earlier.angle))
        if not track.has_pilot:
            track.onward = self._straight_on(view, step_x, step_y, angles)
            return
        unit = track.flown
        unit.box, unit.vx, unit.vy = moved(unit.box, (view.x, view.y), view.angle), step_x / DT, step_y / DT
        unit.dash.left = max(track.dash_ends - tick, 0) * view.dashing
        track.onward = self._flown_on(unit, view, angles)

    def _flown_on(self, unit: Unit, view: UnitView, angles: Iterator[float]) -> Iterator[Pose]:
        keys = Command(view.thrust, view.slide) if unit.vx or unit.vy else IDLE  # A laser may be holding it still.
        for angle in angles:
            unit.box = moved(unit.box, unit.box.center, angle)
            fly(self._world, unit, keys)
            leave_walls(self._world, unit)
            yield *unit.box.center, angle

    def _straight_on(self, view: UnitView, step_x: float, step_y: float, angles: Iterator[float]) -> Iterator[Pose]:
        """It stops short of the first wall, unless it is a part."""
        start, end = (view.x, view.y), (view.x + step_x * LONGEST_LEAD, view.y + step_y * LONGEST_LEAD)
        found = None if view.part or start == end else first_wall(self._world, start, end)
        room = math.dist(start, found[1].point) - view.half_width if found else math.inf
        for lead, angle in enumerate(angles, 1):
            if math.hypot(step_x, step_y) * lead >= room:
                return
            yield view.x + step_x * lead, view.y + step_y * lead, angle


def _in_the_wake(link: Track, head: Track, lead: int) -> Pose:
    """A link of a trail goes as far as the head does, through the places where those before it were."""
    end = head.at(lead)
    left, pose, leader = math.dist(head.at(0)[:2], end[:2]), link.at(0), link.leader
    while leader and (gap := math.dist(pose[:2], leader.at(0)[:2])) < left:
        left, pose, leader = left - gap, leader.at(0), leader.leader
    goal = leader.at(0) if leader else end
    share = left / (math.dist(pose[:2], goal[:2]) or 1.0)
    return *between(pose[:2], goal[:2], share), turn_between(pose[2], goal[2], share)


def _turning(angle: float, turn: float) -> Iterator[float]:
    """Yields the heading in each tick after one in which a unit turned by so much."""
    for _ in range(LONGEST_LEAD):
        turn *= TURN_FADES
        angle += turn
        yield angle
