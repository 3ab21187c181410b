"""Menus, pickups, alarms and fanfares. They keep to D minor, which fits every piece, except where they mean to jar."""

from collections.abc import Callable

from assets.sound.source.dsp import (
    Wave,
    climb,
    filtered,
    fm,
    gate,
    glide,
    hertz,
    later,
    layer,
    room,
    saw,
    sine,
    square,
    swept,
    times,
)
from assets.sound.source.parts import beep, chime, chimes, crack, repeated, thump


def spacious(wave: Wave, seconds: float = 0.6) -> Wave:
    return layer(wave, 0.3 * room(wave, seconds))


def brass(notes: str, seconds: float, brightness: float = 3000) -> Wave:
    t = times(seconds)
    pitches = [hertz(note) * detune for note in notes.split() for detune in (0.997, 1.003)]
    chord = layer(*(saw(t, pitch, n * 0.37) for n, pitch in enumerate(pitches))) / len(pitches) ** 0.5
    shape = gate(t, 0.02, seconds * 0.6)
    return swept(chord, brightness * (0.2 + 0.8 * shape), 1.1) * shape


def victory() -> Wave:
    """B flat, C, D major: the minor key's way of winning."""
    call = layer(brass("Bb2 Bb3 D4 F4", 0.34), later(0.32, brass("C3 C4 E4 G4", 0.34)))
    end = layer(brass("D3 A3 D4 F#4 A4", 1.7, 4200), 0.45 * chimes("D5 F#5 A5 D6 F#6", 0.09, 0.9), thump(150, 73, 0.1))
    return spacious(layer(call, later(0.64, end)), 1.2)


def defeat() -> Wave:
    chords = (("G2 Bb3 D4 G4", 0.6, 1700), ("A2 A3 C#4 E4", 0.6, 1300), ("D2 F3 A3 D4", 1.6, 900))
    return spacious(layer(*(later(0.5 * n, brass(*chord)) for n, chord in enumerate(chords))), 1.2)


def denied() -> Wave:
    t = times(0.08)
    return repeated(filtered(square(t, 147) + square(t, 156), below=1100) * gate(t, 0.004, 0.025), 2, 0.11)


def low_core() -> Wave:
    t = times(0.13)
    high, low = (filtered(square(t, hertz(note)), below=3000) * gate(t, 0.005, 0.03) for note in ("A5", "Eb5"))
    return repeated(layer(high, later(0.13, low)), 3, 0.29)


def boundary() -> Wave:
    t = times(0.5)
    return repeated(filtered(saw(t, glide(t, 290, 440, 0.12)), 250, 1800) * gate(t, 0.03, 0.15), 2, 0.55)


def pickup_laser() -> Wave:
    t = times(0.2)
    zip_up = filtered(saw(t, climb(t, 440, 2349)), below=5000) * gate(t, 0.01, 0.06)
    return spacious(layer(0.6 * zip_up, later(0.15, chimes("D6 A6", 0.06, 0.35))))


def pickup_shield() -> Wave:
    t = times(0.6)
    dome = layer(*(sine(t, glide(t, hertz(note) / 2, hertz(note), 0.04)) for note in ("D4", "A4", "E5")))
    return spacious(dome * (1 + 0.4 * sine(t, 13)) * gate(t, 0.02, 0.45))


def pickup_overdrive() -> Wave:
    stabs = (brass(notes, 0.13, 6000) for notes in ("D4 A4", "F4 C5", "G4 D5", "A4 E5", "D5 A5"))
    return spacious(layer(*(later(0.065 * n, stab) for n, stab in enumerate(stabs))))


def incoming() -> Wave:
    t = times(0.16)
    return spacious(repeated(fm(t, glide(t, 740, 831, 0.02), 1, 0.5) * gate(t, 0.01, 0.13), 2, 0.17), 0.5)


def boss_entrance() -> Wave:
    """Three drums under a horn that rises by semitones, for as long as a boss takes to unfold."""
    drum = layer(thump(130, 45, 0.11), 0.4 * crack(100, 900, 0.06))
    horns = (brass("D2 A2 D3", 0.6, 900), brass("Eb2 Bb2 Eb3", 0.6, 1500), brass("E2 Bb2 E3 Bb3", 1.1, 3000))
    return spacious(layer(*(later(0.55 * n, layer(drum, horn)) for n, horn in enumerate(horns))), 0.9)


def final_wave() -> Wave:
    stab = layer(brass("D3 A3", 0.11), 0.7 * thump(190, 73, 0.04))
    return spacious(layer(repeated(stab, 3, 0.12), later(0.36, brass("F3 Bb3 F4", 0.6))))


RECIPES: dict[str, Callable[[], Wave]] = {
    "move": lambda: chime("A5", 0.07),
    "confirm": lambda: spacious(chimes("D5 A5", 0.06, 0.22), 0.3),
    "back": lambda: chimes("A4 D4", 0.06, 0.18),
    "denied": denied,
    "count": lambda: spacious(beep("D5", 0.14), 0.3),
    "go": lambda: spacious(layer(beep("D6", 0.42), 0.7 * brass("D4 A4 D5", 0.42), thump(200, 73, 0.05))),
    "upgrade": lambda: spacious(layer(chimes("F4 A4 C5 F5 G5 C6", 0.055, 0.6), 0.4 * brass("F3 C4", 0.7, 1400)), 0.9),
    "victory": victory,
    "defeat": defeat,
    "announce": lambda: spacious(layer(chimes("G4 D5", 0.13, 0.6, ratio=3), 0.4 * chime("D4", 0.7))),
    "cleared": lambda: spacious(
        layer(brass("C4 G4 C5", 0.16), later(0.15, layer(brass("F3 C4 A4 F5", 0.8), 0.5 * chimes("C6 F6", 0.1, 0.7)))),
        0.9,
    ),
    "bonus": lambda: spacious(chimes("C6 F6 A6", 0.045, 0.25, ratio=3), 0.4),
    "pickup_laser": pickup_laser,
    "pickup_repair": lambda: spacious(chimes("F5 A5 C6", 0.1, 0.5, ratio=1)),
    "pickup_shield": pickup_shield,
    "pickup_overdrive": pickup_overdrive,
    "incoming": incoming,
    "low_core": low_core,
    "heartbeat": lambda: layer(thump(190, 98, 0.035), later(0.17, 0.7 * thump(160, 87, 0.04))),
    "boundary": boundary,
    "boss_phase": lambda: spacious(
        layer(brass("D2 D3 Ab3", 0.45, 2000), later(0.4, brass("Eb2 Eb3 A3", 0.9, 2800)), crack(100, 2500, 0.1)), 0.9
    ),
    "boss_entrance": boss_entrance,
    "elite_arrival": lambda: spacious(layer(brass("Ab3 D4", 0.18, 4500), later(0.18, brass("G3 C#4", 0.4, 3500))), 0.4),
    "wave": lambda: spacious(repeated(layer(thump(170, 73, 0.05), 0.4 * brass("D3", 0.16, 1200)), 2, 0.2), 0.4),
    "final_wave": final_wave,
}
