"""What a build shows on its hull."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from game.content.specs import Perk, SetBonus, UpgradeSpec

FittingKind = Literal["gun", "laser", "plate", "capstone", "set", "card"]


class Fitting(Struct, frozen=True, gc=False):
    kind: FittingKind  # "card" stands for any card that is none of the others.
    card: str
    color: str  # Its family's, as "#rrggbb". Empty if it has no family.
    level: int = 1  # How many times the card is held.
    angle: float = 0.0  # A gun's, in degrees from the heading.
    offset: float = 0.0  # A gun's place across the hull, from -1 to 1.


def fittings_of(perks: Sequence[Perk]) -> tuple[Fitting, ...]:
    return tuple(fitting for perk, level in Counter(perks).items() for fitting in _fittings(perk, level))


def _fittings(perk: Perk, level: int) -> Iterator[Fitting]:
    for mount in perk.mounts:
        kind: FittingKind = "laser" if mount.trigger == "laser" else "gun"
        yield Fitting(kind, perk.name, perk.color, level, mount.angle, mount.offset)
    traits = perk.traits
    if isinstance(perk, SetBonus):
        yield Fitting("set", perk.name, perk.color)
    elif isinstance(perk, UpgradeSpec) and perk.capstone:
        yield Fitting("capstone", perk.name, perk.color)
    elif max(traits.plates, traits.slope, traits.mirror, traits.ram) > 0:
        yield Fitting("plate", perk.name, perk.color, level)
    elif not perk.mounts:
        yield Fitting("card", perk.name, perk.color, level)
