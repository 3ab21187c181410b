import random
import shutil
import zlib
from pathlib import Path
from unittest.mock import patch

import msgspec
import numpy as np
import pygame
import pytest
from PIL import Image

from game.modes.tactics.setup import BattleSetup, mission_setup
from game.storage.replays import coder, layout
from game.storage.replays.reading import Replay
from game.storage.replays.writing import Recorder, ReplayFile
from game.ui.input import pads
from game.ui.scenes.replays.controls import BAR, NAMED_FOR, Timeline
from game.ui.scenes.replays.hits import describe, hits_in, next_hit
from game.ui.scenes.replays.viewer import PICTURE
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
    game.start(setup)
    match = game.scene.session.match
    game.wait_until(lambda: match.outcome, meanwhile=lambda: game.tap("enter"))
    game.wait_for("ResultsScene")
    game.wait(0.6, fps=10)
    game.tap("k")
    game.wait(0.1)
    assert game.scene.cam
    assert game.scene.hit.blow.team == "blue"
    assert "ON FIGHTER'S" in describe(game.scene.replay, game.scene.hit)
    assert [mark.text for mark in game.scene.replay.marks if mark.kind == "death"] == ["P1's Fighter destroyed"]


def test_a_mission_is_listed_by_name_has_its_kills_marked_and_shows_no_pilot(game):
    mission = game.content.missions["contact"]
    game.start(mission_setup(mission))
    scene = game.scene
    for (order,) in mission.solution:
        scene.input.editor.plan.give(order)
        game.wait(0.3)  # An Enter that comes sooner is taken for a double press.
        game.tap("enter")
        game.wait_until(lambda: scene.input.editor or game.screen == "ResultsScene")
    game.go_home()
    game.choose("Replays")
    assert mission.title.upper() in game.scene.menu.focus.label
    game.tap("enter")
    assert [mark.text for mark in game.scene.replay.marks if mark.kind == "kill"] == ["Hulk destroyed"]
    with patch("game.ui.field.layers.draw_player_ring") as ring:
        game.wait(0.1)
        game.app.draw()
    assert game.screen == "ViewerScene" and not ring.called


def test_a_recent_replay_can_be_kept_when_it_was_opened_by_a_relative_path(game, monkeypatch):
    replays = game.app.store.replays
    replays.folder.mkdir(exist_ok=True)
    shutil.copy(SAMPLE, replays.folder)
    monkeypatch.chdir(replays.folder)
    game.send(pygame.DROPFILE, file=SAMPLE.name)
    game.tap("s")
    assert [path.parent.name for path in replays.listed()] == ["kept"]


def test_the_setting_turns_recording_off(game):
    game.app.settings.record_replays = False
    shoot_down(game, game.fly(), "red")
    assert game.app.store.replays.listed() == []


def test_it_steps_seeks_and_changes_speed(game, viewer):
    game.click((800, 806))
    middle = viewer.playback.index
    assert middle == pytest.approx(Replay(SAMPLE).frames / 2, abs=8)
    game.tap("left", "left", "right")
    assert (viewer.playback.index, viewer.playing) == (middle - 1, False)
    game.tap("up", "space")
    game.wait(0.5)
    game.app.draw()
    assert viewer.playback.index == pytest.approx(middle + 59, abs=2)
    assert not game.app.notices.showing


def test_slow_motion_is_slow_when_every_frame_is_drawn(game, viewer):
    game.tap("down", "down", "down")
    playback = viewer.playback
    for _ in range(20):
        game.app.update(1 / 60)
        game.app.draw()
    assert (viewer.speed, viewer.playback.index) == (0.1, 2)
    assert viewer.playback is playback


def test_the_picture_follows_the_window_to_a_new_size(game, viewer):
    game.app.draw()
    game.app.canvas.resize(window := pygame.Surface((800, 450), 0, 32))
    viewer.draw()
    picture = viewer.playback.canvas.surface
    assert picture.get_abs_parent() is window and picture.width == pytest.approx(800 * PICTURE, abs=1)


def test_the_mouse_drags_the_timeline_steps_by_the_wheel_and_presses_the_buttons(game, viewer):
    game.click((800, 400))
    assert not viewer.playing
    game.send(pygame.MOUSEBUTTONDOWN, pos=game.pixel(BAR.center), button=pygame.BUTTON_LEFT)
    game.send(pygame.MOUSEMOTION, pos=game.pixel((1590, 100)), rel=(0, 0), buttons=(1, 0, 0))
    game.wait(1 / 60)
    game.send(pygame.MOUSEBUTTONUP, pos=game.pixel((1590, 100)), button=pygame.BUTTON_LEFT)
    game.send(pygame.MOUSEWHEEL, x=0, y=2)
    assert viewer.playback.index == viewer.playback.last - 2
    game.click((1150, 860))
    assert viewer.cam
    game.click((800, 400))
    game.click((1500, 860))
    assert game.screen == "TitleScene"


def test_a_pad_works_every_kind_of_control(game, viewer, monkeypatch):
    def press(*names):
        for name in names:
            for kind in pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP:
                game.send(kind, instance_id=7, button=getattr(pygame, f"CONTROLLER_BUTTON_{name}"))

    monkeypatch.setattr(pads, "open_device", lambda index: (7, None))
    game.send(pygame.CONTROLLERDEVICEADDED, device_index=0)
    press("A", "DPAD_UP", "DPAD_RIGHT", "DPAD_RIGHT", "DPAD_LEFT")
    assert (viewer.playing, viewer.speed, viewer.playback.index) == (False, 2, 1)
    press("RIGHTSHOULDER", "X")
    first = viewer.hit
    press("RIGHTSHOULDER")
    assert viewer.cam and viewer.hit[:2] > first[:2]
    press("B")
    at_hit = viewer.playback.index
    game.send(pygame.CONTROLLERAXISMOTION, instance_id=7, axis=pygame.CONTROLLER_AXIS_TRIGGERRIGHT, value=32767)
    assert viewer.playback.index > at_hit
    press("Y", "DPAD_LEFT", "Y")
    assert game.screen == "SavingClipScene"
    press("B", "B")
    assert game.screen == "TitleScene"


def test_a_mark_is_named_only_just_after_it():
    replay = Replay(SAMPLE)
    replay.marks = [layout.TimelineMark(5, "round", "First")]
    named = [index for index in range(replay.frames) if Timeline(replay).mark_just_before(index)]
    assert named == list(range(5, 5 + NAMED_FOR))


def test_a_mangled_replay_is_shown_or_refused_with_a_notice(game, tmp_path):
    """Its checksums are right and its columns keep their lengths, so that wrong values get as far as the picture."""
    chance, replay, path = random.Random(1), Replay(SAMPLE), tmp_path / "mangled"
    columns = msgspec.msgpack.decode(zlib.decompress(b"".join(coder.encode(replay.stretch(200, 206)))))
    start = layout.opening(msgspec.structs.replace(replay.header, columns=coder.COLUMNS))
    start += layout.block(msgspec.msgpack.encode(layout.ChunkSummary(frames=6)))
    shown = set()
    for _ in range(20):
        mangled = [(place, bytearray(data)) for place, data in columns]
        data = chance.choice([data for _, data in mangled if len(data) > 2])
        data[chance.randrange(2, len(data))] = chance.randrange(256)
        path.write_bytes(start + layout.block(zlib.compress(msgspec.msgpack.encode(mangled))))
        game.send(pygame.DROPFILE, file=str(path))
        game.wait(0.1)
        game.app.draw()
        shown.add(game.screen == "ViewerScene")
        assert game.screen == "ViewerScene" or game.app.notices.showing
        game.go_home()
    assert shown == {True, False}


def test_a_seek_to_just_past_the_start_of_a_chunk_unpacks_only_that_one(viewer, monkeypatch):
    playback, unpack, calls = viewer.playback, coder.decoding, []
    monkeypatch.setattr(coder, "decoding", lambda *arguments: calls.append(1) or unpack(*arguments))
    playback.seek(2 * layout.CHUNK_FRAMES + 1)
    assert (playback.index, len(calls)) == (2 * layout.CHUNK_FRAMES + 1, 1)


def test_it_steps_from_hit_to_hit_and_back(game, viewer):
    game.tap("j")
    first = viewer.hit
    game.tap("j")
    assert viewer.hit[:2] > first[:2]
    game.tap("h")
    assert viewer.hit == first


def saved_clip(game):
    game.wait_until(lambda: game.scene.result)
    game.app.draw()
    return game.scene.path


def test_a_marked_stretch_is_saved_as_an_animation_and_the_screen_says_where(game, viewer):
    game.tap("j", "c", *["right"] * 12, "c")
    path = saved_clip(game)
    assert [game.scene.result] == list(map(str, game.app.store.replays.clips.iterdir()))
    with Image.open(path) as picture:
        assert picture.n_frames == 4
        first = np.asarray(picture.convert("RGBA"))
        picture.seek(3)
        last = np.asarray(picture.convert("RGBA"))
    assert first[..., 3].all() and last[..., 3].all()  # What is left clear shows the picture before, and no hole.
    assert 0 < (first != last).any(axis=2).mean() < 0.5
    game.tap("enter")
    assert game.scene is viewer


@pytest.mark.parametrize(("keys", "milliseconds"), [(["down", "down"], 400), (["up"], 50)])
def test_a_clip_plays_at_the_speed_at_which_it_was_watched(game, viewer, keys, milliseconds):
    game.tap("j", *keys, "c", *["right"] * 6, "c")
    with Image.open(saved_clip(game)) as picture:
        assert picture.n_frames * picture.info["duration"] == milliseconds


def test_the_kill_cam_can_be_saved_and_a_cancelled_clip_leaves_no_file(game, viewer):
    game.tap("j", "k", "c")
    game.wait(3 / 60)
    assert game.screen == "SavingClipScene" and not game.scene.result
    game.tap("escape")
    assert game.scene is viewer and not game.app.store.replays.clips.exists()


def test_a_clip_that_cannot_be_saved_says_why(game, viewer):
    game.app.store.replays.clips.write_text("A file is in the folder's way.")
    game.tap("j", "c", "right", "c")
    assert saved_clip(game) is None
    assert "The clip cannot be saved" in game.scene.result


@pytest.mark.parametrize(
    ("changes", "every", "stops"),
    [({"beam": True}, 1, 1), ({"weapon": "ray", "beam": True}, 2, 1), ({"weapon": "blade"}, 2, 1), ({}, 2, 12)],
)
def test_a_burn_is_one_hit_and_each_shot_is_its_own(tmp_path, changes, every, stops):
    sample, recorder = Replay(SAMPLE), Recorder([replay_file := ReplayFile(tmp_path / "burn")], "skirmish", 1)
    blow = msgspec.structs.replace(next_hit(sample, 0, None, 1).blow, **{"beam": False} | changes)
    for tick in range(12):
        recorder.add(msgspec.structs.replace(sample.frame(0), events=() if tick % every else (blow, blow)))
    recorder.close()
    replay = Replay(replay_file.path)
    assert sum(len(hits_in(replay, index)) for index in range(12)) == stops


def test_the_viewer_does_not_warn_of_a_file_that_the_player_brought(game):
    replays = game.app.store.replays
    replays.folder.mkdir(exist_ok=True)
    game.send(pygame.DROPFILE, file=str(shutil.copy(SAMPLE, replays.folder / "20261224-181500-1-skirmish-7.dtreplay")))
    game.tap("s", "s")
    assert "NEVER CLEARED" in game.scene._words()


@pytest.mark.parametrize(("loser", "stays"), [("red", True), ("blue", False)])
def test_a_win_outlasts_later_losses(game, monkeypatch, loser, stays):
    monkeypatch.setattr("game.storage.replays.folder.MOST_REPLAYS", 1)
    shoot_down(game, game.fly(red="fighter:idle" if stays else "fighter:ace"), loser)
    game.up("space")
    game.go_home()
    (first,) = game.app.store.replays.listed()
    shoot_down(game, game.fly(red="fighter:ace"), "blue")
    game.go_home()
    assert first.exists() == stays


def test_a_dropped_file_of_another_kind_gets_a_notice(game):
    game.send(pygame.DROPFILE, file=__file__)
    assert game.screen == "TitleScene"
    assert "is not a replay, an arena" in game.app.notices.showing


def test_a_new_floor_does_not_fade_the_controls_out(game, viewer, monkeypatch):
    monkeypatch.setattr("game.ui.app.loop.PREPARING_SECONDS", 0)
    game.app.draw()
    viewer.playback.seek(2 * layout.CHUNK_FRAMES)
    viewer.playback.view._stage._baked = None  # As in another arena.
    game.app.frame(0.01)
    assert not game.app.preparing
