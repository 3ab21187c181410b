"""Hurries a Tournament along, for tests of what happens between its rounds."""

from functools import cache

import msgspec

from game.modes.catalog import resuming
from game.modes.setup import Run, Seat, Setup
from game.pilots.controller import Answer
from game.play.match import Match
from tests.modes.rounds.staging import brief
from tests.scenario import shipped, team_of


@cache
def quick():
    return brief(shipped())


def run_of(*pilots, **setup):
    seats = tuple(Seat("fighter", pilot) for pilot in pilots or ("p1",))
    return Match(quick(), Setup(mode="tournament", blue=seats, **setup))


def mow_down(match, until=lambda match: match.picks):
    """Destroy each enemy as it arrives."""
    events = []
    while not (match.outcome or until(match)):
        for unit in team_of(match, "red"):
            unit.core = min(unit.core, 0)
        events += match.tick()
    return events


def take_cards(match):
    while match.picks[0].kind == "upgrade":
        answer(match)


def go_to_next_round(match):
    while match.picks:
        answer(match)


def answer(match, option=None):
    pick = match.picks[0]
    return match.tick({pick.player: Answer(option or pick.options[0])})


def continued(match):
    """As if the game had been quit and started again."""
    return Match(quick(), resuming(msgspec.json.decode(msgspec.json.encode(match.checkpoint), type=Run)))


def cores(match):
    return [unit.core / unit.full_core for unit in team_of(match, "blue")]
