"""Whom a pilot goes for, and in what mood."""

import math

from game.collision.shapes import SIDES
from game.content.constants import ticks
from game.pilots.ai.mind import Mind
from game.pilots.ai.perception import Sighting, Sightings
from game.sim.world import Unit, World

_NEW_SLIP_CHANCE = 0.3  # In each thought. A slip that lasts a while looks like a hand's, and not like noise.
_MOOD_SECONDS = (0.7, 2.2)
_PATIENCE = ticks(8)

# A pilot goes for the enemy that seems nearest. These scale the true distance.
_MINE_SCALE, _MINE_EXTRA = 2.5, 100.0
_DEAD_WEIGHT_EXTRA = 1000.0  # For a part, or a passing visitor, that nothing can hurt.
_MENDER_SCALE = 0.5
_SAME_TARGET_SCALE = 0.7  # Without this, it would dither between two enemies at one distance.


def shift_mood(world: World, mind: Mind) -> None:
    rng, skill = mind.rng, mind.skill
    if rng.random() < _NEW_SLIP_CHANCE:
        mind.aim_slip = rng.gauss(0, math.radians(skill.aim_error))
    if world.tick >= mind.mood_until:
        mind.mood_until = world.tick + ticks(rng.uniform(*_MOOD_SECONDS))
        mind.orbit = rng.choice((-1, 1))
        mind.cunning = rng.random() < skill.cunning


def watch_for_lull(world: World, unit: Unit, mind: Mind, target: Sighting) -> None:
    """A pilot grows restless once neither it nor its target has been hit for a while. A new target starts afresh."""
    armor = sum(target.plates) + target.core_share
    if target.id != mind.target or armor < mind.target_armor:
        mind.target_hit_at = world.tick
    mind.target_armor = armor
    mind.restless = min(world.tick - mind.target_hit_at, unit.since_hit) > _PATIENCE


def pick_target(unit: Unit, mind: Mind, seen: Sightings) -> Sighting | None:
    if unit.blueprint.prey:
        return seen.get(unit.blueprint.prey)
    here, team, wary = unit.box.center, unit.team, unit.spec.wary
    target, least = None, math.inf
    for enemy in seen.values():
        if enemy.team == team or (enemy.spec.hazard and not wary):  # Only a wary pilot bothers with mines.
            continue
        seeming = math.dist(here, enemy.point)
        if (enemy.holder or enemy.spec.lifetime) and len(enemy.sealed) == len(SIDES):
            seeming += _DEAD_WEIGHT_EXTRA
        elif enemy.spec.hazard:
            seeming = seeming * _MINE_SCALE + _MINE_EXTRA
        elif mind.cunning and enemy.spec.tactic == "mend":
            seeming *= _MENDER_SCALE
        if enemy.id == mind.target:
            seeming *= _SAME_TARGET_SCALE
        if seeming < least:
            target, least = enemy, seeming
    return target
