"""Fodder: how each pattern flies, what a touch does, and that no wall holds it for good."""

import math

import pytest
from pytest import approx

from game.content.constants import ticks
from game.sim.border import inset_of
from game.sim.events import Destroyed, Struck
from game.sim.motion.fodder import LOST_AFTER, STING_GAP
from game.sim.spawning.groups import send_group
from game.sim.spawning.units import blueprint_of, spawn
from tests.scenario import Scene, only, shipped, wall

FODDER = [name for name, spec in shipped().units.items() if spec.fodder]


def loose(scene, kind, x, y, angle=0):
    return spawn(scene.world, blueprint_of(shipped().units[kind], "red", "rookie"), (x, y), math.radians(angle))


@pytest.mark.parametrize("kind", FODDER)
def test_it_falls_to_the_weakest_shot_whatever_the_round_adds(kind):
    scene = Scene()
    (arrival,) = send_group(scene.world, kind, 1, "idle", *[shipped().elites["brood"].traits] * 5, elite="brood")
    scene.run(arrival.left)
    scene.shot(*arrival.point, damage=shipped().weapons["needler"].damage)
    assert len(only(Destroyed, scene.run(1))) == 1
    assert not scene.world.arrivals


def test_it_stings_the_plate_that_it_touches_and_is_spent_for_no_score():
    scene = Scene()
    scene.player(700, 400)
    dart = loose(scene, "dart", 500, 400)
    events = scene.run(60)
    assert [(hit.side, hit.damage) for hit in only(Struck, events)] == [("rear", dart.spec.fodder.sting)]
    assert [death.bounty for death in only(Destroyed, events)] == [0]


def test_a_dash_smashes_it_unhurt():
    scene = Scene()
    player = scene.player(500, 400)
    dart = loose(scene, "dart", 620, 400, 180)
    events = scene.run(12, player, dash=True)
    assert [hit.target for hit in only(Struck, events)] == [dart.id]
    assert [death.bounty for death in only(Destroyed, events)] == [dart.spec.score]


def test_a_crowd_that_lands_at_once_stings_one_at_a_time():
    scene = Scene()
    scene.player(700, 400)
    for _ in range(20):
        loose(scene, "gnat", 670, 400)
    assert len(only(Struck, scene.run(2 * STING_GAP))) == 2


def test_a_dart_leaves_a_wall_as_a_shot_would():
    scene = Scene()
    scene.player(100, 700)
    dart = loose(scene, "dart", 700, 150, -40)
    scene.run(70)
    assert math.degrees(dart.box.angle) == approx(40)


def test_a_ring_closes_and_stays_round():
    scene = Scene()
    scene.player(760, 390)
    scene.run(send_group(scene.world, "halo", 12, "rookie")[0].left + 100)
    radii = [math.dist(unit.box.center, (760, 390)) for unit in scene.world.units[1:]]
    assert len(radii) == 12
    assert max(radii) - min(radii) < 15
    assert max(radii) < 250


def test_a_stream_keeps_to_the_border_round_a_corner():
    scene = Scene()
    scene.player(760, 390)
    skimmer = loose(scene, "skimmer", 1100, 50)
    for _ in range(150):
        scene.run(1)
        assert inset_of((), skimmer.box.center) < 110
    assert skimmer.box.center[1] > 400


@pytest.mark.parametrize("kind", FODDER)
def test_it_finds_its_way_out_of_a_pocket(kind):
    scene = Scene(wall(600, 390, 20, 400), wall(500, 200, 220, 20), wall(500, 580, 220, 20))
    scene.player(900, 390)
    unit = loose(scene, kind, 520, 390)
    assert only(Struck, scene.run(ticks(unit.spec.fodder.patience + 7)))


@pytest.mark.parametrize("gap", [60, 80, 110])
def test_a_dart_that_has_begun_to_hunt_does_not_orbit_a_prey_beside_it(gap):
    scene = Scene()
    scene.player(700, 400)
    dart = loose(scene, "dart", 700, 400 - gap)
    dart.age, dart.turn_rate = ticks(dart.spec.fodder.patience), 2.5
    assert only(Struck, scene.run(ticks(5)))


def test_it_burns_out_when_there_is_no_way_at_all():
    scene = Scene(wall(600, 390, 20, 800))
    player = scene.player(900, 390)
    loose(scene, "gnat", 300, 390)
    assert not only(Struck, scene.run(LOST_AFTER + 30))
    assert scene.world.units == [player]
