import random

import numpy as np
import pygame
import pytest

from game.files.sounds import RATE
from game.ui.audio.bank import SILENT_TAIL, SoundBank
from game.ui.audio.player import SOUND
from game.ui.audio.voices import CHANNELS, PlayRequest, Voices
from tests.ui.audio.channels import FRAME, FakeChannels


@pytest.fixture
def channels(mixer, monkeypatch):
    channels = FakeChannels()
    monkeypatch.setattr(pygame.mixer, "Channel", channels.channel)
    return channels


@pytest.fixture
def bank(channels):
    return SoundBank(SOUND)


def test_a_storm_stays_in_budget_and_drops_no_warning(channels, bank):
    voices = Voices(bank)
    voices.budget = 0.6
    voices.held = {"burn": PlayRequest(), "wide_burn": PlayRequest()}
    others = [name for name, effect in bank.effects.items() if not effect.held and effect.priority != "warning"]
    warnings = [name for name, effect in bank.effects.items() if effect.priority == "warning"]
    chance = random.Random(1)
    peak = 0.0
    for frame in range(4 * len(warnings)):
        due = [] if frame % 4 else [warnings[frame // 4]]
        voices.update(
            frame * FRAME, dict.fromkeys(chance.sample(others, 20) + due + chance.sample(others, 20), PlayRequest())
        )
        assert len(voices.playing) == CHANNELS
        for name in due:
            assert [voice.gain > 0.05 for voice in voices.playing if voice.name == name] == [True]
        peak = max(peak, np.abs(channels.next_frame()).max())
    assert 0.2 < peak <= 0.6


def test_the_fight_makes_way_for_a_warning_and_then_comes_back(bank):
    voices = Voices(bank)
    gains = []
    for second, others in enumerate(({}, {"sniper_warning": PlayRequest()}, {})):
        voices.update(second, others | {"cannon": PlayRequest()})
        gains.append(voices.playing[-1].gain)
    assert 20 * np.log10(np.divide(gains, gains[0])) == pytest.approx([0, -6, 0])


def test_a_sound_on_the_left_is_louder_in_the_left_ear(channels, bank):
    Voices(bank).update(0, {"cannon": PlayRequest(pan=-0.7)})
    left, right = np.abs(channels.next_frame()).max(axis=0)
    assert left > 3 * right > 0


def test_no_shot_has_the_pitch_of_the_one_before(bank):
    voices = Voices(bank)
    lengths = []
    for second in range(10):
        voices.update(second, {"cannon": PlayRequest()})
        (voice,) = voices.playing
        lengths.append(voice.sound.get_length())
    assert np.diff(lengths).all()


def test_a_short_effect_is_in_the_mixers_form_only_while_it_plays(bank):
    voices = Voices(bank)
    voices.update(0, {"cannon": PlayRequest()})
    (voice,) = voices.playing
    assert len(voice.sound.get_raw()) > 2 * voice.variant.samples.nbytes
    voices.update(5, {})
    assert voice.sound is None


@pytest.mark.parametrize(("name", "tail"), [("roar", SILENT_TAIL), ("clamor", 0)])
def test_a_long_effect_or_a_loop_is_ready_before_it_plays_and_is_stored_once(bank, name, tail):
    (variant,) = bank.variants(name)
    both_ears = pygame.sndarray.samples(variant.sound())
    assert variant.sound() is variant.sound()
    assert np.shares_memory(both_ears, variant.samples)
    assert np.array_equal(both_ears[:, 1], np.pad(variant.samples, (0, round(tail * RATE))))


def test_a_repeat_within_the_gap_plays_only_if_it_is_louder(bank):
    voices = Voices(bank)
    for frame, gain in enumerate((0.5, 0.5, 1.0)):
        voices.update(frame * FRAME, {"cannon": PlayRequest(gain)})
    assert [voice.request.gain for voice in voices.playing] == [0.5, 1.0]


def test_a_held_sound_fades_in_lasts_and_fades_out(bank):
    voices = Voices(bank)
    gains = []
    for frame in range(200):
        voices.held = {"burn": PlayRequest()} if frame < 180 else {}
        voices.update(frame * FRAME, {})
        gains.append(sum(voice.gain for voice in voices.playing))
    assert gains[10] == gains[179] > 0
    assert np.abs(np.diff(gains)).max() < gains[10] / 5
    assert not voices.playing


def test_nothing_starts_at_no_volume(bank):
    voices = Voices(bank)
    voices.volume = 0
    voices.update(0, {"cannon": PlayRequest()})
    assert not voices.playing
