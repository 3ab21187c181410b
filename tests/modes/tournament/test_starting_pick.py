"""A new Tournament opens with a pick of cards."""

import msgspec
import pytest
from msgspec.structs import replace

from game.content.constants import REROLL
from game.modes.catalog import resuming
from game.modes.setup import Run, Seat, Setup
from game.modes.tournament.daily import daily_setup
from game.play.loop import Loop
from game.play.match import Match
from game.play.progress import Progress
from game.sim.events import CardTaken, RoundStarted, Started
from game.storage.store import Store
from tests.modes.tournament.running import answer
from tests.scenario import only, play, team_of


def new_run(content, *pilots, **setup):
    return Match(content, Setup(mode="tournament", blue=tuple(Seat("fighter", each) for each in pilots), **setup))


def test_each_player_picks_a_card_and_round_1_begins_with_no_route_to_choose(content):
    match = new_run(content, "p1", "p2")
    assert [(pick.kind, pick.player) for pick in match.picks] == [("upgrade", 1), ("upgrade", 2)]
    taken = [[pick.options[0]] for pick in match.picks]
    events = answer(match) + answer(match)
    assert (match.picks, match.ticks, [entrant.cards for entrant in match.entrants]) == ((), 0, taken)
    assert [each.number for each in only(RoundStarted, events + match.tick())] == [1]
    assert len(team_of(match, "blue")) == 2


def test_the_ai_picks_at_once_and_the_events_tell_of_it_in_order(content):
    events = new_run(content, "ace").tick()
    told = [type(event) for event in events if isinstance(event, Started | CardTaken | RoundStarted)]
    assert told == [Started, CardTaken, RoundStarted]


@pytest.mark.parametrize("setup", [{"first_round": 1}, {"first_round": 3}, {"cards": ("pierce",)}])
def test_a_run_that_skips_rounds_or_is_given_cards_has_none(content, setup):
    match = new_run(content, "p1", **setup)
    assert (match.picks, match.first_build) == ((), setup.get("cards", ()))


def test_a_run_that_is_continued_at_the_pick_plays_as_an_unbroken_one(content):
    match = new_run(content, "p1", seed=4)
    answer(match, REROLL)
    again = Match(content, resuming(msgspec.json.decode(msgspec.json.encode(match.checkpoint), type=Run)))
    assert again.picks == match.picks
    for each in (match, again):
        answer(each)
        play(each, limit=200)
    assert [unit.box for unit in again.world.units] == [unit.box for unit in match.world.units]
    assert Match(content, resuming(match.checkpoint)).picks == ()


def test_the_daily_run_offers_everybody_the_same_cards(content):
    setup = daily_setup(content)
    (pick,) = Match(content, setup).picks
    assert Match(content, replace(setup, locked=frozenset(pick.options))).picks == (pick,)


def test_quitting_at_the_pick_saves_the_new_run_and_puts_the_old_one_in_the_history(content, tmp_path):
    store = Store(tmp_path)
    store.tournament.save(replace(new_run(content, "p1", seed=1).checkpoint, cleared=2), False)
    match = new_run(content, "p1", seed=2)
    Loop(match, progress=Progress(store, match, may_replace_run=True)).progress.keep_score()
    saved = Store(tmp_path)
    assert Match(content, resuming(saved.tournament.run)).picks == match.picks
    assert [each.seed for each in saved.profile.history] == [1]
