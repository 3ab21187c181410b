"""Counts what each card of a build has dealt or prevented, for the ledger that the player sees.

The rules keep no such account. They report what happened, and this module shares it out among the cards afterwards.
That is simple for a card's own gun or effect. A card that only raises a trait gets that trait's share of the result:
with +25% damage, it is credited with a fifth of every hit.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated

from msgspec import Meta, Struct

from game.content.specs import Beam, CardBase, Traits
from game.sim.events import RAM, Attacked, Dashed, Deflected, EffectRan, Event, Prevented, Regrown, ShotHistory, Struck
from game.sim.unit import Unit
from game.sim.world import World

_WOULD_HAVE_MISSED = math.radians(4)  # A shot that has curved this far owes its hit to the curve.


class CardTally(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What one card has done in a run. Both amounts are damage."""

    dealt: Annotated[float, Meta(ge=0)] = 0.0
    prevented: Annotated[float, Meta(ge=0)] = 0.0
    times: Annotated[int, Meta(ge=0)] = 0  # How often the card acted.


def tally_tick(tallies: dict[str, CardTally], world: World, hull: Unit, events: Sequence[Event]) -> None:
    """Adds what the hull's cards did in the tick that has just raised these events."""
    if not (events or world.card_events):
        return
    counter = _CardCounter(tallies, world, hull, _raising(hull.blueprint.cards))
    for event in events:
        if isinstance(event, Struck) and event.target == hull.id:
            counter.count_defence(event)
        elif isinstance(event, Dashed) and event.unit == hull.id:
            counter.credit_evenly(("dash_rate", "dash_time"))
    for report in world.card_events:
        if report.unit != hull.id:
            continue
        match report:
            case Attacked():
                counter.count_attack(report)
            case EffectRan():
                counter.credit(report.card, times=1)
            case Prevented():
                counter.credit(report.card, prevented=report.damage)
            case Deflected():
                counter.credit_evenly((report.trait,), prevented=report.damage)
            case Regrown():
                counter.credit_armor("regrow", report.armor)


@dataclass(slots=True)
class _CardCounter:
    """Shares results out among the cards of one hull."""

    tallies: dict[str, CardTally]
    world: World
    hull: Unit
    raising: dict[str, list[tuple[str, float]]]

    def count_defence(self, struck: Struck) -> None:
        self.credit_armor("plates", struck.damage - struck.core_damage)
        self.credit_armor("core", struck.core_damage)
        for card in self.hull.blueprint.cards:
            if (size := card.traits.size) < 0:
                # A narrower hull is hit less often, so this estimates the damage of the shots that missed it.
                self.credit(card.name, prevented=struck.damage * -size / (1 + size))

    def count_attack(self, attack: Attacked) -> None:
        """Each multiplier takes its share in turn, and what is left goes to the card that made the hit possible."""
        struck, shot = attack.struck, attack.shot
        rest = struck.damage
        if shot:
            for card, added in shot.boosts:
                share = struck.damage * added / shot.damage
                self.credit(card, dealt=share)
                rest -= share
            if shot.bounced:
                rest = self.credit_gain("bank_damage", rest)
            if shot.from_gun:
                rest = self.credit_gain("fire_rate", rest)
        rest = self.credit_gain("damage", rest)
        if struck.beam:
            rest = self.credit_gain("beam_damage", rest)
        if isinstance(beam := self.world.content.weapons.get(struck.weapon), Beam):
            rest = self.credit_gain("beam_width", rest, base=beam.half_width + self.hull.box.half_size[1])
            rest = self.credit_gain("beam_time", rest)
            rest = self.credit_gain("charge_rate", rest)
        if struck.weapon == RAM:
            self.credit_gain("ram", rest, base=0.0)
        elif struck.card:
            self.credit(struck.card, dealt=rest)
        elif shot:
            self.credit_evenly(_traits_that_guided(shot), dealt=rest)

    def credit(self, card: str, dealt: float = 0.0, prevented: float = 0.0, times: int = 0) -> None:
        if card:  # What a hull does by itself bears no card's name.
            old = self.tallies.get(card) or CardTally()
            self.tallies[card] = CardTally(old.dealt + dealt, old.prevented + prevented, old.times + times)

    def credit_gain(self, trait: str, damage: float, base: float = 1.0) -> float:
        """Credits the part of some damage that cards added to `base` through a trait, and returns the rest."""
        cards = self.raising[trait]
        if not cards:
            return damage
        gain = sum(amount for _, amount in cards)
        whole: float = base + max(getattr(self.hull.traits, trait), gain)
        for card, amount in cards:
            self.credit(card, dealt=damage * amount / whole)
        return damage * (1 - gain / whole)

    def credit_armor(self, trait: str, armor: float) -> None:
        """Credits the part of some lost or regrown armor that would not have been there without cards."""
        cards = self.raising[trait]
        whole = 1 + sum(amount for _, amount in cards)
        for card, amount in cards:
            self.credit(card, prevented=armor * amount / whole)

    def credit_evenly(self, traits: Iterable[str], dealt: float = 0.0, prevented: float = 0.0) -> None:
        """Shares a result equally among the cards whose traits made it possible."""
        cards = dict.fromkeys(card for trait in traits for card, _ in self.raising[trait])
        for card in cards:
            self.credit(card, dealt / len(cards), prevented / len(cards), times=1)


@lru_cache(8)
def _raising(cards: tuple[CardBase, ...]) -> dict[str, list[tuple[str, float]]]:
    """Returns, for each trait, the cards that raise it and by how much."""
    return {
        trait: [(card.name, by) for card in cards if (by := getattr(card.traits, trait)) > 0]
        for trait in Traits.__struct_fields__
    }


def _traits_that_guided(shot: ShotHistory) -> tuple[str, ...]:
    """The traits that brought a shot of the hull's own gun to its target."""
    if shot.pierced:
        return ("pierce",)
    if shot.bounced:
        return "bank_angle", "bounces", "seek"
    return ("homing",) if shot.curved > _WOULD_HAVE_MISSED else ()
