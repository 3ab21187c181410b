"""What is wrong with an arena, and where, for the editor to mark, and for `check` to list."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.collision.shapes import Point
from game.content.constants import FIELD_CENTER
from game.content.outlines import WHOLE_FIELD, outline_of, wall_behind
from game.content.specs import ArenaSpec, Content
from game.files.errors import unknown
from game.sim.arena_faults import Fault, arena_faults, cut_off_places, written
from game.sim.floor import CELL, PASSAGE, arena_floor, centers_of
from game.sim.vectors import between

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
    """The game refuses an arena that has faults. It plays one with any of the rest, which a maker may well mean."""

    faults: tuple[Fault, ...] = ()
    warnings: tuple[Fault, ...] = ()  # The spawns and pickups that only a hull narrower than a gunship can reach.
    gaps: tuple[Gap, ...] = ()
    cut_off: tuple[Point, ...] = ()  # The cells of floor that no drone can reach from the first blue spawn.
    drones_only: tuple[Point, ...] = ()  # Those where a gunship would fit, but to which it cannot get.


def faults_of(content: Content, arena: ArenaSpec) -> tuple[Fault, ...]:
    faults = arena_faults(arena)
    if arena.venue and arena.venue not in content.venues:
        faults.append(Fault("venue", unknown("venue", arena.venue, content.venues), FIELD_CENTER))
    return tuple(faults)


def gap_for(width: float) -> float:
    """How wide a gap must be for a hull of this width to be sure of passing."""
    return width + CELL


def gunship_warnings(arena: ArenaSpec, width: float) -> tuple[Fault, ...]:
    cause = f"cannot be reached from blue[0] in a gunship: leave a gap of {gap_for(width):g} between walls"
    return tuple(cut_off_places(arena, width / 2, cause))


def in_words(fault: Fault) -> str:
    """Words a fault for a label beside the thing itself, which needs neither its key nor its place spelt out."""
    subject = {"blue": "This spawn", "red": "This spawn", "pickups": "This pickup"}.get(fault.top_key)
    if subject is None:
        return f"{fault.top_key.capitalize()}: {fault.cause}"
    cause = fault.cause.removeprefix(f"{written(fault.point)} ").replace("blue[0]", "the first blue spawn")
    return f"{subject} {cause}"


def surveying(content: Content, arena: ArenaSpec, last: Survey) -> Iterator[Survey]:
    """Brings a survey up to date a part at a time, so that with a hundred walls no frame has to wait for all of it."""
    floor, start, gunship = arena_floor(arena), arena.blue[0].at, content.units["gunship"].width
    drone = floor.reachable(start, PASSAGE)
    cut_off = floor.open_cells(PASSAGE) & ~drone
    drones_only = floor.open_cells(gunship / 2) & drone & ~floor.reachable(start, gunship / 2)
    yield (last := last._replace(cut_off=centers_of(cut_off), drones_only=centers_of(drones_only)))
    faults = faults_of(content, arena)
    yield (last := last._replace(faults=faults, warnings=() if faults else gunship_warnings(arena, gunship)))
    yield last._replace(gaps=narrow_gaps(arena, gunship))


def narrow_gaps(arena: ArenaSpec, hull_width: float) -> tuple[Gap, ...]:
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
    own, other = np.nonzero(is_nearer & (width >= LEAST_GAP) & (width < gap_for(hull_width) - 0.5))
    corner = distance[:, own, other].argmin(axis=0)
    way = -outside[corner, own, other] * turn[other] / distance[corner, own, other]
    starts = corners[corner, own] + way * radius[own]
    ends = starts + way * width[own, other]
    gaps = [Gap((a.real, a.imag), (b.real, b.imag)) for a, b in zip(starts.tolist(), ends.tolist(), strict=True)]
    rooms = arena_floor(arena).rooms([gap.middle for gap in gaps], whole_sweep=False)
    # With less room than half its width, a gap has a third wall standing in it.
    return tuple(gap for gap, room in zip(gaps, rooms, strict=True) if room > gap.width / 2 - 1)
