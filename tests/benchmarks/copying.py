"""What it costs to copy a match and to hash it: python -m tests.benchmarks.copying

The target is a copy in under 1 ms, at 8 units and 30 shots. Each match is played for ten seconds first, so that its
pilots have full memories. Units and shots are then added until there are that many.
"""

import copy
import time
from statistics import median
from timeit import repeat

from game.modes.catalog import MODES
from game.modes.setup import Seat, Setup
from game.play.match import Match
from game.sim.spawning.arrivals import announce
from game.sim.spawning.units import blueprint_of
from tests.scenario import shipped

UNITS, SHOTS = 8, 30


def crowded(info):
    seats = (Seat("fighter", "ace"),)
    match = Match(shipped(), Setup(mode=info.name, blue=seats, red=seats if info.red else ()))
    enemy = blueprint_of(shipped().units["fighter"], "red", "veteran")
    while match.ticks < 600 or len(match.world.units) != UNITS or not match.world.shots:
        world = match.world
        if len(world.units) + len(world.arrivals) < UNITS:
            announce(world, enemy)
        del world.units[UNITS:]
        for unit in world.units:
            unit.core = unit.full_core
        match.tick()
    match.world.shots = [copy.copy(match.world.shots[0]) for _ in range(SHOTS)]
    return match


def milliseconds(action, calls):
    return median(repeat(action, timer=time.process_time, number=calls, repeat=9)) / calls * 1000


if __name__ == "__main__":
    print(f"{'Mode':12}{'Copy':>10}{'Hash':>10}")
    for name, info in MODES.items():
        match = crowded(info)
        print(f"{name:12}{milliseconds(match.copy, 50):7.2f} ms{milliseconds(match.digest, 5):7.2f} ms")
