"""Builds the game's `Content` from its tables, and checks it."""

from functools import cache
from importlib.util import cache_from_source
from pathlib import Path
from typing import Any, TypeVar

from msgspec.structs import replace

from game.content.cache import cached
from game.content.layout import ARENAS, MISSIONS
from game.content.specs import CardBase, Content
from game.content.specs.missions import MissionSpec
from game.content.tables import Tables, shipped_tables
from game.content.wording import worded
from game.files.assets import ASSETS

Card = TypeVar("Card", bound=CardBase)

_SOURCES = (ASSETS, *(Path(__file__).parents[1] / package for package in ("content", "files", "collision")))
_CACHE = Path(cache_from_source(__file__)).with_suffix(".pickle")


def load_content(folder: Path = ASSETS) -> Content:
    """Returns the content without mods, which `game.storage.mods` adds. A mistake in a file raises DataError."""
    return _shipped_content() if folder == ASSETS else content_of(Tables(folder))


@cache
def _shipped_content() -> Content:
    return cached(lambda: content_of(shipped_tables()), _SOURCES, _CACHE)


def content_of(tables: Tables) -> Content:
    """Converts and checks every table, and raises DataError for the first mistake."""
    from game.content.checks import first_error  # A launch that finds the content in its cache needs no checks.

    rounds = tables.whole("rounds")
    content = Content(
        mod_stamps=tables.stamps,
        units=_named(tables.named("units")),
        elites=_named(tables.named("elites")),
        weapons=_named(tables.named("weapons")),
        pilots=_named(tables.named("pilots")),
        cards=_named(tables.named("upgrades")),
        families=_named(tables.named("families")),
        devices=_named(tables.named("devices")),
        keywords=_named(tables.named("keywords")),
        difficulties=_named(tables.named("difficulties")),
        arenas=tables.named(ARENAS),
        rounds=rounds.rounds,
        acts=rounds.acts,
        pace=rounds.pace,
        encounters=_named(tables.named("encounters")),
        twists=_named(tables.named("twists")),
        survival=tables.whole("survival"),
        tournament=tables.whole("tournament"),
        challenges=_named(tables.named("challenges")),
        rivals=_named(tables.named("rivals")),
        duels=tables.whole("duels"),
        rules=tables.whole("rules"),
        missions=_missions(tables),
        market=tables.whole("tactics"),
        looks=tables.named("looks"),
        icons=tables.named("icons"),
        palettes=tables.whole("palettes"),
        venues=tables.named("venues"),
    )
    if error := first_error(tables, _without_shipped_blurbs(content) if tables.mods else content):
        raise error
    return worded(content)


def _without_shipped_blurbs(content: Content) -> Content:
    """A mod does not answer for a blurb that it did not write, since a later release may name more numbers in it."""
    bonuses = [bonus for family in shipped_tables().named("families").values() for bonus in family.sets]
    shipped = {card.blurb for card in (*shipped_tables().named("upgrades").values(), *bonuses)}

    def own(card: Card) -> Card:
        return replace(card, blurb="") if card.blurb in shipped else card

    return replace(
        content,
        cards={name: own(card) for name, card in content.cards.items()},
        families={name: replace(each, sets=tuple(map(own, each.sets))) for name, each in content.families.items()},
    )


def _missions(tables: Tables) -> dict[str, MissionSpec]:
    """Returns the missions in the order of their files' names, each with the units that all missions share."""
    shared, definitions = tables.whole("mission_units"), tables.definitions[MISSIONS]
    missions = {}
    for name in sorted(definitions, key=lambda name: definitions[name].path.name.lower()):
        spec = definitions[name].spec
        units, weapons = _named(shared.units | spec.units), _named(shared.weapons | spec.weapons)
        missions[name] = replace(spec, name=name, units=units, weapons=weapons)
    return missions


def _named(specs: dict[str, Any]) -> dict[str, Any]:
    """Copies each spec's key into its `name`, so that a file need not say it twice."""
    return {name: replace(spec, name=name) for name, spec in specs.items()}
