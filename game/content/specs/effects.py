"""Effects: when a trigger happens and the conditions hold, do the actions.

This file says what a card's table may contain, and `game/sim/combat/cards/effects.py` runs it. To add an action,
follow the steps in `game/sim/combat/cards/actions/__init__.py`. Those for a trigger or a condition are in
`game/sim/combat/triggers.py`.
"""

from functools import cache
from typing import Annotated, Literal

from msgspec import Meta, field

from game.collision.shapes import Side
from game.content.specs.base import Amount, Count, Degrees, Positive, Share, Spec
from game.content.specs.traits import Traits

TriggerKind = Literal[
    "tick", "volley", "laser", "dash", "dashing", "dash_end", "close_call", "bump", "glance", "hurt", "plate_lost",
    "bounce", "wall", "pierce", "hit", "plate_broken", "kill", "mine",
]  # fmt: skip
Means = Literal["shot", "beam", "ram", "blast"]  # How a blow was dealt.
Fact = Literal["a blow", "a shot in flight", "a count of bounces", "a target"]

_BLOW: set[Fact] = {"a blow", "a count of bounces", "a target"}
# What a trigger knows, beyond where it happened. Loading refuses a condition or an action that needs more than that.
KNOWS: dict[TriggerKind, set[Fact]] = {
    "bounce": {"a shot in flight", "a count of bounces"},
    "wall": {"a count of bounces"},
    "pierce": {"a shot in flight", "a count of bounces", "a target"},
    "hit": _BLOW,
    "plate_broken": _BLOW,
    "kill": _BLOW,
}
# What a condition or an action needs to know, by its name in a file.
NEEDS: dict[str, Fact] = {
    "by": "a blow",
    "sides": "a blow",
    "opening": "a blow",
    "plated": "a target",
    "pierced": "a shot in flight",
    "bounces": "a count of bounces",
    "banked": "a count of bounces",
    "split": "a shot in flight",
    "boost": "a shot in flight",
    "rend": "a target",
}

Radius = Annotated[float, Meta(gt=0, le=1800)]
Seconds = Annotated[float, Meta(ge=0, le=60)]


class Conditions(Spec, frozen=True, kw_only=True):
    """The `if` table of an effect. Every condition that is given must hold."""

    by: Means | None = None
    sides: tuple[Side, ...] | None = None  # Of the target, where the blow landed.
    opening: bool | None = None  # The blow found the weak side of a stalled enemy.
    plated: bool | None = None  # The target is no fodder: its hull has a plate on some side.
    pierced: Count | None = None  # The shot has gone through exactly this many enemies.
    bounces: Count | None = None  # The shot or the beam has bounced exactly this often.
    banked: bool | None = None  # The shot or the beam has bounced at all.
    direct: bool | None = None  # A gun set the effect off, and not another effect.
    within: Amount | None = None  # How far from the hull it happened.
    beyond: Amount | None = None
    firing: bool | None = None  # The pilot holds the fire key.
    faster: Share | None = None  # The hull's speed straight ahead, as a share of its full speed.
    slower: Share | None = None  # The hull's speed in any direction, as a share of its full speed.
    dashed: Seconds | None = None  # The hull began a dash at most this long ago.
    rested: Seconds | None = None  # The hull has fired nothing for this long.

    @cache  # noqa: B019 (There are only as many of these as the content has effects.)
    def given(self) -> tuple[tuple[str, object], ...]:
        return tuple((name, wanted) for name in self.__struct_fields__ if (wanted := getattr(self, name)) is not None)


class ActionBase(Spec, tag_field="action", frozen=True, kw_only=True):
    """One entry in an effect's `do` list. The tag is its name in a file, as in `{ action = "blast", ... }`."""


class Fire(ActionBase, tag="fire", frozen=True, kw_only=True):
    """The hull fires a cannon or a launcher once, whatever that weapon's cooldown."""

    weapon: str
    angle: Degrees = 0.0  # From the heading.


class Directed(ActionBase, frozen=True, kw_only=True):
    """An action that goes one way: on as the hull, shot or beam was going, out of the surface, or at an enemy."""

    aim: Literal["on", "out", "enemy"] = "on"
    turn: Degrees = 0.0  # Added to the direction that `aim` gives.


class Burst(Directed, tag="burst", frozen=True, kw_only=True):
    """A ring or a fan of a cannon's shots flies out from where it happened."""

    weapon: str
    shots: Annotated[int, Meta(ge=1, le=36)]
    spread: Annotated[float, Meta(ge=0, le=360)] = 360.0
    traits: Traits | None = None  # What these shots have on top of the hull's traits.
    banked: bool = False  # They count as having bounced.


class Split(ActionBase, tag="split", frozen=True, kw_only=True):
    """Copies of the shot fan out beside it."""

    copies: Annotated[int, Meta(ge=1, le=6)]
    share: Share = 1.0  # Of its damage, for each copy.


class Boost(ActionBase, tag="boost", frozen=True, kw_only=True):
    """The shot gains a share of its weapon's damage, and flies for longer."""

    gain: Amount = 0.0
    seconds: Seconds = 0.0


class Rend(ActionBase, tag="rend", frozen=True, kw_only=True):
    """The target takes a share of the blow again, in the same place or on its far side."""

    share: Positive
    far_side: bool = False


class Blast(ActionBase, tag="blast", frozen=True, kw_only=True):
    """Every enemy in a circle, and in sight of its centre, is struck on the side that faces it."""

    radius: Radius
    damage: Positive
    shove: Annotated[float, Meta(ge=0, le=1000)] = 0.0  # The speed that it gives a fighter. Fodder keeps its course.
    strips: bool = False  # It first tears off the plate on that side, except from a boss or a part.


class Arc(ActionBase, tag="arc", frozen=True, kw_only=True):
    """Lightning jumps to the nearest enemies in sight."""

    radius: Radius
    damage: Positive
    targets: Annotated[int, Meta(ge=1, le=12)] = 1
    behind: bool = False  # It strikes each on its weakest side, wherever that faces.


class Ray(Directed, tag="ray", frozen=True, kw_only=True):
    """A line of light, as far as the first wall. If it lasts some `seconds`, its damage is for each second."""

    damage: Positive
    reach: Radius = 1800.0
    half_width: Annotated[float, Meta(gt=0, le=60)] = 4.0
    seconds: Seconds = 0.0
    far_side: bool = False  # It strikes each enemy where it leaves, and not where it enters.


class Trail(ActionBase, tag="trail", frozen=True, kw_only=True):
    """The path of the hull's last dash burns. Its damage is for each second."""

    damage: Positive
    seconds: Annotated[float, Meta(gt=0, le=60)]
    half_width: Annotated[float, Meta(gt=0, le=60)] = 10.0


class Stun(ActionBase, tag="stun", frozen=True, kw_only=True):
    """Enemies in a circle lose their controls. Bosses, parts and fodder do not."""

    radius: Radius
    seconds: Annotated[float, Meta(gt=0, le=10)]
    spin: bool = False  # They are also turned round, to show the hull their weak sides.
    interrupts: bool = False  # It takes only those that are winding up an attack.


class Spin(ActionBase, tag="spin", frozen=True, kw_only=True):
    """Stalled enemies in a circle are turned round, to show the hull their weak sides."""

    radius: Radius


class Wipe(ActionBase, tag="wipe", frozen=True, kw_only=True):
    """Enemy shots in a circle end, or fly back the way they came as the hull's own."""

    radius: Radius
    returns: bool = False


class Restore(ActionBase, tag="restore", frozen=True, kw_only=True):
    """The hull gets something back."""

    plates: Share = 0.0
    meter: Share = 0.0  # Of a laser charge.
    dash: bool = False
    shield: Seconds = 0.0
    overdrive: Seconds = 0.0


class Deploy(ActionBase, tag="deploy", frozen=True, kw_only=True):
    """A device is left where it happened."""

    device: str
    count: Annotated[int, Meta(ge=1, le=6)] = 1


CardAction = Fire | Burst | Split | Boost | Rend | Blast | Arc | Ray | Trail | Stun | Spin | Wipe | Restore | Deploy
Actions = Annotated[tuple[CardAction, ...], Meta(max_length=8)]


class Effect(Spec, frozen=True, kw_only=True):
    """One rule of a card or a hull, such as "on a kill, if by a beam, do a blast"."""

    trigger: TriggerKind = field(name="on")
    conditions: Conditions = field(name="if", default=Conditions())
    actions: Annotated[tuple[CardAction, ...], Meta(min_length=1, max_length=8)] = field(name="do")
    every: Annotated[int, Meta(ge=1, le=100)] = 1  # The effect acts on one trigger in this many.
    rest: Seconds = 0.0  # After acting, the effect ignores its trigger for this long.


Effects = Annotated[tuple[Effect, ...], Meta(max_length=8)]
