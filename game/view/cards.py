"""What the screens say about a card: its numbers before and after, what it combines with, and what it leads to."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from msgspec.structs import asdict

from game.content.builds import cards_and_sets, family_counts, missing_for
from game.content.specs import Cannon, CardBase, CardSpec, Content, FamilySpec, KeywordSpec, SetBonus, Traits, effects
from game.sim.spawning.units import scaled
from game.view.stats import DAMAGE_A_SECOND, Stat, fitted_unit, stats_of

_BANKING = {"on bounce", "if banked", "seek", "bank_damage"}
# Two cards work together if one has a feature from the left of a row, and the other has one from its right.
# `_features` gives the words. For example, a card that adds ricochets feeds one that acts on a bounce.
_LINKS: tuple[tuple[set[str], set[str]], ...] = (
    ({"bank_angle", "bounces", "split"}, _BANKING),
    ({"mirror", "gives returns", "gives banked"}, {"if banked", "bank_damage"}),
    ({"gun", "burst", "fire"}, {"pierce", "homing", "on bounce", "on wall", "by shot"}),
    ({"pierce"}, {"on pierce", "on plate_broken"}),
    ({"ray", "trail", "laser gun", "beam_width", "beam_time"}, {"by beam", "beam_damage"}),
    ({"charges", "charge_rate", "gives meter"}, {"on laser", "laser gun", "beam_width", "beam_time"}),
    ({"dash_rate", "dash_time", "gives dash"}, {"on dash", "on dashing", "on dash_end", "on close_call", "ram"}),
    ({"slope", "mirror"}, {"on glance"}),
    ({"plates", "regrow"}, {"on hurt", "on plate_lost", "mirror", "slope"}),
    ({"ram"}, {"by ram"}),
    ({"stun", "spin", "pry", "tug"}, {"if flanked", "if opening", "charge_rate"}),
    ({"mine"}, {"on mine", "tripwire"}),
    ({"escort", "tripwire"}, {"escort_rate"}),
)


class Change(NamedTuple):
    """One number that a card would change, as the pick screen shows it."""

    label: str
    before: str
    after: str  # With the unit, for which a card has room only once.
    better: bool


class SetProgress(NamedTuple):
    family: FamilySpec
    held: int
    earned: tuple[SetBonus, ...]
    coming: SetBonus | None


class CapstoneProgress(NamedTuple):
    capstone: CardSpec
    missing: tuple[str, ...]  # With none missing, the capstone can be offered.


def changes(content: Content, hull: str, build: Sequence[str], card: str) -> list[Change]:
    """The numbers that taking a card would change, with any set bonus that it earns. The card's own come first."""
    before, after = (_figures(content, hull, cards, card) for cards in (build, [*build, card]))
    return [
        Change(new.label, old.figure, new.figure + new.unit, (new.value > old.value) == new.more_is_better)
        for old, new in zip(before, after, strict=True)
        if old.figure != new.figure
    ]


def _figures(content: Content, hull: str, build: Sequence[str], card: str) -> list[Stat]:
    """The numbers of the card's own actions, multiplied by its copies in the build, and then those of the hull."""
    traits = fitted_unit(content, hull, build).traits
    actions = (action for effect in content.cards[card].effects for action in effect.actions)
    own = dict.fromkeys(stat for action in actions if (stat := _amount(content, action, traits)))
    return [*(stat._replace(value=stat.value * build.count(card)) for stat in own), *stats_of(content, hull, build)]


def _amount(content: Content, action: effects.CardAction, traits: Traits) -> Stat | None:
    """The one number of an action that each copy of its card adds to."""
    amount = None
    match action:
        case effects.Blast():
            amount = "Blast damage", scaled(action.damage, traits.damage), ""
        case effects.Ray() | effects.Trail():
            damage = scaled(scaled(action.damage, traits.damage), traits.beam_damage)
            name = "Ray" if isinstance(action, effects.Ray) else "Burn"
            amount = (name, damage, DAMAGE_A_SECOND) if action.seconds else (f"{name} damage", damage, "")
        case effects.Arc():
            amount = "Enemies struck", action.targets, ""
        case effects.Burst():
            amount = "Extra shots", action.shots, ""
        case effects.Split():
            amount = "Copies", action.copies, ""
        case effects.Rend():
            amount = "Extra damage", action.share * 100, "%"
        case effects.Boost() if action.gain:
            amount = "Damage gained", action.gain * 100, "%"
        case effects.Fire() if isinstance(cannon := content.weapons[action.weapon], Cannon):
            amount = "Extra shots", cannon.pellets, ""
        case effects.Stun():
            amount = "Stun", action.seconds, " s"
        case effects.Spin():
            amount = "Spinning reach", action.radius, ""
        case effects.Wipe() if action.returns:
            amount = "Catching reach", action.radius, ""
        case effects.Restore() if action.plates:
            amount = "Plates mended", action.plates * 100, "%"
        case effects.Restore() if action.shield:
            amount = "Shield", action.shield, " s"
        case effects.Restore() if action.overdrive:
            amount = "Overdrive", action.overdrive, " s"
        case effects.Restore() if action.meter:
            amount = "Laser charge", action.meter * 100, "%"
        case effects.Deploy():
            amount = "Mines laid" if content.devices[action.device].fuse else "Escorts sent", action.count, ""
    return Stat(*amount) if amount else None


def keywords_in(content: Content, card: CardBase) -> list[KeywordSpec]:
    """The keywords that a card's text uses, in the order in which it uses them."""
    text = f"{card.blurb} {card.drawback}" if isinstance(card, CardSpec) else card.blurb
    by_word = {word: keyword for keyword in content.keywords.values() for word in keyword.words}
    found = [(place.start(), word) for word in by_word if (place := re.search(rf"\b{re.escape(word)}\b", text.lower()))]
    return list(dict.fromkeys(by_word[word] for _, word in sorted(found)))


def set_progress(content: Content, build: Sequence[str]) -> list[SetProgress]:
    """How near each family of the build is to its set bonuses, with the largest family first."""
    progress = []
    for name, held in family_counts(content, build).most_common():
        sets = sorted(content.families[name].sets, key=lambda bonus: bonus.cards)
        earned = tuple(bonus for bonus in sets if bonus.cards <= held)
        progress.append(SetProgress(content.families[name], held, earned, next(iter(sets[len(earned) :]), None)))
    return progress


def capstone_progress(content: Content, build: Sequence[str], locked: Collection[str] = ()) -> list[CapstoneProgress]:
    """The capstones that the build has begun and does not hold, the nearest first."""
    begun = [
        CapstoneProgress(card, missing)
        for card in content.cards.values()
        if card.name not in (*build, *locked) and len(missing := missing_for(card, build)) < len(card.needs)
    ]
    return sorted(begun, key=lambda progress: len(progress.missing))


def combines_with(content: Content, build: Sequence[str], card: str) -> list[CardBase]:
    """What the build holds that shares a capstone with the card, sets it off, or is set off by it."""
    offered = content.cards[card]
    partners = {name for other in content.cards.values() if card in other.needs for name in other.needs}
    held = [each for each in dict.fromkeys(cards_and_sets(content, build)) if each.name != card]
    shares = [each for each in held if each.name in partners or each.name in offered.needs]
    feeds = [each for each in held if _feeds(content, each, offered) or _feeds(content, offered, each)]
    return list(dict.fromkeys([*shares, *feeds]))


def _feeds(content: Content, giver: CardBase, user: CardBase) -> bool:
    gives, uses = _features(content, giver), _features(content, user)
    return any(gives & sources and uses & users for sources, users in _LINKS)


def _features(content: Content, card: CardBase) -> set[str]:
    """A card's traits, triggers, conditions and actions, and its kinds of gun and device, as the words of _LINKS."""
    words = {trait for trait, amount in asdict(card.traits).items() if amount > 0}
    words |= {"laser gun" if mount.trigger == "laser" else "gun" for mount in card.mounts}
    devices = list(card.devices)
    for effect in card.effects:
        words |= {f"on {effect.trigger}", f"by {effect.conditions.by}"}
        for action in effect.actions:
            words.add(str(action.__struct_config__.tag))
            words |= {f"gives {name}" for name in ("dash", "meter", "returns", "banked") if getattr(action, name, 0)}
            if isinstance(action, effects.Deploy):
                devices.append(action.device)
        if effect.conditions.banked:
            words.add("if banked")
        if effect.conditions.opening:
            words.add("if opening")
        if effect.conditions.sides:
            words.add("if flanked")
    for name in devices:
        words.add("mine" if content.devices[name].fuse else "escort")
        if content.devices[name].motion == "tow":
            words.add("tug")
        if content.devices[name].weapon:
            words.add("gun")
    return words
