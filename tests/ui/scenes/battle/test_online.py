"""The battle screen of a guest, and `serve` and `join` as a player calls them."""

import subprocess
import sys
import time

import pytest

from game.cli import main
from game.net.joining.guest import Guest
from game.net.transport.invite import read_invite
from game.storage.replays.reading import Replay
from game.ui.scenes.lobby.joining import GuestLobby
from tests.net.rig import DT, LOOPBACK, Rig, hull_of, setup_of, versus
from tests.scenario import destroy, team_of


@pytest.fixture
def rig(game, content):
    """A host, whose guest is the app."""
    rig = Rig(content)
    game.open(GuestLobby(game.app.services, Guest(content, rig.host.invite, "Bo", clock=rig.clock), False))
    rig.update_host = lambda: (rig.screen.update(), game.app.update(DT))
    rig.run_until(lambda: rig.host.is_full)
    yield rig
    game.go_home()
    rig.close()


def test_a_guest_flies_with_the_lone_players_keys_and_is_told_who_paused(game, rig, content):
    session = rig.start(versus(content))
    rig.run_until(lambda: session.match.ticks > 5)
    game.down("w")
    rig.run(0.2)
    assert hull_of(session.snapshot(), 2).thrust == 1
    session.set_doing("paused")
    rig.run(0.1)
    assert game.scene.input._waiting.words[0] == "Ann has paused"
    game.tap("escape")
    rig.run(0.1)
    assert [wait.reason for wait in session.waits] == ["paused"]
    session.close()
    rig.run(0.1)
    assert game.screen == "GuestLobby"


def test_a_guest_picks_sees_the_result_and_goes_back_to_the_lobby(game, rig, content):
    match = rig.start(setup_of(content, "tournament", "fighter:p1,fighter:p2")).match

    def press_on():
        game.tap("enter")
        return match.ticks > 5

    rig.run_until(lambda: game.screen != "GuestLobby")
    rig.run_until(press_on)
    assert [len(entrant.cards) for entrant in match.entrants] == [1, 1]
    match.mode._squad.lives = 1
    destroy(match, *team_of(match, "blue"))
    rig.run_until(lambda: game.screen == "ResultsScene" or game.tap("enter"))
    assert game.scene.session.replay.has_death
    rig.run(0.6)
    game.tap("enter")
    assert game.screen == "GuestLobby"


def test_serve_prints_an_invite_first_and_ends_with_its_match(content, tmp_path):
    quick = "from game.net.hosting import serving; serving.AFTER_THE_END = 0; from game.cli import main; exit(main())"
    files = ["--trace", tmp_path / "trace", "--record", tmp_path / "replay", "--data-dir", tmp_path]
    (tmp_path / "quits.py").write_text("def fly(view):\n    raise SystemExit\n")
    sides = ["--blue", "fighter:p1", "--red", f"fighter:{tmp_path / 'quits.py'}"]
    command = [sys.executable, "-c", quick, "serve", "--port", "0", "--bind", LOOPBACK, *sides, *files]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        guest, session = Guest(content, read_invite(server.stdout.readline())), None
        while not guest.ended:
            guest.poll()
            if session := guest.session or session:
                list(session.advance(DT))
            time.sleep(DT / 2)
        assert (server.wait(), session.match.outcome.winner) == (0, "blue")
        assert str(tmp_path) not in repr(session.setup)
        assert server.stdout.read().splitlines()[-1] == "The match is over: blue has won."
    assert Replay(tmp_path / "replay").winner == "blue"
    assert '"ended"' in (tmp_path / "trace").read_text()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("join", "one invite"),
        ("join nonsense", "not an invite"),
        ("join a:1/b --mode versus", "--mode does not apply to join"),
        ("serve --blue fighter:ace", "needs a seat for p1 or p2"),
        ("serve --mode school", "cannot be served"),
        ("serve --port 70000", "--port"),
        ("serve --watch", "--watch is an option of the join command"),
    ],
)
def test_a_wrong_call_is_told_why(call, cause, capsys, tmp_path):
    assert main([*call.split(), "--data-dir", str(tmp_path)]) == 2
    assert cause in capsys.readouterr().err
