"""Whether an arena can be flown: its outline is sound, and each spawn and pickup has room and a way to the others."""

import math
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from game.collision import Box, segment_hits_box, segments_intersect
from game.collision.shapes import Point
from game.content.constants import FIELD_CENTER
from game.content.outlines import THICKNESS, Outline, bend_at, outline_of, sides_of, wall_behind
from game.content.specs import ArenaSpec
from game.sim.border import inset_of
from game.sim.floor import CELL, PASSAGE, SPAWN_ROOM, arena_floor, center_of

SHORTEST_SIDE = 20.0
DRONE_GAP = 2 * PASSAGE + CELL  # A gap this wide has an open cell in it, however it lies on the floor's map.
_SHARPEST_BEND = math.radians(-90.5)  # A little past a right angle, since a file's corners are rounded.
_SLACK = 0.5  # How far a wall may reach onto the floor for that reason.


class Fault(NamedTuple):
    """Something wrong with an arena."""

    key: str  # Where it is in the file, such as "blue[0]".
    cause: str
    point: Point  # Where it is on the field.

    @property
    def top_key(self) -> str:
        """The key without its index, such as "blue"."""
        return self.key.partition("[")[0]


def arena_faults(arena: ArenaSpec) -> list[Fault]:
    """Returns every fault of the first kind that has any. Each check relies on those before it."""
    cause = f"cannot be reached from blue[0]: leave a gap of {DRONE_GAP:g} between walls"
    return outline_faults(arena) or list(_cramped_places(arena)) or list(cut_off_places(arena, PASSAGE, cause))


def outline_faults(arena: ArenaSpec) -> list[Fault]:
    for check in (_short_sides, _crossing_sides, _tight_notches, _middle_outside):
        if faults := list(check(arena)):
            return faults
    return []


def written(point: Point) -> str:
    return f"({point[0]:g}, {point[1]:g})"


def _side(outline: Outline, side: int) -> str:
    return "the side from {} to {}".format(*map(written, sides_of(outline)[side]))


def _at_corner(arena: ArenaSpec, corner: Point, cause: str) -> Fault:
    """The key counts the corners as the file lists them, which may be anticlockwise."""
    listed = arena.outline
    return Fault(f"outline[{listed.index(corner)}]" if isinstance(listed, tuple) else "outline", cause, corner)


def _short_sides(arena: ArenaSpec) -> Iterator[Fault]:
    outline = outline_of(arena)
    for side, (a, b) in enumerate(sides_of(outline)):
        if math.dist(a, b) < SHORTEST_SIDE:
            yield _at_corner(arena, a, f"{_side(outline, side)} is shorter than {SHORTEST_SIDE:g}")


def _crossing_sides(arena: ArenaSpec) -> Iterator[Fault]:
    outline = outline_of(arena)
    for (first, ab), (second, cd) in combinations(enumerate(sides_of(outline)), 2):
        if 1 < second - first < len(outline) - 1 and segments_intersect(*ab, *cd):
            cause = f"{_side(outline, first)} crosses {_side(outline, second)}; list the corners in order"
            yield _at_corner(arena, ab[0], cause)


def _tight_notches(arena: ArenaSpec) -> Iterator[Fault]:
    """The wall behind each side must fit outside the outline, or it would stand unseen on the floor."""
    outline = outline_of(arena)
    sharp = [corner for index, corner in enumerate(outline) if bend_at(outline, index) < _SHARPEST_BEND]
    for corner in sharp:
        yield _at_corner(arena, corner, f"{written(corner)} juts into the arena more sharply than a right angle")
    for side, corner in enumerate(() if sharp else outline):
        wall = wall_behind(outline, side)
        box = Box(wall.center, (wall.size[0] / 2 - _SLACK, wall.size[1] / 2 - _SLACK), math.radians(wall.angle))
        if any(segment_hits_box(a, b, box) for a, b in sides_of(outline)):
            cause = f"{_side(outline, side)} needs a gap of {THICKNESS:g} between its back and the rest of the outline"
            yield _at_corner(arena, corner, cause)


def _middle_outside(arena: ArenaSpec) -> Iterator[Fault]:
    if inset_of(outline_of(arena), FIELD_CENTER) < SPAWN_ROOM:
        middle = f"the middle of the field, {written(FIELD_CENTER)}"
        cause = f"must go round {middle}, with {SPAWN_ROOM:g} to spare, because the boundary closes there"
        yield Fault("outline", cause, FIELD_CENTER)


def _places(arena: ArenaSpec) -> dict[str, Point]:
    places = {f"blue[{i}]": spawn.at for i, spawn in enumerate(arena.blue)}
    places |= {f"red[{i}]": spawn.at for i, spawn in enumerate(arena.red)}
    return places | {f"pickups[{i}]": point for i, point in enumerate(arena.pickups or ())}


def _cramped_places(arena: ArenaSpec) -> Iterator[Fault]:
    floor, places = arena_floor(arena), _places(arena)
    points = list(places.values())
    rooms = zip(floor.rooms(points, whole_sweep=False), floor.rooms(points, whole_sweep=True), strict=True)
    for (key, point), (room, clear_of_bars) in zip(places.items(), rooms, strict=True):
        inset = inset_of(floor.outline, point)
        if inset < -_SLACK:
            yield Fault(key, f"{written(point)} is outside the outline", point)
        elif room <= 0 < inset - _SLACK:
            yield Fault(key, f"{written(point)} is inside a wall", point)
        elif room < SPAWN_ROOM:
            cause = f"is {max(room, 0):.0f} from a wall or the border, and a drone needs {SPAWN_ROOM:g}"
            yield Fault(key, f"{written(point)} {cause}", point)
        elif not key.startswith("pickups") and clear_of_bars < SPAWN_ROOM:
            yield Fault(key, f"{written(point)} is in the path of a turning wall", point)


def cut_off_places(arena: ArenaSpec, half_width: float, cause: str) -> Iterator[Fault]:
    """Yields the spawns and pickups to which a hull of this width cannot fly from the first blue spawn."""
    floor = arena_floor(arena)
    reachable = floor.reachable(arena.blue[0].at, half_width)
    near_enough = SPAWN_ROOM + 2 * (half_width - PASSAGE)  # A wider hull has to stop further out of a corner.
    for key, point in _places(arena).items():
        cell = floor.nearest_open(point, half_width)
        if not reachable >> cell & 1 or math.dist(center_of(cell), point) > near_enough:
            yield Fault(key, cause, point)
