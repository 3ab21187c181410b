import math
from itertools import pairwise

import pytest
from pytest import approx

from game.sim.events import Struck
from game.view.forecast import warnings
from tests.scenario import Scene, only, wall


def lies_on(point, start, end):
    return math.dist(start, point) + math.dist(point, end) < math.dist(start, end) + 0.01


def test_a_sniper_s_line_follows_its_shot_through_every_mirror():
    scene = Scene(wall(760, 300, 1200, 20, kind="mirror"), wall(760, 500, 1200, 20, kind="mirror"))
    sniper = scene.unit(300, 400, 45, "sniper")
    scene.player(840, 400)
    scene.run(60, sniper, fire=True)
    (line,) = warnings(scene.world, sniper)
    (hit,) = only(Struck, scene.run(60))
    assert hit.bounces == 3
    assert lies_on(hit.point, *line.path[3:5])


@pytest.mark.parametrize("hull", ["scout", "turret", "pavise", "pinwheel", "galleon"])
def test_every_pellet_of_a_locked_fan_keeps_to_a_line_that_was_shown(hull):
    scene = Scene(wall(760, 250, 900, 20, kind="mirror"))
    enemy = scene.unit(500, 400, -40, hull)
    scene.run(1, enemy, fire=True)
    while not (shown := warnings(scene.world, enemy))[0].locked:
        scene.run(1, enemy, thrust=1, turn=0.2)
    while not scene.world.shots:
        scene.run(1, enemy, thrust=1, turn=1)
    assert len(shown) == len(scene.world.shots) > 1
    legs = [leg for line in shown for leg in pairwise(line.path)]
    while scene.world.shots:
        assert all(any(lies_on((shot.x, shot.y), *leg) for leg in legs) for shot in scene.world.shots)
        scene.run(1)


def test_a_carrier_shows_the_bays_that_are_about_to_launch():
    scene = Scene()
    carrier = scene.unit(500, 400, hull="carrier")
    scene.run(1, carrier, fire=True)
    bays = {(line.kind, line.path[-1][1] > 400) for line in warnings(scene.world, carrier)}
    assert bays == {("launch", True), ("launch", False)}


@pytest.mark.parametrize(("past_the_end", "hits"), [(-10, 1), (10, 0), (120, 0)])
def test_a_rammer_hurts_only_along_its_line(past_the_end, hits):
    scene = Scene()
    rammer = scene.unit(200, 400, hull="rammer")
    scene.run(1, rammer, dash=True)
    (line,) = warnings(scene.world, rammer)
    scene.player(line.path[-1][0] + past_the_end + 24, 400)
    assert len(only(Struck, scene.run(150, rammer, thrust=1))) == hits


def test_whoever_holds_the_power_up_shows_its_line_both_ways():
    scene = Scene()
    holder = scene.unit(500, 400)
    assert warnings(scene.world, holder) == []
    holder.laser.charges = 1
    assert [line.path[-1] for line in warnings(scene.world, holder)] == [approx((x, 400), abs=0.1) for x in (1520, 0)]


def test_a_wedge_that_unfolds_is_whole_long_before_the_beam_burns():
    scene = Scene()
    gunship, whole = scene.player(200, 390, 0, "gunship"), []
    while not any(gun.stage == "burning" for gun in gunship.guns):
        scene.run(1, gunship, fire=True)
        lines = warnings(scene.world, gunship)
        if any(line.wedges for line in lines):
            whole.append(warnings(scene.world, gunship, wedge="unfolding") == lines)
    assert not any(whole[:5]) and all(whole[5:]) and len(whole) > 15
