import math
from itertools import groupby

import pytest
from pytest import approx

from game.pilots.twin_stick import twin_stick
from game.sim.command import Command, Sticks
from game.sim.events import Destroyed, Fired, Struck, Warned
from game.sim.step import step
from game.sim.vectors import wrap
from tests.benchmarks.stuck import hunt, time_stuck
from tests.pilots.ai.flying import fly
from tests.scenario import Scene, match_of, only, play, wall


def test_a_pilot_sees_others_late():
    scene, commands = Scene(), []
    scene.unit(900, 400)
    fly(scene, scene.player(300, 400), "rookie", 32, watch=commands.append)
    assert set(commands[:24]) == {Command()}
    assert commands[-1] != Command()


def test_a_turret_leads_a_straight_flyer():
    scene = Scene()
    target = scene.player(200, 150)
    target.vx = 240
    events = fly(scene, scene.unit(760, 500, -120, "turret"), "ace", 270, {target.id: Command(thrust=0.5)})
    assert len(only(Fired, events)) == 1
    assert only(Struck, events)


def test_a_pilot_finds_its_way_out_of_a_pocket_and_round_a_wall():
    scene = Scene(wall(600, 390, 20, 400), wall(450, 200, 300, 20), wall(450, 580, 300, 20))
    target = scene.unit(800, 390, hull="scout")
    events = fly(scene, scene.player(520, 390), "veteran", 600)
    assert [death.unit for death in only(Destroyed, events)] == [target.id]


@pytest.mark.parametrize("hull", ["gunship", "shieldbearer"])
def test_a_pilot_flanks_a_hard_front(hull):
    scene = Scene()
    scene.unit(900, 390, 180, hull)
    (death,) = only(Destroyed, fly(scene, scene.player(300, 390), "ace", 700))
    assert death.blow.side != "front"


def test_a_pilot_gets_off_a_warning_line():
    scene = Scene()
    gunship = scene.unit(1100, 390, 180, "gunship")
    events = fly(scene, scene.player(600, 390), "ace", 120, {gunship.id: Command(fire=True)})
    assert only(Warned, events)
    assert [hit for hit in only(Struck, events) if hit.beam] == []


def test_a_pilot_turns_a_stripped_front_away_but_not_for_long():
    scene = Scene()
    enemy, unit = scene.unit(900, 390, 180), scene.player(600, 390)
    enemy.status.shield, unit.plates[:2] = 999, [0, 0]
    turned = []

    def under_fire(_):
        unit.since_hit = 0
        x, y = unit.box.center
        turned.append(wrap(unit.box.angle - math.atan2(390 - y, 900 - x)) > 0.8)  # The left plate faces the enemy.

    fly(scene, unit, "ace", 240, watch=under_fire)
    assert 20 < sum(turned) <= 120


def test_pilots_use_both_lasers():
    events = play(
        match_of("skirmish", "gunship:veteran,fighter:veteran", "gunship:veteran,fighter:veteran", seed=2), limit=1500
    )
    assert {"gunship_laser", "twin_laser"} <= {fired.weapon for fired in only(Fired, events)}


def test_the_keys_pilot_holds_whole_keys_for_80_ms():
    scene, commands = Scene(), []
    scene.unit(900, 600).status.shield = 999
    fly(scene, scene.player(300, 200), "keys", 400, watch=commands.append)
    for control in ("thrust", "slide", "turn", "fire"):
        holds = [(value, len(list(run))) for value, run in groupby(getattr(c, control) for c in commands)]
        assert {value for value, _ in holds} <= {-1, 0, 1}
        assert min(length for _, length in holds[:-1]) >= 5


@pytest.mark.parametrize(("enemy_at", "heading"), [(20, 20), (25, 0)])
def test_twin_stick_aims_at_an_enemy_within_22_degrees(enemy_at, heading):
    scene = Scene()
    player = scene.player(300, 200, 180)
    scene.unit(
        300 + 500 * math.cos(math.radians(enemy_at)), 200 + 500 * math.sin(math.radians(enemy_at))
    ).status.shield = 999
    for _ in range(90):
        before, command = player.box.angle, twin_stick(scene.world, player, Sticks(aim=(1, 0)))
        step(scene.world, {player.id: command})
        assert abs(wrap(player.box.angle - before)) <= math.radians(5.001)
    assert (math.degrees(player.box.angle), command.fire) == (approx(heading, abs=0.1), True)


def test_twin_stick_moves_along_the_screen_and_ignores_hidden_enemies():
    scene = Scene(wall(600, 390, 20, 700))
    player = scene.player(300, 200)
    scene.unit(800, 300)
    for _ in range(30):
        step(scene.world, {player.id: twin_stick(scene.world, player, Sticks(move=(0, 1), aim=(1, 0)))})
    assert (player.box.center[0], player.box.angle) == (approx(300), 0)
    assert player.box.center[1] > 280


def test_an_ace_beats_a_rookie_across_the_arenas(content):
    winners = []
    for seed, arena in enumerate(content.arenas):
        match = match_of("skirmish", "fighter:ace", "fighter:rookie", arena, seed=seed, time_limits=True)
        play(match)
        winners.append(match.outcome.winner)
    assert winners.count("blue") >= 0.8 * len(winners)


@pytest.mark.parametrize("arena", ["switchback", "mill"])
def test_no_mobile_pilot_is_stuck_for_three_seconds(arena):
    assert time_stuck(hunt(arena, seed=0), seconds=15)[0] < 3


def test_a_boss_put_with_its_rear_to_a_wall_moves_off_it():
    scene = Scene()
    scene.player(900, 390).status.shield = 999
    boss = scene.unit(75, 390, hull="warden")
    fly(scene, boss, "veteran", 180)
    assert boss.box.center[0] - boss.box.half_size[0] > 60


def test_a_gunship_holds_its_fire_while_an_ally_is_in_the_way():
    scene = Scene()
    scene.unit(1300, 390)
    scene.player(700, 390)
    assert only(Warned, fly(scene, scene.player(300, 390, 0, "gunship"), "ace", 30)) == []
