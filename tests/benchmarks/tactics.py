"""How the levels of Tactics fare against each other.

python -m tests.benchmarks.tactics [BATTLES [BLUE:RED ...]]
"""

import sys
import time
from collections import Counter

from game.modes.setup import Seat, Setup
from game.play.loop import Loop
from game.play.match import Match, battle_of
from game.sim.events import Struck
from tests.scenario import shipped

PAIRS = ("veteran:rookie", "ace:veteran", "veteran:veteran", "ace:keys")  # `keys` has no tries, so it only charges.
SQUAD = ("fighter", "fighter")
ARENAS = ("pillars", "open")


def duel(first, second, seeds):
    """Unequal levels change sides every other battle."""
    wins, turns, hits, started = Counter(), 0, Counter(), time.process_time()
    for seed in seeds:
        ours = "red" if seed % 2 and first != second else "blue"
        pilots = (first, second) if ours == "blue" else (second, first)
        blue, red = (tuple(Seat(hull, pilot) for hull in SQUAD) for pilot in pilots)
        arena = shipped().arenas[ARENAS[seed // 2 % len(ARENAS)]]
        match = Match(shipped(), Setup(mode="tactics", blue=blue, red=red, arena=arena, seed=seed, time_limits=True))
        for events in Loop(match).play_out():
            for hit in events:
                if isinstance(hit, Struck) and hit.team != ours:
                    hits[hit.kind] += hit.damage
        wins[match.outcome.winner and ("won" if match.outcome.winner == ours else "lost")] += 1
        turns += battle_of(match).turn
    angled = 1 - hits["front"] / max(hits.total(), 1)
    print(
        f"{first} against {second}: won {wins['won']}, lost {wins['lost']}, drew {wins[None]}; "
        f"{turns / len(seeds):.1f} turns a battle; {angled:.0%} of its damage avoided the front plate; "
        f"{time.process_time() - started:.0f} s",
        flush=True,
    )


if __name__ == "__main__":
    for pair in sys.argv[2:] or PAIRS:
        duel(*pair.split(":"), range(int(sys.argv[1]) if sys.argv[1:] else 100))
