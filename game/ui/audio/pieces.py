"""The pieces of music: what the game must know of each to play it in time. The notes are in assets/sound/source."""

from typing import Literal, NamedTuple

from game.files.sounds import RATE

MUSIC_PEAK = 0.4  # The music's share of full scale. The files are mastered to stay under it.
PHRASE = 8  # Bars. Every piece is made of phrases of this length.

PieceName = Literal[
    "menu", "scrapyard", "reactor", "stadium", "rival", "scrapyard_boss", "reactor_boss", "stadium_boss", "podium"
]


class Piece(NamedTuple):
    """A piece is a loop with one file for each layer. The first layer can play alone, and the others add to it."""

    tempo: float  # Beats in a minute.
    beats: int = 4  # In a bar.
    layers: int = 1
    resumes: bool = False  # After another piece it goes on from the phrase that it had reached, so all of it is heard.

    @property
    def beat(self) -> float:
        """The length of a beat, in samples."""
        return RATE * 60 / self.tempo

    @property
    def bar(self) -> float:
        return self.beat * self.beats


PIECES: dict[PieceName, Piece] = {
    "menu": Piece(92),
    "scrapyard": Piece(112, layers=4, resumes=True),
    "reactor": Piece(126, layers=4, resumes=True),
    "stadium": Piece(140, layers=4, resumes=True),
    "rival": Piece(168, beats=6, layers=3),
    "scrapyard_boss": Piece(150, layers=3),
    "reactor_boss": Piece(160, beats=5, layers=3),
    "stadium_boss": Piece(175, layers=3),
    "podium": Piece(100),
}
