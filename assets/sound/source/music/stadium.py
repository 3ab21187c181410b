"""The orbital stadium. Its rounds are a dance anthem in F Lydian, and its boss is an orchestral chase in D Phrygian."""

from assets.sound.source.music import drums, instruments
from assets.sound.source.music.notation import (
    ARPEGGIO,
    CYMBAL,
    HAT,
    KICK,
    MELODY,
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

# The rounds. The layers are: pad, bass and stars; the beat and its chords; the anthem; trumpets and the stands' claps.
pad = Player(1, "chords", instruments.pad, Seat(-27, reverb=0.5, pump=0.35))("x---------------")
bass = Player(1, "bass", instruments.bass, Seat(-23, pump=0.3))
stars = Player(1, "arpeggio", instruments.keys, Seat(-31, reverb=0.5, echo=0.5), octave=1)
kick, snare = drummer(2, drums.kick, KICK), drummer(2, drums.snare, SNARE)
hat = drummer(2, drums.hat, HAT)
gated = Player(2, "chords", instruments.supersaw, Seat(-26.5, reverb=0.25, echo=0.2, pump=0.4))
pluck = Player(2, "arpeggio", instruments.pluck, ARPEGGIO)
anthem = Player(3, "melody", instruments.supersaw, Seat(-22, reverb=0.35, echo=0.3))
lead = Player(3, "melody", instruments.lead, MELODY._replace(level=-22.5))
second = Player(4, "harmony", instruments.trumpet, SECOND_VOICE)
sparks = Player(4, "arpeggio", instruments.pluck, Seat(-30, reverb=0.3, echo=0.4), octave=1)
claps, sizzle = drummer(4, drums.clap, Seat(-28, reverb=0.6)), drummer(4, drums.open_hat, OPEN_HAT)
crash = drummer(4, drums.cymbal, CYMBAL)(once())

ORBIT = "F G/F F G/F Am G Fmaj7 C"
ORBIT_CALL = "F4:1.5 A4:1.5 C5:1 F5:3 E5:1 | D5:3 B4:3 G4:2 | F4:1.5 A4:1.5 C5:1 F5:3 A5:1 | G5:6 -:2 |"
ORBIT_TUNE = ORBIT_CALL + "A5:3 E5:3 C5:2 | G5:3 D5:3 B4:2 | C5:1.5 E5:1.5 F5:1 E5:2 C5:2 | G4:6 -:2"
APOGEE = "F G/F F G/F Dm Em G F"
APOGEE_TUNE = ORBIT_CALL + "A5:3 F5:3 D5:2 | G5:3 E5:3 B4:2 | D5:1.5 G5:1.5 A5:1 B5:2 G5:2 | A5:6 -:2"
LIGHTS = "Dm Am C G Dm Am Em G"
LIGHTS_TUNE = """-:1 D5:1 D5:1 E5:1 F5:2 E5:1 D5:1 | E5:2 C5:1 A4:3 -:2 | -:1 C5:1 C5:1 D5:1 E5:2 D5:1 C5:1 |
    D5:2 B4:1 G4:3 -:2 | -:1 D5:1 D5:1 E5:1 F5:2 G5:1 A5:1 | E5:2 C5:1 E5:3 -:2 | G5:3 E5:3 B4:2 | D5:4 B4:2 G4:2"""
EARTH = "Fmaj7 Fmaj7 Em Em Dm9 Dm9 G G"
EARTH_TUNE = "F4:3 A4:3 C5:2 | E5:8 | D5:2 B4:4 G4:2 | B4:6 -:2 | D4:3 F4:3 A4:2 | E5:6 C5:2 | B4:4 D5:4 | G5:6 -:2"
LAUNCH = "Dm Dm Em Em F F G G"
LAUNCH_TUNE = """D4:1.5 F4:1.5 A4:1 D5:4 | -:8 | E4:1.5 G4:1.5 B4:1 E5:4 | -:8 | F4:1.5 A4:1.5 C5:1 F5:4 |
    F4:1.5 A4:1.5 C5:1 F5:2 A5:2 | G4:1.5 B4:1.5 D5:1 G5:4 | G5:1 G5:1 G5:1 G5:1 A5:1 A5:1 B5:2"""
TERRACE = "Am F C G Am F G G"
TERRACE_TUNE = """E5:2 E5:2 C5:1 D5:1 E5:2 | F5:3 C5:3 -:2 | E5:2 E5:2 C5:1 E5:1 G5:2 | D5:6 -:2 |
    E5:2 E5:2 C5:1 D5:1 E5:2 | A5:3 F5:3 C5:2 | D5:2 D5:2 B4:1 D5:1 G5:2 | G5:4 -:4"""

CRUISE = (pad, bass("..R-..R-..R-..R8"), stars("0..2..3...1..2.."))
ROLL = (pad, bass(".RRR.RRR.RRR.R8R"), stars("3.....2.....1..."))
DRIFT = (pad, bass("R-----------R-5-"), stars("0-1-2-3-2-1-3-2-"))
FLOOR = (kick("x..."), snare(ending("....x.......x...", "....x.....o.xoxx")), hat("o.xo"))
BREAKS = (kick("x.....x...x....."), snare("....x..o....x..."), hat("x.xox.x."))
BUILD = (
    kick(ending("x...x...x...x...", "x...x...........")),
    snare("....o..." * 8 + "o..." * 8 + "o." * 8 + "ooooooooxoxoxxxx"),
    hat("ooxo"),
)
PULSES, OFFBEATS = gated("x-.x-.x-.x-.x-x-"), gated("..x-")
CHEER = (claps("....x.......x..."), sizzle("..x."), crash)
CHANT = (claps("x...x...x.x.x... x.x.x.x.....x.x."), crash)

ROUNDS = Score(
    PIECES["stadium"],
    reverb=2.6,
    sections=(
        section(ORBIT, *CRUISE, *FLOOR, OFFBEATS, anthem(ORBIT_TUNE), sparks("0120120120120123"), *CHEER),
        section(LIGHTS, *CRUISE, *BREAKS, pluck("0.21.32.4.23.12."), lead(LIGHTS_TUNE), second(LIGHTS_TUNE), *CHEER),
        section(LAUNCH, *ROLL, *BUILD, pluck("0123"), lead(LAUNCH_TUNE), sparks("3.2."), sizzle("..x."), rises=True),
        section(ORBIT, *ROLL, *FLOOR, PULSES, anthem(ORBIT_TUNE), second(ORBIT_TUNE), *CHEER),
        section(APOGEE, *ROLL, *FLOOR, PULSES, anthem(APOGEE_TUNE), second(APOGEE_TUNE), sparks("0123"), *CHEER),
        section(
            EARTH,
            *DRIFT,
            kick("x.........o....."),
            hat("o.x."),
            pluck("3..2..1.3..2..5."),
            lead(EARTH_TUNE),
            second(EARTH_TUNE),
            crash,
        ),
        section(
            TERRACE,
            *CRUISE,
            kick("x.x....."),
            snare("....x..."),
            gated("x-x-...."),
            lead(TERRACE_TUNE),
            second(TERRACE_TUNE),
            *CHANT,
        ),
        section(LIGHTS, *ROLL, *BREAKS, OFFBEATS, anthem(LIGHTS_TUNE), sparks("0.21.32."), *CHEER),
        section(LAUNCH, *DRIFT, *BUILD, gated("x-"), anthem(LAUNCH_TUNE), second(LAUNCH_TUNE), rises=True),
        section(TERRACE, *ROLL, *FLOOR, PULSES, anthem(TERRACE_TUNE), second(TERRACE_TUNE), sizzle("..x."), *CHANT),
        section(APOGEE, *ROLL, *FLOOR, PULSES, anthem(APOGEE_TUNE), second(APOGEE_TUNE), sparks("3210"), *CHEER),
    ),
)

# The boss. Its theme is the anthem's opening, in the minor. The layers add a breakbeat and trumpets, and then a choir.
violas = Player(1, "arpeggio", instruments.strings, Seat(-26, reverb=0.3))
basses = Player(1, "bass", instruments.growl, Seat(-24))
horns = Player(1, "melody", instruments.horn, Seat(-22.5, reverb=0.45))
timpani = Player(1, "bass", instruments.timpani, Seat(-26, reverb=0.3))
march = drummer(1, drums.side_drum, Seat(-32, reverb=0.3, pan=0.2))
thud, backbeat = drummer(2, drums.kick, KICK), drummer(2, drums.snare, SNARE._replace(level=-26))
ride = drummer(2, drums.hat, HAT)
trumpets = Player(2, "chords", instruments.trumpet, Seat(-26, reverb=0.35))
choir = Player(3, "chords", instruments.choir, Seat(-25, reverb=0.5))
violins = Player(3, "melody", instruments.strings, Seat(-24.5, reverb=0.45), octave=1)
taiko, smash = drummer(3, drums.taiko, Seat(-26, reverb=0.3)), drummer(3, drums.cymbal, CYMBAL)

THRONE = "Dm Eb Dm Eb Gm F Eb Dm"
THRONE_CALL = "D4:1.5 F4:1.5 A4:1 D5:4 | Bb4:3 G4:3 Eb4:2 | D4:1.5 F4:1.5 A4:1 D5:4 | Eb5:6 -:2 |"
THRONE_TUNE = THRONE_CALL + "D5:3 Bb4:3 G4:2 | C5:3 A4:3 F4:2 | G4:2 Bb4:2 G4:2 Eb4:2 | D4:6 -:2"
CROWN = "Dm Eb Dm Eb Bb Cm Eb F"
CROWN_TUNE = THRONE_CALL + "F5:3 D5:3 Bb4:2 | Eb5:3 C5:3 G4:2 | Bb4:4 Eb5:4 | C5:6 -:2"
FALL = "Gm Gm Eb Eb Bb Bb F F"
FALL_TUNE = "D5:8 | Bb4:4 C5:2 D5:2 | Eb5:8 | Bb4:4 G4:4 | F5:8 | D5:4 C5:2 Bb4:2 | C5:8 | A4:6 -:2"
BURN = "Gm Gm Eb Eb Cm Eb Dm Dm"
BURN_TUNE = "D5:8 | Bb4:4 C5:2 D5:2 | Eb5:8 | G5:4 F5:2 Eb5:2 | Eb5:4 C5:4 | Bb4:4 G4:4 | A4:8 | D5:6 -:2"
VOID = "Dm Dm Cm Cm Bb Bb Eb Eb"
VOID_TUNE = "D4:3 F4:3 A4:2 | D5:8 | C4:3 Eb4:3 G4:2 | C5:8 | Bb3:3 D4:3 F4:2 | Bb4:8 | G4:4 Bb4:4 | Eb5:6 -:2"

PURSUIT = (
    violas("1.1.0.1.2.1.0.1."),
    basses("R-----R---R-R-8-"),
    timpani("R.....R...5....."),
    march("x.oox.o.x.oox.oo"),
)
SWEEP = (violas("0.1.2.3.4.3.2.1."), basses("R-R-R-R-"), timpani("R.......5...5..."), march("x...o.oo"))
HOVER = (violas("3---2---1---2---"), basses("R---------------"), timpani("R.............5."), march("............oooo"))
BREAKBEAT = (
    thud("x.........x..... x.x.......x....."),
    backbeat(ending("....x..o.o..x...", "....x..o.xo.xoxx")),
    ride("x.xo"),
)
HALF_TIME = (thud("x.....o........."), backbeat("........x......."), ride("x.o."))
BLASTS, SWELLS = trumpets("x-....x-....x-.. ................"), trumpets("x-----------..o.")
WRATH = (taiko("x..o..x.x..o.oxo"), smash("x" + "." * 63))
CRIES, HYMN = choir("x--.x--.x------."), choir("x---------------")

BOSS = Score(
    PIECES["stadium_boss"],
    reverb=2.4,
    sections=(
        section(THRONE, *PURSUIT, horns(THRONE_TUNE), *BREAKBEAT, BLASTS, CRIES, *WRATH),
        section(CROWN, *PURSUIT, horns(CROWN_TUNE), *BREAKBEAT, BLASTS, violins(CROWN_TUNE), HYMN, *WRATH, rises=True),
        section(FALL, *SWEEP, horns(FALL_TUNE), *BREAKBEAT, SWELLS, HYMN, *WRATH),
        section(BURN, *SWEEP, horns(BURN_TUNE), *BREAKBEAT, SWELLS, violins(BURN_TUNE), HYMN, *WRATH),
        section(VOID, *HOVER, horns(VOID_TUNE), *HALF_TIME, SWELLS, HYMN, *WRATH),
        section("Dm Dm Eb Eb F F Gm Eb", *PURSUIT, *BREAKBEAT, trumpets("x-.x-.x-..x-x-.."), CRIES, *WRATH, rises=True),
        section(CROWN, *SWEEP, horns(CROWN_TUNE), *HALF_TIME, BLASTS, violins(CROWN_TUNE), CRIES, *WRATH),
        section(FALL, *PURSUIT, horns(FALL_TUNE), *BREAKBEAT, BLASTS, violins(FALL_TUNE), HYMN, *WRATH),
        section(BURN, *PURSUIT, horns(BURN_TUNE), *BREAKBEAT, SWELLS, violins(BURN_TUNE), CRIES, *WRATH, rises=True),
        section(THRONE, *SWEEP, horns(THRONE_TUNE), *BREAKBEAT, SWELLS, violins(THRONE_TUNE), HYMN, *WRATH),
    ),
)
