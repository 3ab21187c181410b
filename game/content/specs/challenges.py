"""Challenges: something to do in a run, and the card or hull that it unlocks."""

from typing import Annotated, Literal

from msgspec import Meta

from game.collision.shapes import Side
from game.content.specs.base import Count, Positive, Spec

CareerStat = Literal["kill", "damage", "boss", "glance", "close_call", "charge", "round", "rival", "run"]


class StatFilter(Spec, frozen=True, kw_only=True):
    """The conditions that a stat must meet in order to count."""

    enemy: tuple[str, ...] = ()
    plated: bool = False
    of_boss: bool = False
    side: tuple[Side, ...] = ()
    by: Literal["shot", "laser", "ram", "bait"] | None = None
    bounces: Count = 0
    opening: bool = False
    after_dash: Positive | None = None
    from_round: Count = 0
    from_tier: Count = 0
    flawless: bool = False


class ChallengeSpec(Spec, frozen=True, kw_only=True):
    """A challenge. `assets/challenges.toml` explains its keys, and those of its filter."""

    name: str = ""
    title: str
    task: str
    lesson: str
    count: CareerStat
    only: StatFilter = StatFilter()
    goal: Annotated[int, Meta(ge=1, le=1_000_000)] = 1
    within: Literal["round"] | Positive | None = None
    card: str = ""
    hull: str = ""

    @property
    def worded_task(self) -> str:
        return self.task.replace("{goal}", f"{self.goal:,}")
