"""The way round the walls for something small. A whole swarm shares one search, spread out from its goal."""

from bisect import bisect_left
from functools import lru_cache

from game.collision.shapes import Point
from game.sim.floor import COLUMNS, LEAST_RADIUS, Floor, center_of
from game.sim.vectors import bearing

_NEIGHBOURS = (1, -1, COLUMNS, -COLUMNS, COLUMNS + 1, COLUMNS - 1, 1 - COLUMNS, -1 - COLUMNS)
_LOOK_AHEAD = 3  # Cells.


def way_round(floor: Floor, here: Point, goal: Point) -> float | None:
    """The direction in which to set out, or None if there is no way."""
    waves = _waves_from(floor, floor.nearest_open(goal, LEAST_RADIUS))
    cell = floor.nearest_open(here, LEAST_RADIUS)
    steps = bisect_left(waves, 1, key=lambda wave: wave >> cell & 1)
    if steps == len(waves):
        return None
    for wave in reversed(waves[max(steps - _LOOK_AHEAD, 0) : steps]):
        nearer = [cell + offset for offset in _NEIGHBOURS if wave >> (cell + offset) & 1]
        cell = max(nearer, key=floor.clearance.__getitem__, default=cell)
    return bearing(here, center_of(cell))


@lru_cache(maxsize=64)
def _waves_from(floor: Floor, cell: int) -> list[int]:
    return floor.waves(cell, LEAST_RADIUS)
