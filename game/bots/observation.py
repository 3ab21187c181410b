"""What a bot sees. Points are (x, y) in the field, with y running down; angles are radians, clockwise from +x."""

from typing import Literal, NamedTuple

from msgspec import Struct

from game.collision import Box
from game.collision.shapes import Point


class Seen(Struct, frozen=True, array_like=True, gc=False):
    """The base of all that a bot sees. It is encoded as an array, with no field names, to keep messages short."""


class Plates(NamedTuple):
    front: float
    right: float
    rear: float
    left: float


class _Stalling(Seen, frozen=True, kw_only=True):
    """A field of `Unit` that is given by keyword, so that a `Unit` or a `Me` can be made without it."""

    open_for: float = 0.0  # Seconds for which it stays stalled. Its thinnest side takes far more damage meanwhile.


class Unit(_Stalling, frozen=True):
    """A unit is a hull on the field, as a bot sees it."""

    id: int
    hull: str
    box: Box
    velocity: Point  # Units a second.
    turn_rate: float  # The fastest that it can turn, in radians a second.
    plates: Plates  # The armor left on each side.
    core: float  # What is left under the armor. At 0 the unit is destroyed.
    hazard: bool  # A mine or the like, which need not be destroyed to win.


class Me(Unit, frozen=True):
    """The bot's own unit, of which it knows a little more."""

    shot_speed: float  # Of its cannon, in units a second. Infinite if it has none.
    charges: int  # How many times it can fire the laser.
    can_dash: bool
    slide_share: float = 1.0  # How fast it slides, as a share of its speed ahead.


class Shot(Seen, frozen=True):
    point: Point
    velocity: Point
    hostile: bool  # It was fired by the other side.


class Beam(Seen, frozen=True):
    path: tuple[Point, ...]  # The centre line: from the emitter, through each mirror, to where it stops.
    half_width: float
    hostile: bool


class Threat(Seen, frozen=True):
    """An attack that has been announced. A fan has one for each pellet, and a launch is a burst."""

    kind: str  # "beam", "shot", "ram" or "burst".
    path: tuple[Point, ...]  # Where it would go now. A burst has only its centre.
    progress: float  # From 0 to 1, when it comes.
    hostile: bool
    locked: bool = False  # It has stopped following its target, so a change of course will make it miss.


class Wall(Seen, frozen=True):
    box: Box
    kind: Literal["solid", "mirror", "cover"]
    spin: float  # Radians a second.
    border: bool  # One of the four round the field. The sides of an outline are ordinary solid walls.
    feature: Literal["", "bumper", "panel", "prism"] = ""  # A prism's kind is "mirror", and the others' is "solid".


class Pickup(Seen, frozen=True):
    kind: str
    box: Box


class Observation(Seen, frozen=True):
    """An observation is all that a bot knows in one tick.

    `allies`, `enemies`, `beams` and `warnings` are as they were `delay` seconds ago. The rest is up to date.
    """

    tick: int  # Since the match began, at 60 a second.
    me: Me
    allies: tuple[Unit, ...]  # Nearest first, as the enemies are.
    enemies: tuple[Unit, ...]
    shots: tuple[Shot, ...]  # Only shots that have flown straight for `delay` seconds.
    beams: tuple[Beam, ...]
    warnings: tuple[Threat, ...]
    walls: tuple[Wall, ...]
    pickups: tuple[Pickup, ...]
    delay: float
    safe_zone: Box | None  # While a boundary closes, all outside this burns.
    goal: Point | None  # In a round that has one: the zone to hold, or where the quarry is.
