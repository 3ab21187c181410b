"""A coarse map of the free space in an arena: where a hull fits, and what it can reach from where.

A set of cells is one big integer with a bit for each cell. A step of a flood fill is then a few shifts,
and a search across the whole arena takes about a tenth of a millisecond.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from game.collision.culling import members
from game.collision.shapes import Point
from game.content.constants import FIELD_HEIGHT, FIELD_WIDTH
from game.content.outlines import Outline, is_within, outline_of, walls_of
from game.content.specs import ArenaSpec, WallSpec

CELL = 20.0
COLUMNS = int(FIELD_WIDTH / CELL)
ROWS = int(FIELD_HEIGHT / CELL)
# More than half a cell's diagonal: so no wall fits between two open cells, and the shifts never wrap round a row.
LEAST_RADIUS = 15.0
OFF_CENTER = CELL * 0.75  # Room is measured from the middle of a cell, and a point may be in its corner.
PASSAGE = 24.0  # The room that a drone needs on each side to fly through a gap.
SPAWN_ROOM = 32.0  # The room that it needs around a spawn.
WEAK_COVER = 300.0  # Cover up to this strength takes only seconds to break.
SIGHT_MARGIN = 4.0  # A line of fire that passes a wall more closely than this is too fine to count on.

_X = (np.arange(ROWS * COLUMNS) % COLUMNS + 0.5) * CELL
_Y = (np.arange(ROWS * COLUMNS) // COLUMNS + 0.5) * CELL
_CENTERS: list[Point] = list(zip(_X.tolist(), _Y.tolist(), strict=True))

# Cells are numbered row by row, so these lead from a cell to the eight around it.
_NEIGHBOURS = (1, -1, COLUMNS, -COLUMNS, COLUMNS + 1, COLUMNS - 1, 1 - COLUMNS, -1 - COLUMNS)
_CORNER = COLUMNS + 1  # The first cell that has all eight.
_AROUND = sum(1 << _CORNER + offset for offset in _NEIGHBOURS)

Distances = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Floor:
    """The map of free space for one set of walls inside one outline. There is no room anywhere outside the outline.

    Every answer follows from the walls alone, so answers are cached and copies of a world share one floor. Get it from
    `floor_of`, because other caches compare floors by identity.
    """

    walls: tuple[WallSpec, ...]
    outline: Outline
    _open: dict[float, int] = field(default_factory=dict, compare=False)
    _regions: dict[float, list[int]] = field(default_factory=dict, compare=False)
    _roomy: dict[float, int] = field(default_factory=dict, compare=False)

    @cached_property
    def clearance(self) -> list[float]:
        """For each cell, the distance to the nearest wall."""
        distances: list[float] = self._clearance.tolist()
        return distances

    @cached_property
    def _clearance(self) -> Distances:
        return self._room_at(whole_sweep=False)

    @cached_property
    def _calm(self) -> Distances:
        """For each cell, the distance to the nearest wall or to the sweep of a turning bar."""
        return self._room_at(whole_sweep=True)

    @property
    def without_cover(self) -> "Floor":
        """The floor as it would be once a pilot had shot away all the cover that is worth the trouble."""
        lasting = tuple(wall for wall in self.walls if wall.kind != "cover" or wall.strength > WEAK_COVER)
        return floor_of(lasting, self.outline)

    def _room_at(self, whole_sweep: bool, points: Sequence[Point] = ()) -> Distances:
        room = _clearance(self.walls + walls_of(self.outline), whole_sweep, points)
        return np.where(is_within(self.outline, *_coordinates(points)), room, 0.0) if self.outline else room

    def room(self, point: Point, whole_sweep: bool) -> float:
        """The distance to the nearest wall, measured at the point itself and not at its cell."""
        return float(self._room_at(whole_sweep, [point])[0])

    def rooms(self, points: Sequence[Point], whole_sweep: bool) -> list[float]:
        """The same for many points, which together take no longer than one."""
        return self._room_at(whole_sweep, points).tolist() if points else []

    def open_cells(self, radius: float) -> int:
        """Returns the set of cells that have room for a circle of this radius."""
        if radius not in self._open:
            self._open[radius] = _as_set(self._clearance >= max(radius, LEAST_RADIUS))
        return self._open[radius]

    def nearest_open(self, point: Point, radius: float) -> int:
        cell = cell_at(point)
        if self.open_cells(radius) >> cell & 1:
            return cell
        return nearest_cell(self.open_cells(radius), point)

    def waves(self, start: int, radius: float, until: int = 0) -> list[int]:
        """The cells within 0, 1, 2... steps of `start`, as far as the cells `until` or the end of the free space."""
        free = self.open_cells(radius)
        waves = [reached := 1 << start]
        diagonal = True  # On every other wave only, so that distances come out roughly round.
        while not reached & until:
            row = reached | reached << 1 | reached >> 1
            column = row if diagonal else reached
            grown = reached | (row | column << COLUMNS | column >> COLUMNS) & free
            if grown == reached and len(waves) > 1 and reached == waves[-2]:
                break
            waves.append(reached := grown)
            diagonal = not diagonal
        return waves

    def step_into(self, cells: int, cell: int) -> int:
        """The neighbour of `cell` among `cells` that is furthest from walls, or else `cell` itself."""
        best, most, clearance = cell, -math.inf, self.clearance
        for offset in _offsets_in(cells << _CORNER >> cell & _AROUND):
            if clearance[cell + offset] > most:
                best, most = cell + offset, clearance[cell + offset]
        return best

    def reachable(self, start: Point, radius: float) -> int:
        """Returns the set of cells to which a circle of this radius can fly from `start`."""
        cell, regions = self.nearest_open(start, radius), self._regions.setdefault(radius, [])
        if known := next((region for region in regions if region >> cell & 1), None):
            return known
        region = self.waves(cell, radius)[-1]
        if self.open_cells(radius) >> cell & 1:
            regions.append(region)
        return region

    def spot_cells(self, start: Point, radius: float, half_width: float = PASSAGE) -> int:
        """Returns the cells with `radius` of room, clear of turning bars, from which a hull can fly to `start`."""
        if radius not in self._roomy:
            self._roomy[radius] = _as_set(self._calm >= radius)
        return self._roomy[radius] & self.reachable(start, PASSAGE) & self.reachable(start, max(half_width, PASSAGE))

    def spots(self, start: Point, radius: float) -> tuple[Point, ...]:
        """Returns the middles of those cells."""
        return centers_of(self.spot_cells(start, radius))

    def in_view(self, eyes: Sequence[Point], cells: int, distance: float) -> int:
        """Returns those of the cells that have a line of fire, at most `distance` long, from any of the eyes.

        Turning bars come and go, and hide none.
        """
        targets, (eye_xs, eye_ys) = np.flatnonzero(_as_mask(cells)), np.array(eyes).T
        eye, target = np.nonzero(np.hypot(_X[targets] - eye_xs[:, None], _Y[targets] - eye_ys[:, None]) <= distance)
        targets, starts = targets[target], np.array((eye_xs[eye], eye_ys[eye]))
        for wall in self.walls + walls_of(self.outline):
            if not wall.can_turn:
                shown = ~_hidden(_X[targets], _Y[targets], starts, wall)
                targets, starts = targets[shown], starts[:, shown]
        return _as_set(np.bincount(targets, minlength=ROWS * COLUMNS) > 0)


@lru_cache(maxsize=16)
def floor_of(walls: tuple[WallSpec, ...], outline: Outline = ()) -> Floor:
    return Floor(walls, outline)


def arena_floor(arena: ArenaSpec) -> Floor:
    """The floor of an arena as its file describes it."""
    return floor_of(arena.walls, outline_of(arena))


def calm_around(walls: tuple[WallSpec, ...]) -> list[float]:
    """Returns, for each cell, the distance to the nearest place where any of these walls can ever be."""
    distances: list[float] = _clearance(walls, whole_sweep=True).tolist()
    return distances


def walls_by_cell(walls: tuple[WallSpec, ...], reach: float) -> list[tuple[int, ...]]:
    """Returns, for each cell, the index of every wall that can ever come within `reach` of some point in it."""
    near = np.zeros(ROWS * COLUMNS, object)  # Sets with a bit for each wall, of which there may be more than 64.
    for index, wall in enumerate(walls):
        near[_distances_of_cells(wall, True) < reach + OFF_CENTER] |= 1 << index
    return list(map(members, near.tolist()))  # Cells with the same walls share one tuple.


def cell_at(point: Point) -> int:
    x, y = point
    if 0.0 <= x < FIELD_WIDTH and 0.0 <= y < FIELD_HEIGHT:
        return math.floor(y / CELL) * COLUMNS + math.floor(x / CELL)
    return min(max(int(y / CELL), 0), ROWS - 1) * COLUMNS + min(max(int(x / CELL), 0), COLUMNS - 1)


def center_of(cell: int) -> Point:
    return _CENTERS[cell]


def cells_in(region: int) -> list[int]:
    cells: list[int] = np.flatnonzero(_as_mask(region)).tolist()
    return cells


@lru_cache(maxsize=64)
def centers_of(cells: int) -> tuple[Point, ...]:
    return tuple(map(_CENTERS.__getitem__, cells_in(cells)))


def cells_near(point: Point, distance: float) -> int:
    """Returns the set of cells whose middles are no further than this from the point."""
    return _as_set(_squared_distances(point) <= distance * distance)


def cells_within(center: Point, half_x: float, half_y: float) -> int:
    """Returns the set of cells whose middles are inside an upright rectangle."""
    return _as_set((abs(_X - center[0]) <= half_x) & (abs(_Y - center[1]) <= half_y))


def nearest_cell(cells: int, point: Point) -> int:
    return int(np.where(_as_mask(cells), _squared_distances(point), np.inf).argmin())


def nearest_first(cells: int, point: Point) -> Iterator[Point]:
    """Yields the middles of these cells, in order of their distance from the point."""
    numbers = np.flatnonzero(_as_mask(cells))
    return map(_CENTERS.__getitem__, numbers[_squared_distances(point)[numbers].argsort(kind="stable")])


def _squared_distances(point: Point) -> Distances:
    return np.add.outer((_Y[::COLUMNS] - point[1]) ** 2, (_X[:COLUMNS] - point[0]) ** 2).ravel()


@cache
def _offsets_in(around: int) -> list[int]:
    """Returns the offsets from the cell `_CORNER` to a set of its neighbours. There are only 256 such sets."""
    return [offset for offset in _NEIGHBOURS if around >> _CORNER + offset & 1]


def _as_set(chosen: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(chosen, bitorder="little").tobytes(), "little")


def _as_mask(cells: int) -> NDArray[np.bool_]:
    packed = np.frombuffer(cells.to_bytes(ROWS * COLUMNS // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, count=ROWS * COLUMNS, bitorder="little").view(np.bool_)


def _hidden(xs: Distances, ys: Distances, eye: Distances, wall: WallSpec) -> NDArray[np.bool_]:
    """Returns, for each point, whether the wall blocks the line to it from its eye. This is a separating axis test."""
    cos, sin = math.cos(math.radians(wall.angle)), math.sin(math.radians(wall.angle))
    length, width = wall.size[0] / 2 + SIGHT_MARGIN, wall.size[1] / 2 + SIGHT_MARGIN
    # Each line is its middle and half of its span, both turned into the wall's own frame.
    x, y = (xs + eye[0]) / 2 - wall.center[0], (ys + eye[1]) / 2 - wall.center[1]
    dx, dy = (xs - eye[0]) / 2, (ys - eye[1]) / 2
    span_along, span_across = np.abs(dx * cos + dy * sin), np.abs(dy * cos - dx * sin)
    hidden: NDArray[np.bool_] = (
        (np.abs(x * cos + y * sin) <= length + span_along)
        & (np.abs(y * cos - x * sin) <= width + span_across)
        & (np.abs(x * dy - y * dx) <= length * span_across + width * span_along)
    )
    return hidden


def _clearance(walls: tuple[WallSpec, ...], whole_sweep: bool, points: Sequence[Point] = ()) -> Distances:
    """The distance to the nearest wall from each cell, or else from the points that are given."""
    xs, ys = _coordinates(points)
    room: Distances = np.minimum(np.minimum(xs, FIELD_WIDTH - xs), np.minimum(ys, FIELD_HEIGHT - ys))
    for wall in walls:
        sweeps = whole_sweep and wall.can_turn
        room = np.minimum(room, _distances(xs, ys, wall, sweeps) if points else _distances_of_cells(wall, sweeps))
    return room


def _coordinates(points: Sequence[Point]) -> tuple[Distances, Distances]:
    return (np.array([x for x, _ in points]), np.array([y for _, y in points])) if points else (_X, _Y)


@lru_cache(maxsize=128)
def _distances_of_cells(wall: WallSpec, whole_sweep: bool) -> Distances:
    """These are kept, so that when cover breaks in the middle of a fight, the new map costs next to nothing."""
    return _distances(_X, _Y, wall, whole_sweep)


def _distances(xs: Distances, ys: Distances, wall: WallSpec, whole_sweep: bool) -> Distances:
    """The distance from each point to a wall.

    A turning bar counts as its hub, or as all that it sweeps. A panel can come to rest at any angle, so it always
    counts as all that it sweeps, and the map need not be redrawn when it swings.
    """
    dx, dy = xs - wall.center[0], ys - wall.center[1]
    if wall.can_turn:
        across_sweep = math.hypot(*wall.size) if whole_sweep or wall.kind == "panel" else min(wall.size)
        return np.asarray(np.hypot(dx, dy) - across_sweep / 2)
    cos, sin = math.cos(math.radians(wall.angle)), math.sin(math.radians(wall.angle))
    along = np.abs(dx * cos + dy * sin) - wall.size[0] / 2
    across = np.abs(dy * cos - dx * sin) - wall.size[1] / 2
    return np.asarray(np.hypot(np.maximum(along, 0), np.maximum(across, 0)))
