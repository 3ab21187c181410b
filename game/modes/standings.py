"""The plain data of the bracket: what a run saves of it, and what the screens are shown."""

from typing import Annotated

from msgspec import Meta, Struct

from game.collision.shapes import Side
from game.content.specs.rivals import STAGES

PLACES = 8  # In a bracket.
FINAL = len(STAGES) - 1  # Stages count from 0. Those after the final are defences of the title.
PLAYERS_PLACE = 0

StageNumber = Annotated[int, Meta(ge=0, le=10_000)]


class Grudge(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A rival who knocked the player out, and what it learned from that duel."""

    rival: str
    stage: StageNumber = 0  # It waits at the same stage of the next bracket.
    side: Side | None = None  # The side of its hull where the player hurt it most, or None if nothing hit it.


class TitleHolder(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A hull and a build that won the Tournament."""

    hull: str
    build: Annotated[tuple[str, ...], Meta(max_length=1000)] = ()


class Past(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """What a run remembers of the runs before it. It is fixed at the start, so the profile cannot change it later."""

    grudge: Grudge | None = None
    holders: tuple[TitleHolder, ...] = ()  # The seats of the last win, which defend the title in the final.


class Standing(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """All that a run saves of its bracket."""

    draw: tuple[str, ...] = ()  # The rivals in places 1 to 7.
    past: Past = Past()
    stage: StageNumber = 0  # The stage of the players' next duel.
    losses: Annotated[int, Meta(ge=0, le=1000)] = 0  # How often they have lost that duel.
    dueling: bool = False  # That duel has begun.


class Contender(Struct, frozen=True, kw_only=True):
    """A rival as it enters one stage."""

    rival: str  # Its name in `Content.rivals`.
    hull: str
    cards: tuple[str, ...]  # In the order in which it took them.
    grudge: bool = False  # It knocked the player out of an earlier run.
    braced: Side | None = None  # The side to which that made it move armor.
    holder: bool = False  # It flies the hull and build of the player's last win.
    first_line: int = 0  # The seed draws where it starts in each list of lines, so that two runs sound different.

    def line(self, lines: tuple[str, ...], later: int = 0) -> str:
        """Returns a line from one of its lists. The duel has the first, so a screen that quotes it takes another."""
        return lines[(self.first_line + later) % len(lines)]


class Bout(Struct, frozen=True, kw_only=True):
    """One pairing of the bracket. Each pair of values has the upper place first."""

    places: tuple[int, int]
    sides: tuple[Contender | None, Contender | None]  # None is the players' side.
    winner: int | None = None  # One of `places`, or None until the stage has been fought.
    upset: bool = False  # The weaker build won.
    taken: str = ""  # The card that a winning rival took from the loser.


class DuelPlan(Struct, frozen=True, kw_only=True):
    """All that is known of a duel before it begins, which is what scouting shows."""

    stage: int
    title: str  # Such as "Semi-final".
    before_round: int  # The round of the boss that follows it, or 0 for a duel on its own.
    arena: str
    rivals: tuple[Contender, ...]  # One for each seat. The first holds the place, and the others are its partners.


class Bracket(Struct, frozen=True, kw_only=True):
    """The bracket as it stands. It gives away no result of a stage that the players have still to fight."""

    stages: tuple[tuple[Bout, ...], ...]  # Four bouts, then two, then one, as far as the pairings are known.
    next_duel: DuelPlan | None  # None if the table of rounds has no boss ahead.


class DuelResult(Struct, frozen=True, kw_only=True):
    """How one try at a duel ended."""

    stage: int
    rivals: tuple[str, ...]
    won: bool
    most_hit: Side | None  # The side through which the players hurt the first rival's core most.
