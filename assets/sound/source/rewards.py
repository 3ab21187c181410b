"""What playing well sounds like. All is tuned to D minor, and what climbs a scale in `mix.toml` starts on a D."""

from collections.abc import Callable

from assets.sound.source.dsp import Wave, climb, decay, fm, gate, glide, hertz, hiss, later, layer, ring, sine, times
from assets.sound.source.parts import beep, chime, chimes, crack, fading, thump
from assets.sound.source.signals import brass, spacious


def pop() -> Wave:
    """A plucked bubble. It is heard three times a second, so it has almost no noise and no treble to tire the ear."""
    t = times(0.2)
    note = fm(t, glide(t, hertz("A3"), hertz("D4"), 0.005), 2, 1.2 * decay(t, 0.015)) * fading(t, 0.045)
    return layer(note, 0.25 * crack(400, 1500, 0.006))


def good_hit() -> Wave:
    """It keeps off the notes of the sniper's warning and of the lock, so that a reward is never taken for a threat."""
    return layer(chime("F6", 0.24, ratio=1), 0.8 * chime("C7", 0.16), 0.6 * thump(420, 190, 0.016))


def stall() -> Wave:
    """Steam lets go and an engine runs down, and then two notes invite the player in."""
    t = times(0.45)
    engine = fm(t, glide(t, 440, 98, 0.12), 1, 1.5) * gate(t, 0.01, 0.3)
    steam = hiss(t, 2500, 7000) * gate(t, 0.02, 0.4)
    return layer(0.6 * engine, 0.4 * steam, later(0.16, 0.8 * chimes("A4 D5", 0.09, 0.35, ratio=1)))


def opening_hit() -> Wave:
    """A crack, a deep blow and a bright chord: the largest sound that one shot can make."""
    chord = chimes("D5 A5 D6 A6", 0.018, 0.42)
    return spacious(layer(1.5 * thump(260, 55, 0.06), crack(900, 8000, 0.014), later(0.01, 0.5 * chord)), 0.35)


def caught() -> Wave:
    """A parry: steel meets steel, and rings on in a bright fifth."""
    t = times(0.9)
    steel = ring(t, (hertz("G6"), hertz("D7"), 3390, 4730), 0.22) * (1 + 0.2 * sine(t, 9)) * gate(t, 0.001, 0.4)
    return spacious(layer(1.2 * crack(2000, 9000, 0.008), 0.8 * thump(520, 196, 0.02), later(0.012, steel)), 0.5)


def good_scorch() -> Wave:
    t = times(0.17)
    return (0.5 * hiss(t, 3500, 8000) + sine(t, hertz("F6")) * (1 + 0.5 * sine(t, 60))) * gate(t, 0.008, 0.11)


def meter() -> Wave:
    """A drop. It waits for the sound of the hit that earned it to pass."""
    t = times(0.13)
    return later(0.07, fm(t, glide(t, hertz("A4"), hertz("D5"), 0.015), 3, 0.35) * gate(t, 0.01, 0.09))


def _swell(seconds: float, low: float, high: float) -> Wave:
    t = times(seconds)
    return fm(t, climb(t, low, high), 2, 0.8) * climb(t, 0.15, 0.7) * gate(t, 0.01, 0.02)


def capstone() -> Wave:
    chord = layer(brass("D3 A3 D4 F#4 E5", 1.1, 5000), 0.5 * chimes("A5 D6 E6 F#6 A6 D7", 0.07, 0.6, ratio=3))
    return spacious(layer(_swell(0.22, 147, 587), later(0.2, layer(chord, thump(170, 73, 0.08)))), 0.9)


def reroll() -> Wave:
    """A riffle of cards."""
    flicks = (later(0.032 * n, crack(900 + 350 * n, 2500 + 700 * n, 0.005)) for n in range(7))
    return layer(*flicks, later(0.24, 0.4 * chime("G5", 0.2)))


RECIPES: dict[str, Callable[[], Wave]] = {
    "stall": stall,
    "opening_hit": opening_hit,
    "caught": caught,
    "good_hit": good_hit,
    "bank_hit": lambda: layer(0.7 * chime("C6", 0.08), later(0.04, good_hit()), later(0.09, 0.5 * chime("F7", 0.2, 1))),
    "good_scorch": good_scorch,
    "pop": pop,
    "meter": meter,
    "charge_gained": lambda: spacious(layer(_swell(0.1, 587, 1175), later(0.1, chimes("D6 A6 D6", 0.03, 0.4, 1))), 0.3),
    "dash_ready": lambda: layer(crack(1500, 3000, 0.003), 0.6 * beep("A4", 0.05)),
    "dash_returned": lambda: layer(_swell(0.12, 220, 880), later(0.12, beep("A5", 0.05)), later(0.19, beep("A5", 0.1))),
    "multiplier": lambda: layer(brass("D4 A4", 0.08, 5000), later(0.08, brass("D5 A5", 0.2, 6000))),
    "early_wave": lambda: spacious(layer(chimes("A5 C6 D6 A5 C6 D6", 0.05, 0.15), 0.6 * brass("D3 A3", 0.35)), 0.4),
    "goal_progress": lambda: chime("D4", 0.16, ratio=4),
    "goal": lambda: spacious(layer(chimes("D5 G5 A5 D6", 0.08, 0.5, ratio=4), later(0.24, 0.5 * brass("D4 A4", 0.4)))),
    "capstone": capstone,
    "reroll": reroll,
    "route": lambda: spacious(layer(thump(160, 73, 0.06), brass("A2 A3", 0.14), later(0.14, brass("D3 D4 A4", 0.45)))),
    "unlock": lambda: spacious(layer(crack(900, 3000, 0.006), later(0.08, chimes("A5 D6 F#6 A6", 0.11, 0.7, 1))), 0.8),
}
