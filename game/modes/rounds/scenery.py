"""What a twist does to an arena."""

import math
from random import Random

from msgspec.structs import replace

from game.content.constants import FIELD_HEIGHT, FIELD_WIDTH
from game.content.specs import ArenaSpec, TwistSpec, WallSpec
from game.sim.floor import floor_of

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
    keep_clear = [spawn.at for spawn in arena.blue] + list(arena.pickups or ())
    spots = floor_of(arena.walls).spots(arena.blue[0].at, reach + GANGWAY)
    # A pickup may lie in a bar's sweep, but not under its hub.
    margins = [reach + GANGWAY] * len(arena.blue) + [GANGWAY if wall.spin else reach + GANGWAY] * len(keep_clear)
    free = [s for s in spots if all(math.dist(s, at) > gap for at, gap in zip(keep_clear, margins, strict=False))]
    if not free:
        return arena
    x, y = wall.center
    wanted = x + rng.uniform(-0.1, 0.1) * FIELD_WIDTH, y + rng.uniform(-0.1, 0.1) * FIELD_HEIGHT
    center = min(free, key=lambda spot: math.dist(spot, wanted))
    return replace(arena, walls=(*arena.walls, replace(wall, center=center)))
