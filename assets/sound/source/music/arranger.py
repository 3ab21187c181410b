"""Performs a score: plays each section's parts, balances them, adds echo and a room, and closes the loop."""

import numpy as np

from assets.sound.source.dsp import (
    Wave,
    climb,
    count,
    filtered,
    gate,
    hertz,
    later,
    layer,
    noise,
    overall_loudness,
    panned,
    room,
    swept,
    times,
)
from assets.sound.source.music.notation import KICK, Part, Score, Seat, Section, read_part

RING_OUT = 2.7  # Seconds for which a section's last notes may sound on.
RISER = Seat(-33, reverb=0.4)
FULL_BAND = -16.0  # Decibels: about as loud as a section in which everybody plays.


def perform(score: Score) -> Wave:
    """Returns a stereo wave for each layer. What rings on past the end is added to the start, so there is no seam."""
    loop = np.zeros((score.piece.layers, 2, count(score.seconds)))
    steps = 0
    for section in score.sections:
        waves, start = _mixed(section, score), count(steps * score.step)
        while waves.size:
            fitting = waves[..., : loop.shape[-1] - start]
            loop[..., start : start + fitting.shape[-1]] += fitting
            waves, start = waves[..., fitting.shape[-1] :], 0
        steps += len(section.chords.split()) * score.steps
    return loop


def _start(step: int, score: Score) -> int:
    return count((step + score.swing * (step % 2)) * score.step)


def _played(part: Part, section: Section, score: Score, length: int) -> Wave:
    player, wave = part.player, np.zeros((2, length))
    sounds: dict[tuple[int, int, float], Wave] = {}
    for note in read_part(part, section.chords, score.steps):
        key = (note.semitone, note.length, note.pan)
        if key not in sounds:
            sound = player.instrument(hertz(note.semitone + 12 * player.octave), note.length * score.step)
            sounds[key] = sound if sound.ndim == 2 else panned(sound, note.pan + player.seat.pan)
        start = _start(note.step, score)
        wave[:, start : start + sounds[key].shape[1]] += note.accent * sounds[key]
    return wave


def _kick_dips(section: Section, score: Score, length: int) -> Wave:
    """Returns a curve that jumps to 1 at each kick, and falls back to 0."""
    dips, dip = np.zeros(length), gate(times(0.24), 0.008, 0.22)
    for part in section.parts:
        for note in read_part(part, section.chords, score.steps) if part.player.seat == KICK else ():
            span = dips[_start(note.step, score) :][: len(dip)]
            np.maximum(span, dip, out=span)
    return dips


def _riser(seconds: float, ends: float, length: int) -> Wave:
    t = times(seconds)
    swell = swept(noise(t), climb(t, 400, 6000), 2, band=True) * gate(t, t[-1], 0.03)
    return layer(np.zeros((2, length)), later(ends - seconds, panned(swell)))


def _mixed(section: Section, score: Score) -> Wave:
    bar = score.steps * score.step
    seconds = len(section.chords.split()) * bar
    length = count(seconds + RING_OUT)
    dips = _kick_dips(section, score, length)
    layers = []
    for number in range(1, score.piece.layers + 1):
        parts = [part for part in section.parts if part.player.layer == number]
        played = [(part.player.seat, _played(part, section, score, length)) for part in parts]
        if section.rises and number == score.piece.layers:
            played.append((RISER, _riser(2 * bar, seconds, length)))
        layers.append(_balanced(played, dips, score))
    waves = np.stack(layers)
    # A sparse section is brought halfway up to a full one: a breather should not sound like a fault.
    return waves * float(10 ** ((FULL_BAND - overall_loudness(waves.sum(axis=0))) / 40))


def _balanced(played: list[tuple[Seat, Wave]], dips: Wave, score: Score) -> Wave:
    """Mixes one layer. Each has its own echo and room, so that nothing of it is left when it drops out."""
    dry, to_room, to_echo = np.zeros((3, 2, len(dips)))
    for seat, wave in played:
        wave *= 1 - seat.pump * dips
        wave *= 10 ** ((seat.level - overall_loudness(wave)) / 20)
        dry += wave
        to_room += seat.reverb * wave
        to_echo += seat.echo * wave
    mix = layer(dry, room(to_room, score.reverb))
    dulled = panned(filtered(to_echo.sum(axis=0), 300, 2800), 0.8)
    for n in range(4):  # Each echo is a dotted eighth after the last, and on the other side.
        echo = mix[:, count(3 * score.step * (n + 1)) :][:, : len(dips)]
        echo += 0.7 * 0.5**n * dulled[:: (-1) ** n, : echo.shape[1]]
    return mix
