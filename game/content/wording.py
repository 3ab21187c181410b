"""Fills in the numbers of cards' texts.

A text names them, as in "{pierce} more" or "{damage%} harder", so that it cannot drift from the card's data.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import asdict, replace

from game.content.specs import CardBase, CardSpec, Content, FamilySpec

_BLANK = re.compile(r"\{([^{}%]*)(%?)\}")


def blanks_in(text: str) -> list[str]:
    return [blank[1] for blank in _BLANK.finditer(text)]


def numbers_of(content: Content, card: CardBase) -> dict[str, float]:
    """Every number that a text may name, by its key alone and as `owner.key`. If two share a key, the first wins."""
    numbers: dict[str, float] = {}
    for owner, spec in _specs_of(content, card):
        for key, value in asdict(spec).items():
            if isinstance(value, int | float) and value:
                numbers.setdefault(key, value)
                numbers.setdefault(f"{owner}.{key}", value)
    return numbers


def worded(content: Content) -> Content:
    """Returns the content with every blank filled, and every card given its icon and its family's look."""

    def card(spec: CardSpec) -> CardSpec:
        numbers = numbers_of(content, spec)
        blurb, drawback = _fill(_fillable(spec.blurb, numbers), numbers), _fill(spec.drawback, numbers)
        kin = content.families.get(spec.family)
        color, worn = (kin.color, kin.worn) if kin else ("", spec.worn)
        return replace(spec, blurb=blurb, drawback=drawback, icon=spec.icon or spec.name, color=color, worn=worn)

    def family(spec: FamilySpec) -> FamilySpec:
        sets = []
        for bonus in spec.sets:
            name, numbers = f"{spec.name}_{bonus.cards}", numbers_of(content, bonus)
            blurb = _fill(_fillable(bonus.blurb, numbers), numbers)
            sets.append(replace(bonus, name=name, blurb=blurb, family=spec.name, color=spec.color))
        return replace(spec, sets=tuple(sets))

    return replace(
        content,
        cards={name: card(spec) for name, spec in content.cards.items()},
        families={name: family(spec) for name, spec in content.families.items()},
    )


def _fillable(text: str, numbers: dict[str, float]) -> str:
    """Cuts each sentence short at the first clause that names a number which a mod has taken from the card."""
    sentences = []
    for sentence in re.split(r"(?<=\.) ", text):
        clauses = sentence.split(", ")
        if kept := list(takewhile(lambda clause: numbers.keys() >= set(blanks_in(clause)), clauses)):
            sentences.append(sentence if kept == clauses else ", ".join(kept) + ".")
    return " ".join(sentences)


def _fill(text: str, numbers: dict[str, float]) -> str:
    """Fills in the blanks. Signs are left out, because the text says "more" or "less"."""

    def number(blank: re.Match[str]) -> str:
        value = abs(numbers[blank[1]])
        return f"{value:.0%}" if blank[2] else f"{value:g}"

    return _BLANK.sub(number, text)


def _specs_of(content: Content, card: CardBase) -> Iterator[tuple[str, Struct]]:
    yield "traits", card.traits
    for effect in card.effects:
        yield from _actions(content, effect.actions)
        yield "if", effect.conditions
        yield "effect", effect
    for mount in card.mounts:
        yield from _weapon(content, mount.weapon)
    for name in card.devices:
        yield from _device(content, name)


def _actions(content: Content, actions: Iterable[Struct]) -> Iterator[tuple[str, Struct]]:
    for action in actions:
        yield str(action.__struct_config__.tag), action
        yield from _weapon(content, getattr(action, "weapon", ""))
        yield from _device(content, getattr(action, "device", ""))


def _device(content: Content, name: str) -> Iterator[tuple[str, Struct]]:
    if device := content.devices.get(name):
        yield name, device
        yield from _weapon(content, device.weapon)
        yield from _actions(content, device.blast)


def _weapon(content: Content, name: str) -> Iterator[tuple[str, Struct]]:
    if weapon := content.weapons.get(name):
        yield name, weapon
