from game.content.specs.orders import Order
from game.modes.setup import Seat, Setup
from game.modes.tactics.setup import mission_setup
from game.pilots.controller import Answer
from game.play.loop import LocalSession
from game.play.match import Match
from game.play.progress import Progress
from game.storage.store import Store


def session_of(content, folder, setup):
    match = Match(content, setup)
    return LocalSession(match, None, Progress(Store(folder), match, may_replace_run=False), None)


def test_facts_stay_as_they_were_when_the_build_grows(content, tmp_path):
    setup = Setup(mode="tournament", blue=(Seat("fighter", "p1"),), cards=("sabot",))
    session = session_of(content, tmp_path, setup)
    before = session.facts()
    session.match.entrants[0].cards.append("wake")
    assert (before.entrants[0].cards, session.facts().entrants[0].cards) == (["sabot"], ["sabot", "wake"])


def test_nothing_done_in_the_sandbox_reaches_the_match(content, tmp_path):
    session = session_of(content, tmp_path, mission_setup(content.missions["contact"]))
    before, sandbox = session.match.digest(), session.sandbox()
    sandbox.preview({sandbox.squad_of(1)[0]: Order(pace=2)}).finish()
    sandbox.world.units.clear()
    assert session.match.digest() == before


def test_time_stands_still_until_the_open_pick_is_answered(content, tmp_path):
    session = session_of(content, tmp_path, mission_setup(content.missions["contact"]))
    assert list(session.advance(0.1)) == []
    session.send(1, Answer({}))
    assert [snapshot.tick for snapshot in session.advance(0.05)] == [1, 2, 3]
    assert session.turn == 1
    list(session.advance(10.0))
    assert session.turn == 2


def test_the_sandbox_holds_no_order_that_the_other_player_has_given(content, tmp_path):
    setup = Setup(mode="tactics", blue=(Seat("fighter", "p1"),), red=(Seat("fighter", "p2"),))
    session = session_of(content, tmp_path, setup)
    session.send(1, Answer({1: Order(pace=2)}))
    assert (session.match.mode._given, session.sandbox()._battle._given) == ({1: Order(pace=2)}, {})
