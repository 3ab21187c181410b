"""Hulls, enemies and bosses."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from game.collision.shapes import Side
from game.content.specs.base import Amount, Positive, Share, Spec
from game.content.specs.effects import Effects
from game.content.specs.enemies import Fodder, Formation
from game.content.specs.parts import Parts
from game.content.specs.traits import Traits
from game.content.specs.weapons import Mount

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
    front: Amount
    right: Amount
    rear: Amount
    left: Amount


NO_PLATES = Plates(front=0, right=0, rear=0, left=0)
Lure = Literal["stand", "aim"]


class Gait(Spec, frozen=True, kw_only=True):
    """The pattern that a boss flies in place of a tactic. `game/pilots/gaits.py` describes each."""

    kind: Literal["stalk", "weave", "whirl", "hold"]
    pace: Share = 1.0  # Of its speed.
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
    sealed: tuple[Side, ...] = ()
    parts: Parts = ()  # Those that it already has move to these places, and the rest grow.
    drops: tuple[str, ...] = ()  # Its parts of these units blow off.
    gait: Gait | None = None  # None keeps the last.
    lure: Lure | None = None
    burns_border: Annotated[float, Meta(ge=0, le=200)] = 0.0  # From now on, all this near the border burns.


class UnitSpec(Spec, frozen=True, kw_only=True):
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
    slide: Share = 0.65  # Of `speed`.
    turn_rate: Amount
    dash_speed: Annotated[float, Meta(ge=0, le=1300)] = 0.0
    dash_time: Amount = 0.16
    dash_warning: Amount = 0.0
    dash_cooldown: Amount = 1.5
    mounts: tuple[Mount, ...] = ()
    traits: Traits = Traits()
    refit: Traits = Traits()  # Added in a run, where crowds and bosses ask other things of a hull than a duel does.
    effects: Effects = ()
    devices: Annotated[tuple[str, ...], Meta(max_length=8)] = ()  # Escorts that fly with it.
    family: str = ""  # Offers lean toward this family of cards.
    parts: Parts = ()
    phases: tuple[Phase, ...] = ()
    gait: Gait | None = None
    patrol: str = ""  # The fodder that a boss sends at an enemy who keeps to the border.
    entrance: Amount = 0.0  # For this long after it arrives, it is shielded and holds its fire.
    tactic: Tactic = "duel"
    recovery: Amount = 0.0  # Seconds for which an AI pilot neither moves nor turns after an attack.
    fodder: Fodder | None = None
    elite: str = ""  # The elite that was laid on it.
    mirrors: tuple[Side, ...] = ()  # Plates that return shots while they last, besides the one of the trait.
    plate_shift: Amount = 0.0  # If not 0, its plates all move one side clockwise this often.
    splits: Annotated[tuple[str, ...], Meta(max_length=12)] = ()  # The units that fly out of its wreck.
    formation: Formation = "scatter"  # In which a group of them comes, unless told otherwise.
    range: Amount = 350.0  # The distance at which an AI pilot likes to fight.
    score: Annotated[int, Meta(ge=0)] = 0
    lifetime: Amount = 0.0  # If not 0, it is removed after this long.
    playable: bool = False  # The menus offer it to players.
    takes_pickups: bool = False  # It also carries the laser that a pickup charges.
    protected: bool = False  # There is always room for it, and its enemies arrive clear of it and within its reach.
    wary: bool = False  # An AI pilot flies it as a person would: it dodges, shoots mines and spares its allies.
    boss: bool = False  # It has a bar of its own on screen, and all that it launched or called falls with it.
    act: Annotated[int, Meta(ge=0, le=3)] = 0  # A boss can end this act of the Tournament.
    arena: str = ""  # A boss is fought here.
    hint: str = ""  # How to beat a boss's first phase.
    lure: Lure | None = None  # The mirrors to mark in that phase: those to stand before, or to aim at.
    mendable: bool = True  # A mender can repair it.
    hazard: bool = False  # A mine: nobody has to destroy it to win.

    @property
    def must_fall(self) -> bool:
        """Whether a round waits for it. None waits for a mine, or for a unit that goes by itself."""
        return not (self.hazard or self.lifetime)

    def as_enemy(self) -> "UnitSpec":
        """The same hull with none of a player's privileges."""
        return replace(self, playable=False, takes_pickups=False, protected=False, wary=False)
