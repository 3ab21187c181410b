"""Measures the duels: `python -m tests.benchmarks.duels [--pilots keys,unanswered,rammer] [--stages 1,2,3] [...]`.

`keys` baits each habit as the scouting says. `unanswered` is the same pilot without that, and still takes any opening
that comes its way. If the two win equally often against a rival, its habit is only a caption. The other pilots are
blind (see `blind.py`). For one seed, all of them get the same build, arena and rival.
"""

import argparse
from contextlib import nullcontext
from itertools import chain, compress
from statistics import mean, median
from typing import NamedTuple
from unittest.mock import patch

from game.content.constants import DT
from game.modes.rivals.bracket import drafted
from game.modes.setup import Seat, Setup
from game.pilots.ai.duels import challenger
from game.play.match import Match
from game.sim.events import Struck
from tests.benchmarks.blind import HABITS, BlindPilot, Habit
from tests.scenario import shipped

BLIND = HABITS | {
    "crasher": Habit(range=-100, strafe=0),  # It flies straight into its target.
    "burster": Habit(range=110, reverse_every=6, fire_share=0.35, dash_within=250),  # Its pauses bait habits by chance.
}


class Result(NamedTuple):
    won: bool
    seconds: float
    rival_core: float  # The share that was left.
    own_core: float
    by_openings: float  # The share of the rival's core that opening hits took.


def duel(rival, stage, seed, pilot="keys", hull="fighter", family=""):
    guests = {"blind": BlindPilot(BLIND[pilot])} if pilot in BLIND else {}
    seat = Seat(hull, "blind" if guests else "keys" if pilot == "unanswered" else pilot)
    cards = drafted(shipped(), hull, family, shipped().duels.stages[stage].cards, str(seed), ()) if family else ()
    setup = Setup(mode="duel", blue=(seat,), cards=cards, rivals=(rival,), stage=stage, seed=seed, time_limits=True)
    match = Match(shipped(), setup, guests)
    own, other = sorted(match.world.units, key=lambda unit: unit.team)
    opened = 0.0
    with patch.object(challenger, "answer", lambda *_: None) if pilot == "unanswered" else nullcontext():
        while not match.outcome:
            opened += sum(hit.core_damage for hit in match.tick() if isinstance(hit, Struck) and hit.opening)
    cores = (unit.core / unit.full_core for unit in (other, own))
    return Result(match.outcome.winner == "blue", match.world.tick * DT, *cores, opened / other.full_core)


def row(label, results):
    won, seconds, rival_core, own_core, by_openings = zip(*results, strict=True)
    return (
        f"{label:28} won {sum(won):3}/{len(won):<3} {median(seconds):3.0f} s ({min(seconds):.0f}-{max(seconds):.0f})"
        f"  core left: rival {mean(rival_core):4.0%}, own {mean(own_core):4.0%}  by openings {mean(by_openings):4.0%}"
        + (f"  quickest win {min(compress(seconds, won)):.0f} s" if any(won) else "")
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pilots", default="keys,unanswered")
    parser.add_argument("--rivals", default=",".join(shipped().rivals))
    parser.add_argument("--stages", default="1,2,3")
    parser.add_argument("--hull", default="fighter")
    parser.add_argument("--family", default="", help="that the player's build favours")
    parser.add_argument("--tries", type=int, default=2, help="for each rival and stage")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    rivals, stages = options.rivals.split(","), [int(stage) - 1 for stage in options.stages.split(",")]
    for pilot in options.pilots.split(","):
        by_stage = {stage: [] for stage in stages}
        for rival in rivals:
            first = options.seed + list(shipped().rivals).index(rival) * options.tries
            seeds = range(first, first + options.tries)
            flown_by = (pilot, options.hull, options.family)
            results = {stage: [duel(rival, stage, seed, *flown_by) for seed in seeds] for stage in stages}
            for stage in stages:
                by_stage[stage] += results[stage]
            print(row(f"{pilot} v {rival}", [*chain(*results.values())]), flush=True)
        for stage in stages:
            print(row(f"{pilot}, stage {stage + 1}", by_stage[stage]))


if __name__ == "__main__":
    main()
