"""A trial: a shot or a beam that the maker drags across the arena. The rules trace it, so it cannot lie."""

import math
from itertools import pairwise
from random import Random
from typing import Literal, NamedTuple

from game.collision import Box
from game.collision.shapes import Point
from game.content.specs import ArenaSpec, Beam, Cannon, Content, Mount, Team
from game.editing.layout import counted
from game.sim.border import inset_of
from game.sim.combat.beams import Emitter, first_touch, obstacles_of, shine
from game.sim.combat.firing import new_shot
from game.sim.spawning.units import blueprint_of, spawn
from game.sim.unit import Unit
from game.sim.vectors import ahead
from game.sim.walls import first_wall, new_world
from game.sim.world import World
from game.view.forecast import shot_path
from game.view.views import BeamView, LaneView

Weapon = Literal["shot", "beam"]

HULL = "fighter"  # It fires the trial, and one stands on each of the other side's spawns as a target.
ON_SPAWN = 30.0
MOST_BOUNCES = 40  # More than a shot has the range for, unless it is caught between two mirrors.


class Trial(NamedTuple):
    weapon: Weapon
    start: Point
    degrees: float


class Traced(NamedTuple):
    """Where a trial goes."""

    team: Team
    paths: list[tuple[Point, ...]]  # A prism adds a second.
    beam: BeamView | None
    hits: list[Point]  # Where it strikes a hull.
    words: str


def trace(content: Content, arena: ArenaSpec, trial: Trial) -> Traced:
    """A trial is blue's unless it starts on a red spawn. Turning walls stand as they do when a match begins."""
    team: Team = "red" if any(math.dist(each.at, trial.start) < ON_SPAWN for each in arena.red) else "blue"
    enemy: Team = "blue" if team == "red" else "red"
    world, hull = new_world(content, arena, Random(0)), content.units[HULL]
    if inset_of(world.floor.outline, trial.start) < 0 or first_wall(world, trial.start, ahead(trial.start, 0, 0.01)):
        return Traced(team, [], None, [], "starts off the floor")
    target = blueprint_of(hull, enemy, content.rules.autopilot)
    for each in arena.blue if team == "red" else arena.red:
        spawn(world, target, each.at, math.radians(each.angle))
    shooter = spawn(world, blueprint_of(hull, team, content.rules.autopilot), trial.start, math.radians(trial.degrees))
    return _shot(world, shooter) if trial.weapon == "shot" else _beam(world, shooter)


def _shot(world: World, shooter: Unit) -> Traced:
    weapons = [*(gun.weapon for gun in shooter.guns), world.content.weapons[world.content.rules.spare_cannon]]
    cannon = next(weapon for weapon in weapons if isinstance(weapon, Cannon))
    first = shot_path(world, new_shot(cannon, shooter, shooter.box.center, shooter.box.angle), MOST_BOUNCES)
    lines = [first, first.twin[1]] if first.twin else [first]
    hits = [line for line in lines if isinstance(line.ends_on, Unit)]
    best = hits[0] if hits else first
    ending = f"hits the {best.side}" if hits else "stops at a wall" if best.ends_on else "runs out of range"
    paths = [line.path for line in lines]
    return Traced(shooter.team, paths, None, [line.path[-1] for line in hits], _words(best.path, ending))


def _beam(world: World, shooter: Unit) -> Traced:
    """The beam is the laser pickup's, fired forward only, from a hull too small to move its muzzle off the start."""
    laser = world.content.weapons[world.content.rules.power_up]
    assert isinstance(laser, Beam)
    hull = Box(shooter.box.center, (0.01, 0.01), shooter.box.angle)
    (arm,) = shine(obstacles_of(world), hull, Emitter(Mount(weapon=laser.name), laser.half_width, both_ways=False))
    lanes = tuple(LaneView(lane.outline, lane.low, lane.high) for lane in arm.lanes)
    view = BeamView(shooter.id, shooter.team, laser.name, arm.paths[0], laser.half_width, 0.5, lanes)
    hits = [unit.box.center for unit in world.units if unit is not shooter and first_touch(arm.lanes, unit.box)]
    ending = f"burns {counted(len(hits), 'hull')}"
    return Traced(shooter.team, arm.paths, view, hits, _words(arm.paths[0], ending))


def _words(path: tuple[Point, ...], ending: str) -> str:
    bounces, length = max(len(path) - 2, 0), sum(math.dist(a, b) for a, b in pairwise(path))
    return f"{counted(bounces, 'bounce')}, {length:.0f} long, {ending}"
