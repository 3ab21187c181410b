"""The migration of replays of format 1, which release 1.1 wrote. Only this file knows its layout.

In format 1 a unit had all its fields side by side. Shots had no ids, and none are made up for them.
"""

from collections.abc import Mapping

from msgspec import Struct, inspect

from game.storage.replays.columns import ColumnReader, finished, names_in
from game.storage.replays.numbers import parts_of
from game.storage.replays.splitting import write_columns
from game.view.views import BossView, PartView

_UNITS = "frame.units.*"

# These fields of a unit have only moved into a record, so their columns need only new names.
_MOVED = {
    "dash_ready": "gauges.dash",
    "beam_ready": "gauges.beam",
    "meter": "gauges.laser",
    "charges": "power_ups.charges",
    "shield": "power_ups.shield",
    "overdrive": "power_ups.overdrive",
    "mirror": "gear.mirror",
    "ram": "gear.ram",
    "fittings": "gear.attachments",
}
_NEW_RECORDS = ("gauges", "power_ups", "gear")


class _BossAndPart(Struct, frozen=True, gc=False):
    """The fields that every unit had, though only a boss or a part used them."""

    boss: bool
    whole: float
    phase: int
    phases: int
    hint: str
    holder: int
    joint: str
    open_sides: tuple[int, ...]


_OLD_UNIT, _NUMBER = inspect.type_info(_BossAndPart), inspect.type_info(int)
_BOSS, _PART = inspect.type_info(BossView | None), inspect.type_info(PartView | None)


def upgraded(
    known: Mapping[str, int], columns: Mapping[str, bytes], frames: int
) -> tuple[dict[str, int], dict[str, bytes]]:
    """Returns the table of columns and the columns of one chunk, as format 2 has them."""
    old = ColumnReader(known, columns)
    units = finished(old.read(_OLD_UNIT, _UNITS, sum(finished(old.read(_NUMBER, "frame.units", frames)))))
    bosses = [BossView(u.whole, u.phase, u.phases, u.hint, u.open_sides) if u.boss else None for u in units]
    parts = [PartView(u.holder, u.joint, u.open_sides) if u.holder else None for u in units]
    rewritten = (_BOSS, f"{_UNITS}.boss", bosses), (_PART, f"{_UNITS}.part", parts)

    new_known = {_new_name(name): precision for name, precision in known.items()}
    new_known |= {f"{_UNITS}.{record}": 1 for record in _NEW_RECORDS}
    new_columns = {_new_name(name): data for name, data in columns.items()}
    for kind, name, values in rewritten:
        new_known |= {column: parts_of(column) for column in names_in(kind, name)}
        new_columns.update(write_columns(kind, name, values))
    return new_known, new_columns


def _new_name(column: str) -> str:
    if not column.startswith(f"{_UNITS}."):
        return column
    field, dot, rest = column.removeprefix(f"{_UNITS}.").partition(".")
    return f"{_UNITS}.{_MOVED.get(field, field)}{dot}{rest}"
