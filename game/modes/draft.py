"""Which cards are offered to a seat, and which of them an AI seat takes.

An offer follows from the seed and from what is saved, so quitting never brings a different one.
"""

from collections.abc import Collection, Sequence
from random import Random

from msgspec.structs import replace

from game.content.builds import family_counts, has_room, missing_for
from game.content.specs import CardSpec, Content, Rarity
from game.modes.setup import Entrant
from game.pilots.controller import Pick

OFFERED = 3
FREQUENCY: dict[Rarity, float] = {"common": 1.0, "uncommon": 0.65, "rare": 0.25}
LEAN = 4.0  # Each card held adds this much to the weight of its family's cards.
FIRST_KEY, LAST_KEY = 3.0, 10.0  # The weight of a card that a capstone needs, and of the only one that it still needs.
CROSSING = 6.0  # The weight of a wild card that would open a capstone across two families.
SURE_CAPSTONE = 5  # An open capstone comes more often as a build grows, and always from this many cards on.

# What an AI seat thinks of a card, before it looks at its build.
_WORTH: dict[Rarity, float] = {"common": 1.0, "uncommon": 1.5, "rare": 2.0}
_ARMOR_FROM = 6  # With this many cards and no armor, it takes the first that it is offered.


def offer(
    content: Content,
    hull: str,
    build: Sequence[str],
    seed: int,
    locked: Collection[str] = (),
    family: str = "",
    rarity: Rarity | None = None,
) -> tuple[str, ...]:
    """Draws up to three cards. All but the last lean toward the build, and the last is a wild card from outside it.

    A `family` or a `rarity` holds for all of them, so the offer is shorter when few such cards are left.
    """
    rng = Random(seed)
    pool = [
        card
        for card in content.cards.values()
        if card.name not in locked and has_room(card, build) and not (card.needs and missing_for(card, build))
        if family in ("", card.family) and rarity in (None, card.rarity)
    ]
    pull = _pull(content, hull, build)
    keys = _keys(content, build, pull, locked)
    crossings = _crossings(content, build, locked)
    capstone_due = rarity == "rare" or rng.random() < (len(build) / SURE_CAPSTONE) ** 2
    cards: list[CardSpec] = []
    for slot in range(OFFERED):
        wild = slot == OFFERED - 1
        # Each preference narrows the cards that are left, unless it would leave none.
        wants_capstone = capstone_due and slot == 0
        left = [card for card in pool if card.capstone == wants_capstone] or pool
        if any(not card.geometric for card in cards):
            left = [card for card in left if card.geometric] or left
        if wild or len(build) < 2:
            shown = {card.family for card in cards}
            if wild and pull:
                shown.add(max(pull, key=pull.__getitem__))  # The wild card also avoids the build's main family.
            shown.discard("")
            left = [card for card in left if card.family not in shown] or left
        if not left:
            break
        if wild:
            leans = [CROSSING if card.name in crossings else 1.0 for card in left]
        else:
            leans = [(1 + LEAN * pull.get(card.family, 0)) * keys.get(card.name, 1.0) for card in left]
        cards += rng.choices(left, [FREQUENCY[card.rarity] * lean for card, lean in zip(left, leans, strict=True)])
        pool = [card for card in pool if card is not cards[-1]]
    return tuple(card.name for card in cards)


def choose(content: Content, hull: str, build: Sequence[str], options: Sequence[str], seed: int) -> str:
    """Picks for an AI seat: a capstone, else what leads to one or to a set bonus, and armor if it has none."""
    rng = Random(seed)
    pull, counts = _pull(content, hull, build), family_counts(content, build)
    keys, crossings = _keys(content, build, pull, ()), _crossings(content, build, ())
    wants_armor = len(build) >= _ARMOR_FROM and not any(_is_armor(content.cards[name]) for name in build)

    def worth(name: str) -> float:
        card = content.cards[name]
        sets = content.families[card.family].sets if card.family else ()
        return (
            worth_of(card)
            + 20 * card.capstone
            + min(pull.get(card.family, 0), 3)
            + keys.get(name, 0.0) / 2
            + 3 * (name in crossings)
            + 2 * any(bonus.cards == counts[card.family] + 1 for bonus in sets)
            + 4 * (_is_armor(card) and wants_armor)
            - 1.5 * bool(card.drawback)
            + 1.5 * rng.random()
        )

    return max(options, key=worth)


def worth_of(card: CardSpec) -> float:
    return _WORTH[card.rarity]


def _is_armor(card: CardSpec) -> bool:
    return card.traits.plates + card.traits.core + card.traits.regrow > 0


def _pull(content: Content, hull: str, build: Sequence[str]) -> dict[str, int]:
    """Counts the cards held of each family. A hull that is made for a family counts as one card of it."""
    counts = family_counts(content, build)
    if family := content.units[hull].cards.family:
        counts[family] += 1
    return counts


def _keys(content: Content, build: Sequence[str], pull: dict[str, int], locked: Collection[str]) -> dict[str, float]:
    """Weighs each card that a capstone still needs, in the families that lead the build or nearly do.

    Only the first capstone gets this help, or every run of a family would end with the same cards.
    """
    keys: dict[str, float] = {}
    if any(content.cards[name].capstone for name in build):
        return keys
    lead = max(pull.values(), default=0)
    for capstone in content.cards.values():
        if capstone.needs and capstone.name not in locked and pull.get(capstone.family, 0) >= lead - 1:
            missing = missing_for(capstone, build)
            for name in missing:
                keys[name] = max(keys.get(name, 0.0), LAST_KEY if len(missing) == 1 else FIRST_KEY)
    return keys


def _crossings(content: Content, build: Sequence[str], locked: Collection[str]) -> set[str]:
    """The cards that would each open a capstone across two families, whose other cards the build holds.

    A build gets this help until it has opened one. Otherwise each would lead to the next, and all would end alike.
    """
    capstones = [card for card in content.cards.values() if card.needs]
    crossing = [card for card in capstones if len({content.cards[name].family for name in card.needs}) > 1]
    lacking = [missing_for(capstone, build) for capstone in crossing if capstone.name not in locked]
    return {missing[0] for missing in lacking if len(missing) == 1} if all(lacking) else set()


def next_pick(
    content: Content, entrant: Entrant, seat: int, seed: int, locked: Collection[str], size: int = OFFERED
) -> Pick | None:
    """Returns the pick for the first prize that a seat is owed. If no card is left to offer, its prizes lapse."""
    if not entrant.prizes:
        return None
    prize, hull, build = entrant.prizes[0], entrant.hull, entrant.cards
    draw = Random(f"{seed}/offers/{seat}/{len(build)}/{prize.rerolled}").getrandbits(48)

    def draw_without(cards: Collection[str]) -> tuple[str, ...]:
        others = content.cards.keys() - set(prize.among) if prize.among else ()
        return offer(content, hull, build, draw, {*locked, *cards, *others}, prize.family, prize.rarity)[:size]

    priced = [card.name for card in content.cards.values() if card.drawback]
    # A pick cannot be declined, so a prize is widened if all that it could offer has a drawback.
    if (prize.family or prize.rarity or prize.among) and not draw_without(priced):
        reason = f"{prize.reason}: those have run out, so take any card"
        prize = replace(prize, family="", rarity=None, among=(), reason=reason)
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
        rerolls=entrant.rerolls if draw_without(options) else 0,  # A reroll must be able to bring other cards.
        reason=prize.reason,
    )


def reroll(entrant: Entrant, pick: Pick) -> None:
    """Spends one of the entrant's rerolls, so that `next_pick` offers other cards."""
    prize, *later = entrant.prizes
    entrant.prizes = (replace(prize, rerolled=prize.rerolled + 1, passed=pick.options), *later)
    entrant.rerolls -= 1
