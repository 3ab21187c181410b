"""What a Tournament or a Survival run throws at the player."""

from typing import Annotated

from msgspec import Meta

from game.content.specs.base import Amount, Count, Positive, Spec
from game.content.specs.rules import PickupKind
from game.content.specs.traits import Traits


class RoundSpec(Spec, frozen=True, kw_only=True):
    title: str
    hint: str = ""
    arena: str
    pilot: str
    waves: Annotated[tuple[dict[str, Count], ...], Meta(min_length=1)]  # Each maps unit names to counts.
    pickups: tuple[PickupKind, ...] = ("laser",)
    enemy: Traits = Traits()  # Later enemies keep up with the player's upgrades.


class DifficultySpec(Spec, frozen=True, kw_only=True):
    name: str = ""
    lives: Annotated[int, Meta(ge=1, le=9)]
    enemy: Traits = Traits()
    player: Traits = Traits()
    score: Positive = 1.0


class SurvivalSpec(Spec, frozen=True, kw_only=True):
    arena: str
    first_budget: Positive  # A wave is bought with a budget, at each unit's `score`.
    budget_growth: Amount
    toughening: Amount  # Added to enemy damage and cores with each wave, so that every run ends.
    upgrade_every: Annotated[int, Meta(ge=1)]
    boss_every: Annotated[int, Meta(ge=1)]
    bosses: Annotated[tuple[str, ...], Meta(min_length=1)]
    first_wave: dict[str, Annotated[int, Meta(ge=1)]]  # The wave in which each unit first comes.
    pilots: Annotated[dict[str, Annotated[int, Meta(ge=1)]], Meta(min_length=1)]  # The same, for who flies them.
    largest_wave: Annotated[int, Meta(ge=1)]  # Past this, waves rise in toughness alone.
