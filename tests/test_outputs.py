"""What `--trace` and `--record` may replace, and what they and a crash log may tell others."""

import json
import os
import shutil
from pathlib import Path

import pytest

from game.cli import commands, main
from game.storage.crash import write_crash_log
from game.storage.replays.reading import Replay
from game.storage.replays.writing import Recorder, ReplayFile
from game.storage.trace import Trace

ROOT = Path(__file__).parents[1]
SAMPLE = ROOT / "tests/storage/samples/replays/format-1.dtreplay"
OWN = {"--trace": b'{"tick":1,"event":"round_started","number":1}\n', "--record": SAMPLE.read_bytes()}
QUICK = ["simulate", "--blue", "fighter:ace", "--red", "scout:idle", "--arena", "open"]


@pytest.fixture(autouse=True)
def _scratch(tmp_path, monkeypatch, content):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(commands, "load_mods", lambda folders: content)


@pytest.mark.parametrize("option", OWN)
@pytest.mark.parametrize("command", [QUICK, ["--mode", "skirmish"], []], ids=["simulate", "match", "title"])
def test_a_file_of_another_kind_is_refused_whatever_its_name(capsys, option, command):
    for data in {b"My notes\n", b'{"version": 2}', b"\n", *OWN.values()} - {OWN[option]}:
        Path("out").write_bytes(data)
        assert main([*command, option, "out", "--data-dir", "data"]) == 2
        assert "is not overwritten" in capsys.readouterr().err
        assert Path("out").read_bytes() == data


@pytest.mark.parametrize("option", OWN)
def test_an_empty_file_or_one_of_the_same_kind_is_replaced(option):
    for data in (b"", OWN[option]):
        Path("out").write_bytes(data)
        assert main([*QUICK, option, "out"]) == 0
        assert Path("out").read_bytes() not in (b"", data)


def test_a_launch_that_plays_nothing_changes_and_makes_no_file(monkeypatch):
    monkeypatch.setattr("game.ui.app.launch.play", lambda launch: 2)
    Path("old").write_bytes(OWN["--record"])
    assert main(["--mode", "skirmish", "--record", "old", "--trace", "new", "--data-dir", "data"]) == 2
    assert (Path("old").read_bytes(), Path("new").exists()) == (OWN["--record"], False)


def test_a_match_left_in_its_countdown_leaves_the_old_replay_for_the_next_match():
    replay_file = ReplayFile(Path(shutil.copy(SAMPLE, "old")))
    recorder = Recorder([replay_file], "skirmish", 1)
    recorder.add(Replay(SAMPLE).frame(0))
    recorder.close()
    assert (replay_file.path.read_bytes(), replay_file.used) == (OWN["--record"], False)


def test_a_file_that_appears_before_the_match_starts_is_not_replaced():
    trace = Trace(Path("out"))
    trace.check()
    trace.path.write_text("My notes")
    trace.write(1, Replay(SAMPLE).frame(0).events)
    assert (trace.path.read_text(), bool(trace.fault)) == ("My notes", True)


def test_the_null_device_takes_a_trace():
    assert main([*QUICK, "--trace", os.devnull]) == 0


def test_a_bot_goes_by_its_file_name_in_a_replay_and_a_trace(tmp_path):
    (home := tmp_path / "login-name").mkdir()
    (bot := home / "mine.py").write_text(
        "from game.bots import Command\ndef pilot(seen):\n    assert seen.tick < 30\n    return Command(fire=True)\n"
    )
    assert main(["simulate", "--blue", f"fighter:{bot}", "--red", "scout:idle", "--record", "r", "--trace", "t"]) == 0
    trace, frames = Path("t").read_text(), repr(Replay(Path("r")).stretch(0, 999))
    named = {line["event"] for line in map(json.loads, trace.splitlines()) if line.get("pilot") == "mine.py"}
    assert named == {"spawned", "fired"} and "mine.py" in frames
    assert "login-name" not in trace + frames


@pytest.mark.parametrize(
    ("error", "kept"),
    [
        (FileNotFoundError(2, "No such file", "/home/Ann Secret/bots/mine.py"), "No such file: '.../mine.py'"),
        (PermissionError(13, "Denied", "C:\\Users\\Ann Secret"), "Denied: '.../'"),
        (OSError(18, "Cannot move", "/home/Secret/a.json", None, "/mnt/Secret/b.json"), "Cannot move"),
        (ValueError("/home/Ann Secret/mods/x/units.toml: hull: is odd"), ".../units.toml: hull: is odd"),
        (KeyError(Path("Secret plans/mine.py")), "mine.py"),
        (KeyError("/home/ann.Secret"), "KeyError"),
        (ValueError("in /home/O'Secret Secret"), "ValueError: in "),
        (TypeError("unsupported operand for /: 'int' and 'str'"), "for /: 'int' and 'str'"),
    ],
)
def test_a_crash_log_names_no_folder(tmp_path, error, kept):
    code = compile("raise error", "/home/Secret/thing.py", "exec")
    with pytest.raises(type(error)) as caught:
        exec(code, {"error": error})
    text = write_crash_log(tmp_path, caught.value, "menu", None).read_text()
    assert kept in text and 'File "thing.py"' in text
    assert "Secret" not in text and "Ann" not in text and str(ROOT) not in text
