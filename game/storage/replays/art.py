"""The art that a replay carries, so that it looks the same to a friend who lacks the mods.

A snapshot names its looks, icons and venue, and does not hold them. So the header keeps each one that a mod added or
changed, and the viewer lays those over the shipped content. They are written as a mod writes them, a form that
every later release reads.
"""

from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from game.content.checks.art import art_faults
from game.content.loading import load_content
from game.content.mods.folder import check_size
from game.content.specs import CardSpec, Content
from game.content.specs.art import LookSpec, PalettesSpec, VenueSpec
from game.content.specs.cards import FamilySpec, SetBonus
from game.files.errors import DataError
from game.files.schema import salvage

T = TypeVar("T")


class CarriedArt(Struct, omit_defaults=True):
    looks: dict[str, LookSpec] = {}
    icons: dict[str, str] = {}
    venues: dict[str, VenueSpec] = {}
    palettes: PalettesSpec | None = None
    # Of these two, only what the strip of a build shows.
    cards: dict[str, CardSpec] = {}
    families: dict[str, FamilySpec] = {}


def pack_art(content: Content) -> bytes:
    shipped = load_content()
    cards, families = _changed(content.cards, shipped.cards), _changed(content.families, shipped.families)
    art = CarriedArt(
        looks=_changed(content.looks, shipped.looks),
        icons=_changed(content.icons, shipped.icons),
        venues=_changed(content.venues, shipped.venues),
        palettes=None if content.palettes == shipped.palettes else content.palettes,
    )
    table = msgspec.to_builtins(art)
    table["cards"] = {name: _face(card, "icon") for name, card in cards.items()}
    table["families"] = {
        name: _face(family) | {"sets": [_face(bonus, "cards") for bonus in family.sets]}
        for name, family in families.items()
    }
    return msgspec.msgpack.encode(table)


def unpack_art(path: Path, data: bytes) -> Content:
    """Returns the shipped content with a replay's art. It is checked as a mod's is, and a fault raises DataError."""
    try:
        table = msgspec.msgpack.decode(data, type=dict[str, Any])
        check_size(path, table)
        art = salvage(path, table, CarriedArt, [])  # It skips a key that only a later release knows.
    except (msgspec.DecodeError, ValueError, TypeError, RecursionError):
        raise DataError(path, "", "is damaged: its art cannot be read") from None
    shipped = load_content()
    content = replace(
        shipped,
        looks=shipped.looks | art.looks,
        icons=shipped.icons | art.icons,
        venues=shipped.venues | art.venues,
        palettes=art.palettes or shipped.palettes,
        cards=shipped.cards | art.cards,
        families=shipped.families | art.families,
    )
    for kind, faults in art_faults(content, art.looks, art.icons, art.venues).items():
        for fault in faults:
            raise DataError(path, "", f"is damaged: {kind}.{fault.where}: {fault.cause}")
    return content


def _changed(entries: dict[str, T], shipped: dict[str, T]) -> dict[str, T]:
    return {name: entry for name, entry in entries.items() if entry != shipped.get(name)}


def _face(spec: CardSpec | SetBonus | FamilySpec, *more: str) -> dict[str, object]:
    keys = ("name", "title", "family", "color", *more)
    return {key: getattr(spec, key) for key in keys if hasattr(spec, key)} | {"blurb": ""}
