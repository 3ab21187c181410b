"""Each family's eight cards against the best eight percentage cards, on one late round.

python -m tests.benchmarks.families [--seeds 16] [--round 10] [--pilot ace] [--tally] [BUILD...]
"""

import argparse
from statistics import mean
from typing import NamedTuple

from game.content.constants import DT
from game.content.loading import load_content
from game.modes.setup import Seat, Setup
from game.play.match import Match
from game.sim.events import Struck

BASELINE = "percentages"
# A family's build is what a chasing drafter might hold: a capstone, the two cards that it needs, and no other rare.
BUILDS = {
    BASELINE: "damage damage damage fire_rate fire_rate fire_rate plates plates",
    "bank": "bank seek gun_wall split flint wind_up bounce cushion_bomb",
    "pierce": "fan shrapnel strafing_run pierce skewer exit_wound homing harpoon",
    "beam": "cross_beam long_burn lighthouse tracer wide_beam flashover refraction capacitor",
    "plate": "mirror slope aegis riposte thorns side_guns salvage reactive",
    "dash": "whiplash thunderclap storm_step dash_burst wake slingshot hit_and_run afterimage",
    "escort": "buzzsaw buckler wrecking_ball wingman wingman hornets caltrops limpet",
}


class Trial(NamedTuple):
    seconds: float
    taken: float
    cleared: bool
    dealt: dict[str, float]


def one_round(build: str, number: int, pilot: str, seed: int) -> Setup:
    blue, cards = (Seat("fighter", pilot),), tuple(build.split())
    return Setup(mode="tournament", blue=blue, seed=seed, first_round=number, until=number, cards=cards)


def play(match: Match) -> Trial:
    taken, dealt = 0.0, dict[str, float]()
    while match.outcome is None:
        for unit in match.world.units:
            if unit.team == "blue":
                unit.core = unit.full_core  # A build that would fall must still be timed to the end.
        for event in match.tick():
            if isinstance(event, Struck) and event.team == "blue":
                taken += event.damage
            elif isinstance(event, Struck):
                dealt[event.card or event.weapon] = dealt.get(event.card or event.weapon, 0.0) + event.damage
    return Trial(match.ticks * DT, taken, match.outcome.winner == "blue", dealt)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("builds", nargs="*", default=list(BUILDS), help="names from BUILDS, or cards with commas")
    parser.add_argument("--seeds", type=int, default=16)
    parser.add_argument("--round", type=int, default=10)
    parser.add_argument("--pilot", default="ace")
    parser.add_argument("--tally", action="store_true", help="also show what dealt the damage")
    options, content = parser.parse_args(), load_content()
    print("| Build | Cleared | Seconds | Damage taken |\n|---|---|---|---|")
    for name in options.builds:
        build = BUILDS.get(name, name.replace(",", " "))
        setups = [one_round(build, options.round, options.pilot, seed) for seed in range(options.seeds)]
        trials = [play(Match(content, setup)) for setup in setups]
        times = [trial.seconds for trial in trials if trial.cleared]
        seconds, taken = f"{mean(times):.0f}" if times else "-", mean(trial.taken for trial in trials)
        print(f"| {name} | {len(times)} of {len(trials)} | {seconds} | {taken:.0f} |", flush=True)
        if options.tally:
            ranked = sorted(trials[0].dealt.items(), key=lambda item: -item[1])
            print("   ", ", ".join(f"{source} {amount:.0f}" for source, amount in ranked[:9]))


if __name__ == "__main__":
    main()
