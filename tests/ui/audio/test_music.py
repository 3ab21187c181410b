"""The music's timing. Each layer of the pieces here is a steady level, so the tape shows which of them are playing."""

import random

import numpy as np
import pytest
import soundfile

from game.files.sounds import RATE
from game.ui.audio import music as mixing
from game.ui.audio import tape as taping
from game.ui.audio.music import ATTACK, CUT, TOO_LATE, Band, Music
from game.ui.audio.pieces import PHRASE, Piece
from game.ui.audio.player import SOUND

BEAT = RATE // 5
BAR = 2 * BEAT
PIECES = {"act": Piece(300, beats=2, layers=3, resumes=True), "boss": Piece(200, beats=2)}
LEVELS = {"act": (0.01, 0.02, 0.04), "boss": (0.3,)}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """The left ear of each layer is its level, and the right ear rises from 0 to that level over the loop."""
    folder = tmp_path_factory.mktemp("music")
    for name, piece in PIECES.items():
        (folder / name).mkdir()
        rising = np.linspace(0, 1, round(2 * PHRASE * piece.bar), endpoint=False)
        for layer, level in enumerate(LEVELS[name], 1):
            wave = level * np.stack([np.ones_like(rising), rising], axis=1)
            soundfile.write(folder / name / f"{layer}.ogg", wave, RATE, format="WAV", subtype="FLOAT")
    return folder


class Device:
    """Plays a real tape as fast as it is asked to, and keeps what it heard."""

    def __init__(self, folder):
        self.tape = taping.Tape(taping.pygame.mixer.Channel(0), SOUND / "music" / "silence.ogg")
        self.tape.playhead = lambda: self.place
        self.music = Music(folder, self.tape)
        self.place = 0
        self._heard = []

    def play(self, band, seconds, frame=1 / 30):
        """Returns the place at which the band was asked for."""
        self.music.wanted, asked = band, self.place
        while self.place < asked + seconds * RATE:
            self.music.update()
            self.music._decoding.finish()  # A real frame leaves the thread ample time.
            places = self.place + np.arange(round(frame * RATE))
            self._heard.append(self.tape._samples[places % taping.LENGTH] / 32767)
            self.place += len(places)
        return asked

    @property
    def heard(self):
        return np.concatenate(self._heard).T

    def reaches(self, level, after):
        return after + int(np.argmax(np.abs(self.heard[0, after:] - level) < 4e-5))


@pytest.fixture
def device(mixer, folder, monkeypatch):
    monkeypatch.setattr(mixing, "PIECES", PIECES)
    device = Device(folder)
    yield device
    device.music.close()


@pytest.mark.parametrize("after", [0.5, 0.7, 0.93])
def test_a_layer_comes_in_on_the_next_bar_line_and_is_gone_by_a_beat(device, after):
    origin = device.reaches(0.01, device.play(Band("act"), after))
    asked = device.play(Band("act", 3), 1.27)
    entered = device.reaches(0.07, asked)
    assert (entered - origin + 2) % BAR < 4
    assert entered - asked < BAR + TOO_LATE + ATTACK
    asked = device.play(Band("act", 2), 1)
    gone = device.reaches(0.03, asked)
    assert (gone - origin + 2 * ATTACK) % BEAT < 2 * ATTACK
    assert gone - asked < 2 * BEAT + TOO_LATE


def test_the_next_piece_starts_on_a_beat_of_the_last_and_never_sounds_with_it(device):
    origin = device.reaches(0.01, device.play(Band("act"), 0.91))
    entered = device.reaches(0.3, device.play(Band("boss"), 1))
    assert (entered - origin + 2) % BEAT < 4
    assert device.heard[0, entered - ATTACK - CUT - 2] > 0.0099
    assert device.heard[0, entered - ATTACK] < 0.002


def test_layers_keep_together_through_slow_frames_changes_of_mind_and_the_end_of_the_loop(device):
    chance = random.Random(1)
    origin = device.reaches(0.01, device.play(Band("act"), 1))
    while device.place < 1.2 * taping.LENGTH:
        device.play(Band("act", chance.randint(1, 3)), chance.uniform(0.02, 0.6), frame=chance.choice((0.02, 0.15)))
    level, rise = device.heard[:, origin:]
    assert (level.min(), level.max()) == pytest.approx((0.01, 0.07), abs=1e-4)  # No gap, and no layer twice.
    assert np.abs(np.diff(level)).max() < 0.07 / ATTACK + 1e-4  # No click.
    loop = 2 * PHRASE * BAR
    astray = np.abs(rise - level * (np.arange(len(level)) % loop) / loop) > 1e-4
    assert astray.sum() < 5  # The origin is only known to a sample or so, which shows where the loop turns.


def test_a_change_that_is_called_off_in_time_is_never_heard(device):
    device.play(Band("act", 2), 1.1)
    asked = device.play(Band("boss"), 0.01, frame=0.01)
    device.play(Band("act", 2), 1)
    assert device.heard[0, asked:] == pytest.approx(0.03, abs=1e-4)


def test_the_music_outlasts_a_long_frame_and_falls_silent_in_a_hang(device):
    device.play(Band("act"), 3)
    asked = device.play(Band("act"), 1, frame=1.8)
    assert device.heard[0, asked:].min() > 0.009
    device.play(Band("act"), 14)
    hung = device.play(Band("act"), 1, frame=8)
    assert not device.heard[:, hung + 3 * RATE :].any()
    back = device.play(Band("act"), 0.5)
    assert device.heard[0, back:].min() > 0.009


def test_an_act_goes_on_from_its_phrase_and_a_boss_starts_again(device):
    device.play(Band("act"), 4.5)
    device.play(Band("boss"), 5.5)
    act = device.reaches(0.01, device.play(Band("act"), 1) + TOO_LATE + CUT + ATTACK)
    boss = device.reaches(0.3, device.play(Band("boss"), 1))
    assert device.heard[1, [act + 5 * CUT, boss]] == pytest.approx([0.01 * (0.5 + 5 * CUT / 16 / BAR), 0], abs=5e-4)


def test_a_change_is_heard_in_time_even_if_the_thread_never_runs(device, monkeypatch):
    monkeypatch.setattr(device.music._decoding, "start", lambda work: None)
    origin = device.reaches(0.01, device.play(Band("act"), 0.91))
    entered = device.reaches(0.3, device.play(Band("boss"), 1))
    assert (entered - origin + 2) % BEAT < 4
    assert device.heard[0, entered + ATTACK :].min() > 0.29
