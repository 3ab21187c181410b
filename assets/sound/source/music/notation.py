"""How a score is written, and how it is read into notes.

A score is a row of sections. A section has a chord for each bar, and parts. A part is a player and a line of text,
which the player reads in one of these ways:

    melody    Bars of "note:eighths" between "|", with "-" for a rest.
    harmony   The same, but each note is replaced by the chord's nearest that is at least a third below it.
    bass      A pattern in which R, 3, 5, 7 and 8 are the chord's root, third, fifth, minor seventh and octave.
    arpeggio  A pattern in which 0 to 3 are the chord's voices, and 4 to 7 the same an octave up.
    chords    A pattern in which "x" strikes all four voices, and "o" does so softly.
    drum      A pattern of "x" and "o".

A pattern has a character for each sixteenth, and repeats. "." is a rest, "-" holds a note, and spaces are ignored.
"""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from assets.sound.source.dsp import Wave, semitone
from assets.sound.source.music.instruments import Instrument
from game.ui.audio.pieces import Piece

SOFT = 0.45

# A bass note, then four voices that lie close to those of the other chords.
CHORDS = {
    "C": "C2 G3 C4 E4 G4",
    "Cm": "C2 G3 C4 Eb4 G4",
    "Cm9": "C2 G3 Bb3 D4 Eb4",
    "Dm": "D2 A3 D4 F4 A4",
    "Dm9": "D2 F3 A3 C4 E4",
    "D": "D2 A3 D4 F#4 A4",
    "Eb": "Eb2 G3 Bb3 Eb4 G4",
    "Ebmaj7": "Eb2 G3 Bb3 D4 G4",
    "Em": "E2 G3 B3 E4 G4",
    "E": "E2 G#3 B3 E4 G#4",
    "F": "F2 A3 C4 F4 A4",
    "Fmaj7": "F2 A3 C4 E4 A4",
    "Gm": "G1 G3 Bb3 D4 F4",
    "G": "G1 G3 B3 D4 G4",
    "G/F": "F2 G3 B3 D4 G4",
    "Am": "A1 A3 C4 E4 G4",
    "Asus": "A1 A3 D4 E4 A4",
    "A": "A1 A3 C#4 E4 A4",
    "Bb": "Bb1 F3 Bb3 D4 F4",
    "Bbmaj7": "Bb1 F3 A3 D4 F4",
}

Reading = Literal["melody", "harmony", "bass", "arpeggio", "chords", "drum"]


class Seat(NamedTuple):
    """Where a player sits in the mix."""

    level: float  # Its loudness in decibels, however many notes it plays.
    reverb: float = 0.0
    echo: float = 0.0
    pump: float = 0.0  # How far it gives way to each kick.
    pan: float = 0.0


PAD = Seat(-25.5, reverb=0.4)
BASS = Seat(-22)
ARPEGGIO = Seat(-26, reverb=0.25, echo=0.35)
MELODY = Seat(-21.5, reverb=0.35, echo=0.25)
SECOND_VOICE = Seat(-25, reverb=0.4, echo=0.15, pan=-0.35)
KICK = Seat(-23.5)
SNARE = Seat(-27.5, reverb=0.3)
HAT = Seat(-35, pan=0.3)
OPEN_HAT = Seat(-35, reverb=0.1, pan=-0.3)
TOM = Seat(-28, reverb=0.3, pan=-0.15)
CYMBAL = Seat(-32, reverb=0.3, pan=0.2)


class Player(NamedTuple):
    """A member of a piece's band. Calling it with a line gives the part that it plays in a section."""

    layer: int  # From 1.
    reading: Reading
    instrument: Instrument
    seat: Seat
    octave: int = 0  # How many octaves above what is written it plays.

    def __call__(self, line: str) -> "Part":
        return Part(self, line)


def drummer(layer: int, stroke: Callable[[], Wave], seat: Seat) -> Player:
    return Player(layer, "drum", lambda _pitch, _seconds: stroke(), seat)


class Part(NamedTuple):
    player: Player
    line: str


class Section(NamedTuple):
    chords: str
    parts: tuple[Part, ...]
    rises: bool  # A swell in the top layer leads into the next section.


def section(chords: str, *parts: Part, rises: bool = False) -> Section:
    return Section(chords, parts, rises)


class Score(NamedTuple):
    piece: Piece
    reverb: float  # Seconds.
    sections: tuple[Section, ...]
    swing: float = 0.0  # The share of a sixteenth by which every second one is late.

    @property
    def steps(self) -> int:
        """The sixteenths in a bar."""
        return 4 * self.piece.beats

    @property
    def step(self) -> float:
        """The seconds in a sixteenth."""
        return 15 / self.piece.tempo

    @property
    def seconds(self) -> float:
        return sum(len(each.chords.split()) for each in self.sections) * self.steps * self.step


class Note(NamedTuple):
    step: int  # From the start of its section.
    semitone: int
    length: int  # In steps.
    accent: float = 1.0
    pan: float = 0.0


def once(pattern: str = "x") -> str:
    """Returns a pattern that is played at the start of a section, and not repeated."""
    return pattern.ljust(256, ".")


def ending(usual: str, last: str) -> str:
    """Returns a pattern of eight bars: seven that are alike, and a fill."""
    return usual * 7 + last


def read_melody(melody: str, steps: int) -> Iterator[Note]:
    """Reads bars that each have this many steps. A sixteenth is written as ".5" eighths."""
    for number, bar in enumerate(melody.split("|")):
        step = 0
        for word in bar.split():
            name, eighths = word.split(":")
            length = round(2 * float(eighths))
            if name != "-":
                yield Note(number * steps + step, semitone(name), length)
            step += length
        if step != steps:
            raise ValueError(f"the bar '{bar.strip()}' has {step / 2:g} eighths, not {steps // 2}")


def _read_pattern(pattern: str, steps: int) -> Iterator[tuple[int, str, int]]:
    """Yields the first step, the mark and the length of each note in this many steps."""
    marks = (pattern.replace(" ", "") * steps)[:steps]
    for step, mark in enumerate(marks):
        if mark not in ".-":
            yield step, mark, steps - step - len(marks[step + 1 :].lstrip("-"))


def read_chords(names: str) -> list[list[int]]:
    return [[semitone(note) for note in CHORDS[name].split()] for name in names.split()]


def _in_chord(note: int, chord: list[int]) -> bool:
    return any((note - tone) % 12 == 0 for tone in chord)


def read_part(part: Part, chord_names: str, steps: int) -> Iterator[Note]:
    """Yields a part's notes as they are written, in a section whose bars have this many steps."""
    chords, reading = read_chords(chord_names), part.player.reading
    if reading in ("melody", "harmony"):
        for note in read_melody(part.line, steps):
            below = (each for each in range(note.semitone - 3, 0, -1) if _in_chord(each, chords[note.step // steps]))
            yield note._replace(semitone=next(below)) if reading == "harmony" else note
        return
    total = len(chords) * steps
    for step, mark, length in _read_pattern(part.line, total):
        root, *voices = chord = chords[step // steps]
        match reading:
            case "bass":
                third = 3 if _in_chord(root + 3, chord) else 4
                yield Note(step, root + {"R": 0, "3": third, "5": 7, "7": 10, "8": 12}[mark], length)
            case "arpeggio":
                octave, voice = divmod(int(mark), 4)
                accent = (1.0, 0.65, 0.8, 0.65)[step % 4] * (0.7 + 0.3 * step / total)
                yield Note(step, voices[voice] + 12 * octave, length, accent, (voice - 1.5) / 3.5)
            case "chords":
                for voice, tone in enumerate(voices):
                    yield Note(step, tone, length, 1.0 if mark == "x" else SOFT, (voice - 1.5) / 3.5)
            case "drum":
                yield Note(step, 0, 1, 1.0 if mark == "x" else SOFT)
