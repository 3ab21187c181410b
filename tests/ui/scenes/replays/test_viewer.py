import time
from pathlib import Path

import pygame
import pytest
from PIL import Image

from game.modes.tactics.setup import BattleSetup
from game.storage.replays import layout
from game.storage.replays.reading import Replay
from game.ui.scenes.tactics.scene import open_battle
from tests.ui.driver import seats, shoot_down

SAMPLE = Path(__file__).parents[3] / "storage/samples/replays/format-1.dtreplay"


@pytest.fixture
def viewer(game):
    game.send(pygame.DROPFILE, file=str(SAMPLE))
    return game.scene


def test_a_lost_match_is_recorded_and_one_key_shows_the_fatal_blow(game):
    battle = game.fly(red="fighter:ace")
    shoot_down(game, battle, "blue")
    game.wait_for("ResultsScene")
    game.wait(0.6)
    game.tap("k")
    game.wait(0.1)
    game.app.draw()
    assert game.scene.cam
    assert game.scene.hit.blow.team == "blue"
    assert (game.scene.replay.complete, game.scene.replay.winner) == (True, "red")
    game.tap("escape", "s", "escape")
    game.choose("Replay")
    assert game.scene.replay.path.parent.name == "kept"


def test_one_key_shows_the_fatal_blow_from_the_debrief_of_tactics(game):
    red = seats("fighter:ace,fighter:ace,gunship:ace")
    setup = BattleSetup(blue=seats("fighter:p1"), red=red, arena=game.content.arenas["open"], seed=1)
    game.app.stack.go(open_battle(game.app.services, setup))
    match = game.scene.match
    game.wait_until(lambda: match.outcome, meanwhile=lambda: game.tap("enter"))
    game.wait_for("DebriefScene")
    game.wait(0.6, fps=10)
    game.tap("k")
    game.wait(0.1)
    assert game.scene.cam
    assert game.scene.hit.blow.team == "blue"


def test_the_setting_turns_recording_off(game):
    game.app.settings.record_replays = False
    game.fly()
    assert game.app.store.replays.listed() == []


def test_it_steps_seeks_and_changes_speed(game, viewer):
    game.click((800, 806))
    middle = viewer.projector.index
    assert middle == pytest.approx(Replay(SAMPLE).frames / 2, abs=8)
    game.tap("left", "left", "right")
    assert (viewer.projector.index, viewer.playing) == (middle - 1, False)
    game.tap("up", "space")
    game.wait(0.5)
    game.app.draw()
    assert viewer.projector.index == pytest.approx(middle + 59, abs=2)
    assert not game.app.notices.showing


def test_a_seek_to_just_past_the_start_of_a_chunk_unpacks_only_that_one(viewer, monkeypatch):
    projector, unpack, calls = viewer.projector, layout.unpack_body, []
    monkeypatch.setattr(layout, "unpack_body", lambda *arguments: calls.append(1) or unpack(*arguments))
    projector.seek(2 * layout.CHUNK_FRAMES + 1)
    assert (projector.index, len(calls)) == (2 * layout.CHUNK_FRAMES + 1, 1)


def test_it_steps_from_hit_to_hit_and_back(game, viewer):
    game.tap("j")
    first = viewer.hit
    game.tap("j")
    assert viewer.hit[:2] > first[:2]
    game.tap("h")
    assert viewer.hit == first


def test_a_marked_stretch_is_saved_as_an_animation(game, viewer):
    game.tap("j", "c", *["right"] * 9, "c")
    game.wait_until(lambda: not viewer.clip, seconds=600, meanwhile=lambda: time.sleep(0.01))  # A thread writes it.
    (path,) = game.app.store.replays.clips.iterdir()
    with Image.open(path) as picture:
        assert picture.n_frames == 4


def test_without_pillow_it_says_what_to_install(game, viewer, monkeypatch):
    monkeypatch.setattr("game.ui.scenes.replays.viewer.find_spec", lambda _: None)
    game.tap("c")
    assert "pip install pillow" in game.app.notices.showing


def test_a_dropped_file_of_another_kind_gets_a_notice(game):
    game.send(pygame.DROPFILE, file=__file__)
    assert game.screen == "TitleScene"
    assert "is not a Drone Tournament replay" in game.app.notices.showing
