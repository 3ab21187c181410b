"""The state of a fight, as plain data. Timers count ticks, and lists keep the order of creation.

One thing refers to another by its id. `state.py` copies and hashes all of it, whatever fields are added here.
"""

from dataclasses import dataclass, field
from random import Random
from typing import Literal

from msgspec import Struct

from game.collision import Box
from game.collision.shapes import Point, Side
from game.content.specs import (
    ArenaSpec,
    CardBase,
    Content,
    Mount,
    PickupKind,
    Team,
    Traits,
    UnitSpec,
    WallSpec,
    WeaponSpec,
)
from game.content.specs.cards import DeviceSpec
from game.content.specs.effects import Effect, Means, TriggerKind
from game.content.specs.parts import Part
from game.sim.command import IDLE, Command
from game.sim.events import CardEvent, Event, Struck
from game.sim.fittings import Fitting
from game.sim.floor import Floor

LONG_AGO = 10_000

Stage = Literal["ready", "warning", "burning", "cooling"]


class Cause(Struct, frozen=True, gc=False):
    """Why a gun, a shot, a device or a launched unit exists: the hull had it, or a card made it.

    A cause is handed on to all that the thing goes on to make. So the ledger can name the card behind a hit, a card's
    shots are drawn in its colour, and a chain of effects that set each other off knows when to stop.
    """

    card: str = ""  # Empty for what the hull has by itself.
    depth: int = 0  # How many effects, each set off by the last, led to it.
    color: str = ""  # Of the card's family, for what is drawn.


OWN = Cause()


class HeldEffect(Struct, frozen=True):
    effect: Effect
    card: str
    level: int  # How many times the card is held.
    color: str = ""


@dataclass(slots=True)
class EffectClock:
    """For an effect that acts on one trigger in several, or rests."""

    count: int = 0
    ready_at: int = 0  # By its hull's age.


@dataclass(slots=True, eq=False)
class Gun:
    mount: Mount
    weapon: WeaponSpec
    cause: Cause = OWN
    stage: Stage = "ready"
    left: int = 0  # Ticks until the next stage.
    duration: int = 1
    remainder: float = 0.0  # The part of a tick that rounding left out of its last cooldown.

    @property
    def progress(self) -> float:
        return 1 - self.left / self.duration


@dataclass(slots=True, frozen=True)
class Blueprint:
    """All that is needed to make a unit."""

    spec: UnitSpec
    team: Team
    pilot: str
    traits: Traits
    card_mounts: tuple[tuple[str, Mount], ...] = ()  # Each with the name of its card.
    effects: tuple[HeldEffect, ...] = ()
    cause: Cause = OWN
    parent: int = 0  # The unit that launched or called it.
    bounty: int = 0
    focus: Point | None = None  # Where its prey was when its group was sent.
    escorts: tuple[tuple[str, Cause], ...] = ()  # The names of the devices that fly with it.
    cards: tuple[CardBase, ...] = ()  # Its cards and set bonuses, with an entry for each copy.
    fittings: tuple[Fitting, ...] = ()
    seat: int = 0  # Counted from 0 on its side, if it was in the line-up.
    prey: int = 0  # The one unit that it was sent after. With 0 its pilot chooses.

    def card_with(self, trait: str) -> str:
        """The name of the first card that gives this trait, or "" if no card does."""
        return next((card.name for card in self.cards if getattr(card.traits, trait) > 0), "")


@dataclass(slots=True, eq=False)
class Course:
    """All that fodder has in place of a pilot."""

    heading: float
    focus: Point  # The middle of its ring.
    last_seen: Point  # Where it was when it last looked for a way round a wall.
    pace: float = 1.0  # The share of its speed.
    way: int = 0  # Round the border: 1 is clockwise.
    lost: int = 0  # Ticks in which it has found no way to its goal.


@dataclass(slots=True, eq=False)
class Joint:
    """What makes a unit a part of another. Its frame is the holder's, or the field's if it orbits."""

    holder: int
    spec: Part
    turn: float  # How far round the holder its place is.
    wait: int = 0  # Ticks until it unfolds.
    offset: Point = (0.0, 0.0)
    heading: float = 0.0


@dataclass(slots=True, eq=False)
class Dash:
    """Where a unit is in its dash: winding up, dashing, or waiting for the next one."""

    windup: int = 0  # Ticks until a warned dash starts.
    left: int = 0  # Ticks until the dash ends.
    just_begun: bool = False  # A dash began in the last tick, even if a wall or a ram has already ended it.
    wait: int = 0  # Ticks until the unit may dash again.
    remainder: float = 0.0  # The part of a tick that rounding left out of `wait`.
    start: Point = (0.0, 0.0)  # Where the last dash began. Only a unit with effects keeps track.


@dataclass(slots=True, eq=False)
class Laser:
    """The laser shots that a unit has in store."""

    charges: int = 0
    meter: float = 0.0  # The share of the next charge that hits from good angles have earned.


@dataclass(slots=True, eq=False)
class Status:
    """The passing states of a unit, such as power-ups and stuns. A timer at 0 is off."""

    shield: int = 0
    overdrive: int = 0
    stunned: int = 0
    spin_left: float = 0.0  # Radians by which a stun has still to spin the unit.
    ram_wait: int = 0  # Ticks until its ram can hurt again.
    stung_at: int = -LONG_AGO  # The tick in which fodder last burst on it.
    mending: int = 0  # The id of the unit that its tether is repairing.
    throes: int = 0  # Ticks since the killing blow. Only a boss and its parts stay that long.


@dataclass(slots=True, eq=False)
class Holder:
    """The extra state of a unit that has grown parts or changed phase, whether it is a boss or not."""

    phase: int = 0  # How many of its spec's phases have begun.
    has_had_parts: bool = False
    vital_parts: int = 0  # How many it had when this phase began.
    pinned: bool = False  # A weapon on one of its parts holds it still.


@dataclass(slots=True, eq=False)
class CardState:
    """The extra state of a unit with effects or escorts, on either side. They come from cards or from its hull."""

    clocks: dict[int, EffectClock] = field(default_factory=dict)  # By the effect's place in `Unit.effects`.
    volley_at: int = -LONG_AGO  # The unit's age at the last volley of its main gun.
    in_dash: bool = False  # The effects have been told of a dash, and not yet of its end.
    escorts_out: int = 0  # How many of the blueprint's escorts have been launched.


@dataclass(slots=True, eq=False)
class Unit:
    """Anything that flies and can be destroyed: a player's drone, an enemy, a mine, a boss or one of its parts.

    There are no subclasses, so every rule works on every unit. What only some units need is in the four optional
    records at the end. Code that only wants to know what kind of unit it has should ask the properties below.
    """

    id: int
    blueprint: Blueprint
    team: Team
    spec: UnitSpec
    traits: Traits
    box: Box
    before: Box  # The box at the start of this tick.
    radius: float = 0.0  # From the centre to a corner.
    vx: float = 0.0
    vy: float = 0.0
    turn_rate: float = 0.0  # Radians a second.
    turn_held: int = 0  # Ticks of turning one way; negative to the left.
    command: Command = IDLE
    guns: list[Gun] = field(default_factory=list)
    plates: list[float] = field(default_factory=list)  # The armor left on each edge, in the order of SIDES.
    full_plates: tuple[float, ...] = ()
    sealed: tuple[Side, ...] = ()  # The edges that cannot be hurt just now.
    core: float = 1.0  # Its health. A hit on an edge with no plate left comes off this.
    full_core: float = 1.0
    fatal_blow: Struck | None = None
    age: int = 0
    since_hit: int = LONG_AGO
    since_fired: int = LONG_AGO

    dash: Dash = field(default_factory=Dash)
    laser: Laser = field(default_factory=Laser)
    status: Status = field(default_factory=Status)

    holder: Holder | None = None  # For `parts/`.
    joint: Joint | None = None  # For `parts/`.
    course: Course | None = None  # For `motion/fodder.py`.
    cards: CardState | None = None  # For `combat/`.

    @property
    def is_fighter(self) -> bool:
        """Whether the unit is a real opponent, which mines and other hazards are not."""
        return not self.spec.role.hazard

    @property
    def is_boss(self) -> bool:
        return self.spec.role.boss

    @property
    def is_part(self) -> bool:
        return self.joint is not None

    @property
    def is_vital_part(self) -> bool:
        """Whether the unit is a part that counts in its boss's bar."""
        return self.joint is not None and self.joint.spec.vital

    @property
    def has_pilot(self) -> bool:
        """Whether commands fly the unit. A part is carried instead, and fodder follows its pattern."""
        return self.joint is None and self.course is None

    @property
    def body_id(self) -> int:
        """The id of the whole that the unit belongs to: its holder's if it is a part, and otherwise its own."""
        return self.joint.holder if self.joint else self.id

    @property
    def holds_parts(self) -> bool:
        """Whether the unit has, or once had, parts."""
        return self.holder is not None and self.holder.has_had_parts

    @property
    def phase(self) -> int:
        """How many times the unit has changed phase."""
        return self.holder.phase if self.holder else 0

    @property
    def effects(self) -> tuple[HeldEffect, ...]:
        """The effects that are at work. Those of a dying boss are not."""
        return () if self.status.throes else self.blueprint.effects

    def after(self, seconds: float) -> Point:
        """Where it will be if it flies straight on."""
        x, y = self.box.center
        return x + self.vx * seconds, y + self.vy * seconds


@dataclass(slots=True, eq=False)
class Wall:
    id: int
    spec: WallSpec
    box: Box
    before: Box
    spin: float  # Radians a tick.
    strength: float
    border: bool = False


Body = Unit | Wall


@dataclass(slots=True, eq=False)
class Shot:
    x: float
    y: float
    dx: float  # One tick's travel.
    dy: float
    owner: int
    team: Team
    weapon: str
    damage: float
    traits: Traits
    life: int  # Ticks.
    effects: tuple[HeldEffect, ...] = ()  # Its owner's, as are its traits.
    cause: Cause = OWN
    straight: int = 0  # Ticks since the muzzle or the last bounce.
    ricochets: int = 0
    bounces: int = 0  # Ricochets and mirrors.
    leaving: int = 0  # The body that it last bounced off.
    pierced: tuple[int, ...] = ()
    counts: bool = True  # Toward accuracy: it came from a muzzle and has hit nothing yet.
    spares: int = 0  # The unit that it burst out of.
    quarry: Point | None = None  # Where the enemy that it curves toward was, when it last looked.
    homed: int = 0  # Ticks of curving since the muzzle or the last bounce.
    curved: float = 0.0  # Radians, by homing.
    boosts: tuple[tuple[str, float], ...] = ()  # The damage that cards have added in flight.
    id: int = 0  # `World.add_shot` gives it one. A shot that is only imagined, for an aim line, has none.


@dataclass(slots=True, eq=False)
class Device:
    id: int
    spec: DeviceSpec
    owner: int
    cause: Cause
    point: Point
    angle: float
    velocity: Point = (0.0, 0.0)  # One tick's travel, if it swings.
    age: int = 0
    reload: int = 0
    target: int = 0


@dataclass(slots=True, eq=False)
class Burn:
    """A strip that burns the owner's enemies."""

    start: Point
    end: Point
    half_width: float
    damage: float  # A second.
    owner: int
    cause: Cause
    life: int = 1
    left: int = 1


Actor = Unit | Shot  # What can set off an effect.


def owner_of(actor: Actor) -> int:
    return actor.id if isinstance(actor, Unit) else actor.owner


@dataclass(slots=True)
class Trigger:
    """Something that has just happened and that a card may react to, such as a hit, a bounce or a dash.

    It holds all that conditions and actions may ask about that moment. Unlike an event, it never leaves the rules: it
    points at live units and shots, and is used up within the tick. See `game/sim/combat/triggers.py`.
    """

    kind: TriggerKind
    actor: Actor
    cause: Cause
    point: Point
    angle: float  # Which way the hull, the shot or the beam was going.
    normal: Point = (0.0, 0.0)  # Of the surface that was met.
    bounces: int = 0
    by: Means | None = None
    target: Unit | None = None
    side: Side | None = None  # Of the target.
    damage: float = 0.0
    weapon: str = ""
    rested: int = 0  # Ticks since the volley before this one.


@dataclass(slots=True, eq=False)
class Pickup:
    kind: PickupKind
    box: Box
    left: int


@dataclass(slots=True, eq=False)
class Arrival:
    """A unit on its way in, shown as a marker."""

    blueprint: Blueprint
    point: Point
    angle: float
    duration: int
    left: int
    shield: int = 0


class Goal(Struct, frozen=True):
    """What the blue side must do to end the round, besides staying alive. Any pilot may steer by it."""

    point: Point
    radius: float
    unit: int = 0  # If not 0, this unit must be destroyed. Otherwise a hull must stay within `radius` of `point`.


@dataclass(slots=True, eq=False)
class World:
    content: Content
    arena: ArenaSpec
    rng: Random
    floor: Floor
    first_id: int  # Ids go on from one round to the next.
    last_id: int
    tick: int = 0
    walls: list[Wall] = field(default_factory=list)
    units: list[Unit] = field(default_factory=list)
    shots: list[Shot] = field(default_factory=list)
    devices: list[Device] = field(default_factory=list)
    burns: list[Burn] = field(default_factory=list)
    last_device_id: int = 0
    last_shot_id: int = 0
    pickups: list[Pickup] = field(default_factory=list)
    arrivals: list[Arrival] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)  # Raised, and not yet taken.
    card_events: list[CardEvent] = field(default_factory=list, compare=False)  # Of the latest tick. No rule reads them.
    triggers: list[Trigger] = field(default_factory=list)  # Waiting for their effects. Empty between ticks.
    effects_run: int = 0  # In this tick.
    safe_zone: Box | None = None
    goal: Goal | None = None
    ceasefire: bool = False  # The fight is decided, and nothing does damage.
    parents_of_fallen: dict[int, int] = field(default_factory=dict)  # By id. What they fired or laid outlives them.

    def unit(self, unit_id: int) -> Unit | None:
        """None once it has been removed."""
        for unit in self.units:
            if unit.id == unit_id:
                return unit
        return None

    def blue_hulls(self) -> list[Unit]:
        """The units of the blue side that a player could be flying."""
        return [unit for unit in self.units if unit.team == "blue" and unit.spec.role.protected]

    def next_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def next_device_id(self) -> int:
        self.last_device_id += 1
        return self.last_device_id

    def add_shot(self, shot: Shot) -> None:
        """Put a shot in flight. Shots are numbered apart from units, so that firing never changes a unit's id."""
        self.last_shot_id += 1
        shot.id = self.last_shot_id
        self.shots.append(shot)

    def take_events(self) -> list[Event]:
        events, self.events = self.events, []
        return events
