"""What angles earn."""

import pytest
from msgspec.structs import replace

from game.content.specs import Traits
from game.sim.combat.angles import fill_meter
from game.sim.events import Charged, Struck
from tests.scenario import Scene, only, shipped, wall

ANGLES = shipped().rules.angles
MIRROR = wall(500, 190, 300, 20, kind="mirror")


def kill(scene, shooter, target, **controls):
    for _ in range(600):
        scene.run(1, shooter, **(controls or {"fire": True}))
        if target.fatal_blow:
            return target.fatal_blow
    raise AssertionError("it survived")


@pytest.mark.parametrize(
    ("hull", "angle", "kind", "earned"),
    [
        ("fighter", 180, "front", 0),
        ("fighter", 90, "flank", ANGLES.flank_charge),
        ("fighter", 0, "rear", ANGLES.kill_charge),
        ("gnat", 0, "rear", 0),
    ],
)
def test_only_a_plated_rear_fills_the_meter_and_returns_the_dash(hull, angle, kind, earned):
    scene = Scene()
    player = scene.player(300, 400)
    player.dash.wait = 1000
    assert kill(scene, player, scene.unit(600, 400, angle, hull)).kind == kind
    assert player.laser.charges + player.laser.meter == earned
    assert (player.dash.wait == 0) == (kind == "rear" and hull == "fighter")


def test_an_enemy_of_a_late_round_earns_less_of_a_charge():
    scene = Scene()
    player, enemy = scene.player(300, 400), scene.unit(600, 400, 0, "scout")
    enemy.traits = Traits(charge_worth=-0.75)
    assert kill(scene, player, enemy).kind == "rear"
    assert player.laser.charges + player.laser.meter == ANGLES.kill_charge / 4


@pytest.mark.parametrize(("hull", "earned"), [("fighter", ANGLES.kill_charge), ("gnat", ANGLES.fodder_charge)])
def test_a_banked_kill_fills_the_meter(hull, earned):
    scene = Scene(MIRROR)
    player = scene.player(300, 400, -45)
    assert kill(scene, player, scene.unit(700, 400, -135, hull)).kind == "bank"
    assert player.laser.charges + player.laser.meter == earned


@pytest.mark.parametrize(("hull", "bonus"), [("fighter", ANGLES.bank_damage), ("turret", 0)])
def test_a_banked_shot_hits_harder_unless_it_is_an_enemy_s(hull, bonus):
    scene = Scene(MIRROR)
    shooter = scene.unit(300, 400, -45, hull)
    gun = shooter.guns[0]
    gun.weapon = replace(gun.weapon, pellets=1)  # A fan would pass on both sides of the target.
    scene.player(700, 400, -135)
    hit, *_ = only(Struck, scene.run(150, shooter, fire=True))
    assert hit.damage == gun.weapon.damage * (1 + bonus)


def test_a_bait_pays_the_other_side():
    scene = Scene()
    player = scene.player(300, 700)
    assert kill(scene, scene.unit(300, 400, hull="gunship"), scene.unit(600, 400, hull="scout")).kind == "bait"
    assert player.laser.charges + player.laser.meter == ANGLES.kill_charge


def test_a_glance_pays_the_hull_that_turned_it():
    scene = Scene()
    player = scene.player(600, 400)
    scene.shot(500, 400 - 19 - 100 * 0.14, 8, team="red")
    assert [event.source for event in only(Charged, scene.run(20))] == ["glance"]
    assert player.laser.meter == ANGLES.glance_charge


def test_the_laser_does_not_pay_for_itself():
    scene = Scene()
    player = scene.player(300, 400)
    player.laser.charges = 1
    assert kill(scene, player, scene.unit(600, 400), laser=True).kind == "rear"
    assert (player.laser.charges, player.laser.meter) == (0, 0)


def test_a_full_meter_is_a_charge_and_the_rest_carries_over_until_the_hull_is_full():
    scene = Scene()
    player = scene.player(300, 400)
    for _ in range(12):
        fill_meter(scene.world, player, 0.1, (0, 0), "card")
    assert (player.laser.charges, player.laser.meter) == (1, pytest.approx(0.2))
    fill_meter(scene.world, player, 100, (0, 0), "card")
    assert (player.laser.charges, player.laser.meter) == (shipped().rules.pickups.most_charges, 0)


@pytest.mark.parametrize(("card", "share"), [("", 1), ("rear_gun", 0)])
def test_a_boss_s_rear_pays_only_for_the_hull_s_own_gun(card, share):
    scene = Scene()
    boss = scene.unit(700, 390, hull="gunship")
    boss.spec = replace(boss.spec, role=replace(boss.spec.role, boss=True))
    me = scene.player(400, 390, 180 if card else 0, cards=[card] if card else [])
    dealt = sum(hit.damage for hit in only(Struck, scene.run(30, me, fire=True)))
    assert dealt > 0
    assert me.laser.meter == pytest.approx(share * ANGLES.boss_charge * dealt / 100)
