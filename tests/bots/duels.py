from game.modes.setup import Seat, Setup
from game.play.match import Match


def duel(content, blue, red="idle", **more):
    sides = {"blue": (Seat("fighter", blue),), "red": (Seat("fighter", red),)}
    return Setup(**sides | {"arena": content.arenas["open"], "time_limits": True} | more)


def played(content, setup, ticks, each_tick=lambda match: None):
    """The match after so many ticks, and the labels that each seat's bot drew in each of them."""
    match, labels = Match(content, setup), []
    try:
        for _ in range(ticks):
            each_tick(match)
            match.ready()
            labels.append([[drawing.text for drawing in seat.drawings] for seat in match.bots.seats])
            match.tick()
            if match.outcome:
                break
    finally:
        match.bots.dismiss(keep_processes=True)
    return match, labels
