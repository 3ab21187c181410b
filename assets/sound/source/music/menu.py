"""The menu: unhurried, in D minor, for electric piano, bell and flute."""

from assets.sound.source.music import drums, instruments
from assets.sound.source.music.notation import (
    ARPEGGIO,
    BASS,
    CYMBAL,
    HAT,
    KICK,
    MELODY,
    PAD,
    Player,
    Score,
    Seat,
    drummer,
    once,
    section,
)
from game.ui.audio.pieces import PIECES

pad = Player(1, "chords", instruments.pad, PAD._replace(pump=0.55))("x---------------")
bass = Player(1, "bass", instruments.soft_bass, BASS._replace(pump=0.45))
ripple, pluck, chime = (
    Player(1, "arpeggio", instrument, ARPEGGIO._replace(pump=0.25))
    for instrument in (instruments.keys, instruments.pluck, instruments.bell)
)
bell, flute, piano = (
    Player(1, "melody", each, MELODY) for each in (instruments.bell, instruments.flute, instruments.keys)
)
kick, hat = drummer(1, drums.kick, KICK), drummer(1, drums.hat, HAT)
rim = drummer(1, drums.rim, Seat(-34, reverb=0.5, echo=0.2, pan=-0.2))
crash = drummer(1, drums.cymbal, CYMBAL)(once())

HANGAR = "Dm9 Dm9 Bbmaj7 Bbmaj7 Gm Gm Am Am"
HANGAR_TUNE = """-:2 A4:2 D5:2 E5:2 | F5:3 E5:1 A4:4 | -:2 A4:2 D5:2 F5:2 | A5:3 F5:1 D5:4 |
    -:2 Bb4:2 D5:2 F5:2 | G5:3 F5:1 D5:4 | E5:3 C5:1 A4:2 C5:2 | E5:6 -:2"""
SKY = "Bbmaj7 C F Dm9 Gm Bbmaj7 Asus A"
SKY_TUNE = """F5:4 D5:2 F5:2 | G5:4 E5:2 C5:2 | A5:6 G5:1 F5:1 | E5:4 D5:2 -:2 |
    D5:3 F5:1 G5:4 | F5:3 D5:1 A4:4 | D5:4 E5:4 | C#5:6 -:2"""
RIPPLE = ripple("0-1-2-3-5-3-2-1-")
STROLL = (pad, bass("R-------..R-5---"))
TICKING = (rim("....x.......x..."), hat("x.o.x.o.x.o.x.oo"))
LAZY = (kick("x.........x..... x.....o...x....."), *TICKING)

MENU = Score(
    PIECES["menu"],
    reverb=3.0,
    sections=(
        section(HANGAR, pad, bass("R---------------"), RIPPLE, kick("x......."), hat("..x...x...x...xo")),
        section(HANGAR, *STROLL, pluck("0..2..3.1..2..4."), bell(HANGAR_TUNE), *LAZY),
        section(SKY, *STROLL, RIPPLE, flute(SKY_TUNE), *LAZY, crash),
        section("Dm9 G Dm9 G Bbmaj7 F Gm Am", *STROLL, chime("4--5--3---6-5---"), *TICKING, rises=True),
        section(SKY, *STROLL, pluck("0.21.32.4.23.12."), piano(SKY_TUNE), *LAZY, crash),
    ),
)
