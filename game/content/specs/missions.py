"""The missions of Tactics, and what a free battle's squads cost."""

from typing import Annotated, Literal

from msgspec import Meta, field

from game.content.specs.arenas import FieldX, FieldY, WallSpec
from game.content.specs.base import Count, Degrees, Positive, Spec
from game.content.specs.orders import Order
from game.content.specs.units import Plates, UnitSpec
from game.content.specs.weapons import WeaponSpec

MAX_SQUAD = 5
DRILL = "drill"  # This pilot repeats its order every turn, so the preview of its moves is exact.
CHARGER = "charger"  # This pilot flies straight at the nearest enemy, firing.

TurnNumber = Annotated[int, Meta(ge=1, le=80)]
MedalFeat = Literal["unscathed", "untouched", "no_losses", "rear", "bank", "wipeout"]
Medal = Literal["won", "par", "feat"]
# What the player's orders, or their preview, must show for a prompt to give way to the next.
PromptCue = Literal["moves", "sees", "steers", "bends", "targets", "fires", "hits", "wounds", "kills", "wins"]


class MissionUnit(Spec, frozen=True, kw_only=True):
    """A unit as a mission places it. Ids count from 1 in the order of the file, blue first."""

    hull: str
    at: tuple[FieldX, FieldY]
    angle: Degrees = 0.0
    pilot: str = ""  # If it is empty, the player flies a blue unit and DRILL a red one.
    order: Order | None = None  # What it is doing as the mission opens. With none it stands, and holds its fire.
    plates: Plates | None = None  # This and `core` replace the hull's own.
    core: Positive | None = None
    charges: Count = 0
    key: bool = False  # Blue must keep it alive, or destroy it if it is red.
    turn: TurnNumber = 1  # A later unit is announced a turn ahead, and lands for this one.


class Zone(Spec, frozen=True, kw_only=True):
    """The circle that a mission asks the player to reach or to hold."""

    at: tuple[FieldX, FieldY]
    radius: Positive


class Prompt(Spec, frozen=True, kw_only=True):
    """A line of teaching that a mission shows while the player plans.

    In its text, {steer} {pace} {bend} {face} {target} {action} {next} {what-if} {scrub} {end} stand for the controls.
    """

    text: str
    turn: TurnNumber = 1  # It shows from this turn until a later turn's prompts take over.
    until: PromptCue | None = None


class ExtraUnits(Spec, frozen=True, kw_only=True):
    """Units and weapons that exist only in missions."""

    units: dict[str, UnitSpec] = field(default_factory=dict)
    weapons: dict[str, WeaponSpec] = field(default_factory=dict)


class MissionSpec(ExtraUnits, frozen=True, kw_only=True):
    """A mission: a fixed battle with a goal, and up to three medals to win."""

    name: str = ""
    title: str
    briefing: str
    objective: str  # One line, for the screen during the battle.
    hint: str = ""  # Shown after a defeat.
    # destroy: kill the key enemies, or all if none is key.
    # reach: end a turn in the zone, with the key unit if there is one.
    # survive: last until the limit.
    # hold: last until the limit, and end that turn at rest in the zone.
    goal: Literal["destroy", "reach", "survive", "hold"] = "destroy"
    zone: Zone | None = None
    par: TurnNumber
    limit: TurnNumber = 20  # After this turn the mission is lost, unless the goal is to survive or to hold.
    feat: MedalFeat | None = None  # This earns the third medal.
    venue: str = ""
    walls: Annotated[tuple[WallSpec, ...], Meta(max_length=100)] = ()
    blue: Annotated[tuple[MissionUnit, ...], Meta(min_length=1, max_length=MAX_SQUAD)]
    red: Annotated[tuple[MissionUnit, ...], Meta(max_length=15)] = ()
    prompts: tuple[Prompt, ...] = ()
    solution: tuple[tuple[Order, ...], ...] = ()  # For each turn, an order for each of the player's units.

    @property
    def medals(self) -> tuple[Medal, ...]:
        return ("won", "par", "feat") if self.feat else ("won", "par")


class Market(Spec, frozen=True, kw_only=True):
    """The budgets and prices with which the squads of a free battle are bought."""

    budgets: Annotated[dict[str, Annotated[int, Meta(ge=1)]], Meta(min_length=1)]
    costs: Annotated[dict[str, Annotated[int, Meta(ge=1)]], Meta(min_length=1)]  # By hull.
