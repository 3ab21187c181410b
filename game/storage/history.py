"""The runs that the profile remembers."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Struct

from game.modes.setup import Tally

RUNS_KEPT = 50
LONGEST_LIST = 100  # Of a route or a build. An endless run keeps the start of each.


class Leg(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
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
    route: tuple[Leg, ...] = ()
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
