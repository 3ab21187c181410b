"""What goes into a match, what is kept of a run between rounds, and what comes out."""

from typing import Annotated

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from game.content.specs import ArenaSpec, PickupKind, Rarity, Share, Team
from game.modes.standings import Bracket, Past, Standing
from game.modes.tally import CardTally
from game.pilots.controller import PLAYERS

Total = Annotated[int, Meta(ge=0, le=2**53)]

MAX_SEATS = 16  # On each side.
WHOLE_PLATES = (1.0, 1.0, 1.0, 1.0)


class SetupError(ValueError):
    """Raised when a match cannot be played as asked. The message is fit to show to a player."""

    def __init__(self, cause: str, choices: str = "") -> None:
        super().__init__(f"{cause}: choose from {choices}" if choices else cause)
        self.cause = cause  # The message without the choices, which are no help for a saved run.


def is_bot(pilot: str) -> bool:
    """Says whether a pilot is a user's bot, which is named by the path of its file."""
    return pilot.lower().endswith(".py")


class Seat(Struct, frozen=True):
    """One place in a side's line-up: a hull, and the name of the pilot who flies it."""

    hull: str
    pilot: str


class Scorecard(Struct, kw_only=True, forbid_unknown_fields=True):
    """The running totals of the players' side."""

    score: Total = 0
    kills: Total = 0
    shots: Total = 0
    hits: Total = 0
    ticks: Total = 0
    chain: Total = 0  # Kills toward the multiplier.
    bonuses: dict[str, Total] = {}


class Prize(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A pick of cards that a seat is owed."""

    family: str = ""
    rarity: Rarity | None = None
    among: tuple[str, ...] = ()  # If there are any, only these are offered: the cards of a beaten rival.
    reason: str = ""  # The reward that gave it, in words. The pick that every round gives has none.
    rerolled: Total = 0
    passed: tuple[str, ...] = ()  # The cards that the last reroll turned down.


class RoundPlan(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The names and the seed that decide a round. A plan has an encounter or a boss, and never both."""

    number: int
    seed: int  # For what the names leave open: guests, formations and elites.
    arena: str
    encounter: str = ""
    twist: str = ""
    boss: str = ""


class Route(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """One way onward in the Tournament: a round, and the reward for clearing it."""

    plan: RoundPlan
    reward: str = ""
    family: str = ""  # The family that the reward's cards come from.

    @property
    def name(self) -> str:
        """The route as a pick names it, such as "mill/phalanx/blitz/rare"."""
        plan = self.plan
        return "/".join(filter(None, (plan.arena, plan.boss or plan.encounter, plan.twist, self.reward, self.family)))


class Entrant(Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """What one seat keeps from round to round: its cards, its damage and the picks that it is owed."""

    hull: str
    pilot: str
    cards: Annotated[list[str], Meta(max_length=1000)] = field(name="upgrades", default_factory=list)
    core: Share = 1.0
    plates: tuple[Share, Share, Share, Share] = WHOLE_PLATES  # Worn only in a round that was broken off.
    pickups: tuple[PickupKind, ...] = ()  # Those gathered after a round's last kill count in the next.
    meter: Share = 0.0  # The share of the next laser charge that is earned.
    rerolls: Total = 0
    prizes: tuple[Prize, ...] = ()
    tally: dict[str, CardTally] = {}  # By the name of the card or the set bonus.


class Run(Struct, kw_only=True, forbid_unknown_fields=True):
    """A Tournament between two rounds, or at the start of one. It is saved as it is, so a change needs a migration."""

    seed: int
    difficulty: str
    entrants: Annotated[list[Entrant], Meta(min_length=1, max_length=MAX_SEATS)]
    lives: Annotated[int, Meta(ge=1, le=9)]
    cleared: Total = 0  # How many rounds have been won.
    choosing: bool = False  # The next round's route is still to be chosen, and perhaps cards before it.
    wounded: bool = False  # The round was begun before, and cannot be flawless any more.
    tier: Total = 0
    day: Annotated[str, Meta(pattern=r"^([0-9]{4}-[0-9]{2}-[0-9]{2})?$")] = ""  # The UTC date of a daily run.
    locked: tuple[str, ...] = ()  # Fixed at the start, so that an unlock changes no offer that was seen.
    mods: tuple[str, ...] = ()  # It can be continued only with these, and no others.
    route: list[Route] = []  # The routes cleared, and then the one that is being played.
    standing: Standing = Standing()  # In the bracket.
    record: Scorecard


class Setup(Struct, frozen=True, kw_only=True):
    """Everything that is chosen before a match. With the same inputs, the same setup always plays the same way."""

    mode: str = "skirmish"
    blue: tuple[Seat, ...] = ()  # The players' side, in a mode that has only one.
    red: tuple[Seat, ...] = ()
    arena: ArenaSpec | None = None  # None leaves it to the mode.
    difficulty: str = "normal"
    seed: int = 0
    resume: Run | None = None  # Replaces `blue`, `difficulty`, `seed`, `tier`, `day` and `locked`.
    time_limits: bool = False  # For matches that nobody watches, which must end.
    jitter: bool = False  # The seed shifts each start a little, so that pilots with no randomness meet in new ways.
    first_round: int | None = None  # In a run, where to start in place of round 1.
    until: int | None = None  # In a run, clearing this round wins.
    cards: tuple[str, ...] = ()  # What blue's first seat starts with.
    tier: int = 0
    locked: frozenset[str] = frozenset()  # Cards that are never offered.
    day: str = ""  # As in `Run`.
    seed_given: bool = False  # The player chose the seed, so the run must remember no other.
    past: Past = Past()
    # For a duel on its own.
    rivals: tuple[str, ...] = ()  # The seed draws any that are missing.
    stage: int = 0
    rival_cards: tuple[str, ...] = ()  # What the first rival holds, in place of the build that it would draft.

    @property
    def practice(self) -> bool:
        """Whether the match skips rounds, is given cards or has a bot. Practice sets no record and is not saved."""
        has_bot = any(is_bot(seat.pilot) for seat in self.blue + self.red)
        return bool(self.first_round or self.until or self.cards or self.rival_cards or has_bot)

    def new_entrants(self) -> list[Entrant]:
        return [
            Entrant(hull=seat.hull, pilot=seat.pilot, cards=[] if index else list(self.cards))
            for index, seat in enumerate(self.blue)
        ]

    @property
    def blue_seats(self) -> tuple[Seat, ...]:
        """Blue's line-up, which comes from the saved run if there is one."""
        return tuple(Seat(each.hull, each.pilot) for each in self.resume.entrants) if self.resume else self.blue

    @property
    def players(self) -> list[int]:
        """The numbers of the people who take part."""
        return sorted(PLAYERS[seat.pilot] for seat in (*self.blue_seats, *self.red) if seat.pilot in PLAYERS)

    def team_of(self, player: int) -> Team:
        return "red" if any(PLAYERS.get(seat.pilot) == player for seat in self.red) else "blue"

    def again(self, seed: int) -> "Setup":
        """Returns the same match from its very start, with a new seed. A daily run keeps its seed."""
        was = self.resume or self
        fresh = replace(self, blue=self.blue_seats, difficulty=was.difficulty, tier=was.tier, day=was.day, resume=None)
        return replace(fresh, seed=was.seed if was.day else seed, locked=frozenset(was.locked), seed_given=False)


class Outcome(Struct, frozen=True, kw_only=True):
    """How a match ended, with all that the results screen and the player's records need."""

    winner: Team | None  # In a mode with only one side, blue wins by finishing.
    round: int  # The round, wave or bout reached.
    record: Scorecard  # The blue side's.
    killed_by: str  # What last destroyed a blue unit, in words; empty if nothing did.
    advice: str = ""  # After a defeat, what to try next time.
    builds: tuple[tuple[str, ...], ...]  # The cards of each blue seat.
    wins: tuple[int, int] | None  # Blue's and red's, in a match of several bouts.
    seed: int
    last_round: int | None = None  # In a run that has an end.
    verdict: str = ""  # The mode's own words for the result, if it has any.
    detail: str = ""
    run: Run | None = None  # A Tournament as it ended: its hulls, builds, tier, day and route.
    bracket: Bracket | None = None  # That run's.
    ended_by: str = ""  # For a Tournament, in words: the last blow, or "Victory".
    can_go_on: bool = False  # `run` has just been won, and resuming it goes on without end.
