"""The checks of what the code takes for granted: certain names and keys, and lists that fit their menus."""

from collections.abc import Iterator
from operator import attrgetter

from game.content.checks.faults import BadValue, BadValues
from game.content.mods.references import TAKEN
from game.content.specs import Content
from game.content.tables import Tables

# Menus, defaults and flight school name these. A mod may change them, but not remove them.
NEEDED = {
    "units": ("fighter", "interceptor", "bulwark", "gunship", "gnat"),
    "pilots": ("idle", "rookie", "veteran", "ace"),
    "difficulties": ("normal",),
    "arenas": ("open", "pillars", "range"),
    "icons": ("unknown", "life", "laser", "repair", "shield", "overdrive", "family_none"),
    "looks": ("scout",),
}
# The menus have room for no more than these.
MOST_HULLS, MOST_DIFFICULTIES, MOST_TIERS = 12, 6, 12
# A file may not set these keys. For any other kind, that holds only for `name`.
FILLED_BY_LOADING = {"units": ("name", "tricks.elite"), "upgrades": ("name", "color")}


def reserved_faults(tables: Tables, content: Content) -> Iterator[tuple[str, BadValues]]:
    for kind in tables.definitions:
        yield kind, _names(tables, kind)
    yield "units", _default_hulls(content)
    hulls = [name for name, spec in content.units.items() if spec.role.playable]
    yield "units", _room("playable hulls", hulls, MOST_HULLS)
    yield "difficulties", _room("difficulties", list(content.difficulties), MOST_DIFFICULTIES)
    tiers = [f"tiers[{index}]" for index in range(len(content.tournament.tiers))]
    yield "tournament", _room("tiers", tiers, MOST_TIERS)


def _room(things: str, names: list[str], most: int) -> BadValues:
    if len(names) > most:
        yield BadValue(names[-1], f"makes {len(names)} {things}; the limit is {most}")


def _names(tables: Tables, kind: str) -> BadValues:
    definitions = tables.definitions[kind]
    for name in NEEDED.get(kind, ()):
        if name not in definitions:
            yield BadValue(name, "is missing, and the game itself needs it", name)
    for name in TAKEN.get(kind, ()):
        if name in definitions:
            yield BadValue(name, "this name has a meaning of its own in the game; choose another")
    for name, definition in tables.changed(kind).items():
        for attribute in FILLED_BY_LOADING.get(kind, ("name",)):
            # An arena has no table here, and may have a `name`.
            if definition.table and hasattr(definition.spec, "name") and attrgetter(attribute)(definition.spec):
                key = attribute.rpartition(".")[2]
                advice = "; what players see is `title`" if key == "name" else ""
                yield BadValue(f"{name}.{key}", f"is set by the game, and not by a file{advice}")


def _default_hulls(content: Content) -> BadValues:
    if not content.units["fighter"].role.playable:
        yield BadValue("fighter.playable", "must stay true, since it is the hull that every player starts with")
    for name in NEEDED["units"]:
        if content.units[name].role.hazard:
            yield BadValue(f"{name}.hazard", "must stay false, since the game puts this unit in a seat or a lesson")
