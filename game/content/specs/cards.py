"""The cards that a run adds to a hull, and the families that they belong to."""

from typing import Annotated, Literal

from msgspec import Meta

from game.content.specs.base import Spec
from game.content.specs.effects import Effects
from game.content.specs.traits import Traits
from game.content.specs.weapons import Mount

Rarity = Literal["common", "uncommon", "rare"]
ShotForm = Literal["needle", "gem", "lance", "pulse", "slug", "chevron", "twin"]


class CardBase(Spec, frozen=True, kw_only=True, cache_hash=True):
    """What a card or a set bonus adds to a hull. Loading puts its own numbers into its texts."""

    name: str = ""
    title: str
    blurb: str
    family: str = ""
    color: str = ""  # Loading gives it its family's.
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
    sets: tuple[SetBonus, ...] = ()


class KeywordSpec(Spec, frozen=True, kw_only=True):
    """A word of the game that is explained beside any card whose text uses it."""

    name: str = ""
    title: str
    words: Annotated[tuple[str, ...], Meta(min_length=1)]  # Its forms, in lower case.
    meaning: str
