"""Which units leave the world when one is destroyed. A boss blows up part by part, and its hull goes last."""

import math

from msgspec.structs import replace

from game.content.constants import ticks
from game.sim.combat.damage import scuttle
from game.sim.parts.assembly import parts_of
from game.sim.unit import Unit
from game.sim.world import World

THROE = ticks(0.15)  # The time between one explosion of a dying boss and the next.
THROES = 10 * THROE  # The longest that a boss takes to die.


def fallen(world: World) -> list[Unit]:
    """The units that leave the world at the end of this tick."""
    if not (destroyed := [unit for unit in world.units if unit.core <= 0]):
        return []
    dying = []
    for unit in destroyed:
        if unit.joint and (holder := world.unit(unit.joint.holder_id)):
            holder.turn_rate *= 1 - unit.joint.spec.slows
        if unit.is_boss:
            if _in_throes(world, unit):
                dying.append(unit)
        elif unit.holds_parts:
            for part in parts_of(world, unit):
                scuttle(part)
    leaving = [unit for unit in world.units if unit.core <= 0 and unit not in dying]
    world.parents_of_fallen |= {unit.id: unit.blueprint.parent for unit in leaving if unit.blueprint.parent}
    return leaving


def _family_of(world: World, boss: Unit) -> set[int]:
    """The ids of a boss, its parts, all that they called or launched, and so on down. The fallen are among them."""
    parents = world.parents_of_fallen | {unit.id: unit.blueprint.parent for unit in world.units}
    family = {boss.id}
    for child in sorted(parents):  # A parent is older than its child, and so has the lower id.
        if parents[child] in family:
            family.add(child)
    return family


def _end_the_fight(world: World, boss: Unit, parts: list[Unit]) -> None:
    """Disarms a dead boss and removes all that it launched, so that a player cannot lose a fight already won."""
    family = _family_of(world, boss)
    world.arrivals = [arrival for arrival in world.arrivals if arrival.blueprint.parent not in family]
    world.shots = [shot for shot in world.shots if shot.owner not in family]
    world.devices = [device for device in world.devices if device.owner not in family]
    world.burns = [burn for burn in world.burns if burn.owner not in family]
    for unit in world.units:
        if unit is boss or unit in parts:
            unit.guns, unit.dash.windup, unit.dash.left, unit.traits = [], 0, 0, replace(unit.traits, ram=0.0)
        elif unit.id in family:
            scuttle(unit)
    for part in parts:
        part.status.throes += 1


def _in_throes(world: World, boss: Unit) -> bool:
    """Plays one tick of a boss's death, and returns whether its hull stays for another."""
    parts = parts_of(world, boss)
    _end_the_fight(world, boss, parts)  # This repeats, since an escort that dies with the boss may split.
    boss.status.throes += 1
    if not any(unit.team != boss.team and unit.core > 0 for unit in world.units):
        boss.status.throes = THROES  # Both fell together, and the mode must hear of it in the same tick.
    # The outermost go first, and all have gone before the hull does.
    parts.sort(key=lambda part: math.dist(part.box.center, boss.box.center))
    if boss.status.throes % THROE == 0 or boss.status.throes >= THROES:
        beats_left = max((THROES - boss.status.throes) // THROE, 1)
        for part in parts[len(parts) - math.ceil(len(parts) / beats_left) :]:
            scuttle(part)
    return boss.status.throes < THROES and (bool(parts) or boss.status.throes > 1)
