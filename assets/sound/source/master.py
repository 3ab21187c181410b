"""The last step: every effect is made equally loud, and so is every track."""

import numpy as np

from assets.sound.source import bosses, cards, impacts, rewards, signals, weapons
from assets.sound.source.arranger import Score, perform
from assets.sound.source.dsp import Wave, filtered, gate, later, limited, loudness, overall_loudness, times
from game.ui.audio.bank import RATE
from game.ui.audio.player import MUSIC_PEAK

RECIPES = weapons.RECIPES | bosses.RECIPES | cards.RECIPES | impacts.RECIPES | signals.RECIPES | rewards.RECIPES

EFFECT_LOUDNESS = -13.0  # Of its loudest tenth of a second, which is about as long as the ear takes to judge.
EFFECT_PEAK = 0.8
INAUDIBLE = 0.001  # Of an effect's peak. A tail below this would only hold a channel.
LEAD_IN = 0.004  # Seconds. Vorbis smears an attack backwards, so without it a file would start with a step.
MUSIC_LOUDNESS = -21.0
ENCODING_MARGIN = 0.87  # Vorbis moves the peaks a little.


def effect(name: str, held: bool) -> Wave:
    wave = RECIPES[name]()
    if not held:
        wave = wave[: np.flatnonzero(np.abs(wave) > np.abs(wave).max() * INAUDIBLE)[-1]]
        seconds = len(wave) / RATE
        wave = later(LEAD_IN, filtered(wave, 35, 12_000) * gate(times(seconds), 0.001, seconds / 5))
    gain = 10 ** ((EFFECT_LOUDNESS - loudness(wave, window=0.1).max()) / 20)
    return limited(wave * gain, EFFECT_PEAK)


def track(score: Score) -> Wave:
    wave = perform(score)
    wave *= 10 ** ((MUSIC_LOUDNESS - overall_loudness(wave)) / 20)
    return limited(wave, MUSIC_PEAK * ENCODING_MARGIN)
