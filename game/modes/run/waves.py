"""Sending a boss in, and counting the enemies that are left."""

import math

from game.content.constants import FIELD_CENTER, ticks
from game.content.specs import Traits, UnitSpec
from game.sim.combat.damage import scuttle
from game.sim.spawning.arrivals import announce, nearest_spot
from game.sim.spawning.units import blueprint_of
from game.sim.vectors import between
from game.sim.world import World

BOSS_MARKER_TIME = ticks(2.2)


def send_boss(world: World, name: str, pilot: str, *bonuses: Traits) -> None:
    """It comes inward of the first red spawn, with room to unfold. One that holds the middle comes there."""
    spec, start = world.content.units[name], world.arena.red[0]
    blueprint, holds = blueprint_of(spec, "red", pilot, *bonuses), spec.gait and spec.gait.kind == "hold"
    wanted = between(start.at, FIELD_CENTER, 1.0 if holds else 0.4)
    if arrival := announce(world, blueprint, nearest_spot(world, blueprint, wanted), BOSS_MARKER_TIME):
        arrival.angle = math.radians(start.angle)


def enemies_left(world: World) -> list[UnitSpec]:
    """Those flying or on their way that must be destroyed."""
    blueprints = [unit.blueprint for unit in world.units] + [arrival.blueprint for arrival in world.arrivals]
    return [blueprint.spec for blueprint in blueprints if blueprint.team == "red" and blueprint.spec.must_fall]


def sweep_leftovers(world: World) -> None:
    world.arrivals = [arrival for arrival in world.arrivals if arrival.blueprint.spec.must_fall]
    for unit in world.units:
        if not unit.spec.must_fall:
            scuttle(unit)
