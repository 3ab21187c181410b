import math

import pytest
from pytest import approx

from game.sim.events import CoverBroke, Destroyed, Fired, Ricochet, Struck
from game.view.forecast import aim_lines
from tests.scenario import Scene, only, wall


def one_volley(scene, player, ticks=70):
    return scene.run(1, player, fire=True) + scene.run(ticks)


def test_pierce_hits_one_more_enemy_once_each():
    scene = Scene()
    player = scene.player(200, 400, cards=["pierce"])
    line = [scene.unit(x, 400).id for x in (400, 500, 600)]
    assert [hit.target for hit in only(Struck, one_volley(scene, player))] == line[:2]


def test_bank_split_and_bounce_combine():
    scene = Scene(wall(400, 400, 20, 700))
    player = scene.player(300, 400, cards=["bank", "split", "bounce"])
    one_volley(scene, player, 10)
    assert len(scene.world.shots) == 3
    assert len(only(Ricochet, scene.run(28))) == 3  # Each again, off the border behind the player.


def test_seek_bends_a_ricochet_onto_an_enemy():
    scene = Scene(wall(600, 500, 600, 20))
    player = scene.player(300, 400, 20, cards=["seek"])
    enemy = scene.unit(800, 200)
    assert [(hit.target, hit.bounces) for hit in only(Struck, one_volley(scene, player))] == [(enemy.id, 1)]


def test_homing_turns_a_near_miss_into_a_hit():
    for cards, hits in (([], 0), (["homing"], 1)):
        scene = Scene()
        scene.unit(900, 470)
        assert len(only(Struck, one_volley(scene, scene.player(300, 400, cards=cards)))) == hits


def test_shrapnel_from_a_kill_hits_a_neighbour():
    scene = Scene()
    player = scene.player(300, 400, cards=["shrapnel"])
    scene.unit(500, 400, hull="gnat")
    scene.unit(550, 487, hull="gnat")
    assert [death.blow.weapon for death in only(Destroyed, one_volley(scene, player))] == ["cannon", "shrapnel"]


def test_extra_guns_fire_from_the_hull_s_edges():
    scene = Scene()
    player = scene.player(300, 400, cards=["rear_gun", "side_guns"])
    origins = [fired.origin for fired in only(Fired, one_volley(scene, player))]
    assert origins == [approx(point) for point in ((324, 400), (276, 400), (300, 419), (300, 381))]


def test_a_mirror_plate_makes_a_shot_its_own_and_wears():
    scene = Scene()
    player, enemy = scene.player(300, 400, cards=["mirror"]), scene.unit(600, 400, 180)
    hits = only(Struck, one_volley(scene, enemy))
    assert [(hit.unit, hit.target, hit.damage) for hit in hits] == [
        (enemy.id, player.id, 3.5),
        (player.id, enemy.id, 6 * (1 + player.traits.bank_damage)),
    ]


def test_sloped_armor_turns_a_shot_at_30_degrees():
    scene = Scene()
    scene.player(500, 400, cards=["slope"])
    scene.shot(490, 378, 30, team="red")
    assert only(Struck, scene.run(5)) == []


def test_a_prow_only_rams_front_first():
    for heading, controls, kills in ((0, {"thrust": 1}, 1), (180, {"thrust": -1}, 0)):
        scene = Scene()
        player = scene.player(300, 400, heading, cards=["ram"])
        scene.flimsy(420, 400)
        assert len(only(Destroyed, scene.run(20, player, dash=True, **controls))) == kills


def test_one_charge_feeds_a_wide_cross_beam():
    scene = Scene()
    player = scene.player(760, 390, cards=["cross_beam", "wide_beam"])
    player.laser.charges = 2
    for quarter in range(4):
        angle = quarter * math.pi / 2 + 0.08  # 24 units off the line: beyond a plain beam.
        scene.unit(760 + 300 * math.cos(angle), 390 + 300 * math.sin(angle), hull="gnat")
    assert (len(only(Destroyed, scene.run(5, player, laser=True))), player.laser.charges) == (4, 1)


@pytest.mark.parametrize(("card", "heading"), [("homing", -12), ("seek", 20)])
def test_the_aim_line_bends_as_the_shot_does(card, heading):
    scene = Scene(wall(600, 500, 600, 20))
    player = scene.player(300, 400, heading, cards=[card])
    scene.unit(800, 200)
    aim = aim_lines(scene.world, player)[0]
    (hit,) = only(Struck, one_volley(scene, player))
    assert (aim.on_target, aim.path[-1]) == (True, approx(hit.point))


def test_bank_shots_still_break_cover():
    scene = Scene(wall(500, 400, 30, 100, kind="cover"))
    assert len(only(CoverBroke, scene.run(90, scene.player(300, 400, cards=["bank"]), fire=True))) == 1
