"""What a pilot does besides shooting: it keeps out of harm's way, and fetches what is worth having."""

import pytest

from game.collision import Box, point_in_box
from game.sim.events import Bumped, PickedUp, Struck
from game.sim.spawning.pickups import drop
from tests.pilots.ai.flying import fly
from tests.scenario import Scene, only, wall

SEEDS = range(8)


def duel(hull="fighter", walls=()):
    """A pilot's hull on the left, and on the right an enemy that neither fights nor falls."""
    scene = Scene(*walls)
    scene.unit(1400, 390, 180).status.shield = 9999
    return scene, scene.player(300, 390, hull=hull)


def is_hit_by_a_perfect_shot(hull, seed):
    """A rehearsal shows where the pilot will be in one second, and the shot is timed to meet it there."""
    scene, unit = duel(hull)
    fly(scene, unit, "ace", 60, seed=seed)
    x, y = unit.box.center
    scene, unit = duel(hull)
    scene.shot(x + 60 * 9, y, 180, travel=9, team="red")
    return any(hit.target == unit.id for hit in only(Struck, fly(scene, unit, "ace", 75, seed=seed)))


def test_an_ace_dodges_most_shots_that_would_have_hit():
    assert sum(is_hit_by_a_perfect_shot("fighter", seed) for seed in SEEDS) <= 2


def test_a_common_enemy_does_not_dodge_however_good_its_pilot():
    assert all(is_hit_by_a_perfect_shot("scout", seed) for seed in SEEDS[:3])


@pytest.mark.parametrize("seed", SEEDS[:3])
def test_a_pilot_does_not_fly_into_a_turning_bar(seed):
    scene, unit = duel("scout", [wall(600, 300, 300, 20, angle=90, spin=20)])
    unit.guns = []  # It would stand still after each shot, and the bar might come to it.
    assert only(Bumped, fly(scene, unit, "ace", 540, seed=seed)) == []
    assert unit.box.center[0] > 550


def test_a_pilot_stays_inside_the_closing_boundary_though_its_enemy_is_far_outside():
    scene, unit = duel()
    zone = scene.world.safe_zone = Box((400, 390), (300, 300))
    inside = []
    fly(scene, unit, "ace", 180, watch=lambda _: inside.append(point_in_box(unit.box.center, zone)))
    assert all(inside)


def test_a_pilot_turns_back_for_a_pickup():
    scene, unit = duel()
    drop(scene.world, "laser", (150, 600))
    assert [taken.unit for taken in only(PickedUp, fly(scene, unit, "ace", 150))] == [unit.id]
