"""The rivals of the Tournament, their habits, and the duels in which they are met."""

from typing import Annotated, Literal

from msgspec import Meta

from game.content.specs.art import Tint
from game.content.specs.base import Amount, Positive, Spec
from game.content.specs.effects import Seconds
from game.content.specs.rules import PickupKind
from game.content.specs.traits import Traits
from game.content.specs.units import ArrivalStyle, Plates

STAGES = ("Quarter-final", "Semi-final", "Final")
FEWEST_RIVALS = 7  # With the player they fill a bracket.
CHAMPION = "champion"  # The name under which the player's last winner returns.
HOSTILE = "threat"  # In place of a family's colour, on all that a rival's cards make.

Line = Annotated[str, Meta(min_length=1, max_length=60)]
SomeLines = Annotated[tuple[Line, ...], Meta(min_length=1)]
HabitKind = Literal[
    "orbit", "bank", "hunker", "bait", "flinch", "pounce", "snipe", "joust", "mirror", "perch", "greed", "spin"
]


class Habit(Spec, frozen=True, kw_only=True):
    """The way of flying that gives a rival away. `game/pilots/ai/duels/habits.py` describes each kind."""

    kind: HabitKind
    range: Positive = 300.0  # The distance at which it likes to fight.
    near: Positive = 200.0  # The distance that its cue depends on, for the kinds that have one.
    way: Literal["left", "right"] = "left"  # The side that it favours.
    patience: Seconds = 0.5  # For how long it withstands its cue.
    stall: Annotated[float, Meta(ge=0.5, le=10)] = 2.6  # For how long it stalls, for any reason.
    rest: Seconds = 2.0  # For how long afterwards it is on its guard.
    dodges: bool = True  # It slips aside under fire.

    @property
    def sign(self) -> int:
        """Its `way` as the sign of an angle."""
        return -1 if self.way == "left" else 1


class Lines(Spec, frozen=True, kw_only=True):
    """What a rival says. It has a few lines for each moment, and takes them in turn."""

    entrance: SomeLines
    taunt: tuple[Line, ...] = ()  # It has taken a bar from a player. Each is said once in a duel at most.
    turn: SomeLines  # Half of its core is gone.
    last: tuple[Line, ...] = ()  # It is down to its last bar. With none, it takes a line of `turn`.
    won: SomeLines  # It has won the duel.
    lost: SomeLines
    back: SomeLines  # In place of `entrance`, if it knocked the player out of the last run.


class RivalSpec(Spec, frozen=True, kw_only=True):
    """A drone with a name, which drafts a build and meets the player in a duel: one table of rivals.toml."""

    name: str = ""
    title: Annotated[str, Meta(min_length=1, max_length=16)]  # Its call sign.
    emblem: str  # An icon in assets/icons.toml.
    tint: Tint = "red"
    arrival: ArrivalStyle = "swoop"  # How it is shown coming in.
    hull: str
    look: str = ""  # A silhouette in assets/looks.toml. Without one it looks like its hull.
    family: str  # The family of cards that it likes best.
    habit: Habit
    traits: Traits = Traits()  # What its habit needs, such as a ram.
    recharge: Seconds = 0.0  # If not 0, it gains a laser charge this often.
    drop_every: Annotated[float, Meta(ge=1, le=60)] | None = None  # Seconds between pickups in its duels.
    scouting: Annotated[str, Meta(min_length=1, max_length=140)]  # What the habit is, and how to punish it.
    lines: Lines


class StageSpec(Spec, frozen=True, kw_only=True):
    """How hard one of the three duels is."""

    cards: Annotated[int, Meta(ge=0, le=100)]  # How many a rival has drafted by then.
    points: Annotated[int, Meta(ge=0, le=1_000_000)]  # For winning it.
    pilot: str  # How well the rival flies.
    bars: Annotated[int, Meta(ge=4, le=12)]  # Of the rival's core. Each takes one opening.
    strength: Annotated[float, Meta(ge=0.05, le=10)]  # At 2, a hit costs the players twice as much of their armor.
    rival: Traits = Traits()  # Added to those that every rival has.


class LaserSpec(Spec, frozen=True, kw_only=True):
    """How every beam is timed in a rival's hands. The keys are those of a weapon."""

    warning: Annotated[float, Meta(ge=0.3, le=5)]
    lock: Seconds
    sweep: Annotated[float, Meta(ge=0, le=90)]  # Only if its build makes the beam burn longer.


class ChampionSpec(Spec, frozen=True, kw_only=True):
    """What the player's last winner needs, besides its hull and its build, to come back as a rival."""

    title: Annotated[str, Meta(min_length=1, max_length=16)]
    emblem: str
    tint: Tint
    arrival: ArrivalStyle = "crown"
    traits: Traits = Traits()
    lines: Lines


class DuelsSpec(Spec, frozen=True, kw_only=True):
    """The contents of `assets/duels.toml`."""

    arenas: Annotated[tuple[str, ...], Meta(min_length=1)]
    supplies: tuple[PickupKind, ...]
    closes_from: Annotated[float, Meta(ge=1, le=200)]
    closes_in: Annotated[float, Meta(ge=1, le=60)]
    defence_toughening: Amount
    stages: tuple[StageSpec, StageSpec, StageSpec]
    champion: ChampionSpec
    rival: Traits  # Added to each rival's hull.
    player: Traits  # Added to each hull on the player's side.
    bar: Positive  # One bar of a rival's core, and its plates, before its hull's bulk and its cards are counted.
    plates: Plates
    regrow: Amount  # The share of each of its plates that returns in a second.
    laser: LaserSpec
    charge_warning: Annotated[float, Meta(ge=0.3, le=5)]
    second_wind: tuple[PickupKind, ...]  # What a rival gains at the turn.
