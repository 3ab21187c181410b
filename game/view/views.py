"""The records of a snapshot: all that is visible after a tick, as immutable plain data.

Angles are radians, and shares run from 0 to 1. Replays store these records by the names of their fields. A new field
with a default needs nothing more, but renaming or moving a field needs a migration in `storage/replays`.
"""

import struct
from collections.abc import Iterable, Iterator
from typing import Literal

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from game.collision.shapes import Point, Side
from game.content.specs import PickupKind, Team, WallKind
from game.content.specs.art import Tint
from game.content.specs.cards import DeviceShape
from game.content.specs.units import ArrivalStyle
from game.sim.events import Destroyed, Event, HitKind

DuelPhase = Literal["entrance", "fight", "turned", "closing", "won", "lost"]  # The players win or lose.

LOW_CORE = 0.35  # Below this share of its core, the picture and the sound warn of a unit's end.

_SHOT_ROW = struct.Struct("<4dqdqqqqq")  # Little-endian everywhere, so that a stored snapshot reads the same anywhere.
_SHOT_COLUMNS = np.dtype(
    [
        ("tip", "<c16"),
        ("step", "<c16"),
        ("red", "<i8"),
        ("damage", "<f8"),
        ("straight", "<i8"),
        ("banked", "<i8"),
        ("look", "<i8"),
        ("player", "<i8"),
        ("id", "<i8"),
    ]
)
pack_shot = _SHOT_ROW.pack


class View(Struct, frozen=True, gc=False):
    """The base of every record. A view holds no cycles, so the garbage collector need not track it."""


class Tells(View, frozen=True):
    """What a common enemy shows of itself. Players' hulls, bosses and mines have none."""

    fodder: bool = False
    elite: str = ""  # The kind of elite that it is, which also names its icon.
    mirrors: tuple[int, ...] = ()  # Plates that return shots, by their place in `plates`.
    recovering: bool = False  # It is stalled or stunned, and so gives an opening.
    shift: float | None = None  # For plates that move round the hull: how near the next move is, as a share.
    stalls: bool = False  # It gives openings, so its weak side is worth little while it is alert.
    left: float = 0.0  # The share of its opening that is left.
    shaken: float = 0.0  # After one bank in its flank: the share that is left of the time for a second.
    counterable: bool = False  # The laser would counter it now.


class MuzzleView(View, frozen=True):
    """A gun that is about to fire, and has no sight line."""

    x: float
    y: float
    angle: float
    pellets: int
    spread: float  # Between neighbouring pellets.
    progress: float


class BossView(View, frozen=True):
    """What the HUD shows of a boss."""

    health: float = 1.0  # The share that is left of the whole boss, with all its parts and phases.
    phase: int = 0  # Counted from 0.
    phases: int = 1
    hint: str = ""  # How to beat the boss in this phase.
    open_sides: tuple[int, ...] = ()  # The sides that can be hurt just now. 0 is the front.
    arrival: ArrivalStyle = "build"  # With `billing`, how its entrance is shown.
    billing: str = ""


class PartView(View, frozen=True):
    """How a unit is attached to a larger one, as a turret is to a boss."""

    holder: int  # The id of the larger unit.
    joint: str = "rigid"  # Or "orbiting" or "trailing".
    open_sides: tuple[int, ...] = ()  # As for a boss. Only a vital part has any.


class Gauges(View, frozen=True):
    """The bars of a pilot's HUD, each as the share that has filled."""

    dash: float = 1.0
    beam: float | None = None  # None if the hull has no beam of its own.
    laser: float | None = None  # Toward the next laser charge. None if the hull cannot carry the laser.
    core_bars: int = 0  # In a duel the core is cut into bars, and no blow takes more than one.


class PowerUps(View, frozen=True):
    """What a unit has gained from pickups."""

    charges: int = 0  # Of the laser.
    shield: float = 0.0  # Seconds left.
    overdrive: float = 0.0  # Seconds left.


AttachmentKind = Literal["gun", "laser", "plate", "lance", "slab", "capstone", "set", "card"]


class Attachment(View, frozen=True):
    """Something that is drawn on a hull to show a card, such as an extra barrel or a layer of armor."""

    kind: AttachmentKind  # "card" stands for any card that is none of the others.
    card: str
    color: str  # The colour of the card's family, as "#rrggbb". It is empty if the card has no family.
    level: int = 1  # How many times the card is held.
    angle: float = 0.0  # A gun's direction, in degrees from the heading.
    offset: float = 0.0  # A gun's place across the hull, from -1 to 1.


class Gear(View, frozen=True):
    """What is mounted on a hull besides its plates."""

    mirror: bool = False  # The front plate is a mirror while it is intact.
    ram: bool = False
    attachments: tuple[Attachment, ...] = ()


NO_GAUGES, NO_POWER_UPS, NO_GEAR = Gauges(), PowerUps(), Gear()


class UnitView(View, frozen=True):
    """A unit as it is drawn. Every unit has the fields without a default, and most have little else."""

    id: int
    team: Team
    player: int  # 1 or 2; 0 for AI.
    title: str
    look: str  # The name of its drawing.
    x: float
    y: float
    angle: float
    half_length: float
    half_width: float
    plates: tuple[float, ...]  # Armor left on the front, right, rear and left. A fighter's full front is 50.
    full_plates: tuple[float, ...]  # 0 where the hull has no plate.
    core: float  # Share left.
    thrust: float
    slide: float
    dashing: bool
    since_fired: int  # Ticks.
    since_hit: int

    tells: Tells | None = None
    boss: BossView | None = None
    part: PartView | None = None
    gauges: Gauges = NO_GAUGES
    power_ups: PowerUps = NO_POWER_UPS
    gear: Gear = NO_GEAR
    muzzles: tuple[MuzzleView, ...] = ()
    mending: Point | None = None  # Where its repair tether ends.
    stunned: bool = False
    phase: int = 0  # It sparks more with each phase, whether it is a boss or not.

    @property
    def open_sides(self) -> tuple[int, ...]:
        record = self.boss or self.part
        return record.open_sides if record else ()

    @property
    def core_is_low(self) -> bool:
        return self.core < LOW_CORE

    @property
    def is_stalled(self) -> bool:
        """Whether it gives an opening just now. A stun counts as a stall."""
        return self.tells is not None and self.tells.recovering

    @property
    def is_fodder(self) -> bool:
        return self.tells is not None and self.tells.fodder and not self.player


class ShotView(View, frozen=True):
    """One shot. Its tip is at (x, y), and (dx, dy) is how far it travels in a tick."""

    x: float
    y: float
    dx: float
    dy: float
    team: Team
    damage: float
    straight: int  # Ticks since its muzzle or its last bounce: a trail may reach back no further.
    banked: bool = False  # A bounce has made it hit harder.
    look: int = 0  # The colour and form of a card family, from `card_looks.look_number`. 0 is the team's plain shot.
    player: int = 0  # The player whose hull fired it: 1 or 2, or 0 for AI.
    id: int = 0  # The same in every tick of the shot's flight. It is 0 in a replay that has no ids.


class ShotTable(View, frozen=True):
    """All the shots, packed as rows of bytes so that NumPy can draw and store a thousand of them at once."""

    packed: bytes = b""

    @classmethod
    def of(cls, shots: Iterable[ShotView]) -> "ShotTable":
        rows = [
            pack_shot(s.x, s.y, s.dx, s.dy, s.team == "red", s.damage, s.straight, s.banked, s.look, s.player, s.id)
            for s in shots
        ]
        return cls(b"".join(rows))

    @property
    def columns(self) -> NDArray[np.void]:
        """The table as a NumPy array with named columns. `tip` and `step` are x + y * 1j, and `red` is 0 or 1."""
        return np.frombuffer(self.packed, _SHOT_COLUMNS)

    def __len__(self) -> int:
        return len(self.packed) // _SHOT_ROW.size

    def __iter__(self) -> Iterator[ShotView]:
        for x, y, dx, dy, red, damage, straight, banked, *rest in _SHOT_ROW.iter_unpack(self.packed):
            yield ShotView(x, y, dx, dy, "red" if red else "blue", damage, straight, bool(banked), *rest)


class LaneView(View, frozen=True):
    """A part of a beam's width, between the emitter or a mirror and the face of a wall that stops it."""

    outline: tuple[Point, ...]  # Four corners: out along the `low` edge, and back along the `high` one.
    low: float  # How far each edge is to the right of the centre line, as the beam left its emitter.
    high: float


class BeamView(View, frozen=True):
    """A laser beam that is burning."""

    unit: int
    team: Team
    weapon: str
    path: tuple[Point, ...]  # The centre line: from the emitter, through each mirror, to where it stops.
    half_width: float
    progress: float
    lanes: tuple[LaneView, ...]  # They cover all that it burns. A fork off a prism has none: see the view before.


class WarningView(View, frozen=True):
    """A line that shows where an attack is about to go."""

    unit: int
    team: Team
    # "burst" is a mine about to go off. "armed" is the laser power-up, whose line shows while it has a charge.
    # A cannon with several pellets has a "fan" line for each. A "launch" leads to where a unit will be put out.
    kind: Literal["beam", "armed", "shot", "fan", "ram", "burst", "launch"]
    path: tuple[Point, ...]
    progress: float
    locked: bool  # The attacker has stopped following its target.
    # The outlines of the floor that a locked or burning beam can still sweep, directly and by way of mirrors.
    wedges: tuple[tuple[Point, ...], ...] = ()
    targets: tuple[int, ...] = ()  # The enemies that an armed laser would reach if it were fired now.


class AimView(View, frozen=True):
    """A player's aim line: where a shot would go if it were fired now."""

    unit: int
    team: Team
    path: tuple[Point, ...]  # From the muzzle to the end of the first bounce. It has more points where it curves.
    on_target: bool
    bounce: Point | None = None
    kind: HitKind | None = None  # The hit that the shot would make, if the line ends on an enemy.
    target: int = 0
    side: Side = "front"
    opening: bool = False  # The shot would take an opening.
    wakes: bool = False  # The shot, or another pellet of its volley, would wake a stalled enemy.


class DeviceView(View, frozen=True):
    """An escort, a sentry or a mine that a card has put on the field."""

    id: int
    shape: DeviceShape
    point: Point
    angle: float
    radius: float
    fuse: float  # How near an enemy must come to set it off, if it is a mine.
    seconds_left: float | None
    color: str  # The colour of the card's family, as "#rrggbb", or empty.
    dark: float = 0.0  # The share that is left of the time in which it does nothing.


class BurnView(View, frozen=True):
    """A burning strip that a card has left on the floor."""

    start: Point
    end: Point
    half_width: float
    left: float  # The share of its time that is left.
    color: str


class WallView(View, frozen=True):
    id: int
    kind: WallKind
    x: float
    y: float
    angle: float
    half_length: float
    half_width: float
    turning: bool  # It is a bar, or a panel even at rest.
    strength: float  # Share left; 1 unless it is cover.


class PickupView(View, frozen=True):
    kind: PickupKind
    x: float
    y: float
    half_size: float
    seconds_left: float


class MarkerView(View, frozen=True):
    """A ring on the floor that marks a place, such as where an enemy is about to arrive."""

    kind: Literal["spawn", "goal", "revive", "zone", "quarry", "straggler"]
    team: Team
    x: float
    y: float
    radius: float
    progress: float
    heading: float | None = None  # Which way arriving fodder will set off.


class LureView(View, frozen=True):
    """A mirror that beats a boss: a place to stand so that its beam comes back, or a point to bank a shot off."""

    kind: Literal["stand", "aim"]
    point: Point
    facing: float  # Straight out of the mirror.
    boss: Point


class TwistView(View, frozen=True):
    """The special rule of a round, as the HUD shows it."""

    title: str
    icon: str
    done: float = 0.0  # How many of the goal's tasks are done, with a fraction for the present one.
    tasks: int = 0  # 0 for a twist that leaves the goal alone.


class RivalView(View, frozen=True):
    """A rival in a duel. It stays in the list after its unit is destroyed."""

    unit: int
    rival: str  # Its name in the content, which a replay made with a mod may not find.
    call_sign: str
    core: float
    line: str = ""  # What it is saying just now, if anything.
    core_bars: int = 0
    emblem: str = ""
    tint: Tint = "red"
    arrival: ArrivalStyle = "swoop"


class DuelView(View, frozen=True):
    """A duel, as the HUD shows it."""

    phase: DuelPhase
    rivals: tuple[RivalView, ...]
    attempt: int = 1
    closes_in: int = 0  # Whole seconds until the boundary starts to close.


class Status(View, frozen=True):
    """What a mode shows in the HUD."""

    title: str = ""  # "ROUND 4/12"
    prompt: str = ""  # A lesson. {thrust} {brake} {turn} {slide} {fire} {laser} {dash} stand for the player's keys.
    twin_stick_prompt: str = ""  # Replaces `prompt` for twin-stick controls. It may use {move} and {aim}.
    score: int | None = None
    multiplier: int = 1
    multiplier_left: float = 0.0  # Share of the time until it drops.
    lives: int | None = None
    wins: tuple[int, int] | None = None  # Versus: blue, red.
    wins_needed: int = 0
    waves: tuple[int, int] | None = None  # How many waves of the round have begun, and how many it has.
    wave_progress: float = 1.0  # The share of the present wave's time that has passed.
    stragglers: int = 0  # Seconds until the last few enemies are routed; 0 until that is counted.
    twist: TwistView | None = None
    act: int = 0  # The third of the Tournament, 0 to 2, for the palette.
    markers: tuple[MarkerView, ...] = ()
    duel: DuelView | None = None


class Snapshot(View, frozen=True):
    """Everything that is needed to draw one tick and to play its sounds."""

    tick: int
    units: tuple[UnitView, ...]
    shots: ShotTable
    beams: tuple[BeamView, ...]
    warnings: tuple[WarningView, ...]
    aims: tuple[AimView, ...]
    walls: tuple[WallView, ...]  # The inner walls, without the field's border or the walls of the outline.
    pickups: tuple[PickupView, ...]
    markers: tuple[MarkerView, ...]  # Spawn markers; a mode's own are in `status`.
    safe_zone: tuple[float, float, float, float] | None  # Left, top, right, bottom of a closing boundary.
    status: Status
    events: tuple[Event, ...]
    lures: tuple[LureView, ...] = ()
    devices: tuple[DeviceView, ...] = ()
    burns: tuple[BurnView, ...] = ()
    outline: tuple[Point, ...] = ()  # The arena's corners, clockwise. It is empty if the arena fills the field.
    venue: str = ""  # It is empty if the arena names none.
    arena: str = ""  # Its name, by which its crest is found.

    @property
    def boss(self) -> UnitView | None:
        """The boss that the HUD shows. Where there are two, it is the first."""
        return next((unit for unit in self.units if unit.boss), None)

    @property
    def boss_health(self) -> float | None:
        return next((unit.boss.health for unit in self.units if unit.boss), None)

    @property
    def set_piece(self) -> bool:
        """Whether a boss or a rival is being fought."""
        return bool(self.boss or self.status.duel)

    @property
    def boss_fell(self) -> bool:
        return any(isinstance(event, Destroyed) and event.boss for event in self.events)
