import pytest

from game.modes.scoring import MANY_PLATED, Scorer
from game.modes.setup import Scorecard
from game.sim.spawning.units import blueprint_of, spawn
from tests.scenario import Scene, shipped, wall


def scores(scene, *stretches):
    scorer = Scorer(shipped(), Scorecard())
    awards = [award for events in stretches for award in scorer.update(scene.world, events)]
    return [(award.points, *award.bonuses) for award in awards], scorer


def paid(hull, *bonuses):
    rates = shipped().rules.score.bonuses
    return shipped().units[hull].score * (1 + sum(rates[name] for name in bonuses)), *bonuses


def test_an_opening_is_the_best_paid_kill():
    scene, rates = Scene(), shipped().rules.score.bonuses
    player = scene.player(300, 400)
    scene.unit(600, 400, 0, "scout").status.stall = 200
    assert scores(scene, scene.run(130, player, fire=True))[0] == [paid("scout", "REAR KILL", "OPENING")]
    assert max(rates, key=rates.get) == "OPENING"


@pytest.mark.parametrize(("angle", "expected"), [(180, (100,)), (0, (150, "REAR KILL"))])
def test_a_rear_kill_pays_more(angle, expected):
    scene = Scene()
    player = scene.player(300, 400)
    scene.flimsy(600, 400, angle)
    assert scores(scene, scene.run(130, player, fire=True))[0] == [expected]


def test_a_bank_shot_pays_more():
    scene = Scene(wall(500, 190, 300, 20, kind="mirror"))
    player = scene.player(300, 400, -45)
    scene.unit(700, 400, -135, "gnat")
    assert scores(scene, scene.run(60, player, fire=True))[0] == [paid("gnat", "BANK SHOT")]


def test_two_kills_from_one_two_way_beam_pay_more():
    scene = Scene()
    player = scene.player(700, 400)
    player.laser.charges = 1
    scene.flimsy(400, 400, 90)
    scene.flimsy(1000, 400, 90)
    assert scores(scene, scene.run(20, player, laser=True))[0] == [(100,), paid("scout", "TWO-WAY")]


def test_baiting_a_gunship_into_its_escort_pays_more():
    scene = Scene()
    gunship = scene.unit(300, 400, hull="gunship")
    scene.flimsy(600, 400)
    assert scores(scene, scene.run(70, gunship, fire=True))[0] == [(300, "BAITED")]


def test_the_multiplier_rises_with_kills_and_falls_with_a_wound():
    scene, step = Scene(), shipped().rules.score.kills_a_step
    player = scene.player(100, 400)
    for x in range(400, 700, 100):
        scene.unit(x, 400, 0, "gnat")
    scorer = Scorer(shipped(), Scorecard(chain=3 * step - 2))
    awards = scorer.update(scene.world, scene.run(100, player, fire=True))
    bounty = shipped().units["gnat"].score
    assert [(award.points, award.bonuses) for award in awards] == [(bounty * times, ()) for times in (3, 3, 4)]
    scene.shot(60, 400, damage=15, team="red")
    scorer.update(scene.world, scene.run(3))
    assert (scorer.multiplier, scorer.record.hits, scorer.record.shots) == (2, 3, 9)


@pytest.mark.parametrize(("angle", "links"), [(180, 1), (0, shipped().rules.score.angle_kill)])
def test_an_angle_kill_counts_as_several(angle, links):
    scene = Scene()
    player = scene.player(300, 400)
    scene.flimsy(600, 400, angle)
    assert scores(scene, scene.run(200, player, fire=True))[1].record.chain == links


@pytest.mark.parametrize(
    ("angle", "charges", "words"), [(0, 0, "rear plate"), (180, 0, "Nose to nose"), (0, 1, "laser charge")]
)
def test_a_death_comes_with_advice(angle, charges, words):
    scene = Scene()
    scene.player(600, 400, angle).laser.charges = charges
    enemy = scene.unit(300, 400)
    _, scorer = scores(scene)
    for _ in range(200):
        scorer.update(scene.world, scene.run(1, enemy, fire=True))
    assert words in scorer.advice


@pytest.mark.parametrize(("scouts", "words"), [(1, "standing still"), (MANY_PLATED, "Take their openings")])
def test_a_death_by_a_locked_attack_teaches_the_lock_or_in_a_crowd_the_openings(scouts, words):
    scene = Scene()
    player = scene.player(600, 400)
    player.plates, player.core = [0.0] * 4, 1
    killer, *_ = [scene.unit(300, 400 + 80 * row, hull="scout") for row in range(scouts)]
    _, scorer = scores(scene)
    for _ in range(200):
        scorer.update(scene.world, scene.run(1, killer, fire=True))
    assert words in scorer.advice


def test_damage_that_a_mender_undoes_scores_nothing():
    scene = Scene()
    player = scene.player(300, 400)
    scene.unit(600, 400, 180, "carrier")
    scene.unit(600, 550, hull="mender")
    volleys = [scene.run(1, player, fire=True) + scene.run(40) for _ in range(20)]
    _, scorer = scores(scene, *volleys)
    assert (scorer.record.hits, scorer.record.score) == (20, 0)


@pytest.mark.parametrize(("cards", "rammed"), [((), False), (("ram",), True)])
def test_a_dash_through_fodder_is_a_ram_only_for_a_hull_that_has_one(cards, rammed):
    scene = Scene()
    player = scene.player(300, 400, cards=cards)
    spawn(scene.world, blueprint_of(shipped().units["gnat"], "red", "rookie"), (400, 400), 0)
    ((_, *bonuses),), _ = scores(scene, scene.run(15, player, dash=True))
    assert ("RAMMED" in bonuses) == rammed
