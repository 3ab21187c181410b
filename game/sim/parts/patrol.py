"""A boss's answer to a drone that only laps the border, out of reach of its guns."""

from dataclasses import replace

from game.content.constants import ticks
from game.content.specs import Traits
from game.sim.border import inset_of
from game.sim.spawning.groups import send_group
from game.sim.world import Unit, World

PATROL_EVERY = ticks(6)
PATROL_SIZE = 7
BORDER = 140.0  # A hull this near the edge of the field is keeping to it.


def send_patrol(world: World, boss: Unit) -> None:
    if not boss.spec.patrol or boss.age % PATROL_EVERY or boss.team != "red" or boss.core <= 0 or boss.shield:
        return
    hulls = [unit.box.center for unit in world.units if unit.team != boss.team and unit.spec.protected]
    if any(inset_of(hull) < BORDER for hull in hulls):
        pilot, traits = world.content.rules.autopilot, Traits(damage=boss.traits.damage)
        for arrival in send_group(world, boss.spec.patrol, PATROL_SIZE, pilot, traits):
            # It falls with the boss, and has no bounty, since it never runs out.
            arrival.blueprint = replace(arrival.blueprint, parent=boss.id, bounty=0)
