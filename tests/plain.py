"""A scene whose hulls, weapons and devices are the test's own, so that no tuning of the shipped ones can break it."""

import math

from msgspec.structs import replace
from pytest import approx

from game.content.specs import Cannon, Plates, Traits, UnitSpec
from game.sim.spawning.units import blueprint_of, spawn
from tests.scenario import Scene

HULL = UnitSpec(name="block", title="Block", look="fighter", length=40, width=30, core=1000, speed=200, turn_rate=180)
GUN = Cannon(name="gun", cooldown=0.5, damage=10, speed=600, reach=300)


def plates(front, right, rear, left):
    return Plates(front=front, right=right, rear=rear, left=left)


def near(*numbers):
    """Matches a point or the like to within the hair by which walls are grown and shots are lifted off them."""
    return approx(numbers, abs=0.02)


def hull(**changes):
    return replace(HULL, **changes)


class PlainScene(Scene):
    """Its units are blocks of 40 by 30 with no plates and no guns, unless told otherwise. Angles are in degrees."""

    def __init__(self, *walls, weapons=(), units=(), devices=()):
        super().__init__(*walls)
        content = self.world.content
        self.world.content = replace(
            content,
            weapons=content.weapons | {spec.name: spec for spec in (GUN, *weapons)},
            units=content.units | {spec.name: spec for spec in (HULL, *units)},
            devices=content.devices | {spec.name: spec for spec in devices},
        )

    def block(self, x, y, angle=0, team="red", traits=None, held=(), pilot="idle", **changes):
        blueprint = blueprint_of(hull(**changes), team, pilot, Traits(**traits or {}), cards=held)
        unit = spawn(self.world, blueprint, (x, y), math.radians(angle))
        self.world.take_events()
        return unit


def lost(unit):
    return unit.full_core - unit.core + sum(unit.full_plates) - sum(unit.plates)
