"""The state of a fight, as plain data. Timers count ticks, and lists keep the order of creation.

One thing refers to another by its id, since the other may be destroyed at any time. `state.py` copies and hashes the
whole world, whatever fields are added here.
"""

from dataclasses import dataclass, field
from random import Random

from msgspec import Struct

from game.collision import Box
from game.collision.shapes import Point, Side
from game.content.specs import ArenaSpec, Content, PickupKind, Team, Traits, WallSpec
from game.content.specs.cards import DeviceSpec
from game.content.specs.effects import CardAction, Means, TriggerKind
from game.sim.events import CardEvent, Event
from game.sim.floor import Floor
from game.sim.layout import Layout
from game.sim.roster import Roster
from game.sim.unit import NO_EFFECTS, OWN, Blueprint, Cause, HeldEffects, Unit


@dataclass(slots=True, eq=False)
class Wall:
    """A wall, mirror, piece of cover or turning bar. The field's border and an outline are made of walls too."""

    id: int
    spec: WallSpec
    box: Box
    before: Box
    spin: float  # Radians a tick.
    strength: float
    border: bool = False
    outline: bool = False
    swing: int = 0  # For a panel that has been shot: the ticks until it is at rest again.

    @property
    def is_inner(self) -> bool:
        """Whether the arena lists it among its `walls`."""
        return not (self.border or self.outline)


Body = Unit | Wall


@dataclass(slots=True, eq=False)
class Shot:
    """A bullet in flight. It carries its owner's traits and effects, so it still works after the owner is destroyed."""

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
    effects: HeldEffects = NO_EFFECTS
    cause: Cause = OWN
    straight: int = 0  # Ticks since the muzzle or the last bounce.
    ricochets: int = 0
    bounces: int = 0  # Ricochets and mirrors.
    leaving: int = 0  # The id of the wall or unit that it last bounced off.
    kicked: bool = False  # A bumper has sped it up.
    split: bool = False  # It is one of the two that a prism made.
    pierced: tuple[int, ...] = ()
    counts: bool = True  # Whether a hit would count toward accuracy: it came from a gun and has hit nothing yet.
    spares: int = 0  # A unit that it passes through: the one it burst out of, or that its fan has already hit.
    quarry: Point | None = None  # Where the enemy that it curves toward was, when it last looked.
    homed: int = 0  # Ticks of curving since the muzzle or the last bounce.
    curved: float = 0.0  # The radians by which homing has turned it.
    boosts: tuple[tuple[str, float], ...] = ()  # The damage that cards have added in flight.
    id: int = 0  # `World.add_shot` gives it one. A shot that is only imagined, for an aim line, has none.


@dataclass(slots=True, eq=False)
class Device:
    """Something that a card puts on the field, such as an escort drone or a mine. It is no unit, and has no armor."""

    id: int
    spec: DeviceSpec
    owner: int
    cause: Cause
    point: Point
    angle: float
    velocity: Point = (0.0, 0.0)  # One tick's travel, if it swings.
    age: int = 0
    reload: int = 0
    dark: int = 0  # Ticks until it works again.
    target: int = 0


@dataclass(slots=True, eq=False)
class Burn:
    """A strip of the floor that burns its owner's enemies."""

    start: Point
    end: Point
    half_width: float
    damage: float  # For each second.
    owner: int
    cause: Cause
    life: int = 1  # Its whole lifetime, in ticks.
    left: int = 1


@dataclass(slots=True, eq=False)
class Threat:
    """An action of a rival's card that is marked on the floor, and has yet to go off. See `combat/cards/threats.py`."""

    owner: int
    written: CardAction  # As the card has it.
    action: CardAction  # As it will be performed, with its direction settled.
    cause: Cause
    level: int
    start: Point
    end: Point  # The same as `start` for a circle.
    angle: float
    radius: float  # Of the circle, or half the width of the line.
    duration: int
    left: int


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
    opening: bool = False
    rested: int = 0  # Ticks since the volley before this one.


@dataclass(slots=True, eq=False)
class Pickup:
    """A power-up that lies on the field for `left` more ticks."""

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
    """Everything in one round of a fight. The rules are free functions that change it; see `step.py`."""

    content: Content
    arena: ArenaSpec
    rng: Random
    floor: Floor
    layout: Layout = field(compare=False)  # It follows from `walls`.
    first_id: int  # Ids go on from one round to the next.
    last_id: int
    tick: int = 0
    walls: list[Wall] = field(default_factory=list)
    units: list[Unit] = field(default_factory=list)
    shots: list[Shot] = field(default_factory=list)
    devices: list[Device] = field(default_factory=list)
    burns: list[Burn] = field(default_factory=list)
    threats: list[Threat] = field(default_factory=list)
    last_device_id: int = 0
    last_shot_id: int = 0
    pickups: list[Pickup] = field(default_factory=list)
    arrivals: list[Arrival] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)  # Raised, and not yet taken.
    card_events: list[CardEvent] = field(default_factory=list, compare=False)  # Of the latest tick. No rule reads them.
    triggers: list[Trigger] = field(default_factory=list)  # Waiting for their effects. Empty between ticks.
    effects_run: int = 0  # How many effects have run in this tick, so that a chain of them can be cut off.
    safe_zone: Box | None = None
    goal: Goal | None = None
    ceasefire: bool = False  # The fight is decided, and nothing does damage.
    # The parent of each destroyed unit, by id, so that its shots can still be traced to the boss that launched it.
    parents_of_fallen: dict[int, int] = field(default_factory=dict)
    _roster: Roster = field(default_factory=lambda: Roster([]), compare=False)

    def roster(self) -> Roster:
        """Returns the units sorted by kind. In most ticks nobody comes or goes, and the last answer still holds."""
        if self._roster.units != self.units:
            self._roster = Roster(self.units)
        return self._roster

    def unit(self, unit_id: int) -> Unit | None:
        """Returns the unit with this id, or None if it has been removed."""
        for unit in self.units:
            if unit.id == unit_id:
                return unit
        return None

    def blue_hulls(self) -> list[Unit]:
        """The units of the blue side that a player could be flying."""
        return self.roster().blue_hulls

    def next_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def next_device_id(self) -> int:
        self.last_device_id += 1
        return self.last_device_id

    def add_shot(self, shot: Shot) -> None:
        """Puts a shot in flight. Shots are numbered apart from units, so that firing never changes a unit's id."""
        self.last_shot_id += 1
        shot.id = self.last_shot_id
        self.shots.append(shot)

    def take_events(self) -> list[Event]:
        events, self.events = self.events, []
        return events
