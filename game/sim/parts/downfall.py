"""Who falls with whom. A boss goes up part by part, and its hull last."""

import math

from game.content.constants import ticks
from game.sim.combat.damage import scuttle
from game.sim.parts.assembly import parts_of
from game.sim.world import Unit, World

THROE = ticks(0.15)  # Between one part of a dying boss going up and the next.
THROES = 10 * THROE


def fallen(world: World) -> list[Unit]:
    """The units that leave the world at the end of this tick."""
    dying = []
    for unit in [unit for unit in world.units if unit.core <= 0]:
        if unit.joint and (holder := world.unit(unit.joint.holder)):
            holder.turn_rate *= 1 - unit.joint.spec.slows
        if unit.spec.boss:
            dying += [unit] * _in_throes(world, unit)
        elif unit.holds_parts:
            for part in parts_of(world, unit):
                scuttle(part)
    return [unit for unit in world.units if unit.core <= 0 and unit not in dying]


def _in_throes(world: World, boss: Unit) -> bool:
    """The fight ends with the killing blow: its guns, its shots and all that it called are gone at once."""
    parts = parts_of(world, boss)
    family = {boss.id, *(part.id for part in parts)}
    if not boss.throes:
        world.arrivals = [arrival for arrival in world.arrivals if arrival.blueprint.parent not in family]
        for unit in world.units:
            if unit.blueprint.parent in family and not unit.joint:
                scuttle(unit)
        for unit in (boss, *parts):
            unit.guns, unit.windup, unit.dashing = [], 0, 0
        for shot in world.shots:
            if shot.owner in family:
                shot.life = 0
    boss.throes += 1
    if not any(unit.team != boss.team and unit.core > 0 for unit in world.units):
        boss.throes = THROES  # Both fell together, and the mode must hear of it in the same tick.
    # The outermost go first, and all have gone before the hull does.
    parts.sort(key=lambda part: math.dist(part.box.center, boss.box.center))
    if boss.throes % THROE == 0 or boss.throes >= THROES:
        beats_left = max((THROES - boss.throes) // THROE, 1)
        for part in parts[len(parts) - math.ceil(len(parts) / beats_left) :]:
            scuttle(part)
    return boss.throes < THROES and (bool(parts) or boss.throes > 1)
