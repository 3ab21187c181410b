"""The shipped sound files, and the code that makes them."""

from inspect import getsource
from typing import get_args

import numpy as np
import pytest

from assets.sound.source import master, weapons
from assets.sound.source.dsp import hertz, overall_loudness
from assets.sound.source.music import drums
from assets.sound.source.music.instruments import bell
from assets.sound.source.music.notation import (
    MELODY,
    Note,
    Player,
    Score,
    Seat,
    drummer,
    read_chords,
    read_melody,
    read_part,
    section,
)
from assets.sound.source.music.scores import SCORES
from game.content.loading import load_content
from game.files.assets import ASSETS
from game.files.sounds import RATE, open_sound
from game.ui.audio import listener
from game.ui.audio.bank import SoundBank
from game.ui.audio.pieces import MUSIC_PEAK, PHRASE, PIECES, Piece, PieceName
from game.ui.audio.player import SOUND, Cue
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


@pytest.mark.parametrize("name", get_args(PieceName))
def test_each_layer_is_as_long_as_its_score_and_each_tune_fits_its_chords(name):
    score = SCORES[name]
    assert score.piece is PIECES[name]
    files = sorted((SOUND / "music" / name).iterdir())
    assert [path.stem for path in files] == [str(layer + 1) for layer in range(score.piece.layers)]
    for path in files:
        with open_sound(path) as file:
            assert (file.frames, file.samplerate) == (round(score.seconds * RATE), RATE)
    for each in score.sections:
        chords = read_chords(each.chords)
        assert len(chords) == PHRASE
        assert len({part.player.layer for part in each.parts}) == score.piece.layers
        for part in each.parts:
            for note in read_melody(part.line, score.steps) if part.player.reading == "melody" else ():
                if note.length >= 6:  # Shorter notes may pass between the chord's.
                    assert note.semitone % 12 in [tone % 12 for tone in chords[note.step // score.steps]], each.chords


def test_there_is_a_quarter_of_an_hour_of_music_in_which_no_section_comes_twice():
    assert sum(score.seconds for score in SCORES.values()) > 15 * 60
    assert all(len(set(score.sections)) == len(score.sections) for score in SCORES.values())
    assert sum(path.stat().st_size for path in ASSETS.rglob("*") if path.is_file()) < 25e6


def test_a_performance_loops_without_a_seam_at_the_set_loudness():
    tune, drum = Player(1, "melody", bell, MELODY)("-:4 D5:4"), drummer(2, drums.rim, Seat(-18))("..x.............")
    layers = master.layers(Score(Piece(240), 0.3, (section("Dm", tune),)))
    assert np.abs(layers[0, :, :100]).max() > 0.01  # The last note rings on into the start.
    assert seam(layers[0]) < 1.5
    assert overall_loudness(layers[0]) == pytest.approx(master.MUSIC_LOUDNESS, abs=0.5)
    layers = master.layers(Score(Piece(240, layers=2), 0.3, (section("Dm", tune, drum),)))
    assert 0.7 * MUSIC_PEAK < np.abs(layers.sum(axis=0)).max() < 0.81 * MUSIC_PEAK


def test_the_seam_measure_notices_a_click():
    tone = np.sin(np.linspace(0, 2 * np.pi * 100, 44_100, endpoint=False))[None]
    assert seam(tone) < 1.5
    assert seam(tone[:, :-3]) > 10


def test_notation():
    assert [hertz(note) for note in ("A4", "Bb3", "C#5")] == pytest.approx([440, 233.08, 554.37], abs=0.01)
    assert list(read_melody("-:2.5 A4:5.5 | D5:8", 16)) == [Note(5, 57, 11), Note(16, 62, 16)]
    second = Player(1, "harmony", bell, MELODY)("D5:4 E5:4")
    assert [note.semitone for note in read_part(second, "Dm", 16)] == [57, 57]
    with pytest.raises(ValueError, match="has 7 eighths"):
        list(read_melody("A4:7", 16))
