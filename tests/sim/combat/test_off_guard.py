"""Opening an enemy that has not missed: two banks in its flank, or a laser as it locks its aim."""

import pytest
from msgspec.structs import replace

from game.content.constants import ticks
from game.sim.combat.off_guard import IN_A_ROW
from game.sim.combat.stalls import has_locked_aim, ticks_open
from game.sim.command import Command
from game.sim.events import Caught, Charged, Destroyed, Fired, Struck, Woke
from game.sim.unit import OWN, Cause
from game.view.tells import tells_of
from tests.scenario import Scene, only

AT = {"front": (760, 400, 180), "right": (700, 460, -90)}  # Of an enemy at (700, 400) that faces right.


def bank(scene, side="right", cause=OWN, bounces=1, wait=12):
    shot = scene.shot(*AT[side], damage=1)
    shot.cause, shot.bounces = cause, bounces
    return scene.run(wait)


def test_the_second_bank_in_a_flank_stuns_and_takes_the_opening():
    scene = Scene()
    enemy = scene.unit(700, 400, hull="scout")
    first = bank(scene)
    assert not (only(Caught, first) or only(Struck, first)[0].opening or ticks_open(enemy))
    second = bank(scene)
    assert [each.by for each in only(Caught, second)] == ["bank"]
    assert only(Struck, second)[0].opening
    assert ticks_open(enemy) > ticks(1)


@pytest.mark.parametrize(
    "shots",
    [
        {"side": "front"},
        {"bounces": 0},
        {"cause": Cause(aimed=False)},
        {"cause": Cause("rear_gun")},
        {"wait": IN_A_ROW.stop + 1},
        {"wait": 1},
    ],
    ids=["on armor", "straight", "unaimed", "from a card's gun", "too far apart", "pellets of one shot"],
)
def test_other_pairs_of_hits_catch_nobody(shots):
    scene = Scene()
    enemy = scene.unit(700, 400, hull="scout")
    events = bank(scene, **shots) + bank(scene, **shots) + scene.run(10)
    assert len(only(Struck, events)) == 2
    assert not (only(Caught, events) or ticks_open(enemy))


def test_two_banks_do_not_catch_a_steady_enemy():
    scene = Scene()
    enemy = scene.unit(700, 400, hull="scout")
    enemy.traits = replace(enemy.traits, steady=True)
    events = bank(scene) + bank(scene)
    assert (len(only(Struck, events)), only(Caught, events)) == (2, [])


@pytest.mark.parametrize("charging", [False, True])
def test_a_second_bank_does_not_stop_a_charge(charging):
    scene = Scene()
    enemy = scene.unit(700, 400, hull="rammer")
    bank(scene)
    enemy.dash.left = ticks(1) * charging
    events = bank(scene)
    assert (len(only(Struck, events)), bool(only(Caught, events))) == (1, not charging)


def face_off(hull):
    """The player has one charge, and the enemy has begun to wind up an attack on it."""
    scene = Scene()
    enemy, player = scene.unit(700, 400, hull=hull), scene.player(1000, 400, 180)
    player.laser.charges = 1
    scene.step({enemy.id: Command(fire=True, dash=True)})
    return scene, enemy, player


def counter(scene, enemy, player):
    while not has_locked_aim(enemy):
        scene.run(1)
    return scene.run(2, player, laser=True)


@pytest.mark.parametrize("hull", ["scout", "rammer", "torch", "sniper", "turret"])
def test_a_laser_on_a_locked_enemy_cancels_its_attack_and_turns_its_weak_side_to_the_pilot(hull):
    scene, enemy, player = face_off(hull)
    events = counter(scene, enemy, player) + scene.run(ticks(0.8))
    assert [each.by for each in only(Caught, events)] == ["laser"]
    assert [each.unit for each in only(Fired, events)] == [player.id]
    assert not only(Woke, events)
    assert player.since_hit >= ticks(0.8)
    assert any(each.opening for each in only(Struck, events + scene.run(30, player, fire=True)))


def test_a_laser_before_the_lock_is_wasted():
    scene, enemy, player = face_off("scout")
    events = scene.run(1, player, laser=True) + scene.run(ticks(1.5))
    assert not only(Caught, events)
    assert enemy.id in [each.unit for each in only(Fired, events)]


def test_a_kill_that_a_counter_began_earns_no_laser_back():
    scene, enemy, player = face_off("scout")
    enemy.core = enemy.full_core = 5000.0  # The laser itself must not make the kill.
    counter(scene, enemy, player)
    scene.run(ticks(0.6))
    enemy.plates, enemy.core = [0.0] * 4, 1.0
    shot = scene.shot(700, 520, -90)
    shot.owner, shot.bounces = player.id, 1
    events = scene.run(12)
    assert only(Destroyed, events)[0].blow.kind == "bank"
    assert not only(Charged, events)


def test_an_enemy_shows_for_just_as_long_as_a_second_bank_would_stun_it():
    scene = Scene()
    enemy = scene.unit(700, 400, hull="scout")
    assert not tells_of(scene.world, enemy).shaken
    bank(scene)
    assert 0.5 < tells_of(scene.world, enemy).shaken < 1
    scene.run(IN_A_ROW.stop)
    assert not tells_of(scene.world, enemy).shaken
    bank(scene)
    bank(scene)
    assert ticks_open(enemy)
    assert not tells_of(scene.world, enemy).shaken
