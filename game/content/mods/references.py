"""The keys whose values name other entries, such as a unit's `look`.

Knowing them lets a mod spell a name as it likes, and lets `check` find an entry that nothing uses.
"""

from collections.abc import Callable

from game.content.specs import GUEST, MAIN_WEAPON
from game.content.specs.missions import CHARGER, DRILL
from game.content.specs.rivals import CHAMPION
from game.files.schema import folded

# By the kind of entry, the keys that hold its name, a list of its names, or a table with its names for keys.
KEYS = {
    "units": "unit hull patrol escorts drops splits guests waves each_wave threat formations costs",
    "weapons": "weapon power_up spare_cannon",
    "upgrades": "needs",
    "families": "family",
    "devices": "device devices",
    "looks": "look",
    "icons": "icon emblem",
    "pilots": "pilot autopilot",
    "encounters": "encounters",
    "arenas": "arena arenas",
    "venues": "venue",
}
# These names have a meaning of their own, so a mod cannot give them to its entries.
TAKEN = {
    "units": (GUEST,),
    "weapons": (MAIN_WEAPON,),
    "pilots": ("p1", "p2", DRILL, CHARGER),
    "arenas": ("all",),
    "rivals": (CHAMPION,),
}
_KIND_OF = {key.replace("_", ""): kind for kind, keys in KEYS.items() for key in keys.split()}


def renamed(value: object, rename: Callable[[str, str], str], kind: str = "") -> object:
    """Returns a copy of a table in which each name that it refers to is replaced by `rename(kind, name)`."""
    match value:
        case str() if kind:
            return rename(kind, value)
        case list():
            return [renamed(item, rename, kind) for item in value]
        case dict() if kind and not any(isinstance(item, dict) for item in value.values()):
            names = {rename(kind, name): item for name, item in value.items()}
            return names if len(names) == len(value) else value  # One name twice is left for the checks to refuse.
        case dict():
            return {key: renamed(item, rename, _kind_of(key)) for key, item in value.items()}
    return value


def names_in(table: object) -> set[tuple[str, str]]:
    """Returns the kind and the name of all that a table refers to."""
    found = set()

    def note(kind: str, name: str) -> str:
        found.add((kind, name))
        return name

    renamed(table, note)
    return found


def _kind_of(key: str) -> str:
    return _KIND_OF.get(folded(key).replace("_", ""), "")
