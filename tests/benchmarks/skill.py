"""What each part of flying is worth: `keys`, and `keys` without one of its skills, on the same rounds and builds.

python -m tests.benchmarks.skill [--rounds 6,10] [--seeds 2] [--seed 0] [--families bank,dash] [PILOT...]

A pilot is `keys`, one of ABLATIONS, or a blind habit from blind.py. Each seed is played once with each family's build.
"""

import argparse
from collections import Counter
from contextlib import nullcontext
from random import Random
from unittest.mock import patch

from msgspec.structs import replace

from game.content.constants import DT, ticks
from game.modes import draft
from game.modes.rounds.plans import draw_plans
from game.modes.setup import Route, Run, Scorecard, Seat, Setup
from game.pilots.ai import pilot as flying
from game.pilots.ai.hunting import aiming, hunt
from game.play.match import Match
from game.sim.events import Destroyed, Spawned, Struck
from tests.benchmarks.blind import HABITS, BlindPilot
from tests.scenario import shipped

LONGEST_ROUND = ticks(180)
CARDS_A_ROUND = 1.6
SHARES = (("aimed", "dealt"), ("openings", "plated"))  # Of the damage to plated enemies, and of their deaths.


def _without_dodging():
    """It heeds no shot and no warning, though it still steers clear of hulls."""
    pilots = shipped().pilots
    return patch.dict(pilots, keys=replace(pilots["keys"], dodge=0))


def _without_edges():
    """Every side of an enemy looks alike to it, so it shoots the nearest."""
    find_targets = hunt.find_targets

    def alike(situation):
        seen = {
            key: replace(each, plates=(min(each.plates),) * 4, full_plates=(1,) * 4, open_for=0.0, mirror=False)
            for key, each in situation.seen.items()
        }
        with patch.object(situation, "seen", seen):
            return find_targets(situation)

    return patch.object(hunt, "find_targets", alike)


def _without_banks():
    return patch.object(aiming, "_by_bank", lambda *_: ())


def _with_buttons_held():
    fly_plan = flying._fly_plan

    def held(unit, *rest):
        command = fly_plan(unit, *rest)
        return replace(command, laser=True, dash=True) if unit.team == "blue" else command

    return patch.object(flying, "_fly_plan", held)


ABLATIONS = {
    "no-dodging": _without_dodging,
    "no-edges": _without_edges,
    "no-banks": _without_banks,
    "buttons-held": _with_buttons_held,
}


def drafted(family, number, seed, hull="fighter", likes=()):
    """A build for round `number`. Two of each three offers are from `family`, which may be two joined by a plus."""
    content, rng, build = shipped(), Random(f"{family}/{seed}"), []
    for pick in range(1 + round((number - 1) * CARDS_A_ROUND)):
        wanted = {"rarity": "rare"} if pick % 6 == 5 else {"family": rng.choice(family.split("+")) * (pick % 3 < 2)}
        draw = rng.getrandbits(40)
        options = draft.offer(content, hull, build, draw, **wanted) or draft.offer(content, hull, build, draw)
        liked = [card for card in likes if card in options]
        build.append(liked[0] if liked else draft.choose(content, hull, build, options, draw))
    return tuple(build)


def play_round(number, seed, build, habit=None, twist="", tier=0):
    """Play a round, by `keys` or a blind habit. The drone is kept alive, so that all rounds end."""
    seat = Seat(habit.hull, "blind") if habit else Seat("fighter", "keys")
    setup = Setup(mode="tournament", blue=(seat,), seed=seed, first_round=number, until=number, cards=build)
    route = [Route(plan=replace(draw_plans(shipped(), seed, number)[0], twist=twist))]
    entrants, record = setup.new_entrants(), Scorecard()
    run = Run(
        seed=seed, difficulty="normal", entrants=entrants, lives=9, cleared=number - 1, record=record, route=route
    )
    match = Match(
        shipped(), replace(setup, resume=replace(run, tier=tier)), {"blind": BlindPilot(habit)} if habit else {}
    )
    totals, players = Counter(rounds=1), set()
    while not match.outcome and match.ticks < LONGEST_ROUND:
        for hull in match.world.blue_hulls():
            hull.core = hull.full_core
        for event in match.tick():
            match event:
                case Spawned(team="blue"):
                    players.add(event.unit)
                case Struck(team="blue"):
                    totals.update(taken=event.damage, core=event.core_damage)
                case Struck(plated=True) if event.unit in players:
                    totals.update(dealt=event.damage, aimed=event.damage * event.aimed)
                case Destroyed(team="red") if blow := event.blow:
                    totals.update(kills=1, plated=blow.plated, openings=blow.opening)
    totals["seconds"] = match.ticks * DT
    return totals


def measure(pilot, number, families, seeds):
    totals = Counter()
    with ABLATIONS.get(pilot, nullcontext)():
        for index, family in enumerate(families):
            for seed in seeds:
                totals.update(play_round(number, seed * 10 + index, drafted(family, number, seed), HABITS.get(pilot)))
    return totals


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pilots", nargs="*", default=["keys", *ABLATIONS])
    parser.add_argument("--rounds", default="6,10")
    parser.add_argument("--families", default=",".join(shipped().families))
    parser.add_argument("--seeds", type=int, default=2)
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    seeds = range(asked.seed, asked.seed + asked.seeds)
    print("| Round | Pilot | Seconds | Damage taken | To the core | Aimed | By an opening | Kills a minute |")
    print("|---" * 8 + "|")
    for number in map(int, asked.rounds.split(",")):
        for pilot in asked.pilots:
            sums = measure(pilot, number, asked.families.split(","), seeds)
            means = [f"{sums[name] / sums['rounds']:.0f}" for name in ("seconds", "taken", "core")]
            shares = [f"{sums[part] / (sums[whole] or 1):.0%}" for part, whole in SHARES]
            cells = [str(number), pilot, *means, *shares, f"{sums['kills'] / sums['seconds'] * 60:.0f}"]
            print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
