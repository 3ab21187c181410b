"""The show round the fight: entrances, the shot of the round, the podium, and each venue's own feature."""

from collections.abc import Callable

from assets.sound.source.dsp import (
    Wave,
    climb,
    filtered,
    fm,
    gate,
    glide,
    hertz,
    hiss,
    later,
    layer,
    noise,
    ring,
    saw,
    sine,
    swept,
    times,
)
from assets.sound.source.parts import chime, chimes, crack, debris, fading, repeated, thump
from assets.sound.source.signals import brass, spacious

BUILD_UP = 1.7  # Seconds from the start of an entrance until the name lands.


def entrance() -> Wave:
    """The lights go out with a clunk, and a drum roll quickens over a rising drone."""
    t = times(BUILD_UP)
    drone = swept(saw(t, climb(t, 49, 98)) + 0.7 * noise(t), climb(t, 200, 2600), 2) * climb(t, 0.15, 0.6)
    roll = (later(BUILD_UP * (n / 22) ** 0.7, (0.25 + n / 40) * thump(190, 110, 0.025)) for n in range(1, 21))
    return layer(
        spacious(layer(thump(120, 45, 0.07), 0.4 * crack(300, 2000, 0.015))), drone * gate(t, 0.2, 0.05), *roll
    )


def entrance_slam() -> Wave:
    blow = layer(1.4 * thump(150, 37, 0.16), 0.8 * crack(200, 6000, 0.05), 0.2 * crack(3000, 9000, 0.25))
    return spacious(layer(blow, brass("D2 D3 A3 D4", 1.0, 3200)), 1.2)


def replay() -> Wave:
    """A whoosh, as television has at a cut."""
    t = times(0.4)
    return swept(noise(t), 300 + 3200 * gate(t, 0.26, 0.14) ** 2, 2.5, band=True) * gate(t, 0.24, 0.15)


def cushion() -> Wave:
    """The click of two billiard balls."""
    t = times(0.09)
    click = ring(t, (2350, 3520, 5100), 0.007) * gate(t, 0.0007, 0.02)
    return spacious(layer(click, 0.5 * thump(620, 440, 0.008)), 0.3)


def pocket() -> Wave:
    """A ball drops, and rattles in its pocket."""
    rattle = repeated(0.4 * thump(330, 260, 0.008), 3, 0.06)
    return spacious(layer(thump(210, 98, 0.04), later(0.09, rattle), later(0.05, 0.4 * chimes("G5 D6", 0.07, 0.45))))


def firework() -> Wave:
    t = times(0.8)
    sparkle = layer(debris(0.7, 40, 3000, 7000), 0.15 * hiss(t, 4000, 9000) * gate(t, 0.1, 0.6))
    return spacious(layer(thump(140, 55, 0.05), 0.7 * crack(300, 3000, 0.03), later(0.18, 0.2 * sparkle)), 0.9)


def bumper() -> Wave:
    """A pinball table's kick: a solenoid, a spring and a bell."""
    t = times(0.22)
    spring = fm(t, climb(t, 196, 392) * (1 + 0.06 * sine(t, 34)), 1, 1.5) * fading(t, 0.06)
    return layer(thump(240, 98, 0.02), 0.7 * spring, 0.45 * chime("G5", 0.25, ratio=3.5))


def panel() -> Wave:
    """A latch lets go, a motor swings the panel through the water, and it locks."""
    t = times(0.5)
    motor = filtered(saw(t, 98 + 70 * gate(t, 0.2, 0.25)), 200, 1100) * (1 + 0.4 * sine(t, 26)) * gate(t, 0.08, 0.1)
    latch = layer(thump(330, 170, 0.012), 0.6 * crack(900, 3000, 0.006))
    return layer(latch, later(0.2, 0.5 * motor), later(0.7, 0.8 * latch))


def prism() -> Wave:
    """One glassy note parts into two."""
    t = times(0.3)
    return layer(*(sine(t, glide(t, hertz("A6"), hertz(note), 0.03)) * fading(t, 0.07) for note in ("D6", "D7")))


RECIPES: dict[str, Callable[[], Wave]] = {
    "entrance": entrance,
    "entrance_slam": entrance_slam,
    "replay": replay,
    "cushion": cushion,
    "pocket": pocket,
    "firework": firework,
    "bumper": bumper,
    "panel": panel,
    "prism": prism,
}
