"""The podium: a march in B flat major. Its middle looks back on the three acts, with two bars of each one's theme."""

from assets.sound.source.music import drums, instruments
from assets.sound.source.music.notation import (
    CYMBAL,
    MELODY,
    SECOND_VOICE,
    Player,
    Score,
    Seat,
    drummer,
    ending,
    section,
)
from game.ui.audio.pieces import PIECES

strings = Player(1, "chords", instruments.strings, Seat(-26, reverb=0.45))("x---------------")
tuba = Player(1, "bass", instruments.horn, Seat(-24.5, reverb=0.15))
harp = Player(1, "arpeggio", instruments.harp, Seat(-27, reverb=0.4))
trumpet = Player(1, "melody", instruments.trumpet, Seat(-22, reverb=0.45))
horn = Player(1, "melody", instruments.horn, Seat(-22, reverb=0.45), octave=-1)
second = Player(1, "harmony", instruments.horn, SECOND_VOICE)
chimes = Player(1, "melody", instruments.bell, Seat(-29, reverb=0.5, pan=0.4), octave=1)
slide, theremin, anthem = (
    Player(1, "melody", instrument, MELODY._replace(level=-23))
    for instrument in (instruments.twang, instruments.theremin, instruments.supersaw)
)
choir = Player(1, "chords", instruments.choir, Seat(-27, reverb=0.5))("x---------------")
timpani = Player(1, "bass", instruments.timpani, Seat(-27, reverb=0.35))
side_drum = drummer(1, drums.side_drum, Seat(-32, reverb=0.35, pan=0.2))
crash = drummer(1, drums.cymbal, CYMBAL)("x" + "." * 63)

LAUREL = "Bb Eb Bb F Gm Eb Cm F"
LAUREL_CALL = "F4:1.5 F4:.5 Bb4:2 D5:3 C5:1 | Bb4:2 Eb5:2 G5:4 | F5:3 Eb5:1 D5:2 Bb4:2 | C5:6 -:2 |"
LAUREL_TUNE = LAUREL_CALL + "G4:1.5 G4:.5 Bb4:2 D5:3 F5:1 | G5:3 F5:1 Eb5:4 | Eb5:2 D5:2 C5:2 G5:2 | F5:6 -:2"
GOLD = "Bb Eb Bb F Gm Eb F Bb"
GOLD_TUNE = LAUREL_CALL + "D5:1.5 D5:.5 G5:2 Bb5:3 A5:1 | G5:3 F5:1 Eb5:2 G5:2 | F5:3 G5:1 A5:4 | Bb5:6 -:2"
LOOKING_BACK = "Gm Gm Cm9 Cm9 Eb F Eb F"
SCRAPYARD = "G4:1 Bb4:1 -:1 D5:2 C5:1 Bb4:1 C5:1 | D5:3 G4:3 -:2"
REACTOR = "-:8 | -:8 | G4:3 D5:3 Eb5:2 | D5:6 Bb4:2"
STADIUM = "-:8 | " * 4 + "Eb4:1.5 G4:1.5 Bb4:1 Eb5:3 D5:1 | C5:3 A4:3 F4:2 | Eb4:1.5 G4:1.5 Bb4:1 Eb5:3 G5:1 | F5:6 -:2"
THANKS = "Eb Bb Cm Gm Eb Bb Cm F"
THANKS_TUNE = """G5:4 F5:2 Eb5:2 | D5:4 F5:4 | Eb5:4 D5:2 C5:2 | Bb4:4 D5:4 |
    G5:3 A5:1 Bb5:4 | F5:4 D5:4 | Eb5:3 D5:1 C5:2 Eb5:2 | F5:4 A4:2 C5:2"""

MARCH = (
    strings,
    tuba("R--.5--.R--.5-3-"),
    timpani("R.......5.....5."),
    side_drum(ending("x..ox.o.x..ox.oo", "x..ox.o.ooooxoxx")),
    crash,
)
CALM = (strings, tuba("R-------5------."), harp("0-1-2-3-4-3-2-1-"))

PODIUM = Score(
    PIECES["podium"],
    reverb=2.8,
    sections=(
        section(LAUREL, *MARCH, trumpet(LAUREL_TUNE), second(LAUREL_TUNE)),
        section(LOOKING_BACK, *CALM, slide(SCRAPYARD), theremin(REACTOR), anthem(STADIUM)),
        section(THANKS, *CALM, horn(THANKS_TUNE), chimes(THANKS_TUNE), side_drum("o...o.oo"), rises=True),
        section(GOLD, *MARCH, trumpet(GOLD_TUNE), second(GOLD_TUNE), choir, harp("01234321")),
    ),
)
