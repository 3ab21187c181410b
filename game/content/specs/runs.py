"""What a Tournament or a Survival run throws at the player."""

from typing import Annotated

from msgspec import Meta

from game.content.specs.base import Amount, Positive, Spec
from game.content.specs.traits import Traits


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
