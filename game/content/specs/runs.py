"""What shapes a whole run: its difficulty, the course of Survival, and the Tournament's rewards and tiers."""

from typing import Annotated

from msgspec import Meta

from game.content.specs.base import Amount, Count, Positive, Share, Spec
from game.content.specs.cards import Rarity
from game.content.specs.traits import Traits

RowNumbers = Annotated[tuple[Annotated[int, Meta(ge=1, le=1000)], ...], Meta(min_length=1)]
MOST_RISK = 3


class DifficultySpec(Spec, frozen=True, kw_only=True):
    """A difficulty: the player's lives, and the traits that each side gets."""

    name: str = ""
    lives: Annotated[int, Meta(ge=1, le=9)]
    enemy: Traits = Traits()
    rival: Traits = Traits()  # A rival gets these on top of the enemy's.
    player: Traits = Traits()
    score: Positive = 1.0


class SurvivalSpec(Spec, frozen=True, kw_only=True):
    """The contents of `assets/survival.toml`, which explains each key."""

    arena: str
    rounds: RowNumbers
    beats: RowNumbers
    twist_every: Annotated[int, Meta(ge=1)]
    rerolls: Count


class CardReward(Spec, frozen=True, kw_only=True):
    """What the cards of a reward are drawn from."""

    family: bool = False  # If true, all are of one family, which the route names.
    rarity: Rarity | None = None


class RewardSpec(Spec, frozen=True, kw_only=True):
    """What the player gains by clearing the round that a route leads to."""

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
    """An extra rule that makes the Tournament harder, from its tier upward."""

    title: str
    rule: str
    enemy: Traits = Traits()
    repair: Annotated[float, Meta(gt=0, le=1)] = 1.0
    twisted: bool = False
    fewer_cards: Count = 0


class TournamentSpec(Spec, frozen=True, kw_only=True):
    """The contents of `assets/tournament.toml`, which explains each key."""

    starting_picks: Annotated[int, Meta(ge=0, le=20)]
    rerolls: Count
    choices: Annotated[tuple[Annotated[int, Meta(ge=1, le=3)], ...], Meta(min_length=1)]
    familiar: Share
    boss_reward: str
    tier_score: Amount
    rewards: dict[str, RewardSpec]
    tiers: tuple[TierSpec, ...]  # The rules of tier 1 and up.
