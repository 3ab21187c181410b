"""How the levels of Tactics fare against each other, and what a preview and a plan cost.

python -m tests.benchmarks.tactics [BATTLES [BLUE:RED ...]]
"""

import sys
import time
from collections import Counter

from game.modes.setup import Seat, Setup
from game.play.loop import Loop
from game.play.match import Match, battle_of
from game.play.preview import Preview
from game.sim.events import Struck
from tests.scenario import match_of, shipped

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


def costs():
    hulls = ("fighter", "fighter", "interceptor", "bulwark", "gunship")
    blue, red = (",".join(f"{hull}:{pilot}" for hull in hulls) for pilot in ("p1", "ace"))
    match, previews, plans, slices = match_of("tactics", blue, red, "pillars"), [], [], []
    battle = battle_of(match)
    while not match.outcome and battle.turn <= 4:
        started = time.process_time()
        Preview(match, {}).finish()
        previews.append(time.process_time() - started)
        times = [time.process_time()]
        while not battle.think():
            times.append(time.process_time())
        plans.append(times[-1] - times[0])
        slices += map(float.__sub__, times[1:], times)
        battle.give_orders(match.picks[0], {})
        list(Loop(match).play_out())
    for name, seconds in {"preview": previews, "ace's plan": plans, "slice of it": slices}.items():
        print(f"5 a side, {name}: mean {sum(seconds) / len(seconds) * 1000:.1f} ms, most {max(seconds) * 1000:.1f} ms")


if __name__ == "__main__":
    costs()
    for pair in sys.argv[2:] or PAIRS:
        duel(*pair.split(":"), range(int(sys.argv[1]) if sys.argv[1:] else 100))
