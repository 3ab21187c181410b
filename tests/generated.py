"""Random arenas that `check` accepts, for tests that look for trouble which no shipped arena has."""

from functools import cache
from random import Random

from game.content.constants import FIELD_HEIGHT, FIELD_WIDTH
from game.content.specs import ArenaSpec, SpawnSpec, WallSpec
from game.sim.arena_faults import arena_faults


@cache
def random_arena(seed, walls=10):
    """The same arena for the same seed. From four walls up it has a solid wall, a mirror, cover and a turning bar."""
    rng = Random(seed)
    for _ in range(200):
        arena = ArenaSpec(
            name=f"generated-{seed}",
            title=f"Generated {seed}",
            blue=_spawns(rng, 80, 0),
            red=_spawns(rng, FIELD_WIDTH - 80, 180),
            walls=tuple(_wall(rng, number) for number in range(walls)),
        )
        if not arena_faults(arena):
            return arena
    raise ValueError(f"seed {seed} gives no valid arena with {walls} walls; ask for fewer")


def _spawns(rng, x, angle):
    return tuple(SpawnSpec(at=(x, y + rng.uniform(-60, 60)), angle=angle) for y in (260, 520))


def _wall(rng, number):
    kinds = ("solid", "mirror", "cover")
    turning = number % 4 == 3
    return WallSpec(
        center=(rng.uniform(300, FIELD_WIDTH - 300), rng.uniform(0, FIELD_HEIGHT)),
        size=(rng.uniform(40, 320), rng.choice((1, 6, 20, 20, 60))),
        angle=rng.choice((0, 90, rng.uniform(-180, 180), rng.uniform(-180, 180))),
        kind=rng.choice(kinds) if turning else kinds[number % 4],
        spin=rng.choice((-1, 1)) * rng.uniform(15, 90) if turning else 0,
    )
