"""Oscillators, envelopes, filters and a room. A `Wave` is mono samples, or a row each for left and right."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from game.files.sounds import RATE

Wave = NDArray[np.float64]
Curve = Wave | float  # A value that may change from sample to sample.

ROOM_DELAY = 0.015  # Seconds until the first reflection.
# The pitches at which a mouth resonates for each vowel, and how strongly.
VOWELS = {
    "ah": ((730, 1.0), (1150, 0.6), (2700, 0.2)),
    "eh": ((550, 1.0), (1750, 0.45), (2550, 0.2)),
    "oh": ((480, 1.0), (820, 0.6), (2600, 0.06)),
    "oo": ((330, 1.0), (750, 0.35), (2400, 0.03)),
}
SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}


def semitone(note: str) -> int:
    """How far above C0 a note is, given a name such as "A4", "Bb2" or "C#5"."""
    return SEMITONES[note[0]] + {"": 0, "#": 1, "b": -1}[note[1:-1]] + 12 * int(note[-1])


def hertz(note: str | int) -> float:
    """The pitch of a note, given its name or its semitone."""
    return 440 * math.pow(2, ((semitone(note) if isinstance(note, str) else note) - 57) / 12)


def count(seconds: float) -> int:
    return round(seconds * RATE)


def times(seconds: float) -> Wave:
    """The time of each sample: the `t` that the other functions take."""
    return np.arange(count(seconds), dtype=np.float64) / RATE


def decay(t: Wave, seconds: float) -> Wave:
    return np.exp(-t / seconds)


def glide(t: Wave, start: float, end: float, seconds: float) -> Wave:
    """Fast at first, then settling."""
    return end + (start - end) * decay(t, seconds)


def climb(t: Wave, start: float, end: float) -> Wave:
    """By equal ratios, over the whole of `t`."""
    return np.geomspace(start, end, len(t), dtype=np.float64)


def gate(t: Wave, attack: float, release: float) -> Wave:
    """0 at both ends and 1 between, with rounded corners, since a sharp one clicks."""
    ramp = np.clip(np.minimum(t / attack, (t[-1] - t) / release), 0, 1)
    return np.asarray(np.sin(ramp * np.pi / 2) ** 2)


def _turns(t: Wave, pitch: Curve) -> Wave:
    return np.cumsum(np.broadcast_to(pitch, t.shape), dtype=np.float64) / RATE


def sine(t: Wave, pitch: Curve) -> Wave:
    return np.sin(2 * np.pi * _turns(t, pitch))


def fm(t: Wave, pitch: Curve, ratio: float, depth: Curve) -> Wave:
    """A sine bent by another. Whole ratios sound like reeds and keys, the rest like metal."""
    return np.sin(2 * np.pi * _turns(t, pitch) + depth * sine(t, pitch * ratio))


def saw(t: Wave, pitch: Curve, start: float = 0.0) -> Wave:
    """Each jump is rounded over two samples (PolyBLEP), or high notes would alias."""
    turn = (_turns(t, pitch) + start) % 1
    step = pitch / RATE
    after, before = np.maximum(0, 1 - turn / step), np.maximum(0, 1 - (1 - turn) / step)
    return np.asarray(2 * turn - 1 + after**2 - before**2)


def square(t: Wave, pitch: Curve) -> Wave:
    return saw(t, pitch) - saw(t, pitch, 0.5)


def noise(t: Wave, seed: int = 0) -> Wave:
    return np.random.default_rng([seed, len(t)]).uniform(-1, 1, len(t))


def ring(t: Wave, pitches: tuple[float, ...], seconds: float) -> Wave:
    """A struck object: its higher modes are weaker and die sooner."""
    return layer(*(sine(t, pitch) * decay(t, seconds / (1 + n / 2)) / (1 + n / 2) for n, pitch in enumerate(pitches)))


def swept(wave: Wave, cutoff: Curve, resonance: float = 0.7, band: bool = False) -> Wave:
    """A low-pass or band-pass whose cutoff may move: Andrew Simper's state-variable filter."""
    tangents = np.tan(np.pi * np.broadcast_to(cutoff, wave.shape) / RATE)
    out = []
    first = second = 0.0
    for sample, g in zip(wave.tolist(), tangents.tolist(), strict=True):
        middle = (first + g * (sample - second)) / (1 + g * (g + 1 / resonance))
        low = second + g * middle
        first, second = 2 * middle - first, 2 * low - second
        out.append(middle / resonance if band else low)
    return np.array(out)


def _padded_size(length: int) -> int:
    return 1 << length.bit_length()  # The FFT is quickest at powers of two.


@lru_cache(maxsize=16)
def _response(size: int, above: float, below: float) -> NDArray[np.complex128]:
    s = 1j * np.fft.rfftfreq(size, 1 / RATE) + 1e-9
    high, low = above / s, s * (1 / below)
    return np.asarray(1 / ((high**2 + math.sqrt(2) * high + 1) * (low**2 + math.sqrt(2) * low + 1)))


def filtered(wave: Wave, above: float = 0.0, below: float = math.inf) -> Wave:
    """Keeps what is above one frequency and below another. Fixed, and far quicker than `swept`."""
    size = _padded_size(wave.shape[-1] + count(0.1))
    return np.fft.irfft(np.fft.rfft(wave, size) * _response(size, above, below))[..., : wave.shape[-1]]


def formants(wave: Wave, vowel: str) -> Wave:
    """Shapes a buzz or a hiss as a mouth does that says one of the `VOWELS`."""
    size = _padded_size(wave.shape[-1] + count(0.1))
    s = 1j * np.fft.rfftfreq(size, 1 / RATE) + 1e-9
    response = sum(level / (1 + 5 * (s / pitch + pitch / s)) for pitch, level in VOWELS[vowel])
    return np.fft.irfft(np.fft.rfft(wave, size) * response)[..., : wave.shape[-1]]


def hiss(t: Wave, above: float, below: float, seed: int = 0) -> Wave:
    """A band of noise, as strong as a sine whatever its width."""
    band = filtered(filtered(noise(t, seed), above, below), below=below * 1.5)
    return band * (0.5 / float(band.std()))


def later(seconds: float, wave: Wave) -> Wave:
    return np.concatenate([np.zeros((*wave.shape[:-1], count(seconds))), wave], axis=-1)


def layer(*waves: Wave) -> Wave:
    """The sum, as long as the longest."""
    total = np.zeros(max(waves, key=lambda wave: wave.shape[-1]).shape)
    for wave in waves:
        total[..., : wave.shape[-1]] += wave
    return total


def panned(wave: Wave, pan: float = 0.0) -> Wave:
    angle = (pan + 1) * math.pi / 4
    return np.stack([wave * math.cos(angle), wave * math.sin(angle)])


@lru_cache(maxsize=2)
def _room_response(seconds: float, ears: int, size: int) -> NDArray[np.complex128]:
    t = times(seconds)
    tails = []
    for seed in range(ears):  # Each ear gets its own noise, which is what makes it wide.
        tail = (
            hiss(t, 250, 2200, seed) * decay(t, seconds / 6.9) + hiss(t, 2200, 7000, seed) * decay(t, seconds / 14) / 2
        )
        tail = later(ROOM_DELAY, tail * gate(t, 0.01, 0.05))
        tails.append(tail / np.linalg.norm(tail) / 2.5)
    return np.fft.rfft(tails, size)


def room(wave: Wave, seconds: float) -> Wave:
    """Only the reverberation, about as strong as the sound. It falls by 60 dB in `seconds`, the treble sooner."""
    length = wave.shape[-1] + count(ROOM_DELAY) + count(seconds)
    size = _padded_size(length)
    echoes = np.fft.irfft(np.fft.rfft(wave, size) * _room_response(seconds, wave.ndim, size))[..., :length]
    return echoes if wave.ndim == 2 else echoes[0]


def loudness(wave: Wave, window: float = 0.4) -> Wave:
    """Decibels in overlapping windows. Close to LUFS: the bass counts for less and the treble for more."""
    rows = np.atleast_2d(wave)
    weighted = filtered(rows, above=55) ** 2 + 1.5 * filtered(rows, above=1700) ** 2
    size = count(window)
    energy = np.cumsum(np.pad(weighted.sum(axis=0), (1, max(0, size - rows.shape[1]))))
    power = (energy[size:] - energy[:-size])[:: size // 4] / size
    return np.asarray(10 * np.log10(np.maximum(power, 1e-12)) - 0.7)


def overall_loudness(wave: Wave) -> float:
    """Like `loudness`, for a whole wave in which rests do not count. It filters short frames, which is far quicker."""
    rows, size = np.atleast_2d(wave), 4096
    frames = np.pad(rows, ((0, 0), (0, -rows.shape[1] % size))).reshape(len(rows), -1, size)
    weights = np.abs(_response(size, 55, math.inf)) ** 2 + 1.5 * np.abs(_response(size, 1700, math.inf)) ** 2
    spectra = np.fft.rfft(frames)
    power = np.convolve(((spectra.real**2 + spectra.imag**2) * weights).sum(axis=(0, 2)) * 2 / size**2, [0.25] * 4)
    return 10 * math.log10(power[power >= power.mean() / 10].mean()) - 0.7


def limited(wave: Wave, peak: float) -> Wave:
    """Rounds off what comes near `peak`, and leaves the rest alone."""
    knee = peak * 0.6
    rounded = knee + (peak - knee) * np.tanh((np.abs(wave) - knee) / (peak - knee))
    return np.where(np.abs(wave) > knee, np.sign(wave) * rounded, wave)
