"""What the player has achieved. The game writes it as JSON."""

from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from game.files.reading import without_version
from game.files.schema import convert
from game.files.syntax import parse_json
from game.files.text import read_text
from game.modes.setup import Tally

VERSION = 1  # A change to the format raises it, and adds a migration here and a sample to the tests.


class Score(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    points: Tally
    round: Tally = 0
    slowed: bool = False  # Made below full game speed.
    seed: int = 0
    players: Annotated[int, Meta(ge=0, le=16)] = 1

    @property
    def rank(self) -> tuple[int, int, bool]:
        return self.points, self.round, not self.slowed

    @property
    def league(self) -> tuple[int, bool]:
        """A slowed or two-player score never replaces a lone player's at full speed."""
        return self.players, self.slowed


class Profile(Struct, kw_only=True, forbid_unknown_fields=True):
    """Everything here only grows, so two profiles merge with nothing lost."""

    scores: dict[str, dict[str, list[Score]]] = {}  # By mode, then difficulty: the best of each league, highest first.
    unlocked: list[str] = []  # Hulls.
    school_offered: bool = False

    def best(self, mode: str, difficulty: str, league: tuple[int, bool] | None = None) -> Score | None:
        scores = self.scores.get(mode, {}).get(difficulty, [])
        return max((each for each in scores if league in (None, each.league)), key=lambda each: each.rank, default=None)

    def absorb(self, other: "Profile") -> None:
        for mode, by_difficulty in other.scores.items():
            for difficulty, theirs in by_difficulty.items():
                ours = self.scores.setdefault(mode, {}).setdefault(difficulty, [])
                leagues: dict[tuple[int, bool], Score] = {}
                for score in sorted(ours + theirs, key=lambda each: each.rank, reverse=True):
                    leagues.setdefault(score.league, score)
                ours[:] = leagues.values()
        self.unlocked = sorted({*self.unlocked, *other.unlocked})
        self.school_offered |= other.school_offered


def read_profile(path: Path) -> Profile:
    return convert(path, without_version(path, parse_json(path, read_text(path)), VERSION), Profile)


def to_json(profile: Profile) -> bytes:
    return msgspec.json.format(msgspec.json.encode({"version": VERSION, **msgspec.to_builtins(profile)})) + b"\n"
