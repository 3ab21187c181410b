"""The music. All three tracks are in D minor, so that one can follow another. `Section` explains the notation."""

from assets.sound.source.arranger import Line, Score, Section
from assets.sound.source.instruments import bass, bell, flute, growl, keys, lead, pluck, soft_bass
from game.ui.audio.player import Track

REST = "." * 16
CRASH = (("cymbal", "x" + "." * 127),)
PULSE = (("kick", "x.......x......."), ("hat", "..x...x...x...xo"))
LAZY = (("kick", "x.........x....." + "x.....o...x....."), ("rim", "....x.......x..."), ("hat", "x.o.x.o.x.o.x.oo"))
DRIVE = (
    ("kick", "x...x...x...x..."),
    ("snare", "....x.......x..." * 7 + "....x.....o.x.ox"),
    ("hat", "o.x.o.xoo.x.o.xo"),
)
LIFT = (*DRIVE[:2], ("hat", "xo.oxo.oxo.oxo.o"), ("open_hat", "..x."), *CRASH)
BROKEN = (
    ("kick", "x.....x...x....." + "x.....x.o.x....."),
    ("snare", "....x..o....x..." * 3 + "....x..o.o..x.oo"),
    ("hat", "x.xox.x.x.xox.x."),
)
HALF_TIME = (("kick", "x.........o....."), ("snare", "........x......."), ("hat", "x.o.o.o."))
BUILD = (
    ("kick", "x...x...x...x..." * 7 + "x...x..........."),
    ("snare", REST * 4 + "....o.......o..." * 2 + "o...o...o.o.o.o." + "o.o.o.o.ooooxoxx"),
    ("hat", "ooxo"),
)
WAR = (("kick", "x..x..x.x..x..x."), ("tom", "..o..o....o.x.ox"), ("hat", "x.o."))
CHASE = (
    ("kick", "x.....x.x.....o."),
    ("snare", "....x.......x..." * 3 + "....x....o.ox.xx"),
    ("hat", "xoxo"),
    *CRASH,
)

# Menu: unhurried. Its tune is the battle's verse, slowed down and given softer chords.
HANGAR = "Dm9 Dm9 Bbmaj7 Bbmaj7 Gm Gm Am Am"
HANGAR_TUNE = """-:2 A4:2 D5:2 E5:2 | F5:3 E5:1 A4:4 | -:2 A4:2 D5:2 F5:2 | A5:3 F5:1 D5:4 |
    -:2 Bb4:2 D5:2 F5:2 | G5:3 F5:1 D5:4 | E5:3 C5:1 A4:2 C5:2 | E5:6 -:2"""
SKY = "Bbmaj7 C F Dm9 Gm Bbmaj7 Asus A"
SKY_TUNE = """F5:4 D5:2 F5:2 | G5:4 E5:2 C5:2 | A5:6 G5:1 F5:1 | E5:4 D5:2 -:2 |
    D5:3 F5:1 G5:4 | F5:3 D5:1 A4:4 | D5:4 E5:4 | C#5:6 -:2"""
RIPPLE = Line(keys, "0-1-2-3-5-3-2-1-")
STROLL = Line(soft_bass, "R-------..R-5---")

MENU = Score(
    tempo=92,
    reverb=3.0,
    sections=(
        Section(HANGAR, Line(soft_bass, "R---------------"), RIPPLE, drums=PULSE),
        Section(HANGAR, STROLL, Line(pluck, "0..2..3.1..2..4."), Line(bell, HANGAR_TUNE), LAZY),
        Section(SKY, STROLL, RIPPLE, Line(flute, SKY_TUNE), LAZY + CRASH),
        Section("Dm9 G Dm9 G Bbmaj7 F Gm Am", STROLL, Line(bell, "4--5--3---6-5---"), drums=LAZY[1:], rises=True),
        Section(SKY, STROLL, Line(pluck, "0.21.32.4.23.12."), Line(keys, SKY_TUNE), LAZY + CRASH),
    ),
)

# Battle: heard the most, so it has four tunes, and nearly half of its sections have none.
VERSE = "Dm Dm Bb C Dm Dm Gm Am"
VERSE_TUNE = """-:2 A4:1 D5:1 E5:1 F5:2 E5:1 | D5:3 A4:3 -:2 | -:2 Bb4:1 D5:1 E5:1 F5:2 G5:1 | E5:3 C5:3 -:2 |
    -:2 A4:1 D5:1 E5:1 F5:2 G5:1 | A5:3 F5:3 D5:2 | G5:3 F5:3 D5:2 | E5:6 -:2"""
CHORUS = "Bb C Dm F Bb C Asus A"
CHORUS_TUNE = """F5:3 D5:3 F5:2 | G5:3 E5:3 G5:2 | A5:4 G5:1 F5:1 E5:1 F5:1 | C5:6 -:2 |
    F5:3 D5:3 F5:2 | G5:3 A5:1 G5:2 E5:2 | D5:6 E5:2 | C#5:4 E5:2 -:2"""
ANSWER = "Bb C Dm F Gm Bb C Dm"
ANSWER_TUNE = """F5:3 D5:3 F5:2 | G5:3 E5:3 G5:2 | A5:4 G5:1 F5:1 G5:1 A5:1 | C6:4 A5:2 -:2 |
    Bb5:3 A5:1 G5:4 | F5:3 D5:3 F5:2 | E5:3 G5:3 E5:2 | D5:6 -:2"""
BRIDGE = "Gm Dm Bbmaj7 F Gm Dm Bbmaj7 Am"
BRIDGE_TUNE = """D5:4 Bb4:2 D5:2 | A4:6 -:2 | F5:4 D5:2 F5:2 | C5:6 -:2 |
    G5:4 F5:2 D5:2 | F5:3 E5:1 D5:4 | D5:2 F5:2 A5:4 | E5:6 -:2"""
DORIAN = "Dm G Dm G F C Bb C"
DORIAN_TUNE = """D5:1 -:1 F5:1 A5:2 G5:1 F5:2 | G5:2 D5:1 B4:3 -:2 | D5:1 -:1 F5:1 A5:2 C6:1 A5:2 | B5:3 G5:3 -:2 |
    A5:2 F5:1 C5:2 F5:1 A5:2 | G5:2 E5:1 C5:3 -:2 | D5:2 F5:1 Bb5:2 A5:1 F5:2 | G5:6 -:2"""
EIGHTHS = Line(bass, "R-R-R-R-R-R-8-R-")
OCTAVES = Line(bass, "R-8-R-8-R-8-R-85")
SYNCOPATED = Line(bass, "R--R--R-..R-5-8-")
LONG = Line(soft_bass, "R---------R-5---")
THREES = Line(pluck, "0230230230230245")
CLIMBING = Line(pluck, "0123453201234532")
SPARSE = Line(pluck, "3..2..1.3..2..5.")

BATTLE = Score(
    tempo=124,
    reverb=2.0,
    sections=(
        Section(VERSE, EIGHTHS, THREES, drums=DRIVE + CRASH),
        Section(VERSE, EIGHTHS, SPARSE, Line(lead, VERSE_TUNE), DRIVE, rises=True),
        Section(CHORUS, OCTAVES, CLIMBING, Line(lead, CHORUS_TUNE), LIFT),
        Section("Dm9 Dm9 Bbmaj7 Bbmaj7 Dm9 Dm9 C C", SYNCOPATED, SPARSE, drums=BROKEN + CRASH),
        Section(BRIDGE, SYNCOPATED, Line(keys, "0-2-3-2-"), Line(flute, BRIDGE_TUNE), BROKEN),
        Section("Gm Gm Bb Bb C C Asus A", EIGHTHS, THREES, drums=BUILD, rises=True),
        Section(DORIAN, SYNCOPATED, Line(pluck, "..2..3..2..1.3.."), drums=LIFT),
        Section(DORIAN, SYNCOPATED, Line(pluck, "0.2.13.2"), Line(keys, DORIAN_TUNE), DRIVE),
        Section(BRIDGE, LONG, Line(bell, "4--5--6---5-3---"), drums=PULSE + CRASH),
        Section(VERSE, LONG, Line(keys, "0-1-2-3-"), Line(bell, VERSE_TUNE), HALF_TIME),
        Section("Bbmaj7 Bbmaj7 Gm Gm Dm Dm C C", EIGHTHS, CLIMBING, drums=BUILD, rises=True),
        Section(CHORUS, OCTAVES, THREES, Line(flute, CHORUS_TUNE), LIFT),
        Section(ANSWER, OCTAVES, CLIMBING, Line(lead, ANSWER_TUNE), LIFT),
        Section("Dm9 Dm9 F F Gm Bbmaj7 Am Am", SYNCOPATED, Line(keys, "3--2--1-"), drums=BROKEN + CRASH, rises=True),
    ),
)

# Boss: faster, and leaning on E flat, the half step above home.
MENACE = "Dm Dm Eb Dm Dm Dm Eb A"
MENACE_TUNE = """D4:3 F4:3 A4:2 | D5:4 C5:2 A4:2 | Bb4:3 G4:3 Eb4:2 | D4:6 -:2 |
    D5:3 A4:3 D5:2 | F5:4 E5:2 D5:2 | Eb5:3 Bb4:3 G4:2 | A4:4 C#5:2 E5:2"""
STAND = "Gm Dm Eb Bb Gm Dm Asus A"
STAND_TUNE = """G5:4 D5:2 G5:2 | F5:3 E5:1 D5:4 | G5:4 Eb5:2 G5:2 | F5:6 -:2 |
    Bb5:4 A5:2 G5:2 | A5:3 F5:3 D5:2 | E5:4 D5:4 | C#5:4 A4:2 -:2"""
GALLOP = Line(growl, "R-RRR-RRR-RR8-RR")
STOMP = Line(growl, "R--R--R-R--R--8-")
SIREN = Line(pluck, "4324324324324321")

BOSS = Score(
    tempo=144,
    reverb=1.7,
    sections=(
        Section(MENACE, STOMP, Line(pluck, "0.0.3.0.0.2.0.3."), drums=WAR + CRASH, rises=True),
        Section(MENACE, GALLOP, SPARSE, Line(lead, MENACE_TUNE), CHASE),
        Section(STAND, GALLOP, SIREN, Line(lead, STAND_TUNE), LIFT),
        Section(MENACE, Line(growl, "R-----R-----R---"), None, Line(bell, MENACE_TUNE), HALF_TIME + CRASH),
        Section("Bb Bb Gm Gm Eb Eb A A", STOMP, THREES, drums=BUILD, rises=True),
        Section("Dm Eb Dm C Dm Eb Bb A", GALLOP, SIREN, drums=CHASE),
        Section(STAND, Line(growl, "R-8-R-8-R-8-R-85"), CLIMBING, Line(lead, STAND_TUNE), LIFT),
    ),
)

SCORES: dict[Track, Score] = {"menu": MENU, "battle": BATTLE, "boss": BOSS}
