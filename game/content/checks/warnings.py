"""What a mod may do, but hardly ever means to. Such a mod still loads, since another may complete it."""

from collections.abc import Iterator
from difflib import get_close_matches

from game.collision.shapes import SIDES
from game.content.mods.references import names_in
from game.content.specs import Content, UnitSpec
from game.content.specs.units import Part
from game.content.tables import Tables
from game.files.errors import DataError

Doubts = Iterator[tuple[str, str, str]]  # The kind, the name and the cause.

_TRAIT_OF_HABIT = {"bank": "bank_angle", "pounce": "ram", "joust": "ram"}
_HABITS_WITH_LASER = ("snipe", "perch")
_UNUSED = {
    "weapons": "is never fired; name it in the `mounts` of a unit or a card",
    "looks": "is never drawn; name it as the `look` of a unit",
    "devices": "is never sent out; name it in the `devices` of a card",
    "icons": "is never drawn, since no card has this name and nothing names it as its `icon`",
    "units": "never appears in a run or a mission; add it to the `waves` of an encounter or the `guests` of an act",
}


def warnings_of(tables: Tables, content: Content) -> list[DataError]:
    """Returns the likely mistakes of the top mod, each with the file and the key."""
    doubts = [doubt for find in (_units, _cards, _rivals, _unused) for doubt in find(tables, content)]
    return [tables.error(kind, name, "", cause) for kind, name, cause in doubts]


def _units(tables: Tables, content: Content) -> Doubts:
    parts = {part.unit for owner in content.units.values() for part in owner.all_parts}
    parts |= {part.unit for elite in content.elites.values() for part in elite.parts}
    acts = sorted({row.act for row in content.rounds if row.boss})
    for name in tables.changed("units"):
        unit = content.units[name]
        if unit.must_fall and name not in parts and (when := _unhurtable_when(content, unit)):
            yield "units", name, f"cannot be hurt{when}, since all four sides stay sealed"
        if unit.role.playable and not unit.mounts:
            yield "units", name, 'is a hull with no gun; give it `mounts`, such as [{ weapon = "cannon" }]'
        if unit.role.boss and unit.boss_fight.act not in acts:
            yield "units", name, f"never appears in the Tournament; a boss needs an `act` out of {acts}"


def _unhurtable_when(content: Content, unit: UnitSpec) -> str:
    """Finds a phase that nothing can end: every side is sealed, and no part can fall to change that."""
    phases, parts = unit.boss_fight.phases, list(unit.parts)
    for number, sealed in enumerate([unit.sealed, *(phase.sealed for phase in phases)]):
        if number:
            parts = [part for part in parts if part.unit not in phases[number - 1].drops] + [*phases[number - 1].parts]
        guarded = {side for part in parts if not _can_fall(content, part) for side in part.guards}
        ends_by_parts = any(phase.parts_left is not None for phase in phases[number:])
        if {*sealed, *guarded} == {*SIDES} and not (ends_by_parts and any(_can_fall(content, p) for p in parts)):
            return f" in phase {number + 1}" if phases else " at all"
    return ""


def _can_fall(content: Content, part: Part) -> bool:
    return {*content.units[part.unit].sealed} != {*SIDES}


def _cards(tables: Tables, content: Content) -> Doubts:
    drawn = list(tables.changed("icons"))
    wanted = [("upgrades", name, content.cards[name].icon) for name in tables.changed("upgrades")]
    wanted += [("families", name, f"family_{name}") for name in tables.changed("families")]
    for kind, name, icon in wanted:
        if icon not in content.icons:
            near = "".join(f'; is "{each}" there misspelt?' for each in get_close_matches(icon, drawn, 1))
            yield kind, name, f'has no icon, since icons.toml has no drawing "{icon}"{near}'


def _rivals(tables: Tables, content: Content) -> Doubts:
    for name in tables.changed("rivals"):
        rival = content.rivals[name]
        kind, traits = rival.habit.kind, (rival.traits, content.units[rival.hull].traits)
        if (trait := _TRAIT_OF_HABIT.get(kind)) and not any(getattr(each, trait) for each in traits):
            yield "rivals", name, f'needs the trait `{trait}` to fly the habit "{kind}"'
        if kind in _HABITS_WITH_LASER and not rival.recharge:
            yield "rivals", name, f'needs `recharge` to fly the habit "{kind}"'


def _unused(tables: Tables, content: Content) -> Doubts:
    used = {("icons", name) for name in (*content.cards, *content.elites)}
    used |= {("icons", f"family_{name}") for name in content.families}
    used |= {("units", name) for name, unit in content.units.items() if unit.role.playable or unit.role.boss}
    for definitions in tables.definitions.values():
        for definition in definitions.values():
            used |= names_in(definition.table)
    for kind, cause in _UNUSED.items():
        for name, definition in tables.changed(kind).items():
            if definition.new and (kind, name) not in used:
                yield kind, name, cause
