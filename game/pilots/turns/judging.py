"""Scores a tried turn for one unit, by the blows that it traded and by where it was left for the next turn."""

import math
from collections.abc import Iterable

from game.content.specs import Beam
from game.pilots.ai.perception import is_under_fire
from game.pilots.turns.flying import enemies_of
from game.sim.events import Destroyed, Event, Struck
from game.sim.unit import Unit
from game.sim.vectors import bearing, wrap
from game.sim.world import World

# Every weight is measured in points of damage to a plate.
CORE = 1.5  # On top of the damage itself, since a core does not regrow.
KILL = 60.0
THREAT = 40.0  # A gun that is lined up for the next turn, on armor that it can get through in it.
STRAYING = 0.04  # For each unit of distance beyond the hull's range.
OUTSIDE = 0.3  # For each unit of distance outside the closing boundary.
BEAM_THREAT = 2.0
_FAR = 900.0  # From here a shot is too easily dodged to count.
_ONE_TURN, _ONE_SHOT = 70.0, 10.0  # About what a cannon deals.


def worth_of_blows(events: Iterable[Event], unit: Unit) -> float:
    """Adds up the damage and kills that a unit dealt, less those that it suffered or dealt to friends."""
    worth = 0.0
    for event in events:
        if isinstance(event, Struck):
            worth += _stake(unit, event) * (event.damage + CORE * event.core_damage)
        elif isinstance(event, Destroyed) and event.blow:
            worth += _stake(unit, event.blow) * KILL
    return worth


def _stake(unit: Unit, blow: Struck) -> int:
    if unit.id not in (blow.unit, blow.target):
        return 0
    return -1 if blow.team == unit.team else 1


def worth_of_position(world: World, unit: Unit) -> float:
    """Scores a unit's place: best with thin armor before its guns, and thick armor or a wall before enemy guns."""
    here, enemies = unit.box.center, enemies_of(world, unit)
    if not enemies:
        return 0.0
    seen = [enemy for enemy in enemies if is_under_fire(world, here, enemy.box.center)]
    chance = max((_threat(unit, enemy) for enemy in seen), default=0.0)
    danger = sum(_threat(enemy, unit) for enemy in seen) / math.sqrt(len(seen) or 1)
    nearest = min(math.dist(here, enemy.box.center) for enemy in enemies)
    worth = THREAT * (chance - danger) - STRAYING * max(nearest - unit.spec.ai.range, 0.0)
    if zone := world.safe_zone:
        worth -= OUTSIDE * sum(max(abs(here[i] - zone.center[i]) - zone.half_size[i], 0.0) for i in (0, 1))
    return worth


def _threat(shooter: Unit, target: Unit) -> float:
    """Rates a shooter's threat.

    It is about 1 for a near gun that points at armor that one turn of fire gets through.
    """
    if not shooter.guns:
        return 0.0
    here, there = shooter.box.center, target.box.center
    line = bearing(here, there)
    seconds_to_aim = abs(wrap(line - shooter.box.angle)) / max(shooter.turn_rate, 0.1)
    readiness = max(1 - seconds_to_aim / 0.6, 0.0)
    if isinstance(shooter.guns[0].weapon, Beam):
        readiness *= BEAM_THREAT
    else:
        readiness *= max(1 - math.dist(here, there) / _FAR, 0.0) ** 0.5
    side = round(wrap(line + math.pi - target.box.angle) / (math.pi / 2)) % 4
    return readiness * _ONE_TURN / (_ONE_SHOT + target.plates[side] + target.core)
