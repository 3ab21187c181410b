"""The numbers that hold in every mode: pickups, scoring, squads, and the skill of each AI pilot."""

from typing import Annotated, Literal

from msgspec import Meta

from game.content.specs.base import Amount, Count, Positive, Share, Spec
from game.content.specs.traits import Traits

PickupKind = Literal["laser", "repair", "shield", "overdrive"]
Bonus = Literal["OPENING", "BANK SHOT", "REAR KILL", "TWO-WAY", "BAITED", "RAMMED", "POINT BLANK"]


class PickupRules(Spec, frozen=True, kw_only=True):
    first_drop: Amount
    drop_every: Annotated[float, Meta(ge=1)]
    life: Positive
    charges: Count
    most_charges: Count
    repair: Amount
    shield: Amount
    overdrive: Amount
    overdrive_fire_rate: Positive
    overdrive_speed: Annotated[float, Meta(ge=1, le=2)]


class ScoreRules(Spec, frozen=True, kw_only=True):
    kills_a_step: Annotated[int, Meta(ge=1)]
    angle_kill: Annotated[int, Meta(ge=1)]
    top_multiplier: Annotated[int, Meta(ge=1)]
    chain_time: Annotated[float, Meta(ge=1)]
    point_blank: Amount
    round_clear: Amount
    life_left: Amount
    bonuses: dict[Bonus, Amount]


class SquadRules(Spec, frozen=True, kw_only=True):
    core_regained: Annotated[float, Meta(gt=0, le=1)]
    partner_toughness: Amount


class HitRules(Spec, frozen=True, kw_only=True):
    unaimed: Annotated[float, Meta(gt=0, le=1)]
    opening: Annotated[float, Meta(ge=1, le=100)]
    off_guard: Annotated[float, Meta(ge=0, le=10)]


class Rules(Spec, frozen=True, kw_only=True):
    """The contents of `assets/rules.toml`, which explains each key."""

    power_up: str
    spare_cannon: str
    autopilot: str
    angles: Traits
    hits: HitRules
    pickups: PickupRules
    score: ScoreRules
    squad: SquadRules


class PilotSpec(Spec, frozen=True, kw_only=True):
    """How well an AI pilot flies. One AI serves every level of skill, and these numbers handicap it."""

    name: str = ""
    script: Literal["fight", "idle", "spin", "circle", "lap"] = "fight"
    reaction: Annotated[float, Meta(ge=0.05, le=0.5)] = 0.25  # How late it sees other units.
    aim_error: Amount = 0.0  # Degrees.
    lead: Share = 1.0  # How much of the needed lead it gives.
    dodge: Share = 0.0  # The chance that it heeds a shot or a warning.
    cunning: Share = 0.0  # The chance that it guards a stripped side, flanks and fetches pickups.
    pace: Share = 1.0  # How much of the hull's speed it dares to use.
    tries: Annotated[int, Meta(ge=0, le=200)] = 0  # Turns that it plays out to plan one. With 0 it only charges.
    key_hold: Amount = 0.0  # If not 0, controls are on or off, and held at least this long.
