"""The checks that types cannot make, chiefly that every name refers to something of the right kind.

Each check is a generator that yields a `BadValue` for whatever it finds. Only the first is ever taken, so a check may
rely on all that ran before it: once `known` has passed a name, the next line can look it up.
"""

from game.content.checks.art import art_faults
from game.content.checks.combat import combat_faults
from game.content.checks.missions import extra_unit_faults, market_faults, mission_faults
from game.content.checks.reserved import reserved_faults
from game.content.checks.rivals import duel_faults, rival_faults
from game.content.checks.rounds import challenge_faults, round_faults
from game.content.layout import MISSIONS, WHOLE
from game.content.specs import Content
from game.content.tables import Tables
from game.files.errors import DataError


def first_error(tables: Tables, content: Content) -> DataError | None:
    """Returns the first mistake in the content, or None if it is sound."""
    by_kind = [
        *reserved_faults(tables, content),
        *art_faults(content, *map(tables.changed, ("looks", "icons", "venues"))).items(),
        *combat_faults(content).items(),
        *round_faults(content).items(),
        ("challenges", challenge_faults(content)),
        ("rivals", rival_faults(content, tables.changed("rivals"))),
        ("duels", duel_faults(content)),
        ("tactics", market_faults(content)),
        ("mission_units", extra_unit_faults(content, tables.whole("mission_units"))),
    ]
    for kind, faults in by_kind:
        for where, cause, missing in faults:
            name, _, key = ("", "", where) if kind in WHOLE else where.partition(".")
            return tables.error(kind, name, key, cause, missing)
    for name, mission in content.missions.items():
        for fault in mission_faults(content, mission, tables.definitions[MISSIONS][name].spec):
            return tables.error(MISSIONS, name, *fault)
    return None
