"""What the files in `assets/` describe: frozen data, in seconds, degrees and world units.

A spec's `name` is its table's key or its file's stem. Specs refer to one another by those names.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from game.content.constants import FIELD_HEIGHT, FIELD_WIDTH

Amount = Annotated[float, Meta(ge=0, le=100_000)]
Positive = Annotated[float, Meta(gt=0, le=100_000)]
Share = Annotated[float, Meta(ge=0, le=1)]
Degrees = Annotated[float, Meta(ge=-360, le=360)]
Count = Annotated[int, Meta(ge=0, le=100)]
FieldX = Annotated[float, Meta(ge=0, le=FIELD_WIDTH)]
FieldY = Annotated[float, Meta(ge=0, le=FIELD_HEIGHT)]
HullSize = Annotated[float, Meta(ge=16, le=240)]
WallSize = Annotated[float, Meta(ge=1, le=2000)]

Team = Literal["blue", "red"]
Trigger = Literal["fire", "laser", "dash", "auto"]
Tactic = Literal["duel", "gunship", "strafe", "ram", "snipe", "turret", "advance", "roam", "mend", "mine"]
PickupKind = Literal["laser", "repair", "shield", "overdrive"]
WallKind = Literal["solid", "mirror", "cover"]


class Spec(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class WeaponBase(Spec, tag_field="kind", frozen=True, kw_only=True):
    name: str = ""
    cooldown: Amount
    warning: Amount = 0.0  # Seconds between the trigger and the shot, shown to everyone.
    lock: Amount = 0.0  # The last part of the warning, in which the hull stands still.
    sweep: Amount = 0.0  # Degrees a second that the hull may turn while locked or burning.


class Cannon(WeaponBase, tag="cannon", frozen=True, kw_only=True):
    damage: Positive
    speed: Positive
    reach: Positive = 1500.0
    pellets: Annotated[int, Meta(ge=1, le=36)] = 1
    spacing: Degrees = 0.0  # Between neighbouring pellets.
    destroys_owner: bool = False


class Beam(WeaponBase, tag="beam", frozen=True, kw_only=True):
    damage: Positive  # A second.
    half_width: Positive
    burn: Positive
    both_ways: bool = False
    spares_allies: bool = False
    holds_hull: bool = True


class Launcher(WeaponBase, tag="launcher", frozen=True, kw_only=True):
    unit: str
    limit: Count  # Alive at once for each owner.


class Mender(WeaponBase, tag="mender", frozen=True, kw_only=True):
    repair: Positive  # A second.
    reach: Positive


WeaponSpec = Cannon | Beam | Launcher | Mender


class Mount(Spec, frozen=True, kw_only=True):
    weapon: str
    trigger: Trigger = "fire"
    angle: Degrees = 0.0  # From the heading.
    offset: Annotated[float, Meta(ge=-1, le=1)] = 0.0  # Across the hull: -1 is its left edge, 1 its right.


class Plates(Spec, frozen=True, kw_only=True):
    front: Amount
    right: Amount
    rear: Amount
    left: Amount


class Traits(Spec, frozen=True, kw_only=True):
    """Changes to the basic rules. All are zero by default, and those of a hull and its upgrades add up."""

    pierce: Count = 0  # Units that a shot passes through.
    bounces: Count = 0  # Ricochets beyond the first.
    bank_angle: Amount = 0.0  # Degrees added to the angle under which shots leave walls.
    split: Count = 0  # Extra shots made by a first ricochet.
    seek: Amount = 0.0  # Degrees by which a ricochet bends toward an enemy.
    homing: Amount = 0.0  # Degrees a second by which a shot curves toward an enemy.
    shrapnel: Count = 0  # Shots that burst from a kill.
    slope: Amount = 0.0  # Degrees added to the angle under which shots glance off the plates.
    mirror: Count = 0  # If not 0, an intact front plate returns shots at any angle.
    ram: Amount = 0.0  # Damage done by driving the front plate into an enemy.
    beam_width: Amount = 0.0  # Added to a beam's half-width.
    charges: Count = 0  # Laser charges at the start of each round.
    # The rest are shares added to the base value: 0.25 is a quarter more.
    size: Annotated[float, Meta(ge=-0.5, le=1)] = 0.0
    fire_rate: Annotated[float, Meta(ge=-0.9, le=10)] = 0.0
    damage: Annotated[float, Meta(ge=-0.9, le=10)] = 0.0
    plates: Annotated[float, Meta(ge=-0.9, le=10)] = 0.0
    core: Annotated[float, Meta(ge=-0.9, le=10)] = 0.0
    regrow: Amount = 0.0
    dash_rate: Amount = 0.0


class Phase(Spec, frozen=True, kw_only=True):
    """What a boss turns into once its core falls to `below`. It gets fresh plates."""

    below: Share
    hint: str
    plates: Plates
    mounts: tuple[Mount, ...]
    turn_rate: Amount
    escorts: tuple[str, ...] = ()


class UnitSpec(Spec, frozen=True, kw_only=True):
    name: str = ""
    title: str
    blurb: str = ""
    look: str  # A silhouette in assets/looks.toml.
    length: HullSize
    width: HullSize
    mass: Positive = 1.0
    plates: Plates
    core: Positive
    regrow: Amount = 0.25  # The share of each plate that returns in a second.
    speed: Amount
    agility: Amount = 4.0  # How quickly velocity follows the controls, a second.
    slide: Share = 0.65  # Of `speed`.
    turn_rate: Amount
    dash_speed: Annotated[float, Meta(ge=0, le=1300)] = 0.0
    dash_time: Amount = 0.16
    dash_warning: Amount = 0.0
    dash_cooldown: Amount = 1.5
    mounts: tuple[Mount, ...] = ()
    traits: Traits = Traits()
    phases: tuple[Phase, ...] = ()
    tactic: Tactic = "duel"
    range: Amount = 350.0  # The distance at which an AI pilot likes to fight.
    score: Annotated[int, Meta(ge=0)] = 0
    lifetime: Amount = 0.0  # If not 0, it is removed after this long.
    playable: bool = False  # The menus offer it to players.
    takes_pickups: bool = False  # It also carries the laser that a pickup charges.
    protected: bool = False  # There is always room for it, and its enemies arrive clear of it and within its reach.
    wary: bool = False  # An AI pilot flies it as a person would: it dodges, shoots mines and spares its allies.
    boss: bool = False  # It has a bar of its own on screen, and all that it launched or called falls with it.
    mendable: bool = True  # A mender can repair it.
    hazard: bool = False  # A mine: nobody has to destroy it to win.

    def as_enemy(self) -> "UnitSpec":
        """The same hull with none of a player's privileges."""
        return replace(self, playable=False, takes_pickups=False, protected=False, wary=False)


class UpgradeSpec(Spec, frozen=True, kw_only=True):
    name: str = ""
    title: str
    blurb: str
    icon: str  # A drawing in assets/icons.toml.
    geometric: bool = True  # It changes where shots and hulls go, not only a percentage.
    stack: Annotated[int, Meta(ge=1, le=9)] = 1  # How many times a run may take it.
    traits: Traits = Traits()
    mounts: tuple[Mount, ...] = ()  # The weapon "main" means the hull's own cannon.


class PilotSpec(Spec, frozen=True, kw_only=True):
    name: str = ""
    script: Literal["fight", "idle", "spin"] = "fight"
    reaction: Annotated[float, Meta(ge=0.05, le=0.5)] = 0.25  # How late it sees other units.
    aim_error: Amount = 0.0  # Degrees.
    lead: Share = 1.0  # How much of the needed lead it gives.
    dodge: Share = 0.0  # The chance that it heeds a shot or a warning.
    cunning: Share = 0.0  # The chance that it guards a stripped side, flanks and fetches pickups.
    pace: Share = 1.0  # How much of the hull's speed it dares to use.
    key_hold: Amount = 0.0  # If not 0, controls are on or off, and held at least this long.


class WallSpec(Spec, frozen=True, kw_only=True):
    center: tuple[FieldX, FieldY]
    size: tuple[WallSize, WallSize]
    angle: Degrees = 0.0
    kind: WallKind = "solid"
    spin: Annotated[float, Meta(ge=-90, le=90)] = 0.0  # Degrees a second: a turning bar.
    strength: Positive = 60.0  # The damage that breaks cover.


class SpawnSpec(Spec, frozen=True, kw_only=True):
    at: tuple[FieldX, FieldY]
    angle: Degrees = 0.0


class ArenaSpec(Spec, frozen=True, kw_only=True):
    name: str = ""
    title: str = ""
    blurb: str = ""
    blue: Annotated[tuple[SpawnSpec, ...], Meta(min_length=1, max_length=16)]
    red: Annotated[tuple[SpawnSpec, ...], Meta(min_length=1, max_length=16)]
    walls: Annotated[tuple[WallSpec, ...], Meta(max_length=100)] = ()
    pickups: Annotated[tuple[tuple[FieldX, FieldY], ...], Meta(max_length=16)] | None = None  # None is anywhere.


class RoundSpec(Spec, frozen=True, kw_only=True):
    title: str
    hint: str = ""
    arena: str
    pilot: str
    waves: Annotated[tuple[dict[str, Count], ...], Meta(min_length=1)]  # Each maps unit names to counts.
    pickups: tuple[PickupKind, ...] = ("laser",)
    enemy: Traits = Traits()  # Later enemies keep up with the player's upgrades.


class DifficultySpec(Spec, frozen=True, kw_only=True):
    name: str = ""
    lives: Annotated[int, Meta(ge=1, le=9)]
    enemy: Traits = Traits()
    player: Traits = Traits()
    score: Positive = 1.0


class SurvivalSpec(Spec, frozen=True, kw_only=True):
    arena: str
    first_budget: Positive  # A wave is bought with a budget, at each unit's `score`.
    budget_growth: Amount
    toughening: Amount  # Added to enemy damage and cores with each wave, so that every run ends.
    upgrade_every: Annotated[int, Meta(ge=1)]
    boss_every: Annotated[int, Meta(ge=1)]
    bosses: Annotated[tuple[str, ...], Meta(min_length=1)]
    first_wave: dict[str, Annotated[int, Meta(ge=1)]]  # The wave in which each unit first comes.
    pilots: Annotated[dict[str, Annotated[int, Meta(ge=1)]], Meta(min_length=1)]  # The same, for who flies them.
    largest_wave: Annotated[int, Meta(ge=1)]  # Past this, waves rise in toughness alone.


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
    top_multiplier: Annotated[int, Meta(ge=1)]
    chain_time: Annotated[float, Meta(ge=1)]
    point_blank: Amount
    round_clear: Amount
    life_left: Amount
    bonuses: dict[str, Amount]


class SquadRules(Spec, frozen=True, kw_only=True):
    core_regained: Annotated[float, Meta(gt=0, le=1)]
    partner_toughness: Amount


class Rules(Spec, frozen=True, kw_only=True):
    """`assets/rules.toml` says what each of these means."""

    power_up: str
    shrapnel: str
    autopilot: str
    pickups: PickupRules
    score: ScoreRules
    squad: SquadRules


class Content(Spec, frozen=True, kw_only=True):
    """Everything in `assets/` that the rules read."""

    units: dict[str, UnitSpec]
    weapons: dict[str, WeaponSpec]
    pilots: dict[str, PilotSpec]
    upgrades: dict[str, UpgradeSpec]
    difficulties: dict[str, DifficultySpec]
    arenas: dict[str, ArenaSpec]
    rounds: tuple[RoundSpec, ...]
    survival: SurvivalSpec
    rules: Rules
