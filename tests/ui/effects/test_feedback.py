"""What a player is shown of their own angles, from real ticks."""

import pytest

from game.sim.events import Struck
from game.sim.unit import Holder
from game.ui.scenes.battle.timing import ANGLE_STOP, LINE_STOP, OPENING_STOP, hit_stop_for
from game.view.openings import judge_aim
from game.view.snapshot import snapshot
from game.view.views import Status
from tests.scenario import Scene, only, wall
from tests.ui.scenery import watch, words_in


def film(scene, player, ticks, **controls):
    def tick():
        events = scene.run(1, player, **controls)
        return snapshot(scene.world, scene.world.tick, {player.id: 1}, Status(), events)

    return [tick() for _ in range(ticks)]


@pytest.mark.parametrize(
    ("angle", "judged", "words"), [(180, "wasted", {"ARMOR"}), (90, "fair", set()), (0, "good", {"REAR HIT"})]
)
def test_the_aim_line_foretells_what_the_hit_s_label_says(angle, judged, words):
    scene = Scene()
    player = scene.player(300, 400)
    scene.unit(500, 400, angle, "bulwark")
    frames = film(scene, player, 14, fire=True)
    (aim,), (hit,) = frames[0].aims, [hit for frame in frames for hit in only(Struck, frame.events)]
    assert (aim.target, aim.side, aim.kind) == (hit.target, hit.side, hit.kind)
    assert judge_aim(aim, frames[0].units[1]) == judged
    assert {"ARMOR", "REAR HIT"} & set(words_in(*watch(*frames))) == words


@pytest.mark.parametrize(
    ("angle", "judged", "word", "stop"), [(0, "opening", "OPENING", OPENING_STOP), (180, "wakes", "WOKE IT", 0)]
)
def test_a_shot_at_a_stalled_enemy_is_foretold_named_and_felt(angle, judged, word, stop):
    scene = Scene()
    player, scout = scene.player(300, 400), scene.unit(450, 400, angle, "scout")
    scout.status.stall, scout.core, scout.full_core = 100, 1e4, 1e4
    frames = film(scene, player, 11, fire=True)
    assert judge_aim(frames[0].aims[0], frames[0].units[1]) == judged
    assert {"OPENING", "WOKE IT", "ARMOR", "REAR HIT"} & set(words_in(*watch(*frames))) == {word}
    assert max(map(hit_stop_for, frames)) == stop


def test_a_shot_looks_harder_once_it_has_bounced():
    scene = Scene(wall(500, 190, 300, 20, kind="mirror"))
    last = film(scene, scene.player(300, 400, -45), 22, fire=True)[-1]
    assert [shot.banked for shot in last.shots] == [True, False]


def test_a_ready_laser_is_announced_with_its_key():
    scene = Scene()
    player = scene.player(300, 400)
    frames = film(scene, player, 1)
    player.laser.charges = 1
    canvas, view = watch(*frames, *film(scene, player, 1), seconds=0.7)
    view.name_laser_keys({1: "F"})
    assert {"LASER READY", "F"} <= set(words_in(canvas, view))


def test_a_further_charge_puts_no_words_over_the_player():
    scene = Scene()
    player = scene.player(300, 400)
    player.laser.charges = 1
    frames = film(scene, player, 1)
    player.laser.charges = 2
    assert "LASER READY" not in words_in(*watch(*frames, *film(scene, player, 1), seconds=0.7))


def test_a_line_of_fodder_is_counted_and_stops_the_fight():
    scene = Scene()
    player = scene.player(700, 400)
    player.laser.charges = 1
    for x in (300, 400, 900, 1000, 1100):
        scene.unit(x, 400, hull="gnat")
    frames = film(scene, player, 1) + film(scene, player, 2, laser=True)
    assert max(map(hit_stop_for, frames)) == LINE_STOP
    assert [word for word in words_in(*watch(*frames, seconds=0.3)) if "KILLS" in word] == ["5 KILLS"]


@pytest.mark.parametrize(("hull", "stop"), [("gnat", 0), ("fighter", ANGLE_STOP)])
def test_only_a_kill_that_took_an_angle_stops_the_fight(hull, stop):
    scene = Scene()
    player, target = scene.player(300, 400), scene.unit(450, 400, hull=hull)
    assert max(map(hit_stop_for, film(scene, player, 60, fire=True))) == stop
    assert target.fatal_blow


@pytest.mark.parametrize("phase", [0, 1])
def test_a_unit_sparks_once_it_has_changed_phase_though_it_is_no_boss(monkeypatch, phase):
    bursts = []
    monkeypatch.setattr("game.ui.effects.sparks.Sparks.burst", lambda *what: bursts.append(what))
    scene = Scene()
    player = scene.player(300, 400)
    frames = film(scene, player, 1)
    player.holder = Holder(phase=phase)
    watch(*frames, *(snapshot(scene.world, tick, {}, Status(), ()) for tick in range(2, 11)))
    assert len(bursts) == phase
