"""The shipped entries that are newer than format 1 of mods. A mod may have given their names to entries of its own."""

from contextlib import suppress
from pathlib import Path

from game.content.layout import NAMED
from game.files.errors import DataError
from game.files.schema import convert

LATER_NAMES = {
    "upgrades": {
        *("break_shot", "kiss_shot", "heliograph", "pocket", "starburst", "dazzle", "solar_sail", "burning_glass"),
        *("matador", "sonic_boom", "chaff", "tugboats", "vultures", "depth_charges", "enfilade", "breach"),
        *("quickdraw", "domino", "parry", "can_opener", "cue_ball", "phalanx"),
    },
    "encounters": {"both_ends", "four_corners"},
    "twists": {"short_stalls", "late_locks", "pairs"},
}
_TEXTS = {"title", "blurb", "drawback"}


def is_mods_own(path: Path, kind: str, name: str, table: object) -> bool:
    """Says whether a mod's table is a whole entry under a later name, which must inherit nothing from the shipped one.

    A card needs no more than its texts to be whole, but a table with only those is meant to reword the shipped card.
    """
    if name in LATER_NAMES.get(kind, ()) and isinstance(table, dict) and set(table) - _TEXTS:
        with suppress(DataError):
            convert(path, table, NAMED[kind])
            return True
    return False
