"""A boss's answers to a drone that only laps the border, out of reach of its guns: a patrol, or a border that burns."""

from dataclasses import replace

from game.content.constants import DT, FIELD_HEIGHT, FIELD_WIDTH, ticks
from game.content.specs import Traits
from game.sim.border import inset_of
from game.sim.safe_zone import narrowed
from game.sim.spawning.groups import send_group
from game.sim.world import Unit, World

PATROL_EVERY = ticks(6)
PATROL_SIZE = 7
BORDER = 140.0  # A hull this near the edge of the field is keeping to it.
BURN_SPREAD = 27.0 * DT  # Slow enough to fly out from behind a wall.


def guard_border(world: World, boss: Unit) -> None:
    if boss.team == "red":
        _burn_border(world, boss)
        _send_patrol(world, boss)


def _burn_border(world: World, boss: Unit) -> None:
    """It spreads inward to the depth that a phase has asked for, and goes out with the killing blow."""
    if not (asked := max((phase.burns_border for phase in boss.spec.boss_fight.phases[: boss.phase]), default=0.0)):
        return
    depth = FIELD_WIDTH / 2 - world.safe_zone.half_size[0] if world.safe_zone else 0.0
    if boss.core <= 0:
        world.safe_zone = None
    elif depth < asked:
        depth = min(depth + BURN_SPREAD, asked)
        world.safe_zone = narrowed(world.safe_zone, (FIELD_WIDTH / 2 - depth, FIELD_HEIGHT / 2 - depth))


def _send_patrol(world: World, boss: Unit) -> None:
    if (
        not boss.spec.boss_fight.patrol
        or boss.age % PATROL_EVERY
        or boss.core <= 0
        or boss.status.shield
        or world.safe_zone
    ):
        return
    hulls = [unit.box.center for unit in world.units if unit.team != boss.team and unit.spec.role.protected]
    if any(inset_of(hull) < BORDER for hull in hulls):
        pilot, traits = world.content.rules.autopilot, Traits(damage=boss.traits.damage)
        for arrival in send_group(world, boss.spec.boss_fight.patrol, PATROL_SIZE, pilot, traits):
            # It falls with the boss, and has no bounty, since it never runs out.
            arrival.blueprint = replace(arrival.blueprint, parent=boss.id, bounty=0)
