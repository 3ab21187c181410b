"""Keeps the meaning of a mod that was written for release 1.1, whose shipped content was not today's.

A mod does not say which release it was written for. So each rule here acts only on what would otherwise be refused, or
would plainly lose its meaning.
"""

from contextlib import suppress
from pathlib import Path
from typing import Any

from game.content.layout import NAMED
from game.content.mods.merging import ADD, REMOVE
from game.files.assets import ASSETS
from game.files.errors import DataError
from game.files.reading import read_table
from game.files.schema import convert, spelled
from game.files.syntax import Table

# The shipped entries that came after 1.1. A mod may have given their names to entries of its own.
LATER_NAMES = {
    "upgrades": {
        *("break_shot", "kiss_shot", "heliograph", "pocket", "starburst", "dazzle", "solar_sail", "burning_glass"),
        *("matador", "sonic_boom", "chaff", "tugboats", "vultures", "depth_charges", "enfilade", "breach"),
        *("quickdraw", "domino", "parry", "can_opener", "cue_ball", "phalanx"),
    },
    "devices": {"phalanx", "tug", "vulture"},
    "weapons": {"flanker_gun"},
    "looks": {
        *("bailiff", "cushion", "dervish", "ditto", "gallant", "jitters", "landlord", "limpet", "magpie", "possum"),
        *("southpaw", "verdict"),
    },
    "encounters": {"both_ends", "four_corners"},
    "twists": {"short_stalls", "late_locks", "pairs"},
}
# Shipped cards and rivals are built of these, so one that gives up its name is kept under another.
KEPT_ASIDE = ("devices", "weapons", "looks")
_FOR_SHOW = {"title", "blurb", "drawback", "shape"}

# The lists of rounds.toml that were longer in 1.1, by the act's number and the key.
_ACT_LISTS = {
    1: {"arenas": ["billiards", "bunkers", "chevrons", "hourglass", "louvres", "periscope", "pillars"]},
    2: {
        "arenas": ["crossroads", "dishes", "gallery", "mill", "mirrors", "sawtooth", "turbine"],
        "guests": ["rammer", "turret", "sniper", "torch", "augur", "shieldbearer"],
    },
    3: {
        "arenas": ["clockwork", "geode", "honeycomb", "kaleidoscope", "lighthouse", "orrery", "prism"],
        "guests": ["rammer", "sniper", "shieldbearer", "minelayer", "torch", "augur", "pinwheel", "stalker"],
    },
}
# In 1.1 the twist `mirrored_border` had these walls, and no `lining`.
_BORDER_WALLS = [
    {"center": [760, 5], "size": [1520, 10], "kind": "mirror"},
    {"center": [760, 775], "size": [1520, 10], "kind": "mirror"},
    {"center": [5, 390], "size": [10, 780], "kind": "mirror"},
    {"center": [1515, 390], "size": [10, 780], "kind": "mirror"},
]


def is_mods_own(path: Path, kind: str, name: str, table: object, shipped: Any) -> bool:
    """Says whether a mod's table is a whole entry under a later name, which must inherit nothing from the shipped one.

    A card needs only its texts to be whole, and a device only its shape. A table with no more than that is meant to
    change how the shipped entry looks. A device, weapon or look with every key of the shipped one is an edited copy.
    """
    if name not in LATER_NAMES.get(kind, ()) or not isinstance(table, dict):
        return False
    is_copy = table.keys() >= shipped.keys() if kind in KEPT_ASIDE else table == shipped
    if set(table) - _FOR_SHOW and not is_copy:
        with suppress(DataError):
            convert(path, table, NAMED[kind])
            return True
    return False


def as_mod_knew_it(kind: str, name: str, below: Any, edit: object) -> object:
    """Returns the table to lay a mod's `edit` over: `below`, with whatever the edit needs of 1.1 put back."""
    match kind, name:
        case "rounds", _:
            return _with_older_lists(below, edit)
        case "twists", "mirrored_border":
            return _with_older_border(below, edit)
        case "palettes", _:
            return _with_older_menus(below, edit)
    return below


def _with_older_lists(rounds: Table, edit: object) -> Table:
    """Returns the table of rounds.toml, with the list of 1.1 wherever the mod's `edit` fits only that."""
    acts, shipped = [dict(act) for act in _at(rounds, "acts")], _at(read_table(ASSETS / "rounds.toml"), "acts")
    for number, (act, shipped_act) in enumerate(zip(acts, shipped, strict=False), 1):
        for key, names in _ACT_LISTS.get(number, {}).items():
            todays, length = act.get(key, []), len(shipped_act[key])
            older = names + todays[length:]  # A lower mod may have added to the list.
            if todays[:length] == shipped_act[key] and _fits_only(_at(edit, "acts", str(number), key), older, todays):
                act[key] = older
    return rounds | {"acts": acts}


def _fits_only(edit: object, older: list[str], todays: list[str]) -> bool:
    """Whether an edit names a place or an item that only the older list has, or would leave today's empty."""
    if not isinstance(edit, dict):
        return False
    removed = list(map(str, edit[REMOVE])) if isinstance(edit.get(REMOVE), list) else []
    places = [str(place) for place in range(1, len(older) + 1)]
    only_older = [*places[len(todays) :], *(name for name in older if name not in todays)]
    leaves_none = ADD not in edit and set(places[: len(todays)]) <= set(removed)
    return leaves_none or any(spelled(word, only_older) for word in (*edit, *removed))


def _with_older_border(twist: Table, edit: object) -> Table:
    """Returns the table of `mirrored_border`, with its walls of 1.1 if the mod's `edit` does more than add to them."""
    walls, removed = _at(edit, "walls"), _at(edit, REMOVE)
    only_adds = walls is None or (isinstance(walls, dict) and set(walls) <= {ADD})
    removes_all = isinstance(removed, list) and spelled("walls", list(map(str, removed)))
    if (only_adds and not removes_all) or _at(edit, "lining") or not _at(twist, "lining"):
        return twist
    walls = [*_BORDER_WALLS, *(_at(twist, "walls") or ())]
    return {key: value for key, value in twist.items() if key != "lining"} | {"walls": walls}


def _with_older_menus(palettes: Table, edit: object) -> Table:
    """In 1.1 the menus had the first act's colours, so they take those that a mod with no `menus` gives it."""
    acts = _at(edit, "acts")
    first = acts[0] if acts and isinstance(acts, list) else _at(acts, "1")
    if _at(edit, "menus") is not None:
        return palettes
    menus = _at(palettes, "menus")
    return palettes | {"menus": menus | {key: code for key in menus if isinstance(code := _at(first, key), str)}}


def _at(table: object, *keys: str) -> Any:
    """Returns the value under these keys, however they are spelled, or None. The table has not been checked yet."""
    for key in keys:
        table = table.get(spelled(key, table)) if isinstance(table, dict) else None
    return table
