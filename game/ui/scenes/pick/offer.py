"""All that the pick screen says of one offered card, worked out once."""

from collections.abc import Collection, Sequence

from game.content.specs import CardBase, Content
from game.view.cards import capstone_progress, changes, combines_with, keywords_in, set_progress


class Offer:
    def __init__(self, content: Content, hull: str, build: Sequence[str], name: str, locked: Collection[str]) -> None:
        after = [*build, name]
        self.card = card = content.cards[name]
        self.level = after.count(name)
        self.changes = changes(content, hull, build, name)
        self.partners = combines_with(content, build, name)
        self.keywords = keywords_in(content, card)
        # Both of these are as they would be once the card is taken.
        self.set = next((each for each in set_progress(content, after) if each.family.name == card.family), None)
        keyed = (each for each in capstone_progress(content, after, locked) if name in each.capstone.needs)
        self.capstone = next(keyed, None) if self.level == 1 else None
        earned = self.set.earned if self.set else ()
        self.completes = next((bonus for bonus in earned if self.set and bonus.cards == self.set.held), None)

    @property
    def triumphs(self) -> list[CardBase]:
        """What taking it would bring that is worth a fanfare."""
        return [card for card in (self.card if self.card.capstone else None, self.completes) if card]
