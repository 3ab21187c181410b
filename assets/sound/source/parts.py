"""Small sounds from which the effects and the drums are layered. Each ends in silence."""

import numpy as np

from assets.sound.source.dsp import Wave, decay, fm, gate, glide, hertz, hiss, later, layer, ring, sine, times


def fading(t: Wave, seconds: float) -> Wave:
    return decay(t, seconds) * gate(t, 0.0007, seconds)


def thump(start: float, end: float, seconds: float) -> Wave:
    """Weight. It is overdriven a little, so that small speakers still have harmonics to play."""
    t = times(seconds * 6)
    return np.tanh(1.8 * sine(t, glide(t, start, end, seconds / 2)) * fading(t, seconds))


def crack(above: float, below: float, seconds: float) -> Wave:
    t = times(seconds * 6)
    return hiss(t, above, below) * fading(t, seconds)


def debris(seconds: float, pieces: int, low: float, high: float) -> Wave:
    """Bits of metal that fall, the later ones more softly."""
    random = np.random.default_rng(pieces)
    t = times(0.12)
    bits = []
    for share in np.sort(random.uniform(0, 1, pieces)) * (np.arange(pieces) > 0):
        pitch = random.uniform(low, high)
        bit = ring(t, (pitch, pitch * 1.53), 0.018) * gate(t, 0.0007, 0.03)
        bits.append(later(share * seconds, bit * (1 - 0.8 * share)))
    return layer(*bits)


def beep(note: str, seconds: float) -> Wave:
    t = times(seconds)
    return fm(t, hertz(note), 2, 0.5) * gate(t, 0.003, seconds / 2)


def chime(note: str, seconds: float, ratio: float = 2.0) -> Wave:
    t = times(seconds)
    return (
        fm(t, hertz(note), ratio, 1.4 * decay(t, seconds / 7)) * decay(t, seconds / 4.5) * gate(t, 0.002, seconds / 4)
    )


def chimes(notes: str, step: float, seconds: float, ratio: float = 2.0) -> Wave:
    return layer(*(later(step * n, chime(note, seconds, ratio)) for n, note in enumerate(notes.split())))


def repeated(wave: Wave, copies: int, step: float) -> Wave:
    return layer(*(later(step * n, wave) for n in range(copies)))
