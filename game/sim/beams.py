"""Beams: the path that one takes among walls and mirrors, and what it burns."""

import math
from typing import NamedTuple

from game.collision import Box, Laser, laser_hits_box
from game.collision.shapes import Point
from game.sim.arena import first_wall, in_sight, wear
from game.sim.constants import DT
from game.sim.damage import Blow, strike
from game.sim.ricochet import lifted, reflect
from game.sim.specs import Beam, Mount
from game.sim.units import scaled
from game.sim.vectors import ahead, box_between, wrap
from game.sim.weapons import muzzle
from game.sim.world import Gun, Unit, Wall, World

BEAM_REACH = 2400.0  # Along the whole path. More than the field's diagonal.
MOST_MIRRORS = 4
_NARROWEST_HULL = 12.0
_FASTEST_TICK = 22.0  # The furthest that a dashing hull moves in a tick.


class Leg(NamedTuple):
    """A straight stretch of a beam."""

    origin: Point
    angle: float
    length: float
    bounces: int
    wall: Wall | None  # What it ends on.
    normal: Point

    @property
    def end(self) -> Point:
        return ahead(self.origin, self.angle, self.length)


def trace(world: World, origin: Point, angle: float) -> list[Leg]:
    """Follow a beam's centre line until it meets a wall that is no mirror."""
    legs: list[Leg] = []
    reach, leaving = BEAM_REACH, None
    while True:
        found = first_wall(world, origin, ahead(origin, angle, reach), leaving)
        if found is None:
            return [*legs, Leg(origin, angle, reach, len(legs), None, (0.0, 0.0))]
        leaving, hit = found
        length = reach * hit.t
        legs.append(Leg(origin, angle, length, len(legs), leaving, hit.normal))
        if leaving.spec.kind != "mirror" or len(legs) > MOST_MIRRORS:
            return legs
        dx, dy = reflect((math.cos(angle), math.sin(angle)), hit.normal)
        origin, angle, reach = lifted(hit), math.atan2(dy, dx), reach - length


def beam_arms(world: World, box: Box, mount: Mount, beam: Beam) -> list[list[Leg]]:
    """The legs of a beam fired from a hull at `box`: one list, or two if it fires both ways."""
    origin, angle = muzzle(box, mount)
    if beam.both_ways:
        return [trace(world, box.center, angle), trace(world, box.center, wrap(angle + math.pi))]
    return [trace(world, origin if in_sight(world, box.center, origin) else box.center, angle)]


def path_of(legs: list[Leg]) -> tuple[Point, ...]:
    return legs[0].origin, *(leg.end for leg in legs)


def half_width(unit: Unit, beam: Beam) -> float:
    return beam.half_width + unit.traits.beam_width


def burn_beams(world: World) -> None:
    for unit in world.units:
        for gun in unit.guns:
            if gun.stage == "burning" and isinstance(gun.weapon, Beam):
                _burn(world, unit, gun, gun.weapon)


def _burn(world: World, unit: Unit, gun: Gun, beam: Beam) -> None:
    damage = scaled(beam.damage, unit.traits.damage) * DT
    width = half_width(unit, beam)
    spared = unit.team if beam.spares_allies else None
    targets = [other for other in world.units if other is not unit and other.team != spared]
    for t in _moments(unit, width):
        for legs in beam_arms(world, box_between(unit.before, unit.box, t), gun.mount, beam):
            for leg in legs:
                laser = Laser(leg.origin, leg.angle, width, leg.length)
                for target in _beside(leg, width, targets, t):
                    if hit := laser_hits_box(laser, box_between(target.before, target.box, t)):
                        targets.remove(target)  # Once a tick, however many legs cross it.
                        blow = Blow(unit.id, beam.name, damage, leg.origin, leg.angle, leg.length, True, leg.bounces)
                        strike(world, target, hit, blow)
            if t == 1 and legs[-1].wall:
                wear(legs[-1].wall, damage)


def _moments(unit: Unit, width: float) -> list[float]:
    """Fractions of the tick, latest first, so close together that no hull fits between the beam at one and the next."""
    swing = abs(wrap(unit.box.angle - unit.before.angle)) * BEAM_REACH + math.dist(unit.before.center, unit.box.center)
    count = math.ceil((swing + _FASTEST_TICK) / (2 * width + _NARROWEST_HULL))
    return [step / count for step in range(count, 0, -1)]


def _beside(leg: Leg, width: float, units: list[Unit], t: float) -> list[Unit]:
    """A cheap first cut: the units near enough to the leg, at fraction `t`, that the laser test could say yes."""
    (x, y), cos, sin = leg.origin, math.cos(leg.angle), math.sin(leg.angle)
    near = []
    for unit in units:
        (x0, y0), (x1, y1) = unit.before.center, unit.box.center
        dx, dy = x0 + (x1 - x0) * t - x, y0 + (y1 - y0) * t - y
        if abs(dy * cos - dx * sin) < unit.radius + width and dx * cos + dy * sin > -unit.radius:
            near.append(unit)
    return near
