"""What each twist costs, beside the risk that its route shows: the same rounds and builds, with the twist and without.

python -m tests.benchmarks.risks [--seeds 12] [--seed 0] [--round 6] [--tiers] [TWIST...]

With `--tiers`, the rounds have no twist, and each row has the enemies of one tier.
"""

import argparse
import math
from statistics import mean, stdev

from game.content.specs import Traits
from tests.benchmarks.skill import drafted, play_round
from tests.scenario import shipped


def trials(number, seeds, **rules):
    """The seeds take the families' builds in turn, since a twist that is kind to one may be cruel to another."""
    families = list(shipped().families)
    return [play_round(number, seed, drafted(families[seed % len(families)], number, seed), **rules) for seed in seeds]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("twists", nargs="*", default=list(shipped().twists))
    parser.add_argument("--seeds", type=int, default=12)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--round", type=int, default=6)
    parser.add_argument("--tiers", action="store_true")
    asked, content, plain = parser.parse_args(), shipped(), 0.0
    rows = {f"{name} (risk {content.twists[name].risk})": {"twist": name} for name in asked.twists}
    if asked.tiers:
        tiers = enumerate(content.tournament.tiers, 1)
        rows = {f"Tier {tier}": {"tier": tier} for tier, rule in tiers if rule.enemy != Traits()}
    print("| Round | Seconds | Armor lost | Of the core | Over a plain round's |\n|---|---|---|---|---|")
    for title, rules in {"Plain": {}, **rows}.items():
        played = trials(asked.round, range(asked.seed, asked.seed + asked.seeds), **rules)
        seconds, lost, core = (mean(trial[name] for trial in played) for name in ("seconds", "taken", "core"))
        plain, error = plain or lost, stdev(trial["taken"] for trial in played) / math.sqrt(len(played))
        print(f"| {title} | {seconds:.0f} | {lost:.0f} +- {error:.0f} | {core:.0f} | {lost / plain:.2f} |", flush=True)


if __name__ == "__main__":
    main()
