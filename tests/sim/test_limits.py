"""Where each rule stops: whom it spares, how far it reaches and how long it lasts."""

import math

import pytest
from pytest import approx

from game.sim.events import Fired, PickedUp, Ricochet, Struck
from game.sim.spawning.pickups import drop
from tests.scenario import Scene, only, wall


def test_in_a_ceasefire_no_gun_fires_and_a_shot_in_flight_does_no_harm():
    scene = Scene()
    player = scene.player(300, 400)
    scene.shot(400, 400, 180, team="red")
    scene.world.ceasefire = True
    assert only(Fired | Struck, scene.run(10, player, fire=True)) == []
    assert (scene.world.shots, tuple(player.plates)) == ([], player.full_plates)


def test_a_shot_splits_at_its_first_bounce_only():
    scene = Scene(wall(300, 400, 20, 700, kind="mirror"), wall(500, 400, 20, 700, kind="mirror"))
    shot, player = scene.shot(400, 400), scene.player(100, 100, cards=["split"])
    shot.owner, shot.effects = player.id, player.effects
    assert len(only(Ricochet, scene.run(25))) == 1 + 3
    assert len(scene.world.shots) == 3


@pytest.mark.parametrize(("off_line", "curves"), [(33, True), (37, False)])
def test_a_shot_curves_only_toward_an_enemy_within_35_degrees(off_line, curves):
    scene = Scene()
    scene.unit(300 + 400 * math.cos(math.radians(off_line)), 300 + 400 * math.sin(math.radians(off_line)))
    shot = scene.shot(300, 300, homing=40)
    scene.run(1)
    assert (shot.dy > 0) == curves


@pytest.mark.parametrize(
    ("distance", "walls", "mended"), [(310, [], True), (330, [], False), (310, [wall(650, 390, 20, 200)], False)]
)
def test_a_mender_repairs_only_an_ally_in_reach_and_in_sight(distance, walls, mended):
    scene = Scene(*walls)
    scene.unit(500, 390, hull="mender")
    ally = scene.unit(500 + distance, 390)
    ally.core = 1
    scene.run(10)
    assert (ally.core > 1) == mended


@pytest.mark.parametrize(("team", "hits"), [("red", 1), ("blue", 0)])
def test_a_prow_rams_enemies_only(team, hits):
    scene = Scene()
    player = scene.player(300, 400, hull="bulwark")
    scene.unit(420, 400, team=team)
    assert len(only(Struck, scene.run(20, player, dash=True))) == hits


def test_a_collision_keeps_momentum_so_the_lighter_hull_gives_way():
    scene = Scene()
    light, heavy = scene.unit(600, 390, hull="gnat"), scene.unit(656, 390, hull="carrier")
    light.vx = 400
    scene.run(1)
    momentum = light.vx * light.spec.mass + heavy.vx * heavy.spec.mass
    assert light.vx < 0 < heavy.vx
    assert momentum == approx(400 * light.spec.mass, rel=0.04)  # Coasting for a tick loses a little.


def test_thrust_and_slide_together_are_no_faster_than_thrust_alone():
    scene = Scene()
    player = scene.player(100, 100)
    scene.run(90, player, thrust=1, slide=1)
    assert math.hypot(player.vx, player.vy) == approx(player.spec.speed, rel=0.01)


@pytest.mark.parametrize(("seconds", "taken"), [(13, 1), (14, 0)])
def test_a_pickup_is_gone_after_14_seconds(seconds, taken):
    scene = Scene()
    drop(scene.world, "laser", (500, 400))
    scene.run(seconds * 60)
    scene.player(500, 400)
    assert len(only(PickedUp, scene.run(1))) == taken
