"""A mod's own sounds, from its folder to the bank."""

import shutil

import numpy as np
import pytest
import soundfile

from game.cli import main
from game.content.mods import sounds
from game.files.sounds import RATE
from game.storage.mods import lay_all
from game.ui.audio.bank import SoundBank
from game.ui.audio.listener import Listener
from game.ui.audio.player import SOUND
from tests.ui.audio.stage import PLAYER, fired, scene


def tone(seconds=0.2, rate=RATE, pitch=1000, level=0.99):
    return level * np.sin(2 * np.pi * pitch * np.arange(round(seconds * rate)) / rate)


def mod_with(folder, files, rate=RATE):
    for name, content in files.items():
        path = folder / "sounds" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, bytes):
            path.write_bytes(content)
        else:
            soundfile.write(path, content, rate, subtype="FLOAT" if path.suffix == ".wav" else None)
    return folder


def pitch_of(samples):
    return np.abs(np.fft.rfft(samples)).argmax() * RATE / len(samples)


@pytest.mark.parametrize(
    ("name", "rate", "level"),
    [("go.wav", 8000, 0.02), ("Go.OGG", 48_000, 0.9), ("go.flac", 96_000, 0.9), ("go.mp3", RATE, 0.5)],
)
def test_any_ordinary_file_keeps_its_pitch_and_gets_the_game_s_loudness(tmp_path, name, rate, level):
    stereo = np.stack([tone(0.4, rate, level=level)] * 2, axis=1)
    samples = lay_all([mod_with(tmp_path, {name: stereo, "credits.txt": b"Ada"}, rate)]).sounds["go"]
    assert pitch_of(samples) == pytest.approx(1000, abs=5)
    assert samples[RATE // 10 : RATE // 5].std() / 32768 == pytest.approx(sounds.LOUDEST_TENTH, rel=0.1)


def test_a_zipped_mod_replaces_an_effect_and_sounds_its_own_weapon_until_it_is_switched_off(mixer, tmp_path):
    mod = mod_with(tmp_path / "mod", {"go.wav": tone(), "zapper.wav": tone(pitch=500)})
    (mod / "weapons.toml").write_text('[zapper]\nkind = "cannon"\ncooldown = 1\ndamage = 5\nspeed = 500')
    above = mod_with(tmp_path / "above", {"go.wav": tone(pitch=3000)})
    bank = SoundBank(SOUND)
    listener, shipped = Listener(bank.effects), bank.variants("go")[0].samples
    shutil.make_archive(mod, "zip", mod)
    bank.use_sounds(lay_all([mod.with_suffix(".zip"), above]).sounds)
    assert [round(pitch_of(bank.variants(name)[0].samples), -1) for name in ("go", "zapper")] == [3000, 500]
    assert abs(bank.variants("go")[0].samples[-1]) < 50  # It was cut off at full strength, which would click.
    assert list(listener.hear(scene(fired(PLAYER, "zapper")))[0]) == ["zapper"]
    bank.use_sounds({})
    assert np.array_equal(bank.variants("go")[0].samples, shipped)
    assert list(listener.hear(scene(fired(PLAYER, "zapper")))[0]) == ["cannon"]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"canon.wav": tone()}, 'canon.wav: unknown effect or weapon "canon"; did you mean "cannon"?'),
        ({"go.ogg": b"not a sound"}, "go.ogg: is not an Ogg, WAV, FLAC or MP3 file, or is damaged"),
        ({"go.m4a": b""}, "go.m4a: cannot be played; save it as"),
        ({"go.wav": tone(5.1)}, "go.wav: is longer than the limit of 5 seconds"),
        ({"go.wav": tone(level=0)}, "go.wav: holds no sound"),
        ({"go.wav": tone(0)}, "go.wav: holds no sound"),
        ({"go.wav": tone(level=np.nan)}, "go.wav: is damaged"),
        ({"go.wav": np.ones((9, 6))}, "go.wav: must be mono or stereo"),
        ({"go.wav": tone(), "GO.flac": tone()}, "has the same name as"),
        ({"effects/go.wav": tone()}, "effects: is a folder"),
        ({f"{n}.wav": b"" for n in range(201)}, "has 201 sounds; the limit is 200"),
        ({f"{n}.wav": tone(5) for n in range(13)}, "the limit of 60 seconds in all"),
    ],
)
def test_a_bad_sound_is_left_out_with_a_warning_and_the_rest_of_the_mod_is_played(tmp_path, files, cause):
    (tmp_path / "units.toml").write_text("[fighter]\ncore = 77")
    layers = lay_all([mod_with(tmp_path, files)])
    assert layers.content.units["fighter"].core == 77
    assert [cause in str(warning) for warning in layers.warnings()] == [True]
    assert list(layers.sounds) == (["go"] if "GO.flac" in files else [])


def test_a_mod_with_nothing_but_a_bad_sound_is_refused(tmp_path, capsys):
    assert main(["check", str(mod_with(tmp_path, {"go.m4a": b""}))]) == 2
    assert "go.m4a: cannot be played" in capsys.readouterr().err


def test_check_lists_the_sounds(tmp_path, capsys):
    assert main(["check", str(mod_with(tmp_path, {"go.wav": tone(), "roar.wav": tone()}))]) == 0
    assert "sounds: go, roar" in capsys.readouterr().out
