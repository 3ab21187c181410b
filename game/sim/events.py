"""Events say what happened in a tick. Sparks, sound, score and the trace all follow from them.

The rules append events to `World.events`, and `step` returns them. They are frozen plain data, and refer to units by
id (`unit` and `target`), so they stay true after a unit is gone. A class's tag is its name in a trace. Traces are
public and replays store events, so neither a tag nor a field may be renamed.
"""

from typing import Literal

from msgspec import Struct

from game.collision.shapes import Point, Side
from game.content.specs import PickupKind, Team, WallKind

# What stands for a weapon's name when there is no weapon.
RAM = "ram"
BOUNDARY = "boundary"
BLAST, LIGHTNING, BLADE, RAY, REND = "blast", "lightning", "blade", "ray", "rend"  # What cards strike with.

EARLY = "EARLY"  # In `Scored.bonuses`: a wave was called before its time.

# A bank came by way of a wall, a plate or a mirror. A bait came from the target's own side.
HitKind = Literal["front", "flank", "rear", "bank", "bait"]
FlareShape = Literal["blast", "ray", "bolt", "slash", "spark", "gift"]
ChargeSource = HitKind | Literal["glance", "card"]


class _Event(Struct, frozen=True, gc=False, tag_field="event"):
    pass


class Started(_Event, frozen=True, tag="started", omit_defaults=True):
    """The first event of a match. The last three fields are a run's, as it is begun or continued."""

    version: str
    mode: str
    seed: int
    score: int | None = None
    lives: int | None = None
    upgrades: tuple[str, ...] | None = None  # Of blue's first seat.


class Incoming(_Event, frozen=True, tag="incoming"):
    """A spawn marker appeared."""

    team: Team
    point: Point


class Spawned(_Event, frozen=True, tag="spawned"):
    unit: int
    team: Team
    hull: str
    pilot: str
    point: Point
    hazard: bool = False  # A mine or the like, which no round waits for.


class Warned(_Event, frozen=True, tag="warned"):
    """A beam, a sniper's shot, a mine or a rammer's charge (weapon RAM) began its warning."""

    unit: int
    team: Team
    weapon: str
    point: Point
    seconds: float


class Fired(_Event, frozen=True, tag="fired"):
    """A weapon fired. There is one event for a whole volley, and one for a beam when it starts to burn."""

    unit: int
    team: Team
    pilot: str
    weapon: str
    origin: Point
    angle: float
    shots: int  # 0 for a beam or a launcher.


class Ricochet(_Event, frozen=True, tag="ricochet"):
    """A shot bounced off a wall or a plate."""

    unit: int  # The shooter.
    team: Team
    point: Point
    angle: float  # The new direction.
    off_plate: bool
    shot: int = 0  # The shot's id.


class Absorbed(_Event, frozen=True, tag="absorbed"):
    """A shot ended on a wall or a shield."""

    team: Team
    point: Point
    normal: Point
    by_shield: bool


class Struck(_Event, frozen=True, tag="hit"):
    """Armor was lost. `origin` and `angle` are those of the beam's leg, or of the shot's segment in this tick."""

    unit: int  # The shooter; 0 for the closing boundary.
    team: Team  # The target's.
    target: int
    weapon: str  # A weapon's name, RAM or BOUNDARY.
    side: Side
    damage: float  # Plate plus core.
    core_damage: float
    point: Point
    normal: Point
    origin: Point
    angle: float
    length: float  # Of the segment or the leg.
    beam: bool = False
    bounces: int = 0  # Ricochets or mirrors on the way.
    first: bool = False  # A fired shot's first hit, for accuracy.
    card: str = ""  # The card whose gun or effect dealt it.
    kind: HitKind = "front"
    plated: bool = True  # The target's hull has a plate on some side. Fodder has none.
    aimed: bool = True  # The pilot pointed it: see `Cause.aimed`.
    opening: bool = False  # It found the weak side of a stalled enemy, and did many times the damage.
    shot: int = 0  # The id of the shot that dealt it, if one did.

    @property
    def by_angle(self) -> bool:
        """Whether the hit earns the rewards for a good angle. An unaimed one never does, wherever it lands."""
        return self.aimed and (self.opening or self.kind != "front")


class Woke(_Event, frozen=True, tag="woke"):
    """A shot on its thick armor ended an enemy's stall."""

    unit: int
    team: Team
    point: Point


class Caught(_Event, frozen=True, tag="caught"):
    """An enemy was caught off guard and stunned, by a bank in its flank or by a laser as it locked its aim."""

    unit: int
    team: Team
    point: Point
    by: Literal["bank", "laser"]


class CloseCall(_Event, frozen=True, tag="close_call"):
    """A unit that has a card for it dashed clear of an attack at the last moment."""

    unit: int
    team: Team
    point: Point


class Charged(_Event, frozen=True, tag="charged"):
    """Something that happened at `point` added to a unit's laser meter."""

    unit: int
    point: Point
    source: ChargeSource
    amount: float  # 1 is a whole charge.
    charges: int  # How many whole charges this completed.


class Flared(_Event, frozen=True, tag="flared"):
    """A card's effect did something that has no shot to show for it."""

    unit: int
    team: Team
    shape: FlareShape
    points: tuple[Point, ...]  # A centre, or the way from where it started to where it ended.
    size: float  # A blast's radius, or a ray's half-width.
    color: str  # Of the card's family, as "#rrggbb", or empty.


class PlateBroke(_Event, frozen=True, tag="plate_broke"):
    unit: int
    team: Team
    side: Side
    ends: tuple[Point, Point]


class WallStruck(_Event, frozen=True, tag="wall_struck"):
    """A bumper kicked a shot or a hull, a panel was set swinging, or a prism split a shot."""

    wall: int
    kind: WallKind
    point: Point
    team: Team  # Of the shot or the hull.


class CoverBroke(_Event, frozen=True, tag="cover_broke"):
    point: Point
    half_size: Point
    angle: float


class Destroyed(_Event, frozen=True, tag="destroyed"):
    """A unit was removed from the world."""

    unit: int
    team: Team
    hull: str
    point: Point
    blow: Struck | None  # None if it burst by itself, or fell with its boss.
    bounty: int = 0
    boss: bool = False


class PhaseChanged(_Event, frozen=True, tag="phase_changed"):
    unit: int
    team: Team
    point: Point
    phase: int  # A boss starts in phase 0.
    hint: str


class Dashed(_Event, frozen=True, tag="dashed"):
    unit: int
    team: Team
    point: Point
    angle: float
    overheated: bool = False


class Bumped(_Event, frozen=True, tag="bumped"):
    """A unit ran hard into a wall or another unit."""

    unit: int
    point: Point
    speed: float


class PickedUp(_Event, frozen=True, tag="picked_up"):
    unit: int
    kind: PickupKind
    point: Point


class Scored(_Event, frozen=True, tag="scored"):
    points: int
    point: Point
    bonuses: tuple[str, ...]  # Such as "BANK SHOT".


class Announced(_Event, frozen=True, tag="announced"):
    """A banner: a wave, a lesson passed, a gift, a revival."""

    title: str
    detail: str = ""


class RoundStarted(_Event, frozen=True, tag="round_started"):
    """A new world replaced the last one, so nothing may be drawn between the two."""

    number: int
    title: str
    detail: str = ""
    arena: str = ""
    boss: str | None = None


class DuelStarted(_Event, frozen=True, tag="duel_started"):
    """A try at a duel began, in a new world. A duel is not a round, so no `RoundStarted` comes with it."""

    rival: str
    arena: str
    title: str = ""  # Such as "SEMI-FINAL".
    detail: str = ""  # The call signs of the rivals.
    partners: tuple[str, ...] = ()  # The rivals who fly with `rival`, when there are several seats.
    attempt: int = 1


class DuelTurned(_Event, frozen=True, tag="duel_turned"):
    """The middle of a duel has come, and this rival changes the way that it fights."""

    unit: int
    rival: str
    point: Point


class DuelEnded(_Event, frozen=True, tag="duel_ended"):
    rival: str
    winner: Team


class Turn(_Event, frozen=True, tag="turn"):
    """A turn of Tactics starts to play."""

    number: int


class CardTaken(_Event, frozen=True, tag="upgraded"):
    upgrade: str
    offered: tuple[str, ...]
    seat: int = 0


class RoundCleared(_Event, frozen=True, tag="round_cleared"):
    """A Tournament round, a Survival wave or a Versus bout is over."""

    number: int
    title: str


class FinalBlow(_Event, frozen=True, tag="final_blow"):
    """This blow ended a match, a bout or a life, and no player is still fighting: the kill-cam may replay it."""

    blow: Struck
    advice: str = ""  # What the blue side could try next time.


class Ended(_Event, frozen=True, tag="ended"):
    winner: Team | None


# A union, and not the base class, so that msgspec can tell from the tag which one to decode.
Event = (
    Started
    | Incoming
    | Spawned
    | Warned
    | Fired
    | Ricochet
    | Absorbed
    | Struck
    | Woke
    | Caught
    | CloseCall
    | Charged
    | Flared
    | PlateBroke
    | WallStruck
    | CoverBroke
    | Destroyed
    | PhaseChanged
    | Dashed
    | Bumped
    | PickedUp
    | Scored
    | Announced
    | RoundStarted
    | Turn
    | CardTaken
    | RoundCleared
    | FinalBlow
    | Ended
    | DuelStarted
    | DuelTurned
    | DuelEnded
)

NewWorld = RoundStarted | DuelStarted  # Nothing that is drawn or heard carries over one of these.


# The card events below tell the ledger (`game/modes/tally.py`) what the events above leave out. They go to
# `World.card_events`, and so stay out of traces and replays, which they would only make larger.


class ShotHistory(Struct, frozen=True, gc=False):
    """What a shot had been through by the time it hit."""

    damage: float
    boosts: tuple[tuple[str, float], ...]  # The parts of that damage that cards added on the way.
    from_gun: bool  # A gun fired it, and not an effect or a device.
    bounced: bool
    pierced: bool
    curved: float  # Radians, by homing.


class Attacked(Struct, frozen=True, gc=False):
    """A unit, or its shot, damaged an enemy."""

    unit: int
    struck: Struck
    shot: ShotHistory | None  # None unless a shot dealt the damage itself.


class EffectRan(Struct, frozen=True, gc=False):
    unit: int
    card: str


class Prevented(Struct, frozen=True, gc=False):
    """A card's effect or device stopped a shot, or mended plates."""

    unit: int
    card: str
    damage: float


class Deflected(Struct, frozen=True, gc=False):
    """A plate turned a shot that would have hit but for this trait."""

    unit: int
    trait: Literal["slope", "mirror"]
    damage: float


class Regrown(Struct, frozen=True, gc=False):
    unit: int
    armor: float


CardEvent = Attacked | EffectRan | Prevented | Deflected | Regrown
