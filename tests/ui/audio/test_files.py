"""The shipped sound files, and the code that makes them."""

from inspect import getsource
from typing import get_args

import numpy as np
import pytest

from assets.sound.source import master, weapons
from assets.sound.source.arranger import CHORDS, Line, Score, Section, read_melody
from assets.sound.source.dsp import hertz, overall_loudness
from assets.sound.source.instruments import bell
from assets.sound.source.scores import SCORES
from game.content.loading import load_content
from game.ui.audio import listener
from game.ui.audio.bank import SoundBank
from game.ui.audio.player import MUSIC_PEAK, SOUND, Cue, Track, seconds_in
from tests.ui.audio.measures import decoded, differences, seam

EFFECTS = SoundBank(SOUND).effects


def test_the_mix_the_recipes_and_the_files_agree():
    assert EFFECTS.keys() == master.RECIPES.keys() == {path.stem for path in (SOUND / "effects").iterdir()}
    assert set(get_args(Cue)) <= EFFECTS.keys()


def test_every_shipped_weapon_has_its_own_sound():
    assert load_content().weapons.keys() - EFFECTS.keys() == set()


def test_no_sound_outlives_its_weapon():
    without_a_weapon = weapons.RECIPES.keys() - load_content().weapons.keys()
    assert [name for name in without_a_weapon if f'"{name}"' not in getsource(listener)] == []


def test_effects_differ_and_neither_clip_nor_click(mixer):
    waves = {name: decoded(SOUND / "effects" / f"{name}.ogg") for name in EFFECTS}
    for name, wave in waves.items():
        assert 0.2 < np.abs(wave).max() < 0.95, name
        if EFFECTS[name].held:
            assert seam(wave) < 1.5, name
        else:
            assert abs(wave[0, 0]) < 0.05, name
            assert abs(wave[0, -1]) < 0.005, name
    assert differences(waves)[0][0] > 4


@pytest.mark.parametrize("name", ["cannon", "explosion", "confirm"])
def test_a_file_is_what_its_recipe_makes(mixer, name):
    made = master.effect(name, held=False)
    assert np.corrcoef(made, decoded(SOUND / "effects" / f"{name}.ogg")[0])[0, 1] > 0.97


@pytest.mark.parametrize("track", get_args(Track))
def test_a_track_is_as_long_as_its_score_and_each_tune_fits_its_chords(track):
    assert seconds_in(SOUND / "music" / f"{track}.ogg") == pytest.approx(SCORES[track].seconds, abs=1e-4)
    for section in SCORES[track].sections:
        chords = section.chords.split()
        for step, note, length in read_melody(section.melody.notes) if section.melody else ():
            if length >= 6:  # Shorter notes may pass between the chord's.
                assert note[:-1] in [tone[:-1] for tone in CHORDS[chords[step // 16]].split()], section.chords


def test_a_performance_loops_without_a_seam_at_the_set_loudness():
    wave = master.track(Score(240, 0.3, (Section("Dm", melody=Line(bell, "-:4 D5:4")),)))
    assert np.abs(wave[:, :100]).max() > 0.01  # The last note rings on into the start.
    assert seam(wave) < 1.5
    assert np.abs(wave).max() < MUSIC_PEAK
    assert overall_loudness(wave) == pytest.approx(master.MUSIC_LOUDNESS, abs=0.5)


def test_the_seam_measure_notices_a_click():
    tone = np.sin(np.linspace(0, 2 * np.pi * 100, 44_100, endpoint=False))[None]
    assert seam(tone) < 1.5
    assert seam(tone[:, :-3]) > 10


def test_notation():
    assert [hertz(note) for note in ("A4", "Bb3", "C#5")] == pytest.approx([440, 233.08, 554.37], abs=0.01)
    assert list(read_melody("-:2 A4:6 | D5:8")) == [(4, "A4", 12), (16, "D5", 16)]
    with pytest.raises(ValueError, match="has 7 eighths"):
        list(read_melody("A4:7"))
