"""The scrapyard. Its rounds are a swung junk-band blues in G Dorian, and its boss is heavy metal in E Phrygian."""

from assets.sound.source.music import drums, instruments
from assets.sound.source.music.notation import (
    CYMBAL,
    KICK,
    OPEN_HAT,
    SECOND_VOICE,
    SNARE,
    TOM,
    Player,
    Score,
    Seat,
    drummer,
    ending,
    once,
    section,
)
from game.ui.audio.pieces import PIECES

# The rounds. The layers are: organ and bass; the junk and a guitar's riff; the tune; a second voice and more metal.
organ = Player(1, "chords", instruments.organ, Seat(-28, reverb=0.3))
bass = Player(1, "bass", instruments.growl, Seat(-23))
chain = drummer(1, drums.chain, Seat(-36, reverb=0.1, pan=0.3))
kick, barrel = drummer(2, drums.kick, KICK), drummer(2, drums.barrel, Seat(-26, reverb=0.3))
riff = Player(2, "bass", instruments.power_chord, Seat(-26, reverb=0.1), octave=1)
picking = Player(2, "arpeggio", instruments.twang, Seat(-27, reverb=0.25, echo=0.15))
slide = Player(3, "melody", instruments.twang, Seat(-22, reverb=0.3, echo=0.15, pan=0.1))
harmonica = Player(3, "melody", instruments.harmonica, Seat(-22.5, reverb=0.3, echo=0.15))
second = Player(4, "harmony", instruments.harmonica, SECOND_VOICE)
horns = Player(4, "chords", instruments.horn, Seat(-26, reverb=0.25))
anvil = drummer(4, drums.anvil, Seat(-31, reverb=0.3, pan=0.4))
toms, crash = drummer(4, drums.tom, TOM), drummer(4, drums.cymbal, CYMBAL)(once())

RUST = "Gm Gm C Gm Gm Gm F C"
RUST_CALL = "G4:1 Bb4:1 -:1 D5:2 C5:1 Bb4:1 C5:1 | D5:3 G4:3 -:2 | G4:1 C5:1 -:1 E5:2 D5:1 C5:1 Bb4:1 | G4:5 -:3 |"
RUST_TUNE = (
    RUST_CALL
    + """G4:1 Bb4:1 -:1 D5:2 C5:1 Bb4:1 C5:1 | D5:2 F5:1 G5:3 F5:1 D5:1 |
    F5:3 C5:2 A4:1 C5:1 D5:1 | E5:3 C5:3 -:2"""
)
HOME = "Gm Gm C Gm Bb C Dm Gm"
HOME_TUNE = (
    RUST_CALL
    + """Bb4:1 D5:1 -:1 F5:2 E5:1 D5:1 F5:1 | G5:3 E5:3 C5:2 |
    D5:1.5 F5:.5 D5:1 C5:1 A4:2 F4:2 | G4:6 -:2"""
)
CRANE = "Bb F C Gm Bb F Am Dm"
CRANE_TUNE = """D5:2 F5:3 D5:1 F5:1 G5:1 | A5:3 F5:3 C5:2 | C5:2 E5:3 C5:1 D5:1 E5:1 | D5:6 -:2 |
    D5:2 F5:3 D5:1 F5:1 G5:1 | A5:3 F5:2 G5:1 A5:2 | G5:2 E5:2 C5:2 E5:2 | D5:6 -:2"""
HEAPS = "C C Gm Gm C C Dm Dm"
HEAPS_CALLS = """C5:1 E5:1 -:1 G5:3 -:2 | -:8 | G4:1 Bb4:1 -:1 D5:3 -:2 | -:8 |
    C5:1 E5:1 -:1 G5:2 A5:1 G5:2 | -:8 | D5:1 F5:1 -:1 A5:3 G5:1 F5:1 | -:8"""
HEAPS_ANSWERS = """-:8 | E4:.5 G4:.5 A4:1 C5:1 A4:1 G4:3 -:1 | -:8 | F4:.5 G4:.5 Bb4:1 G4:1 F4:1 D4:3 -:1 |
    -:8 | E5:.5 D5:.5 C5:1 A4:1 G4:1 C5:3 -:1 | -:8 | D5:1 C5:1 A4:1 G4:1 F4:1 G4:1 A4:2"""
DUSK = "Bbmaj7 Am Gm Gm Bbmaj7 Am Dm C"
DUSK_TUNE = """F4:2 A4:2 D5:4 | C5:3 A4:1 E4:4 | G4:2 Bb4:2 D5:3 C5:1 | Bb4:2 G4:4 -:2 |
    A4:2 D5:2 F5:4 | E5:3 C5:1 A4:4 | D5:3 E5:1 F5:2 D5:2 | E5:6 -:2"""
SOLO = """G5:1.5 F5:.5 D5:1 F5:.5 D5:.5 C5:1 Bb4:1 G4:2 | -:1 Bb4:.5 C5:.5 D5:1 F5:1 D5:3 -:1 |
    E5:1.5 G5:.5 E5:1 D5:.5 C5:.5 Bb4:1 C5:1 E5:2 | D5:1 Bb4:1 G4:3 -:1 D5:1 F5:1 |
    G5:1 G5:.5 F5:.5 G5:1 Bb5:2 G5:1 F5:1 D5:1 | F5:.5 G5:.5 F5:1 D5:1 C5:1 D5:3 -:1 |
    C5:.5 D5:.5 F5:1 A5:2 G5:.5 F5:.5 D5:1 C5:2 | E5:1 G5:1 E5:1 D5:1 C5:3 -:1"""

STRUT = (organ("..x-..o...x--..."), bass("R--R..8-7-5-.R3- R--R..8-.75-3-R-"), chain("x.ox.ox.x.ox.oxo"))
OPEN = (organ("x---------------"), bass("R-.RR-5-8-.85-3-"), chain("x.oxx.ox"))
STILL = (organ("x---------------"), bass("R-------..5-R---"), chain("x...o..o"))
STOMP = (kick("x..x....x.x....."), barrel(ending("....x.......x...", "....x..o..xox.xx")))
DRIVE = (kick("x...x..ox...x..."), barrel(ending("....x..o....x...", "....x..ox.xox.xx")))
CHOP = riff("R-.R..R-....R.R.")
FORGE = (anvil("..x...x...x..o.x"), crash)
FILL = toms(ending("..............o.", "x..x..x.x.oxo.xx"))

ROUNDS = Score(
    PIECES["scrapyard"],
    reverb=1.3,
    swing=0.28,
    sections=(
        section(RUST, *STRUT, *STOMP, CHOP, slide(RUST_TUNE), horns("......x-....o..."), *FORGE),
        section(HOME, *STRUT, *STOMP, CHOP, slide(HOME_TUNE), second(HOME_TUNE), FILL, rises=True),
        section(
            CRANE, *OPEN, *DRIVE, riff("R-----R-R---R-R-"), harmonica(CRANE_TUNE), horns("x--...x-........"), *FORGE
        ),
        section(
            HEAPS,
            *STRUT,
            *STOMP,
            picking("0..2..1.3..2.1.."),
            harmonica(HEAPS_CALLS),
            slide(HEAPS_ANSWERS),
            FILL,
            anvil("x..o..x."),
        ),
        section(
            DUSK,
            *STILL,
            kick("x.........o....."),
            barrel("........x......."),
            picking("0-1-2-3-2-1-2-1-"),
            harmonica(DUSK_TUNE),
            horns("x-----------...."),
            rises=True,
        ),
        section(RUST, *STRUT, *DRIVE, CHOP, slide(SOLO), horns("x-....o-........"), *FORGE),
        section(HOME, *STILL, *STOMP, picking("0.02.1.3"), harmonica(HOME_TUNE), anvil("x.ox.ox."), FILL, rises=True),
        section(CRANE, *OPEN, *DRIVE, riff("R-.RR-R-"), slide(CRANE_TUNE), second(CRANE_TUNE), *FORGE),
        section(HOME, *OPEN, *DRIVE, CHOP, slide(HOME_TUNE), second(HOME_TUNE), horns("......x-....x-.."), FILL, crash),
    ),
)

# The boss. The first layer is a whole band with the tune. Then come a second voice and hammers, and last a double kick.
chug = Player(1, "bass", instruments.power_chord, Seat(-24, reverb=0.08))
floor = Player(1, "bass", instruments.bass, Seat(-25))
stamp, snare = drummer(1, drums.kick, KICK), drummer(1, drums.snare, SNARE)
tuba = Player(1, "melody", instruments.horn, Seat(-23, reverb=0.3), octave=-1)
wail = Player(2, "melody", instruments.lead, Seat(-23, reverb=0.3, echo=0.2))
hammer, hat = drummer(2, drums.anvil, Seat(-30, reverb=0.3, pan=-0.4)), drummer(2, drums.open_hat, OPEN_HAT)
twin = Player(3, "harmony", instruments.twang, SECOND_VOICE._replace(level=-24))
shred = Player(3, "arpeggio", instruments.twang, Seat(-27, reverb=0.2, echo=0.2), octave=1)
pedal, smash = drummer(3, drums.kick, Seat(-25.5)), drummer(3, drums.cymbal, CYMBAL)

CRUSHER = "Em Em F Em Em Em Dm F"
CRUSHER_CALL = "E4:1 G4:1 -:1 B4:3 A4:1 G4:1 | B4:3 E4:3 -:2 | F4:1 A4:1 -:1 C5:3 B4:1 A4:1 | B4:6 -:2 |"
CRUSHER_TUNE = CRUSHER_CALL + "E5:1 D5:1 -:1 B4:3 A4:1 G4:1 | E5:3 B4:3 G4:2 | A4:3 D5:3 A4:2 | C5:2 A4:2 F4:4"
JAWS = "Em Em F Em Am G F Em"
JAWS_TUNE = CRUSHER_CALL + "A4:1 C5:1 -:1 E5:3 D5:1 C5:1 | D5:3 B4:3 G4:2 | A4:3 C5:3 F5:2 | E5:6 -:2"
MAGNET = "Am F C G Am F Dm F"
MAGNET_TUNE = """E5:4 C5:2 E5:2 | F5:4 E5:2 C5:2 | G5:4 E5:2 C5:2 | D5:6 -:2 |
    E5:4 C5:2 E5:2 | A5:4 G5:2 F5:2 | F5:3 E5:1 D5:4 | C5:4 F5:4"""
SLAG = "Em F Em F Dm C F F"
SLAG_TUNE = "B4:8 | C5:6 A4:2 | G4:4 B4:4 | A4:6 -:2 | D5:4 F5:4 | E5:4 G5:4 | A5:4 F5:4 | C5:4 A4:2 F4:2"

GRIND = (
    chug("R-RRR-RR8--R-RRR"),
    floor("R-R-R-R-R--R-R-R"),
    stamp("x...x...x..x.x.."),
    snare(ending("....x.......x...", "....x...x.xoxoxx")),
)
SOAR = (
    chug("R-----R-----R-RR"),
    floor("R-R-R-8-"),
    stamp("x.....x.x......."),
    snare(ending("....x.......x...", "....x..xx.x.xxxx")),
)
TRUDGE = (chug("R--R--R-------RR"), floor("R--R--R---------"), stamp("x..x..x........."), snare("........x......."))
GALLOP = (chug("R-RR"), floor("R-R-"), stamp("x...x...x...x..."), snare(ending("..x...x...x...x.", "..x...x.xoxoxxxx")))
HAMMERS = (hammer("x..x..x...x.x..."), hat("x..."))
FURY = (pedal(".oxo"), smash("x..............." + "." * 16))

BOSS = Score(
    PIECES["scrapyard_boss"],
    reverb=1.4,
    sections=(
        section(CRUSHER, *GRIND, tuba(CRUSHER_TUNE), wail(CRUSHER_TUNE), *HAMMERS, shred("0120120120120123"), *FURY),
        section(JAWS, *GRIND, tuba(JAWS_TUNE), wail(JAWS_TUNE), *HAMMERS, twin(JAWS_TUNE), *FURY, rises=True),
        section(MAGNET, *SOAR, tuba(MAGNET_TUNE), wail(MAGNET_TUNE), hat("x."), twin(MAGNET_TUNE), *FURY),
        section(
            SLAG,
            *TRUDGE,
            tuba(SLAG_TUNE),
            hammer("x.o.x.oox.o.xoxo"),
            hat("..x."),
            wail(SLAG_TUNE),
            shred("0.1.2.3."),
            *FURY,
        ),
        section("Em Em F F G G Am F", *GALLOP, *HAMMERS, shred("3210"), *FURY, rises=True),
        section(JAWS, *GALLOP, tuba(JAWS_TUNE), wail(JAWS_TUNE), hat("x."), twin(JAWS_TUNE), *FURY),
        section(MAGNET, *GRIND, tuba(MAGNET_TUNE), wail(MAGNET_TUNE), *HAMMERS, shred("0123"), *FURY),
        section(
            CRUSHER, *TRUDGE, tuba(CRUSHER_TUNE), wail(CRUSHER_TUNE), *HAMMERS, twin(CRUSHER_TUNE), *FURY, rises=True
        ),
    ),
)
