"""The loop, and what it leaves in the player's files, with no window."""

import pytest

from game.content.constants import DT
from game.pilots.controller import Answer
from game.play.loop import Loop
from game.play.progress import Progress
from game.sim.command import Command
from game.sim.events import CardTaken
from game.storage.replays.reading import Replay
from game.storage.replays.writing import Merit, Recorder, ReplayFile
from game.storage.store import Store
from tests.scenario import destroy, match_of, team_of


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path)


def loop_of(store, match):
    return Loop(match, progress=Progress(store, match, may_replace_run=False))


def wipe_out(loop, team, until=lambda match: False):
    for _ in loop.play_out():
        if until(loop.match):
            return
        destroy(loop.match, *team_of(loop.match, team))


def test_time_becomes_ticks_and_input_is_read_once_for_each():
    loop = Loop(match_of("skirmish", "fighter:p1", "fighter:idle"))
    inputs = iter([{1: Command(thrust=1.0)}, {1: Command(turn=1.0)}])
    assert [snapshot.tick for snapshot in loop.advance(5 * DT, inputs.__next__, speed=0.5)] == [1, 2]
    assert (loop.alpha, loop.match.world.units[0].command) == (pytest.approx(0.5), Command(turn=1.0))


def test_the_loop_stops_at_a_pick_and_saves_the_answer(store):
    loop = loop_of(store, match_of("tournament", "fighter:p1"))
    wipe_out(loop, "red")
    (pick,) = loop.match.picks
    assert list(loop.advance(1.0)) == []
    assert Store(store.folder).tournament.run.choosing
    loop.tick({1: Answer(pick.options[0])})
    saved = Store(store.folder)
    assert saved.tournament.run.entrants[0].cards == [pick.options[0]]
    assert saved.profile.best("tournament", "normal").points == loop.match.score > 0


def test_a_pick_reaches_the_replay_with_the_next_tick(tmp_path):
    loop = Loop(
        match_of("tournament", "fighter:p1"), recorder=Recorder([ReplayFile(tmp_path / "run")], "tournament", 1)
    )
    wipe_out(loop, "red")
    (pick,) = loop.match.picks
    while loop.match.picks:  # The card, and then the route.
        loop.tick({1: Answer(loop.match.picks[0].options[0])})
    for _ in range(2):
        loop.tick()
    loop.close()
    replay = Replay(tmp_path / "run")
    events = [event for frame in replay.stretch(replay.frames - 3, replay.frames) for event in frame.events]
    assert [event.upgrade for event in events if isinstance(event, CardTaken)] == [pick.options[0]]
    assert replay.builds_at(replay.frames - 1) == ((pick.options[0],),)


def test_another_saved_run_is_left_alone_until_this_one_takes_over(store):
    loop_of(store, match_of("tournament", "fighter:p1", seed=1)).tick()
    second = loop_of(store, match_of("tournament", "fighter:p1", seed=2))
    second.tick()
    assert store.tournament.run.seed == 1
    second.progress.take_over_save()
    assert store.tournament.run.seed == 2


@pytest.mark.parametrize(("mode", "kept"), [("tournament", False), ("survival", True)])
def test_only_losing_the_saved_mode_clears_the_save(store, mode, kept):
    loop_of(store, match_of("tournament", "fighter:p1")).tick()
    match = match_of(mode, "fighter:p1", difficulty="hard")
    wipe_out(Loop(match, progress=Progress(store, match, may_replace_run=True)), "blue")
    assert (match.outcome.winner, store.tournament.run is not None) == ("red", kept)


@pytest.mark.parametrize(
    ("setup", "speed", "classes"),
    [
        (("survival", "fighter:p1"), 1.0, [(1, False)]),
        (("survival", "fighter:p1,fighter:p2"), 0.5, [(2, True)]),
        (("survival", "fighter:p1,fighter:idle"), 1.0, []),
        (("survival", "fighter:p1", "", "open"), 1.0, [(1, False)]),
        (("skirmish", "fighter:p1", "fighter:idle"), 1.0, []),
    ],
)
def test_a_score_goes_on_record_only_from_a_scored_mode_as_the_menus_offer_it(store, setup, speed, classes):
    loop = loop_of(store, match_of(*setup))
    list(loop.advance(0.1, speed=speed))
    wipe_out(loop, "red", until=lambda match: match.score)
    loop.progress.keep_score()
    assert loop.match.score
    assert [score.score_class for score in store.profile.scores.get(setup[0], {}).get("normal", [])] == classes


def test_breaking_off_a_saved_run_records_no_points_that_continuing_takes_back(store):
    loop = loop_of(store, match_of("tournament", "fighter:p1"))
    wipe_out(loop, "red")
    banked = loop.match.score
    while loop.match.picks:
        loop.tick({1: Answer(loop.match.picks[0].default)})
    wipe_out(loop, "red", until=lambda match: match.score > banked)
    loop.progress.keep_score()
    assert (
        loop.match.score
        > store.profile.best("tournament", "normal").points
        == store.tournament.run.record.score
        == banked
    )


def test_a_new_run_is_saved_though_another_window_has_lost_one_with_its_seed(store):
    waiting = Store(store.folder)
    wipe_out(loop_of(store, match_of("tournament", "fighter:p1")), "blue")
    assert Store(store.folder).tournament.run is None
    loop_of(waiting, match_of("tournament", "fighter:p1")).tick()
    assert Store(store.folder).tournament.run


@pytest.mark.parametrize(("pilot", "merit"), [("p1", Merit.WIN), ("ace", Merit.WATCHED_WIN)])
def test_a_win_that_was_only_watched_counts_for_less_than_the_players_own(tmp_path, pilot, merit):
    earned, file = set(), ReplayFile(tmp_path / "match.dtreplay")
    file.earn = earned.add
    loop = Loop(match_of("skirmish", f"fighter:{pilot}", "fighter:idle"), recorder=Recorder([file], "skirmish", 0))
    wipe_out(loop, "red")
    loop.close()
    assert earned == {merit}
    assert Merit.NONE < Merit.WATCHED_WIN < Merit.WIN
