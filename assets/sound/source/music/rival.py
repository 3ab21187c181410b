"""The duel: a flamenco stand-off in A minor, in which a trumpet and a guitar take turns like the two pilots.

A bar has twelve eighths, in groups of three, three, two, two and two. The layers are: a guitar and a bass; the tunes
and the drums; strings, a second trumpet and castanets.
"""

from assets.sound.source.music import drums, instruments
from assets.sound.source.music.notation import (
    HAT,
    KICK,
    SECOND_VOICE,
    Player,
    Score,
    Seat,
    drummer,
    once,
    section,
)
from game.ui.audio.pieces import PIECES

picking = Player(1, "arpeggio", instruments.guitar, Seat(-25, reverb=0.3))
strum = Player(1, "chords", instruments.guitar, Seat(-25, reverb=0.25))
bass = Player(1, "bass", instruments.soft_bass, Seat(-23.5))
toll = drummer(1, drums.gong, Seat(-33, reverb=0.5))(once())
trumpet = Player(2, "melody", instruments.trumpet, Seat(-22.5, reverb=0.45, echo=0.1, pan=0.3))
guitar = Player(2, "melody", instruments.guitar, Seat(-22, reverb=0.3, pan=-0.3))
whistle = Player(2, "melody", instruments.flute, Seat(-23.5, reverb=0.6, echo=0.3))
cajon, palms = drummer(2, drums.cajon, KICK), drummer(2, drums.clap, Seat(-30, reverb=0.3, pan=-0.2))
shaker = drummer(2, drums.shaker, HAT)("x.o.o. x.o.o. x.o. x.o. x.oo")
second = Player(3, "harmony", instruments.trumpet, SECOND_VOICE)
strings = Player(3, "chords", instruments.strings, Seat(-25.5, reverb=0.4))
castanets = drummer(3, drums.castanet, Seat(-33, reverb=0.3, pan=0.45))
boots = drummer(3, drums.taiko, Seat(-26, reverb=0.25))

NOON = "Am Am G G F F E E"
NOON_CALL = "E4:1 A4:1 B4:1 C5:3 B4:2 A4:2 C5:2 | E5:9 -:3 | D4:1 G4:1 A4:1 B4:3 A4:2 G4:2 B4:2 | D5:9 -:3 |"
NOON_TUNE = NOON_CALL + """C5:3 F5:3 E5:2 D5:2 C5:2 | A4:6 B4:2 C5:2 D5:2 | E5:3 B4:3 C5:2 B4:2 A4:2 | G#4:9 -:3"""
DRAW = "Am Am G G Dm F E Am"
DRAW_TUNE = NOON_CALL + """D5:3 F5:3 A5:2 G5:2 F5:2 | F5:6 E5:2 D5:2 C5:2 | B4:3 E5:3 D5:2 C5:2 B4:2 | A4:9 -:3"""
TAUNT = "Am Am Dm Dm F E F E"
TAUNT_CALLS = """A4:1 C5:1 E5:1 A5:3 G5:2 E5:4 | -:12 | A4:1 D5:1 F5:1 A5:3 G5:2 F5:4 | -:12 |
    F5:3 E5:1 D5:1 C5:1 A4:4 -:2 | -:12 | A5:3 F5:3 C5:2 D5:2 F5:2 | E5:6 -:6"""
TAUNT_ANSWERS = """-:12 | E5:1 D5:1 C5:1 D5:1 C5:1 B4:1 C5:1 B4:1 A4:4 | -:12 |
    F5:1 E5:1 D5:1 E5:1 D5:1 C5:1 D5:1 A4:1 D4:4 | -:12 |
    E4:1 F4:1 G#4:1 A4:1 B4:1 C5:1 B4:1 G#4:1 E4:4 | -:12 | -:6 E5:1 D5:1 C5:1 B4:1 A4:1 G#4:1"""
ROSE = "C G Am Em F C Dm E"
ROSE_TUNE = """G5:6 E5:2 F5:2 G5:2 | D5:6 B4:2 C5:2 D5:2 | E5:3 A5:3 G5:2 E5:2 C5:2 | B4:9 -:3 |
    A5:6 F5:2 G5:2 A5:2 | G5:3 E5:3 C5:2 D5:2 E5:2 | F5:3 D5:3 A4:2 D5:2 F5:2 | E5:9 -:3"""

CIRCLE = (picking("0.2.3. 1.2.3. 0.2. 1.3. 2.1."), bass("R----- 5----- R--- 5--- 8---"))
STRUM = (strum("x-o.oo x-o.oo x-o. x-o. x-oo"), bass("R---.R 5---.5 R--- 8--- 5-3-"))
STARE = (picking("0-1-2- 3----- 2--- 1--- 2---"), bass("R----- ------ ---- 5--- ----"), toll)
COMPASS = (cajon("x...o. x...o. x... x... x.o."), palms("..x.x. ..x.x. ..x. ..x. ..xo"), shaker)
HEARTBEAT = (cajon("x.o... ...... x.o. .... ...."), palms("...... x..... .... .... x..."))
HEELS = (castanets("x.ooo. x.ooo. x.oo x.oo xooo"), boots("x..... x..... x... x... x.o."))
HELD, STABS = strings("x" + "-" * 23), strings("x-.... x-.... x-.. x-.. x-..")

DUEL = Score(
    PIECES["rival"],
    reverb=2.0,
    sections=(
        section(NOON, *CIRCLE, toll, trumpet(NOON_TUNE), *COMPASS, HELD, *HEELS),
        section(DRAW, *STRUM, trumpet(DRAW_TUNE), *COMPASS, second(DRAW_TUNE), STABS, *HEELS),
        section(TAUNT, *CIRCLE, trumpet(TAUNT_CALLS), guitar(TAUNT_ANSWERS), *COMPASS, STABS, *HEELS, rises=True),
        section(ROSE, *STRUM, trumpet(ROSE_TUNE), *COMPASS, second(ROSE_TUNE), HELD, *HEELS),
        section(NOON, *STARE, whistle(NOON_TUNE), *HEARTBEAT, HELD, *HEELS),
        section(TAUNT, *STRUM, guitar(TAUNT_CALLS), trumpet(TAUNT_ANSWERS), *COMPASS, STABS, *HEELS, rises=True),
        section(DRAW, *STRUM, trumpet(DRAW_TUNE), *COMPASS, second(DRAW_TUNE), HELD, *HEELS),
    ),
)
