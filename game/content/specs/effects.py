"""Effects: when a trigger happens and the conditions hold, do the actions.

This file says what may be written. `game/sim/combat/triggers.py` says how to add a trigger, a condition or an action.
"""

from typing import Annotated, Literal

from msgspec import Meta, field

from game.content.specs.base import Count, Degrees, Spec

Trigger = Literal["dash", "bounce", "kill"]
Means = Literal["shot", "beam", "ram"]
Fact = Literal["a blow", "a shot in flight", "a count of bounces"]

# What each trigger knows. Loading refuses a condition or an action that needs more than that.
KNOWS: dict[Trigger, set[Fact]] = {
    "dash": set(),
    "bounce": {"a shot in flight", "a count of bounces"},
    "kill": {"a blow", "a count of bounces"},
}
NEEDS: dict[str, Fact] = {
    "by": "a blow",
    "bounces": "a count of bounces",
    "split": "a shot in flight",
}


class Conditions(Spec, frozen=True, kw_only=True):
    """All that are given must hold."""

    by: Means | None = None
    bounces: Count | None = None  # The shot or the beam has bounced exactly this often.

    def given(self) -> list[tuple[str, object]]:
        return [(name, wanted) for name in self.__struct_fields__ if (wanted := getattr(self, name)) is not None]


class ActionBase(Spec, tag_field="action", frozen=True, kw_only=True):
    pass


class Fire(ActionBase, tag="fire", frozen=True, kw_only=True):
    """The hull fires a cannon or a launcher once, whatever that weapon's cooldown."""

    weapon: str
    angle: Degrees = 0.0  # From the heading.


class Burst(ActionBase, tag="burst", frozen=True, kw_only=True):
    """A ring of a cannon's shots flies out from where it happened."""

    weapon: str
    shots: Annotated[int, Meta(ge=1, le=36)]


class Split(ActionBase, tag="split", frozen=True, kw_only=True):
    """Copies of the shot fan out beside it."""

    copies: Annotated[int, Meta(ge=1, le=6)]


Action = Fire | Burst | Split


class Effect(Spec, frozen=True, kw_only=True):
    trigger: Trigger = field(name="on")
    conditions: Conditions = field(name="if", default=Conditions())
    actions: Annotated[tuple[Action, ...], Meta(min_length=1, max_length=8)] = field(name="do")


Effects = Annotated[tuple[Effect, ...], Meta(max_length=8)]
