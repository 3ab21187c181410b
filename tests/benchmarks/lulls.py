"""How long two AI pilots go without a hit: python -m tests.benchmarks.lulls [GENERATED_ARENAS]

Each shipped arena and each generated one hosts duels between random playable hulls and pilots.
"""

import sys
from random import Random

from game.content.constants import DT, FIELD_HEIGHT, ticks
from game.content.specs import ArenaSpec, SpawnSpec
from game.modes.setup import Seat, Setup
from game.play.match import Match
from game.sim.arena_faults import arena_faults
from game.sim.events import Struck
from game.sim.spawning.reach import cornering_room
from tests.generated import random_arena
from tests.scenario import only, shipped, wall

PILOTS = ("rookie", "veteran", "ace", "keys")
TOO_LONG = 60  # Seconds.


def longest_lull(match, seconds=180):
    """The longest time with no hit, in seconds. It stops counting at TOO_LONG."""
    last_hit = longest = 0
    while not match.outcome and match.ticks < ticks(seconds) and longest < ticks(TOO_LONG):
        if only(Struck, match.tick()):
            last_hit = match.ticks
        longest = max(longest, match.ticks - last_hit)
    return longest * DT


def maze(seed):
    """Walls right across the arena, each with one door, and some with a turning bar or a block beside the door."""
    rng = Random(seed)
    while True:
        walls = []
        for x in rng.sample(range(320, 1201, 146), rng.randint(1, 4)):
            door, thickness = rng.uniform(52, 150), rng.choice((6, 20, 40))
            top = rng.uniform(2, FIELD_HEIGHT - door - 2)
            bottom, kind = FIELD_HEIGHT - door - top, rng.choice(("solid", "solid", "mirror"))
            walls.append(wall(x, top / 2, thickness, top, kind=kind))
            walls.append(wall(x, FIELD_HEIGHT - bottom / 2, thickness, bottom, kind=kind))
            if rng.random() < 0.5:
                place = x + rng.uniform(-120, 120), top + door / 2
                spin = rng.choice((0, 1, 5, -20, 60))
                walls.append(wall(*place, rng.uniform(60, 260), 16, angle=rng.uniform(0, 180), spin=spin))
        blue, red = ((SpawnSpec(at=(x, rng.uniform(80, 700))),) for x in (100, 1420))
        if not arena_faults(arena := ArenaSpec(name=f"maze-{seed}", blue=blue, red=red, walls=tuple(walls))):
            return arena


def have_a_way(match):
    """One hull can fly to the other, with room to take every bend."""
    floor, (one, other) = match.world.floor, match.world.units
    radius = min(cornering_room(one.blueprint), cornering_room(other.blueprint))
    return floor.reachable(one.box.center, radius) == floor.reachable(other.box.center, radius)


def duel(arena, seed):
    rng = Random(f"{arena.name}/{seed}")
    hulls = [name for name, spec in shipped().units.items() if spec.role.playable]
    blue, red = ((Seat(rng.choice(hulls), rng.choice(PILOTS)),) for _ in range(2))
    return Match(shipped(), Setup(blue=blue, red=red, arena=arena, seed=seed))


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 100
    groups = {
        "shipped": [(arena, seed) for arena in shipped().arenas.values() for seed in range(3)],
        "generated": [(random_arena(seed, walls=10 + seed % 3 * 7), seed) for seed in range(count)],
        "mazes": [(maze(seed), seed) for seed in range(count)],
    }
    for group, duels in groups.items():
        lulls = []
        for arena, seed in duels:
            lulls.append(longest_lull(match := duel(arena, seed)))
            if lulls[-1] >= TOO_LONG / 2:
                seats = [f"{seat.hull}:{seat.pilot}" for seat in match.setup.blue + match.setup.red]
                way = "" if match.outcome or have_a_way(match) else ", with no way between them"
                print(f"  {arena.name}, seed {seed}, {' against '.join(seats)}: {lulls[-1]:.0f} s{way}", flush=True)
        stalled = sum(lull >= TOO_LONG for lull in lulls)
        print(f"{group}: {stalled} of {len(lulls)} duels stalled; the longest lull was {max(lulls):.0f} s", flush=True)
