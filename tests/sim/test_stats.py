"""Each number on a hull, an upgrade or a pickup has its effect in a fight."""

import pytest
from pytest import approx

from game.content.constants import ticks
from game.sim.combat.stalls import RAM_LOCK
from game.sim.events import Destroyed, Fired, PickedUp, Struck
from game.sim.spawning.pickups import drop
from tests.scenario import Scene, only


def test_overdrive_makes_a_hull_a_fifth_faster():
    scene = Scene()
    plain, driven = scene.player(100, 200), scene.player(100, 500)
    drop(scene.world, "overdrive", driven.box.center)
    scene.run(90, plain, driven, thrust=1)
    assert driven.vx / plain.vx == approx(1.2, rel=0.01)


def test_a_rammer_s_line_stops_tracking_just_before_it_charges():
    scene = Scene()
    rammer = scene.unit(760, 390, hull="rammer")
    scene.run(ticks(rammer.spec.dash.warning) - RAM_LOCK + 2, rammer, dash=True, turn=1)
    locked = rammer.box.angle
    scene.run(RAM_LOCK - 2, rammer, turn=1)
    assert rammer.box.angle == locked > 0


def test_a_turret_is_not_pushed_aside():
    scene = Scene()
    player, turret = scene.player(300, 400), scene.unit(400, 400, hull="turret")
    scene.run(40, player, thrust=1)
    assert turret.box.center == (400, 400)


def test_a_mine_that_nobody_sets_off_is_gone_after_18_seconds():
    scene = Scene()
    scene.unit(760, 390, hull="mine")
    assert only(Destroyed, scene.run(18 * 60 - 1)) == []
    assert len(only(Destroyed, scene.run(1))) == 1


def test_a_mine_bursts_once():
    scene = Scene()
    events = scene.run(150, scene.unit(760, 390, hull="mine"), fire=True)
    assert (len(only(Fired, events)), scene.world.units) == (1, [])


def test_a_launched_unit_hits_as_hard_as_its_parent():
    scene = Scene()
    scene.run(80, scene.unit(760, 390, hull="carrier", cards=["damage"]), fire=True)
    assert [unit.traits.damage for unit in scene.world.units] == [0.25] * 3


def test_a_mender_repairs_the_worst_hurt_first():
    scene = Scene()
    scene.unit(760, 390, hull="mender")
    scratched, dying = scene.unit(860, 390), scene.unit(560, 390)
    scratched.core, dying.core = 25, 5
    scene.run(10)
    assert (scratched.core, dying.core > 5) == (25, True)


def test_a_common_enemy_leaves_a_pickup_lying():
    scene = Scene()
    drop(scene.world, "shield", scene.unit(500, 400, hull="scout").box.center)
    assert only(PickedUp, scene.run(2)) == []


def test_laser_pickups_give_three_charges_each_up_to_nine():
    scene, charges = Scene(), []
    player = scene.player(500, 400)
    for _ in range(4):
        drop(scene.world, "laser", player.box.center)
        scene.run(1)
        charges.append(player.laser.charges)
    assert charges == [3, 6, 9, 9]


@pytest.mark.parametrize(("stack", "damage"), [(0, 10), (1, 12.5), (2, 15)])
def test_each_heavy_rounds_adds_a_quarter(stack, damage):
    scene = Scene()
    player = scene.player(300, 400, cards=["damage"] * stack)
    scene.unit(400, 400, 180)
    assert [hit.damage for hit in only(Struck, scene.run(10, player, fire=True))] == [damage]


def test_thick_plates_soak_up_35_percent_more():
    scene = Scene()
    scene.player(300, 400, cards=["plates"])
    scene.shot(340, 400, 180, damage=70, team="red")
    assert [hit.core_damage for hit in only(Struck, scene.run(2))] == [approx(70 - 50 * 1.35)]
