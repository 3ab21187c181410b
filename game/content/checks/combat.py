"""The checks of all that fights: units, weapons, cards and their effects."""

from collections.abc import Collection

from game.content.checks.faults import BadValue, BadValues, known
from game.content.specs import (
    MAIN_WEAPON,
    Beam,
    Cannon,
    CardBase,
    CardSpec,
    Content,
    Launcher,
    Mount,
    UnitSpec,
    WeaponSpec,
)
from game.content.specs.effects import KNOWS, NEEDS, Burst, CardAction, Deploy, Effect, Fire, TriggerKind
from game.content.specs.units import Parts
from game.content.wording import blanks_in, numbers_of
from game.files.errors import shown


def combat_faults(content: Content) -> dict[str, BadValues]:
    """Returns the checks by file. Devices go before cards, since a card's text would follow a loop of devices."""
    return {
        "weapons": (fault for name, spec in content.weapons.items() for fault in weapon_faults(content, name, spec)),
        "units": (fault for name, spec in content.units.items() for fault in unit_faults(content, name, spec)),
        "elites": _elites(content),
        "devices": _devices(content),
        "upgrades": (fault for card in content.cards.values() for fault in _card(content, card)),
        "families": _families(content),
        "rules": _rules(content),
    }


def unit_faults(content: Content, name: str, unit: UnitSpec) -> BadValues:
    yield from known(f"{name}.look", "look", content.looks, unit.look)
    yield from _mounts(name, unit.mounts, content.weapons)
    yield from _effects(content, name, unit.cards.effects)
    yield from _devices_of(content, f"{name}.devices", *unit.cards.devices, lasting=True)
    yield from known(f"{name}.family", "family", ["", *content.families], unit.cards.family)
    yield from _parts(content, name, unit.parts)
    yield from _splits(content, name, unit.tricks.splits)
    if unit.boss_fight.patrol:
        yield from known(f"{name}.patrol", "unit", content.units, unit.boss_fight.patrol)
    if unit.boss_fight.arena or unit.boss_fight.act:
        yield from known(f"{name}.arena", "arena", content.arenas, unit.boss_fight.arena)
    core = 1.0
    for index, phase in enumerate(unit.boss_fight.phases):
        where = f"{name}.phases[{index}]"
        yield from _mounts(where, phase.mounts, content.weapons)
        yield from known(f"{where}.escorts", "unit", content.units, *phase.escorts)
        yield from known(f"{where}.drops", "unit", content.units, *phase.drops)
        yield from _parts(content, where, phase.parts)
        if phase.parts_left is None:
            if not 0 < phase.below < core:
                yield BadValue(where, f"needs `parts_left`, or a `below` between 0 and {core:g}")
            core = phase.below


def _elites(content: Content) -> BadValues:
    for name, elite in content.elites.items():
        if name not in content.icons:
            yield BadValue(name, "needs a drawing of the same name in icons.toml", name)
        yield from _mounts(name, elite.mounts, content.weapons)
        yield from _parts(content, name, elite.parts)
        yield from _splits(content, name, elite.splits)


def _splits(content: Content, owner: str, names: tuple[str, ...]) -> BadValues:
    yield from known(f"{owner}.splits", "unit", content.units, *names)
    for name in names:
        if name in content.units and content.units[name].tricks.splits:
            yield BadValue(f"{owner}.splits", f"{shown(name)} splits too, so the fight might never end")


def _parts(content: Content, owner: str, parts: Parts) -> BadValues:
    for index, part in enumerate(parts):
        where = f"{owner}.parts[{index}].unit"
        yield from known(where, "unit", content.units, part.unit)
        if (spec := content.units.get(part.unit)) and (spec.parts or spec.boss_fight.phases):
            yield BadValue(where, f"{shown(part.unit)} has parts or phases of its own, so it cannot be a part")


def weapon_faults(content: Content, name: str, weapon: WeaponSpec) -> BadValues:
    if isinstance(weapon, Launcher):
        yield from known(f"{name}.unit", "unit", content.units, weapon.unit)


def _card(content: Content, card: CardSpec) -> BadValues:
    name = card.name
    yield from known(f"{name}.icon", "icon", ["", *content.icons], card.icon)
    yield from known(f"{name}.family", "family", ["", *content.families], card.family)
    yield from known(f"{name}.needs", "upgrade", content.cards, *card.needs)
    if any(content.cards[need].capstone for need in card.needs):
        yield BadValue(f"{name}.needs", "a capstone cannot need a capstone")
    yield from _card_or_set(content, name, card)
    yield from known(f"{name}.drawback", "number", numbers_of(content, card), *blanks_in(card.drawback))


def _families(content: Content) -> BadValues:
    for name, family in content.families.items():
        for index, bonus in enumerate(family.sets):
            yield from _card_or_set(content, f"{name}.sets[{index}]", bonus)
            if bonus.name or bonus.family or bonus.color:
                yield BadValue(f"{name}.sets[{index}]", "its `name`, `family` and `color` are set by the game")
            if any(other.cards == bonus.cards for other in family.sets[:index]):
                yield BadValue(f"{name}.sets[{index}].cards", f"another set of this family has {bonus.cards} too")


def _card_or_set(content: Content, where: str, card: CardBase) -> BadValues:
    yield from _mounts(where, card.mounts, [*content.weapons, MAIN_WEAPON])
    yield from _effects(content, where, card.effects)
    yield from _devices_of(content, f"{where}.devices", *card.devices, lasting=True)
    yield from known(f"{where}.blurb", "number", numbers_of(content, card), *blanks_in(card.blurb))


def _mounts(owner: str, mounts: tuple[Mount, ...], weapons: Collection[str]) -> BadValues:
    for index, mount in enumerate(mounts):
        yield from known(f"{owner}.mounts[{index}].weapon", "weapon", weapons, mount.weapon)


def _effects(content: Content, owner: str, effects: tuple[Effect, ...]) -> BadValues:
    for index, effect in enumerate(effects):
        where = f"{owner}.effects[{index}]"
        for condition, _ in effect.conditions.given():
            yield from _suits_trigger(f"{where}.if", condition, effect.trigger)
        yield from _actions(content, f"{where}.do", effect.actions, effect.trigger)


def _actions(content: Content, owner: str, actions: tuple[CardAction, ...], trigger: TriggerKind) -> BadValues:
    for number, action in enumerate(actions):
        where = f"{owner}[{number}]"
        yield from _suits_trigger(where, str(action.__struct_config__.tag), trigger)
        if isinstance(action, Fire | Burst):
            kinds = (Cannon, Launcher) if isinstance(action, Fire) else (Cannon,)
            yield from _instant_weapon(content, f"{where}.weapon", action.weapon, *kinds)
        elif isinstance(action, Deploy):
            yield from _devices_of(content, f"{where}.device", action.device, lasting=False)


def _devices(content: Content) -> BadValues:
    for name, device in content.devices.items():
        if device.weapon:
            yield from _instant_weapon(content, f"{name}.weapon", device.weapon, Cannon)
        if any(isinstance(action, Deploy) for action in device.blast):
            yield BadValue(f"{name}.blast", "a mine cannot deploy a device, because that could go on without end")
        yield from _actions(content, f"{name}.blast", device.blast, "mine")


def _devices_of(content: Content, where: str, *names: str, lasting: bool) -> BadValues:
    """Checks devices that are either `lasting` escorts of a hull, or deployed by an effect for some seconds."""
    yield from known(where, "device", content.devices, *names)
    for name in names:
        if bool(content.devices[name].seconds) == lasting:
            cause = "has `seconds`, so only an effect can deploy it" if lasting else "needs `seconds` to be deployed"
            yield BadValue(where, f"{shown(name)} {cause}")


def _suits_trigger(where: str, name: str, trigger: TriggerKind) -> BadValues:
    if name in NEEDS and NEEDS[name] not in KNOWS.get(trigger, ()):
        suitable = " or ".join(shown(other) for other, facts in KNOWS.items() if NEEDS[name] in facts)
        yield BadValue(where, f"{shown(name)} needs {NEEDS[name]}, so it works only on {suitable}")


def _instant_weapon(content: Content, where: str, name: str, *kinds: type[Cannon | Launcher]) -> BadValues:
    yield from _weapon(content, where, name, *kinds)
    if name in content.weapons and content.weapons[name].warning:
        yield BadValue(where, f"{shown(name)} has a warning, and an effect fires at once")


def _weapon(content: Content, where: str, name: str, *kinds: type[Cannon | Beam | Launcher]) -> BadValues:
    yield from known(where, "weapon", content.weapons, name)
    if name in content.weapons and not isinstance(content.weapons[name], kinds):
        wanted = " or a ".join(str(kind.__struct_config__.tag) for kind in kinds)
        yield BadValue(where, f"{shown(name)} is not a {wanted}")


def _rules(content: Content) -> BadValues:
    rules = content.rules
    yield from _weapon(content, "power_up", rules.power_up, Beam)
    yield from _weapon(content, "spare_cannon", rules.spare_cannon, Cannon)
    yield from known("autopilot", "pilot", content.pilots, rules.autopilot)
