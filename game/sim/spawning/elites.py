"""The tricks of elites that need a rule of their own: plates that move round, and a wreck that splits."""

import math

from game.content.constants import ticks
from game.sim.floor import CELL, cell_at
from game.sim.spawning.arrivals import announce, arrival_radius
from game.sim.spawning.units import child_blueprint
from game.sim.unit import Unit
from game.sim.vectors import ahead
from game.sim.walls import in_sight
from game.sim.world import World

HATCH_TIME = ticks(0.6)


def shift_plates(unit: Unit) -> None:
    """Moves each plate one side clockwise, with its damage, whenever the elite's interval has passed."""
    if unit.age % max(ticks(unit.spec.tricks.plate_shift), 1) == 0:
        unit.plates = unit.plates[-1:] + unit.plates[:-1]
        unit.full_plates = unit.full_plates[-1:] + unit.full_plates[:-1]


def split(world: World, wreck: Unit) -> None:
    """Announces the units inside a wreck in a star round it, facing out. Any that a wall is in the way of is lost."""
    center, names = wreck.box.center, wreck.spec.tricks.splits
    for number, name in enumerate(names):
        # With no bounty, one that would land on a player is dropped, and does not come again elsewhere.
        child = child_blueprint(world.content, wreck, name, wreck.blueprint.cause, rewarding=False)
        angle = wreck.box.angle + math.tau * (number + 0.5) / len(names)
        point = ahead(center, angle, wreck.radius + arrival_radius(child))
        has_room = world.floor.clearance[cell_at(point)] > arrival_radius(child) + CELL / 2
        if has_room and in_sight(world, center, point) and (arrival := announce(world, child, point, HATCH_TIME)):
            arrival.angle = angle
