"""Balance figures: AI pilots play seeded runs or single rounds. docs/balance.md has the commands and the results."""

import argparse
import time
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from statistics import mean, median

from game.content.constants import TICK_RATE
from game.modes.setup import Seat, Setup
from game.pilots.autopilot import Autopilot
from game.play.loop import Loop
from game.play.match import Match
from game.sim.events import Destroyed, DuelStarted, Fired, RoundStarted, Spawned, Struck
from tests.benchmarks.blind import HABITS, BlindPilot, of_family
from tests.scenario import shipped

ROUNDS_AN_ACT = 4
COUNT_EVERY = 15  # Ticks.


@dataclass
class Story:
    """What happened in one run."""

    cleared: bool = False
    reached: int = 0
    timed_out: bool = False
    ticks: Counter = field(default_factory=Counter)  # By act.
    lasers: Counter = field(default_factory=Counter)  # By act.
    kills: int = 0  # Outside boss rounds.
    deaths: Counter = field(default_factory=Counter)  # By round.
    killers: Counter = field(default_factory=Counter)
    hurt: Counter = field(default_factory=Counter)  # Armor lost, by attacker.
    armor: Counter = field(default_factory=Counter)  # The same, by round.
    angles: Counter = field(default_factory=Counter)  # Of kills of plated enemies.
    crowds: dict = field(default_factory=partial(defaultdict, list))  # Counts of enemies outside boss rounds, by act.
    lengths: dict = field(default_factory=dict)  # Ticks, by round and boss.
    late_damage: Counter = field(default_factory=Counter)  # To plated enemies in act 3, by whether it was aimed.
    duels: Counter = field(default_factory=Counter)  # Tries, by stage.
    build: tuple = ()
    cpu: float = 0.0


class FamilyPilot(Autopilot):
    """The built-in AI, with a liking for one family's cards and routes."""

    def __init__(self, family):
        super().__init__()
        self.family = family

    def choose(self, pick):
        if pick.kind == "route":
            return next((route for route in pick.options if route.endswith(self.family)), pick.default)
        return of_family(pick, self.family)


def play(setup, family=None):
    """A pilot that is named in blind.py's HABITS flies by that habit."""
    pilot = setup.blue[0].pilot
    guests = {pilot: BlindPilot(HABITS[pilot])} if pilot in HABITS else {pilot: FamilyPilot(family)} if family else {}
    started, content = time.process_time(), shipped()
    match, story, hulls, boss, number = Match(content, setup, guests), Story(), {}, None, 0
    players, act = set(), 1
    for events in Loop(match).play_out():
        for event in events:
            match event:
                case RoundStarted():
                    boss, number, act = event.boss, event.number, (event.number - 1) // ROUNDS_AN_ACT + 1
                case DuelStarted():
                    boss = number = f"duel after {match.round}"
                    story.duels[number] += 1
                case Spawned():
                    hulls[event.unit] = event.hull
                    if event.team == "blue" and content.units[event.hull].role.playable:
                        players.add(event.unit)
                case Fired() if event.weapon == content.rules.power_up and event.unit in players:
                    story.lasers[act] += 1
                case Struck() if event.target in players:
                    story.hurt[hulls.get(event.unit, "arena")] += event.damage
                    story.armor[boss or number] += event.damage
                case Struck(plated=True) if event.unit in players and act == 3:
                    story.late_damage["aimed" if event.aimed else "unaimed"] += event.damage
                case Destroyed() if event.blow and event.unit in players:
                    story.deaths[number] += 1
                    story.killers[hulls.get(event.blow.unit, "arena")] += 1
                case Destroyed() if event.blow and event.team == "red" and not boss:
                    story.kills += not content.units[event.hull].role.hazard
                    story.angles[event.blow.kind if event.blow.aimed else "unaimed"] += event.blow.plated
        story.lengths[boss or number] = story.lengths.get(boss or number, 0) + 1
        story.ticks[act] += 1
        if not boss and match.ticks % COUNT_EVERY == 0:
            count = sum(unit.team == "red" and not unit.spec.role.hazard for unit in match.world.units)
            story.crowds[act].append(count)
    story.cleared, story.reached = match.outcome.winner == "blue", match.outcome.round
    story.timed_out = match.outcome.ended_by == "Out of time"
    story.build = match.first_build
    story.cpu = time.process_time() - started
    return story


def shares(counter, most=8):
    return ", ".join(f"{name} {count / counter.total():.0%}" for name, count in counter.most_common(most) if count)


def mean_by_round(stories, name):
    rounds = dict.fromkeys(each for story in stories for each in story.lengths)
    return [(each, mean(getattr(story, name)[each] for story in stories if each in story.lengths)) for each in rounds]


def report(stories):
    def total(name):
        return sum((getattr(story, name) for story in stories), Counter())

    reached, won = sorted(story.reached for story in stories), [story for story in stories if story.cleared]
    seconds = total("ticks").total() / TICK_RATE
    print(f"Cleared {len(won)} of {len(stories)}; median round {median(reached):g}; reached {reached}")
    if late := sum(story.timed_out for story in stories):
        print(f"{late} ran out of time in a round")
    if won:
        print(f"A cleared run's fighting: {mean(story.ticks.total() for story in won) / TICK_RATE / 60:.1f} minutes")
        cards = Counter(card for story in won for card in set(story.build))
        print("Cards in winning builds:", ", ".join(f"{card} {count}" for card, count in cards.most_common(8)))
    print("Damage to plated enemies in act 3:", shares(total("late_damage")))
    print("Deaths by round:", dict(sorted(total("deaths").items(), key=str)))
    lost, tries = total("deaths"), sorted(total("duels").items(), key=lambda each: len(each[0]))
    print("Tries won:", ", ".join(f"{duel}: {count - lost[duel]} of {count}" for duel, count in tries))
    print("Armor lost a round:", ", ".join(f"{name}: {armor:.0f}" for name, armor in mean_by_round(stories, "armor")))
    print("Killed by:", shares(total("killers")))
    print(f"Armor lost: {total('hurt').total() / seconds * 60:.0f} a minute;", shares(total("hurt")))
    print("Plated enemies killed by:", shares(total("angles")))
    crowds = defaultdict(list)
    for story in stories:
        for act, counts in story.crowds.items():
            crowds[act] += counts
    if crowds:
        minutes = sum(map(len, crowds.values())) * COUNT_EVERY / TICK_RATE / 60
        acts = [f"act {act} {mean(counts):.1f} (peak {max(counts)})" for act, counts in sorted(crowds.items())]
        print(f"Enemies on screen: {', '.join(acts)}; {sum(s.kills for s in stories) / minutes:.0f} kills a minute")
    lengths = mean_by_round(stories, "lengths")
    print("Seconds a round:", ", ".join(f"{name}: {length / TICK_RATE:.0f}" for name, length in lengths))
    gaps = {act: ticks / TICK_RATE / max(total("lasers")[act], 1) for act, ticks in total("ticks").items()}
    print("Seconds between lasers:", ", ".join(f"act {act} {gap:.0f}" for act, gap in gaps.items()))
    print(f"CPU {sum(story.cpu for story in stories):.0f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pilots", nargs="+", metavar="[HULL:]PILOT")
    parser.add_argument("--difficulty", default="normal")
    parser.add_argument("--runs", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--round", type=int)
    parser.add_argument("--until", type=int)
    parser.add_argument("--upgrades", type=lambda text: tuple(text.split(",")), default=())
    parser.add_argument("--family", help="the pilot takes this family's cards and routes when it can")
    parser.add_argument("--tier", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1)
    asked = parser.parse_args()
    common = {"first_round": asked.round, "until": asked.until, "cards": asked.upgrades, "tier": asked.tier}
    common |= {"mode": "tournament", "difficulty": asked.difficulty, "time_limits": True}
    with ProcessPoolExecutor(asked.jobs) as pool:
        for name in asked.pilots:
            seat = Seat(HABITS[name].hull, name) if name in HABITS else Seat(*["fighter", *name.split(":")][-2:])
            setups = [Setup(blue=(seat,), seed=seed, **common) for seed in range(asked.seed, asked.seed + asked.runs)]
            print(f"\n{seat.hull}:{seat.pilot} on {asked.difficulty}")
            report(list(pool.map(partial(play, family=asked.family), setups)))


if __name__ == "__main__":
    main()
