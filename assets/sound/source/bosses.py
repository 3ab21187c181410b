"""The bosses' weapons. The timbre tells whose shot it is, and the rhythm which pattern is coming."""

from collections.abc import Callable

from assets.sound.source.dsp import Wave, climb, decay, fm, gate, glide, hiss, later, layer, ring, saw, swept, times
from assets.sound.source.parts import crack, fading, thump
from assets.sound.source.weapons import gnat_bay, ignition, mine_layer

Timbre = Callable[[float, float], Wave]  # One shot, from its pitch and the seconds in which it dies away.


def _iron(pitch: float, seconds: float) -> Wave:
    """The Warden: a struck boiler."""
    t = times(seconds * 5)
    return layer(ring(t, (pitch, pitch * 2.76, pitch * 5.4), seconds) * fading(t, seconds * 3), thump(pitch, 60, 0.03))


def _spit(pitch: float, seconds: float) -> Wave:
    """The Serpent: breath through teeth."""
    t = times(seconds * 5)
    return swept(hiss(t, 300, 8000), glide(t, pitch * 2, pitch, seconds), 5, band=True) * fading(t, seconds)


def _bubble(pitch: float, seconds: float) -> Wave:
    """The Trident: a shot under water."""
    t = times(seconds * 5)
    return fm(t, glide(t, pitch / 2, pitch, seconds), 1, 2 * decay(t, seconds / 2)) * fading(t, seconds)


def _twin(pitch: float, seconds: float) -> Wave:
    """Janus: two reeds, of which one falls as the other rises."""
    t = times(seconds * 5)
    reeds = saw(t, glide(t, pitch * 2, pitch, seconds)) + saw(t, glide(t, pitch, pitch * 1.414, seconds))
    return swept(reeds, pitch * 4, 2) * fading(t, seconds)


def _glass(pitch: float, seconds: float) -> Wave:
    """The Sovereign: a struck mirror."""
    t = times(seconds * 5)
    return fm(t, pitch, 3.53, 1.5 * decay(t, seconds)) * fading(t, seconds)


def _mortar(pitch: float, seconds: float) -> Wave:
    """The Citadel: powder and stone."""
    return layer(crack(pitch, pitch * 3, seconds), 0.8 * thump(pitch / 2, pitch / 6, seconds))


def _volley(timbre: Timbre, pitch: float, shots: int, step: float, semitones: float) -> Wave:
    """Each shot is `step` seconds after the last, and `semitones` higher."""
    return layer(
        *(
            later(step * n, (1 - 0.5 * n / shots) * timbre(pitch * 2 ** (semitones * n / 12), 0.03))
            for n in range(shots)
        )
    )


def _roaring(beam: Wave, above: float, below: float) -> Wave:
    t = times(0.9)
    return layer(beam, 0.6 * hiss(t, above, below) * climb(t, 1, 0.1) * gate(t, 0.12, 0.4))


RECIPES: dict[str, Callable[[], Wave]] = {
    "warden_laser": lambda: ignition((73.4, 110), 0.8, 3200),
    "warden_roar": lambda: _roaring(ignition((49, 73.4), 0.9, 1200), 150, 500),
    "warden_flak": lambda: _iron(220, 0.05),
    "warden_fan": lambda: _volley(_iron, 175, 5, 0.05, 2),
    "serpent_glare": lambda: _roaring(ignition((185, 196), 0.6, 2500), 3500, 7000),
    "serpent_spit": lambda: _spit(1500, 0.04),
    "serpent_quill": lambda: _spit(3400, 0.025),
    "serpent_rattle": lambda: _volley(_spit, 2800, 5, 0.06, 0),
    "serpent_venom": lambda: _volley(_spit, 1500, 9, 0.035, -2),
    "trident_laser": lambda: ignition((174.6, 220, 261.6), 0.6, 5000, stagger=0.11),
    "trident_spoke_laser": lambda: layer(ignition((349.2,), 0.3, 2600), _volley(_bubble, 700, 3, 0.11, 4)),
    "trident_flak": lambda: _bubble(620, 0.035),
    "trident_wake": lambda: _volley(_bubble, 440, 3, 0.07, -3),
    "trident_mines": lambda: layer(mine_layer(), later(0.1, 0.8 * _bubble(260, 0.07))),
    "janus_laser": lambda: layer(0.6 * ignition((98, 138.6), 0.6, 2200), _twin(392, 0.13)),
    "janus_twin_laser": lambda: layer(_twin(196, 0.06), later(0.17, ignition((277.2, 392), 0.6, 8000))),
    "janus_flak": lambda: _twin(330, 0.03),
    "janus_sash": lambda: _volley(_twin, 392, 4, 0.055, 3),
    "janus_pulse": lambda: _volley(_twin, 147, 2, 0.14, -6),
    "sovereign_laser": lambda: layer(
        ignition((55, 77.8, 110), 1.3, 5500), 0.5 * hiss(times(1.3), 80, 900) * decay(times(1.3), 0.4)
    ),
    "sovereign_wrath": lambda: layer(ignition((41.2, 58.3), 1.2, 2000), _glass(622, 0.22), 0.7 * _glass(880, 0.22)),
    "sovereign_flak": lambda: layer(_glass(466, 0.04), 0.6 * thump(240, 90, 0.025)),
    "sovereign_glint": lambda: _glass(1175, 0.03),
    "sovereign_decree": lambda: _volley(_glass, 1245, 7, 0.045, -3),
    "citadel_laser": lambda: layer(_mortar(400, 0.04), later(0.1, ignition((82.4, 164.8), 0.7, 3800))),
    "citadel_beacon_laser": lambda: layer(ignition((659.3,), 0.55, 5000), 0.4 * _mortar(900, 0.02)),
    "citadel_flak": lambda: _mortar(900, 0.025),
    "citadel_volley": lambda: _volley(_mortar, 800, 5, 0.075, -2),
    "citadel_garrison": lambda: layer(_mortar(300, 0.03), later(0.14, gnat_bay())),
}
