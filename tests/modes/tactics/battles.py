"""Makes a test of Tactics a few lines."""

from game.modes.tactics.setup import mission_setup
from game.pilots.controller import Answer
from game.play.loop import Loop
from game.play.match import Match
from tests.scenario import shipped


def mission_match(mission):
    return Match(shipped(), mission_setup(shipped().missions[mission] if isinstance(mission, str) else mission))


def play_turn(match, orders=None, progress=None):
    """Each person gives those of the orders that are for their own units. Returns the events of the turn itself."""
    loop = Loop(match, progress=progress)
    loop.tick({pick.player: Answer(orders or {}) for pick in match.picks})
    return [event for events in loop.play_out() for event in events]


def play_solution(match, turns=slice(None), progress=None):
    for orders in match.mode.mission.spec.solution[turns]:
        play_turn(match, dict(zip(match.mode.squad_of(1), orders, strict=True)), progress)
