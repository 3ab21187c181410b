"""The floor that a locked beam can still reach, so that a player can see where it is safe.

A locked beam can turn only a little further, so it threatens a wedge. Walls cast shadows in the wedge, and mirrors add
images of it. The beam is traced at a number of headings; lanes that end on the same face at neighbouring headings form
a patch; and patches that lie side by side share one outline.
"""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from game.collision import Box
from game.collision.shapes import Point, moved
from game.content.constants import DT, FIELD_HEIGHT, FIELD_WIDTH, ticks
from game.content.specs import ArenaSpec, Beam
from game.sim.combat.beams import Emitter, obstacles_at_rest, shine
from game.sim.combat.firing import burn_ticks, muzzle
from game.sim.combat.lanes import Lane, Obstacles
from game.sim.layout import Layout
from game.sim.unit import Gun
from game.sim.vectors import bearing
from game.sim.walls import first_layout
from game.sim.world import World
from game.view.reflections import Fan, WallAhead, reflections

Outline = tuple[Point, ...]
LightRoute = tuple[tuple[int, int], ...]  # The wall and side of each face that a lane meets, in order.
Light = dict[LightRoute, list[Lane]]  # A beam's lanes at one heading.

_FIELD_CORNERS = ((0.0, 0.0), (FIELD_WIDTH, 0.0), (FIELD_WIDTH, FIELD_HEIGHT), (0.0, FIELD_HEIGHT))
_INSIDE_RIM = 0.01
_GRID = 5.0
_SECTOR = math.radians(8)  # No two traced headings are further apart than this.
_ROUGH = _SECTOR / 4
_FINEST = math.radians(0.6)


class FixedWalls(NamedTuple):
    """The walls that stand still. The shadow of a bar or a panel may have moved on by the time that the beam comes."""

    laid_out: Obstacles  # All of the arena's walls. It stays the same object, so that their surveys are found again.
    left_out: frozenset[int] = frozenset()  # The indexes of those that can turn, or have broken.


class _BeamSample(NamedTuple):
    heading: float
    light: Light
    cramped: bool  # A wall beside the hull has narrowed the beam, or moved its start back from the muzzle.


@dataclass(slots=True)
class _Patch:
    """What the lanes of one route sweep as the beam turns right, from its `first` lane to its `last`."""

    first: Lane
    last: Lane
    since: int  # The place of `first` in the list of traced headings.
    until: int  # The place of `last`.


def sweep_left(gun: Gun, beam_time: float = 0.0) -> float:
    """The angle by which a warning or burning weapon can still turn, either way, once it has locked."""
    left = gun.left
    if gun.stage == "warning":
        burn = burn_ticks(gun, gun.weapon, beam_time) if isinstance(gun.weapon, Beam) else 0
        left = min(left, ticks(gun.weapon.lock)) + burn
    return min(math.radians(gun.weapon.sweep) * DT * left, math.pi)


def fixed_walls(world: World) -> FixedWalls:
    return _fixed_in(world.arena, world.layout)


@lru_cache(8)
def _fixed_in(arena: ArenaSpec, layout: Layout) -> FixedWalls:
    first, standing = first_layout(arena), set(layout.specs)
    left_out = frozenset(index for index, spec in enumerate(first.specs) if spec.can_turn or spec not in standing)
    return FixedWalls(obstacles_at_rest(first), left_out)


def wedges(
    walls: FixedWalls,
    hull: Box,
    emitter: Emitter,
    sweep: float,
    rough: bool = False,
    ahead: tuple[WallAhead, ...] = (),
) -> tuple[Outline, ...]:
    """Outlines all that a beam can light while its hull turns by up to `sweep` either way.

    `ahead` adds what turning mirrors can reflect. A `rough` wedge is a little too wide and shrinks in steps, so it is
    worked out only at each step.
    """
    exact = hull.angle - sweep, hull.angle + sweep
    least, most = _rounded_out(*exact) if rough else exact
    # A hull in a crowd is nudged on every tick. A slightly wider beam from the nearest point of a grid holds all of
    # its light, and can be surveyed once.
    x, y = (round(part / _GRID) * _GRID for part in hull.center)
    place, wider = moved(hull, (x, y), 0.0), emitter._replace(half_width=emitter.half_width + _GRID / math.sqrt(2))
    outlines: list[Outline] = []
    for arm in range(1 + emitter.both_ways):
        outlines += _survey(walls.laid_out, place, wider, arm).outlines(walls.left_out, least, most)
        if ahead:
            # A wider beam would catch mirrors that the true one misses, so only a rough wedge uses it here.
            fan = _own_fan(place, wider, arm, *exact) if rough else _own_fan(hull, emitter, arm, *exact)
            outlines += reflections(fan, ahead)
    return tuple(outlines)


def _own_fan(hull: Box, emitter: Emitter, arm: int, least: float, most: float) -> Fan:
    """All rays that leave one arm of a beam while its hull's heading is from `least` to `most`."""
    center, mount = complex(*hull.center), emitter.mount
    width = emitter.half_width + abs(mount.offset) * hull.half_size[1]
    to_muzzle = math.hypot(*hull.half_size) + mount.barrel
    left, right = (edge + math.radians(mount.angle) + arm * math.pi for edge in _rounded_out(least, most))
    return Fan(center, center, to_muzzle + width, center, width, left, right)


def _rounded_out(least: float, most: float) -> tuple[float, float]:
    return math.floor(least / _ROUGH) * _ROUGH, math.ceil(most / _ROUGH) * _ROUGH


class _Survey:
    """Where a beam goes from one place, at any heading. Results are kept, as a locked hull stays put for a while.

    Tracing is nearly all of a wedge's cost, so a heading is traced only once a wedge comes near it, and only again if
    a wall that stopped its light has broken.
    """

    def __init__(self, laid_out: Obstacles, hull: Box, emitter: Emitter, arm: int) -> None:
        self._laid_out, self._hull, self._emitter, self._arm = laid_out, hull, emitter, arm
        self._obstacles, self._left_out = laid_out, frozenset[int]()
        self._samples: dict[float, _BeamSample] = {}  # By heading.
        self._sectors: dict[int, list[float]] = {}
        self._surveyed: list[_BeamSample] = []  # In order. A wedge that shrinks stays within them.
        self._rims: dict[float, _BeamSample] = {}  # The two edges of the last wedge. Often only one of them has moved.
        self._latest: tuple[float, float, list[Outline]] | None = None

    def outlines(self, left_out: frozenset[int], least: float, most: float) -> list[Outline]:
        if left_out != self._left_out:
            self._leave_out(left_out)
        if self._latest is None or self._latest[:2] != (least, most):
            patches = _patches(self._fan(least, most))
            self._latest = least, most, [_outline(bundle) for bundle in _bundles(patches)]
        return self._latest[2]

    def _leave_out(self, walls: frozenset[int]) -> None:
        """Changes the walls, and keeps the samples that are still true."""
        if not walls >= self._left_out:  # Cover is back, as in the next round or after a preview.
            self._samples = {}
        self._samples = {
            heading: sample
            for heading, sample in self._samples.items()
            if not sample.cramped and not any(route[-1][0] in walls for route in sample.light)
        }
        self._obstacles, self._left_out = self._laid_out.without(walls), walls
        self._surveyed, self._rims, self._latest = [], {}, None

    def _fan(self, least: float, most: float) -> list[Light]:
        """The beam at enough headings, from left to right, to show every change in where it ends."""
        known = self._surveyed
        if least < most and not (known and known[0].heading <= least and most <= known[-1].heading):
            self._surveyed = self._sampled(least, most)
        inner = [sample.light for sample in self._surveyed if least < sample.heading < most]
        self._rims = {heading: self._rims.get(heading) or self._trace(heading) for heading in {least, most}}
        return [self._rims[least].light, *inner, self._rims[most].light]

    def _sampled(self, least: float, most: float) -> list[_BeamSample]:
        """Samples the beam from the last listed heading before a wedge to the first one after it."""
        sectors = range(math.floor(least / _SECTOR), math.floor(most / _SECTOR) + 2)
        listed = [heading for number in sectors for heading in self._headings_in(number)]
        samples: list[_BeamSample] = []
        for left, right in pairwise(listed):
            if least < right and left < most:
                first, last = self._sample(left), self._sample(right)
                samples[-1:] = first, *self._between(first, last), last
        # Only the first and last of a run with the same routes can shape an outline.
        runs = [list(run) for _, run in groupby(samples, lambda sample: sample.light.keys())]
        return [each for run in runs for each in (run[:1] + run[1:][-1:])]

    def _headings_in(self, sector: int) -> list[float]:
        """The left edge of a sector, and the bends within it."""
        if sector not in self._sectors:
            start = sector * _SECTOR
            turns = {turn for bend in self._bends if (turn := (bend - start) % math.tau) < _SECTOR}
            self._sectors[sector] = [start + turn for turn in sorted({0.0, *turns})]
        return self._sectors[sector]

    def _trace(self, heading: float) -> _BeamSample:
        center, emitter = self._hull.center, self._emitter
        origin, lanes = shine(self._obstacles, moved(self._hull, center, heading), emitter)[self._arm]
        light: Light = {}
        for lane in lanes:
            light.setdefault((*lane.mirrors, (lane.stop.wall, lane.stop.side)), []).append(lane)
        is_narrowed = not lanes or lanes[0].start.high - lanes[0].start.low < 2 * emitter.half_width
        return _BeamSample(heading, light, is_narrowed or (origin == center and not emitter.both_ways))

    def _sample(self, heading: float) -> _BeamSample:
        if heading not in self._samples:
            self._samples[heading] = self._trace(heading)
        return self._samples[heading]

    def _between(self, left: _BeamSample, right: _BeamSample) -> list[_BeamSample]:
        """Finds by halving where a route opens or closes at no listed heading: beyond a mirror, or through a gap."""
        both = left.light | right.light
        changed = [lane for route in left.light.keys() ^ right.light.keys() for lane in both[route]]
        if right.heading - left.heading < _FINEST or all(lane.high - lane.low < 2 * _INSIDE_RIM for lane in changed):
            return []
        middle = self._sample((left.heading + right.heading) / 2)
        return [*self._between(left, middle), middle, *self._between(middle, right)]

    @cached_property
    def _bends(self) -> list[float]:
        """The headings at which a corner is just inside a rim. Most changes in direct light come there."""
        center, emitter = self._hull.center, self._emitter
        (x, y), turn = muzzle(moved(self._hull, (0.0, 0.0), 0.0), emitter.mount)
        offset = 0.0 if emitter.both_ways else y * math.cos(turn) - x * math.sin(turn)
        rim = emitter.half_width - _INSIDE_RIM
        on_field = [
            (x, y)
            for box in self._laid_out.boxes
            for x, y in box.corners
            if -1 < x < FIELD_WIDTH + 1 and -1 < y < FIELD_HEIGHT + 1
        ]
        headings = []
        for corner in (*_FIELD_CORNERS, *on_field):
            distance = math.dist(center, corner)
            for v in (offset - rim, offset + rim):
                if abs(v) < distance:
                    angle = bearing(center, corner) - math.asin(v / distance)
                    headings.append(angle - turn - self._arm * math.pi)
        return headings


_survey = lru_cache(64)(_Survey)


def _patches(fan: list[Light]) -> list[_Patch]:
    """Groups the lanes of a sweep into patches, in the order in which the beam comes to them."""
    patches: list[_Patch] = []
    latest: dict[LightRoute, _Patch] = {}
    for number, light in enumerate(fan):
        for route, lanes in light.items():
            if (patch := latest.get(route)) and patch.until == number - 1:
                patch.last, patch.until = lanes[-1], number
            else:
                latest[route] = _Patch(lanes[0], lanes[-1], number, number)
                patches.append(latest[route])
    return patches


def _bundles(patches: list[_Patch]) -> list[list[_Patch]]:
    """The runs of patches that lie side by side and came by the same mirrors. One outline goes round each."""
    bundles: list[list[_Patch]] = []
    latest: dict[LightRoute, list[_Patch]] = {}
    for patch in patches:
        bundle = latest.get(patch.first.mirrors)
        if bundle is None or patch.since > bundle[-1].until + 1:
            latest[patch.first.mirrors] = bundle = [patch]
            bundles.append(bundle)
        elif (patch.until, patch.last.high) > (bundle[-1].until, bundle[-1].last.high):
            bundle.append(patch)
        elif not _stops_short(patch, bundle[-1]):
            bundles.append([patch])  # Light through a gap, which closes before the beam has left its neighbour.
    return bundles


def _stops_short(patch: _Patch, around: _Patch) -> bool:
    """Whether a patch ends in front of another's wall, as on a post that the beam passes on both sides."""
    frame, face = around.first.frame, around.first.stop
    ends = (frame.locate(end) for end in (patch.first.outline[1], patch.last.outline[2]))
    return all(u <= face.u(v) + _INSIDE_RIM for u, v in ends)


def _outline(bundle: list[_Patch]) -> Outline:
    """The outline of a bundle. Its edges alternate: one crosses open floor, and the next lies along a wall."""
    edges = [(*patch.first.ray(patch.first.low), *patch.last.ray(patch.last.high)) for patch in bundle]
    return edges[0][0], *(end for _, left_end, _, right_end in edges for end in (left_end, right_end)), edges[-1][2]
