"""Putting parts on a holder. A part is a unit like any other, so all that hits a hull hits it too."""

import dataclasses
import math
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from game.content.specs import Traits
from game.content.specs.units import Part
from game.sim.spawning.units import add_traits, child_blueprint, spawn
from game.sim.unit import Holder, Joint, Unit
from game.sim.world import World

UNFOLD_STAGGER = 4  # Ticks between one new part leaving the hull and the next.


def parts_of(world: World, holder: Unit) -> list[Unit]:
    """Returns a unit's living parts, in the order in which they were fitted."""
    return [unit for unit in world.units if unit.joint and unit.joint.holder_id == holder.id and unit.core > 0]


def fit_parts(world: World, hull: Unit, parts: Iterable[Part]) -> None:
    """Gives a hull these parts. A part that it already has moves to the new place, and the rest grow."""
    spare, grown = parts_of(world, hull), 0
    for part in parts:
        for spec, turn in _copies_of(part):
            if unit := next((unit for unit in spare if unit.spec.name == part.unit), None):
                spare.remove(unit)
                assert unit.joint
                unit.joint.spec, unit.joint.turn = spec, turn
            else:
                _grow(world, hull, Joint(hull.id, spec, turn, wait=grown * UNFOLD_STAGGER))
                grown += 1
    if grown:
        hull.holder = hull.holder or Holder()
        hull.holder.has_had_parts = True


def _copies_of(part: Part) -> Iterator[tuple[Part, float]]:
    """Yields each copy of a part, with the angle round the holder at which it sits."""
    image = replace(part, at=(part.at[0], -part.at[1]), angle=-part.angle)
    for copy in range(part.count):
        turn = 0.0 if part.joint == "trailing" else copy * math.tau / part.count
        yield from ((spec, turn) for spec in ((part, image) if part.paired else (part,)))


def _grow(world: World, holder: Unit, joint: Joint) -> None:
    cause, rewarding = holder.blueprint.cause, holder.blueprint.bounty > 0
    blueprint = child_blueprint(world.content, holder, joint.spec.unit, cause, rewarding)
    if holder.is_boss:  # Its parts are most of a boss, so they follow the difficulty in every way.
        own = holder.traits
        shared = Traits(core=own.core, plates=own.plates, toughness=own.toughness, fire_rate=own.fire_rate)
        blueprint = dataclasses.replace(blueprint, traits=add_traits(blueprint.traits, shared))
    spawn(world, blueprint, holder.box.center, holder.box.angle).joint = joint
