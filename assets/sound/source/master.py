"""The last step: every effect is made equally loud, and so is every piece of music."""

import numpy as np

from assets.sound.source import bosses, cards, crowd, impacts, rewards, show, signals, weapons
from assets.sound.source.dsp import Wave, filtered, gate, later, limited, loudness, overall_loudness, times
from assets.sound.source.music.arranger import perform
from assets.sound.source.music.notation import Score
from game.files.sounds import RATE
from game.ui.audio.pieces import MUSIC_PEAK

RECIPES = {
    name: recipe
    for module in (weapons, bosses, cards, impacts, signals, rewards, crowd, show)
    for name, recipe in module.RECIPES.items()
}

EFFECT_LOUDNESS = -13.0  # Of its loudest tenth of a second, which is about as long as the ear takes to judge.
EFFECT_PEAK = 0.8
INAUDIBLE = 0.001  # Of an effect's peak. A tail below this would only hold a channel.
LEAD_IN = 0.004  # Seconds. Vorbis smears an attack backwards, so without it a file would start with a step.
MUSIC_LOUDNESS = -21.0
WARNINGS_BAND = (500, 4000)  # Hertz.
ROOM_FOR_WARNINGS = 0.25  # The share of that band that is taken out of the music of a fight.
LIMITER_BLOCK = 256  # Samples.
ENCODING_MARGIN = 0.8  # Vorbis moves the peaks a little.


def effect(name: str, held: bool) -> Wave:
    wave = RECIPES[name]()
    if not held:
        wave = wave[: np.flatnonzero(np.abs(wave) > np.abs(wave).max() * INAUDIBLE)[-1]]
        seconds = len(wave) / RATE
        wave = later(LEAD_IN, filtered(wave, 35, 12_000) * gate(times(seconds), 0.001, seconds / 5))
    gain = 10 ** ((EFFECT_LOUDNESS - loudness(wave, window=0.1).max()) / 20)
    return limited(wave * gain, EFFECT_PEAK)


def layers(score: Score) -> Wave:
    """Returns a stereo wave for each layer. The loudness is set with all of them playing."""
    waves = perform(score)
    waves *= 10 ** ((MUSIC_LOUDNESS - overall_loudness(waves.sum(axis=0))) / 20)
    for wave in waves if len(waves) > 1 else ():  # Only the pieces that follow a fight have layers.
        round_again = np.concatenate([wave[:, -RATE:], wave], axis=1)  # The filter must have heard the end of the loop.
        wave -= ROOM_FOR_WARNINGS * filtered(round_again, *WARNINGS_BAND)[:, -wave.shape[1] :]
    waves *= _limiter(waves, MUSIC_PEAK * ENCODING_MARGIN)
    return waves


def _limiter(waves: Wave, peak: float) -> Wave:
    """Returns a gain for each sample that keeps a loop under `peak`, however many of its layers play.

    The gain dips smoothly. Rounding off the peaks would leave a crackle in the layers that did not cause them.
    """
    starts = np.arange(0, waves.shape[-1], LIMITER_BLOCK)
    mix, heights = np.zeros(waves.shape[1:]), np.full(len(starts), peak)
    for wave in waves:
        mix += wave
        heights = np.maximum(heights, np.maximum.reduceat(np.abs(mix).max(axis=0), starts))
    lowest = np.min([np.roll(peak / heights, shift) for shift in range(-4, 5)], axis=0)
    smooth = np.mean([np.roll(lowest, shift) for shift in range(-3, 4)], axis=0)
    return np.asarray(np.interp(np.arange(waves.shape[-1]), starts, smooth, period=waves.shape[-1]))
