"""Rates how good a shot's geometry was, for the crowd, the shot of the round and the reel.

An event tells of one contact only, so `ShotJudge` follows each shot through the snapshots and joins its start, its
bounces and its hits into a `RatedShot`. `rate` then says what that was worth. Nothing here affects the score.
"""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from game.collision.arithmetic import to_frame
from game.collision.shapes import Point
from game.content.specs.arenas import TURNS_ANY_SHOT, WallKind
from game.sim.events import Caught, Destroyed, NewWorld, Ricochet, Struck
from game.view.views import BeamView, Snapshot, UnitView, WallView

# What a crowd would think of a rating. A plain kill rates about 0.1, a kill from behind 0.4, and a double bank 0.7.
GOOD, GREAT = 0.35, 0.65

# The points for each part of a shot.
PLAIN, BANK, MIRROR, PIERCE, BAIT, OPENING, REAR, FLANK, RANGE = 0.5, 2.2, 2.8, 1.0, 2.0, 1.2, 1.6, 0.5, 1.5
SWEPT = 0.4  # For each further kill of a beam, which can be swung from one to the next.
COUNTER = 1.5
MOST_PIERCES = 5
SHORTEST_LEG = 45  # A bounce this soon after the muzzle or another bounce was an accident.
MOST_BOUNCES = 2  # Nobody plans more, so any beyond these add nothing.
FLUKE = 0.85  # The share of its points that a shot keeps for each bounce after the third.
NEAR, FAR = 350, 1400  # The points for range grow between these lengths of path.
# The share of those points that a shot keeps, by what it achieved. A bank that only chips a plate is mostly luck.
FELLED_BOSS, KILLED, OPENED, KILLED_FODDER, CHIPPED = 1.6, 1.0, 0.8, 0.5, 0.2
POINTS_SCALE = 4.0  # So many points rate 1 - 1/e.

FOLLOWED = 1500  # The most shots that are remembered. More than that are never in flight.
BEAM_GAP = 20  # A beam that has hit nothing for so many ticks counts as a new shot.
ON_THE_FACE = 3.0

WaypointKind = Literal["start", "bank", "mirror", "hit", "kill"]


class Waypoint(Struct, frozen=True, gc=False):
    """A place on a shot's path at which something happened."""

    kind: WaypointKind
    point: Point
    tick: int
    wall: WallKind = "mirror"  # What a "mirror" was, since a bumper, a panel and a prism rate as one.


class RatedShot(Struct, frozen=True, gc=False):
    """A shot, a beam or a ram, from its start to its latest hit."""

    path: tuple[Waypoint, ...]
    hit: Struck  # The latest hit. For a kill, it is the blow that the kill counts as.
    player: int = 0  # Who fired it, or 0 for the AI.
    targets: int = 1  # How many units it has hit.
    kills: int = 0
    counter: bool = False  # It is a beam that caught an enemy as that locked its aim.
    result: float = CHIPPED  # What its latest hit achieved, as one of the shares above.

    @property
    def rating(self) -> float:
        return rate(self)

    @property
    def in_a_row(self) -> int:
        """How many units it has pierced. A beam passes through everything, so only its kills count."""
        return max(self.kills, 1) if self.hit.beam else self.targets

    @property
    def length(self) -> float:
        return sum(math.dist(a.point, b.point) for a, b in pairwise(self.path))

    def count(self, kind: WaypointKind) -> int:
        return sum(waypoint.kind == kind for waypoint in self.path)


def rate(shot: RatedShot) -> float:
    """How good a shot was, from 0 to 1. Each thing that was hard about it adds points, with diminishing returns."""
    hit = shot.hit
    reached = [shot.path[0].kind]
    reached += [b.kind for a, b in pairwise(shot.path) if math.dist(a.point, b.point) > SHORTEST_LEG]
    bounces = [MIRROR] * reached.count("mirror") + [BANK] * reached.count("bank")
    points = PLAIN + sum(bounces[:MOST_BOUNCES]) + COUNTER * shot.counter
    points += (SWEPT if hit.beam else PIERCE) * min(shot.in_a_row - 1, MOST_PIERCES)
    points += RANGE * min(max((shot.length - NEAR) / (FAR - NEAR), 0.0), 1.0)
    points += BAIT * (hit.kind == "bait") + OPENING * hit.opening
    if hit.plated:  # Without plates, one side is as good as another.
        points += {"front": 0.0, "rear": REAR}.get(hit.side, FLANK)
    points *= FLUKE ** max(len(bounces) - 3, 0)
    return 1 - math.exp(-points * shot.result / POINTS_SCALE)


class ShotJudge:
    """Follows the shots in a series of snapshots. It rates the aimed hits of players and of the blue side."""

    def __init__(self) -> None:
        self._paths: dict[int, tuple[Waypoint, ...]] = {}  # By shot id, oldest first.
        self._rated: dict[int, RatedShot] = {}  # The shots that have hit something, and may pierce it.
        self._burns: dict[int, tuple[RatedShot, set[int]]] = {}  # By shooter: its beam, and all that it has hit.
        self._units: tuple[UnitView, ...] = ()  # Of the tick before, since the dead are gone from this one.
        self._beams: tuple[BeamView, ...] = ()  # Likewise, since a beam may end in the tick of its last hit.
        self._newest = 0

    def feed(self, snapshot: Snapshot) -> list[RatedShot]:
        """Takes each tick in order, and returns the shots that hit in it. One that hits again is returned again."""
        if any(isinstance(event, NewWorld) for event in snapshot.events):
            self._paths, self._rated, self._burns, self._units, self._newest = {}, {}, {}, (), 0
        deaths = {event.unit: event for event in snapshot.events if isinstance(event, Destroyed)}
        self._note_new_shots(snapshot)
        rated = []
        for event in snapshot.events:
            if isinstance(event, Ricochet) and event.shot:
                self._paths[event.shot] = (*self._paths.get(event.shot, ()), _bounce_at(event.point, snapshot))
            elif isinstance(event, Struck) and (shot := self._judge(event, deaths.get(event.target), snapshot)):
                rated.append(shot)
        while len(self._paths) > FOLLOWED:
            oldest = next(iter(self._paths))
            del self._paths[oldest]
            self._rated.pop(oldest, None)
        self._units, self._beams = snapshot.units, snapshot.beams
        return rated

    def _note_new_shots(self, snapshot: Snapshot) -> None:
        if not snapshot.shots:
            return
        shots = snapshot.shots.columns
        for row in (shots["id"] > self._newest).nonzero()[0].tolist():
            number, tip, step, straight = (shots[name].item(row) for name in ("id", "tip", "step", "straight"))
            start = tip - step * straight
            self._paths[number] = (Waypoint("start", (start.real, start.imag), snapshot.tick - straight),)
            self._newest = max(self._newest, number)

    def _judge(self, hit: Struck, death: Destroyed | None, snapshot: Snapshot) -> RatedShot | None:
        fatal = death.blow if death and death.blow else None
        if fatal and (fatal.unit, fatal.point, fatal.damage) == (hit.unit, hit.point, hit.damage):
            hit = replace(fatal, aimed=hit.aimed)  # An escort that finishes an opening has no geometry to admire.
        else:
            death = None
        if not hit.aimed or not hit.unit:
            return None
        shooter = next((unit for unit in (*snapshot.units, *self._units) if unit.id == hit.unit), None)
        player = shooter.player if shooter else 0
        if not player and hit.team == "blue":
            return None
        # A boss is destroyed only after its death throes, so its last blow is known by its empty core.
        felled = any(unit.id == hit.target and unit.boss and unit.core <= 0 for unit in snapshot.units)
        result, kills = FELLED_BOSS if felled else self._result(hit, death), felled or death is not None
        end = Waypoint("kill" if kills else "hit", hit.point, snapshot.tick)
        shot = RatedShot((end,), hit, player, kills=int(kills), result=result)
        return self._along_beam(shot, snapshot) if hit.beam else self._along_flight(shot)

    def _result(self, hit: Struck, death: Destroyed | None) -> float:
        if death:
            return KILLED if hit.plated else KILLED_FODDER
        on_boss = any(unit.id == hit.target and unit.open_sides for unit in self._units)
        return OPENED if hit.opening or (on_boss and hit.core_damage) else CHIPPED

    def _along_flight(self, shot: RatedShot) -> RatedShot:
        number, end = shot.hit.shot, shot.path[-1]
        path = self._paths.get(number) or (Waypoint("start", shot.hit.origin, end.tick),)
        if earlier := self._rated.get(number):
            again = earlier.hit.target == shot.hit.target  # A card may strike the same target a second time.
            shot = _after(earlier, shot, earlier.targets + (not again))
        shot = replace(shot, path=(*path, end))
        if number:
            self._paths[number], self._rated[number] = shot.path, shot
        return shot

    def _along_beam(self, shot: RatedShot, snapshot: Snapshot) -> RatedShot | None:
        """A beam hits in every tick, so it is reported only when it finds a new target or kills one."""
        hit, end = shot.hit, shot.path[-1]
        start, *mirrors = _way_of_beam(hit, (*snapshot.beams, *self._beams))
        turns = (Waypoint("mirror", point, end.tick) for point in mirrors)
        earlier, targets = self._burns.get(hit.unit, (None, set()))
        if earlier is None or end.tick - earlier.path[-1].tick > BEAM_GAP:
            earlier, targets = None, set()
        lit = earlier.path[0].tick if earlier else end.tick
        counter = any(isinstance(event, Caught) and event.unit == hit.target for event in snapshot.events)
        shot = replace(shot, path=(Waypoint("start", start, lit), *turns, end), counter=counter)
        is_news = hit.target not in targets or shot.kills > 0
        targets.add(hit.target)
        if earlier:
            shot = _after(earlier, shot, len(targets))
        self._burns[hit.unit] = shot, targets
        return shot if is_news else None


def _way_of_beam(hit: Struck, beams: Sequence[BeamView]) -> list[Point]:
    """The emitter and each mirror. The last is the hit's own, as a beam's edge may go where its middle does not."""
    arms = [beam.path[: hit.bounces + 1] for beam in beams if beam.unit == hit.unit]
    arm = min(arms, key=lambda path: math.dist(path[-1], hit.origin), default=())
    return [*arm[: hit.bounces], hit.origin]


def _after(earlier: RatedShot, shot: RatedShot, targets: int) -> RatedShot:
    """Adds what a shot had achieved before its latest hit."""
    return replace(shot, targets=targets, kills=earlier.kills + shot.kills, counter=earlier.counter or shot.counter)


def _bounce_at(point: Point, snapshot: Snapshot) -> Waypoint:
    """A ricochet does not say what turned the shot, so this looks for a wall at its point."""
    for wall in snapshot.walls:
        if wall.kind in TURNS_ANY_SHOT and _touches(wall, point):
            return Waypoint("mirror", point, snapshot.tick, wall.kind)
    return Waypoint("bank", point, snapshot.tick)


def _touches(wall: WallView, point: Point) -> bool:
    along, across = to_frame(point[0] - wall.x, point[1] - wall.y, math.cos(wall.angle), math.sin(wall.angle))
    return bool(abs(along) < wall.half_length + ON_THE_FACE and abs(across) < wall.half_width + ON_THE_FACE)
