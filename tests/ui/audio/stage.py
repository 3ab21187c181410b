"""Snapshots and events for the sound tests, with only the fields that matter spelled out."""

from msgspec import Struct, structs

from game.sim.events import Fired, Struck
from game.view.views import ShotTable, Snapshot, Status, UnitView

PLAYER, ENEMY, ALLY = 1, 2, 3
MIDDLE = (760.0, 390.0)


def view(kind, /, **fields):
    """Whatever is not given is 0, except a record that has a default."""
    zeroed = [field.name for field in structs.fields(kind) if not isinstance(field.default, Struct)]
    return kind(**dict.fromkeys(zeroed, 0) | fields)


def unit(number, **fields):
    usual = {"player": int(number == PLAYER), "x": 760, "core": 1.0, "half_length": 24, "mending": None}
    plates = {"plates": (50, 30, 10, 30), "full_plates": (50, 30, 10, 30), "tells": None}
    return view(UnitView, id=number, **usual | plates | fields)


def scene(*events, **fields):
    empty = dict.fromkeys(Snapshot.__struct_fields__, ()) | {"shots": ShotTable()}
    usual = {"tick": 0, "units": (unit(PLAYER), unit(ENEMY), unit(ALLY)), "safe_zone": None, "status": Status()}
    return Snapshot(**empty | usual | fields | {"events": events})


def fired(shooter=PLAYER, weapon="cannon", x=760.0, shots=1):
    return view(Fired, unit=shooter, weapon=weapon, origin=(x, 390.0), shots=shots)


def hit(shooter, target, **fields):
    usual = {"weapon": "cannon", "origin": MIDDLE, "point": MIDDLE, "side": "left", "aimed": True}
    return view(Struck, unit=shooter, target=target, **usual | fields)
