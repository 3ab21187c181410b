"""Whole matches between real hosts and guests: picks, pauses, drops, and what each side keeps."""

import pytest

from game.content.constants import REROLL
from game.net.hosting import serving
from game.net.hosting.serving import Server
from game.net.transport.link import GIVE_UP_AFTER
from game.pilots.controller import Answer
from game.play.match import Match
from game.play.progress import Progress
from game.play.session import Wait
from game.sim.command import Command
from game.sim.events import CardTaken, Destroyed, Ended, RoundStarted
from game.storage.replays.reading import Replay
from game.storage.replays.writing import Recorder, ReplayFile
from game.storage.store import Store
from tests.net.rig import BAD, DT, USUAL, hull_of, setup_of, versus
from tests.scenario import destroy, team_of


def coop(content, **more):
    return setup_of(content, "tournament", "fighter:p1,fighter:p2", **more)


def story(events):
    told = (Destroyed, Ended, RoundStarted)
    return [(type(event), getattr(event, "unit", 0)) for event in events if isinstance(event, told)]


def recorder_at(path, session):
    return Recorder([ReplayFile(path)], session.setup.mode, session.seed)


def test_on_a_bad_link_no_pick_kill_or_result_is_lost_and_each_keeps_their_own(rig, content, tmp_path):
    guest, watcher = rig.join(**BAD), rig.join("Cy", watch=True, seed=1, **BAD)
    guest.asking = False
    hosts, guests = Store(tmp_path / "host"), Store(tmp_path / "guest")
    match = Match(content, coop(content))
    session = rig.host.start(match, None, Progress(hosts, match, True), recorder_at(tmp_path / "a", match))
    rig.run_until(lambda: guest.session)
    remote = guest.session.match
    remote.keep(Progress(guests, remote, False), recorder_at(tmp_path / "b", remote))
    wanted = guest.session.picks[0].options[-1]
    guest.asking, guest.choose = True, lambda pick: pick.options[-1]
    rig.run_until(lambda: team_of(match, "red"))
    destroy(match, *team_of(match, "red"))
    rig.run(0.5)
    assert (Store(tmp_path / "host").slot_for("").run.entrants[1].cards, match.score > 0) == ([wanted], True)
    match.mode._squad.lives = 1
    destroy(match, *team_of(match, "blue"))
    rig.run_until(lambda: guest.session.outcome and watcher.session.outcome)
    assert guest.session.outcome == watcher.session.outcome == session.outcome
    assert story(guest.events) == story(watcher.events) == story(rig.screen.events) != []
    assert wanted in [event.upgrade for event in guest.events if isinstance(event, CardTaken)]
    session.close()
    rig.run_until(lambda: not guest.session)
    at_host, at_guest = Replay(tmp_path / "a"), Replay(tmp_path / "b")
    assert (at_guest.frames, at_guest.winner, at_guest.complete) == (at_host.frames, "red", True)
    assert at_guest.frame(100).units == at_host.frame(100).units
    assert [past.points for past in guests.profile.history] == [match.score]
    assert guests.profile.seen_units
    assert sorted(guests.profile.seen_units) == sorted(hosts.profile.seen_units)
    assert guests.profile.challenges == hosts.profile.challenges
    assert not (tmp_path / "guest" / "run.json").exists()


def test_each_sees_only_their_own_pick_and_can_reroll_it(rig, content):
    guest = rig.join(**USUAL)
    guest.choose = rig.screen.choose = None
    session = rig.start(coop(content))
    (hosts,), (first,) = session.picks, guest.session.picks
    assert (hosts.player, first.player) == (1, 2)
    guest.session.send(2, Answer(REROLL))
    assert guest.session.picks == ()
    rig.run_until(lambda: guest.session.picks)
    assert guest.session.picks[0].options != first.options
    assert (session.picks, session.waits) == ((hosts,), (Wait("picking", 2, "Bo"),))
    assert guest.session.waits == (Wait("picking", 1, "Ann"),)


def test_a_watcher_or_a_wrong_answer_settles_no_pick(rig, content):
    guest, watcher = rig.join(), rig.join("Cy", watch=True)
    guest.choose = rig.screen.choose = None
    session = rig.start(coop(content))
    picks = session.match.picks
    watcher.session.send(1, Answer(picks[0].default))
    guest.session.send(2, Answer("no such card"))
    rig.run(0.3)
    assert (session.match.picks, guest.session.picks) == (picks, picks[1:])


@pytest.mark.parametrize("who", ["host", "guest"])
def test_a_pause_stops_the_match_and_says_whose_it_is(rig, content, who):
    guest = rig.join(**USUAL)
    match = rig.start(versus(content)).match
    rig.run(1)
    pauser, other = (rig.screen, guest) if who == "host" else (guest, rig.screen)
    pauser.asking = False
    pauser.session.set_doing("paused")
    rig.run(0.4)
    stopped_at = match.ticks
    rig.run(0.5)
    assert match.ticks == stopped_at
    assert other.session.waits == (Wait("paused", 1, "Ann") if who == "host" else Wait("paused", 2, "Bo"),)
    pauser.asking = True
    pauser.session.set_doing("")
    rig.run(0.5)
    assert match.ticks > stopped_at + 15


def test_a_new_round_waits_until_a_distant_guest_has_seen_it_and_asks_again(served, content):
    near, far = served.join(), served.join("Cy", round_trip=0.3)
    match = served.start(versus(content)).match
    served.run_until(lambda: far.events)
    far.asking = False  # As for a countdown.
    served.run(1)
    assert match.ticks == 1
    assert near.session.waits == (Wait("busy", 2, "Cy"),)


def test_an_outage_of_five_seconds_is_waited_out(rig, content):
    guest = rig.join(**USUAL)
    guest.fly = lambda seen: Command(thrust=1, turn=1)
    session = rig.start(versus(content))
    rig.run(1)
    before, guest.relay.loss = session.match.ticks, 1.0
    rig.run(5)
    assert session.match.ticks - before < 60
    assert (session.waits, guest.session.waits[0].reason) == ((Wait("lost", 2, "Bo"),), "lost")
    guest.relay.loss = USUAL["loss"]
    rig.run_until(lambda: not (session.waits or guest.session.waits), seconds=4)
    rig.run(2)
    assert session.match.ticks - before > 130
    assert guest.session.lead < 24


def test_a_guest_who_drops_can_rejoin_and_meanwhile_the_host_can_go_on_alone(rig, content):
    first = rig.join()
    session = rig.start(coop(content))
    first.owner.close()
    rig.run(0.5)
    assert (session.match.ticks, session.waits) == (0, (Wait("lost", 2, "Bo"),))
    session.go_on_without(2)
    rig.run_until(lambda: team_of(session.match, "red"))
    rig.run_until(lambda: hull_of(session.snapshot(), 2).thrust, seconds=5)
    again = rig.join()
    again.fly = lambda seen: Command(slide=-0.25)
    rig.run(0.5)
    assert hull_of(session.snapshot(), 2).slide == hull_of(again.frames[-1], 2).slide == -0.25
    assert len(again.session.facts().entrants[1].cards) == 1


def test_a_guest_whose_game_was_killed_gets_the_seat_back_before_the_old_link_ends(rig, content):
    first = rig.join()
    session = rig.start(versus(content))
    first.relay.loss = 1.0
    rig.run(1.5)
    assert "Every seat is taken" in rig.join("Cy").owner.ended
    assert rig.join("Bo").owner.is_in
    rig.run(0.5)
    assert session.waits == ()


@pytest.mark.parametrize("name", ["", "Bo"])
def test_two_who_both_drop_get_their_own_seats_back_in_any_order(served, content, name):
    first, second = (served.join(name).owner for _ in range(2))
    served.start(versus(content))
    for guest in first, second:
        guest.close()
    served.run(0.1)
    again = served.join(second.name)
    served.run_until(lambda: again.session)
    assert again.session.local_players == [2]


@pytest.mark.parametrize("has_heard", [True, False])
def test_a_guest_who_rejoins_an_ended_match_is_given_its_result_only_once(rig, content, has_heard):
    first = rig.join()
    match = rig.start(setup_of(content, "skirmish", "fighter:p1", "fighter:p2")).match
    rig.run(0.2)
    first.relay.loss = 0.0 if has_heard else 1.0
    destroy(match, *team_of(match, "blue"))
    rig.run(1.5)
    if has_heard:
        first.owner.close()
    again = rig.join()
    rig.run_until(lambda: again.session)
    assert again.session.outcome.winner == "red"
    assert again.session.local_players == ([] if has_heard else [2])


def test_a_guest_is_told_why_the_host_has_gone_and_keeps_what_it_earned(rig, content, tmp_path):
    guest, watcher = rig.join(), rig.join(watch=True)
    match = rig.start(setup_of(content, "survival", "fighter:p1,fighter:p2")).match
    flown, watched, store = guest.session, watcher.session, Store(tmp_path)
    flown.match.keep(Progress(store, flown.match, False), None)
    rig.run_until(lambda: team_of(match, "red"))
    destroy(match, *team_of(match, "red"))
    rig.run(0.3)
    guest.relay.loss = 1.0
    rig.host.close()
    rig.update_host = lambda: None
    rig.run(0.1)
    assert watched.cut_off == "The host has closed the game."
    rig.now += GIVE_UP_AFTER
    rig.run(0.1)
    assert "link to the host is lost" in flown.cut_off
    assert [past.points for past in Store(tmp_path).profile.history] == [match.score] != [0]


def test_a_server_starts_when_full_gives_up_on_the_lost_and_ends_once_the_result_is_heard(served, content, monkeypatch):
    monkeypatch.setattr(serving, "PATIENCE", 1.0)
    monkeypatch.setattr(serving, "AFTER_THE_END", 0.2)
    match, said, running = Match(content, setup_of(content, "skirmish", "fighter:p1", "fighter:p2")), [], []
    server = Server(served.host, match, None, None, said.append)
    served.update_host = lambda: running.append(server.update(DT))
    stays = served.join("Ann", **USUAL)
    assert server.session is None
    leaves = served.join("Bo")
    served.run_until(lambda: match.ticks > 10)
    session = stays.session
    leaves.owner.close()
    served.run_until(lambda: len(said) == 4)
    assert said == ["Ann has joined.", "Bo has joined.", "Bo has left.", "The match goes on without Bo."]
    destroy(match, *team_of(match, "red"))
    served.run_until(lambda: not running[-1], seconds=5)
    assert (session.match.outcome.winner, session.cut_off) == ("blue", "")


def test_the_ticks_that_wait_for_a_watcher_take_only_so_much_memory(rig, content, monkeypatch):
    rig.join()
    watcher = rig.join("Cy", watch=True)
    session = rig.start(versus(content))
    watcher.asking = False
    rig.run(1)
    queue = watcher.session._playback
    before = len(queue)
    monkeypatch.setattr("game.net.joining.playback.MOST_VALUES", sum(each.values for each in queue._queue) // 2)
    rig.run(1)
    assert 0 < len(queue) < before
    watcher.asking = True
    rig.run_until(lambda: watcher.frames and watcher.frames[-1].tick > session.match.ticks - 40, seconds=1)
