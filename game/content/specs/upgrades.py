"""The cards that a run adds to a hull."""

from typing import Annotated

from msgspec import Meta

from game.content.specs.base import Spec
from game.content.specs.effects import Effects
from game.content.specs.traits import Traits
from game.content.specs.weapons import Mount


class UpgradeSpec(Spec, frozen=True, kw_only=True):
    name: str = ""
    title: str
    blurb: str
    icon: str  # A drawing in assets/icons.toml.
    geometric: bool = True  # It changes where shots and hulls go, not only a percentage.
    stack: Annotated[int, Meta(ge=1, le=9)] = 1  # How many times a run may take it.
    traits: Traits = Traits()
    mounts: tuple[Mount, ...] = ()
    effects: Effects = ()
