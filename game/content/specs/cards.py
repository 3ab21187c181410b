"""The cards that a run adds to a hull, the families that they belong to, and the devices that they send out."""

from typing import Annotated, Literal

from msgspec import Meta

from game.content.specs.base import Amount, Degrees, Spec
from game.content.specs.effects import Actions, Effects, Seconds
from game.content.specs.traits import Traits
from game.content.specs.weapons import Mount

Motion = Literal["still", "hunt", "wing", "fixed", "orbit", "flank", "swing", "tow"]
DeviceShape = Literal["drone", "shield", "blade", "mine", "missile", "sentry", "ball", "tug"]
Rarity = Literal["common", "uncommon", "rare"]
Worn = Literal["feather", "lance", "slab"]
ShotForm = Literal["needle", "gem", "lance", "pulse", "slug", "chevron", "twin"]


class CardBase(Spec, frozen=True, kw_only=True, cache_hash=True):
    """What a card or a set bonus adds to a hull. Loading puts its own numbers into its texts."""

    name: str = ""
    title: str
    blurb: str
    family: str = ""
    color: str = ""  # Loading gives it its family's.
    worn: Worn = "feather"  # Loading gives it its family's, if it has one.
    traits: Traits = Traits()
    mounts: tuple[Mount, ...] = ()
    effects: Effects = ()
    devices: Annotated[tuple[str, ...], Meta(max_length=8)] = ()  # Escorts that fly with the hull.


class CardSpec(CardBase, frozen=True, kw_only=True):
    """A card that a run can offer. Files and the command line call it an upgrade."""

    icon: str = ""  # A drawing in assets/icons.toml. Without one, it is the drawing that has the card's name.
    rarity: Rarity = "common"
    drawback: str = ""  # What the card takes away, in words.
    needs: Annotated[tuple[str, ...], Meta(max_length=4)] = ()  # A capstone is offered only once these are all held.
    geometric: bool = True  # The card changes where shots and hulls go, and not only a percentage.
    stack: Annotated[int, Meta(ge=1, le=9)] = 1  # How many times a run may take it.

    @property
    def capstone(self) -> bool:
        return bool(self.needs)


class SetBonus(CardBase, frozen=True, kw_only=True):
    """What a build gains for free once it holds enough cards of one family."""

    cards: Annotated[int, Meta(ge=1, le=30)]  # How many cards of the family earn it. Copies count.


class FamilySpec(Spec, frozen=True, kw_only=True):
    """A group of cards that share a theme, a colour and set bonuses."""

    name: str = ""
    title: str
    blurb: str
    color: str  # As "#rrggbb".
    shot: ShotForm = "needle"  # How its shots are drawn, and those of a build in which it is the largest family.
    worn: Worn = "feather"  # How each of its cards shows on a hull.
    sets: tuple[SetBonus, ...] = ()


class KeywordSpec(Spec, frozen=True, kw_only=True):
    """A word of the game that is explained beside any card whose text uses it."""

    name: str = ""
    title: str
    words: Annotated[tuple[str, ...], Meta(min_length=1)]  # Its forms, in lower case.
    meaning: str


class DeviceSpec(Spec, frozen=True, kw_only=True):
    """An escort, a sentry or a mine. It is not a unit: nothing aims at it or bumps into it, so it costs little.

    A device is one way of moving, plus any of a gun, a blade, a tether, a shield against shots and a fuse.
    """

    name: str = ""
    shape: DeviceShape
    radius: Annotated[float, Meta(ge=2, le=80)] = 10.0  # What comes this near touches it.
    motion: Motion = "still"
    distance: Annotated[float, Meta(ge=0, le=600)] = 0.0  # From the hull, or from the enemy that it flanks.
    bearing: Degrees = 0.0  # Of the middle of its group, from the hull's heading.
    spacing: Degrees = 0.0  # Between neighbours in its group.
    speed: Annotated[float, Meta(ge=-2000, le=2000)] = 0.0  # A second: degrees in an orbit, and otherwise units.
    seconds: Seconds = 0.0  # How long it lasts. With 0, it lasts as long as its hull.
    limit: Annotated[int, Meta(ge=1, le=24)] = 8  # For each hull. One more replaces the oldest.
    weapon: str = ""  # A cannon that it fires at the nearest enemy in sight.
    cuts: Amount = 0.0  # Damage a second to enemies that touch it.
    tether: Amount = 0.0  # Damage a second along the line from it to the hull.
    shots: Literal["pass", "stop", "return"] = "pass"  # What becomes of enemy shots that touch it.
    dark: Seconds = 0.0  # After it has stopped a shot or towed an enemy, it does nothing for this long.
    fuse: Amount = 0.0  # If not 0 it is a mine: an enemy this near sets off its `blast`, and that ends it.
    blast: Actions = ()
