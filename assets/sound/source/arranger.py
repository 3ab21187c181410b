"""Plays a score: lays out each section's parts, balances them, adds echo and a room, and closes the loop."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from assets.sound.source import instruments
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
from assets.sound.source.instruments import Instrument

STEPS = 16  # In a bar.
RING_OUT = 2.0  # Seconds for which a section's last notes may sound on.

# A bass note, then four voices that lie close to those of the other chords.
CHORDS = {
    "Dm": "D2 A3 D4 F4 A4",
    "Dm9": "D2 F3 A3 C4 E4",
    "Eb": "Eb2 G3 Bb3 Eb4 G4",
    "F": "F2 A3 C4 F4 A4",
    "Gm": "G1 G3 Bb3 D4 F4",
    "G": "G1 G3 B3 D4 G4",
    "Am": "A1 A3 C4 E4 G4",
    "Asus": "A1 A3 D4 E4 A4",
    "A": "A1 A3 C#4 E4 A4",
    "Bb": "Bb1 F3 Bb3 D4 F4",
    "Bbmaj7": "Bb1 F3 A3 D4 F4",
    "C": "C2 G3 C4 E4 G4",
}
BASS_RATIOS = {"R": 1.0, "5": 1.4983, "8": 2.0}


class Seat(NamedTuple):
    """Where a part sits in the mix."""

    level: float  # Its loudness in decibels, however many notes it plays.
    reverb: float = 0.0
    echo: float = 0.0
    pump: float = 0.0  # How far it gives way to each kick.


PAD = Seat(-25.5, reverb=0.4, pump=0.55)
BASS = Seat(-22, pump=0.45)
ARPEGGIO = Seat(-26, reverb=0.25, echo=0.35, pump=0.25)
MELODY = Seat(-21.5, reverb=0.35, echo=0.25)
RISER = Seat(-33, reverb=0.4)
KIT: dict[str, tuple[Callable[[], Wave], float, Seat]] = {  # The stroke, its pan, and its seat.
    "kick": (instruments.kick, 0.0, Seat(-23.5)),
    "snare": (instruments.snare, 0.0, Seat(-27.5, reverb=0.3)),
    "rim": (instruments.rim, -0.2, Seat(-34, reverb=0.5, echo=0.2)),
    "hat": (instruments.hat, 0.3, Seat(-35)),
    "open_hat": (instruments.open_hat, -0.3, Seat(-35, reverb=0.1)),
    "tom": (instruments.tom, -0.15, Seat(-28, reverb=0.3)),
    "cymbal": (instruments.cymbal, 0.2, Seat(-32, reverb=0.3)),
}


class Line(NamedTuple):
    instrument: Instrument
    notes: str


class Section(NamedTuple):
    """A pattern has a character for each sixteenth, and repeats; "." is a rest, and "-" holds a note.

    In the bass, R, 5 and 8 are the chord's root, fifth and octave. In the arpeggio, 0 to 3 are its voices, and 4 to 7
    the same an octave up. For drums, "x" is a stroke and "o" a soft one. A melody is bars of "note:eighths".
    """

    chords: str  # One for each bar.
    bass: Line | None = None
    arpeggio: Line | None = None
    melody: Line | None = None
    drums: tuple[tuple[str, str], ...] = ()
    rises: bool = False  # A swell leads into the next section.


class Score(NamedTuple):
    tempo: float
    reverb: float  # Seconds.
    sections: tuple[Section, ...]

    @property
    def step(self) -> float:
        return 15 / self.tempo

    @property
    def seconds(self) -> float:
        return sum(len(section.chords.split()) for section in self.sections) * STEPS * self.step


Note = tuple[int, Wave]  # The step on which it starts, and its sound in stereo.


def perform(score: Score) -> Wave:
    """What rings on past the end is added to the start, so the loop has no seam."""
    loop = np.zeros((2, count(score.seconds)))
    steps = 0
    for section in score.sections:
        wave = _mixed(section, score)
        places = (count(steps * score.step) + np.arange(wave.shape[1])) % loop.shape[1]
        for ear, samples in zip(loop, wave, strict=True):
            np.add.at(ear, places, samples)
        steps += len(section.chords.split()) * STEPS
    return loop


def read_melody(melody: str) -> Iterator[tuple[int, str, int]]:
    """The first step, the name and the length in steps of each note."""
    for number, bar in enumerate(melody.split("|")):
        step = 0
        for word in bar.split():
            name, eighths = word.split(":")
            if name != "-":
                yield number * STEPS + step, name, 2 * int(eighths)
            step += 2 * int(eighths)
        if step != STEPS:
            raise ValueError(f"the bar '{bar.strip()}' has {step // 2} eighths, not 8")


def _read_pattern(pattern: str, steps: int) -> Iterator[tuple[int, str, int]]:
    marks = (pattern * steps)[:steps]
    for step, mark in enumerate(marks):
        if mark not in ".-":
            yield step, mark, steps - step - len(marks[step + 1 :].lstrip("-"))


def _parts(section: Section, step: float) -> Iterator[tuple[Seat, list[Note]]]:
    chords = [[hertz(note) for note in CHORDS[name].split()] for name in section.chords.split()]
    steps = len(chords) * STEPS
    voices = [(bar * STEPS, pitch) for bar, chord in enumerate(chords) for pitch in chord[1:]]
    yield PAD, [(at, instruments.pad(pitch, STEPS * step)) for at, pitch in voices]
    if section.bass:
        play, pattern = section.bass
        notes = [
            (at, panned(play(chords[at // STEPS][0] * BASS_RATIOS[mark], length * step)))
            for at, mark, length in _read_pattern(pattern, steps)
        ]
        yield BASS, notes
    if section.arpeggio:
        play, pattern = section.arpeggio
        notes = []
        for at, mark, length in _read_pattern(pattern, steps):
            octave, voice = divmod(int(mark), 4)
            accent = (1.0, 0.65, 0.8, 0.65)[at % 4] * (0.7 + 0.3 * at / steps)
            note = play(chords[at // STEPS][1 + voice] * (1 + octave), length * step)
            notes.append((at, panned(accent * note, (voice - 1.5) / 3.5)))
        yield ARPEGGIO, notes
    if section.melody:
        play, melody = section.melody
        yield MELODY, [(at, panned(play(hertz(name), length * step))) for at, name, length in read_melody(melody)]
    for drum, pattern in section.drums:
        strike, pan, seat = KIT[drum]
        stroke = panned(strike(), pan)
        yield seat, [(at, stroke * (1 if mark == "x" else 0.45)) for at, mark, _ in _read_pattern(pattern, steps)]
    if section.rises:
        t = times(2 * STEPS * step)
        swell = swept(noise(t), climb(t, 400, 6000), 2, band=True) * gate(t, t[-1], 0.03)
        yield RISER, [(steps - 2 * STEPS, panned(swell))]


def _mixed(section: Section, score: Score) -> Wave:
    steps = len(section.chords.split()) * STEPS
    t = times(steps * score.step + RING_OUT)
    dry, to_room, to_echo = np.zeros((3, 2, len(t)))
    dips = np.zeros(len(t))
    dip = gate(times(0.24), 0.008, 0.22)
    for at, _, _ in _read_pattern(dict(section.drums).get("kick", "."), steps):
        start = count(at * score.step)
        dips[start : start + len(dip)] = np.maximum(dip, dips[start : start + len(dip)])
    for seat, notes in _parts(section, score.step):
        part = np.zeros_like(dry)
        for at, note in notes:
            start = count(at * score.step)
            part[:, start : start + note.shape[1]] += note
        part *= 1 - seat.pump * dips
        part *= 10 ** ((seat.level - overall_loudness(part)) / 20)
        dry += part
        to_room += seat.reverb * part
        to_echo += seat.echo * part
    dulled = filtered(to_echo.sum(axis=0), 300, 2800)
    echoes = [later(3 * score.step * (n + 1), panned(dulled * 0.7 * 0.5**n, 0.8 * (-1) ** n)) for n in range(4)]
    mix = filtered(layer(dry, room(to_room, score.reverb), *echoes), above=30)
    # A sparse section is brought halfway up to a full one: a breather should not sound like a fault.
    return mix * float(10 ** ((-16 - overall_loudness(mix)) / 40))
