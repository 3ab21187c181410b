"""Which places a player can attack: those that the hull can fly to, and those that it can shoot at from there.

An enemy that landed anywhere else could make a round impossible to win.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from game.collision.shapes import Point
from game.content.specs import Team
from game.sim.floor import Floor, cell_at, cells_in, center_of
from game.sim.spawning.units import half_size
from game.sim.unit import Blueprint
from game.sim.world import World

_LOOKOUTS = 24


class Hunter(NamedTuple):
    """A hull that must be able to get at its enemies, and where it sets out from."""

    blueprint: Blueprint
    point: Point


def hunters_of(world: World, team: Team) -> list[Hunter]:
    """Returns the enemies of `team` that a player could be flying, including those that are about to respawn."""
    hulls = [Hunter(unit.blueprint, unit.box.center) for unit in world.units]
    hulls += [Hunter(arrival.blueprint, arrival.point) for arrival in world.arrivals]
    return [hull for hull in hulls if hull.blueprint.team != team and hull.blueprint.spec.role.protected]


def cornering_room(blueprint: Blueprint) -> float:
    """Half the width of the narrowest corridor in which a hull can take a right-angled bend."""
    half_length, half_width = half_size(blueprint)
    # Midway round, the hull lies across the bend's diagonal: width * sqrt(2) = half_length + 2 * half_width.
    return math.ceil(max((half_length + 2 * half_width) / math.sqrt(8), half_width))


def within_reach(floor: Floor, spots: Sequence[Point], hunters: Sequence[Hunter]) -> Sequence[Point]:
    """Returns the spots that every hunter can fly to or shoot at. A later hunter who would leave none is ignored."""
    floor = floor.without_cover
    for order, (blueprint, start) in enumerate(hunters):
        cells = floor.reachable(start, cornering_room(blueprint))
        shared = _exposed(floor, tuple(spots), cells, blueprint.spec.ai.range)
        if shared or order == 0:
            spots = shared
    return spots


@lru_cache(16)
def _exposed(floor: Floor, spots: tuple[Point, ...], cells: int, distance: float) -> tuple[Point, ...]:
    """Returns the spots in `cells` or within a shot of them.

    This is cached, as every arrival of a round asks the same.
    """
    region = cells_in(cells)
    reached = set(map(center_of, region))
    if not (beyond := [cell_at(spot) for spot in spots if spot not in reached]):
        return spots
    # Only a sample of the region is tried as places to shoot from, so a few spots may be missed.
    lookouts = [center_of(cell) for cell in region[:: len(region) // _LOOKOUTS + 1]]
    reached.update(map(center_of, floor.in_view(lookouts, beyond, distance)))
    return tuple([spot for spot in spots if spot in reached])
