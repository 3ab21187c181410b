"""When and where pickups appear."""

import math
from collections.abc import Sequence

from game.content.constants import DT, ticks
from game.content.specs import PickupKind
from game.sim.floor import SPAWN_ROOM
from game.sim.spawning.pickups import drop
from game.sim.world import World

CLEARANCE = 120.0  # No pickup appears this near to another, or to a unit that could take it.


def drop_supplies(world: World, kinds: Sequence[PickupKind]) -> None:
    """The kinds come in turn, so that a round's author decides the first."""
    rules = world.content.rules.pickups
    # Each drop is timed from the start of the round, so that rounding to ticks does not add up.
    count = round((world.tick * DT - rules.first_drop) / rules.drop_every)
    due = ticks(rules.first_drop + count * rules.drop_every)
    if world.tick != due or count < 0 or not kinds or world.ceasefire:
        return
    taken = [unit.box.center for unit in world.units if unit.spec.takes_pickups] + [p.box.center for p in world.pickups]
    if (places := world.arena.pickups) is None:
        places = world.floor.spots(world.arena.blue[0].at, SPAWN_ROOM)
    if free := [place for place in places if all(math.dist(place, other) > CLEARANCE for other in taken)]:
        drop(world, kinds[count % len(kinds)], world.rng.choice(free))
