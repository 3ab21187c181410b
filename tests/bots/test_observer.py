"""What a bot sees, compared with the true state of the world."""

import math

import pytest

from game.bots.hosting.observer import Observer
from game.content.constants import DT, TICK_RATE, ticks
from tests.scenario import Scene, shipped

DELAY = ticks(shipped().pilots["ace"].reaction)


def watch(scene, unit, count, *acting, **controls):
    """Yields what the unit's bot sees before each tick, while the world is still in that tick."""
    observer = Observer(shipped())
    for tick in range(count):
        observer.look(scene.world)
        yield observer.observation(scene.world, unit, tick)
        observer.remember(scene.world)
        scene.run(1, *acting, **controls)


@pytest.mark.parametrize("team", ["blue", "red"])
def test_only_the_other_sides_shots_are_hostile(team):
    scene = Scene()
    me = scene.unit(700, 600, team=team)
    shots = [scene.shot(100, 100, team="blue"), scene.shot(100, 200, angle=10, team="red")]
    for seen in watch(scene, me, DELAY + 2):
        true = [((shot.x, shot.y), (shot.dx * TICK_RATE, shot.dy * TICK_RATE), shot.team != team) for shot in shots]
        assert [(shot.point, shot.velocity, shot.hostile) for shot in seen.shots] == (true if seen.shots else [])
    assert [shot.hostile for shot in seen.shots] == [team != "blue", team != "red"]


def test_a_shot_is_seen_only_after_the_delay():
    scene = Scene()
    me = scene.player(700, 600)
    scene.shot(100, 100, team="red")
    assert [len(seen.shots) for seen in watch(scene, me, DELAY + 2)] == [0] * DELAY + [1, 1]


def test_allies_and_enemies_come_nearest_first():
    scene = Scene()
    me = scene.player(700, 400)
    middle, far, near = (scene.unit(x, 200).id for x in (400, 1300, 750))
    far_ally, near_ally = (scene.player(x, 600).id for x in (100, 800))
    *_, seen = watch(scene, me, DELAY + 1)
    assert [enemy.id for enemy in seen.enemies] == [near, middle, far]
    assert [ally.id for ally in seen.allies] == [near_ally, far_ally]


def test_a_bot_sees_itself_at_once_and_an_enemy_late():
    scene = Scene()
    me, enemy = scene.player(200, 600), scene.unit(200, 200)
    true, shown = [], []
    for seen in watch(scene, me, DELAY + 5, me, enemy, thrust=1):
        assert (seen.me.box, seen.delay) == (me.box, DELAY * DT)
        true.append([enemy.box])
        shown.append([other.box for other in seen.enemies])
    assert math.dist(true[0][0].center, true[4][0].center) > 0
    assert shown == [[]] * DELAY + true[:5]


@pytest.mark.parametrize("team", ["blue", "red"])
def test_only_the_other_sides_warnings_and_beams_are_hostile(team):
    scene = Scene()
    me, gunship = scene.player(200, 700), scene.unit(300, 200, hull="gunship", team=team)
    ticks_seen = list(watch(scene, me, ticks(2), gunship, fire=True))
    assert {warning.hostile for seen in ticks_seen for warning in seen.warnings} == {team == "red"}
    assert {beam.hostile for seen in ticks_seen for beam in seen.beams} == {team == "red"}


def test_a_bot_sees_each_pellet_of_a_fan_its_lock_and_how_long_the_enemy_is_then_open():
    scene = Scene()
    player, scout = scene.player(300, 100), scene.unit(600, 400, hull="scout")
    observer, seen = Observer(scene.world.content), []
    for tick in range(180):
        observer.look(scene.world)
        seen.append(observer.observation(scene.world, player, tick))
        observer.remember(scene.world)
        scene.run(1, scout, fire=tick == 0)
    fans = {tuple((line.kind, line.locked) for line in view.warnings) for view in seen}
    pellets = scout.guns[0].weapon.pellets
    assert fans == {(), (("shot", False),) * pellets, (("shot", True),) * pellets}
    longest = max(enemy.open_for for view in seen for enemy in view.enemies)
    assert longest == pytest.approx(scout.spec.ai.recovery, abs=0.05)
