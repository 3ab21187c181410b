"""`league` and `new-bot`, and bots on the command line."""

import json
import math
import multiprocessing
import re
import shlex
from pathlib import Path

import pytest
from msgspec.structs import replace

from game.bots.files import EXAMPLES
from game.cli import commands, main
from game.cli.arguments import join_for_cmd
from game.modes.setup import Seat
from game.play.league import League, Standing
from game.play.match import Match
from game.play.simulate import play_match
from tests.bots.duels import duel


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch, content):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(commands, "load_mods", lambda _: content)


def test_a_league_goes_on_past_a_forfeit_keeps_prints_out_of_json_and_can_be_watched_again(capfd):
    Path("my bot.py").write_text("print('hello')\ndef pilot(seen):\n    raise KeyError")
    assert main(["league", "my bot.py", "idle", "--matches", "2", "--seed", "5", "--json"]) == 0
    out, err = capfd.readouterr()
    league = json.loads(out)
    rows = [[row[key] for key in ("pilot", "wins", "losses", "draws", "forfeits")] for row in league["standings"]]
    assert rows == [["idle", 4, 0, 0, 0], ["my bot.py", 0, 4, 0, 4]]
    assert (err.count("hello"), err.count("my bot.py, line 3: KeyError"), err.count("Traceback")) == (4, 4, 1)
    assert multiprocessing.active_children() == []

    last = league["results"][-1]
    assert (last["blue"], last["seed"]) == ("idle", 6)
    assert shlex.split(last["watch"])[1:] == [
        *("--blue", "fighter:idle", "--red", "fighter:my bot.py", "--arena", last["arena"], "--seed", "6"),
        *("--jitter", "--no-mods"),
    ]


def test_the_table_has_a_call_that_plays_each_match_again(capsys):
    assert main(["league", "gunship:ace", "spinner", "--matches", "1", "--arena", "open"]) == 0
    table = capsys.readouterr().out
    matches = re.findall(r"([\d.]+) s +drone-tournament (.*)", table)
    assert len(matches) == 2
    assert "95% interval" in table
    assert main(["simulate", "--json", *matches[1][1].split()]) == 0
    assert f"{json.loads(capsys.readouterr().out)['ticks'] / 60:.1f}" == matches[1][0]


def test_the_interval_is_wilson_s():
    assert Standing(Seat("fighter", "ace"), wins=8, losses=2).interval == pytest.approx((0.490, 0.943), abs=1e-3)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("league ace", "two pilots or more"),
        ("league ace ACE", "entered twice"),
        ("league ace p1", "no keyboard"),
        ("league ace gone.py", "gone.py: cannot be read"),
        ("league ace mine", "write mine.py"),
        ("league ace rookie --mode versus", "does not apply to league"),
        ("simulate --red mine.py", "as in fighter:mine.py"),
        ("simulate --red fighter:mine.py --trace mine.py", "is not a trace"),
        ("new-bot mine.py", "exists already"),
        ("new-bot other", "ends in .py"),
        ("new-bot other.py --example flank", 'did you mean "flanker"'),
    ],
)
def test_a_wrong_call_names_its_cause_and_loses_nothing(capsys, call, cause):
    Path("mine.py").write_text("# Mine.")
    assert main(call.split()) == 2
    assert cause in capsys.readouterr().err
    assert Path("mine.py").read_text() == "# Mine."


def test_with_no_file_the_starter_goes_where_the_menus_look():
    assert main(["new-bot", "--data-dir", "data"]) == 0
    assert Path("data/bots/mine.py").read_bytes() == (EXAMPLES / "hunter.py").read_bytes()


@pytest.mark.parametrize("example", ["sentry", "hunter", "flanker"])
def test_each_example_beats_a_sitting_duck(content, bot_file, example):
    bot_file.write_bytes((EXAMPLES / f"{example}.py").read_bytes())
    result = play_match(content, duel(content, str(bot_file)))
    assert (result.winner, result.forfeits) == ("blue", ())


def test_simulate_names_every_bot_that_forfeits_but_not_its_folder(capfd):
    Path("login").mkdir()
    Path("login/bad.py").write_text("def pilot(seen):\n    raise KeyError")
    assert main(["simulate", "--red", "fighter:login/bad.py,fighter:login/bad.py", "--json"]) == 0
    [row] = json.loads(capfd.readouterr().out)["results"]
    assert row["forfeits"] == {"red": "bad.py, line 2: KeyError\nbad.py, line 2: KeyError"}


@pytest.mark.parametrize("call", ["simulate --blue fighter:{}", "league {} idle --arena open"])
def test_a_bot_s_name_and_message_cannot_steer_the_terminal(capfd, call):
    Path(name := "red\u202e.py").write_text("1 is 1\nraise ValueError('\\x1b[2J')")
    assert main(call.format(name).split()) == 0
    out, err = capfd.readouterr()
    assert "red\\u202e.py" in out
    assert "forfeit" in out
    assert not {"\u202e", "\x1b"} & set(out + err)


@pytest.mark.parametrize(
    ("word", "written"),
    [
        (r"fighter:C:\bots\mine.py", r"fighter:C:\bots\mine.py"),
        *((f"a{sign}b.py", f'"a{sign}b.py"') for sign in "&|<>^()!;,=% '"),
        ("R&D\\", '"R&D\\\\"'),
        ("a b%PATH%.py", '"a b"^%PATH^%.py'),
        ("", '""'),
    ],
)
def test_a_call_for_cmd_quotes_all_that_cmd_would_obey(word, written):
    assert join_for_cmd(["game", word]) == f"game {written}"


def test_a_league_s_starts_differ_by_seed_and_other_matches_start_where_their_arena_says(content):
    def starts(setup):
        return tuple(unit.box for unit in Match(content, setup).world.units)

    for arena in content.arenas.values():
        league = League((Seat("fighter", "idle"), Seat("fighter", "spinner")), (arena,), 5, 0)
        setups = list(league)[:5]
        [plain] = {starts(replace(setup, jitter=False)) for setup in setups}
        assert len({starts(setup) for setup in setups}) == 5
        assert starts(setups[0]) == starts(setups[0])
        for setup in setups:
            assert all(math.dist(a.center, b.center) < 70 for a, b in zip(starts(setup), plain, strict=True))


def test_the_tutorial_s_moving_bot_beats_its_standing_one(capsys):
    bots = [str(EXAMPLES / f"{name}.py") for name in ("sentry", "hunter")]
    assert main(["league", *bots, "--arena", "open", "--matches", "4", "--json"]) == 0
    best = json.loads(capsys.readouterr().out)["standings"][0]
    assert best["pilot"] == bots[1]
    assert best["interval"][0] > 0.5
