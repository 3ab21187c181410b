import pytest

from game.modes.scoring import Scorer
from game.modes.setup import Record
from tests.scenario import Scene, shipped, wall


def scores(scene, *stretches):
    scorer = Scorer(shipped(), Record())
    awards = [award for events in stretches for award in scorer.update(scene.world, events)]
    return [(award.points, *award.bonuses) for award in awards], scorer


@pytest.mark.parametrize(("angle", "expected"), [(180, (100,)), (0, (150, "REAR KILL"))])
def test_a_rear_kill_pays_more(angle, expected):
    scene = Scene()
    player = scene.player(300, 400)
    scene.unit(600, 400, angle, "scout")
    assert scores(scene, scene.run(130, player, fire=True))[0] == [expected]


def test_a_bank_shot_pays_more():
    scene = Scene(wall(500, 190, 300, 20, kind="mirror"))
    player = scene.player(300, 400, -45)
    scene.unit(700, 400, -135, "gnat")
    assert scores(scene, scene.run(60, player, fire=True))[0] == [(100, "BANK SHOT")]


def test_two_kills_from_one_two_way_beam_pay_more():
    scene = Scene()
    player = scene.player(700, 400)
    player.charges = 1
    scene.unit(400, 400, 90, "scout")
    scene.unit(1000, 400, 90, "scout")
    assert scores(scene, scene.run(20, player, laser=True))[0] == [(100,), (300, "TWO-WAY")]


def test_baiting_a_gunship_into_its_escort_pays_more():
    scene = Scene()
    gunship = scene.unit(300, 400, hull="gunship")
    scene.unit(600, 400, hull="scout")
    assert scores(scene, scene.run(70, gunship, fire=True))[0] == [(300, "BAITED")]


def test_the_multiplier_rises_every_three_kills_and_falls_with_a_wound():
    scene = Scene()
    player = scene.player(100, 400)
    for x in range(400, 1100, 100):
        scene.unit(x, 400, 180, "gnat")
    awards, scorer = scores(scene, scene.run(200, player, fire=True))
    assert [points for (points,) in awards] == [40, 40, 40, 80, 80, 80, 120]
    scene.shot(60, 400, damage=15, team="red")
    scorer.update(scene.world, scene.run(3))
    assert (scorer.multiplier, scorer.record.hits, scorer.record.shots) == (2, 7, 17)


def test_damage_that_a_mender_undoes_scores_nothing():
    scene = Scene()
    player = scene.player(300, 400)
    scene.unit(600, 400, 180, "carrier")
    scene.unit(600, 550, hull="mender")
    volleys = [scene.run(1, player, fire=True) + scene.run(40) for _ in range(20)]
    _, scorer = scores(scene, *volleys)
    assert (scorer.record.hits, scorer.record.score) == (20, 0)
