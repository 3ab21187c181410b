import json
import os
import signal
import subprocess
import sys
import tracemalloc
from contextlib import closing
from pathlib import Path

import pytest

from game.cli import commands, main, report
from game.cli.arguments import parse
from game.cli.lineup import simulated_series
from game.cli.report import Totals
from game.play.simulate import Result, play_match, play_matches
from tests.storage import sampled

MAIN = Path(__file__).parents[2] / "main.py"
QUICK = "--blue fighter:ace --red fighter:idle --arena open"

TRACE_FIELDS = {
    "spawned": {"unit", "team", "hull", "pilot"},
    "fired": {"unit", "pilot", "weapon", "origin", "angle"},
    "ricochet": {"unit", "point"},
    "hit": {"unit", "target", "weapon", "side", "damage", "point", "origin", "angle"},
    "destroyed": {"unit"},
    "ended": {"winner"},
}


@pytest.fixture
def summary(capsys, monkeypatch, tmp_path, content):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(commands, "load_mods", lambda folders: content)

    def call(words):
        assert main([*words.split(), "--json"]) == 0
        out, err = capsys.readouterr()
        assert err == ""
        return json.loads(out)

    return call


def setups(words, content):
    return simulated_series(parse(["simulate", *words.split()]), content)


def test_the_default_is_one_duel_of_veterans_that_must_end(content):
    [setup] = setups("", content)
    assert (setup.mode, setup.seed, setup.time_limits) == ("skirmish", 0, True)
    assert [(seat.hull, seat.pilot) for seat in setup.blue + setup.red] == [("fighter", "veteran")] * 2


def test_match_i_has_seed_plus_i_and_the_next_arena(content):
    names = list(content.arenas) * 2
    played = setups(f"--arena all --seed 40 --matches {len(names)}", content)
    assert [(setup.seed, setup.arena.name) for setup in played] == list(enumerate(names, 40))


def test_the_summary_adds_up_the_matches_and_leaves_no_file(summary, content):
    results = [play_match(content, setup) for setup in setups(f"{QUICK} --seed 3 --matches 2", content)]
    total = summary(f"{QUICK} simulate --matches 2 --seed 3 --data-dir data")
    assert (total["matches"], total["wins"], total["draws"]) == (2, {"blue": 2, "red": 0}, 0)
    assert total["ticks"] == sum(result.ticks for result in results)
    assert list(total["damage"]) == ["blue"]
    assert results[0].digest != results[1].digest
    assert not list(Path().iterdir())


def test_the_digest_is_the_same_in_any_process_with_no_pygame(summary, tmp_path):
    words = f"simulate {QUICK} --matches 3 --seed 9"
    (tmp_path / "pygame.py").write_text("raise SystemExit('pygame was imported')")
    environment = os.environ | {"PYTHONHASHSEED": "1234", "PYTHONPATH": str(tmp_path)}
    command = [sys.executable, MAIN, *words.split(), "--jobs", "2", "--json"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert done.stderr == ""
    assert json.loads(done.stdout) == summary(words)


def test_a_run_reports_the_round_that_it_reached(summary):
    total = summary("simulate --mode survival --difficulty hard --blue fighter:idle")
    assert (total["wins"], total["rounds"]) == ({"blue": 0, "red": 1}, [1])


def test_a_trace_tells_the_whole_match(summary):
    total = summary(f"simulate {QUICK} --trace trace.jsonl")
    lines = [json.loads(line) for line in Path("trace.jsonl").read_text().splitlines()]
    for line in lines:
        assert list(line)[:2] == ["tick", "event"]
        assert TRACE_FIELDS.get(line["event"], set()) <= line.keys()
    assert {line["event"] for line in lines} >= TRACE_FIELDS.keys() - {"ricochet"}
    assert lines[-1] == {"tick": total["ticks"], "event": "ended", "winner": "blue"}
    dealt = sum(line["damage"] for line in lines if line["event"] == "hit")
    assert dealt == pytest.approx(sum(total["damage"]["blue"].values()), abs=0.2)


def test_the_table_shows_shares_length_rounds_and_damage(content):
    totals = Totals()
    totals.add(Result("blue", 12, 600, "a", {("blue", "cannon"): 90, ("blue", "twin_laser"): 40}, "throne"))
    totals.add(Result("red", 4, 1200, "b", {("blue", "cannon"): 30, ("red", "ram"): 7}, "mill"))
    table = report.as_table(setups("--mode tournament --matches 2", content), totals)
    rows = [" ".join(line.split()) for line in table.splitlines()]
    assert rows[0] == "Tournament: blue fighter:veteran on normal, seeds 0 to 1"
    expected = ["2 1 (50%) 1 (50%) 0 (0%) 15.0 s", "12 1 (50%)", "median 8", "blue cannon 60.0 75%"]
    assert set(expected) <= set(rows)


@pytest.mark.parametrize(
    "words",
    [
        "--blue fighter:ace --red fighter:idle",
        "--mode versus --blue fighter:ace --red fighter:idle",
        "--mode survival --difficulty hard --blue fighter:idle",
    ],
)
def test_the_table_calls_a_mode_s_own_arena_by_a_name_that_plays_it_again(summary, capsys, words):
    assert main(["simulate", *words.split()]) == 0
    lines = capsys.readouterr().out.splitlines()
    again = summary(f"simulate {words} --arena {lines[3].split()[0]}")
    assert lines[-1] == f"Digest {again['digest']}"


@pytest.mark.usefixtures("summary")
@pytest.mark.parametrize(("file", "label"), [("open.toml", "open.toml"), ("a\u202eb.toml", r"a\u202eb.toml")])
def test_the_table_calls_an_arena_file_by_its_path(capsys, file, label):
    Path(file).write_text(sampled.ARENA_TEXT, "utf-8")
    assert main(["simulate", "--blue", "fighter:ace", "--red", "fighter:idle", "--arena", file]) == 0
    assert capsys.readouterr().out.splitlines()[3].split()[0] == label


def test_a_long_series_is_not_queued_all_at_once(content):
    tracemalloc.start()
    try:
        with closing(play_matches(content, setups(f"{QUICK} --matches 100000", content), jobs=2)) as results:
            assert next(results).winner == "blue"
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 5_000_000  # The setups alone would take twice that.


def test_results_keep_their_order_when_the_queue_is_refilled(content, monkeypatch):
    monkeypatch.setattr("game.play.simulate.QUEUED_PER_JOB", 1)
    series = setups(f"{QUICK} --matches 4", content)
    assert list(play_matches(content, series, jobs=2)) == [play_match(content, setup) for setup in series]


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_a_terminal_shows_progress_and_ctrl_c_stops_every_worker():
    screen, terminal = os.openpty()
    command = [sys.executable, MAIN, "simulate", *QUICK.split(), "--matches", "5000", "--jobs", "2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal, start_new_session=True) as game:
        shown = b""
        os.close(terminal)
        while b"Played 1 of 5000" not in shown:
            shown += os.read(screen, 4096)
        os.killpg(game.pid, signal.SIGINT)
        assert game.communicate(timeout=30)[0] == b""  # The pipe closes only once the workers are gone too.
    while chunk := _read_or_end(screen):
        shown += chunk
    os.close(screen)
    assert game.returncode == 130
    assert shown.rstrip().rsplit(b"\r", 1)[1] == b"drone-tournament: interrupted"
    assert b"Traceback" not in shown


def _read_or_end(screen):
    try:
        return os.read(screen, 4096)
    except OSError:  # How Linux says that the other end has closed.
        return b""
