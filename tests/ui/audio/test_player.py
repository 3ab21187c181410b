import shutil

import pygame
import pytest

from game.files.errors import DataError
from game.ui.audio.bank import RATE
from game.ui.audio.player import DUCKED, SOUND, Audio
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
            volumes.append(pygame.mixer.music.get_volume())
        return volumes


def use_everything(audio):
    audio.set_volumes(0.5, 0.5)
    audio.music("battle")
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
    assert pygame.mixer.get_busy()
    pygame.mixer.quit()
    use_everything(audio)
    audio.close()
    assert pygame.mixer.get_init() is None


def test_a_mixer_in_another_format_is_reopened(mixer):
    pygame.mixer.quit()
    pygame.mixer.init(22_050, size=8, channels=1)
    Audio(mute=False).cue("confirm")
    assert pygame.mixer.get_init() == (RATE, -16, 2)
    assert pygame.mixer.get_busy()


def test_a_missing_or_damaged_file_is_named_once_and_skipped(mixer, tmp_path, caplog):
    shutil.copy(SOUND / "mix.toml", tmp_path)
    (tmp_path / "effects").mkdir()
    (tmp_path / "effects" / "cannon.ogg").write_text("not a sound")
    audio = Audio(mute=False, folder=tmp_path)
    use_everything(audio)
    use_everything(audio)
    assert [caplog.text.count(f"{name}.ogg cannot be played") for name in ("cannon", "confirm", "battle")] == [1, 1, 1]


def test_a_mistake_in_the_mix_is_a_plain_error(tmp_path):
    (tmp_path / "mix.toml").write_text('cannon = { priority = "event", level = 12 }')
    with pytest.raises(DataError, match="level"):
        Audio(mute=True, folder=tmp_path)


def test_one_track_fades_out_before_the_next_fades_in(mixer):
    clock = Clock()
    audio = Audio(mute=False, clock=clock)
    audio.music("menu")
    assert clock.run(audio, 0.7)[-1] == 1
    audio.music("menu")
    assert clock.run(audio, 0.1) == [1, 1]
    audio.music("battle")
    volumes = clock.run(audio, 1.2)
    bottom = volumes.index(0)
    assert volumes[:bottom] == sorted(volumes[:bottom], reverse=True)
    assert volumes[bottom:] == sorted(volumes[bottom:])
    assert bottom > 5
    assert volumes[-1] == 1
    audio.cue("victory")
    assert clock.run(audio, 0.5)[-1] == DUCKED
    audio.music(None)
    clock.run(audio, 0.3)
    assert not pygame.mixer.music.get_busy()
