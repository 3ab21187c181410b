"""The crowd. It is many voices, each a buzz with a pitch and a vowel of its own, heard across a large room."""

from collections.abc import Callable, Sequence

import numpy as np

from assets.sound.source.dsp import (
    VOWELS,
    Wave,
    count,
    filtered,
    formants,
    gate,
    later,
    layer,
    noise,
    room,
    saw,
    sine,
    times,
)
from assets.sound.source.parts import crack

Shape = Sequence[tuple[float, float]]  # Values at moments in seconds, between which a curve runs straight.


def _curve(t: Wave, shape: Shape) -> Wave:
    moments, values = zip(*shape, strict=True)
    return np.asarray(np.interp(t, moments, values))


def _far(wave: Wave, seconds: float = 1.0) -> Wave:
    """The stands are distant, so most of what is heard is the room, and little of the treble arrives."""
    return filtered(layer(0.5 * wave, room(wave, seconds)), 160, 3200)


def _together(vowels: str, tune: Shape, swell: Shape, breath: float, spread: float = 0.2) -> Wave:
    """Sixty people start one cry within `spread` seconds. The `tune` is in multiples of each one's own pitch."""
    random, t = np.random.default_rng(len(swell)), times(swell[-1][0] + spread)
    groups = []
    for number, vowel in enumerate(vowels.split()):
        throats = np.zeros(len(t))
        for _ in range(60 // len(vowels.split())):
            own = t - random.uniform(0, spread)
            pitch = random.uniform(110, 270) * _curve(own, tune) * (1 + 0.02 * sine(t, random.uniform(3, 8)))
            throats += saw(t, pitch, random.random()) * _curve(own, swell)
        air = noise(t, number) * _curve(t - spread / 2, swell)
        groups.append(formants(throats / throats.std() + breath * air / air.std(), vowel))
    return _far(layer(*groups))


def _looped(wave: Wave, seconds: float) -> Wave:
    """Adds what sounds after the end to the start, so that the loop has no seam."""
    return np.asarray(np.pad(wave, (0, -len(wave) % count(seconds))).reshape(-1, count(seconds)).sum(axis=0))


def _babble(seconds: float, syllables: int, lengths: tuple[float, float], pitches: tuple[float, float]) -> Wave:
    """A loop of syllables that begin evenly, so that nothing in it stands out and betrays the repeat."""
    random = np.random.default_rng(syllables)
    spoken = {vowel: np.zeros(count(seconds + lengths[1] + 0.1)) for vowel in VOWELS}
    for number in range(syllables):
        t = times(random.uniform(*lengths))
        pitch = random.uniform(*pitches) * np.geomspace(1, random.uniform(0.8, 1.2), len(t), dtype=np.float64)
        voice = (saw(t, pitch) + 0.8 * noise(t, number)) * gate(t, t[-1] / 4, t[-1] / 2) * random.uniform(0.4, 1)
        spoken[list(VOWELS)[number % len(VOWELS)]][count(seconds * number / syllables) :][: len(t)] += voice
    return _looped(_far(layer(*(formants(wave, vowel) for vowel, wave in spoken.items()))), seconds)


def _clapping(seconds: float, claps: int) -> Wave:
    """Hands of several sizes, which all start at once and give up one by one."""
    random, wave = np.random.default_rng(claps), np.zeros(count(seconds + 0.1))
    hands = [crack(pitch, pitch * 2.2, random.uniform(0.003, 0.007)) for pitch in np.geomspace(600, 1900, 60)]
    for number, start in enumerate(random.triangular(0, seconds / 7, seconds, claps)):
        hand = hands[number % len(hands)]
        wave[count(start) :][: len(hand)] += hand * random.uniform(0.2, 1)
    return layer(wave, 0.7 * room(wave, 0.8))


def _whistle(pitch: float) -> Wave:
    t = times(0.55)
    return _far(sine(t, pitch * _curve(t, ((0, 0.7), (0.12, 1), (0.35, 1.03), (0.55, 0.75)))) * gate(t, 0.05, 0.2))


def _level(wave: Wave) -> Wave:
    return wave / float(np.abs(wave).max())


def gasp() -> Wave:
    """A sharp breath in, and an "ooh" as it is let go."""
    breath = _together("ah eh", ((0, 1.5), (0.2, 1.9)), ((0, 0), (0.12, 1), (0.22, 0)), breath=6, spread=0.06)
    ooh = _together("oo oh", ((0, 1.3), (0.25, 1.6), (0.8, 1.1)), ((0, 0), (0.15, 1), (0.4, 0.7), (0.8, 0)), 0.6, 0.12)
    return layer(0.8 * _level(breath), later(0.22, _level(ooh)))


def cheer() -> Wave:
    hey = _together("eh ah", ((0, 1.3), (0.2, 1.8), (0.9, 1.5)), ((0, 0), (0.08, 1), (0.4, 0.7), (1.0, 0)), 0.8, 0.12)
    return layer(_level(hey), later(0.15, 0.5 * _level(_clapping(1.3, 130))))


def roar() -> Wave:
    swell = ((0, 0), (0.2, 1), (1.1, 0.9), (1.7, 0.45), (2.5, 0))
    voices = _together("ah oh eh", ((0, 1.2), (0.4, 2.0), (1.4, 1.9), (2.5, 1.4)), swell, 1.3)
    whistles = layer(later(0.6, _level(_whistle(2100))), later(1.2, _level(_whistle(2500))))
    return layer(_level(voices), 0.1 * whistles, later(0.7, 0.35 * _level(_clapping(2.0, 260))))


def groan() -> Wave:
    return _together("oh ah", ((0, 1.5), (0.3, 1.35), (1.4, 0.8)), ((0, 0), (0.2, 1), (0.7, 0.7), (1.4, 0)), 0.4)


RECIPES: dict[str, Callable[[], Wave]] = {
    # Their lengths differ, so that the two together do not repeat for a long time.
    "murmur": lambda: _babble(5.9, 520, (0.09, 0.3), (95, 230)),
    "clamor": lambda: _babble(4.3, 200, (0.4, 1.1), (210, 470)),
    "gasp": gasp,
    "cheer": cheer,
    "roar": roar,
    "groan": groan,
    "applause": lambda: layer(_level(_clapping(3.6, 900)), later(0.5, 0.08 * _level(_whistle(2300)))),
}
