"""The grid and the quick tests must find just what trying every shot against every body would."""

import math
from random import Random

import pytest

from game.collision import first_hits
from game.collision.shapes import moved
from game.content.loading import load_content
from game.sim.combat.firing import new_shot
from game.sim.combat.shot_steering import passes
from game.sim.combat.sweeps import Sweeper
from game.sim.spawning.units import blueprint_of, spawn
from game.sim.vectors import ahead, box_between
from game.sim.walls import new_world, turn_walls

CONTENT = load_content()


def melee(chance):
    arena = next(arena for arena in CONTENT.arenas.values() if any(wall.spin for wall in arena.walls))
    world = new_world(CONTENT, arena, chance)
    turn_walls(world)
    for number in range(40):
        blueprint = blueprint_of(
            CONTENT.units[("fighter", "gunship")[number % 3 == 0]], ("blue", "red")[number % 2], ""
        )
        unit = spawn(world, blueprint, (chance.uniform(0, 1500), chance.uniform(0, 780)), chance.uniform(-3, 3))
        if number % 5:
            place = ahead(unit.box.center, chance.uniform(-3, 3), chance.uniform(0, 22))
            unit.box = moved(unit.box, place, unit.box.angle + chance.choice((0, chance.uniform(-0.3, 0.3))))
    for _ in range(1500):
        point = chance.uniform(-20, 1540), chance.uniform(-20, 800)
        shot = new_shot(CONTENT.weapons["enemy_cannon"], chance.choice(world.units), point, 0)
        shot.dx, shot.dy = ahead((0, 0), chance.uniform(0, math.tau), chance.choice((5, 23, 33, 150)))
        world.add_shot(shot)
    return world


@pytest.mark.parametrize("since", [0.0, 0.4])
@pytest.mark.parametrize("units_filed", [True, False])
def test_the_sweep_finds_what_the_batch_finds(since, units_filed):
    world = melee(Random(1))
    shots, bodies = world.shots, [*world.walls, *world.units]
    struck, _ = first_hits(
        [(shot.x, shot.y) for shot in shots],
        [(shot.x + shot.dx * (1 - since), shot.y + shot.dy * (1 - since)) for shot in shots],
        [box_between(body.before, body.box, since) if since else body.before for body in bodies],
        [body.box for body in bodies],
        lambda some, near: [passes(shots[i], bodies[j]) for i, j in zip(some, near, strict=True)],
    )
    expected = {shot: bodies[index] for shot, index in zip(shots, struck, strict=True) if index >= 0}
    assert len(expected) > 200
    world.shots = shots if units_filed else []  # Among few shots, the sweeper does not file the units.
    assert {contact.shot: contact.body for contact in Sweeper(world).advance(shots, since)} == expected
