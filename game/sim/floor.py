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
from game.sim.specs import WallSpec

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
        self._spots: dict[tuple[Point, float, float], tuple[Point, ...]] = {}

    def room(self, point: Point, whole_sweep: bool) -> float:
        """The distance to the nearest wall, measured at the point itself and not at its cell."""
        return float(_clearance(np.array(point[:1]), np.array(point[1:]), self._walls, whole_sweep)[0])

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

    def reachable(self, start: Point, radius: float) -> int:
        return self.waves(self.nearest_open(start, radius), radius)[-1]

    def spots(self, start: Point, radius: float, half_width: float = PASSAGE) -> tuple[Point, ...]:
        """The places with `radius` of room, clear of turning bars, from which a hull so wide can fly to `start`."""
        key = start, radius, half_width
        if key not in self._spots:
            reachable = self.reachable(start, PASSAGE) & self.reachable(start, max(half_width, PASSAGE))
            roomy = np.flatnonzero(self._calm >= radius).tolist()
            self._spots[key] = tuple(center_of(cell) for cell in roomy if reachable >> cell & 1)
        return self._spots[key]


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
