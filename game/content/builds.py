"""What a build amounts to. A build is the names of its cards, in the order taken."""

from collections import Counter
from collections.abc import Sequence

from game.content.specs import CardBase, CardSpec, Content, SetBonus


def family_counts(content: Content, build: Sequence[str]) -> Counter[str]:
    return Counter(family for name in build if (family := content.cards[name].family))


def sets_of(content: Content, build: Sequence[str]) -> list[SetBonus]:
    counts = family_counts(content, build)
    return [bonus for family in counts for bonus in content.families[family].sets if counts[family] >= bonus.cards]


def cards_and_sets(content: Content, build: Sequence[str]) -> list[CardBase]:
    """The cards, and then the set bonuses that they earn."""
    return [*(content.cards[name] for name in build), *sets_of(content, build)]


def missing_for(capstone: CardSpec, build: Sequence[str]) -> tuple[str, ...]:
    """The cards that the build still needs before this capstone can be offered."""
    return tuple([name for name in capstone.needs if name not in build])


def has_room(card: CardSpec, build: Sequence[str]) -> bool:
    return build.count(card.name) < card.stack
