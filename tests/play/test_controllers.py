import pytest

from game.modes.setup import Entrant, Prize, Run, Scorecard, Seat, Setup
from game.pilots.controller import Answer
from game.play.match import Match
from game.sim.command import IDLE, Command

FORWARD = Command(thrust=1.0)


class Guest:
    """Flies straight ahead, and gives these answers in turn."""

    def __init__(self, *answers):
        self.answers = list(answers)

    def fly(self, moment, units):
        return {unit.id: FORWARD for unit in units}

    def choose(self, pick):
        answer = self.answers.pop(0)
        return pick.options[answer] if isinstance(answer, int) else answer


def between_rounds(content, *pilots, **guests):
    entrants = [Entrant(hull="fighter", pilot=pilot, prizes=(Prize(),)) for pilot in pilots]
    run = Run(seed=1, difficulty="normal", entrants=entrants, lives=3, cleared=1, choosing=True, record=Scorecard())
    return Match(content, Setup(mode="tournament", resume=run), guests)


def test_each_controller_flies_the_seats_that_bear_its_name(content):
    blue = tuple(Seat("fighter", pilot) for pilot in ("p1", "guest", "p2", "guest"))
    match = Match(content, Setup(blue=blue, red=(Seat("fighter", "idle"),)), {"guest": Guest()})
    match.tick({2: Command(turn=1.0)})
    assert [unit.command for unit in match.world.units] == [IDLE, FORWARD, Command(turn=1.0), FORWARD, IDLE]
    match.tick()
    assert match.world.units[2].command == IDLE


def test_the_ai_picks_at_once_and_the_match_waits_for_each_person(content):
    match = between_rounds(content, "p1", "ace", "p2")
    first, second = match.picks
    assert (first.kind, first.player, second.player, second.seat) == ("upgrade", 1, 2, 2)
    match.tick({1: FORWARD, 2: Answer(second.options[1])})
    assert (match.picks, match.ticks, match.entrants[2].cards) == ((first,), 0, [second.options[1]])
    match.tick({1: Answer(first.options[2])})
    assert (match.picks[0].kind, match.ticks, match.entrants[0].cards) == ("route", 0, [first.options[2]])
    assert [len(entrant.cards) for entrant in match.checkpoint.entrants] == [1, 1, 1]


def test_a_guest_is_asked_until_it_answers_and_must_name_an_option(content):
    match = between_rounds(content, "guest", guest=Guest(None, "wings", 2, None))
    (pick,) = match.picks
    with pytest.raises(ValueError, match="guest has no offer of 'wings'"):
        match.tick()
    match.tick()
    assert match.checkpoint.entrants[0].cards == [pick.options[2]]
