"""Measures the duels: `python -m tests.benchmarks.duels [--pilots keys,unanswered,rammer] [--stages 1,2,3] [...]`.

Each duel is one of a real Tournament, whose earlier fights are taken as won. So the player has the cards that `keys`
would have drafted by then, and the rival those that it has drafted and won. For one seed, every pilot meets the same.

`keys` baits each habit as the scouting says. `unanswered` is the same pilot without that, and still takes any opening
that comes its way. If the two win equally often against a rival, its habit is only a caption. The other pilots are
blind (see `blind.py`).
"""

import argparse
from contextlib import nullcontext
from itertools import chain
from statistics import mean, median, quantiles
from typing import NamedTuple
from unittest.mock import patch

from msgspec.structs import replace

from game.content.constants import DT
from game.content.specs.rivals import CHAMPION
from game.modes.catalog import resuming
from game.modes.draft import next_pick
from game.modes.rivals.bracket import bracket_of, joined, round_after
from game.modes.setup import Entrant, Prize, Run, Scorecard
from game.modes.standings import FINAL, Grudge, Past, Standing, TitleHolder
from game.modes.tournament.routes import default_route, pay, routes_ahead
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


def run_up_to(stage, seed, hulls, pilot, difficulty="normal", past=None):
    """Returns a run that is about to fight this stage, having taken every card and route that an AI pilot would."""
    content = shipped()
    entrants = [
        Entrant(hull=hull, pilot=pilot, prizes=(Prize(),) * content.tournament.starting_picks) for hull in hulls
    ]
    run = Run(seed=seed, difficulty=difficulty, entrants=entrants, lives=1, choosing=True, record=Scorecard())
    run.standing = joined(content, replace(run, standing=Standing(past=past or Past())))
    while True:
        for seat, entrant in enumerate(entrants):
            while pick := next_pick(content, entrant, seat, seed, ()):
                entrant.cards.append(pick.default)
                entrant.prizes = entrant.prizes[1:]
        if round_after(content, run.standing.stage) != run.cleared + 1:
            routes = routes_ahead(content, run)
            run.route.append(routes[default_route(run, routes)])
            run.cleared += 1
            pay(content, run, run.route[-1])
        elif run.standing.stage < stage:
            for entrant, loser in zip(entrants, bracket_of(content, run).next_duel.rivals, strict=True):
                entrant.prizes = (Prize(among=loser.cards),)
            run.standing = replace(run.standing, stage=run.standing.stage + 1)
        else:
            return replace(run, lives=1)


def match_against(rival, stage, seed, pilot="keys", hulls=("fighter",), difficulty="normal"):
    """A rival waits at a stage if it has a grudge. The champion is the finalist of another seed."""
    past = Past(grudge=Grudge(rival=rival, stage=stage))
    if rival == CHAMPION:
        winners = run_up_to(FINAL, -seed - 1, hulls, "keys").entrants
        past = Past(holders=tuple(TitleHolder(hull=each.hull, build=tuple(each.cards)) for each in winners))
    guests = {"blind": BlindPilot(BLIND[pilot])} if pilot in BLIND else {}
    seated = "blind" if guests else "keys" if pilot == "unanswered" else pilot
    setup = resuming(run_up_to(stage, seed, hulls, seated, difficulty, past))
    return Match(shipped(), replace(setup, time_limits=True), guests)


def duel(rival, stage, seed, pilot="keys", hulls=("fighter",), difficulty="normal"):
    match = match_against(rival, stage, seed, pilot, hulls, difficulty)
    own, others = ([unit for unit in match.world.units if unit.team == team] for team in ("blue", "red"))
    opened = 0.0
    with patch.object(challenger, "answer", lambda *_: None) if pilot == "unanswered" else nullcontext():
        while not (match.outcome or match.mode.duels):
            opened += sum(hit.core_damage for hit in match.tick() if isinstance(hit, Struck) and hit.opening)
    cores = (mean(unit.core / unit.full_core for unit in side) for side in (others, own))
    return Result(not match.outcome, match.world.tick * DT, *cores, opened / sum(unit.full_core for unit in others))


def row(label, results):
    won, seconds, _, _, by_openings = zip(*results, strict=True)
    short, *_, long = quantiles(seconds * 2, n=10)  # A single result has no quantiles.
    winner_core = median(result.own_core if result.won else result.rival_core for result in results)
    return (
        f"{label:28} won {sum(won):3}/{len(won):<3} {median(seconds):3.0f} s (most {short:.0f}-{long:.0f})"
        f"  winner's core {winner_core:4.0%}  by openings {mean(by_openings):4.0%}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pilots", default="keys,unanswered")
    parser.add_argument("--rivals", default=",".join(shipped().rivals), help=f"or {CHAMPION}, with --stages 3")
    parser.add_argument("--stages", default="1,2,3")
    parser.add_argument("--hulls", default="fighter", help="two make it two against two")
    parser.add_argument("--difficulty", default="normal")
    parser.add_argument("--tries", type=int, default=2, help="for each rival and stage")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    rivals, stages = options.rivals.split(","), [int(stage) - 1 for stage in options.stages.split(",")]
    for pilot in options.pilots.split(","):
        by_stage = {stage: [] for stage in stages}
        for rival in rivals:
            first = options.seed + [*shipped().rivals, CHAMPION].index(rival) * options.tries
            seeds = range(first, first + options.tries)
            flown_by = (pilot, options.hulls.split(","), options.difficulty)
            results = {stage: [duel(rival, stage, seed, *flown_by) for seed in seeds] for stage in stages}
            for stage in stages:
                by_stage[stage] += results[stage]
            print(row(f"{pilot} v {rival}", [*chain(*results.values())]), flush=True)
        for stage in stages:
            print(row(f"{pilot}, stage {stage + 1}", by_stage[stage]))


if __name__ == "__main__":
    main()
