"""What each twist costs, beside the risk that its route shows: one round, with the twist and without.

python -m tests.benchmarks.risks [--seeds 12] [--round 6] [--pilot keys] [TWIST...]
"""

import argparse
from statistics import mean

from msgspec.structs import replace

from game.modes.rounds.plans import draw_plans
from game.modes.setup import Route, Run, Scorecard
from game.play.match import Match
from tests.benchmarks.families import BASELINE, BUILDS, one_round, play
from tests.scenario import shipped


def twisted_round(twist, number, pilot, seed):
    """The seeds take the families' builds in turn, since a twist that is kind to one may be cruel to another."""
    builds = [build for name, build in BUILDS.items() if name != BASELINE]
    setup = one_round(builds[seed % len(builds)], number, pilot, seed)
    (plan,) = draw_plans(shipped(), seed, number)
    route = [Route(plan=replace(plan, twist=twist))]
    entrants = setup.new_entrants()
    run = Run(
        seed=seed, difficulty="normal", entrants=entrants, lives=2, cleared=number - 1, record=Scorecard(), route=route
    )
    return Match(shipped(), replace(setup, resume=run, time_limits=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("twists", nargs="*", default=list(shipped().twists))
    parser.add_argument("--seeds", type=int, default=12)
    parser.add_argument("--round", type=int, default=6)
    parser.add_argument("--pilot", default="keys")
    asked, plain = parser.parse_args(), 0.0
    print("| Twist | Risk | Cleared | Seconds | Armor lost | Over a plain round's |\n|---|---|---|---|---|---|")
    for twist in ["", *asked.twists]:
        trials = [play(twisted_round(twist, asked.round, asked.pilot, seed)) for seed in range(asked.seeds)]
        seconds, lost = mean(trial.seconds for trial in trials), mean(trial.taken for trial in trials)
        plain, risk = plain or lost, shipped().twists[twist].risk if twist else 0
        cleared = f"{sum(trial.cleared for trial in trials)} of {len(trials)}"
        print(
            f"| {twist or 'none'} | {risk} | {cleared} | {seconds:.0f} | {lost:.0f} | {lost / plain:.2f} |", flush=True
        )


if __name__ == "__main__":
    main()
