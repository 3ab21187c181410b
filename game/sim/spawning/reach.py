"""Which places a player can attack: those that the hull can fly to, and those that it can shoot at from there.

An enemy that landed anywhere else could make a round impossible to win.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from game.collision.shapes import Point
from game.content.specs import Team
from game.sim.floor import Floor, cells_in, center_of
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


def within_reach(floor: Floor, spots: int, hunters: Sequence[Hunter]) -> int:
    """Returns those cells that every hunter can fly to or shoot at. A later hunter who would leave none is ignored."""
    floor = floor.without_cover
    for order, (blueprint, start) in enumerate(hunters):
        region = floor.reachable(start, cornering_room(blueprint))
        shared = spots & region | _in_range(floor, spots & ~region, region, blueprint.spec.ai.range)
        if shared or order == 0:
            spots = shared
    return spots


@lru_cache(16)
def _in_range(floor: Floor, beyond: int, region: int, distance: float) -> int:
    """Returns the cells of `beyond` that a shot from the region can reach. Every arrival of a round asks the same."""
    if not beyond:
        return 0
    # Only a sample of the region is tried as places to shoot from, so a few cells may be missed.
    cells = cells_in(region)
    return floor.in_view([center_of(cell) for cell in cells[:: len(cells) // _LOOKOUTS + 1]], beyond, distance)
