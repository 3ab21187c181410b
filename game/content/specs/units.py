"""The specs of hulls, enemies and bosses, and of their parts and phases. Start with `UnitSpec`, at the end."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from game.collision.shapes import Side
from game.content.specs.base import Amount, Degrees, Positive, Share, Spec
from game.content.specs.effects import Effects
from game.content.specs.rules import PickupKind
from game.content.specs.traits import Traits
from game.content.specs.weapons import Mount
from game.files.schema import KeyGroup

Offset = Annotated[float, Meta(ge=-400, le=400)]


class Part(Spec, frozen=True, kw_only=True):
    """A unit that is attached to another, its holder. It has a box, plates and a core of its own."""

    unit: str
    # A rigid part turns with its holder. An orbiting one goes round it, whichever way the holder faces.
    # A trailing one is dragged by the trailing part before it, or by the holder.
    joint: Literal["rigid", "orbiting", "trailing"] = "rigid"
    at: tuple[Offset, Offset] = (0.0, 0.0)  # Ahead of the holder's centre, and to its right.
    angle: Degrees = 0.0  # Its heading at rest, from the holder's. In an orbit, from straight outward.
    paired: bool = False  # It has a mirror image on the holder's left.
    count: Annotated[int, Meta(ge=1, le=16)] = 1  # Copies: evenly round the holder, or one behind another.
    spin: Degrees = 0.0  # How fast it orbits, in degrees a second.
    arc: Annotated[float, Meta(ge=0, le=180)] = 0.0  # How far it may turn either way to aim, at its own turn rate.
    lead: Literal["none", "line", "curve"] = "none"  # It aims ahead of a target that flies straight, or circles it.
    stagger: Amount = 0.0  # Seconds by which each copy opens fire after the one before.
    guards: tuple[Side, ...] = ()  # These edges of the holder are sealed while it lives.
    slows: Share = 0.0  # Its loss takes this share of the holder's turn rate.
    vital: bool = False  # It counts in a boss's bar, and toward a phase's `parts_left`.
    bares: Amount = 0.0  # If not 0, a flank is sealed unless the trail bends away from it by this many degrees.


Parts = Annotated[tuple[Part, ...], Meta(max_length=12)]


Formation = Literal["scatter", "flock", "column", "wedge", "wall", "pincer", "ring", "stream", "corners", "ambush"]


class Fodder(Spec, frozen=True, kw_only=True):
    """How a weak unit that comes in crowds behaves.

    It flies its `pattern`, and bursts on the first enemy it touches.
    """

    pattern: Literal["swarm", "straight", "ring", "border"]
    sting: Positive  # The damage of that burst.
    patience: Amount = 0.0  # Seconds after which it drops its pattern and swarms, so that no round drags on.


HullSize = Annotated[float, Meta(ge=16, le=240)]
Tactic = Literal[
    "duel",
    "gunship",
    "strafe",
    "ram",
    "snipe",
    "turret",
    "advance",
    "roam",
    "mend",
    "mine",
    "flee",
    "march",
    "foresee",
    "spin",
    "stalk",
    "broadside",
]


class Plates(Spec, frozen=True, kw_only=True):
    """The strength of the armor on each edge of a hull."""

    front: Amount
    right: Amount
    rear: Amount
    left: Amount


NO_PLATES = Plates(front=0, right=0, rear=0, left=0)
Lure = Literal["stand", "aim"]


class Gait(Spec, frozen=True, kw_only=True):
    """The pattern that a boss flies in place of a tactic. `game/pilots/gaits.py` describes each."""

    kind: Literal["stalk", "weave", "whirl", "hold"]
    pace: Share = 1.0  # The share of its speed at which it flies.
    charges: bool = False  # It dashes at its target.


class Phase(Spec, frozen=True, kw_only=True):
    """What a boss turns into once its core falls to `below`, or its vital parts to `parts_left`."""

    below: Share = 0.0
    parts_left: Annotated[int, Meta(ge=0)] | None = None
    hint: str
    plates: Plates = NO_PLATES
    mounts: tuple[Mount, ...]
    turn_rate: Amount
    escorts: tuple[str, ...] = ()
    pickups: tuple[PickupKind, ...] = ()  # It gains these, as if it had flown over them.
    sealed: tuple[Side, ...] = ()
    parts: Parts = ()  # Parts that it already has move to these places, and the rest grow.
    drops: tuple[str, ...] = ()  # Its parts with these names blow off.
    gait: Gait | None = None  # With None it keeps its gait.
    lure: Lure | None = None
    burns_border: Annotated[float, Meta(ge=0, le=200)] = 0.0  # The depth to which the border burns from now on.


class DashSpec(KeyGroup, frozen=True, kw_only=True, rename="dash_{}".format):
    """How a unit dashes. A file writes these keys as `dash_speed` and so on."""

    speed: Annotated[float, Meta(ge=0, le=1300)] = 0.0  # With 0 the unit has no dash.
    time: Amount = 0.16
    warning: Amount = 0.0  # Seconds for which the unit winds up, with its line shown.
    cooldown: Amount = 1.5


class Role(KeyGroup, frozen=True, kw_only=True):
    """How the rules and the menus treat a unit."""

    playable: bool = False  # The menus offer it to players.
    takes_pickups: bool = False  # It also carries the laser that a pickup charges.
    protected: bool = False  # There is always room for it, and its enemies arrive clear of it and within its reach.
    boss: bool = False  # It has a bar of its own on screen, and all that it launched or called falls with it.
    hazard: bool = False  # Nobody has to destroy it to win. A mine is a hazard.
    mendable: bool = True  # A mender can repair it.


class Behavior(KeyGroup, frozen=True, kw_only=True):
    """How the computer flies a unit, and how it sends a group of them."""

    tactic: Tactic = "duel"
    gait: Gait | None = None
    range: Amount = 350.0  # The distance at which an AI pilot likes to fight.
    recovery: Amount = 0.0  # Seconds for which it stalls after an attack that has missed.
    wary: bool = False  # An AI pilot flies it as a person would: it dodges, shoots mines and spares its allies.
    formation: Formation = "scatter"  # The shape in which a group arrives, unless its wave names another.


class HullCards(KeyGroup, frozen=True, kw_only=True):
    """What a hull brings to a build before it has taken any card."""

    refit: Traits = Traits()  # Added in a run, where crowds and bosses ask other things of a hull than a duel does.
    effects: Effects = ()
    devices: Annotated[tuple[str, ...], Meta(max_length=8)] = ()  # Escorts that fly with it.
    family: str = ""  # Offers lean toward this family of cards.


class Tricks(KeyGroup, frozen=True, kw_only=True):
    """The tricks that elites add to a unit. A unit may also have them by itself."""

    elite: str = ""  # The name of the elite that was laid on it.
    mirrors: tuple[Side, ...] = ()  # Plates that return shots while they last, besides the one of the trait.
    plate_shift: Amount = 0.0  # If not 0, its plates all move one side clockwise this often.
    splits: Annotated[tuple[str, ...], Meta(max_length=12)] = ()  # The units that fly out of its wreck.


ArrivalStyle = Literal["build", "breach", "slither", "spear", "collide", "crown", "swoop"]


class BossFight(KeyGroup, frozen=True, kw_only=True):
    """Where a boss is met, and how its fight goes. A unit that is no boss may have phases and an entrance too."""

    act: Annotated[int, Meta(ge=0, le=3)] = 0  # The act of the Tournament that the boss can end.
    arena: str = ""
    entrance: Amount = 0.0  # For this long after it arrives, it is shielded and holds its fire.
    arrival: ArrivalStyle = "build"  # How it is shown coming in, before its round's countdown.
    billing: Annotated[str, Meta(max_length=60)] = ""  # The words over its name as it does.
    hint: str = ""  # How to beat the first phase.
    lure: Lure | None = None  # The mirrors to mark in the first phase: those to stand before, or to aim at.
    phases: tuple[Phase, ...] = ()  # Those after the first.
    patrol: str = ""  # The fodder that it sends at an enemy who keeps to the border.


class UnitSpec(Spec, frozen=True, kw_only=True):
    """A kind of unit: one table of units.toml.

    The table is flat. The keys that only some units use are gathered into the groups at the end as the file is read,
    and a unit that gives none of a group's keys shares its default.
    """

    name: str = ""
    title: str
    blurb: str = ""
    look: str  # A silhouette in assets/looks.toml.
    length: HullSize
    width: HullSize
    mass: Positive = 1.0
    plates: Plates = NO_PLATES
    sealed: tuple[Side, ...] = ()  # Edges that nothing can hurt.
    core: Positive
    regrow: Amount = 0.25  # The share of each plate that returns in a second.
    speed: Amount
    agility: Amount = 4.0  # How quickly velocity follows the controls, a second.
    slide: Share = 0.65  # Its sideways speed, as a share of `speed`.
    turn_rate: Amount
    mounts: tuple[Mount, ...] = ()
    traits: Traits = Traits()
    score: Annotated[int, Meta(ge=0)] = 0
    lifetime: Amount = 0.0  # If not 0, it is removed after this long.

    parts: Parts = ()
    fodder: Fodder | None = None
    dash: DashSpec = DashSpec()
    role: Role = Role()
    ai: Behavior = Behavior()
    cards: HullCards = HullCards()
    tricks: Tricks = Tricks()
    boss_fight: BossFight = BossFight()

    @property
    def is_minor(self) -> bool:
        """Whether the unit is fodder or a hazard. Rules that count or strengthen the real enemies leave it out."""
        return self.fodder is not None or self.role.hazard

    @property
    def has_phases(self) -> bool:
        return bool(self.boss_fight.phases)

    @property
    def all_parts(self) -> Parts:
        """The parts that it starts with, and those that it grows in later phases."""
        return (*self.parts, *(part for phase in self.boss_fight.phases for part in phase.parts))

    @property
    def must_fall(self) -> bool:
        """Whether a round waits for the unit to be destroyed. No round waits for a mine, or for a unit that expires."""
        return not (self.role.hazard or self.lifetime)

    @property
    def gives_openings(self) -> bool:
        """Whether its stalls are openings. A boss stalls too, but its parts and phases decide where it is weak."""
        return self.ai.recovery > 0 and not self.role.boss

    def as_enemy(self) -> "UnitSpec":
        """Returns the same hull with none of a player's privileges."""
        role = replace(self.role, playable=False, takes_pickups=False, protected=False)
        return replace(self, role=role, ai=replace(self.ai, wary=False))
