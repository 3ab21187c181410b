"""What cards add to a drone. A late build fires many of these at once, so each is short and keeps to its own band."""

from collections.abc import Callable

from assets.sound.source.dsp import Wave, climb, decay, fm, gate, glide, hiss, later, layer, ring, square, swept, times
from assets.sound.source.parts import chimes, crack, fading, repeated, thump


def _pip(start: float, end: float, seconds: float, ratio: float) -> Wave:
    """A small gun. A family's guns share a `ratio`, which is their timbre."""
    t = times(seconds * 5)
    return fm(t, glide(t, start, end, seconds), ratio, 1.3 * decay(t, seconds)) * fading(t, seconds)


def harpoon() -> Wave:
    cable = ring(times(0.35), (294, 590, 890, 1195), 0.08)
    return layer(crack(2500, 8000, 0.012), _pip(4200, 900, 0.03, 1.41), later(0.03, 0.6 * cable))


def card_bolt() -> Wave:
    t = times(0.18)
    return hiss(t, 1800, 7000) * (1 + square(t, glide(t, 140, 45, 0.06))) * fading(t, 0.05)


def card_slash() -> Wave:
    t = times(0.14)
    return swept(hiss(t, 500, 9000), climb(t, 1200, 6500), 7, band=True) * gate(t, 0.04, 0.1)


RECIPES: dict[str, Callable[[], Wave]] = {
    "skipper_gun": lambda: layer(_pip(700, 1500, 0.022, 0.5), 0.6 * thump(280, 120, 0.02)),
    "carom": lambda: _pip(1300, 2500, 0.018, 0.5),
    "wall_gun": lambda: layer(_pip(500, 950, 0.014, 0.5), 0.3 * crack(2000, 5000, 0.004)),
    "shepherd_gun": lambda: layer(_pip(1400, 420, 0.028, 3), 0.6 * thump(220, 100, 0.025)),
    "escort_gun": lambda: _pip(1800, 1200, 0.013, 3),
    "flanker_gun": lambda: layer(_pip(1500, 800, 0.018, 3), 0.4 * thump(260, 130, 0.015)),
    "afterimage": lambda: layer(_pip(1100, 700, 0.014, 1), later(0.07, 0.4 * _pip(1100, 700, 0.014, 1))),
    "flank_gun": lambda: repeated(_pip(800, 330, 0.012, 2), 2, 0.035),
    "thorn": lambda: layer(_pip(520, 1900, 0.03, 2), 0.4 * crack(1500, 4000, 0.008)),
    "wing_gun": lambda: _pip(2600, 1700, 0.011, 1.41),
    "splinter": lambda: layer(crack(4000, 9000, 0.012), 0.6 * _pip(4400, 3200, 0.018, 1.41)),
    "harpoon": harpoon,
    "slant_gun": lambda: layer(_pip(1900, 620, 0.02, 1.41), later(0.03, 0.5 * _pip(620, 1240, 0.016, 0.5))),
    "card_blast": lambda: layer(thump(120, 48, 0.06), 0.5 * crack(120, 500, 0.05)),
    "card_ray": lambda: layer(_pip(2400, 587, 0.05, 1.005), 0.3 * crack(3000, 6000, 0.03)),
    "card_bolt": card_bolt,
    "card_slash": card_slash,
    "card_spark": lambda: _pip(3500, 2349, 0.008, 2),
    "card_gift": lambda: chimes("C5 F5", 0.05, 0.2, ratio=1),
}
