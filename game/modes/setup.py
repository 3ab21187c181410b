"""What goes into a match, what is kept of a run between rounds, and what comes out."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from game.content.specs import ArenaSpec, PickupKind, Share, Team
from game.pilots.controller import PLAYERS

Tally = Annotated[int, Meta(ge=0, le=2**53)]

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
    mode: str = "skirmish"
    blue: tuple[Seat, ...] = ()  # The players' side, in a mode that has only one.
    red: tuple[Seat, ...] = ()
    arena: ArenaSpec | None = None  # None leaves it to the mode.
    difficulty: str = "normal"
    seed: int = 0
    resume: Run | None = None  # Replaces `blue`, `difficulty` and `seed`.
    time_limits: bool = False  # For matches that nobody watches, which must end.
    first_round: int | None = None  # In a run, where to start in place of round 1.
    until: int | None = None  # In a run, clearing this round wins.
    upgrades: tuple[str, ...] = ()  # What blue's first seat starts with.
    tier: int = 0
    locked: frozenset[str] = frozenset()  # Cards that are never offered.

    @property
    def practice(self) -> bool:
        """It skips rounds or is given cards, so it sets no record and is not saved."""
        return bool(self.first_round or self.until or self.upgrades)

    def new_entrants(self) -> list[Entrant]:
        return [
            Entrant(hull=seat.hull, pilot=seat.pilot, upgrades=[] if index else list(self.upgrades))
            for index, seat in enumerate(self.blue)
        ]

    @property
    def blue_seats(self) -> tuple[Seat, ...]:
        """Those of the saved run, if there is one."""
        return tuple(Seat(each.hull, each.pilot) for each in self.resume.entrants) if self.resume else self.blue

    @property
    def players(self) -> list[int]:
        """The numbers of the people who take part."""
        return sorted(PLAYERS[seat.pilot] for seat in (*self.blue_seats, *self.red) if seat.pilot in PLAYERS)

    def team_of(self, player: int) -> Team:
        return "red" if any(PLAYERS.get(seat.pilot) == player for seat in self.red) else "blue"

    def again(self, seed: int) -> "Setup":
        """The same match from its very start."""
        difficulty = self.resume.difficulty if self.resume else self.difficulty
        return replace(self, blue=self.blue_seats, difficulty=difficulty, seed=seed, resume=None)


class Outcome(Struct, frozen=True, kw_only=True):
    winner: Team | None  # In a mode with only one side, blue wins by finishing.
    round: int  # The round, wave or bout reached.
    record: Record  # Blue's.
    killed_by: str  # What last destroyed a blue unit, in words; empty if nothing did.
    advice: str = ""  # After a defeat, what to try next time.
    builds: tuple[tuple[str, ...], ...]  # The upgrades of each blue seat.
    wins: tuple[int, int] | None  # Blue's and red's, in a match of several bouts.
    seed: int
    last_round: int | None = None  # In a run that has an end.
    verdict: str = ""  # The mode's own words for the result, if it has any.
    detail: str = ""
