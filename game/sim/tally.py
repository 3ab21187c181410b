"""What each card has dealt or prevented. A card that only raises a trait gets that trait's share of the result."""

from collections.abc import Iterable

from game.sim.world import CardTally, Unit


def credit(unit: Unit, card: str, dealt: float = 0.0, prevented: float = 0.0, times: int = 0) -> None:
    if card:
        tally = unit.tally.get(card) or unit.tally.setdefault(card, CardTally())
        tally.dealt += dealt
        tally.prevented += prevented
        tally.times += times


def hand_in(unit: Unit, totals: dict[str, CardTally]) -> None:
    """Move what a unit has tallied to the totals of a run, which outlast it."""
    while unit.tally:
        card, tally = unit.tally.popitem()
        total = totals.get(card, CardTally())
        totals[card] = CardTally(
            total.dealt + tally.dealt, total.prevented + tally.prevented, total.times + tally.times
        )


def givers(unit: Unit, traits: Iterable[str]) -> list[tuple[str, float]]:
    """The cards that raise any of these traits, each with its amount."""
    return [(card, amount) for trait, card, amount in unit.blueprint.grants if trait in traits and amount > 0]


def credit_gain(unit: Unit, trait: str, damage: float, base: float = 1.0) -> float:
    """Credit the part of some damage that cards added to `base` through a trait. Returns the rest."""
    cards = givers(unit, (trait,))
    whole = base + max(getattr(unit.traits, trait), sum(amount for _, amount in cards))
    for card, amount in cards:
        credit(unit, card, dealt=damage * amount / whole)
    return damage * (1 - sum(amount / whole for _, amount in cards))


def credit_armor(unit: Unit, trait: str, damage: float) -> None:
    """Credit the part of some lost or regrown armor that would not have been there without cards."""
    cards = givers(unit, (trait,))
    whole = 1 + sum(amount for _, amount in cards)
    for card, amount in cards:
        credit(unit, card, prevented=damage * amount / whole)


def credit_evenly(unit: Unit, traits: Iterable[str], dealt: float = 0.0, prevented: float = 0.0) -> None:
    """Share a result among the cards whose traits made it possible."""
    cards = list(dict.fromkeys(card for card, _ in givers(unit, traits)))
    for card in cards:
        credit(unit, card, dealt / len(cards), prevented / len(cards), times=1)
