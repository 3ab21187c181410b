"""The options for tuning: where a run starts and stops, the cards that it is given, and what is reported of it."""

import json

import pytest

from game import __version__
from game.cli import main
from game.content.constants import ticks
from game.modes.setup import Seat, Setup
from game.play.loop import Loop
from game.play.match import Match
from game.play.progress import Progress
from game.sim.events import CardTaken, RoundStarted, Started
from game.storage.store import Store
from tests.modes.rounds.staging import brief
from tests.scenario import destroy, match_of, only, shipped, team_of


def win(loop):
    events = []
    for _ in range(ticks(120)):
        destroy(loop.match, *team_of(loop.match, "red"))
        events += loop.tick()
        if loop.match.outcome:
            return events
    raise AssertionError("Destroying every enemy did not end the match.")


def run_of(mode, *pilots, **more):
    """A run of short rounds. They have no twists, since a pilot who sits still would never meet a twist's goal."""
    return Match(brief(shipped()), Setup(mode=mode, blue=tuple(Seat("fighter", pilot) for pilot in pilots), **more))


@pytest.mark.parametrize("mode", ["tournament", "survival"])
def test_a_run_starts_and_stops_where_it_is_told_with_the_cards_it_is_given(mode):
    match = run_of(mode, "idle", "idle", first_round=3, until=3, cards=("pierce",), seed=4)
    lives = match.snapshot().status.lives
    events = win(Loop(match))
    assert events[0] == Started(__version__, mode, 4, 0, lives, ("pierce",))
    assert [event.number for event in only(RoundStarted, events)] == [3]
    assert (match.outcome.winner, match.outcome.round, match.outcome.builds) == ("blue", 3, (("pierce",), ()))


def test_each_pick_is_an_event_that_names_what_was_offered():
    match = run_of("tournament", "idle", until=2)
    picks = only(CardTaken, win(Loop(match)))
    assert tuple(pick.upgrade for pick in picks) == match.first_build != ()
    assert all(pick.upgrade in pick.offered for pick in picks)


def test_only_blue_s_first_seat_gets_the_cards_in_a_skirmish():
    match = match_of("skirmish", "fighter:idle,fighter:idle", "fighter:idle", cards=("pierce",))
    first, second, enemy = (unit.blueprint for unit in match.world.units)
    assert (first.traits, first.effects) != (second.traits, second.effects) == (enemy.traits, enemy.effects)


def test_practice_leaves_the_player_s_files_alone(tmp_path):
    match = run_of("tournament", "p1", first_round=5, until=5)
    win(Loop(match, progress=Progress(Store(tmp_path), match, may_replace_run=True)))
    assert match.score > 0
    assert list(tmp_path.glob("*.json")) == []


def test_the_json_has_a_row_for_each_match_and_the_trace_agrees(capsys, tmp_path):
    words = "simulate --mode tournament --blue fighter:idle --difficulty hard --round 8 --seed 9 --upgrades Pierce"
    assert main([*words.split(), "--json", "--trace", str(tmp_path / "trace")]) == 0
    summary = json.loads(capsys.readouterr().out)
    started, begun, spawned, *_ = map(json.loads, (tmp_path / "trace").read_text().splitlines())
    assert (started["event"], started["upgrades"], begun["number"], spawned["hazard"]) == (
        "started",
        ["pierce"],
        8,
        False,
    )
    assert begun["boss"]
    row = {"seed": 9, "winner": "red", "ticks": summary["ticks"], "round": 8, "arenas": [begun["arena"]]}
    assert summary["results"] == [row | {"build": ["pierce"], "rivals": [], "forfeits": {}}]
