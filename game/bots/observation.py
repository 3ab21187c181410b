"""What a bot sees. Points are (x, y) in the field, with y running down; angles are radians, clockwise from +x."""

from typing import Literal, NamedTuple

from msgspec import Struct

from game.collision import Box
from game.collision.shapes import SIDES, Point, Side


class Seen(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """The base of all that a bot sees.

    To keep messages short it is encoded as an array, with no field names, and defaults at its end are left out. So the
    fields that are seldom set come last.
    """


class Plates(NamedTuple):
    front: float
    right: float
    rear: float
    left: float


class _Tells(Seen, frozen=True, kw_only=True):
    """The fields of `Unit` that are given by keyword, so that a `Unit` or a `Me` can be made without them."""

    full_core: float = 1.0
    full_plates: tuple[float, ...] = (0.0, 0.0, 0.0, 0.0)  # In the order of `plates`. They tell its thinnest side.
    fodder: bool = False
    dashing: bool = False
    open_for: float = 0.0  # Seconds for which it stays stalled. Its thinnest side takes far more damage meanwhile.
    sealed: tuple[Side, ...] = ()  # The sides that cannot be hurt just now. Under a shield, that is all four.
    mirrors: tuple[Side, ...] = ()  # The sides that send a shot back.
    shield: float = 0.0  # Seconds left.
    boss: bool = False
    holder: int = 0  # If it is a part, such as a boss's turret: the id of the unit that carries it.


class Unit(_Tells, frozen=True):
    """A unit is a hull on the field, as a bot sees it."""

    id: int
    hull: str
    box: Box
    velocity: Point  # Units a second.
    turn_rate: float  # The fastest that it can turn, in radians a second.
    plates: Plates  # The armor left on each side.
    core: float  # What is left under the armor. At 0 the unit is destroyed.
    hazard: bool  # A mine or the like, which need not be destroyed to win.

    @property
    def open_sides(self) -> tuple[Side, ...]:
        """The sides that are worth a shot: neither sealed nor a mirror."""
        closed = self.sealed + self.mirrors
        return tuple([side for side in SIDES if side not in closed]) if closed else SIDES


class Me(Unit, frozen=True):
    """The bot's own unit, of which it knows a little more."""

    shot_speed: float  # Of its cannon, in units a second. Infinite if it has none.
    charges: int  # How many times it can fire the laser.
    can_dash: bool
    slide_share: float = 1.0  # How fast it slides, as a share of its speed ahead.
    spin: float = 0.0  # How fast it is turning, in radians a second.
    meter: float = 0.0  # The share of the next laser charge that it has earned.
    fire_wait: float = 0.0  # Seconds until its first gun is ready. The next two are the same for the dash and laser.
    dash_wait: float = 0.0
    laser_wait: float = 0.0
    overdrive: float = 0.0  # Seconds left.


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
    unit: int = 0  # The id of the attacker.
    sweep: float = 0.0  # The radians by which a beam can still turn either way, once it has locked.
    areas: tuple[tuple[Point, ...], ...] = ()  # Outlines of the floor that a rival's card will strike.


class Wall(Seen, frozen=True):
    box: Box
    kind: Literal["solid", "mirror", "cover"]
    spin: float  # Radians a second.
    border: bool  # One of the four round the field. The sides of an outline are ordinary solid walls.
    feature: Literal["", "bumper", "panel", "prism"] = ""  # A prism's kind is "mirror", and the others' is "solid".
    strength: float = 1.0  # The share that is left of cover.


class Pickup(Seen, frozen=True):
    kind: str
    box: Box


class Arrival(Seen, frozen=True):
    """The marker on the floor where a unit is about to appear."""

    point: Point
    radius: float
    progress: float  # From 0 to 1, when it comes.
    hostile: bool


class Device(Seen, frozen=True):
    """An escort, a sentry or a mine that a card has put on the field. It is no unit, and cannot be shot down."""

    shape: str
    point: Point
    radius: float  # What comes this near touches it or, if it is a mine, sets it off.
    own: bool  # It belongs to the bot's own hull.
    hostile: bool = False
    dark: float = 0.0  # Seconds for which it does nothing.


class Lure(Seen, frozen=True):
    """A mark that helps to beat a boss by way of a mirror: a place to `stand`, or a point at which to `aim`."""

    kind: Literal["stand", "aim"]
    point: Point


class Run(Seen, frozen=True):
    """How the bot's seat stands in the match, as the HUD would show it."""

    round: int = 1  # In Survival the wave, and in Versus the bout.
    lives: int = 1  # They are shared by the side, and include the present one.
    score: int = 0  # Blue's.
    build: tuple[str, ...] = ()  # The names of its cards, in the order in which they came.
    rerolls: int = 0
    wrecks: tuple[Point, ...] = ()  # Where to stay to revive a fallen partner.


class Ending(Seen, frozen=True):
    """How a match ended, for the bot's side."""

    result: Literal["won", "lost", "drawn"]
    run: Run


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
    run: Run = Run()
    arrivals: tuple[Arrival, ...] = ()
    devices: tuple[Device, ...] = ()
    burns: tuple[Beam, ...] = ()  # The strips of floor that cards have set burning.
    lures: tuple[Lure, ...] = ()

    @property
    def escorts(self) -> tuple[Device, ...]:
        """The bot's own devices."""
        return tuple([device for device in self.devices if device.own])
