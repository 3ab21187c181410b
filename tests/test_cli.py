import os
import re
import subprocess
import sys
import tomllib
from datetime import date
from pathlib import Path

import pytest
from msgspec.structs import replace

from game import __version__
from game.cli import OLDEST_PYGAME, commands, main
from game.modes.catalog import MODES
from game.modes.tournament import daily
from tests.storage import sampled

ROOT = Path(__file__).parents[1]
YARD = sampled.FOLDER / "arenas/yard.toml"


@pytest.fixture(autouse=True)
def _scratch(tmp_path, monkeypatch, content):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(commands, "load_mods", lambda folders: content)


@pytest.fixture
def launch(monkeypatch):
    """What a call would open the window with."""
    launches = []
    monkeypatch.setattr("game.ui.app.launch.play", lambda launch: launches.append(launch) or 0)

    def call(words):
        assert main([*words.split(), "--data-dir", "data"]) == 0
        return launches.pop()

    return call


def sides(setup):
    return tuple(",".join(f"{seat.hull}:{seat.pilot}" for seat in side) for side in (setup.blue, setup.red))


def run_main(*words, flags=(), **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    return subprocess.run([sys.executable, *flags, ROOT / "main.py", *words], text=True, timeout=60, **options)


def test_no_arguments_open_the_title_screen(launch):
    opened = launch("")
    assert (opened.setup, opened.lab, opened.seed, opened.fps, opened.mute) == (None, False, None, None, False)


def test_the_help_and_the_manual_list_every_mode(capsys):
    with pytest.raises(SystemExit):
        main(["--help"])
    assert ", ".join(MODES) in " ".join(capsys.readouterr().out.split())
    manual = (ROOT / "docs/command-line.md").read_text("utf-8")
    assert [name for name in MODES if f"\n| `{name}`" not in manual] == []


def test_the_lab_opens(launch):
    opened = launch("--mode lab --fps 20 --mute")
    assert (opened.setup, opened.lab, opened.fps, opened.mute) == (None, True, 20, True)


@pytest.mark.parametrize(
    ("words", "mode", "blue", "red"),
    [
        ("--arena open", "skirmish", "fighter:p1,fighter:veteran", "fighter:rookie,fighter:rookie,gunship:rookie"),
        ("--blue Gunship:P1 --red fighter:ace", "skirmish", "gunship:p1", "fighter:ace"),
        ("--red gunship:p1", "skirmish", "fighter:veteran,fighter:veteran", "gunship:p1"),
        ("--mode versus", "versus", "fighter:p1", "fighter:p2"),
        ("--mode versus --blue gunship:p2", "versus", "gunship:p2", "fighter:p1"),
        ("--mode Tournament --difficulty HARD", "tournament", "fighter:p1", ""),
        ("--mode survival --blue fighter:p1,fighter:p2", "survival", "fighter:p1,fighter:p2", ""),
        ("--mode school", "school", "fighter:p1", ""),
    ],
)
def test_match_options_go_straight_into_a_match(launch, words, mode, blue, red):
    setup = launch(f"{words} --seed 5").setup
    assert (setup.mode, sides(setup), setup.seed, setup.time_limits) == (mode, (blue, red), 5, False)
    assert setup.difficulty == ("hard" if "HARD" in words else "normal")


def test_continue_goes_straight_into_the_saved_run(launch):
    sampled.copy_to("data")
    assert launch("--continue").setup.resume == sampled.RUN


@pytest.mark.parametrize(("old", "new", "cause"), [("pierce", "warp", "upgrade 'warp'"), ("lives", "hives", "hives")])
def test_continue_names_what_is_wrong_with_the_saved_run_and_leaves_it(capsys, old, new, cause):
    file = Path(sampled.copy_to("data"), "run.json")
    file.write_text(text := file.read_text().replace(old, new))
    assert main(["--continue", "--data-dir", "data", "--trace", "trace"]) == 2
    assert cause in capsys.readouterr().err
    assert (file.read_text(), Path("trace").exists()) == (text, False)


def test_the_daily_run_has_the_day_s_seed_and_hull_for_one_player_or_two(launch, monkeypatch, content):
    monkeypatch.setattr(daily, "today", lambda: date(2031, 2, 3))
    alone, together = launch("--mode daily").setup, launch("--mode daily --blue fighter:p1,fighter:p2").setup
    assert (alone.seed, together.seed, together.players) == (20310203, 20310203, [1, 2])
    assert sides(alone)[0] == f"{daily.daily_hull(content, '2031-02-03')}:p1"


@pytest.mark.parametrize("word", ["Yard", "data/arenas/yard.toml"])
def test_a_players_arena_is_found_by_name_or_file(launch, word):
    sampled.copy_to("data")
    assert launch(f"--arena {word}").setup.arena == sampled.ARENA


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("simulat", 'unknown command "simulat"; did you mean "simulate"?'),
        ("survival", 'did you mean "--mode survival"?'),
        ("simulate 5", 'simulate takes only options, not "5"'),
        ("--sead 3", 'unknown option "--sead"; did you mean "--seed"?'),
        ("--seed", "--seed: expected one argument"),
        ("--seed 1.5", "--seed: must be a whole number from 0 to "),
        ("--fps 0", '--fps: must be a whole number from 10 to 1000, not "0"'),
        ("--mode turnament", 'did you mean "tournament"?'),
        ("--mode survival --difficulty hardest", 'did you mean "hard"?'),
        ("--difficulty easy", "--difficulty does not apply to the title screen; it is for --mode tournament or"),
        ("--mode tournament --arena open", "--arena does not apply to tournament"),
        ("--mode survival --red fighter:ace", "--red does not apply to survival"),
        ("--mode lab --blue fighter:p1", "--blue does not apply to lab"),
        ("--matches 3", "--matches is an option of the simulate command"),
        ("--arena all", "--arena all is for the simulate command"),
        ("--blue fighter:p1 --red gunship:p1", "p1"),
        (f"--data-dir {YARD.name}", "is a file, not a folder"),
        ("simulate --blue fighter", '--blue: "fighter" is not hull:pilot'),
        ("simulate --blue=", '--blue: "" is not hull:pilot'),
        ("simulate --red figter:ace", '--red: unknown hull "figter"; did you mean "fighter"?'),
        ("simulate --red fighter:rooky", 'did you mean "rookie"?'),
        ("simulate --red fighter:p2", "simulate has no keyboard for p2"),
        ("simulate --red " + ",".join(["fighter:ace"] * 17), "the limit is 16"),
        ("check mine.py", "to try a bot, run: league mine.py rookie"),
        ("simulate --arena opne", 'unknown arena "opne"; did you mean "open"?'),
        ("simulate --arena gone.toml", "gone.toml: cannot be read"),
        ("simulate --matches -1", "--matches: must be a whole number from 1 to 100000"),
        ("simulate --mode lab", "cannot be simulated"),
        ("simulate --fps 60", "--fps does not apply to simulate"),
        ("simulate --matches 2 --trace t", "--trace takes one match"),
        ("simulate --trace gone/t", "the trace cannot be written"),
        ("simulate --arena yard.toml --trace ./yard.toml", "is not a trace, so it is not overwritten"),
        ("simulate --round 2", "--round does not apply to skirmish"),
        ("simulate --mode tournament --round 0", "--round: must be a whole number from 1"),
        ("simulate --mode tournament --round 5 --until 4", "starts at round 5 cannot stop at round 4"),
        ("simulate --upgrades peirce", '--upgrades: unknown upgrade "peirce"; did you mean "pierce"?'),
        ("simulate --upgrades " + ",".join(["pierce"] * 30), "is given 30 times"),
        ("simulate --mode tournament --tier 9", "there is no tier 9: choose from 0 to 8"),
        ("simulate --mode survival --tier 1", "--tier does not apply to survival"),
        ("simulate --mode daily --seed 1", "--seed does not apply to daily"),
        ("simulate --mode daily --difficulty easy", "--difficulty does not apply to daily"),
        ("simulate --continue", "--continue does not apply to simulate"),
        ("--continue --seed 3", "--seed does not go with --continue"),
        ("--continue --data-dir data", "there is no saved run in data"),
        ("check", "check takes one arena, mission or mod"),
        ("check yard.toml --blue fighter:ace", "--blue does not apply to check"),
        ("check .", "into a folder named arenas"),
    ],
)
def test_a_wrong_call_gets_one_line_and_status_2(capsys, words, cause):
    Path("yard.toml").write_bytes(YARD.read_bytes())
    assert main(words.split()) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err
    assert os.listdir() == ["yard.toml"]  # noqa: PTH208


def test_check_passes_a_sound_arena_and_words_a_fault_as_play_does(capsys):
    assert main(["check", str(YARD)]) == 0
    assert '"Café Yard" is a valid arena' in capsys.readouterr().out
    Path("bad.toml").write_text(sampled.ARENA_TEXT.replace("[160, 390]", "[500, 390]"), "utf-8")
    for words in (["check", "bad.toml"], ["--arena", "bad.toml"]):
        assert main(words) == 2
        assert capsys.readouterr().err == "drone-tournament: bad.toml: blue[0]: (500, 390) is inside a wall\n"


@pytest.mark.parametrize(
    ("title", "printed"),
    [
        ("a\u202eb\u2066c\u200f", r"a\u202eb\u2066c\u200f"),
        ("竞技场 می\u200cروم 👩\u200d🔬", "竞技场 می\u200cروم 👩\u200d🔬"),
    ],
)
def test_check_escapes_direction_marks_and_keeps_other_text(capsys, title, printed):
    Path(f"{title}.toml").write_text(sampled.ARENA_TEXT.replace("Café Yard", title), "utf-8")
    assert main(["check", f"{title}.toml"]) == 0
    assert capsys.readouterr().out.startswith(f'{printed}.toml: "{printed}" is a valid arena')


@pytest.mark.parametrize("words", ["check {}.toml", "simulate --arena {}.toml", "simulate --trace gone/{}", "{}"])
def test_an_error_escapes_control_and_direction_characters(capsys, words):
    assert main([word.format("a\x1b[2j\n\x9b\u202e") for word in words.split()]) == 2
    err = capsys.readouterr().err
    assert err.removesuffix("\n").isprintable()
    assert r"a\x1b[2j" in err


def test_the_arena_in_the_manual_is_valid():
    Path("example.toml").write_text((ROOT / "docs/files.md").read_text("utf-8").split("```toml")[-1].split("```")[0])
    assert main(["check", "example.toml"]) == 0


def test_an_unexpected_error_goes_to_a_log(capsys, monkeypatch):
    monkeypatch.setattr(commands, "load_mods", lambda folders: 1 / 0)
    assert main(["simulate", "--seed", "77", "--data-dir", "data"]) == 1
    [log] = Path("data").iterdir()
    assert log.name in capsys.readouterr().err
    assert "mode: skirmish\nseed: 77" in log.read_text("utf-8")


def test_with_nothing_installed_it_says_what_to_run():
    assert run_main("--version", flags=["-S", "-E"]).stdout == f"Drone Tournament {__version__}\n"
    assert "--mode" in run_main("--help", flags=["-S", "-E"]).stdout
    done = run_main(flags=["-S", "-E"])
    assert done.returncode == 2
    assert re.search(r"No module named 'pygame'.*pip install -r requirements\.txt", done.stderr, re.DOTALL)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("", "plain pygame is installed"),
        ("IS_CE = 1\nclass version: ver, vernum = '2.4.0', (2, 4, 0)", "pygame-ce 2.4.0 is too old"),
        ("raise ImportError('libSDL2 is gone')", "libSDL2 is gone"),
    ],
)
def test_the_wrong_pygame_is_named(capsys, monkeypatch, tmp_path, source, cause):
    import pygame

    (tmp_path / "pygame.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, pygame.__name__)
    assert main([]) == 2
    assert re.search(f"{cause}.*venv --clear", capsys.readouterr().err, re.DOTALL)


def test_an_old_python_is_named(capsys, monkeypatch):
    program = compile((ROOT / "main.py").read_text(), "main.py", "exec")
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="2"):
        patch.setattr(sys, "version_info", (3, 10, 0))
        exec(program, {"__name__": "__main__"})
    assert "needs Python 3.11" in capsys.readouterr().err


def test_the_lists_of_packages_agree():
    needed = set(tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"])
    assert f"pygame-ce>={'.'.join(map(str, OLDEST_PYGAME))}" in needed
    assert needed <= set((ROOT / "requirements.txt").read_text().splitlines())


def test_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    done = run_main("check", YARD, stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, "")


@pytest.mark.parametrize("words", ["--arena all --matches 2", "--mode tournament"])
def test_a_side_too_large_for_a_later_arena_is_refused_at_the_start(words, capsys, monkeypatch, content):
    units = content.units | {"sovereign": replace(content.units["sovereign"], length=190, width=130)}
    roomy_first = replace(content, units=units, arenas={"open": content.arenas["open"]} | content.arenas)
    monkeypatch.setattr(commands, "load_mods", lambda folders: roomy_first)
    monkeypatch.setattr(commands, "play_matches", lambda *_: pytest.fail("a match was started"))
    assert main(["simulate", *words.split(), "--blue", ",".join(["sovereign:ace"] * 16)]) == 2
    err = capsys.readouterr().err
    assert "has no room for this sovereign" in err
    assert "'open'" not in err
