"""Every score, by the name of its piece."""

from assets.sound.source.music import menu, podium, reactor, rival, scrapyard, stadium
from assets.sound.source.music.notation import Score
from game.ui.audio.pieces import PieceName

SCORES: dict[PieceName, Score] = {
    "menu": menu.MENU,
    "scrapyard": scrapyard.ROUNDS,
    "reactor": reactor.ROUNDS,
    "stadium": stadium.ROUNDS,
    "rival": rival.DUEL,
    "scrapyard_boss": scrapyard.BOSS,
    "reactor_boss": reactor.BOSS,
    "stadium_boss": stadium.BOSS,
    "podium": podium.PODIUM,
}
