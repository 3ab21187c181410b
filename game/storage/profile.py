"""profile.json, what the player has achieved. A change to its format raises the version, and adds a migration."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from game.files.errors import DataError
from game.files.reading import read_json
from game.files.schema import salvage
from game.modes.setup import Tally

VERSION = 2
MAX_KIB = 2048  # Twice what a history of the longest runs takes.

ScoreClass = tuple[int, bool]
RUNS_KEPT = 50
LONGEST_LIST = 100  # Of a route or a build. An endless run keeps the start of each.


class PastRound(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """One round of a route."""

    arena: str
    boss: str = ""
    twist: str = ""


class SeatRecord(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    hull: str
    build: tuple[str, ...] = ()


class PastRun(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    id: str  # A run that goes on after a win or a pause keeps it, and the longer replaces the shorter.
    ended_at: Annotated[int, Meta(ge=0, le=2**34)]  # Seconds since 1970.
    mode: str
    difficulty: str
    seed: int
    seats: Annotated[tuple[SeatRecord, ...], Meta(min_length=1, max_length=2)]
    tier: Tally = 0
    day: str = ""  # Of a daily run.
    route: tuple[PastRound, ...] = ()
    round: Tally
    points: Tally
    ticks: Tally = 0
    won: bool = False
    slowed: bool = False
    ended_by: str


def latest_runs(runs: Iterable[PastRun]) -> list[PastRun]:
    """The latest first. Runs that ended in the same second keep their order."""
    by_id: dict[str, PastRun] = {}
    for run in runs:
        if run.id not in by_id or (run.round, run.ticks) > (by_id[run.id].round, by_id[run.id].ticks):
            by_id[run.id] = run
    return sorted(by_id.values(), key=lambda run: run.ended_at, reverse=True)[:RUNS_KEPT]


class Score(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    points: Tally
    round: Tally = 0
    slowed: bool = False  # Made below full game speed.
    seed: int = 0
    players: Annotated[int, Meta(ge=0, le=16)] = 1
    tier: Tally = 0
    arena: str = ""  # In a mode that offers a choice.

    @property
    def rank(self) -> tuple[int, int, bool]:
        return self.points, self.round, not self.slowed

    @property
    def score_class(self) -> ScoreClass:
        """A slowed or two-player score never replaces a lone player's at full speed."""
        return self.players, self.slowed


Boards = dict[str, dict[str, list[Score]]]  # By mode, then difficulty: the best of each class, highest first.


class Profile(Struct, kw_only=True, forbid_unknown_fields=True):
    """Everything here only grows, so two profiles merge with nothing lost but the oldest runs."""

    scores: Boards = {}
    old_scores: Boards = {}  # Version 1's, which were made under other rules.
    modded_scores: dict[str, Boards] = {}  # By `mods_key`.
    hull_scores: dict[str, list[Score]] = {}  # By hull: the best of each tier and class.
    tiers_won: dict[str, Tally] = {}  # By hull: one more than the highest tier that it has won.
    unlocked: list[str] = []  # Hulls.
    unlocked_cards: list[str] = []
    challenges: dict[str, Tally] = {}  # How far each has come: a total, or the best attempt.
    seen_cards: list[str] = []
    seen_units: list[str] = []
    history: list[PastRun] = []  # The latest first.
    school_offered: bool = False

    def boards(self, mods: Sequence[str]) -> Boards:
        """Each set of mods has scores of its own."""
        return self.modded_scores.get(mods_key(mods), {}) if mods else self.scores

    def best(
        self, mode: str, difficulty: str, score_class: ScoreClass | None = None, mods: Sequence[str] = ()
    ) -> Score | None:
        scores = self.boards(mods).get(mode, {}).get(difficulty, [])
        return _highest(each for each in scores if score_class in (None, each.score_class))

    def best_of_hull(self, hull: str, tier: int) -> Score | None:
        return _highest(each for each in self.hull_scores.get(hull, []) if each.tier == tier)

    def absorb(self, other: "Profile") -> None:
        modded = [(self.modded_scores.setdefault(key, {}), boards) for key, boards in other.modded_scores.items()]
        for boards, other_boards in ((self.scores, other.scores), (self.old_scores, other.old_scores), *modded):
            for mode, by_difficulty in other_boards.items():
                _keep_bests(boards.setdefault(mode, {}), by_difficulty, lambda score: score.score_class)
        _keep_bests(self.hull_scores, other.hull_scores, lambda score: (score.tier, score.score_class))
        for ours, theirs in ((self.tiers_won, other.tiers_won), (self.challenges, other.challenges)):
            ours |= {name: max(count, ours.get(name, 0)) for name, count in theirs.items()}
        self.unlocked = sorted({*self.unlocked, *other.unlocked})
        self.unlocked_cards = sorted({*self.unlocked_cards, *other.unlocked_cards})
        self.seen_cards = sorted({*self.seen_cards, *other.seen_cards})
        self.seen_units = sorted({*self.seen_units, *other.seen_units})
        self.history = latest_runs(other.history + self.history)
        self.school_offered |= other.school_offered


def mods_key(mods: Sequence[str]) -> str:
    """No folder's name holds a slash."""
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
    """A bad score, line of history, count or name is left out, and its fault is added to `skipped`."""
    version, table = read_json(path, VERSION, MAX_KIB)
    profile = salvage(path, table, Profile, skipped, whole=(Score, PastRun))
    if version == 1 and not profile.old_scores:
        profile.scores, profile.old_scores = {}, profile.scores  # Besides this, version 2 only adds keys.
    return profile


def profile_to_json(profile: Profile) -> bytes:
    return msgspec.json.format(msgspec.json.encode({"version": VERSION, **msgspec.to_builtins(profile)})) + b"\n"
