"""Twin-stick and mouse: screen directions become the controls that every pilot has, so the hull flies no better."""

import math

from game.pilots.ai.controls import push_along, turn_toward
from game.pilots.ai.perception import is_under_fire
from game.sim.command import Command, Sticks
from game.sim.unit import Unit
from game.sim.vectors import bearing, wrap
from game.sim.world import World
from game.view.forecast import would_wake

ASSIST_CONE = math.radians(22)
FIRE_WITHIN = math.radians(25)


def twin_stick(world: World, unit: Unit, sticks: Sticks) -> Command:
    """Returns the controls that move the hull along the move stick, and turn it to the cursor or the aim stick."""
    effort = min(math.hypot(*sticks.move), 1.0)
    course = math.atan2(sticks.move[1], sticks.move[0])
    thrust, slide = push_along(unit, course, effort)
    if sticks.cursor:
        # Flying through the cursor would otherwise spin the hull.
        on_hull = math.dist(unit.box.center, sticks.cursor) < unit.radius / 2
        heading, fire = unit.box.angle if on_hull else bearing(unit.box.center, sticks.cursor), sticks.fire
    elif any(sticks.aim):
        heading = _assisted(world, unit, math.atan2(sticks.aim[1], sticks.aim[0]))
        fire = sticks.fire or (abs(wrap(heading - unit.box.angle)) < FIRE_WITHIN and not would_wake(world, unit))
    else:
        heading, fire = course if effort else unit.box.angle, sticks.fire
    return Command(thrust, slide, turn_toward(unit, heading), fire, sticks.laser, sticks.dash)


def _assisted(world: World, unit: Unit, pressed: float) -> float:
    """Eight directions are too few to aim with: point at the nearest visible enemy close to the pressed one."""
    here = unit.box.center
    enemies = [other.box.center for other in world.units if other.team != unit.team]
    for enemy in sorted(enemies, key=lambda point: math.dist(here, point)):
        if abs(wrap(bearing(here, enemy) - pressed)) <= ASSIST_CONE and is_under_fire(world, here, enemy):
            return bearing(here, enemy)
    return pressed
