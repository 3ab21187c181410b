"""The battle screen of a guest, and `serve` and `join` as a player calls them."""

import io
import sys
import time
from functools import partial

import pytest

from game.cli import main
from game.net.hosting import serving
from game.net.hosting.host import Host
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


class Visit:
    """Stands in for `time` in the server's loop, and runs a guest whenever that sleeps.

    Links give up after some seconds, so on the wall clock a busy machine could end the match.
    """

    def __init__(self, content, printed):
        self.content, self.printed = content, printed
        self.now, self.guest, self.session = 1000.0, None, None

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        time.sleep(seconds)  # The bot's process needs real time to start.
        self.now += DT
        self.guest = self.guest or Guest(self.content, read_invite(self.lines[0]), clock=self.monotonic)
        self.guest.poll()
        assert not self.guest.ended
        if self.guest.session:
            self.session = self.guest.session
            list(self.session.advance(DT))

    @property
    def lines(self):
        return self.printed.getvalue().decode().splitlines()


def test_serve_prints_an_invite_first_and_ends_with_its_match(content, tmp_path, monkeypatch):
    visit = Visit(content, io.BytesIO())
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(visit.printed))  # As a pipe does, it shows what is flushed.
    monkeypatch.setattr("game.cli.serving.Host", partial(Host, clock=visit.monotonic))
    monkeypatch.setattr(serving, "time", visit)
    monkeypatch.setattr(serving, "AFTER_THE_END", 0)
    files = ["--trace", tmp_path / "trace", "--record", tmp_path / "replay", "--data-dir", tmp_path]
    (tmp_path / "forfeits.py").write_text("raise SystemExit\n")
    sides = ["--blue", "fighter:p1", "--red", f"fighter:{tmp_path / 'forfeits.py'}"]
    assert main(["serve", "--port", "0", "--bind", LOOPBACK, *sides, *map(str, files)]) == 0
    visit.guest.poll()
    assert (visit.guest.ended, visit.session.match.outcome.winner) == ("The host has closed the game.", "blue")
    assert str(tmp_path) not in repr(visit.session.setup)
    assert visit.lines[1:] == ["Player 1 has joined.", "The match is over: blue has won."]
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
