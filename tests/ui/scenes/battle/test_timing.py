import pytest
from msgspec.structs import replace

from game.play.loop import TickClock
from game.storage.settings import Settings
from game.ui.app.loop import frame_seconds
from game.ui.scenes.battle.timing import FightTiming, TimeScale
from tests.ui.scenery import BLOW, scene, unit


@pytest.mark.parametrize("fps", [5, 20, 30, 60, 144, 240])
def test_sixty_ticks_a_second_at_any_frame_rate(fps):
    clock = TickClock()
    assert sum(clock.advance(frame_seconds(1 / fps, fps)) for _ in range(10 * fps)) == 600


def test_a_stall_is_not_caught_up():
    assert TickClock().advance(frame_seconds(5.0, 60)) == 6


def test_frames_between_ticks_are_interpolated():
    clock = TickClock()
    frames = [(clock.advance(1 / 240), round(clock.alpha, 6)) for _ in range(5)]
    assert frames == [(0, 0.25), (0, 0.5), (0, 0.75), (1, 0.0), (0, 0.25)]


@pytest.mark.parametrize("length", [0.035, 0.05, 0.3])
def test_hit_stop_takes_a_tenth_of_any_second_at_most(length):
    tempo, stopped = TimeScale(), []
    for _ in range(1000):
        tempo.hit_stop(length)
        stopped.append(0.005 - tempo.scale(0.005))
    assert max(sum(stopped[start : start + 200]) for start in range(800)) == pytest.approx(0.1)


def test_slow_motion_passes():
    tempo = TimeScale()
    tempo.slow_motion()
    speeds = [tempo.scale(0.01) / 0.01 for _ in range(100)]
    assert speeds[0] == pytest.approx(0.25)
    assert speeds[-1] == pytest.approx(1)


@pytest.mark.parametrize(("shake", "freezes"), [(0.1, True), (0.0, False)])
def test_an_opening_freezes_the_fight_unless_the_player_wants_a_steady_picture(shake, freezes):
    timing = FightTiming(None, Settings(shake=shake))
    timing.feed(scene(units=(unit(id=BLOW.unit, player=1),), events=(replace(BLOW, opening=True),)))
    assert (timing.advance(0.01) == 0) == freezes
