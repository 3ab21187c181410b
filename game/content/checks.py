"""The checks that need more than one spec: every name refers to something, and to something of the right kind."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from game.content.specs import MAIN_WEAPON, Beam, Cannon, Content, Launcher, Mount, Perk, UnitSpec, UpgradeSpec
from game.content.specs.effects import KNOWS, NEEDS, Action, Burst, Deploy, Effect, Fire, Trigger
from game.content.specs.parts import Parts
from game.content.wording import blanks_in, numbers_of
from game.files.errors import shown, unknown


class Fault(NamedTuple):
    where: str  # The key within its file.
    cause: str


Faults = Iterator[Fault]


def faults_by_file(content: Content, looks: Collection[str], icons: Collection[str]) -> dict[str, Faults]:
    return {
        "units.toml": (fault for unit in content.units.values() for fault in _unit(content, unit, looks)),
        "elites.toml": _elites(content, icons),
        "weapons.toml": _weapons(content),
        "upgrades.toml": (fault for card in content.upgrades.values() for fault in _upgrade(content, card, icons)),
        "devices.toml": _devices(content),
        "families.toml": _families(content),
        "rules.toml": _rules(content),
    }


def _unit(content: Content, unit: UnitSpec, looks: Collection[str]) -> Faults:
    yield from _known(f"{unit.name}.look", "look", looks, unit.look)
    yield from _mounts(unit.name, unit.mounts, content.weapons)
    yield from _effects(content, unit.name, unit.effects)
    yield from _devices_of(content, f"{unit.name}.devices", *unit.devices, lasting=True)
    yield from _known(f"{unit.name}.family", "family", ["", *content.families], unit.family)
    yield from _parts(content, unit.name, unit.parts)
    yield from _splits(content, unit.name, unit.splits)
    if unit.patrol:
        yield from _known(f"{unit.name}.patrol", "unit", content.units, unit.patrol)
    if unit.arena or unit.act:
        yield from _known(f"{unit.name}.arena", "arena", content.arenas, unit.arena)
    core = 1.0
    for index, phase in enumerate(unit.phases):
        where = f"{unit.name}.phases[{index}]"
        yield from _mounts(where, phase.mounts, content.weapons)
        yield from _known(f"{where}.escorts", "unit", content.units, *phase.escorts)
        yield from _known(f"{where}.drops", "unit", content.units, *phase.drops)
        yield from _parts(content, where, phase.parts)
        if phase.parts_left is None:
            if not 0 < phase.below < core:
                yield Fault(where, f"needs `parts_left`, or a `below` between 0 and {core:g}")
            core = phase.below


def _elites(content: Content, icons: Collection[str]) -> Faults:
    for name, elite in content.elites.items():
        yield from _known(name, "icon", icons, name)
        yield from _mounts(name, elite.mounts, content.weapons)
        yield from _parts(content, name, elite.parts)
        yield from _splits(content, name, elite.splits)


def _splits(content: Content, owner: str, names: tuple[str, ...]) -> Faults:
    yield from _known(f"{owner}.splits", "unit", content.units, *names)
    for name in names:
        if name in content.units and content.units[name].splits:
            yield Fault(f"{owner}.splits", f"{shown(name)} splits too, so the fight might never end")


def _parts(content: Content, owner: str, parts: Parts) -> Faults:
    for index, part in enumerate(parts):
        where = f"{owner}.parts[{index}].unit"
        yield from _known(where, "unit", content.units, part.unit)
        if (spec := content.units.get(part.unit)) and (spec.parts or spec.phases):
            yield Fault(where, f"{shown(part.unit)} has parts or phases of its own, so it cannot be a part")


def _weapons(content: Content) -> Faults:
    for name, weapon in content.weapons.items():
        if isinstance(weapon, Launcher):
            yield from _known(f"{name}.unit", "unit", content.units, weapon.unit)


def _upgrade(content: Content, upgrade: UpgradeSpec, icons: Collection[str]) -> Faults:
    name = upgrade.name
    yield from _known(f"{name}.icon", "icon", ["", *icons], upgrade.icon)
    yield from _known(f"{name}.family", "family", ["", *content.families], upgrade.family)
    yield from _known(f"{name}.needs", "upgrade", content.upgrades, *upgrade.needs)
    if any(content.upgrades[need].capstone for need in upgrade.needs):
        yield Fault(f"{name}.needs", "a capstone cannot need a capstone")
    yield from _perk(content, name, upgrade)
    yield from _known(f"{name}.price", "number", numbers_of(content, upgrade), *blanks_in(upgrade.price))


def _families(content: Content) -> Faults:
    for name, family in content.families.items():
        for index, bonus in enumerate(family.sets):
            yield from _perk(content, f"{name}.sets[{index}]", bonus)


def _perk(content: Content, where: str, perk: Perk) -> Faults:
    yield from _mounts(where, perk.mounts, [*content.weapons, MAIN_WEAPON])
    yield from _effects(content, where, perk.effects)
    yield from _devices_of(content, f"{where}.devices", *perk.devices, lasting=True)
    yield from _known(f"{where}.blurb", "number", numbers_of(content, perk), *blanks_in(perk.blurb))


def _mounts(owner: str, mounts: tuple[Mount, ...], weapons: Collection[str]) -> Faults:
    for index, mount in enumerate(mounts):
        yield from _known(f"{owner}.mounts[{index}].weapon", "weapon", weapons, mount.weapon)


def _effects(content: Content, owner: str, effects: tuple[Effect, ...]) -> Faults:
    for index, effect in enumerate(effects):
        where = f"{owner}.effects[{index}]"
        for condition, _ in effect.conditions.given():
            yield from _suits_trigger(f"{where}.if", condition, effect.trigger)
        yield from _actions(content, f"{where}.do", effect.actions, effect.trigger)


def _actions(content: Content, owner: str, actions: tuple[Action, ...], trigger: Trigger) -> Faults:
    for number, action in enumerate(actions):
        where = f"{owner}[{number}]"
        yield from _suits_trigger(where, str(action.__struct_config__.tag), trigger)
        if isinstance(action, Fire | Burst):
            kinds = (Cannon, Launcher) if isinstance(action, Fire) else (Cannon,)
            yield from _instant_weapon(content, f"{where}.weapon", action.weapon, *kinds)
        elif isinstance(action, Deploy):
            yield from _devices_of(content, f"{where}.device", action.device, lasting=False)


def _devices(content: Content) -> Faults:
    for name, device in content.devices.items():
        if device.weapon:
            yield from _instant_weapon(content, f"{name}.weapon", device.weapon, Cannon)
        if any(isinstance(action, Deploy) for action in device.blast):
            yield Fault(f"{name}.blast", "a mine cannot deploy a device, because that could go on without end")
        yield from _actions(content, f"{name}.blast", device.blast, "mine")


def _devices_of(content: Content, where: str, *names: str, lasting: bool) -> Faults:
    """An escort lasts as long as its hull, and what an effect deploys does not."""
    yield from _known(where, "device", content.devices, *names)
    for name in names:
        if bool(content.devices[name].seconds) == lasting:
            cause = "has `seconds`, so only an effect can deploy it" if lasting else "needs `seconds` to be deployed"
            yield Fault(where, f"{shown(name)} {cause}")


def _suits_trigger(where: str, name: str, trigger: Trigger) -> Faults:
    if name in NEEDS and NEEDS[name] not in KNOWS.get(trigger, ()):
        suitable = " or ".join(shown(other) for other, facts in KNOWS.items() if NEEDS[name] in facts)
        yield Fault(where, f"{shown(name)} needs {NEEDS[name]}, so it works only on {suitable}")


def _instant_weapon(content: Content, where: str, name: str, *kinds: type[Cannon | Launcher]) -> Faults:
    yield from _weapon(content, where, name, *kinds)
    if name in content.weapons and content.weapons[name].warning:
        yield Fault(where, f"{shown(name)} has a warning, and an effect fires at once")


def _weapon(content: Content, where: str, name: str, *kinds: type[Cannon | Beam | Launcher]) -> Faults:
    yield from _known(where, "weapon", content.weapons, name)
    if name in content.weapons and not isinstance(content.weapons[name], kinds):
        wanted = " or a ".join(str(kind.__struct_config__.tag) for kind in kinds)
        yield Fault(where, f"{shown(name)} is not a {wanted}")


def _rules(content: Content) -> Faults:
    rules = content.rules
    yield from _weapon(content, "power_up", rules.power_up, Beam)
    yield from _weapon(content, "spare_cannon", rules.spare_cannon, Cannon)
    yield from _known("autopilot", "pilot", content.pilots, rules.autopilot)


def _known(where: str, kind: str, valid: Collection[str], *names: str) -> Faults:
    return (Fault(where, unknown(kind, name, valid)) for name in names if name not in valid)
