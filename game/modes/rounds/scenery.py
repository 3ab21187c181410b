"""What a twist does to an arena."""

import math
from random import Random

from msgspec.structs import replace

from game.content.constants import FIELD_HEIGHT, FIELD_WIDTH
from game.content.specs import ArenaSpec, TwistSpec, WallSpec
from game.sim.floor import SPAWN_ROOM, floor_of

GANGWAY = 56.0  # Left free all round a scattered wall, so that it closes no route.


def twisted(arena: ArenaSpec, twist: TwistSpec, seed: int) -> ArenaSpec:
    walls = arena.walls
    if kind := twist.walls_become:
        walls = tuple(replace(wall, kind=kind) for wall in walls)
    arena = replace(arena, walls=walls + twist.walls)
    rng = Random(f"{seed}/scenery")
    for wall in twist.scatter:
        arena = _with_wall(arena, wall, rng)
    return arena


def _with_wall(arena: ArenaSpec, wall: WallSpec, rng: Random) -> ArenaSpec:
    """Put a wall as near to its own centre as there is room, clear of spawns and pickups. It is left out if none is."""
    reach = math.hypot(*wall.size) / 2
    gaps = [(spawn.at, reach + SPAWN_ROOM) for spawn in arena.blue + arena.red]
    # A pickup may lie in a bar's sweep, but not under its hub.
    gaps += [(point, GANGWAY if wall.spin else reach + SPAWN_ROOM) for point in arena.pickups or ()]
    spots = floor_of(arena.walls).spots(arena.blue[0].at, reach + GANGWAY)
    free = [spot for spot in spots if all(math.dist(spot, point) > gap for point, gap in gaps)]
    if not free:
        return arena
    x, y = wall.center
    wanted = x + rng.uniform(-0.1, 0.1) * FIELD_WIDTH, y + rng.uniform(-0.1, 0.1) * FIELD_HEIGHT
    center = min(free, key=lambda spot: math.dist(spot, wanted))
    return replace(arena, walls=(*arena.walls, replace(wall, center=center)))
