"""Lines that burn: a card's rays, trails and wires. Unlike a gun's beam, one stops at the first wall, mirror or not."""

import math

from game.collision import Box, boxes_overlap, segment_hits_box
from game.collision.shapes import Point
from game.content.constants import DT
from game.sim.combat.blows import Blow
from game.sim.combat.damage import strike
from game.sim.combat.ricochet import lifted
from game.sim.events import RAY
from game.sim.floor import OFF_CENTER, cell_at
from game.sim.spawning.units import scaled
from game.sim.unit import Unit
from game.sim.vectors import ahead, bearing, between
from game.sim.walls import first_wall
from game.sim.world import Burn, World

PULSE = 2  # Burns strike once in this many ticks, or a hull in a crowd would raise hundreds of events a second.
MOST_BURNS = 60


def line_to_wall(world: World, start: Point, end: Point) -> Point:
    """Returns `end`, or the point just short of the first wall on the way to it."""
    if math.dist(start, end) + OFF_CENTER < world.layout.calm[cell_at(start)]:
        return end  # Escorts ask this in every tick, and their lines are mostly too short to reach any wall.
    found = first_wall(world, start, end)
    return lifted(found[1]) if found else end


def add_burn(world: World, burn: Burn) -> None:
    if len(world.burns) < MOST_BURNS:
        world.burns.append(burn)


def age_burns(world: World) -> None:
    for burn in world.burns:
        burn.left -= 1
    world.burns = [burn for burn in world.burns if burn.left > 0]


def pulse_burns(world: World) -> None:
    if world.tick % PULSE == 0:
        for burn in world.burns:
            if hull := world.unit(burn.owner):
                burn_once(world, hull, burn, burn.damage * PULSE * DT)


def burn_once(world: World, hull: Unit, burn: Burn, damage: float, spares: Unit | None = None) -> None:
    """Strikes every enemy that the strip touches: where its centre line enters, or else on the side toward it."""
    angle, length = bearing(burn.start, burn.end), math.dist(burn.start, burn.end)
    (x, y), cos, sin = burn.start, math.cos(angle), math.sin(angle)
    strip = Box(between(burn.start, burn.end, 0.5), (max(length / 2, 1.0), burn.half_width), angle)
    damage = scaled(scaled(damage, hull.traits.damage), hull.traits.beam_damage)
    blow = Blow(hull.id, RAY, damage, burn.start, angle, length, beam=True, cause=burn.cause, actor=hull)
    for enemy in world.roster().enemies[hull.team]:
        center = enemy.box.center
        across = (center[1] - y) * cos - (center[0] - x) * sin
        if abs(across) > enemy.radius + burn.half_width or enemy is spares:
            continue
        if boxes_overlap(strip, enemy.box):
            beside = ahead(center, angle + math.pi / 2, -math.copysign(enemy.radius + 1, across))
            hit = segment_hits_box(burn.start, burn.end, enemy.box) or segment_hits_box(beside, center, enemy.box)
            if hit:
                strike(world, enemy, hit, blow)
