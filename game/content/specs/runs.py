"""The difficulties of a run, and the course of Survival."""

from typing import Annotated

from msgspec import Meta

from game.content.specs.base import Amount, Count, Positive, Share, Spec
from game.content.specs.cards import Rarity
from game.content.specs.traits import Traits

Numbers = Annotated[tuple[Annotated[int, Meta(ge=1, le=1000)], ...], Meta(min_length=1)]
MOST_RISK = 3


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


class CardReward(Spec, frozen=True, kw_only=True):
    family: bool = False  # All of one family, which the route names.
    rarity: Rarity | None = None


class RewardSpec(Spec, frozen=True, kw_only=True):
    """`assets/tournament.toml` says what the keys of this file's specs mean."""

    title: str  # {family} stands for the title of the route's family.
    blurb: str
    icon: str
    risks: tuple[Annotated[int, Meta(ge=0, le=MOST_RISK)], ...] = ()
    weight: Positive = 1.0
    card: CardReward | None = None
    rerolls: Count = 0
    core: Share = 0.0
    lives: Count = 0


class TierSpec(Spec, frozen=True, kw_only=True):
    title: str
    rule: str
    enemy: Traits = Traits()
    repair: Annotated[float, Meta(gt=0, le=1)] = 1.0
    twisted: bool = False
    fewer_cards: Count = 0


class TournamentSpec(Spec, frozen=True, kw_only=True):
    rerolls: Count
    choices: Annotated[tuple[Annotated[int, Meta(ge=1, le=3)], ...], Meta(min_length=1)]
    familiar: Share
    boss_reward: str
    tier_score: Amount
    rewards: dict[str, RewardSpec]
    tiers: tuple[TierSpec, ...]  # The rules of tier 1 and up.
