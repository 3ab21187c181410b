"""The flooded reactor. Its rounds are echoing dub in C Dorian, and its boss is a toccata in G minor and 5/4 time."""

from assets.sound.source.music import drums, instruments
from assets.sound.source.music.notation import (
    HAT,
    KICK,
    OPEN_HAT,
    SECOND_VOICE,
    SNARE,
    Player,
    Score,
    Seat,
    drummer,
    ending,
    once,
    section,
)
from game.ui.audio.pieces import PIECES

# The rounds. The layers are: glass, bass and drips; the pumps and a marimba; the tune; a second voice and steam.
glass = Player(1, "chords", instruments.glass, Seat(-27, reverb=0.6))("x---------------")
bass = Player(1, "bass", instruments.sub, Seat(-23))
drip = drummer(1, drums.drip, Seat(-36, reverb=0.7, echo=0.6, pan=0.4))
kick, shaker = drummer(2, drums.soft_kick, KICK), drummer(2, drums.shaker, HAT)
rim = drummer(2, drums.rim, Seat(-30, reverb=0.5, echo=0.5, pan=-0.2))
marimba = Player(2, "arpeggio", instruments.marimba, Seat(-25, reverb=0.25, echo=0.3))
theremin = Player(3, "melody", instruments.theremin, Seat(-23, reverb=0.5, echo=0.35))
bell = Player(3, "melody", instruments.bell, Seat(-23, reverb=0.5, echo=0.4))
second = Player(4, "harmony", instruments.flute, SECOND_VOICE)
stabs = Player(4, "chords", instruments.pluck, Seat(-27, reverb=0.4, echo=0.7))
bubbles = Player(4, "bass", instruments.acid, Seat(-27, echo=0.3, pan=0.2), octave=1)
steam, clap = drummer(4, drums.steam, OPEN_HAT), drummer(4, drums.clap, Seat(-29, reverb=0.5))

POOL = "Cm9 Cm9 F F Cm9 Cm9 Gm Gm"
POOL_CALL = "G4:3 D5:3 Eb5:2 | D5:6 Bb4:2 | C5:3 A4:3 F4:2 | A4:6 -:2 |"
POOL_TUNE = POOL_CALL + "G4:3 D5:3 Eb5:2 | G5:5 F5:1 Eb5:2 | D5:3 Bb4:3 F5:2 | D5:6 -:2"
DEEPER = "Cm9 Cm9 F F Ebmaj7 Dm Gm Cm"
DEEPER_TUNE = POOL_CALL + "Bb4:3 Eb5:3 G5:2 | F5:3 D5:3 A4:2 | Bb4:3 D5:3 Bb4:2 | C5:6 -:2"
GLOW = "Ebmaj7 F Gm Bb Ebmaj7 F Dm Gm"
GLOW_TUNE = """G5:5 F5:1 Eb5:1 D5:1 | C5:3 F5:3 A5:2 | G5:5 F5:1 D5:1 Bb4:1 | D5:6 -:2 |
    G5:5 F5:1 G5:1 Bb5:1 | A5:3 F5:3 C5:2 | D5:3 F5:3 A5:2 | G5:6 -:2"""
RODS = "Gm Gm Ebmaj7 Ebmaj7 Cm9 Cm9 Dm Dm"
RODS_TUNE = """D5:1.5 G5:1.5 F5:1 -:4 | D5:1.5 Bb4:1.5 G4:1 -:4 | Bb4:1.5 Eb5:1.5 D5:1 -:4 | Bb4:1.5 G4:1.5 Eb4:1 -:4 |
    G4:1.5 D5:1.5 Eb5:1 G5:1.5 Eb5:1.5 D5:1 | C5:4 -:4 | A4:1.5 D5:1.5 F5:1 A5:1.5 F5:1.5 D5:1 | A4:4 -:4"""
# The theme upside down, as if it were reflected in the water.
MIRROR = "Cm9 Cm9 Dm Dm Ebmaj7 Ebmaj7 F F"
MIRROR_TUNE = """G5:3 C5:3 Bb4:2 | C5:6 Eb5:2 | D5:3 F5:3 A5:2 | F5:6 -:2 |
    G5:3 D5:3 Bb4:2 | G4:5 A4:1 Bb4:2 | C5:3 F5:3 A4:2 | C5:6 -:2"""

WADE = (glass, bass("R--..R-...R-5--. R--..R-...8-5-R-"), drip("......x......... ...o......x..... ........x....o.."))
FLOAT = (glass, bass("R-----------..5-"), drip("..x....o...x........o.x...."))
SURGE = (glass, bass("..R-..R-..R-.85-"), drip("...x......o....."))
PUMPS = (kick("x...x...x...x..."), shaker("o.xoo.xo"), rim("...x..x.....x... ...x......x..o.."))
SKIP = (kick("x......x..x....."), shaker("xoo"), rim("....x.......x..o"))
RINGS = marimba("0..2..1..3..2.4.")
RAIN = marimba("0213042")  # Seven notes against sixteen steps, so that no two bars in a row are alike.
VENTS = (steam("..x."), clap(ending("....x.......x...", "....x.....x.x.xx")))
SKANK = stabs("..x.......x..o..")

ROUNDS = Score(
    PIECES["reactor"],
    reverb=3.4,
    sections=(
        section(POOL, *WADE, *SKIP, RINGS, theremin(POOL_TUNE), SKANK, *VENTS),
        section(DEEPER, *WADE, *PUMPS, RINGS, theremin(DEEPER_TUNE), second(DEEPER_TUNE), *VENTS, rises=True),
        section(GLOW, *SURGE, *PUMPS, marimba("0.21.32.4.23.12."), theremin(GLOW_TUNE), SKANK, *VENTS),
        section(RODS, *WADE, *SKIP, RAIN, bell(RODS_TUNE), bubbles("R.R8-.R.5R.8-.R5"), *VENTS),
        section(
            MIRROR,
            *FLOAT,
            kick("x.........o....."),
            shaker("o.x."),
            marimba("3..2..1..0......"),
            theremin(MIRROR_TUNE),
            SKANK,
            steam("........x......."),
        ),
        section(POOL, *SURGE, *PUMPS, RAIN, bell(POOL_TUNE), bubbles("R8.R-.8R.5-.R8R."), *VENTS, rises=True),
        section(GLOW, *SURGE, *PUMPS, marimba("0123"), bell(GLOW_TUNE), second(GLOW_TUNE), *VENTS),
        section(RODS, *FLOAT, *SKIP, RINGS, theremin(RODS_TUNE), SKANK, bubbles("R-.R.8-."), rises=True),
        section(MIRROR, *SURGE, *PUMPS, RAIN, bell(MIRROR_TUNE), second(MIRROR_TUNE), *VENTS),
        section(
            DEEPER,
            *WADE,
            *PUMPS,
            marimba("0.21.32.4.23.12."),
            theremin(DEEPER_TUNE),
            second(DEEPER_TUNE),
            SKANK,
            *VENTS,
        ),
    ),
)

# The boss. Its ten eighths go long, long, short, short. The layers add running notes, and then a choir and great drums.
acid = Player(1, "bass", instruments.acid, Seat(-23))
murk = Player(1, "chords", instruments.glass, Seat(-29, reverb=0.5))("x" + "-" * 19)
pipes = Player(1, "melody", instruments.organ, Seat(-24, reverb=0.5))
pulse, knock = drummer(1, drums.soft_kick, KICK), drummer(1, drums.rim, Seat(-31, reverb=0.4, echo=0.3))
runs = Player(2, "arpeggio", instruments.pluck, Seat(-25, reverb=0.25, echo=0.25))
snare, geiger = drummer(2, drums.snare, SNARE._replace(level=-26)), drummer(2, drums.hat, HAT._replace(level=-33))
choir = Player(3, "chords", instruments.choir, Seat(-27, reverb=0.5))
alarm = Player(3, "melody", instruments.theremin, Seat(-28, reverb=0.4, echo=0.2, pan=0.3), octave=1)
taiko, gong = drummer(3, drums.taiko, Seat(-25, reverb=0.3)), drummer(3, drums.gong, Seat(-29, reverb=0.4))(once())

CORE = "Gm Gm Eb Eb Cm Cm D D"
CORE_CALL = "D4:3 G4:3 A4:2 Bb4:2 | G4:6 F4:2 D4:2 | Eb4:3 Bb4:3 C5:2 Bb4:2 | G4:8 -:2 |"
CORE_TUNE = CORE_CALL + "G4:3 C5:3 D5:2 Eb5:2 | C5:6 Bb4:2 G4:2 | A4:3 F#4:3 G4:2 A4:2 | D4:8 -:2"
BREACH = "Gm Gm Eb Eb Cm D Gm Gm"
BREACH_TUNE = CORE_CALL + "Eb5:3 C5:3 Bb4:2 G4:2 | D5:3 A4:3 G4:2 F#4:2 | G4:3 Bb4:3 A4:2 F4:2 | G4:8 -:2"
FLOOD = "Cm F Bb Eb Cm Gm D D"
FLOOD_TUNE = """Eb5:6 D5:2 C5:2 | C5:3 A4:3 F4:4 | D5:6 C5:2 Bb4:2 | Bb4:3 G4:3 Eb4:4 |
    C5:3 Eb5:3 D5:2 C5:2 | Bb4:3 D5:3 C5:2 Bb4:2 | A4:6 G4:2 A4:2 | F#4:8 -:2"""
HALF_LIFE = "Gm F Eb D Gm F Eb D"
HALF_LIFE_TUNE = """G4:1 D4:1 G4:1 Bb4:1 G4:1 Bb4:1 D5:2 Bb4:2 | F4:1 C4:1 F4:1 A4:1 F4:1 A4:1 C5:2 A4:2 |
    Eb4:1 Bb3:1 Eb4:1 G4:1 Eb4:1 G4:1 Bb4:2 G4:2 | A4:3 F#4:3 D4:4 |
    D5:1 Bb4:1 D5:1 G5:1 D5:1 Bb4:1 G4:2 D5:2 | C5:1 A4:1 C5:1 F5:1 C5:1 A4:1 F4:2 C5:2 |
    Bb4:1 G4:1 Bb4:1 Eb5:1 Bb4:1 G4:1 Eb4:2 G4:2 | F#4:3 A4:3 D5:4"""

LURCH = (murk, acid("R-.R8. R-.R5. R-8. R-5R"), pulse("x..... x..... x... x..."), knock("....x. ....x. ..o. ..x."))
BOIL = (murk, acid("RR8R-R RR8R-5 R8-R 5R8-"), pulse("x...o. x...o. x... x..."), knock("..x... ..x... ..x. .o.x"))
SINK = (murk, acid("R----- ...... R--- 5---"), pulse("x..... ...... x... ...."), knock("...... x..... .... x..."))
COUNTER = (snare(ending("...... x..... .... x..o", "...... x..o.o x.xo xoxx")), geiger("xoo.xo xo.oxo x.oo xoxo"))
SPIRAL, CASCADE = runs("012321 012321 0123 4321"), runs("432432 321321 4321 3210")
MELTDOWN = (taiko("x..o.. x..o.. x.o. xoxo"), gong)
CHANT, HYMN = choir("x----. x----. x--. x--."), choir("x" + "-" * 19)

BOSS = Score(
    PIECES["reactor_boss"],
    reverb=2.6,
    sections=(
        section(CORE, *LURCH, pipes(CORE_TUNE), SPIRAL, *COUNTER, CHANT, *MELTDOWN),
        section(BREACH, *LURCH, pipes(BREACH_TUNE), CASCADE, *COUNTER, HYMN, alarm(BREACH_TUNE), *MELTDOWN, rises=True),
        section(FLOOD, *BOIL, pipes(FLOOD_TUNE), SPIRAL, *COUNTER, HYMN, *MELTDOWN),
        section(
            CORE, *SINK, pipes(CORE_TUNE), runs("0.2.4. 1.3.5. 2.4. 3.1."), *COUNTER, HYMN, alarm(CORE_TUNE), *MELTDOWN
        ),
        section(
            HALF_LIFE,
            *LURCH,
            pipes(HALF_LIFE_TUNE),
            runs("4..... 3..... 2... 1..."),
            *COUNTER,
            CHANT,
            *MELTDOWN,
            rises=True,
        ),
        section(FLOOD, *BOIL, pipes(FLOOD_TUNE), CASCADE, *COUNTER, CHANT, alarm(FLOOD_TUNE), *MELTDOWN),
        section(BREACH, *BOIL, pipes(BREACH_TUNE), SPIRAL, *COUNTER, CHANT, alarm(BREACH_TUNE), *MELTDOWN),
    ),
)
