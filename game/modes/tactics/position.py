"""A position: how a battle stands between two turns. It is what a saved battle holds.

These records are a file format, which stays when the world's classes change. They name hulls and weapons, and hold what
play has changed, so a saved battle takes its other numbers from the current content. `restoring.py` maps them to a
world and back. A new key needs a default, and a renamed one needs a new version of tactics.json.

Times are in ticks and angles in radians, as in the rules, because a conversion would round and the battle would drift.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from game.collision.shapes import Side
from game.content.constants import MAX_SHOTS
from game.content.specs import Plates, Team
from game.content.specs.base import Amount, Positive
from game.content.specs.missions import MedalFeat
from game.content.specs.orders import Order
from game.content.specs.units import Part
from game.sim.events import Struck
from game.sim.walls import PANEL_LATCH, PANEL_SWING

MOST_TURNS = 200  # The closing boundary and a mission's limit end every battle long before this.
MOST_DRAWS = 200_000  # This keeps loading quick. Past it, a battle goes on with other random numbers.

Number = Annotated[float, Meta(ge=-1e6, le=1e6)]
Pair = tuple[Number, Number]
Whole = Annotated[int, Meta(ge=-(10**7), le=10**7)]
Unsigned = Annotated[int, Meta(ge=0, le=10**7)]
Armor = Annotated[float, Meta(ge=0, le=1e9)]
Sides = tuple[Armor, Armor, Armor, Armor]  # Front, right, rear and left.
TraitChanges = dict[str, Number | bool]  # By the names that mods use.


class _Record(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class BlueprintState(_Record, frozen=True, kw_only=True):
    """What a unit is, whether it flies already or is still to arrive."""

    hull: str
    team: Team
    pilot: str
    seat: Unsigned = 0
    as_enemy: bool = False  # It has none of a player's privileges.
    full_plates: Plates | None = None  # A mission may give these two in place of the hull's.
    full_core: Positive | None = None
    traits: TraitChanges = {}  # Those in which it differs from its hull.
    parent: Unsigned = 0  # The unit that launched or called it.
    bounty: Unsigned = 0
    depth: Unsigned = 0  # How many effects led to it.
    aimed: bool = True
    focus: Pair | None = None  # Where its prey was when its group was sent.
    prey: Unsigned = 0  # The one unit that it was sent after.


class GunState(_Record, frozen=True, kw_only=True):
    stage: Literal["ready", "warning", "burning", "cooling"] = "ready"
    left: Whole = 0
    duration: Annotated[int, Meta(ge=1, le=10**7)] = 1
    remainder: Number = 0.0
    idle: Whole = 0


class DashState(_Record, frozen=True, kw_only=True):
    windup: Whole = 0
    left: Whole = 0
    warned: bool = False
    cooldown: Whole = 0
    remainder: Number = 0.0
    just_begun: bool = False
    start: Pair = (0.0, 0.0)  # The rest are kept only for a hull with effects.
    unfinished: bool = False
    close_call_left: Whole = 0
    dashed_at: Whole | None = None
    recharged_at: Whole | None = None


class HolderState(_Record, frozen=True, kw_only=True):
    """The saved state of a boss, or of any other hull with parts or phases."""

    phase: Unsigned = 0
    turn_rate: Amount  # Lost parts slow it.
    had_parts: bool = False
    vital_parts: Unsigned = 0
    pinned: bool = False


class PartState(_Record, frozen=True, kw_only=True):
    holder: Unsigned
    joint: Part
    turn: Number
    wait: Whole
    offset: Pair
    heading: Number


class FodderState(_Record, frozen=True, kw_only=True):
    heading: Number
    focus: Pair
    last_seen: Pair
    pace: Number
    way: Whole
    lost: Whole


class EffectState(_Record, frozen=True, kw_only=True):
    number: Unsigned  # Its place in the hull's list.
    count: Unsigned
    ready_at: Whole  # By the unit's age.


class UnitState(_Record, frozen=True, kw_only=True):
    id: Annotated[int, Meta(ge=1, le=10**7)]
    blueprint: BlueprintState
    place: Pair
    heading: Number
    velocity: Pair = (0.0, 0.0)
    plates: Sides
    core: Number
    order: Order | None = None  # What it does next if it is told nothing.
    key: bool = False  # The mission's goal is about this unit.
    guns: tuple[GunState, ...] = ()
    dash: DashState = DashState()
    charges: Whole = 0
    meter: Number = 0.0
    age: Unsigned = 0
    since_hit: Unsigned = 0
    since_fired: Unsigned = 0
    volley_at: Whole | None = None  # Its age at the last volley, if it has effects.
    stung_at: Whole | None = None  # The tick in which fodder last burst on it.
    turn_held: Whole = 0
    ram_cooldown: Unsigned = 0
    shield: Unsigned = 0
    overdrive: Unsigned = 0
    banked_at: Whole | None = None
    stunned: Unsigned = 0
    countered: bool = False
    stall: Unsigned = 0
    landed: bool = False
    finishing: Whole = 0
    spin_left: Number = 0.0
    mending: Unsigned = 0
    sealed: tuple[Side, ...] = ()
    shifted_plates: Sides | None = None  # The whole plates of a hull whose plates move round.
    effects: tuple[EffectState, ...] = ()
    escorts_out: Unsigned = 0
    holder: HolderState | None = None
    part: PartState | None = None
    fodder: FodderState | None = None
    throes: Unsigned = 0  # A boss takes a while to blow up.
    fatal_blow: Struck | None = None


class ArrivalState(_Record, frozen=True, kw_only=True):
    blueprint: BlueprintState
    place: Pair
    heading: Number
    duration: Annotated[int, Meta(ge=1, le=10**7)]
    left: Whole
    shield: Unsigned = 0


class ShotState(_Record, frozen=True, kw_only=True):
    id: Unsigned
    weapon: str
    owner: Unsigned
    team: Team
    place: Pair
    travel: Pair  # In one tick.
    damage: Number
    life: Whole
    traits: TraitChanges = {}  # Those in which it differs from its owner, or all that it has if the owner is gone.
    effects_of: str = ""  # The hull whose effects it carries.
    depth: Unsigned = 0
    aimed: bool = True
    straight: Unsigned = 0
    ricochets: Unsigned = 0
    bounces: Unsigned = 0
    leaving: Whole = 0
    kicked: bool = False
    split: bool = False
    pierced: tuple[Whole, ...] = ()
    counts: bool = True
    spares: Unsigned = 0
    quarry: Pair | None = None
    homed: Unsigned = 0
    curved: Number = 0.0
    boosts: tuple[Number, ...] = ()


class DeviceState(_Record, frozen=True, kw_only=True):
    id: Unsigned
    name: str
    owner: Unsigned
    depth: Unsigned
    place: Pair
    heading: Number
    travel: Pair
    age: Unsigned
    reload: Whole
    target: Unsigned
    dark: Whole = 0


class BurnState(_Record, frozen=True, kw_only=True):
    start: Pair
    end: Pair
    half_width: Amount
    damage: Number
    owner: Unsigned
    depth: Unsigned
    aimed: bool = True
    life: Annotated[int, Meta(ge=1, le=10**7)]
    left: Whole


class WallState(_Record, frozen=True, kw_only=True):
    """The saved state of a wall that differs from the arena's file."""

    number: Unsigned  # Its place in the arena's list.
    strength: Amount  # Cover that is broken has none.
    angle: Number = 0.0
    turned_back: bool = False  # A bar reverses when it pins a unit. For a panel, it swings anticlockwise.
    swing: Annotated[int, Meta(ge=0, le=PANEL_LATCH + PANEL_SWING)] | None = None  # None unless a panel is moving.


class Position(_Record, frozen=True, kw_only=True):
    turn: Annotated[int, Meta(ge=1, le=MOST_TURNS)]  # The one to plan.
    units: Annotated[tuple[UnitState, ...], Meta(min_length=1, max_length=1000)]
    last_id: Unsigned
    draws: Annotated[int, Meta(ge=0, le=MOST_DRAWS)] = 0  # How many random numbers the rules have taken from the seed.
    parents_of_fallen: tuple[tuple[Unsigned, Unsigned], ...] = ()  # Each fallen unit that was launched, and by whom.
    squads: tuple[tuple[Unsigned, tuple[Unsigned, ...]], ...] = ()  # Each player, and every unit that they have had.
    feats: tuple[MedalFeat, ...] = ()  # Those of a mission that are earned, or not yet spoiled.
    arrivals: Annotated[tuple[ArrivalState, ...], Meta(max_length=1000)] = ()
    shots: Annotated[tuple[ShotState, ...], Meta(max_length=2 * MAX_SHOTS)] = ()
    walls: tuple[WallState, ...] = ()
    boundary: tuple[Amount, Amount] | None = None  # Half the size of what it has left of the field.
    devices: Annotated[tuple[DeviceState, ...], Meta(max_length=10_000)] = ()
    last_device_id: Unsigned = 0
    last_shot_id: Unsigned = 0
    burns: Annotated[tuple[BurnState, ...], Meta(max_length=10_000)] = ()
