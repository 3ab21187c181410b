"""What is wrong with an arena, and where: all that `check` refuses, and the gaps and corners that shut a hull out."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.collision.shapes import Point
from game.content.constants import FIELD_CENTER
from game.content.outlines import WHOLE_FIELD, outline_of, wall_behind
from game.content.specs import ArenaSpec, Content
from game.files.errors import unknown
from game.sim.arena_faults import Fault, arena_faults
from game.sim.floor import CELL, PASSAGE, arena_floor, cells_in, center_of
from game.sim.vectors import between

DRONE_GAP = 2 * PASSAGE + CELL
LEAST_GAP = 30.0  # Nobody takes a narrower slit for a way through.
_CORNERS = np.array([1 + 1j, 1 - 1j, -1 - 1j, -1 + 1j])


class Gap(NamedTuple):
    """The narrowest place between two walls, where a gunship cannot count on passing."""

    a: Point
    b: Point

    @property
    def width(self) -> float:
        return math.dist(self.a, self.b)

    @property
    def middle(self) -> Point:
        return between(self.a, self.b, 0.5)


class Survey(NamedTuple):
    faults: tuple[Fault, ...] = ()  # `check` refuses an arena that has any. The rest is advice.
    gaps: tuple[Gap, ...] = ()
    cut_off: tuple[Point, ...] = ()  # The cells of floor that no drone can reach from the first blue spawn.
    drones_only: tuple[Point, ...] = ()  # Those where a gunship would fit, but to which it cannot get.


def faults_of(content: Content, arena: ArenaSpec) -> tuple[Fault, ...]:
    faults = arena_faults(arena)
    if arena.venue and arena.venue not in content.venues:
        faults.append(Fault("venue", unknown("venue", arena.venue, content.venues), FIELD_CENTER))
    return tuple(faults)


def gunship_gap(content: Content) -> float:
    return content.units["gunship"].width + CELL


def surveying(content: Content, arena: ArenaSpec, last: Survey) -> Iterator[Survey]:
    """Brings a survey up to date a part at a time, so that with a hundred walls no frame has to wait for all of it."""
    floor, start, half_gunship = arena_floor(arena), arena.blue[0].at, (gunship_gap(content) - CELL) / 2
    drone = floor.reachable(start, PASSAGE)
    cut_off = floor.open_cells(PASSAGE) & ~drone
    drones_only = floor.open_cells(half_gunship) & drone & ~floor.reachable(start, half_gunship)
    yield (last := last._replace(cut_off=_centers(cut_off), drones_only=_centers(drones_only)))
    yield (last := last._replace(faults=faults_of(content, arena)))
    yield last._replace(gaps=_gaps(arena, gunship_gap(content)))


def _centers(cells: int) -> tuple[Point, ...]:
    return tuple(map(center_of, cells_in(cells)))


def _gaps(arena: ArenaSpec, wide_enough: float) -> tuple[Gap, ...]:
    """Measures from each corner of each wall to every other wall, since two boxes are nearest at a corner of one.

    As on the floor's map, a panel counts as the disc that it sweeps, and a turning bar as its hub.
    A point is written x + y * 1j.
    """
    outline = outline_of(arena) or WHOLE_FIELD
    walls = [*arena.walls, *(wall_behind(outline, side) for side in range(len(outline)))]
    center = np.array([complex(*wall.center) for wall in walls])
    turn = np.exp(1j * np.radians([wall.angle for wall in walls]))
    half = np.array([0j if wall.can_turn else complex(*wall.size) / 2 for wall in walls])
    radius = np.array([math.hypot(*w.size) if w.kind == "panel" else min(w.size) * w.can_turn for w in walls]) / 2
    corners = center + turn * (half.real * _CORNERS.real[:, None] + 1j * half.imag * _CORNERS.imag[:, None])
    # These are indexed by the corner, the wall that has it, and the wall that is measured to.
    local = (corners[:, :, None] - center) * turn.conj()
    outside = local - (local.real.clip(-half.real, half.real) + 1j * local.imag.clip(-half.imag, half.imag))
    distance = np.abs(outside)
    width = distance.min(axis=0) - radius - radius[:, None]
    is_nearer = (width < width.T) | ((width == width.T) & np.tri(len(walls), k=-1, dtype=bool))
    own, other = np.nonzero(is_nearer & (width >= LEAST_GAP) & (width < wide_enough - 0.5))
    corner = distance[:, own, other].argmin(axis=0)
    way = -outside[corner, own, other] * turn[other] / distance[corner, own, other]
    starts = corners[corner, own] + way * radius[own]
    ends = starts + way * width[own, other]
    gaps = [Gap((a.real, a.imag), (b.real, b.imag)) for a, b in zip(starts.tolist(), ends.tolist(), strict=True)]
    rooms = arena_floor(arena).rooms([gap.middle for gap in gaps], whole_sweep=False)
    # With less room than half its width, a gap has a third wall standing in it.
    return tuple(gap for gap, room in zip(gaps, rooms, strict=True) if room > gap.width / 2 - 1)
