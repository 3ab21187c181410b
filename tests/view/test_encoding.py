from typing import get_args

import msgspec
import pytest

from game.sim import events
from game.sim.spawning.arrivals import announce
from game.sim.spawning.pickups import drop
from game.view.snapshot import snapshot
from game.view.views import Snapshot, Status
from tests.scenario import Scene, wall


def test_every_kind_of_event_is_in_the_union_that_decodes_them():
    assert set(get_args(events.Event)) == set(events.Struck.__base__.__subclasses__())


@pytest.mark.parametrize("codec", [msgspec.msgpack, msgspec.json])
def test_snapshots_decode_to_what_was_encoded(codec):
    scene = Scene(wall(760, 150, 200, 16, spin=30))
    player, gunship = scene.player(400, 390), scene.unit(900, 390, 180, "gunship")
    announce(scene.world, gunship.blueprint)
    drop(scene.world, "laser", (100, 100))
    filled, happened = set(), set()
    for tick in range(90):
        raised = scene.run(1, player, gunship, fire=True)
        seen = snapshot(scene.world, tick, {player.id: 1}, Status(), raised)
        assert codec.decode(codec.encode(seen), type=Snapshot) == seen
        filled |= {name for name in Snapshot.__struct_fields__ if getattr(seen, name)}
        happened |= set(map(type, raised))
    assert filled >= {"units", "shots", "beams", "warnings", "aims", "walls", "pickups", "markers"}
    assert happened >= {events.Fired, events.Struck, events.Destroyed}
