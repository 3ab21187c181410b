"""A card with no stated price never takes away what another one does.

Each card is flown through a few short exercises, alone and then beside a second card. The suite tries a seeded sample
of the pairs, and `python -m tests.cards.test_pairs [SEED]` tries them all.
"""

import sys
from collections import Counter
from functools import cache
from random import Random
from typing import NamedTuple

from msgspec.structs import replace
from pytest import approx

from game.content.specs import Traits
from game.content.specs.effects import Blast, Rend, Restore
from game.sim.events import RAM, Charged, Destroyed, Ricochet
from tests.cards.drill import Drill, X, Y, banked_damage, cannon_damage, hits
from tests.cards.test_catalogue import cards
from tests.scenario import only, shipped, wall

CARDS = {card.name: card for card in cards(shipped())}
FREE = [name for name, card in CARDS.items() if not getattr(card, "drawback", "")]
# These act only beside a card that gives them their occasion.
NEEDS = {"juggernaut": ("ram",), "cue_ball": ("ram",), "pierce_6": ("pierce_3",)}


class Exercise(Drill):
    """Its targets are bolted down, so that a blast cannot throw them out of the next card's way."""

    def __init__(self, cards, seed, *walls, heading=0):
        super().__init__("", *walls, heading=heading, also=cards)
        self.rng, self.events = Random(seed), []
        self.me.core = self.me.full_core = self.me.full_core * 100

    def enemy(self, dx, dy, angle=180, core=10_000, plates=0):
        unit = self.target(dx + self.rng.uniform(-5, 5), dy + self.rng.uniform(-3, 3), angle)
        unit.spec = replace(unit.spec, speed=0)
        unit.core, unit.plates, unit.since_hit = core, [plates, 0, 0, 0], 0
        return unit

    def run(self, ticks, *units, **controls):
        events = super().run(ticks, *units, **controls)
        self.events += events
        return events


def shooting(cards, seed):
    """A line of enemies, one on each side and a wall, after a dash away from them."""
    drill = Exercise(cards, seed, wall(X + 560, Y, 20, 300))
    for dx, dy, angle in (
        (150, 0, 180),
        (270, 0, 180),
        (420, 0, 180),
        (-150, 150, -90),
        (-150, -150, 90),
        (-520, 0, 0),
    ):
        drill.enemy(dx, dy, angle, plates=1)
    drill.hold(1, dash=True, thrust=-1)
    drill.hold(20, thrust=0.5)
    drill.hold(55, fire=True)
    return drill


def banking(cards, seed):
    """A banked shot that does not quite kill, with neighbours, and then the shots that do."""
    drill = Exercise(cards, seed, wall(X + 300, Y + 60, 900, 20), heading=20)
    drill.enemy(450, -64, 0, core=banked_damage(cannon_damage()) + 1)
    drill.enemy(450, -113)
    drill.enemy(137, -170)
    drill.hold(50, fire=True)
    return drill


def missing(cards, seed):
    """Shots too steep to bank without help, in a corridor in which they use up any ricochets."""
    drill = Exercise(cards, seed, wall(X + 300, Y + 55, 900, 20), wall(X + 300, Y - 55, 900, 20), heading=42)
    drill.hold(40, fire=True)
    drill.run(35)
    return drill


def flanking(cards, seed):
    """A close kill from behind, by the first shot or the second."""
    drill = Exercise(cards, seed)
    drill.enemy(205, 0, 0, core=cannon_damage() + 1)
    drill.enemy(205, 170)
    drill.me.dash.wait = 80
    drill.hold(40, fire=True)
    return drill


def burning(cards, seed):
    drill = Exercise(cards, seed)
    drill.enemy(220, 0, core=5)
    for place in ((400, 0), (0, 220), (320, 173), (220, 70), (-300, 42)):
        drill.enemy(*place)
    drill.enemy_shot(200, -150, travel=1)
    drill.laser(40)
    return drill


def dashing(cards, seed):
    """Through fodder and a shot, past enemies and into a wall, with the key held."""
    drill = Exercise(cards, seed, wall(X + 330, Y, 20, 700))
    drill.fodder(70, 0)
    for place in ((20, 50), (120, -55), (200, 90)):
        drill.enemy(*place)
    drill.enemy_shot(180, -5, travel=3)
    drill.hold(45, dash=True, thrust=1)
    return drill


def ramming(cards, seed):
    drill = Exercise(cards, seed)
    drill.enemy(120, 0, 90)
    drill.enemy(120, 100)
    drill.tap("dash", 25)
    return drill


def under_fire(cards, seed):
    """Shots that start too near for an escort to stop: head on, shallow, and on a plate that breaks."""
    drill = Exercise(cards, seed)
    drill.enemy(300, 0)
    drill.enemy(0, 180)
    length, width = drill.me.box.half_size
    drill.me.plates[1] = drill.me.since_hit = 1
    for dx, dy, angle in ((length + 2, 0, 180), (length + 2, -8, 115), (-8, -width - 2, 25), (0, width + 2, -90)):
        drill.enemy_shot(dx, dy, angle)
        drill.run(2)
    drill.run(40)
    return drill


def opening(cards, seed):
    """Shots in the rear of a stalled enemy, which has neighbours."""
    drill = Exercise(cards, seed)
    drill.stalled(170, 0, 0)
    for place in ((420, 0), (150, 130), (-100, -100)):
        drill.enemy(*place)
    drill.hold(40, fire=True)
    return drill


def dodging(cards, seed):
    """A dash from under a shot that starts too near for an escort to stop."""
    drill = Exercise(cards, seed)
    for place in ((650, 0), (230, 200)):
        drill.enemy(*place)
    drill.hold(2, dash=True)
    drill.enemy_shot(-20, 0, 180)
    drill.run(40)
    return drill


EXERCISES = (shooting, banking, missing, flanking, burning, dashing, ramming, under_fire, opening, dodging)


class Result(NamedTuple):
    amounts: Counter  # Of each, more is better.
    killers: set  # The cards and weapons that made a kill.
    guards: set  # The cards that prevented damage.
    place: tuple  # Where the hull ended.


@cache
def result_of(exercise, cards, seed):
    drill, amounts = exercise(cards, seed), Counter()
    for card, tally in drill.tally.items():
        if CARDS[card].effects and CARDS[card].traits == Traits():  # A trait's tally is shared with other cards.
            amounts[f"times that {card} acts"] = tally.times
    for hit in hits(drill.events):
        if hit.target == drill.me.id:
            amounts["armor"] -= hit.damage
        elif drill.world.unit(hit.target):  # The damage to one that died says only how little it had left.
            amounts[f"damage by {hit.card or hit.weapon}"] += hit.damage
    blows = [death.blow for death in only(Destroyed, drill.events)]
    amounts.update(f"{blow.kind} kills" for blow in blows if blow.plated and blow.kind != "front")
    amounts["charge"] = sum(gain.amount for gain in only(Charged, drill.events))
    amounts["ricochets"] = len(only(Ricochet, drill.events))
    guards = {card for card, tally in drill.tally.items() if tally.prevented}
    return Result(amounts, {blow.card or blow.weapon for blow in blows}, guards, drill.me.box.center)


def changed_the_fight(other, before, after):
    """A card may kill first with an attack of its own, stop a shot first, or take the hull elsewhere if it says so."""
    card = CARDS[other]
    after_a_hit = [
        action for effect in card.effects if effect.trigger in ("hit", "pierce") for action in effect.actions
    ]
    strikes_again = any(isinstance(action, Rend | Blast) for action in after_a_hit)
    kills = other in after.killers or (card.traits.ram and RAM in after.killers)
    gifts = [action for effect in card.effects for action in effect.actions if isinstance(action, Restore)]
    moves = card.traits.speed or card.traits.dash_time or any(gift.dash or gift.overdrive for gift in gifts)
    stops = any(shipped().devices[name].shots == "stop" for name in card.devices) and other in after.guards
    return stops or (kills and not strikes_again) or (moves and before.place != after.place)


def losses(card, other, seed):
    """Where over half of what `card` adds is gone beside `other`. Less can be one shot that lands a tick too late."""
    alone = (card, *NEEDS.get(card, ())) if card else ()
    for exercise in EXERCISES:
        plain = result_of(exercise, alone[1:], seed).amounts if card else Counter()
        before = result_of(exercise, alone, seed)
        if not (gains := [name for name in {**plain, **before.amounts} if before.amounts[name] > plain[name] + 1e-6]):
            continue
        after = result_of(exercise, (*alone, other), seed)
        for name in () if changed_the_fight(other, before, after) else gains:
            had, has = before.amounts[name], after.amounts[name]
            if has - plain[name] < (had - plain[name]) / 2 - 1e-6:
                yield f"{exercise.__name__}: {other} takes from {card or 'the hull'}: {name}, {had:g} to {has:g}"


PAIRS = [(card, other) for card in ("", *CARDS) for other in FREE if other not in (card, *NEEDS.get(card, ()))]
# Pairs in which one card works on the very shot or dash that the other needs.
CLOSE = [("railgun", "dash_burst"), ("", "long_shot"), ("", "cushion_bomb"), ("comet", "ram")]


def test_no_card_without_a_price_takes_from_another():
    assert [loss for pair in (*CLOSE, *Random(0).sample(PAIRS, 80)) for loss in losses(*pair, seed=0)] == []


def test_heavy_rounds_adds_its_share_to_what_every_card_deals():
    def first_hit(exercise, card, *also):
        drill = exercise((card, *NEEDS.get(card, ()), *also), 0)
        whole = (hit for hit in hits(drill.events, card=card) if hit.aimed or hit.core_damage)  # No plate blunted it.
        return next((hit.damage for hit in whole if drill.world.unit(hit.target)), 0)

    shares = {}
    for card in CARDS:
        for exercise in EXERCISES:
            deals = result_of(exercise, (card, *NEEDS.get(card, ())), 0).amounts[f"damage by {card}"]
            if deals and (heavy := first_hit(exercise, card, "damage")) and (plain := first_hit(exercise, card)):
                held = 1 + sum(CARDS[needed].traits.damage for needed in NEEDS.get(card, ()))  # Shares add up.
                shares[card] = (heavy - plain) / (plain / held)
                break
    assert len(shares) > 35
    assert shares == dict.fromkeys(shares, approx(CARDS["damage"].traits.damage))


if __name__ == "__main__":
    for pair in PAIRS:
        for loss in losses(*pair, seed=int(sys.argv[1]) if sys.argv[1:] else 0):
            print(loss)
