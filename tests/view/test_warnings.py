import pytest
from pytest import approx

from game.sim.events import Struck
from game.view.forecast import warnings
from tests.scenario import Scene, only, wall


def test_a_sniper_s_line_follows_its_shot_through_every_mirror():
    scene = Scene(wall(760, 300, 1200, 20, kind="mirror"), wall(760, 500, 1200, 20, kind="mirror"))
    sniper = scene.unit(300, 400, 45, "sniper")
    scene.player(840, 400)
    scene.run(60, sniper, fire=True)
    (line,) = warnings(scene.world, sniper)
    (hit,) = only(Struck, scene.run(60))
    assert (hit.bounces, line.path[-1]) == (3, approx(hit.point))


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
