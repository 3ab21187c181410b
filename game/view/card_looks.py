"""How a build shows on the field: the attachments on a hull, and the colour and form of its shots."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import get_args

from game.content.specs import CardBase, CardSpec, FamilySpec, SetBonus
from game.content.specs.cards import ShotForm
from game.content.specs.rivals import HOSTILE
from game.sim.world import World
from game.view.views import Attachment, AttachmentKind

FORMS: tuple[ShotForm, ...] = get_args(ShotForm)
LEADS_FROM = 2  # A family colours a hull's shots and beams once the build has this many of its cards.


@lru_cache(32)
def attachments_of(cards: tuple[CardBase, ...]) -> tuple[Attachment, ...]:
    return tuple(each for card, level in Counter(cards).items() for each in _attachments(card, level))


def _attachments(card: CardBase, level: int) -> Iterator[Attachment]:
    for mount in card.mounts:
        kind: AttachmentKind = "laser" if mount.trigger == "laser" else "gun"
        yield Attachment(kind, card.name, card.color, level, mount.angle, mount.offset)
    traits = card.traits
    if isinstance(card, SetBonus):
        yield Attachment("set", card.name, card.color)
    elif isinstance(card, CardSpec) and card.capstone:
        yield Attachment("capstone", card.name, card.color)
    elif card.worn != "feather":
        yield Attachment(card.worn, card.name, card.color, level)
    elif max(traits.plates, traits.slope, traits.mirror, traits.ram) > 0:
        yield Attachment("plate", card.name, card.color, level)
    elif not card.mounts:
        yield Attachment("card", card.name, card.color, level)


@lru_cache(32)
def leading_color(attachments: tuple[Attachment, ...]) -> str:
    """The colour of the family that a build has most cards of. Among equals, the family begun first leads."""
    one_for_each_card = {each.card: each for each in attachments if each.color not in ("", HOSTILE)}
    counts: Counter[str] = Counter()
    for each in one_for_each_card.values():
        counts[each.color] += each.level
    return next((color for color, held in counts.most_common(1) if held >= LEADS_FROM), "")


@lru_cache(32)
def _color_of_build(cards: tuple[CardBase, ...]) -> str:
    return leading_color(attachments_of(cards))


def shot_looks(world: World) -> list[int]:
    """The look of each shot: that of the card that fired it, or else of the family that leads its owner's build."""
    builds = {unit.id: unit.blueprint.cards for unit in world.units if unit.blueprint.cards}
    if not builds:
        return [0] * len(world.shots)
    by_color = _looks_by_color(tuple(world.content.families.values()))
    by_owner = {owner: by_color.get(_color_of_build(cards), 0) for owner, cards in builds.items()}
    return [by_color.get(shot.cause.color) or by_owner.get(shot.owner, 0) for shot in world.shots]


@lru_cache(4)
def _looks_by_color(families: tuple[FamilySpec, ...]) -> dict[str, int]:
    return {family.color: look_number(family) for family in families}


def look_number(family: FamilySpec) -> int:
    """A family's colour and form of shot as one number, because a row of `ShotTable` can hold only numbers."""
    return 1 + int(family.color.removeprefix("#"), 16) * len(FORMS) + FORMS.index(family.shot)


def color_and_form(look: int) -> tuple[str, ShotForm]:
    """Undoes `look_number`. The look 0 is the team's plain shot, which has no colour of its own."""
    if look <= 0:
        return "", FORMS[0]
    color, form = divmod(look - 1, len(FORMS))
    return f"#{color:06x}", FORMS[form]
