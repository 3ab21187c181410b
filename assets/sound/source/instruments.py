"""The band. An instrument turns a pitch and a length into one note; a drum is one stroke."""

from collections.abc import Callable
from functools import cache

import numpy as np

from assets.sound.source.dsp import (
    Wave,
    decay,
    filtered,
    fm,
    gate,
    glide,
    hiss,
    later,
    layer,
    saw,
    sine,
    square,
    swept,
    times,
)
from assets.sound.source.parts import crack, repeated, thump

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


def kick() -> Wave:
    return layer(thump(165, 49, 0.06), 0.1 * crack(1500, 5000, 0.004))


def snare() -> Wave:
    clap = repeated(crack(900, 2600, 0.005), 3, 0.009)
    return layer(0.7 * thump(260, 185, 0.025), 0.5 * clap, later(0.004, 0.7 * crack(1100, 6500, 0.05)))


def rim() -> Wave:
    return layer(thump(900, 440, 0.008), 0.5 * crack(1400, 3600, 0.01))


def hat() -> Wave:
    return crack(7000, 11_000, 0.014)


def open_hat() -> Wave:
    return crack(6000, 10_000, 0.06)


def tom() -> Wave:
    return layer(thump(200, 110, 0.07), 0.2 * crack(300, 1800, 0.02))


def cymbal() -> Wave:
    return crack(3500, 9000, 0.45)
