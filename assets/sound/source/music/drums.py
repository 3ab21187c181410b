"""The drums. Each function returns one stroke."""

from assets.sound.source.dsp import Wave, climb, gate, hiss, later, layer, ring, sine, times
from assets.sound.source.parts import crack, debris, fading, repeated, thump


def kick() -> Wave:
    return layer(thump(165, 49, 0.06), 0.1 * crack(1500, 5000, 0.004))


def soft_kick() -> Wave:
    return thump(115, 46, 0.085)


def snare() -> Wave:
    hands = repeated(crack(900, 2600, 0.005), 3, 0.009)
    return layer(0.7 * thump(260, 185, 0.025), 0.5 * hands, later(0.004, 0.7 * crack(1100, 6500, 0.05)))


def side_drum() -> Wave:
    """The tight snare drum of a marching band."""
    return layer(0.5 * thump(330, 240, 0.015), crack(1500, 7000, 0.035))


def clap() -> Wave:
    return layer(repeated(crack(800, 2400, 0.005), 3, 0.01), later(0.03, crack(900, 3200, 0.03)))


def rim() -> Wave:
    return layer(thump(900, 440, 0.008), 0.5 * crack(1400, 3600, 0.01))


def hat() -> Wave:
    return crack(7000, 11_000, 0.014)


def open_hat() -> Wave:
    return crack(6000, 10_000, 0.06)


def shaker() -> Wave:
    t = times(0.07)
    return hiss(t, 5000, 9000) * gate(t, 0.012, 0.055)


def tom() -> Wave:
    return layer(thump(200, 110, 0.07), 0.2 * crack(300, 1800, 0.02))


def taiko() -> Wave:
    return layer(thump(125, 68, 0.13), 0.35 * crack(150, 900, 0.035))


def cajon() -> Wave:
    return layer(thump(130, 75, 0.04), 0.25 * crack(400, 3000, 0.015))


def castanet() -> Wave:
    t = times(0.05)
    return layer(ring(t, (1900, 2750), 0.006) * gate(t, 0.0007, 0.01), 0.4 * crack(2000, 6000, 0.003))


def cymbal() -> Wave:
    return crack(3500, 9000, 0.45)


def gong() -> Wave:
    t = times(1.9)
    return (ring(t, (98, 151, 233, 317, 442, 587, 811), 0.9) + 0.3 * hiss(t, 500, 2500) * fading(t, 0.5)) * gate(
        t, 0.005, 0.8
    )


def anvil() -> Wave:
    t = times(0.45)
    return layer(ring(t, (784, 1873, 2960, 4310), 0.08) * gate(t, 0.0007, 0.1), 0.5 * crack(2000, 7000, 0.004))


def barrel() -> Wave:
    """An oil drum that is hit with a pipe."""
    t = times(0.4)
    return layer(ring(t, (196, 311, 467, 693, 1010), 0.07) * gate(t, 0.001, 0.1), 0.9 * crack(700, 5000, 0.04))


def chain() -> Wave:
    return layer(debris(0.05, 6, 4200, 6800), 0.8 * crack(5000, 9000, 0.02))


def drip() -> Wave:
    t = times(0.07)
    return sine(t, climb(t, 520, 1400)) * fading(t, 0.02)


def steam() -> Wave:
    t = times(0.3)
    return hiss(t, 3000, 7000) * gate(t, 0.01, 0.28)
