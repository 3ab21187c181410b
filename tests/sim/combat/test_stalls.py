"""Aimed and unaimed hits, and the opening that an enemy gives when its attack misses."""

import pytest

from game.content.constants import ticks
from game.content.specs import Traits
from game.sim.combat.stalls import ticks_open
from game.sim.events import Charged, Struck, Woke
from game.sim.motion.movement import locked_sweep
from game.sim.spawning.units import blueprint_of, spawn
from game.sim.unit import Cause
from game.view.snapshot import snapshot
from game.view.views import Status
from tests.scenario import Scene, only, shipped, wall

RULES = shipped().rules.hits
UNAIMED = Cause("wingman", 1, aimed=False)
# Where a shot starts, and its angle, to meet each side of an enemy at (700, 400) that faces right.
AT = {"rear": (600, 400, 0), "front": (800, 400, 180), "right": (700, 500, -90)}


def stalled(hull="scout", *walls):
    scene = Scene(*walls)
    enemy = scene.unit(700, 400, hull=hull)
    enemy.status.stall = 600
    return scene, enemy


def hit(scene, side, cause=None, damage=5, bounces=0):
    shot = scene.shot(*AT[side], damage=damage)
    shot.cause, shot.bounces = cause or shot.cause, bounces
    events = scene.run(10)
    (struck,) = only(Struck, events)
    assert struck.side == side
    return struck, events


def test_a_plate_takes_a_share_of_an_unaimed_hit_and_a_stripped_edge_all_of_it():
    scene, enemy = stalled()
    struck, _ = hit(scene, "rear", UNAIMED, damage=20)
    assert (struck.damage, struck.aimed, struck.opening) == (20 * RULES.unaimed, False, False)
    enemy.plates[2] = 0
    assert hit(scene, "rear", UNAIMED, damage=20)[0].core_damage == 20


def test_no_unaimed_hit_reaches_the_core_through_a_plate():
    scene, enemy = stalled()
    assert hit(scene, "rear", UNAIMED, damage=1e6)[0].core_damage == 0
    assert enemy.plates[2] == 0


@pytest.mark.parametrize("aimed", [True, False])
def test_only_an_aimed_kill_from_behind_charges_the_laser(aimed):
    scene = Scene()
    player, enemy = scene.player(100, 100), scene.flimsy(700, 400)
    enemy.plates[2] = 0
    shot = scene.shot(*AT["rear"])
    shot.owner, shot.cause = player.id, Cause(aimed=aimed)
    assert bool(only(Charged, scene.run(10))) == aimed


@pytest.mark.parametrize(
    ("side", "bounces", "opening"),
    [("rear", 0, True), ("right", 0, False), ("right", 1, True), ("front", 0, False), ("front", 1, False)],
)
def test_an_opening_is_the_weak_side_or_for_a_bank_a_flank(side, bounces, opening):
    struck, _ = hit(stalled()[0], side, bounces=bounces)
    assert (struck.opening, struck.damage) == (opening, 5 * RULES.opening if opening else 5)


def test_the_laser_takes_an_opening_through_a_flank():
    scene, enemy = stalled()
    player = scene.player(700, 600, -90)
    player.laser.charges = 1
    assert {(each.side, each.opening) for each in only(Struck, scene.run(20, player, laser=True))} == {("right", True)}
    assert enemy.fatal_blow


def test_an_alert_enemy_gives_no_opening_and_a_stunned_one_does():
    scene, enemy = stalled()
    enemy.status.stall = 0
    assert not hit(scene, "rear")[0].opening
    enemy.status.stunned = 60
    assert hit(scene, "rear")[0].opening


def test_a_stunned_drone_gives_no_opening():
    scene = Scene()
    scene.unit(700, 400).status.stunned = 60
    assert hit(scene, "rear")[0].damage == 5


@pytest.mark.parametrize(
    ("side", "cause", "bounces", "wakes"),
    [
        ("front", None, 0, True),
        ("right", None, 0, True),
        ("rear", None, 0, False),
        ("front", None, 1, False),
        ("front", Cause("fan"), 0, False),
        ("front", Cause(aimed=False), 0, False),
    ],
)
def test_only_a_straight_shot_of_the_hull_s_own_gun_on_thick_armor_wakes(side, cause, bounces, wakes):
    scene, enemy = stalled()
    _, events = hit(scene, side, cause, bounces=bounces)
    assert (len(only(Woke, events)), not ticks_open(enemy)) == (wakes, wakes)


@pytest.mark.parametrize(("hull", "control"), [("scout", "fire"), ("torch", "fire"), ("rammer", "dash")])
@pytest.mark.parametrize("in_line", [True, False])
def test_an_attack_stalls_its_unit_only_if_it_misses(hull, control, in_line):
    scene = Scene()
    enemy = scene.unit(300, 400, hull=hull)
    scene.player(550, 400 if in_line else 100, 180)
    events = scene.run(1, enemy, **{control: True}) + scene.run(ticks(2))
    assert (bool(only(Struck, events)), ticks_open(enemy) > 0) == (in_line, not in_line)


def test_a_charge_gives_no_opening_until_it_has_ended():
    scene = Scene()
    rammer = scene.unit(300, 400, hull="rammer")
    scene.run(ticks(rammer.spec.dash.warning) + 5, rammer, dash=True)
    assert rammer.dash.left and not ticks_open(rammer)
    scene.run(rammer.dash.left)
    assert ticks_open(rammer) == ticks(rammer.spec.ai.recovery)


@pytest.mark.parametrize(("off_line", "aimed"), [(0, True), (120, False)])
def test_a_ricochet_that_a_card_bends_far_is_unaimed(off_line, aimed):
    scene = Scene(wall(500, 190, 300, 20, kind="mirror"))
    scene.unit(700 + off_line, 400 - off_line, 45, "scout")
    scene.shot(300, 400, -45, seek=60, bank_damage=1)
    (struck,) = only(Struck, scene.run(60))
    assert (struck.aimed, struck.damage) == (aimed, 20 if aimed else 10 * RULES.unaimed)


@pytest.mark.parametrize(("hull", "control"), [("scout", "fire"), ("rammer", "dash")])
def test_traits_shorten_the_lock_and_the_stall_and_the_warning_line_shows_it(hull, control):
    def attack(**traits):
        """How many ticks the enemy is locked, is shown as locked, and is open."""
        scene = Scene()
        enemy = spawn(scene.world, blueprint_of(shipped().units[hull], "red", "idle", Traits(**traits)), (300, 400), 0)
        scene.run(1, enemy, **{control: True})
        states = []
        for _ in range(ticks(8)):
            scene.run(1)
            shown = any(warning.locked for warning in snapshot(scene.world, 0, {}, Status(), []).warnings)
            states.append((locked_sweep(enemy) is not None, shown, ticks_open(enemy) > 0))
        return [sum(column) for column in zip(*states, strict=True)]

    locked, shown, stalled = attack()
    assert min(locked, shown, stalled) > 10
    assert attack(lock_time=-0.5) == pytest.approx([locked / 2, shown / 2, stalled], abs=1)
    assert attack(stall_time=-0.5) == pytest.approx([locked, shown, stalled / 2], abs=1)


def test_a_boss_stalls_even_if_its_attack_lands():
    scene = Scene()
    boss = scene.unit(300, 400, hull="warden")
    scene.player(800, 400).core = 1e6
    scene.run(ticks(boss.spec.boss_fight.entrance) + 5)
    events = []
    while not boss.status.stall and scene.world.tick < ticks(15):
        events += scene.run(1, boss, fire=True)
    assert boss.status.stall
    assert boss.id in {each.unit for each in only(Struck, events)}


@pytest.mark.parametrize("distance", [60, 150])
def test_an_enemy_s_fan_hurts_each_drone_once_however_many_pellets_meet_it(distance):
    scene = Scene()
    scout = scene.unit(300, 400, hull="scout")
    near, far = scene.player(300 + distance, 400, 90), scene.player(600, 430, 90)
    events = scene.run(1, scout, fire=True) + scene.run(ticks(2))
    assert [each.target for each in only(Struck, events)] == [near.id, far.id]
