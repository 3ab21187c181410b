"""How long any AI pilot stays in one place, or a boss keeps its rear to a wall: python -m tests.benchmarks.stuck

A mobile hull of each tactic hunts a shielded, idle player for a minute in each arena.
Each boss fights a veteran in its own round.
"""

import math
from collections import Counter

from game.content.constants import DT, ticks
from game.modes.setup import Entrant, Run, Scorecard
from game.sim.motion.routes import room_at
from game.sim.vectors import ahead
from tests.scenario import match_of, shipped

SAME_PLACE = 20  # Units.
REAR_GAP = 55  # Less room than this behind a boss, and a drone cannot get there.


def time_stuck(match, seconds):
    """The longest time in one place, and the longest with a rear to a wall, in seconds. A stall is no sticking."""
    anchors, parked, longest, longest_parked = {}, Counter(), 0, 0
    while match.ticks < ticks(seconds) and not match.world.ceasefire:
        match.tick()
        for unit in match.world.units:
            here = unit.box.center
            if unit.team == "blue":
                unit.status.shield = 2
            if unit.blueprint.pilot == "idle" or not unit.spec.speed:
                continue
            if unit.status.stall or unit.id not in anchors or math.dist(anchors[unit.id][0], here) > SAME_PLACE:
                anchors[unit.id] = here, match.ticks
            if any(other.team != unit.team and other.age > ticks(0.5) for other in match.world.units):
                longest = max(longest, match.ticks - anchors[unit.id][1])
            else:
                del anchors[unit.id]
            if unit.spec.role.boss:
                behind = ahead(here, unit.box.angle + math.pi, unit.box.half_size[0] + REAR_GAP / 2)
                parked[unit.id] = parked[unit.id] + 1 if room_at(match.world.floor, behind) < REAR_GAP / 2 else 0
                longest_parked = max(longest_parked, parked[unit.id])
    return longest * DT, longest_parked * DT


def hunt(arena, seed):
    piloted = {spec.ai.tactic: name for name, spec in shipped().units.items() if spec.speed and not spec.fodder}
    hulls = [name for name in piloted.values() if not shipped().units[name].role.boss] + ["gunship"]
    return match_of("skirmish", "fighter:idle", ",".join(f"{hull}:veteran" for hull in hulls), arena, seed=seed)


def boss_round(number, seed):
    entrants = [Entrant(hull="fighter", pilot="veteran")]
    run = Run(seed=seed, difficulty="normal", entrants=entrants, lives=1, cleared=number - 1, record=Scorecard())
    return match_of("tournament", "", resume=run)


if __name__ == "__main__":
    for arena in shipped().arenas:
        print(f"{arena:<12} in one place {max(time_stuck(hunt(arena, seed), 60)[0] for seed in range(2)):.1f} s")
    for number in (4, 8, 12):
        still, parked = map(max, zip(*(time_stuck(boss_round(number, seed), 60) for seed in range(5)), strict=True))
        print(f"round {number:<6} in one place {still:.1f} s, rear to a wall {parked:.1f} s")
