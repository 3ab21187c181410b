"""How fast a new profile opens its rewards: one profile is followed through a series of runs by `keys`.

python -m tests.benchmarks.unlocks FOLDER [--runs 20] [--seed 0]

Each run is played once, and its events are kept in FOLDER, so changed goals can be tried again in a few seconds. For
that, every run has the cards and the hulls of a new profile, and stays at tier 0.
"""

import argparse
from pathlib import Path

import msgspec
from msgspec.structs import replace

from game.modes.setup import Seat, Setup
from game.play.career.challenges import ChallengeTracker, StatReader
from game.play.career.unlocks import locked_cards, locked_hulls
from game.play.match import Match
from game.sim.events import Ended, Event, RoundStarted, Spawned
from game.storage.profile import Profile
from tests.scenario import shipped

PILOT = "keys"
Tick = tuple[int, list[Event], bool]  # Its number, its events, and whether the round is still flawless.


def play(seed):
    content, new = shipped(), Profile()
    hulls = [name for name, spec in content.units.items() if spec.role.playable]
    hulls = [name for name in hulls if name not in locked_hulls(content, new)]
    blue, locked = (Seat(hulls[seed % len(hulls)], PILOT),), frozenset(locked_cards(content, new))
    match = Match(content, Setup(mode="tournament", blue=blue, seed=seed, locked=locked, time_limits=True))
    while not match.outcome:
        if events := [as_a_person(event) for event in match.tick()]:
            yield match.ticks, events, not match.mode.scorer.wounded


def as_a_person(event):
    """Only what a person does counts toward a challenge."""
    is_ours = isinstance(event, Spawned) and (event.team, event.pilot) == ("blue", PILOT) and not event.hazard
    return replace(event, pilot="p1") if is_ours else event


def recorded(folder, seed):
    path = folder / f"{seed}.msgpack"
    if not path.exists():
        path.write_bytes(msgspec.msgpack.encode(list(play(seed))))
    return msgspec.msgpack.decode(path.read_bytes(), type=list[Tick])


def result_of(run):
    events = [event for _, events, _ in run for event in events]
    reached = max(event.number for event in events if isinstance(event, RoundStarted))
    return "won" if Ended("blue") in events else f"out in round {reached}"


def follow(run, challenges, reached):
    """Count a run toward these challenges, from how far each has `reached`."""
    tracker, reader = ChallengeTracker(challenges, reached), StatReader(shipped())
    for tick, events, flawless in run:
        tracker.follow(tick, reader.gains_in(tick, events, flawless))
    return tracker


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--runs", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    asked.folder.mkdir(parents=True, exist_ok=True)
    challenges = list(shipped().challenges.values())
    left, reached = challenges, {}
    print("| Run | Result | As a first run | Rewards so far | Won |\n|---|---|---|---|---|")
    for number in range(asked.runs):
        run = recorded(asked.folder, asked.seed + number)
        alone, tracker = follow(run, challenges, {}), follow(run, left, reached)
        reached = {name: count.reached for name, count in tracker.counts.items()}
        left = [each for each in left if each not in tracker.won]
        so_far, won = f"{len(challenges) - len(left)} of {len(challenges)}", " ".join(each.name for each in tracker.won)
        print(f"| {number + 1} | {result_of(run)} | {len(alone.won)} | {so_far} | {won} |", flush=True)
    print("Still open:", ", ".join(f"{each.name} {reached[each.name]}/{each.goal}" for each in left))


if __name__ == "__main__":
    main()
