"""A coarse map of the free space in an arena: where a hull fits, and what it can reach from where.

A set of cells is one big integer with a bit for each cell. A step of a flood fill is then a few shifts,
and a search across the whole arena takes about a tenth of a millisecond.
"""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from game.collision.shapes import Point
from game.sim.constants import FIELD_HEIGHT, FIELD_WIDTH
from game.sim.specs import ArenaSpec, WallSpec

CELL = 20.0
COLUMNS = int(FIELD_WIDTH / CELL)
ROWS = int(FIELD_HEIGHT / CELL)
# More than half a cell's diagonal: so no wall fits between two open cells, and the shifts never wrap round a row.
LEAST_RADIUS = 15.0
PASSAGE = 24.0  # The room that a drone needs on each side to fly through a gap.
BERTH = 32.0  # The room that it needs around a spawn.

_X = (np.arange(ROWS * COLUMNS) % COLUMNS + 0.5) * CELL
_Y = (np.arange(ROWS * COLUMNS) // COLUMNS + 0.5) * CELL

Distances = NDArray[np.float64]


class Floor:
    def __init__(self, walls: tuple[WallSpec, ...]) -> None:
        self._walls = walls
        self._clearance = _clearance(_X, _Y, walls, whole_sweep=False)
        self._calm = _clearance(_X, _Y, walls, whole_sweep=True)
        self.clearance: list[float] = self._clearance.tolist()  # For each cell, the distance to the nearest wall.
        self._open: dict[float, int] = {}
        self._spots: dict[tuple[Point, float], tuple[Point, ...]] = {}

    def fits(self, point: Point, radius: float) -> bool:
        """Measured at the point itself, not at its cell."""
        return bool(_clearance(np.array(point[:1]), np.array(point[1:]), self._walls, whole_sweep=True)[0] >= radius)

    def open_cells(self, radius: float) -> int:
        if radius not in self._open:
            bits = np.packbits(self._clearance >= max(radius, LEAST_RADIUS), bitorder="little")
            self._open[radius] = int.from_bytes(bits.tobytes(), "little")
        return self._open[radius]

    def nearest_open(self, point: Point, radius: float) -> int:
        cell = cell_at(point)
        if self.open_cells(radius) >> cell & 1:
            return cell
        distance = (_X - point[0]) ** 2 + (_Y - point[1]) ** 2
        return int(np.argmin(np.where(self._clearance >= max(radius, LEAST_RADIUS), distance, np.inf)))

    def waves(self, start: int, radius: float, until: int = 0) -> list[int]:
        """The cells within 0, 1, 2... steps of `start`, as far as the cells `until` or the end of the free space."""
        free = self.open_cells(radius)
        waves = [reached := 1 << start]
        while not reached & until:
            row = reached | reached << 1 | reached >> 1
            # Diagonal steps on every other wave only, so that distances come out roughly round.
            column = row if len(waves) % 2 else reached
            grown = reached | (row | column << COLUMNS | column >> COLUMNS) & free
            if grown == reached and len(waves) > 1 and reached == waves[-2]:
                break
            waves.append(reached := grown)
        return waves

    def reachable(self, start: Point) -> int:
        return self.waves(self.nearest_open(start, PASSAGE), PASSAGE)[-1]

    def spots(self, start: Point, radius: float) -> tuple[Point, ...]:
        """The places with `radius` of room, clear of turning bars, that a drone can fly to from `start`."""
        if (start, radius) not in self._spots:
            reachable = self.reachable(start)
            roomy = np.flatnonzero(self._calm >= radius).tolist()
            self._spots[start, radius] = tuple(center_of(cell) for cell in roomy if reachable >> cell & 1)
        return self._spots[start, radius]


@lru_cache(maxsize=16)
def floor_of(walls: tuple[WallSpec, ...]) -> Floor:
    return Floor(walls)


def cell_at(point: Point) -> int:
    x, y = point
    if 0 <= x < FIELD_WIDTH and 0 <= y < FIELD_HEIGHT:
        return int(y / CELL) * COLUMNS + int(x / CELL)
    return min(max(int(y / CELL), 0), ROWS - 1) * COLUMNS + min(max(int(x / CELL), 0), COLUMNS - 1)


def center_of(cell: int) -> Point:
    row, column = divmod(cell, COLUMNS)
    return (column + 0.5) * CELL, (row + 0.5) * CELL


def arena_faults(arena: ArenaSpec) -> list[tuple[str, str]]:
    """Each spawn or pickup that cannot be used, as its key in the file and the cause."""
    places = [(f"blue[{i}]", spawn.at) for i, spawn in enumerate(arena.blue)]
    places += [(f"red[{i}]", spawn.at) for i, spawn in enumerate(arena.red)]
    places += [(f"pickups[{i}]", point) for i, point in enumerate(arena.pickups)]
    xs, ys = np.array([point for _, point in places]).T
    faults = []
    for (key, (x, y)), room in zip(places, _clearance(xs, ys, arena.walls, whole_sweep=False), strict=True):
        if room <= 0 < min(x, y, FIELD_WIDTH - x, FIELD_HEIGHT - y):
            faults.append((key, f"({x:g}, {y:g}) is inside a wall"))
        elif room < BERTH:
            faults.append((key, f"({x:g}, {y:g}) is {room:.0f} from a wall or the border, and a drone needs {BERTH:g}"))
    if faults:
        return faults
    floor = floor_of(arena.walls)
    reachable = floor.reachable(arena.blue[0].at)
    for key, point in places:
        cell = floor.nearest_open(point, PASSAGE)
        if not reachable >> cell & 1 or math.dist(center_of(cell), point) > BERTH:
            faults.append((key, f"cannot be reached from blue[0]: leave a gap of {2 * PASSAGE + CELL:g} between walls"))
    return faults


def _clearance(xs: Distances, ys: Distances, walls: tuple[WallSpec, ...], whole_sweep: bool) -> Distances:
    """The distance from each point to the nearest wall. A turning bar counts as its hub, or as all that it sweeps."""
    room: Distances = np.minimum(np.minimum(xs, FIELD_WIDTH - xs), np.minimum(ys, FIELD_HEIGHT - ys))
    for wall in walls:
        dx, dy = xs - wall.center[0], ys - wall.center[1]
        if wall.spin:
            distance = np.hypot(dx, dy) - (math.hypot(*wall.size) if whole_sweep else min(wall.size)) / 2
        else:
            cos, sin = math.cos(math.radians(wall.angle)), math.sin(math.radians(wall.angle))
            along = np.abs(dx * cos + dy * sin) - wall.size[0] / 2
            across = np.abs(dy * cos - dx * sin) - wall.size[1] / 2
            distance = np.hypot(np.maximum(along, 0), np.maximum(across, 0))
        room = np.minimum(room, distance)
    return room
