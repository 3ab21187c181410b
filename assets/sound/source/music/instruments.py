"""The instruments. Each turns a pitch and a length into one note, which may ring on past that length."""

from collections.abc import Callable
from functools import cache

import numpy as np

from assets.sound.source.dsp import (
    Curve,
    Wave,
    decay,
    filtered,
    fm,
    formants,
    gate,
    glide,
    hiss,
    layer,
    ring,
    saw,
    sine,
    square,
    swept,
    times,
)
from assets.sound.source.parts import crack

Instrument = Callable[[float, float], Wave]


@cache
def pad(pitch: float, seconds: float) -> Wave:
    """Three detuned saws for each ear."""
    t = times(seconds + 0.45)
    ears = [
        layer(*(saw(t, pitch * 2 ** (cent / 1200), (pitch * cent) % 1) for cent in cents))
        for cents in ((-9, 1, 6), (-5, -1, 10))
    ]
    return filtered(np.stack(ears), 150, 1500) * gate(t, 0.3, 0.6)


@cache
def bass(pitch: float, seconds: float) -> Wave:
    t = times(seconds)
    bite = swept(saw(t, pitch, 0.5), glide(t, 1500, 330, 0.07), 1.4)
    return (bite + 0.55 * sine(t, pitch)) * glide(t, 1, 0.6, 0.15) * gate(t, 0.004, 0.03)


@cache
def soft_bass(pitch: float, seconds: float) -> Wave:
    t = times(seconds)
    return fm(t, pitch, 1, glide(t, 1.5, 0.8, 0.2)) * glide(t, 1, 0.5, 0.5) * gate(t, 0.012, 0.09)


@cache
def growl(pitch: float, seconds: float) -> Wave:
    t = times(seconds)
    driven = np.tanh(2 * (saw(t, pitch, 0.5) + 0.6 * square(t, pitch * 2.01)))
    return (swept(driven, glide(t, 2200, 450, 0.06), 1.6) + 0.6 * sine(t, pitch)) * gate(t, 0.003, 0.025)


@cache
def pluck(pitch: float, seconds: float) -> Wave:
    t = times(seconds + 0.2)
    string = saw(t, pitch) + 0.5 * square(t, pitch * 1.004)
    return swept(string, glide(t, 4200, pitch * 1.2, 0.05), 1.3) * decay(t, 0.11) * gate(t, 0.002, 0.08)


@cache
def keys(pitch: float, seconds: float) -> Wave:
    """An electric piano: a warm body, and a short bright tine."""
    t = times(seconds + 0.5)
    body = fm(t, pitch, 1, glide(t, 1.7, 0.4, 0.25)) * decay(t, 0.7)
    return (body + 0.12 * sine(t, pitch * 7) * decay(t, 0.04)) * gate(t, 0.003, 0.5)


@cache
def bell(pitch: float, seconds: float) -> Wave:
    t = times(seconds + 0.8)
    tone = fm(t, pitch, 4, 0.9 * decay(t, 0.15)) + 0.25 * sine(t, pitch * 2.003) * decay(t, 0.4)
    return tone * decay(t, 0.6) * gate(t, 0.003, 0.8)


def _sung(t: Wave, pitch: float) -> Wave:
    """As a singer does, scoop up to the note, and add vibrato only if it lasts."""
    return pitch * glide(t, 0.985, 1, 0.02) * (1 + 0.006 * np.clip((t - 0.2) / 0.35, 0, 1) * sine(t, 5.4))


@cache
def lead(pitch: float, seconds: float) -> Wave:
    t = times(seconds + 0.06)
    sung = _sung(t, pitch)
    tone = saw(t, sung) + 0.5 * saw(t, sung * 1.005, 0.3) + 0.35 * square(t, sung / 2)
    return swept(tone, glide(t, 3800, 1900, 0.2), 0.9) * glide(t, 1, 0.7, 0.2) * gate(t, 0.012, 0.11)


@cache
def flute(pitch: float, seconds: float) -> Wave:
    t = times(seconds + 0.08)
    tone = fm(t, _sung(t, pitch), 2, glide(t, 0.9, 0.45, 0.15)) + 0.06 * hiss(t, 1500, 4000) * decay(t, 0.1)
    return tone * gate(t, 0.035, 0.16)


def _string(t: Wave, pitch: Curve, place: float, seconds: float) -> Wave:
    """A string plucked at a share of its length. The higher a harmonic is, the sooner it dies."""
    harmonics = range(1, min(18, int(7000 / np.max(pitch))))
    return layer(*(np.sin(np.pi * n * place) / n * sine(t, pitch * n) * decay(t, seconds / n**0.7) for n in harmonics))


@cache
def twang(pitch: float, seconds: float) -> Wave:
    """A steel string that is slid up to its note, through a small amplifier that is turned up too far."""
    t = times(seconds + 0.12)
    string = _string(t, _sung(t, pitch) * glide(t, 0.96, 1, 0.025), 0.13, 0.9)
    return filtered(np.tanh(3 * string), 180, 2800) * gate(t, 0.003, 0.12)


@cache
def power_chord(pitch: float, seconds: float) -> Wave:
    """A root and its fifth, distorted, and played once for each ear. A short one is damped with the palm."""
    t = times(seconds + 0.03)
    rings = 0.07 if seconds < 0.16 else 1.2
    takes = [
        _string(t, pitch * out, 0.11, rings) + _string(t, pitch * 1.5 / out, 0.17, rings) for out in (0.998, 1.002)
    ]
    return filtered(filtered(np.tanh(7 * np.stack(takes)), 110, 2600), below=4000) * gate(t, 0.003, 0.04)


@cache
def guitar(pitch: float, seconds: float) -> Wave:
    """A nylon string, with the click of a fingernail."""
    t = times(seconds + 0.3)
    return layer(_string(t, pitch, 0.19, 0.55) * gate(t, 0.002, 0.25), 0.08 * crack(1200, 4000, 0.004))


@cache
def harp(pitch: float, seconds: float) -> Wave:
    t = times(seconds + 0.8)
    return _string(t, pitch, 0.42, 0.5) * gate(t, 0.003, 0.5)


@cache
def harmonica(pitch: float, seconds: float) -> Wave:
    t = times(seconds + 0.05)
    sung = _sung(t, pitch)
    reed = saw(t, sung) - saw(t, sung, 0.3) + 0.06 * hiss(t, 1000, 3000)
    return filtered(reed, 450, 2200) * (1 + 0.15 * sine(t, 6)) * gate(t, 0.04, 0.1)


@cache
def organ(pitch: float, seconds: float) -> Wave:
    """A pipe for each of five harmonics. The ears are a little out of tune with each other, as in a large hall."""
    t = times(seconds + 0.08)
    pipes = ((1, 1.0), (2, 0.6), (3, 0.2), (4, 0.12), (6, 0.04))
    ears = [layer(*(level * sine(t, pitch * n + beat) for n, level in pipes)) for beat in (-0.7, 0.7)]
    return np.stack(ears) * gate(t, 0.02, 0.1)


@cache
def sub(pitch: float, seconds: float) -> Wave:
    """A round bass, driven just enough that small speakers have harmonics to play."""
    t = times(seconds)
    return np.tanh(2 * (sine(t, pitch) + 0.3 * sine(t, 2 * pitch)) * glide(t, 1, 0.55, 0.3)) * gate(t, 0.01, 0.05)


@cache
def acid(pitch: float, seconds: float) -> Wave:
    """A bass whose filter rings as it closes. A longer note opens it further."""
    t = times(seconds)
    squelch = swept(saw(t, pitch), glide(t, min(900 + 5000 * seconds, 2400), 220, 0.07), 5)
    return (np.tanh(squelch) + 0.6 * sine(t, pitch)) * gate(t, 0.003, 0.025)


@cache
def marimba(pitch: float, seconds: float) -> Wave:
    t = times(0.7)
    bar = sine(t, pitch) * decay(t, 0.15) + 0.35 * sine(t, pitch * 4) * decay(t, 0.03)
    return bar * gate(t, 0.002, 0.2)


@cache
def glass(pitch: float, seconds: float) -> Wave:
    """A rubbed glass: nearly pure, slow to speak, and wavering as if heard through water."""
    t = times(seconds + 0.6)
    ears = [fm(t, pitch * (1 + 0.003 * sine(t, rate)), 2, 0.5 + 0.3 * sine(t, rate / 2)) for rate in (0.9, 1.3)]
    return np.stack(ears) * gate(t, 0.45, 0.8)


@cache
def theremin(pitch: float, seconds: float) -> Wave:
    t = times(seconds + 0.15)
    return fm(t, _sung(t, pitch) * glide(t, 0.95, 1, 0.035), 1, 0.8) * gate(t, 0.04, 0.2)


def _ensemble(t: Wave, pitch: float, cents: float, vibrato: float) -> Wave:
    """Three players for each ear, none quite in tune or in step with another."""
    players = [
        saw(t, pitch * 2 ** (cents * (n - 2.5) / 3000) * (1 + vibrato * sine(t, 4.6 + 0.27 * n)), n * n * 0.37)
        for n in range(6)
    ]
    return np.stack([layer(*players[0::2]), layer(*players[1::2])])


@cache
def supersaw(pitch: float, seconds: float) -> Wave:
    t = times(seconds + 0.08)
    return filtered(_ensemble(t, pitch, 17, 0), 200, 3200) * glide(t, 1, 0.65, 0.12) * gate(t, 0.005, 0.1)


@cache
def strings(pitch: float, seconds: float) -> Wave:
    """A short note is bounced off the string, and a long one swells."""
    t = times(seconds + min(seconds, 0.35))
    bow = gate(t, min(seconds / 8, 0.25), min(seconds * 1.4, 0.45))
    return filtered(_ensemble(t, pitch, 8, 0.003), 180, 2400) * bow


@cache
def choir(pitch: float, seconds: float) -> Wave:
    t = times(seconds + 0.35)
    return formants(_ensemble(t, pitch, 11, 0.006), "ah") * gate(t, min(seconds / 3, 0.3), 0.45)


def _blown(pitch: float, seconds: float, brightness: float) -> Wave:
    """Brass grows brighter as it grows louder."""
    t = times(seconds + 0.07)
    breath = gate(t, 0.04, 0.12) * glide(t, 1, 0.75, 0.2)
    sung = _sung(t, pitch)
    return swept(saw(t, sung) + 0.4 * saw(t, sung * 1.003, 0.2), pitch + brightness * breath**2, 1.1) * breath


@cache
def trumpet(pitch: float, seconds: float) -> Wave:
    return _blown(pitch, seconds, 3400)


@cache
def horn(pitch: float, seconds: float) -> Wave:
    return _blown(pitch, seconds, 1100)


@cache
def timpani(pitch: float, seconds: float) -> Wave:
    t = times(1.2)
    skin = ring(t, (pitch, pitch * 1.5, pitch * 1.98, pitch * 2.44), 0.35) * gate(t, 0.002, 0.4)
    return layer(skin, 0.4 * crack(80, 700, 0.025))
