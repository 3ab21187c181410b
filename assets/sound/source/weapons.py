"""Shots, beams and their warnings. The players' guns are bright; the enemy's are round and low."""

from collections.abc import Callable

import numpy as np

from assets.sound.source.dsp import (
    Wave,
    climb,
    count,
    decay,
    filtered,
    fm,
    gate,
    glide,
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
from assets.sound.source.parts import beep, crack, debris, repeated, thump


def cannon() -> Wave:
    t = times(0.16)
    zap = swept(saw(t, glide(t, 1900, 260, 0.022)), glide(t, 7000, 900, 0.03), 1.2) * decay(t, 0.035)
    return layer(zap, 0.6 * thump(260, 110, 0.025), 0.3 * crack(2000, 7000, 0.005))


def needler() -> Wave:
    t = times(0.09)
    return layer(fm(t, glide(t, 3000, 1050, 0.014), 2, decay(t, 0.01)) * decay(t, 0.02), 0.3 * thump(500, 300, 0.01))


def scattergun() -> Wave:
    pump = later(0.2, repeated(crack(1200, 3200, 0.007), 2, 0.06))
    return layer(crack(400, 4200, 0.05), thump(190, 65, 0.055), 0.22 * pump)


def gunship_cannon() -> Wave:
    t = times(0.26)
    bark = swept(square(t, glide(t, 620, 95, 0.025)), glide(t, 4200, 380, 0.04), 1.5) * decay(t, 0.06)
    return layer(bark, 0.7 * thump(150, 60, 0.05), 0.3 * crack(900, 3500, 0.012))


def enemy_cannon() -> Wave:
    t = times(0.2)
    return fm(t, glide(t, 640, 210, 0.055), 0.5, 1.6 * decay(t, 0.05)) * decay(t, 0.05)


def turret_cannon() -> Wave:
    return layer(thump(330, 150, 0.035), 0.7 * ring(times(0.22), (392, 611, 1010), 0.04), 0.4 * crack(600, 2000, 0.01))


def gnat_sting() -> Wave:
    t = times(0.08)
    return filtered(saw(t, climb(t, 1100, 2100)), 900, 4500) * (1 + sine(t, 110)) * gate(t, 0.004, 0.05)


def sniper_rifle() -> Wave:
    t = times(0.5)
    whip = fm(t, glide(t, 5200, 500, 0.07), 1.41, 1.2) * decay(t, 0.09)
    shot = layer(1.3 * crack(1500, 9000, 0.018), 0.6 * whip, 0.7 * thump(240, 70, 0.04))
    return layer(shot, 0.4 * room(shot, 0.7))


def galleon_guns() -> Wave:
    gun = layer(thump(230, 80, 0.04), 0.7 * crack(300, 1800, 0.03))
    return layer(*(later(0.035 * n, (1 - 0.12 * n) * gun) for n in range(5)))


def pavise_blast() -> Wave:
    return layer(thump(150, 70, 0.05), 0.8 * crack(250, 1500, 0.04), 0.5 * ring(times(0.3), (196, 311, 467), 0.06))


def augur_bolt() -> Wave:
    t = times(0.3)
    return fm(t, climb(t, 420, 880), 1.5, 2 * decay(t, 0.08)) * decay(t, 0.06)


def pinwheel_spray() -> Wave:
    t = times(0.1)
    return layer(sine(t, glide(t, 760, 380, 0.03)) * decay(t, 0.02), 0.3 * crack(900, 2400, 0.006))


def mine_burst() -> Wave:
    t = times(0.4)
    spray = swept(noise(t), glide(t, 5000, 900, 0.1), 4, band=True) * decay(t, 0.1)
    return layer(thump(420, 90, 0.035), 4 * spray, 0.3 * debris(0.3, 8, 1800, 3600))


def shrapnel() -> Wave:
    return layer(debris(0.13, 9, 2600, 5200), 0.4 * crack(3000, 8000, 0.02))


def dash_burst() -> Wave:
    t = times(0.12)
    darts = [fm(t, glide(t, pitch * 2, pitch, 0.02), 1, 1.5) * decay(t, 0.025) for pitch in (520, 700, 930, 1240)]
    return layer(*(later(0.025 * n, dart) for n, dart in enumerate(darts)))


def mine_layer() -> Wave:
    return layer(0.6 * crack(500, 1400, 0.01), later(0.05, thump(110, 230, 0.04)), later(0.16, 0.3 * beep("G4", 0.06)))


def gnat_bay() -> Wave:
    t = times(0.45)
    wings = filtered(saw(t, climb(t, 150, 420)) + saw(t, climb(t, 158, 445)), 300, 2200) * gate(t, 0.12, 0.25)
    return layer(0.7 * crack(2500, 6000, 0.05), 0.7 * wings)


def ignition(pitches: tuple[float, ...], seconds: float, brightness: float, stagger: float = 0.0) -> Wave:
    """A beam's first instant: a chord of saws that drops into place."""
    t = times(seconds)
    rays = [
        saw(t, glide(t, pitch * 5, pitch, 0.025)) + saw(t, glide(t, pitch * 4, pitch * 1.01, 0.03)) for pitch in pitches
    ]
    lit = [swept(ray, glide(t, brightness, brightness / 7, seconds / 4), 2) * decay(t, seconds / 3.5) for ray in rays]
    chord = layer(*(later(stagger * n, ray * gate(t, 0.002, 0.1)) for n, ray in enumerate(lit)))
    return layer(chord / len(pitches), 0.5 * crack(brightness / 6, brightness, 0.04), thump(200, pitches[0], 0.06))


def _charge(seconds: float, low: float, high: float) -> Wave:
    """Pitch, flutter and strength all rise, so that the ear can tell how long is left."""
    t = times(seconds)
    pitch = climb(t, low, high)
    whine = swept(saw(t, pitch) + saw(t, pitch * 1.502), pitch * 3, 2.5)
    return whine * (1 + 0.45 * sine(t, climb(t, 9, 34))) * climb(t, 0.45, 1) * gate(t, 0.015, 0.05)


def sniper_warning() -> Wave:
    t = times(0.55)
    return layer(repeated(beep("A6", 0.045), 2, 0.085), 0.35 * sine(t, climb(t, 1760, 2640)) * gate(t, 0.25, 0.1))


def fan_warning() -> Wave:
    """A short, soft rise. It is heard every second or two, and only leads up to the lock."""
    t = times(0.3)
    return fm(t, climb(t, 660, 1100), 2, 0.6) * (1 + 0.5 * sine(t, 24)) * gate(t, 0.12, 0.08)


def launch_warning() -> Wave:
    """The ratchet of a bay door."""
    return layer(*(later(0.07 * n, layer(crack(900, 2600, 0.008), 0.5 * beep("G5", 0.03))) for n in range(6)))


def ram_warning() -> Wave:
    t = times(0.55)
    pitch = climb(t, 70, 190)
    engine = swept(saw(t, pitch) + square(t, pitch * 1.01), climb(t, 700, 2400), 3) * (1 + 0.7 * sine(t, pitch / 4))
    return filtered(np.tanh(engine), above=800) * gate(t, 0.015, 0.08)  # The music would cover anything lower.


def _loop(recipe: Callable[[Wave], Wave]) -> Wave:
    """The last two seconds of three, once the filters have settled. With pitches in half hertz, its ends meet."""
    return recipe(times(3))[count(1) :]


def _burn(t: Wave, pitch: float, brightness: float) -> Wave:
    buzz = saw(t, pitch) + saw(t, pitch + 1.5) + 0.6 * square(t, pitch * 2 + 0.5) + 0.4 * saw(t, pitch * 6 + 4)
    sizzle = np.resize(noise(times(2)), len(t)) * (1 + sine(t, 31))
    return filtered(swept(buzz + 0.6 * sizzle, brightness * (1 + 0.3 * sine(t, 7.5)), 2), above=60)


RECIPES: dict[str, Callable[[], Wave]] = {
    "cannon": cannon,
    "needler": needler,
    "scattergun": scattergun,
    "gunship_cannon": gunship_cannon,
    "enemy_cannon": enemy_cannon,
    "turret_cannon": turret_cannon,
    "gnat_sting": gnat_sting,
    "sniper_rifle": sniper_rifle,
    "galleon_guns": galleon_guns,
    "tail_burst": lambda: repeated(layer(thump(380, 170, 0.02), 0.5 * crack(700, 2600, 0.008)), 3, 0.04),
    "pavise_blast": pavise_blast,
    "augur_bolt": augur_bolt,
    "pinwheel_spray": pinwheel_spray,
    "mine_burst": mine_burst,
    "shrapnel": shrapnel,
    "dash_burst": dash_burst,
    "mine_layer": mine_layer,
    "gnat_bay": gnat_bay,
    "twin_laser": lambda: ignition((293.7, 440), 0.4, 9000),
    "cross_laser": lambda: ignition((587.3, 880), 0.28, 11000, stagger=0.05),
    "gunship_laser": lambda: ignition((146.8,), 0.55, 6000),
    "torch_laser": lambda: ignition((220, 233.1), 0.4, 4500),
    "watcher_laser": lambda: ignition((349.2, 493.9), 0.45, 7000),
    "beam_charge": lambda: _charge(0.72, 220, 880),
    "long_beam_charge": lambda: _charge(0.95, 110, 660),
    "lock": lambda: layer(beep("D7", 0.07), 0.6 * beep("G6", 0.07), 0.6 * crack(1500, 5000, 0.004)),
    "sniper_warning": sniper_warning,
    "fan_warning": fan_warning,
    "launch_warning": launch_warning,
    "ram_warning": ram_warning,
    "mine_warning": lambda: layer(*(later(start, beep("E6", 0.035)) for start in (0, 0.15, 0.27, 0.36, 0.43))),
    "burn": lambda: _loop(lambda t: _burn(t, 147, 2600)),
    "wide_burn": lambda: _loop(lambda t: _burn(t, 73.5, 1300)),
    "repair_tether": lambda: _loop(
        lambda t: (sine(t, 587 + 14 * sine(t, 6)) + 0.5 * sine(t, 880)) * (1 + 0.4 * sine(t, 3))
    ),
}
