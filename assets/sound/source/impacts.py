"""Hits, breaks and explosions. Plates ring and cores crunch; a player's own are lower and longer than an enemy's."""

from collections.abc import Callable

import numpy as np

from assets.sound.source.dsp import (
    Wave,
    climb,
    decay,
    filtered,
    fm,
    gate,
    glide,
    hiss,
    later,
    layer,
    noise,
    ring,
    room,
    saw,
    sine,
    square,
    swept,
    times,
)
from assets.sound.source.parts import crack, debris, fading, thump
from game.ui.effects.particles import BOSS_DEATH_SECONDS


def _clang(pitch: float, seconds: float) -> Wave:
    t = times(seconds * 5)
    modes = ring(t, (pitch, pitch * 1.59, pitch * 2.14, pitch * 2.92, pitch * 4.1), seconds)
    return layer(modes * gate(t, 0.0007, seconds), 0.8 * crack(pitch * 1.5, min(pitch * 7, 10_000), 0.006))


def _crunch(pitch: float, seconds: float) -> Wave:
    t = times(seconds * 5)
    grit = np.tanh(3 * (square(t, glide(t, pitch * 2, pitch, seconds)) * 0.5 + hiss(t, pitch, pitch * 8)))
    return layer(filtered(grit, below=pitch * 16) * fading(t, seconds), 0.8 * thump(pitch * 1.6, pitch * 0.6, seconds))


def _sizzle(above: float, below: float, hum: float) -> Wave:
    t = times(0.17)
    return hiss(t, above, below) * (1 + 0.8 * filtered(saw(t, hum), below=900)) * gate(t, 0.008, 0.11)


def _whine(start: float, end: float, seconds: float) -> Wave:
    t = times(seconds)
    tone = fm(t, glide(t, start, end, seconds / 2.5), 0.04, 1.5) * fading(t, seconds / 3.5)
    return layer(tone, 0.7 * crack(2500, 8000, 0.004))


def _blast(seconds: float, brightness: float, depth: float, seed: int = 0) -> Wave:
    t = times(seconds)
    roar = swept(noise(t, seed), glide(t, brightness, brightness / 22, seconds / 7), 1.1)
    fire = np.tanh(7 * roar * decay(t, seconds / 4)) * decay(t, seconds / 2) * gate(t, 0.001, seconds / 2)
    return layer(fire, 0.7 * thump(depth * 3.5, depth, seconds / 7), 0.4 * crack(1200, 7000, 0.012))


def _power_down(start: float, seconds: float) -> Wave:
    t = times(seconds)
    pitch = climb(t, start, start / 12)
    return swept(saw(t, pitch), pitch * 4, 2) * gate(t, 0.02, seconds * 0.8)


def boss_explosion() -> Wave:
    bursts = [
        later(start, 0.6 * _blast(0.5, 6000, 80 + 9 * n, n)) for n, start in enumerate((0, 0.14, 0.33, 0.45, 0.62))
    ]
    end = layer(_blast(2.4, 7000, 38), 0.2 * debris(1.6, 24, 700, 3000))
    return layer(*bursts, 0.25 * _power_down(700, 1.4), later(BOSS_DEATH_SECONDS, end))


def own_explosion() -> Wave:
    blast = layer(_blast(1.3, 8000, 42), 1.1 * _power_down(1400, 1.3), _clang(310, 0.15))
    return layer(blast, 0.25 * room(blast, 0.9))


def dash() -> Wave:
    t = times(0.3)
    air = swept(noise(t), 500 + 2800 * gate(t, 0.07, 0.23), 2.5, band=True)
    return (4 * air + 0.3 * sine(t, climb(t, 130, 330))) * gate(t, 0.02, 0.25)


def spawn() -> Wave:
    t = times(0.22)
    return fm(t, glide(t, 160, 620, 0.07), 1.5, 3 * decay(t, 0.08)) * gate(t, 0.03, 0.15)


def shield_hit() -> Wave:
    t = times(0.28)
    return (sine(t, glide(t, 500, 990, 0.015)) + 0.6 * sine(t, 1480)) * (1 + 0.6 * sine(t, 38)) * fading(t, 0.06)


def boss_dying() -> Wave:
    """From the killing blow until the hull goes up: a gong, and an engine that runs away."""
    t = times(1.5)
    pitch = climb(t, 90, 900)
    engine = swept(saw(t, pitch), pitch * 2, 2) * (1 + 0.8 * sine(t, climb(t, 6, 22))) * gate(t, 0.6, 0.1)
    return layer(_clang(147, 0.28), thump(180, 40, 0.1), 0.35 * engine)


def woke() -> Wave:
    """A clank on armor, a hatch that snaps shut, and an engine that catches on a sour note."""
    t = times(0.2)
    engine = filtered(saw(t, climb(t, 104, 208)) + saw(t, climb(t, 147, 294)), below=1500) * gate(t, 0.02, 0.06)
    return layer(_clang(208, 0.05), later(0.08, 1.4 * crack(700, 4500, 0.008)), later(0.11, 0.5 * engine))


def scratch() -> Wave:
    t = times(0.09)
    return hiss(t, 3500, 6500) * (1 + 0.9 * sine(t, 170)) * gate(t, 0.02, 0.05)


def stung() -> Wave:
    t = times(0.16)
    return layer(fm(t, glide(t, 1500, 480, 0.04), 0.13, 4) * fading(t, 0.045), 0.8 * thump(260, 120, 0.025))


RECIPES: dict[str, Callable[[], Wave]] = {
    "plate_hit": lambda: _clang(660, 0.02),
    "core_hit": lambda: _crunch(230, 0.035),
    "scorch": lambda: _sizzle(2200, 6000, 120),
    "far_plate_hit": lambda: filtered(_clang(820, 0.02), below=2200),
    "far_core_hit": lambda: filtered(_crunch(170, 0.022), below=900),
    "far_scorch": lambda: _sizzle(1100, 2400, 90),
    "own_plate_hit": lambda: layer(_clang(370, 0.07), 1.3 * thump(210, 85, 0.04)),
    "own_core_hit": lambda: layer(_crunch(105, 0.075), 0.45 * _power_down(1500, 0.3)),
    "own_scorch": lambda: layer(_sizzle(400, 2600, 55), 0.7 * _crunch(140, 0.03)),
    "plate_break": lambda: layer(crack(1800, 7000, 0.025), 0.6 * _clang(930, 0.05), 0.8 * debris(0.3, 10, 1700, 4200)),
    "own_plate_break": lambda: layer(
        crack(700, 5000, 0.05), _clang(520, 0.09), later(0.11, _clang(349, 0.12)), 0.7 * debris(0.45, 12, 900, 2800)
    ),
    "cover_break": lambda: layer(crack(120, 900, 0.09), 0.8 * debris(0.4, 16, 260, 900)),
    "ricochet": lambda: _whine(3100, 1300, 0.24),
    "glance": lambda: layer(_whine(1700, 3300, 0.18), 0.4 * _clang(2100, 0.02)),
    "wall_hit": lambda: crack(500, 1900, 0.011),
    "shield_hit": shield_hit,
    "bump": lambda: layer(thump(150, 80, 0.03), 0.4 * crack(150, 600, 0.018)),
    "ram": lambda: layer(_clang(185, 0.09), 1.2 * thump(140, 50, 0.07), crack(300, 2600, 0.04)),
    "dash": dash,
    "spawn": spawn,
    "small_explosion": lambda: _blast(0.25, 9000, 150),
    "explosion": lambda: layer(_blast(0.7, 7000, 62), 0.16 * debris(0.45, 7, 1200, 3200)),
    "large_explosion": lambda: layer(
        _blast(1.3, 4500, 45), later(0.16, 0.6 * _blast(0.6, 6000, 70)), 0.16 * debris(0.9, 14, 700, 2400)
    ),
    "own_explosion": own_explosion,
    "boss_explosion": boss_explosion,
    "boss_dying": boss_dying,
    "throe": lambda: layer(_blast(0.3, 3500, 95), 0.6 * _clang(294, 0.05)),
    "part_lost": lambda: layer(_clang(233, 0.14), 0.7 * _whine(1100, 260, 0.6), later(0.09, _blast(0.7, 5000, 55))),
    "elite_explosion": lambda: layer(_blast(0.35, 6000, 55), later(0.14, 1.3 * _clang(587, 0.2))),
    "wasted_hit": lambda: filtered(layer(thump(300, 210, 0.014), 0.7 * crack(250, 700, 0.012)), below=800),
    "stung": stung,
    "woke": woke,
    "scratch": scratch,
}
