"""From a shelf of tables to the content of the game, with every name that it refers to checked."""

from functools import cache
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from game.content.checks import first_error
from game.content.layout import ARENAS, MISSIONS
from game.content.shelf import Shelf, shipped_shelf
from game.content.specs import Content
from game.content.specs.missions import MissionSpec
from game.content.wording import worded
from game.files.assets import ASSETS


def load_content(folder: Path = ASSETS) -> Content:
    """With no mods: `game.storage.mods` lays those on. Raises DataError."""
    return _shipped_content() if folder == ASSETS else content_of(Shelf(folder))


@cache
def _shipped_content() -> Content:
    return content_of(shipped_shelf())


def content_of(shelf: Shelf) -> Content:
    """Raises DataError."""
    rounds = shelf.whole("rounds")
    content = Content(
        mods=tuple(mod.name for mod in shelf.mods),
        units=_named(shelf.named("units")),
        elites=_named(shelf.named("elites")),
        weapons=_named(shelf.named("weapons")),
        pilots=_named(shelf.named("pilots")),
        upgrades=_named(shelf.named("upgrades")),
        families=_named(shelf.named("families")),
        devices=_named(shelf.named("devices")),
        keywords=_named(shelf.named("keywords")),
        difficulties=_named(shelf.named("difficulties")),
        arenas=shelf.named(ARENAS),
        rounds=rounds.rounds,
        acts=rounds.acts,
        pace=rounds.pace,
        encounters=_named(shelf.named("encounters")),
        twists=_named(shelf.named("twists")),
        survival=shelf.whole("survival"),
        tournament=shelf.whole("tournament"),
        challenges=_named(shelf.named("challenges")),
        rules=shelf.whole("rules"),
        missions=_missions(shelf),
        market=shelf.whole("tactics"),
        looks=shelf.named("looks"),
        icons=shelf.named("icons"),
        palettes=shelf.whole("palettes"),
    )
    if error := first_error(shelf, content):
        raise error
    return worded(content)


def _missions(shelf: Shelf) -> dict[str, MissionSpec]:
    """In the order of their files' names, each with the units and weapons that all missions share."""
    kit, entries = shelf.whole("mission_units"), shelf.entries[MISSIONS]
    missions = {}
    for name in sorted(entries, key=lambda name: entries[name].path.name.lower()):
        spec = entries[name].spec
        units, weapons = _named(kit.units | spec.units), _named(kit.weapons | spec.weapons)
        missions[name] = replace(spec, name=name, units=units, weapons=weapons)
    return missions


def _named(specs: dict[str, Any]) -> dict[str, Any]:
    return {name: replace(spec, name=name) for name, spec in specs.items()}
