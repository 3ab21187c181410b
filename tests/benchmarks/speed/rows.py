"""What the benchmark measures: each row's inputs, which a seed draws, and its figures with their targets.

A job is the name of a function in this folder, with its arguments. A row is a list of pairs of jobs, one for the
release and one for today's tree. Every figure is a cost, so a target is the most that the ratio of the two may be.
"""

from collections.abc import Callable
from functools import partial
from random import Random
from statistics import mean, median
from typing import NamedTuple

import numpy as np

from tests.benchmarks.speed.collision import ARGUMENTS

HULLS = ("fighter", "interceptor", "bulwark", "gunship", "skipper", "shepherd")
PILOTS = ("rookie", "veteran", "ace")
BOTS = ("sentry", "hunter", "flanker")
FULL_HD = (1920, 1080)
SIZES = ((1280, 720), (1366, 768), (1600, 900), FULL_HD, (2560, 1440))
NO_SLOWER = 1.05  # The same code differs by about this much from run to run.


class Figure(NamedTuple):
    name: str
    of: Callable  # Works it out from what one side measured.
    target: float | None = None  # With none, the figure only helps to read the others.
    limit: float | None = None  # What it is held against, if that is not the other side.


class Row(NamedTuple):
    jobs: Callable  # Takes a Draw.
    figures: tuple[Figure, ...]
    against: str = "{}"  # What the other side is. The commit fills the braces.


class Draw(Random):
    """Draws inputs that both trees understand."""

    def __init__(self, seed, length, old_names, new_names):
        super().__init__(seed)
        self.length = length
        self.arenas, self.cards = (sorted({*old_names[kind]} & {*new_names[kind]}) for kind in ("arenas", "cards"))
        self.new_arenas = sorted({*new_names["arenas"]} - {*old_names["arenas"]}) or self.arenas

    def scaled(self, count):
        return max(1, round(count * self.length))

    def number(self):
        return self.randrange(1_000_000)

    def side(self, seats, pilots=PILOTS):
        return ",".join(f"{self.choice(HULLS)}:{self.choice(pilots)}" for _ in range(seats))

    def build(self, cards):
        return ["--upgrades", ",".join(self.sample(self.cards, cards))] if cards else []

    def skirmish(self, blue, red):
        return ["--blue", blue, "--red", red, "--seed", self.number(), "--arena", self.choice(self.arenas)]

    def round(self, number, pilot, cards=None):
        """Returns the options for one round of a Tournament, by default with a card and a half for each one cleared."""
        build = self.build((number - 1) * 3 // 2 if cards is None else cards)
        seat = ["--blue", self.side(1, [pilot]), "--seed", self.number()]
        return ["--mode", "tournament", "--round", number, "--until", number, *seat, *build]

    def spread_of_rounds(self):
        """Returns one round from each quarter of a Tournament."""
        return [first + self.randrange(3) for first in (1, 4, 7, 10)]


def job(work, **arguments):
    return {"work": work, **arguments}


def in_both(jobs):
    return [(each, each) for each in jobs]


def fight(draw, match, size=FULL_HD):
    return job("frames.fight", match=match, size=size, seconds=20 * draw.length)


def tournament(draw):
    return in_both(fight(draw, draw.round(number, "p1")) for number in draw.spread_of_rounds())


def any_size(draw):
    sizes = draw.sample([size for size in SIZES if size != FULL_HD], 2)
    return in_both(fight(draw, draw.round(draw.randint(1, 12), "p1"), size) for size in sizes)


def skirmish(draw):
    sides = ((f"{draw.side(1, ['p1'])},{draw.side(seats - 1)}", draw.side(seats)) for seats in (2, 16))
    return in_both(fight(draw, draw.skirmish(*pair)) for pair in sides)


def rival(draw):
    def duel(stage):
        seat = ["--blue", draw.side(1, ["p1"]), "--seed", draw.number()]
        return ["--mode", "duel", "--stage", stage, *seat, *draw.build(stage * 5)]

    return [(fight(draw, draw.round(stage * 4 - 1, "p1")), fight(draw, duel(stage))) for stage in (1, 2, 3)]


def round_30(draw):
    return [(fight(draw, draw.round(10, "p1")), fight(draw, draw.round(30, "p1", cards=60))) for _ in range(3)]


def planning(draw):
    battles = (["--mode", "tactics", *draw.skirmish(draw.side(n, ["p1"]), draw.side(n, ["ace"]))] for n in (2, 5))
    return in_both(job("frames.planning", match=match, size=FULL_HD, turns=draw.scaled(2)) for match in battles)


def menus(draw):
    return in_both([job("frames.menus", size=draw.choice(SIZES), seed=draw.number(), visits=draw.scaled(10))])


def viewer(draw):
    match, seeks = draw.round(draw.randint(5, 11), "ace"), draw.scaled(10)
    return in_both([job("frames.viewer", match=match, size=FULL_HD, seed=draw.number(), seeks=seeks)])


def clips(draw):
    matches = (draw.skirmish(draw.side(4), draw.side(4)) for _ in range(draw.scaled(2)))
    return in_both(job("commands.clip", match=match, seconds=4) for match in matches)


def launch(draw):
    return in_both(job("frames.launch", size=FULL_HD) for _ in range(draw.scaled(7)))


def memory(draw):
    return [(None, job("memory.follow", size=FULL_HD, seed=draw.number(), minutes=6 * draw.length))]


def matches(calls, most_ticks=3000):
    return job("commands.matches", calls=list(calls), most_ticks=most_ticks)


def armies(draw, seats, count):
    return [["simulate", *draw.skirmish(draw.side(seats), draw.side(seats))] for _ in range(draw.scaled(count))]


def simulate(draw, seats, count):
    return in_both([matches(armies(draw, seats, count))])


def new_arenas(draw):
    calls = armies(draw, 4, 20)
    return [(matches(calls), matches([*call[:-1], draw.choice(draw.new_arenas)] for call in calls))]


def late_rounds(draw):
    rounds = (draw.round(draw.randint(9, 12), "ace") for _ in range(draw.scaled(12)))
    return in_both([matches((["simulate", *each] for each in rounds), most_ticks=1500)])


def tactics(draw):
    return in_both([matches(([*call, "--mode", "tactics"] for call in armies(draw, 3, 3)), most_ticks=600)])


def bot(draw):
    sides = ((draw.side(1, [f"assets/bots/{name}.py"]), draw.side(1)) for name in BOTS)
    return in_both(
        [matches((["simulate", *draw.skirmish(*pair), "--matches", 50] for pair in sides), draw.scaled(4000))]
    )


def league(draw):
    call = ["league", *PILOTS, f"assets/bots/{draw.choice(BOTS)}.py", "--seed", draw.number(), "--matches", 2]
    return in_both([matches([[*call, "--jobs", 1]], draw.scaled(20_000))])


def check(draw):
    calls = [["check", f"assets/arenas/{name}.toml"] for name in draw.choices(draw.arenas, k=draw.scaled(5))]
    return in_both([job("commands.whole_calls", calls=calls)])


def one_call(draw, name, peer=False):
    inputs = {"seed": draw.number(), "turns": draw.scaled(41)}
    ours = job("collision.one_call", name=name, **inputs)
    return [(job("collision.pymunk_query", **inputs) if peer else ours, ours)]


def batch(draw, boxes, shots, peer=False):
    inputs = {"seed": draw.number(), "turns": draw.scaled(41), "boxes": boxes, "shots": shots}
    return [(job("collision.shapely_batch" if peer else "collision.batch", **inputs), job("collision.batch", **inputs))]


def stepping(draw, peer):
    inputs = {"seed": draw.number(), "turns": draw.scaled(40)}
    return [(job(f"learning.{peer}", **inputs), job("learning.duel", **inputs))]


def percentile(name, rank):
    return lambda measured: np.percentile(measured[name], rank)


def frame_figures(at_median=NO_SLOWER, at_99=NO_SLOWER, at_worst=None):
    return (
        Figure("median frame, ms", percentile("frame", 50), at_median),
        Figure("99th percentile, ms", percentile("frame", 99), at_99),
        Figure("worst frame, ms", percentile("frame", 100), at_worst),
    )


def growth(measured):
    """Returns the peak of a sitting's last third, over that of its middle third."""
    _, middle, last = np.array_split(measured["megabytes"], 3)
    return last.max() / middle.max()


UNITS = Figure("mean units", lambda measured: mean(measured["units"]))
IN_A_FIGHT = (
    Figure("worst before the fight, ms", percentile("countdown", 100)),
    Figure("rules: median, ms", percentile("rules", 50)),
    Figure("rules: 99th percentile, ms", percentile("rules", 99)),
    Figure("rules: worst, ms", percentile("rules", 100)),
    UNITS,
)
A_TICK = Figure(
    "a tick, microseconds", lambda measured: sum(measured["seconds"]) / sum(measured["ticks"]) * 1e6, NO_SLOWER
)
SIMULATED = (A_TICK._replace(target=1 / 1.5), UNITS)
SECONDS = Figure("a call, s", lambda measured: mean(measured["seconds"]), NO_SLOWER)
A_CALL = Figure("a call, microseconds", lambda measured: median(measured["microseconds"]), NO_SLOWER)
AS_FAST = A_CALL._replace(target=1.0)
MEMORY = (Figure("peak, MB", percentile("megabytes", 100), 1.0, 300), Figure("late growth", growth, 1.05, 1))
A_STEP = Figure("a step, microseconds", lambda measured: mean(measured["microseconds"]))
AGAINST_PYMUNK = ("segment_hits_box", "laser_hits_box")

ROWS = {
    "launch": Row(launch, (Figure("to the title, s", percentile("seconds", 50), 0.7),)),
    "menus": Row(menus, frame_figures()),
    "tournament": Row(tournament, frame_figures(0.8, 0.5, 0.4) + IN_A_FIGHT),
    "any-size": Row(any_size, frame_figures() + IN_A_FIGHT),
    "skirmish": Row(skirmish, frame_figures() + IN_A_FIGHT),
    "rival": Row(rival, frame_figures(0.8, 0.5, 0.4) + IN_A_FIGHT, "{} Tournament"),
    "round-30": Row(round_30, frame_figures(None, 1.0) + IN_A_FIGHT, "{} round 10"),
    "planning": Row(planning, frame_figures()),
    "viewer": Row(viewer, frame_figures()),
    "clips": Row(clips, (SECONDS,)),
    "memory": Row(memory, MEMORY, "a limit"),
    "simulate-1": Row(partial(simulate, seats=1, count=48), SIMULATED),
    "simulate-4": Row(partial(simulate, seats=4, count=20), SIMULATED),
    "simulate-16": Row(partial(simulate, seats=16, count=8), SIMULATED),
    "simulate-late": Row(late_rounds, SIMULATED),
    "simulate-new-arenas": Row(new_arenas, (A_TICK, UNITS), "{} own arenas"),
    "simulate-tactics": Row(tactics, (A_TICK,)),
    "bot": Row(bot, (A_TICK,)),
    "league": Row(league, (A_TICK,)),
    "learn-zombies": Row(partial(stepping, peer="zombies"), (A_STEP._replace(target=1 / 8),), "PettingZoo's KAZ"),
    "learn-lander": Row(partial(stepping, peer="lander"), (A_STEP._replace(target=2.0),), "LunarLander"),
    "check": Row(check, (SECONDS,)),
    **{name: Row(partial(one_call, name=name, peer=True), (AS_FAST,), "pymunk") for name in AGAINST_PYMUNK},
    **{name: Row(partial(one_call, name=name), (A_CALL,)) for name in ARGUMENTS if name not in AGAINST_PYMUNK},
    "first_hits": Row(partial(batch, boxes=200, shots=2000, peer=True), (A_CALL._replace(target=1 / 5),), "shapely"),
    "first_hits-small": Row(partial(batch, boxes=14, shots=10), (A_CALL,)),
    "first_hits-large": Row(partial(batch, boxes=2000, shots=20_000), (A_CALL,)),
}
