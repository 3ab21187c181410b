"""profile.json, which holds what the player has achieved: scores, unlocks, challenges and past runs."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from game.files.errors import DataError
from game.files.reading import read_json
from game.files.schema import salvage
from game.modes.setup import Total
from game.modes.standings import Grudge, TitleHolder

VERSION = 3  # A change to the format raises this, and adds a migration.
ROUNDS_IN_2 = 12  # The length of the Tournament when version 2 was written.
MAX_KIB = 2048  # This is twice what a history of the longest runs takes.

ScoreClass = tuple[int, bool]
RUNS_KEPT = 50
CHAMPIONS_KEPT = 50
LONGEST_LIST = 100  # The history keeps only this much of an endless run's route and build.


class PastRound(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """One round of a route."""

    arena: str
    boss: str = ""
    twist: str = ""


class SeatRecord(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    hull: str
    build: tuple[str, ...] = ()


class PastRun(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A finished run, as the history shows it."""

    id: str  # A run that goes on after a win or a pause keeps it, and the longer replaces the shorter.
    ended_at: Annotated[int, Meta(ge=0, le=2**34)]  # Seconds since 1970.
    mode: str
    difficulty: str
    seed: int
    seats: Annotated[tuple[SeatRecord, ...], Meta(min_length=1, max_length=2)]
    tier: Total = 0
    day: str = ""  # Only a daily run has one.
    route: tuple[PastRound, ...] = ()
    round: Total
    points: Total
    ticks: Total = 0
    won: bool = False
    slowed: bool = False
    ended_by: str
    duel: str = ""  # The stage in which it ended, such as "Final", if that was not in a round.


def latest_runs(runs: Iterable[PastRun]) -> list[PastRun]:
    """Returns the runs worth keeping, latest first. Runs that ended in the same second keep their order."""
    by_id: dict[str, PastRun] = {}
    for run in runs:
        if run.id not in by_id or (run.round, run.ticks) > (by_id[run.id].round, by_id[run.id].ticks):
            by_id[run.id] = run
    return sorted(by_id.values(), key=lambda run: run.ended_at, reverse=True)[:RUNS_KEPT]


class Champion(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A win of the Tournament, as the hall of champions shows it."""

    won_at: Annotated[int, Meta(ge=0, le=2**34)]  # Seconds since 1970.
    seats: Annotated[tuple[TitleHolder, ...], Meta(min_length=1, max_length=2)]
    difficulty: str
    seed: int
    tier: Total = 0
    points: Total = 0
    beaten: tuple[str, ...] = ()  # The rival of each stage. A win from before there were rivals has none.


class Knockout(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The last time that a rival ended a run. A settled one is kept, so that a merge cannot bring its grudge back."""

    number: Total  # Each knockout has a higher one than the last.
    grudge: Grudge
    settled: bool = False  # The player has since beaten that rival in a Tournament.


class Score(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    points: Total
    round: Total = 0
    slowed: bool = False  # Made below full game speed.
    seed: int = 0
    players: Annotated[int, Meta(ge=0, le=16)] = 1
    tier: Total = 0
    arena: str = ""  # It is set only in a mode that offers a choice of arena.

    @property
    def rank(self) -> tuple[int, int, bool]:
        return self.points, self.round, not self.slowed

    @property
    def score_class(self) -> ScoreClass:
        """Scores compete only within a class, so a slowed or two-player one never replaces a lone player's."""
        return self.players, self.slowed


Boards = dict[str, dict[str, list[Score]]]  # By mode, then difficulty: the best of each class, highest first.


class Profile(Struct, kw_only=True, forbid_unknown_fields=True):
    """What the player has achieved. It only ever grows, so two profiles merge and lose only the oldest runs."""

    scores: Boards = {}
    old_scores: Boards = {}  # The scores of version 1, which were made under other rules.
    modded_scores: dict[str, Boards] = {}  # By `mods_key`.
    hull_scores: dict[str, list[Score]] = {}  # By hull: the best of each tier and class.
    tiers_won: dict[str, Total] = {}  # By hull: one more than the highest tier that it has won.
    unlocked: list[str] = []  # Hulls.
    unlocked_cards: list[str] = []
    challenges: dict[str, Total] = {}  # How far each has come: a total, or the best attempt.
    seen_cards: list[str] = []
    seen_units: list[str] = []
    history: list[PastRun] = []  # The latest first.
    school_offered: bool = False
    rivals_met: list[str] = []
    duels_won: dict[str, Total] = {}  # By rival.
    duels_lost: dict[str, Total] = {}
    knockout: Knockout | None = None
    champions: list[Champion] = []  # The latest first. That one defends the title.

    @property
    def grudge(self) -> Grudge | None:
        """The grudge that the next bracket will hold, if there is one."""
        return self.knockout.grudge if self.knockout and not self.knockout.settled else None

    @property
    def totals(self) -> tuple[dict[str, int], ...]:
        """The tables of counts, to which two copies of the game may both add."""
        return self.challenges, self.duels_won, self.duels_lost

    def boards(self, mods: Sequence[str]) -> Boards:
        """Returns the scores made with these mods. Each set of mods has its own."""
        return self.modded_scores.get(mods_key(mods), {}) if mods else self.scores

    def best(
        self, mode: str, difficulty: str, score_class: ScoreClass | None = None, mods: Sequence[str] = ()
    ) -> Score | None:
        scores = self.boards(mods).get(mode, {}).get(difficulty, [])
        return _highest(each for each in scores if score_class in (None, each.score_class))

    def best_of_hull(self, hull: str, tier: int) -> Score | None:
        return _highest(each for each in self.hull_scores.get(hull, []) if each.tier == tier)

    def add_totals(self, counts: "Profile") -> None:
        for ours, theirs in zip(self.totals, counts.totals, strict=True):
            ours |= {name: ours.get(name, 0) + count for name, count in theirs.items()}

    def absorb(self, other: "Profile") -> None:
        """Merges another profile into this one, keeping the better of everything."""
        modded = [(self.modded_scores.setdefault(key, {}), boards) for key, boards in other.modded_scores.items()]
        for boards, other_boards in ((self.scores, other.scores), (self.old_scores, other.old_scores), *modded):
            for mode, by_difficulty in other_boards.items():
                _keep_bests(boards.setdefault(mode, {}), by_difficulty, lambda score: score.score_class)
        _keep_bests(self.hull_scores, other.hull_scores, lambda score: (score.tier, score.score_class))
        for ours, theirs in ((self.tiers_won, other.tiers_won), *zip(self.totals, other.totals, strict=True)):
            ours |= {name: max(count, ours.get(name, 0)) for name, count in theirs.items()}
        self.unlocked = sorted({*self.unlocked, *other.unlocked})
        self.unlocked_cards = sorted({*self.unlocked_cards, *other.unlocked_cards})
        self.seen_cards = sorted({*self.seen_cards, *other.seen_cards})
        self.seen_units = sorted({*self.seen_units, *other.seen_units})
        self.history = latest_runs(other.history + self.history)
        self.school_offered |= other.school_offered
        self.rivals_met = sorted({*self.rivals_met, *other.rivals_met})
        knockouts = filter(None, (other.knockout, self.knockout))
        self.knockout = max(knockouts, key=lambda each: (each.number, each.settled), default=None)
        champions = dict.fromkeys(other.champions + self.champions)
        self.champions = sorted(champions, key=lambda each: each.won_at, reverse=True)[:CHAMPIONS_KEPT]


def mods_key(mods: Sequence[str]) -> str:
    """Joins the names of mods with a slash, which no folder's name can hold."""
    return "/".join(sorted(mods))


def _highest(scores: Iterable[Score]) -> Score | None:
    return max(scores, key=lambda each: each.rank, default=None)


def _keep_bests(ours: dict[str, list[Score]], theirs: dict[str, list[Score]], key: Callable[[Score], Hashable]) -> None:
    for name, scores in theirs.items():
        bests: dict[Hashable, Score] = {}
        for score in sorted(ours.get(name, []) + scores, key=lambda each: each.rank, reverse=True):
            bests.setdefault(key(score), score)
        ours[name] = list(bests.values())


def read_profile(path: Path, skipped: list[DataError]) -> Profile:
    """Leaves out a bad score, past run, count or name, and adds its error to `skipped`."""
    version, table = read_json(path, VERSION, MAX_KIB)
    profile = salvage(path, table, Profile, skipped, whole=(Score, PastRun, Champion))
    if version == 1 and not profile.old_scores:
        profile.scores, profile.old_scores = {}, profile.scores  # Besides this, version 2 only adds keys.
    if version < 3:
        profile.champions = [_champion_of(run) for run in profile.history if run.won]
    return profile


def _champion_of(run: PastRun) -> Champion:
    """Version 2 had no hall of champions, so the wins in its history become one.

    A run that went on after its win lists later cards too, and only the early share of them won the title.
    """
    share = ROUNDS_IN_2 / max(run.round, ROUNDS_IN_2)
    seats = tuple(TitleHolder(hull=each.hull, build=each.build[: round(len(each.build) * share)]) for each in run.seats)
    return Champion(
        won_at=run.ended_at, seats=seats, difficulty=run.difficulty, seed=run.seed, tier=run.tier, points=run.points
    )


def profile_to_json(profile: Profile) -> bytes:
    return msgspec.json.format(msgspec.json.encode({"version": VERSION, **msgspec.to_builtins(profile)})) + b"\n"
