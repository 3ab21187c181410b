"""A round's timetable, which says which group of enemies comes when, and the clock that runs through it.

The plan's encounter says which kinds come, and the round's level says how many.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from game.content.constants import ticks
from game.content.specs import GUEST, Content, UnitSpec
from game.content.specs.units import Formation
from game.modes.rounds.levels import level_of
from game.modes.setup import RoundPlan

LARGEST_SQUAD = 4  # The most plated enemies that arrive in one group.

OPENING = ticks(0.4)  # The wait before a round's first group.
HASTE = 6  # While the field is nearly empty, a wave's groups follow each other this many times as fast.


class Group(Struct, frozen=True):
    """Enemies of one kind that arrive together."""

    unit: str
    count: int
    at: int = 0  # Ticks into its wave.
    formation: Formation | None = None  # With None, the group takes its kind's usual formation.
    elite: str | None = None


class Wave(Struct, frozen=True):
    groups: tuple[Group, ...]
    length: int  # Ticks until the next wave, unless this one is cleared sooner.
    rest: int = 0  # Ticks of quiet after it.


def script_of(content: Content, plan: RoundPlan) -> tuple[Wave, ...]:
    """Turns a plan into its waves. The same plan always gives the same waves."""
    if plan.boss:
        return (Wave((Group(plan.boss, 1),), 0),)
    level, encounter = level_of(content, plan.number), content.encounters[plan.encounter]
    twist, beats = content.twists.get(plan.twist), content.pace.beats
    rng = Random(f"{plan.seed}/script")
    fodder = level.fodder * encounter.fodder * (twist.fodder if twist else 1)
    plated = level.plated * encounter.plated * (twist.plated if twist else 1)
    mixes = _mixes(content, plan, rng)
    counts = [
        small + large
        for small, large in zip(
            _share_out(content, mixes, fodder, fodder=True),
            _share_out(content, mixes, plated, fodder=False),
            strict=True,
        )
    ]
    shapes = content.pace.formations | encounter.formations
    waves = []
    for beat, count in zip(beats, counts, strict=True):
        length = ticks(beat.seconds * (twist.clock if twist else 1))
        groups = _groups(content, count + Counter(twist.each_wave if twist else {}), rng)
        gap = length * content.pace.spread / max(len(groups), 1)
        timed = tuple(
            replace(group, at=round(order * gap), formation=rng.choice(shapes.get(group.unit, (None,))))
            for order, group in enumerate(groups)
        )
        if twist and twist.pairs:
            timed = tuple(_paired(content, group) for group in timed)
        waves.append(Wave(timed, length, ticks(beat.rest)))
    return _with_elites(content, waves, level.elites + (twist.elites if twist else 0), rng)


def roster(content: Content, plan: RoundPlan) -> Counter[str]:
    """Counts how many of each kind a round sends, in the order in which they first come."""
    kinds: Counter[str] = Counter()
    for wave in script_of(content, plan):
        for group in wave.groups:
            kinds[group.unit] += group.count
    return kinds


def elites_of(content: Content, plan: RoundPlan) -> Counter[str]:
    """Counts how many of each kind in the roster are elite."""
    return Counter(group.unit for wave in script_of(content, plan) for group in wave.groups if group.elite)


def threat_of(content: Content, spec: UnitSpec) -> float:
    """Returns how much a unit counts toward the size of a wave, where a scout is 1."""
    pace = content.pace
    plain = pace.threat.get(spec.name, pace.fodder_threat if spec.fodder else 1.0)
    return plain * pace.elite_threat if spec.tricks.elite else plain


def _mixes(content: Content, plan: RoundPlan, rng: Random) -> list[dict[str, float]]:
    """Returns each wave's kinds and their weights, with a guest that the encounter does not already have."""
    waves, beats = content.encounters[plan.encounter].waves, len(content.pace.beats)
    guests = content.acts[level_of(content, plan.number).act - 1].guests
    guest = rng.choice([name for name in guests if not any(name in wave for wave in waves)] or guests)
    stretched = [waves[beat * len(waves) // beats] for beat in range(beats)]
    return [{guest if name == GUEST else name: weight for name, weight in wave.items()} for wave in stretched]


def _share_out(
    content: Content, mixes: Sequence[Mapping[str, float]], budget: float, *, fodder: bool
) -> list[Counter[str]]:
    """Spends the round's budget of fodder or plated enemies: on waves by their size, and on kinds by their weight."""
    mixes = [{name: w for name, w in mix.items() if bool(content.units[name].fodder) == fodder} for mix in mixes]
    sizes = [beat.size if mix else 0.0 for beat, mix in zip(content.pace.beats, mixes, strict=True)]
    owed, waves = 0.0, []  # What rounding leaves over is carried on, so that the round's total is right.
    for size, mix in zip(sizes, mixes, strict=True):
        wave: Counter[str] = Counter()
        for name, weight in mix.items():
            cost = 1.0 if fodder else threat_of(content, content.units[name])
            owed += budget * size / sum(sizes) * weight / sum(mix.values())
            wave[name] = max(round(owed / cost), 1) if budget else 0
            owed -= wave[name] * cost
        waves.append(wave)
    return waves


def _paired(content: Content, group: Group) -> Group:
    """Gives each plated enemy a partner on the far side of the player."""
    spec = content.units[group.unit]
    return group if spec.is_minor else replace(group, count=2 * group.count, formation="pincer")


def _with_elites(content: Content, waves: Sequence[Wave], count: int, rng: Random) -> tuple[Wave, ...]:
    """Makes `count` of the plated units elites, using every kind of elite before any repeats.

    The first wave is spared, so that a player meets the plain enemy first. So are playable hulls, which are trouble
    enough.
    """
    groups = [list(wave.groups) for wave in waves]
    places = [
        (number, order)
        for number, wave in enumerate(waves)
        for order, group in enumerate(wave.groups)
        if number and not ((spec := content.units[group.unit]).is_minor or spec.role.playable)
        for _ in range(group.count)
    ]
    tricks = rng.sample(sorted(content.elites), len(content.elites))
    for (number, order), trick in zip(rng.sample(places, min(count, len(places))), cycle(tricks)):
        group = groups[number][order]
        groups[number][order] = replace(group, count=group.count - 1)
        groups[number].append(replace(group, count=1, elite=trick))
    return tuple(
        replace(wave, groups=tuple(sorted((group for group in each if group.count), key=lambda group: group.at)))
        for wave, each in zip(waves, groups, strict=True)
    )


def _groups(content: Content, counts: Counter[str], rng: Random) -> list[Group]:
    """Splits a wave into groups, with fodder and plated enemies taking turns."""
    small: list[Group] = []
    large: list[Group] = []
    for name, count in counts.items():
        fodder = content.units[name].fodder
        parts = math.ceil(count / (content.pace.largest_group if fodder else LARGEST_SQUAD))
        (small if fodder else large).extend(Group(name, (count + part) // parts) for part in range(parts))
    rng.shuffle(small)
    rng.shuffle(large)
    places = [(order / len(kind), group) for kind in (small, large) for order, group in enumerate(kind)]
    return [group for _, group in sorted(places, key=lambda place: place[0])]


@dataclass(slots=True, eq=False)
class WaveClock:
    """Says when each group is due. Waves come whether or not the last is beaten, and sooner on a thin field."""

    waves: tuple[Wave, ...]
    loops: bool = False  # After the last wave it starts again, until a goal is met.
    begun: int = 1  # How many waves have begun, counting the present one.
    sent: int = 0  # How many groups of the present wave have been sent.
    time: int = -OPENING  # Ticks into the present wave. It is below 0 in the rest before it.

    @property
    def wave(self) -> Wave:
        return self.waves[(self.begun - 1) % len(self.waves)]

    @property
    def on_last_wave(self) -> bool:
        return not self.loops and self.begun == len(self.waves)

    @property
    def wave_is_out(self) -> bool:
        """Whether every group of the present wave has been sent."""
        return self.sent == len(self.wave.groups)

    @property
    def spent(self) -> bool:
        return self.on_last_wave and self.wave_is_out

    @property
    def repeating(self) -> bool:
        return self.begun > len(self.waves)

    @property
    def progress(self) -> float:
        """The share of the present wave's time that has passed."""
        return min(max(self.time, 0) / max(self.wave.length, 1), 1.0)

    def advance(self, thin: bool) -> tuple[Group | None, int]:
        """Runs for a tick, and returns the group that is due and the ticks by which the next wave came early.

        `thin` says that few enemies are left on the field.
        """
        wave = self.wave
        self.time += HASTE if thin and self.time >= 0 else 1
        if not self.wave_is_out:
            if self.time < wave.groups[self.sent].at:
                return None, 0
            self.sent += 1
            return wave.groups[self.sent - 1], 0
        if self.on_last_wave or not (thin or self.time >= wave.length):
            return None, 0
        saved = max(wave.length - self.time, 0)
        self.begun, self.sent, self.time = self.begun + 1, 0, -wave.rest
        return None, saved
