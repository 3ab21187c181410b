"""What goes into a match, what is kept of a run between rounds, and what comes out."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from game.content.specs import ArenaSpec, PickupKind, Share, Team

ModeName = Literal["skirmish", "tournament", "survival", "versus", "school"]
Tally = Annotated[int, Meta(ge=0, le=2**53)]

PLAYERS = {"p1": 1, "p2": 2}  # The pilots that are people, and their numbers.
MAX_SEATS = 16  # On each side.


class SetupError(ValueError):
    """The match cannot be played as asked. The message is fit to show."""


class Seat(Struct, frozen=True):
    hull: str
    pilot: str


class Record(Struct, kw_only=True, forbid_unknown_fields=True):
    """The running totals of the players' side."""

    score: Tally = 0
    kills: Tally = 0
    shots: Tally = 0
    hits: Tally = 0
    ticks: Tally = 0
    chain: Annotated[int, Meta(ge=0, le=1000)] = 0  # Kills toward the multiplier.
    bonuses: dict[str, Tally] = {}


class Entrant(Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """One seat's state across a run."""

    hull: str
    pilot: str
    upgrades: Annotated[list[str], Meta(max_length=200)] = []
    core: Share = 1.0
    pickups: tuple[PickupKind, ...] = ()  # Taken once the last round was cleared, and so saved for the next.


class Run(Struct, kw_only=True, forbid_unknown_fields=True):
    """A Tournament between two rounds. It is saved as it stands, so a change here needs a migration."""

    seed: int
    difficulty: str
    entrants: Annotated[list[Entrant], Meta(min_length=1, max_length=MAX_SEATS)]
    lives: Annotated[int, Meta(ge=1, le=9)]
    cleared: Tally = 0  # Rounds.
    choosing: bool = False  # The upgrades for the last cleared round are still to be picked.
    record: Record


class Setup(Struct, frozen=True, kw_only=True):
    mode: ModeName = "skirmish"
    blue: tuple[Seat, ...] = ()  # The players' side in Tournament, Survival and flight school.
    red: tuple[Seat, ...] = ()  # Skirmish and Versus only.
    arena: ArenaSpec | None = None  # None leaves it to the mode. The Tournament has its own.
    difficulty: str = "normal"
    seed: int = 0
    resume: Run | None = None  # Replaces `blue`, `difficulty` and `seed`.
    time_limits: bool = False  # For matches that nobody watches, which must end.


class Outcome(Struct, frozen=True, kw_only=True):
    winner: Team | None  # In Tournament, Survival and flight school, blue wins by finishing.
    round: int  # The round, wave or bout reached.
    record: Record  # Blue's.
    killed_by: str  # What last destroyed a blue unit, in words; empty if nothing did.
    builds: tuple[tuple[str, ...], ...]  # The upgrades of each blue seat.
    wins: tuple[int, int] | None  # Versus.
    seed: int
