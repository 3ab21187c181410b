"""The way round the walls for something small. A whole swarm shares one search, spread out from its goal."""

from bisect import bisect_left
from functools import lru_cache

from game.collision.shapes import Point
from game.sim.floor import CELL, LEAST_RADIUS, Floor, cell_at, center_of
from game.sim.vectors import bearing

_BLOCK = 3 * CELL
_LOOK_AHEAD = 3  # Cells.


def way_round(floor: Floor, here: Point, goal: Point) -> float | None:
    """The direction in which to set out, or None if there is no way."""
    waves = _waves_from(floor, _landmark(floor, goal))
    cell = floor.nearest_open(here, LEAST_RADIUS)
    steps = bisect_left(waves, 1, key=lambda wave: wave >> cell & 1)
    if steps == len(waves):
        return None
    for wave in reversed(waves[max(steps - _LOOK_AHEAD, 0) : steps]):
        cell = floor.step_into(wave, cell)
    return bearing(here, center_of(cell))


def _landmark(floor: Floor, goal: Point) -> int:
    """A cell near the goal. In the open it is one of a coarse grid, so that a moving goal seldom needs a new search."""
    cell = cell_at(((goal[0] // _BLOCK + 0.5) * _BLOCK, (goal[1] // _BLOCK + 0.5) * _BLOCK))
    return cell if floor.clearance[cell] > _BLOCK else floor.nearest_open(goal, LEAST_RADIUS)


@lru_cache(maxsize=64)
def _waves_from(floor: Floor, cell: int) -> list[int]:
    return floor.waves(cell, LEAST_RADIUS)
