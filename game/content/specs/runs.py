"""The difficulties of a run, and the course of Survival."""

from typing import Annotated

from msgspec import Meta

from game.content.specs.base import Count, Positive, Spec
from game.content.specs.traits import Traits

Numbers = Annotated[tuple[Annotated[int, Meta(ge=1, le=1000)], ...], Meta(min_length=1)]


class DifficultySpec(Spec, frozen=True, kw_only=True):
    name: str = ""
    lives: Annotated[int, Meta(ge=1, le=9)]
    enemy: Traits = Traits()
    player: Traits = Traits()
    score: Positive = 1.0


class SurvivalSpec(Spec, frozen=True, kw_only=True):
    """`assets/survival.toml` says what each of these means."""

    arena: str
    rounds: Numbers
    beats: Numbers
    twist_every: Annotated[int, Meta(ge=1)]
    rerolls: Count
