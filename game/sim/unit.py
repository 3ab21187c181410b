"""A unit and the records that it is made of, as plain data. Timers count ticks."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from msgspec import Struct

from game.collision import Box
from game.collision.shapes import Point, Side
from game.content.specs import CardBase, Mount, Team, Traits, UnitSpec, WeaponSpec
from game.content.specs.effects import Effect, TriggerKind
from game.content.specs.rivals import RivalSpec
from game.content.specs.units import Gait, Part
from game.sim.command import IDLE, Command
from game.sim.events import Struck

LONG_AGO = 10_000

GunStage = Literal["ready", "warning", "burning", "cooling"]


class Cause(Struct, frozen=True, gc=False):
    """Why a gun, a shot, a device or a launched unit exists: the hull had it, or a card made it.

    A cause is handed on to all that the thing goes on to make. So the ledger can name the card behind a hit, a card's
    shots are drawn in its colour, and a chain of effects that set each other off knows when to stop.
    """

    card: str = ""  # Empty for what the hull has by itself.
    depth: int = 0  # How many effects, each set off by the last, led to it.
    color: str = ""  # The colour of the card's family.
    aimed: bool = True  # The pilot pointed it. What finds its own target or covers an area is unaimed.


OWN = Cause()


class HeldEffect(Struct, frozen=True):
    """An effect that a unit has, with the card that gave it."""

    effect: Effect
    card: str
    level: int  # How many times the card is held.
    color: str = ""


class HeldEffects(tuple[HeldEffect, ...]):
    """All the effects that a unit has, in order. A late build has dozens, and a trigger concerns only a few."""

    @cached_property
    def by_trigger(self) -> dict[TriggerKind, list[tuple[int, HeldEffect]]]:
        """The effects that wait for each kind of trigger, each with its place among them all."""
        waiting: dict[TriggerKind, list[tuple[int, HeldEffect]]] = {}
        for place, held in enumerate(self):
            waiting.setdefault(held.effect.trigger, []).append((place, held))
        return waiting


NO_EFFECTS = HeldEffects()


@dataclass(slots=True)
class EffectClock:
    """The progress of an effect that acts only on every so many triggers, or that has a cooldown."""

    count: int = 0
    ready_at: int = 0  # The age that its hull must reach before it acts again.


@dataclass(slots=True, eq=False)
class Gun:
    """A weapon on a unit. It goes from ready, through any warning and burn, to cooling and back."""

    mount: Mount
    weapon: WeaponSpec
    cause: Cause = OWN
    stage: GunStage = "ready"
    left: int = 0  # Ticks until the next stage.
    duration: int = 1
    remainder: float = 0.0  # The part of a tick that rounding left out of its last cooldown.
    idle: int = LONG_AGO  # Ticks for which it has been ready and not fired.

    @property
    def progress(self) -> float:
        return 1 - self.left / self.duration


@dataclass(slots=True, frozen=True)
class Blueprint:
    """The recipe for a unit: its spec, side, pilot and cards. It outlasts the unit, so a player can respawn from it."""

    spec: UnitSpec
    team: Team
    pilot: str
    traits: Traits
    card_mounts: tuple[tuple[str, Mount], ...] = ()  # Each with the name of its card.
    effects: HeldEffects = NO_EFFECTS
    cause: Cause = OWN
    parent: int = 0  # The unit that launched or called it.
    bounty: int = 0  # The score for destroying it.
    focus: Point | None = None  # Where its prey was when its group was sent.
    escorts: tuple[tuple[str, Cause], ...] = ()  # The names of the devices that fly with it.
    cards: tuple[CardBase, ...] = ()  # Its cards and set bonuses, with an entry for each copy.
    seat: int = 0  # Counted from 0 on its side, if it was in the line-up.
    prey: int = 0  # The one unit that it was sent after. With 0 its pilot chooses.
    rival: RivalSpec | None = None  # Who it is, if it has a name and a habit.

    def card_with(self, trait: str) -> str:
        """The name of the first card that gives this trait, or "" if no card does."""
        return next((card.name for card in self.cards if getattr(card.traits, trait) > 0), "")


@dataclass(slots=True, eq=False)
class FodderCourse:
    """The steering state of fodder, which follows a simple pattern and has no pilot."""

    heading: float
    focus: Point  # The middle of its ring.
    last_seen: Point  # Where it was when it last looked for a way round a wall.
    pace: float = 1.0  # The share of its speed.
    way: int = 0  # Its direction round the border: 1 is clockwise, and -1 the other way.
    lost: int = 0  # Ticks in which it has found no way to its goal.


@dataclass(slots=True, eq=False)
class Joint:
    """The link that makes a unit a part of another.

    Its offset and heading are relative to the holder. Those of an orbiting part do not turn when the holder does.
    """

    holder_id: int  # The unit that carries the part.
    spec: Part
    turn: float  # The angle round the holder at which the part belongs.
    wait: int = 0  # Ticks until it unfolds.
    offset: Point = (0.0, 0.0)
    heading: float = 0.0


@dataclass(slots=True, eq=False)
class Dash:
    """Where a unit is in its dash: winding up, dashing, or waiting for the next one."""

    windup: int = 0  # Ticks until a warned dash starts.
    left: int = 0  # Ticks until the dash ends.
    warned: bool = False  # The latest dash was a charge, which is announced, and not a dodge.
    hot: int = 0  # Ticks for which another dash would overheat.
    overheats: int = 0  # How many dashes have overheated since it last cooled.
    just_begun: bool = False  # A dash began in the last tick, even if a wall or a ram has already ended it.
    wait: int = 0  # Ticks until the unit may dash again.
    remainder: float = 0.0  # The part of a tick that rounding left out of `wait`.
    start: Point = (0.0, 0.0)  # Where the last dash began. Only a unit with effects keeps track.


@dataclass(slots=True, eq=False)
class LaserCharge:
    """The laser shots that a unit has in store."""

    charges: int = 0
    meter: float = 0.0  # The share of the next charge that hits from good angles have earned.


@dataclass(slots=True, eq=False)
class UnitStatus:
    """The passing states of a unit, such as power-ups and stuns. A timer at 0 is off."""

    shield: int = 0
    overdrive: int = 0
    stunned: int = 0
    countered: bool = False  # A laser began this opening, so the kill earns no laser back.
    stall: int = 0  # See `combat/stalls.py`.
    finishing: int = 0  # While this runs, whatever destroys it counts as the opening that the pilot has just taken.
    landed: bool = False  # Its latest attack has hurt an enemy.
    spin_left: float = 0.0  # Radians by which a stun has still to spin the unit.
    ram_wait: int = 0  # Ticks until its ram can hurt again.
    banked_at: int = -LONG_AGO  # The tick in which a bank last struck its flank. See `combat/off_guard.py`.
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
    dashed_at: int = -LONG_AGO  # The unit's age when its last dash began.
    recharged_at: int = -LONG_AGO  # The unit's age when its dash was last still recharging.
    close_call_left: int = 0  # Ticks in which its last dash can still earn a close call.
    escorts_out: int = 0  # How many of the blueprint's escorts have been launched.


@dataclass(slots=True, eq=False)
class Unit:
    """Anything that flies and can be destroyed: a player's drone, an enemy, a mine, a boss or one of its parts.

    There are no subclasses, so every rule works on every unit. What only some units need is in the four optional
    records at the end. Each is opened only by the code named beside it, and by what makes, shows or saves a unit. All
    other code asks the properties below.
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
    laser: LaserCharge = field(default_factory=LaserCharge)
    status: UnitStatus = field(default_factory=UnitStatus)

    holder: Holder | None = None  # For `parts/`.
    joint: Joint | None = None  # For `parts/`.
    course: FodderCourse | None = None  # For `motion/fodder.py`.
    card_state: CardState | None = None  # For `combat/cards/`.

    @property
    def is_hazard(self) -> bool:
        """Whether the unit is only something to avoid, such as a mine, and no real opponent."""
        return self.spec.role.hazard

    @property
    def is_fodder(self) -> bool:
        return self.course is not None

    @property
    def is_rival(self) -> bool:
        """Whether it is a rival: a player's hull and cards on the enemy's side, all of whose threats are announced."""
        return self.blueprint.rival is not None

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
        return self.joint.holder_id if self.joint else self.id

    @property
    def holds_parts(self) -> bool:
        """Whether the unit has, or once had, parts."""
        return self.holder is not None and self.holder.has_had_parts

    @property
    def is_pinned(self) -> bool:
        """Whether a weapon on one of its parts holds it still."""
        return self.holder is not None and self.holder.pinned

    @property
    def phase(self) -> int:
        """How many times the unit has changed phase."""
        return self.holder.phase if self.holder else 0

    @property
    def gait(self) -> Gait | None:
        """How a boss moves in its present phase, or None for a unit that an AI pilot flies."""
        if self.holder is None:
            return self.spec.ai.gait
        changes = [phase.gait for phase in self.spec.boss_fight.phases[: self.holder.phase] if phase.gait]
        return changes[-1] if changes else self.spec.ai.gait

    @property
    def effects(self) -> HeldEffects:
        """The effects that are at work. Those of a dying boss are not."""
        return NO_EFFECTS if self.status.throes else self.blueprint.effects

    def after(self, seconds: float) -> Point:
        """Where it will be if it flies straight on."""
        x, y = self.box.center
        return x + self.vx * seconds, y + self.vy * seconds
