"""The card picks that a seat is owed. An offer follows from what is saved, so quitting never brings another."""

from collections.abc import Collection
from random import Random

from msgspec.structs import replace

from game.content.specs import Content
from game.modes.run.draft import OFFERED, choose, offer
from game.modes.setup import Entrant
from game.pilots.controller import Pick


def next_pick(
    content: Content, entrant: Entrant, seat: int, seed: int, locked: Collection[str], size: int = OFFERED
) -> Pick | None:
    """The pick for the first prize that a seat is owed. If no card is left to offer, its prizes lapse."""
    if not entrant.prizes:
        return None
    prize, hull, build = entrant.prizes[0], entrant.hull, entrant.cards
    draw = Random(f"{seed}/offers/{seat}/{len(build)}/{prize.rerolled}").getrandbits(48)

    def draw_without(cards: Collection[str]) -> tuple[str, ...]:
        return offer(content, hull, build, draw, {*locked, *cards}, prize.family, prize.rarity)[:size]

    priced = [card.name for card in content.cards.values() if card.drawback]
    if (prize.family or prize.rarity) and not draw_without(priced):  # A pick cannot be declined, so no price is forced.
        prize = replace(prize, family="", rarity=None, reason=f"{prize.reason}: those have run out, so take any card")
    options = draw_without(prize.passed) or draw_without(())
    if not options:
        entrant.prizes = ()
        return None
    return Pick(
        kind="upgrade",
        options=options,
        default=choose(content, hull, build, options, draw),
        seat=seat,
        pilot=entrant.pilot,
        rerolls=entrant.rerolls if draw_without(options) else 0,  # None is wasted on the same cards.
        reason=prize.reason,
    )


def reroll(entrant: Entrant, pick: Pick) -> None:
    prize, *later = entrant.prizes
    entrant.prizes = (replace(prize, rerolled=prize.rerolled + 1, passed=pick.options), *later)
    entrant.rerolls -= 1
