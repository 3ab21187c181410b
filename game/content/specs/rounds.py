"""What happens inside a round: how hard it is, its rhythm, who comes, and how its rules may be bent."""

from typing import Annotated, Literal

from msgspec import Meta, field

from game.content.specs.arenas import WallKind, WallSpec
from game.content.specs.base import Amount, Count, Positive, Share, Spec
from game.content.specs.rules import PickupKind
from game.content.specs.traits import Traits
from game.content.specs.units import Formation

GUEST = "guest"  # In a wave, this stands for one of the act's guests, drawn anew for each round.

PositiveCount = Annotated[int, Meta(ge=1, le=100)]
Names = Annotated[tuple[str, ...], Meta(min_length=1)]
Formations = dict[str, Annotated[tuple[Formation, ...], Meta(min_length=1)]]  # Each group of a unit draws one.
Factor = Annotated[float, Meta(ge=0, le=5)]
Budget = Annotated[float, Meta(ge=0, le=1000)]
Mix = Annotated[dict[str, Positive], Meta(min_length=1)]  # Each kind's weight in a wave.


class RoundSpec(Spec, frozen=True, kw_only=True):
    """One row of the table of difficulty. `assets/rounds.toml` explains its keys, and those of acts and pace."""

    act: PositiveCount
    boss: bool = False
    encounters: tuple[str, ...] = ()  # These replace the act's encounters.
    fodder: Budget = 0.0
    plated: Budget = 0.0
    elites: Count = 0
    thin: Amount = 1.0
    pilot: str
    enemy: Traits = Traits()


class ActSpec(Spec, frozen=True, kw_only=True):
    """An act, which is a stretch of rounds with its own arenas and guest enemies."""

    arenas: Names
    guests: Names


class Beat(Spec, frozen=True, kw_only=True):
    """The size and the timing of one wave in a round."""

    size: Positive
    seconds: Annotated[float, Meta(ge=1, le=120)]
    rest: Annotated[float, Meta(ge=0, le=30)] = 0.0


class ParkingSpec(Spec, frozen=True, kw_only=True):
    """The enemy that is sent after a player who stays in one place. Only a mod's rounds ask for it."""

    unit: str = "watcher"
    hint: str = "Watchers burn a drone that keeps to one place. Nothing hurts them"
    within: Positive = 110.0
    after: Positive = 4.0
    every: Positive = 2.5
    from_round: PositiveCount = 3


class PaceSpec(Spec, frozen=True, kw_only=True):
    """The rhythm that all rounds share."""

    beats: Annotated[tuple[Beat, ...], Meta(min_length=1, max_length=12)]
    spread: Share
    largest_group: PositiveCount
    fodder_threat: Positive
    elite_threat: Positive
    threat: dict[str, Amount] = field(default_factory=dict)
    formations: Formations = field(default_factory=dict)
    early_points: Amount
    crowd: PositiveCount
    rout: Amount
    rout_seconds: Amount
    pickups: Annotated[tuple[PickupKind, ...], Meta(min_length=1)]
    twists_from: PositiveCount
    endless_growth: Amount
    endless_toughening: Amount
    parking: ParkingSpec | None = None


class EncounterSpec(Spec, frozen=True, kw_only=True):
    """Which enemies come in a round, wave by wave. The round's row says how many."""

    name: str = ""
    title: str
    hint: str
    act: PositiveCount
    from_round: PositiveCount = 1
    waves: Annotated[tuple[Mix, ...], Meta(min_length=1)]
    formations: Formations = field(default_factory=dict)  # These replace a unit's usual formations.
    fodder: Factor = 1.0
    plated: Factor = 1.0


class GoalSpec(Spec, frozen=True, kw_only=True):
    """A task that a twist adds to a round: to hold zones, or to hunt targets."""

    kind: Literal["hold", "hunt"]
    count: PositiveCount  # How many zones or targets come, one after another.
    label: str  # Shown with the `points` for each.
    points: Amount = 0.0
    pause: Amount = 0.0  # Seconds before each.
    seconds: Positive = 10.0  # How long each zone must be held.
    radius: Annotated[float, Meta(ge=60, le=300)] = 130.0
    unit: str = ""  # What is hunted.


class TwistSpec(Spec, frozen=True, kw_only=True):
    """A change to the rules for one round. `assets/twists.toml` explains its keys."""

    name: str = ""
    title: str
    hint: str
    icon: str
    risk: Annotated[int, Meta(ge=1, le=3)]
    from_round: PositiveCount = 1
    fodder: Factor = 1.0
    plated: Factor = 1.0
    pairs: bool = False
    elites: Count = 0
    clock: Annotated[float, Meta(ge=0.25, le=4)] = 1.0
    enemy: Traits = Traits()
    each_wave: dict[str, Count] = field(default_factory=dict)
    walls: tuple[WallSpec, ...] = ()
    scatter: tuple[WallSpec, ...] = ()
    lining: WallKind | None = None
    walls_become: WallKind | None = None
    goal: GoalSpec | None = None
