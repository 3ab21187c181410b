"""The inside of a bot's process, run in the test's own with stand-ins for what would take that process over."""

import os
import sys
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest
from msgspec.structs import replace

from game.bots.drawing import MAX_LABEL, DebugDrawing, draw_label
from game.bots.hosting import host, process, script
from game.bots.hosting.messages import Choose, ChooseReply, Failed, Fly, FlyReply, Load, LoadReply, read_reply
from tests.bots.test_helpers import SCREEN, seeing

FLY = Fly(seeing(), 0, {})


@pytest.fixture
def rig(tmp_path, monkeypatch):
    rig = SimpleNamespace(game=MagicMock(), watchdog=MagicMock(full=2.0), library_handlers=[])
    rig.watchdog.__exit__.return_value = None
    rig.sys = SimpleNamespace(**vars(sys) | {"modules": dict(sys.modules)})
    rig.atexit = SimpleNamespace(register=rig.library_handlers.append, unregister=MagicMock())
    stand_ins = {
        host: {"sys": rig.sys, "Watchdog": lambda *_: rig.watchdog, "seed_everything": MagicMock()},
        script: {"sys": rig.sys, "atexit": rig.atexit, "os": SimpleNamespace(environ={})},
    }
    stand_ins[script] |= {"gc": MagicMock(), "multiprocessing": MagicMock(), "Neighbours": MagicMock()}
    for module, names in stand_ins.items():
        for name, stand_in in names.items():
            monkeypatch.setattr(module, name, stand_in)
    script.Neighbours().owns.return_value = False
    rig.host, rig.path = host.Host(rig.game, None), tmp_path / "mine.py"

    def load(source):
        rig.path.write_text(f"from game.bots import *\n{source}")
        return rig.host.answer(Load(os.fsencode(rig.path), 5, 2.0))

    rig.load = load
    return rig


def test_a_bot_is_loaded_as_a_script_with_a_full_bank_and_none_of_the_last_ones_drawings(rig):
    draw_label((9, 9), "left over")
    assert rig.load("\ndef pilot(seen): return Command(turn=1)") == LoadReply(3)
    assert rig.host.answer(FLY) == FlyReply((0, 0, 1, False, False, False), [])
    assert rig.host.answer(Choose("route", ("a", "b"), "b")) == ChooseReply("b")
    assert (rig.sys.argv, rig.host.script.module.__file__) == ([str(rig.path)], str(rig.path))
    assert [call.args for call in rig.watchdog.fill.call_args_list] == [(2.0,)] * 2
    host.seed_everything.assert_called_once_with(5)


def test_a_bot_keeps_the_walls_that_were_not_sent_again(rig):
    rig.load("walls = []\ndef pilot(seen): return walls.append(seen.walls) or Command()")
    turned = replace(SCREEN, spin=1.0)
    for count, changed in (2, {0: SCREEN, 1: SCREEN}), (2, {}), (2, {1: turned}), (1, {}):
        rig.host.answer(Fly(seeing(), count, changed))
    assert rig.host.script.module.walls == [(SCREEN, SCREEN), (SCREEN, SCREEN), (SCREEN, turned), (SCREEN,)]


@pytest.mark.parametrize(
    ("source", "line", "cause"),
    [
        ("pilot = 3", 1, "the file has no function"),
        ("\ndef (", 3, "SyntaxError"),
        ("def pilot(seen):\n    aide()\ndef aide():\n    1 / 0", 5, "ZeroDivisionError"),
        ("def pilot(seen):\n    compile('\\n' * 9 + '(', 'other', 'exec')", 3, ""),
        ("\ndef pilot(): pass", 3, "TypeError"),
        ("pilot = turn_toward", 1, "TypeError"),
        (
            "def pilot(seen): return Command()\ndef choose(kind, options): return 'c'",
            3,
            "choose() must return one of a, b",
        ),
    ],
)
def test_a_failure_names_the_bots_own_line_and_none_of_the_hosts(rig, source, line, cause):
    replies = rig.load(source), rig.host.answer(FLY), rig.host.answer(Choose("route", ("a", "b"), "b"))
    failure = next(reply for reply in replies if isinstance(reply, Failed))
    assert (failure.line, failure.cause[: len(cause)], failure.fatal) == (line, cause, False)
    assert "host.py" not in failure.traceback


def test_a_file_that_is_gone_fails_at_its_first_line(rig):
    assert rig.host.answer(Load(os.fsencode(rig.path), 5, 2.0)).line == 1


def test_a_bot_that_runs_out_of_time_is_shown_where_it_was(rig):
    rig.load("import sys\ndef pilot(seen):\n    stop(sys._getframe())")
    rig.host.script.module.stop = rig.host._out_of_time
    rig.host.answer(FLY)
    failure = read_reply(*rig.game.send.call_args.args)
    assert (failure.line, failure.cause, failure.fatal) == (4, "it used up its bank of 2 s", True)
    assert failure.traceback.splitlines()[1:] == [f'  File "{rig.path}", line 4, in pilot', "    stop(sys._getframe())"]


def test_a_breakpoint_stops_the_clock_and_opens_the_debugger_in_the_caller(rig, monkeypatch):
    monkeypatch.setattr("pdb.Pdb", debugger := MagicMock())
    rig.sys.breakpointhook()
    rig.watchdog.stand_down.assert_called_once()
    debugger().set_trace.assert_called_once_with(sys._getframe())


def test_the_bots_exit_handlers_run_last_first_when_its_match_ends_and_a_librarys_wait(rig, capsys):
    log, rig.sys.stderr = [], sys.stderr
    source = "atexit.register(log.append, 1); atexit.register(lambda: 1 / 0); atexit.register(log.append, 2)\n"
    exec(source + "atexit.register(log.clear); atexit.unregister(log.clear)", {"atexit": rig.atexit, "log": log})
    rig.atexit.register(print)
    rig.load("")
    assert (log, rig.library_handlers) == ([2, 1], [print])
    assert "ZeroDivisionError" in capsys.readouterr().err


def test_a_spare_process_is_used_again_only_if_it_is_alive(monkeypatch):
    monkeypatch.setattr(process, "_spares", {})
    monkeypatch.setattr(process, "BotProcess", lambda: "new")
    alive, dead = MagicMock(alive=True), MagicMock(alive=False)
    for spare in alive, dead:
        process.keep_spare("mine.py", spare)
    assert [process.process_for(pilot) for pilot in ("other.py", "mine.py", "mine.py")] == ["new", alive, "new"]
    assert (alive.end.called, dead.end.called) == (False, True)


@pytest.mark.skipif(sys.platform == "win32", reason="It has neither Ctrl-Z nor forks.")
@pytest.mark.parametrize("console", [True, False])
def test_serving_leaves_the_games_keys_and_output_alone_and_ends_the_script_at_the_hang_up(monkeypatch, console):
    for name in "signal", "faulthandler", "Channel", "Host":
        monkeypatch.setattr(host, name, MagicMock())
    monkeypatch.setattr(host, "os", MagicMock(devnull=os.devnull))
    monkeypatch.setattr(host, "sys", SimpleNamespace(platform=sys.platform, stderr=MagicMock() if console else None))
    monkeypatch.setattr(host, "warnings", SimpleNamespace(formatwarning=lambda *parts: parts[2]))
    game, inside = host.Channel(), host.Host()
    game.receive.side_effect = [host.messages.encode(Choose("route", ("a",), "a")), EOFError]
    inside.answer.return_value = ChooseReply("a")
    host.serve(None, None, None)
    assert [call.args for call in host.signal.signal.call_args_list] == [
        (key, host.signal.SIG_IGN) for key in (host.signal.SIGINT, host.signal.SIGTSTP)
    ]
    host.os.dup2.assert_called_once_with(host.sys.stdout.fileno(), 1)
    host.os.register_at_fork.assert_called_once_with(after_in_child=game.close)
    assert host.sys.stdout is host.sys.stderr and "\x1b" not in host.warnings.formatwarning("", Warning, "\x1b", 1)
    assert read_reply(*game.send.call_args.args) == ChooseReply("a")
    assert inside.script.finish.called and host.faulthandler.enable.called
    host.sys.stderr.close()


def test_a_child_of_the_bot_runs_its_file_with_its_neighbours_admitted(rig):
    rig.load("WHERE = __file__")
    rig.sys.modules["__mp_main__"], namespace = "the child's main module", {}
    script.Neighbours().admit.reset_mock()
    script._run_in_child(namespace)
    script.Neighbours().admit.assert_called_once_with(rig.path)
    assert (namespace["WHERE"], rig.sys.modules[script.MODULE]) == (str(rig.path), "the child's main module")


def test_a_bot_may_have_children_and_each_match_drops_the_last_ones_variables(rig):
    assert script.multiprocessing.current_process().daemon is False
    script.multiprocessing.set_start_method.assert_called_once_with(None, force=True)
    assert rig.sys.modules["__main__"] is script and script.gc.freeze.called
    rig.load("SECRET = 1")
    rig.host.script.finish()
    assert not hasattr(rig.sys.modules[script.MODULE], "SECRET")
    assert script.Neighbours().forget.call_count == script.gc.collect.call_count == 2


def test_a_label_stays_at_its_point_and_is_cut_short(rig):
    rig.load("def pilot(seen): return draw_label((30, 40), 'x' * 99) or Command()")
    assert rig.host.answer(FLY).drawings == [DebugDrawing((30, 40), text="x" * MAX_LABEL)]
