"""What happens inside a round: how hard it is, its rhythm, who comes, and how its rules may be bent."""

from typing import Annotated, Literal

from msgspec import Meta, field

from game.content.specs.arenas import WallKind, WallSpec
from game.content.specs.base import Amount, Count, Positive, Share, Spec
from game.content.specs.enemies import Formation
from game.content.specs.rules import PickupKind
from game.content.specs.traits import Traits

GUEST = "guest"  # In a wave, this stands for one of the act's guests, drawn anew for each round.

Number = Annotated[int, Meta(ge=1, le=100)]
Names = Annotated[tuple[str, ...], Meta(min_length=1)]
Formations = dict[str, Annotated[tuple[Formation, ...], Meta(min_length=1)]]  # By unit: the seed picks one a group.
Factor = Annotated[float, Meta(ge=0, le=5)]
Budget = Annotated[float, Meta(ge=0, le=1000)]
Mix = Annotated[dict[str, Positive], Meta(min_length=1)]  # Each kind's weight in a wave.


class RoundSpec(Spec, frozen=True, kw_only=True):
    """One row of the table of difficulty. `assets/rounds.toml` says what each key of these first specs means."""

    act: Number
    boss: bool = False
    encounters: tuple[str, ...] = ()  # In place of the act's.
    fodder: Budget = 0.0
    plated: Budget = 0.0
    elites: Count = 0
    thin: Amount = 1.0
    pilot: str
    enemy: Traits = Traits()


class ActSpec(Spec, frozen=True, kw_only=True):
    arenas: Names
    guests: Names


class Beat(Spec, frozen=True, kw_only=True):
    size: Positive
    seconds: Annotated[float, Meta(ge=1, le=120)]
    rest: Annotated[float, Meta(ge=0, le=30)] = 0.0


class ParkingSpec(Spec, frozen=True, kw_only=True):
    unit: str
    hint: str
    within: Positive
    after: Positive
    every: Positive
    from_round: Number


class PaceSpec(Spec, frozen=True, kw_only=True):
    beats: Annotated[tuple[Beat, ...], Meta(min_length=1, max_length=12)]
    spread: Share
    largest_group: Number
    fodder_threat: Positive
    elite_threat: Positive
    threat: dict[str, Amount] = field(default_factory=dict)
    formations: Formations = field(default_factory=dict)
    early_points: Amount
    crowd: Number
    rout: Amount
    rout_seconds: Amount
    pickups: Annotated[tuple[PickupKind, ...], Meta(min_length=1)]
    twists_from: Number
    endless_growth: Amount
    endless_toughening: Amount
    parking: ParkingSpec | None = None


class EncounterSpec(Spec, frozen=True, kw_only=True):
    name: str = ""
    title: str
    hint: str
    act: Number
    from_round: Number = 1
    waves: Annotated[tuple[Mix, ...], Meta(min_length=1)]
    formations: Formations = field(default_factory=dict)  # In place of a kind's usual ones.
    fodder: Factor = 1.0
    plated: Factor = 1.0


class GoalSpec(Spec, frozen=True, kw_only=True):
    kind: Literal["hold", "hunt"]
    count: Number  # Zones or targets, one after another.
    label: str  # Shown with the `points` for each.
    points: Amount = 0.0
    pause: Amount = 0.0  # Seconds before each.
    seconds: Positive = 10.0  # To hold each zone.
    radius: Annotated[float, Meta(ge=60, le=300)] = 130.0
    unit: str = ""  # What is hunted.


class TwistSpec(Spec, frozen=True, kw_only=True):
    """`assets/twists.toml` says what each key means."""

    name: str = ""
    title: str
    hint: str
    icon: str
    risk: Annotated[int, Meta(ge=1, le=3)]
    from_round: Number = 1
    fodder: Factor = 1.0
    plated: Factor = 1.0
    elites: Count = 0
    clock: Annotated[float, Meta(ge=0.25, le=4)] = 1.0
    enemy: Traits = Traits()
    each_wave: dict[str, Count] = field(default_factory=dict)
    walls: tuple[WallSpec, ...] = ()
    scatter: tuple[WallSpec, ...] = ()
    walls_become: WallKind | None = None
    goal: GoalSpec | None = None
