import shutil
import time

import numpy as np
import pygame
import pytest

from game.files.errors import DataError
from game.files.sounds import RATE
from game.ui.audio.player import DUCKED, SOUND, Audio, open_mixer
from game.ui.audio.tape import Tape
from game.ui.audio.voices import CHANNELS
from game.view.views import BeamView
from tests.ui.audio.stage import fired, scene, view


class Clock:
    now = 0.0

    def __call__(self):
        return self.now

    def run(self, audio, seconds):
        """The music's volume in each frame."""
        volumes = []
        for _ in range(round(seconds * 20)):
            self.now += 1 / 20
            audio.update()
            volumes.append(pygame.mixer.Channel(CHANNELS).get_volume())
        return volumes


def use_everything(audio):
    audio.set_volumes(0.5, 0.5)
    audio.music("podium")
    audio.cue("confirm")
    audio.feed(scene(fired(), beams=(view(BeamView),)))
    audio.update()
    audio.hush()
    audio.update()


def test_with_no_device_the_game_plays_on(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "no such driver")
    audio = Audio(mute=False)
    use_everything(audio)
    audio.close()
    assert pygame.mixer.get_init() is None


def test_muted_it_opens_no_device(mixer):
    pygame.mixer.quit()
    use_everything(Audio(mute=True))
    assert pygame.mixer.get_init() is None


def test_when_the_mixer_is_lost_the_game_plays_on(mixer):
    audio = Audio(mute=False)
    use_everything(audio)
    assert any(pygame.mixer.Channel(number).get_busy() for number in range(CHANNELS))
    pygame.mixer.quit()
    use_everything(audio)
    audio.close()
    assert pygame.mixer.get_init() is None


def test_a_mixer_in_another_format_is_reopened(mixer):
    pygame.mixer.quit()
    pygame.mixer.init(22_050, size=8, channels=1)
    Audio(mute=False).cue("confirm")
    assert pygame.mixer.get_init() == (RATE, -16, 2)
    assert any(pygame.mixer.Channel(number).get_busy() for number in range(CHANNELS))


def test_a_missing_or_damaged_file_is_named_once_and_skipped(mixer, tmp_path, caplog):
    shutil.copy(SOUND / "mix.toml", tmp_path)
    (tmp_path / "effects").mkdir()
    (tmp_path / "music").mkdir()
    shutil.copy(SOUND / "music" / "silence.ogg", tmp_path / "music")
    (tmp_path / "effects" / "cannon.ogg").write_text("not a sound")
    audio = Audio(mute=False, folder=tmp_path)
    use_everything(audio)
    use_everything(audio)
    assert [caplog.text.count(f"{name}.ogg cannot be played") for name in ("cannon", "confirm", "1")] == [1, 1, 1]


def test_a_mistake_in_the_mix_is_a_plain_error(mixer, tmp_path):
    (tmp_path / "mix.toml").write_text('cannon = { priority = "event", level = 12 }')
    with pytest.raises(DataError, match="level"):
        Audio(mute=False, folder=tmp_path).update()


def test_the_music_gives_way_to_a_fanfare_and_comes_back(mixer):
    clock = Clock()
    audio = Audio(mute=False, clock=clock)
    audio.set_volumes(0.5, 1)
    audio.cue("victory")
    volumes = clock.run(audio, 3.2)
    assert volumes[0] > volumes[3] > volumes[10] == volumes[45] == 0.5 * DUCKED
    assert volumes[-1] == 0.5


def test_the_device_plays_what_is_recorded_on_the_tape(mixer, monkeypatch, tmp_path):
    """SDL's disk driver writes out what a device would get."""
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "out"))
    assert open_mixer()
    tape = Tape(pygame.mixer.Channel(CHANNELS), SOUND / "music" / "silence.ogg")
    tape.record(tape.playhead() + RATE // 4, np.full((100, 2), 0.5, np.float32))
    while (tmp_path / "out").stat().st_size < 4 * (RATE // 2):
        time.sleep(0.02)
    assert tape.playhead() >= RATE // 2
    pygame.mixer.quit()
    assert (np.fromfile(tmp_path / "out", np.int16) == 16383).sum() == 200
