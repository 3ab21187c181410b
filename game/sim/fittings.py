"""What a build shows on its hull."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from game.content.specs import CardBase, CardSpec, SetBonus

FittingKind = Literal["gun", "laser", "plate", "capstone", "set", "card"]


class Fitting(Struct, frozen=True, gc=False):
    kind: FittingKind  # "card" stands for any card that is none of the others.
    card: str
    color: str  # Its family's, as "#rrggbb". Empty if it has no family.
    level: int = 1  # How many times the card is held.
    angle: float = 0.0  # A gun's, in degrees from the heading.
    offset: float = 0.0  # A gun's place across the hull, from -1 to 1.


def fittings_of(cards: Sequence[CardBase]) -> tuple[Fitting, ...]:
    return tuple(fitting for card, level in Counter(cards).items() for fitting in _fittings(card, level))


def _fittings(card: CardBase, level: int) -> Iterator[Fitting]:
    for mount in card.mounts:
        kind: FittingKind = "laser" if mount.trigger == "laser" else "gun"
        yield Fitting(kind, card.name, card.color, level, mount.angle, mount.offset)
    traits = card.traits
    if isinstance(card, SetBonus):
        yield Fitting("set", card.name, card.color)
    elif isinstance(card, CardSpec) and card.capstone:
        yield Fitting("capstone", card.name, card.color)
    elif max(traits.plates, traits.slope, traits.mirror, traits.ram) > 0:
        yield Fitting("plate", card.name, card.color, level)
    elif not card.mounts:
        yield Fitting("card", card.name, card.color, level)
