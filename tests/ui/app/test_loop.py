import pygame
import pytest

from game.sim.command import Command
from game.ui.app import loop as app_module
from game.ui.app.window import Window
from game.ui.gfx.style import LEVELS, SAMPLE_FRAMES
from game.ui.scenes.battle.timing import RESUME_COUNTDOWN
from tests.ui.driver import record_inputs


class FakeTime:
    """A clock that moves only by sleeping, always oversleeps, and ends the loop after a while."""

    def __init__(self, app, seconds):
        self.now, self._app, self._end = 0.0, app, seconds

    def perf_counter(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds + 0.001
        self._app.stack.running = self.now < self._end


@pytest.mark.parametrize("fps", [20, 60, 240])
def test_the_loop_keeps_its_frame_cap_and_sixty_ticks_a_second(launch, monkeypatch, fps):
    game = launch(fps=fps)
    battle, frames = game.fly(), []
    battle.preparation.finish()
    monkeypatch.setattr(game.app, "draw", lambda: frames.append(1))
    monkeypatch.setattr(game.app.window, "present", lambda: None)
    monkeypatch.setattr(app_module, "time", FakeTime(game.app, 2.0))
    game.app.run()
    assert battle.session.match.ticks == pytest.approx(120, abs=60 / fps + 1)
    assert len(frames) == pytest.approx(2 * fps, abs=2)


def test_a_five_second_stall_costs_six_ticks(game):
    battle = game.fly()
    before = battle.session.match.ticks
    game.app.frame(5.0)
    assert battle.session.match.ticks - before == 6


@pytest.mark.parametrize("fps", [20, 60, 240])
def test_a_tap_shorter_than_a_tick_fires_exactly_once(game, fps):
    inputs = record_inputs(game.fly())
    game.tap("space")
    game.wait(0.5, fps)
    assert [each[1].fire for each in inputs] == [True] + [False] * 29


def test_game_speed_changes_how_many_ticks_run(game):
    game.app.settings.game_speed = 0.5
    inputs = record_inputs(game.fly())
    game.wait(1)
    assert len(inputs) == 30


def test_losing_focus_pauses_and_releases_every_key_and_resuming_counts_down(game):
    inputs = record_inputs(game.fly())
    game.down("w")
    game.send(pygame.WINDOWFOCUSLOST)
    game.send(pygame.WINDOWMINIMIZED)
    game.send(pygame.WINDOWFOCUSGAINED)
    game.wait(1)
    assert (game.screen, len(game.app.stack.scenes)) == ("PauseScene", 3)
    game.tap("enter", "space")
    game.wait(RESUME_COUNTDOWN - 0.05)
    assert inputs == []
    game.wait(0.2)
    assert {each[1] for each in inputs} == {Command()}


def test_a_paused_game_stops_drawing_until_something_happens(game):
    game.fly()
    game.tap("escape")
    game.wait(1)
    assert not game.app.frame(0.05)
    game.tap("down")
    assert game.app.frame(0.05)


def test_a_minimised_game_neither_draws_nor_runs(game):
    game.send(pygame.WINDOWMINIMIZED)
    assert not game.app.frame(0.05)
    assert game.scene.age == 0
    game.send(pygame.WINDOWRESTORED)
    assert game.app.frame(0.05)


def test_f11_toggles_full_screen_and_is_remembered(launch):
    launch().tap("f11")
    game = launch()
    assert game.app.window.surface.size == pygame.display.get_desktop_sizes()[0]
    game.tap("f11")
    assert not launch().app.settings.full_screen


@pytest.mark.parametrize("enter", [pygame.KSCAN_RETURN, pygame.KSCAN_KP_ENTER])
@pytest.mark.parametrize("alt", [pygame.KMOD_LALT, pygame.KMOD_RALT | pygame.KMOD_NUM])
def test_alt_enter_toggles_full_screen_and_confirms_nothing(game, enter, alt):
    for wanted in (True, False):
        game.send(pygame.KEYDOWN, scancode=enter, mod=alt)
        assert (game.app.settings.full_screen, game.screen) == (wanted, "TitleScene")


@pytest.mark.parametrize(("slow_step", "steps_down"), [("upload", True), ("present", False)])
def test_with_vsync_automatic_quality_counts_the_upload_and_not_the_wait(game, monkeypatch, slow_step, steps_down):
    clock = FakeTime(game.app, 9)
    monkeypatch.setattr(app_module, "time", clock)
    monkeypatch.setattr(Window, "synced", True)
    monkeypatch.setattr(Window, slow_step, lambda _: clock.sleep(0.016))
    monkeypatch.setattr(game.scene, "draw", lambda: None)
    for _ in range(SAMPLE_FRAMES + 1):
        game.app.frame(0)
    assert game.app.canvas.quality == LEVELS[steps_down]


def test_a_damaged_file_is_told_of_without_blocking_the_title(launch, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "profile.json").write_text("{")
    game = launch()
    game.app.frame(0)
    assert "profile.json" in game.app.notices.showing
    game.choose("Flight school")
    assert game.screen == "BattleScene"
    game.wait(13, fps=10)
    assert game.app.notices.showing == ""


def test_f3_works_while_paused_and_outlasts_a_restart(game):
    game.fly()
    game.tap("escape", "f3")
    game.choose("Restart")
    assert (game.screen, game.app.overlay.shown) == ("BattleScene", True)


def test_a_slider_can_be_dragged_from_where_it_stands(game):
    game.choose("Options")
    rect = game.item("Screen shake").rect
    game.send(pygame.MOUSEBUTTONDOWN, pos=game.pixel((rect.right - 150, rect.centery)), button=pygame.BUTTON_LEFT)
    game.send(pygame.MOUSEBUTTONUP, pos=(0, 0), button=pygame.BUTTON_LEFT)
    game.send(pygame.MOUSEBUTTONDOWN, pos=game.pixel((rect.right - 150, rect.centery)), button=pygame.BUTTON_LEFT)
    game.send(pygame.MOUSEMOTION, pos=game.pixel(rect.midleft), rel=(-9, 0), buttons=(1, 0, 0))
    assert game.app.settings.shake == 0


def test_a_held_arrow_flips_vsync_once_and_the_new_window_draws(game):
    game.choose("Options")
    game.focus("Vsync")
    game.down("right")
    for _ in range(8):
        game.app.frame(0.1)
        assert game.app.settings.vsync
    assert game.app.window.surface.get_bounding_rect().width > 0
