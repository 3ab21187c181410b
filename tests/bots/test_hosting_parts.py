"""The pieces that host a bot, each by itself and in the test's own process."""

import os
import sys
from multiprocessing import Pipe
from pathlib import Path
from time import perf_counter
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

from game.bots import Run
from game.bots.files import bot_files
from game.bots.hosting import bots, messages, watchdog
from game.bots.hosting.bots import RESIGN, Bots, BotSeat
from game.bots.hosting.messages import Channel, Choose, ChooseReply, Failed, Fly, FlyReply, Load, LoadReply
from game.bots.hosting.neighbours import Neighbours
from game.bots.hosting.observer import Observer
from game.content.constants import DT
from game.content.specs import Mount
from game.content.specs.units import DashSpec
from game.pilots.controller import Pick
from game.sim.command import IDLE, Command
from tests.plain import PlainScene, plates
from tests.scenario import wall

FLIES = FlyReply((1.0, 0.0, 0.0, True, False, False), ["a line"])


class FakeProcess:
    """Keeps the questions that it is asked, and gives the replies that the test has queued."""

    def __init__(self):
        self.asked, self.replies, self.ended = [], [LoadReply(7)], False

    def ask(self, question):
        self.asked.append(question)

    def reply(self, deadline):
        return self.replies.pop(0) if self.replies else None

    def end(self):
        self.ended = True


@pytest.fixture
def rig(monkeypatch):
    scene, process, spares = PlainScene(wall(300, 200, 99, 9, spin=30)), FakeProcess(), []
    monkeypatch.setattr(bots, "process_for", lambda pilot: process)
    monkeypatch.setattr(bots, "keep_spare", lambda pilot, spare: spares.append(spare))
    monkeypatch.setattr(bots, "_tracebacks_shown", set())
    scene.block(600, 400, team="blue", pilot="mine.py")
    seat = BotSeat("mine.py", "blue", 0)
    all_bots = Bots([seat], SimpleNamespace(run_of=lambda team, seat: Run()))

    def ready(*replies, picks=(), patience=1):
        process.replies += replies
        return all_bots.ready(scene.world, 5, 1, picks, patience)

    return SimpleNamespace(scene=scene, process=process, spares=spares, seat=seat, bots=all_bots, ready=ready)


def test_a_bot_is_asked_once_a_tick_and_sent_only_the_walls_that_have_moved(rig):
    assert [rig.ready(patience=0), rig.ready(), rig.ready(FLIES), rig.ready()] == [False, False, True, True]
    assert (rig.seat.command, rig.seat.drawings, rig.seat.unit) == (Command(thrust=1, fire=True), ["a line"], 1)
    rig.scene.run(1)
    assert rig.ready(FLIES)
    load, *flights = rig.process.asked
    assert isinstance(load, Load) and Path(os.fsdecode(load.path)).is_absolute()
    assert [(each.seen.tick, each.wall_count, list(each.changed_walls)) for each in flights] == [
        (0, 5, [0, 1, 2, 3, 4]),
        (1, 5, [0]),
    ]
    assert flights[1].changed_walls[0].spin == pytest.approx(0.5235988)


def test_a_bot_whose_unit_has_fallen_is_not_asked_and_draws_nothing(rig):
    rig.ready(FLIES)
    rig.scene.world.units.clear()
    rig.scene.run(1)
    assert (rig.ready(patience=0), rig.seat.drawings, [type(each) for each in rig.process.asked]) == (
        True,
        (),
        [Load, Fly],
    )


def test_a_pick_waits_for_its_answer_and_the_same_pick_again_is_asked_again(rig):
    pick = Pick(kind="upgrade", options=("a", "b"), default="a", seat=0, pilot="mine.py")
    assert (rig.bots.choose(pick), rig.ready(picks=[pick]), rig.bots.choose(pick)) == (None, False, None)
    assert (rig.ready(ChooseReply("b"), picks=[pick]), rig.bots.choose(pick)) == (True, "b")
    assert (rig.ready(Failed(1, "no"), picks=[pick]), rig.bots.choose(pick)) == (True, "a")
    assert rig.process.asked[1:] == [Choose("upgrade", ("a", "b"), "a")] * 2


@pytest.mark.parametrize(("line", "named", "fatal", "tick"), [(3, 3, False, 0), (0, 7, True, 2)])
def test_a_failure_resigns_names_its_line_and_tick_and_ends_the_questions(rig, capsys, line, named, fatal, tick):
    for reply in [FLIES] * tick + [Failed(line, "oops", "Traceback\n", fatal)]:
        rig.ready(reply)
        rig.scene.run(1)
    assert capsys.readouterr().err == f"Traceback\nmine.py, line {named}: oops (blue forfeits at tick {tick}, seed 5)\n"
    assert (rig.ready(), len(rig.process.asked), rig.seat.command) == (True, tick + 2, RESIGN)
    assert (rig.process.ended, rig.seat.process is None, bots._tracebacks_shown) == (fatal, fatal, {"Traceback\n"})


@pytest.mark.parametrize("keep", [False, True])
@pytest.mark.parametrize("answered", [False, True])
def test_only_a_process_that_has_answered_is_kept_for_the_next_match(rig, keep, answered):
    rig.ready(*[FLIES] * answered)
    rig.bots.dismiss(keep) if keep else rig.bots.dismiss()
    kept = keep and answered
    assert (rig.spares, rig.process.ended) == ([rig.process] * kept, not kept)
    assert (rig.seat.process, rig.seat.thinking, rig.seat.command, rig.ready()) == (None, False, IDLE, True)


def test_a_bot_sees_its_own_gear_and_forgets_the_last_round():
    scene = PlainScene()
    me = scene.block(600, 400, plates=plates(1, 2, 3, 4), mounts=(Mount(weapon="gun"),), dash=DashSpec(speed=9))
    unarmed, observer = scene.block(900, 400, team="blue"), Observer(scene.world.content)
    for _ in range(40):
        observer.remember(scene.world)
    assert len(observer.observation(scene.world, me, 0, Run()).enemies) == 1
    observer.look(scene.world)
    seen, other = (observer.observation(scene.world, unit, 0, Run()) for unit in (me, unarmed))
    assert (seen.enemies, seen.me.plates, seen.me.shot_speed, seen.me.can_dash) == ((), (1, 2, 3, 4), 600, True)
    assert (other.me.shot_speed, other.me.can_dash) == (float("inf"), False)
    me.dash.wait = 1
    assert not observer.observation(scene.world, me, 0, Run()).me.can_dash


def test_a_channel_carries_messages_and_closing_it_tells_the_other_end():
    (a_in, b_out), (b_in, a_out) = Pipe(duplex=False), Pipe(duplex=False)
    a, b = Channel(a_in, a_out), Channel(b_in, b_out)
    assert not b.arrives_by(perf_counter())
    for message in b"one", b"two", b"three":
        a.send(message)
        assert (b.arrives_by(perf_counter()), b.receive()) == (True, message)
    a.close()
    assert a_in.closed and a_out.closed
    with pytest.raises(EOFError):
        b.receive()
    b.close()


@pytest.fixture
def guard(monkeypatch):
    """A watchdog on a clock that moves only when it sleeps. It logs what it would do to its process."""
    guard = SimpleNamespace(now=100.0, log=[], looks=0, timers=[], thread={})

    def sleep(seconds):
        guard.now += seconds

    def poll(seconds):
        sleep(seconds)
        guard.looks -= 1
        return guard.looks < 0

    def thread(**keys):
        return SimpleNamespace(start=lambda: guard.thread.update(keys))

    def watch(looks):
        guard.looks, started = looks, guard.now
        with pytest.raises(SystemExit, match="1"):
            guard.thread["target"](*guard.thread["args"])
        return guard.now - started

    child = SimpleNamespace(kill=lambda: guard.log.append("kill"))
    stand_ins = {
        "perf_counter": lambda: guard.now,
        "sleep": sleep,
        "os": SimpleNamespace(_exit=sys.exit),
        "threading": SimpleNamespace(**vars(watchdog.threading) | {"Thread": thread}),
        "multiprocessing": SimpleNamespace(active_children=lambda: [child]),
        "faulthandler": SimpleNamespace(dump_traceback_later=lambda after, exit: guard.timers.append((after, exit))),
    }
    for name, stand_in in stand_ins.items():
        monkeypatch.setattr(watchdog, name, stand_in)
    lifeline = SimpleNamespace(poll=poll)
    guard.dog = watchdog.Watchdog(lifeline, lambda _: guard.log.append("empty"), lambda: guard.log.append("flush"))
    guard.watch = watch
    return guard


@pytest.mark.parametrize(("calls", "looks"), [([], 11), ([0.5], 6), ([0.5] + [0] * 30, 11), ([0] * 60, 11)])
def test_calls_are_paid_from_the_bank_and_each_earns_a_tick_back_up_to_its_size(guard, calls, looks):
    guard.dog.fill(1.05)
    for seconds in calls:
        with guard.dog:
            guard.now += seconds + (DT if seconds else 0)
    with guard.dog:
        assert guard.watch(99) == pytest.approx(looks * watchdog.LOOK_EVERY)
    assert (guard.log, guard.thread["daemon"]) == (["empty", "flush", "kill"], True)
    assert guard.timers == [(1.05 + watchdog.GRACE, True)] * (looks + 1)


def test_once_the_game_hangs_up_only_a_bot_that_has_answered_gets_time_to_exit(guard):
    wait = 21 * watchdog.LOOK_EVERY + watchdog.TIME_TO_ANSWER
    with guard.dog:
        assert (guard.watch(20), guard.timers) == (pytest.approx(wait), [])
    guard.dog.fill(1)
    assert guard.watch(20) == pytest.approx(wait + watchdog.TIME_TO_EXIT)
    guard.dog.stand_down()
    with guard.dog:
        assert guard.watch(20) == pytest.approx(wait)
    assert "empty" not in guard.log


def test_a_neighbour_hides_a_module_only_until_it_is_forgotten(tmp_path, monkeypatch):
    import colorsys as standard

    monkeypatch.setattr(sys, "path", list(sys.path))
    for name in "colorsys.py", "aide.py":
        (tmp_path / name).write_text("MINE = True")
    neighbours, finders = Neighbours(), list(sys.meta_path)
    for _ in range(2):
        neighbours.admit(tmp_path / "bot.py")
        try:
            assert __import__("colorsys").MINE and __import__("aide").MINE
            assert [neighbours.owns(name) for name in ("aide", "game.bots", "sys", "pytest")] == [
                True,
                False,
                False,
                False,
            ]
            assert neighbours.find_spec("aide", ["package"]) is None
        finally:
            neighbours.forget()
        assert (sys.modules["colorsys"], "aide" in sys.modules, sys.meta_path) == (standard, False, finders)
    assert sys.path.count(str(tmp_path)) == 1


def test_only_python_files_that_are_no_helpers_are_listed_as_bots(tmp_path):
    for name in "b.py", "C.PY", "a.py", "_aide.py", ".swap.py", "notes.txt":
        (tmp_path / name).touch()
    (tmp_path / "folder.py").mkdir()
    assert ([file.name for file in bot_files(tmp_path)], bot_files(tmp_path / "gone")) == (["a.py", "b.py", "C.PY"], [])


@pytest.mark.skipif(sys.platform == "win32", reason="A channel always sleeps there.")
def test_a_channel_stays_awake_only_after_a_quick_answer_and_rests_after_watching_in_vain(monkeypatch):
    clock, pipe = SimpleNamespace(now=1.0, wait=0.0), MagicMock()

    def pass_time(seconds):
        clock.now += seconds

    monkeypatch.setattr(messages, "perf_counter", lambda: clock.now)
    monkeypatch.setattr(messages, "select", MagicMock())
    monkeypatch.setattr(messages, "os", MagicMock())
    messages.os.sched_yield.side_effect = lambda: pass_time(0.6 * messages.BRIEF)
    pipe.recv_bytes.side_effect = lambda: pass_time(clock.wait)
    channel, poll = Channel(pipe, pipe), messages.select.poll().poll
    assert [call.args[1] for call in messages.os.set_inheritable.call_args_list] == [False, False]

    def polls(wait=0.0, arrives=True):
        clock.wait, poll.return_value, before = wait, arrives, poll.call_count
        channel.receive()
        return poll.call_count - before

    assert [polls(), polls(wait=1), polls(), polls(arrives=False), polls(), polls()] == [0, 1, 0, 2, 0, 0]
    pass_time((messages.REST - 1.5) * 1.2 * messages.BRIEF)
    assert polls() == 0
    pass_time(1.2 * messages.BRIEF)
    assert polls() == 1


def test_walls_that_stand_still_stay_the_same_list_so_that_nobody_compares_them():
    scene = PlainScene()
    observer = Observer(scene.world.content)
    observer.look(scene.world)
    walls = observer.walls
    scene.run(1)
    observer.look(scene.world)
    assert observer.walls is walls
