"""The commands for a mission on its own, and for a clip."""

import json
from pathlib import Path

import pytest
from PIL import Image, ImageSequence

from game.cli import main
from game.play import solver
from tests.content.modding import MISSION, write_mod, write_zip

REPLAY = str(Path(__file__).parent / "storage/samples/replays/format-1.dtreplay")


@pytest.fixture
def call(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(solver, "SEARCHES", [solver.Search(2, 5, 1.0)] * 2)
    Path("mine.toml").write_text(MISSION)
    return lambda line: (main(line.replace("REPLAY", Path(REPLAY).as_posix()).split("|")), *capsys.readouterr())


def test_what_solve_prints_can_be_pasted_into_the_file_and_check_plays_it(call):
    status, solution, progress = call("solve|mine.toml")
    assert status == 0 and "turn 1" in progress
    Path("mine.toml").write_text(MISSION + solution)
    assert "its solution wins in 1 turn, with every medal" in call("check|mine.toml")[1]
    Path("mine.toml").write_text(MISSION.replace("core = 5", "core = 5000") + solution)
    assert "its solution has not won after 1 turn" in call("check|mine.toml")[1]


def test_solve_says_so_if_it_finds_no_win(call):
    Path("mine.toml").write_text(MISSION.replace("core = 5", "core = 5000").replace("= 2", "= 1"))
    status, out, err = call("solve|mine.toml")
    assert (status, out) == (2, "") and "found no way to win" in err


def test_ace_commands_a_mission_by_its_file_or_by_its_name_in_a_zip(call):
    write_zip(Path("pack.zip"), {"missions/13-mine.toml": MISSION})
    by_file, by_name = (
        json.loads(call(f"simulate|--json|--matches|2|--mission|{words}")[1])["results"]
        for words in ("mine.toml", "Mine|--mod|pack.zip")
    )
    assert by_file == by_name
    assert [(row["seed"], row["winner"]) for row in by_file] == [(0, "blue"), (1, "blue")]


def test_a_mission_that_needs_its_mod_says_how_to_give_it(call):
    unit = '[grub]\ntitle = "A"\nlook = "scout"\nlength = 50\nwidth = 40\ncore = 9\nspeed = 9\nturn_rate = 9'
    write_mod(Path("pack"), {"missions/a.toml": MISSION.replace("gnat", "grub"), "units.toml": unit})
    assert "add --mod pack" in call("check|pack/missions/a.toml")[2]
    assert "is a valid mission" in call("check|pack/missions/a.toml|--mod|pack")[1]
    assert "run: check pack" in call("check|pack/units.toml")[2]


@pytest.mark.parametrize("name", ["a.gif", "a.WEBP"])
def test_a_clip_is_as_long_as_its_stretch(call, name):
    assert call(f"replay|REPLAY|--clip|{name}|--from|0:01|--to|1.2")[0] == 0
    with Image.open(name) as clip:
        assert clip.format == name[2:].upper()
        assert sum(picture.load() and picture.info["duration"] for picture in ImageSequence.Iterator(clip)) == 200


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("solve", "solve takes one mission"),
        ("solve|contakt", 'did you mean "contact"'),
        ("solve|gone.toml", "gone.toml: cannot be read"),
        ("solve|contact|--arena|open", "--arena does not apply to solve"),
        ("simulate|--mission|contact|--red|gnat:ace", "--red does not go with --mission"),
        ("simulate|--mission|contact|--mode|survival", "it is for --mode tactics"),
        ("replay|REPLAY|--clip|a.mp4", "ends in .gif or .webp"),
        ("replay|REPLAY|--from|2", "--from is for a clip"),
        ("simulate|--clip|a.gif", "--clip is for a clip"),
        ("replay|REPLAY|--clip|a.gif|--json", "--json does not go with --clip"),
        ("replay|REPLAY|--clip|a.gif|--from|nan", "must be seconds"),
        ("replay|REPLAY|--clip|a.gif|--from|9999", "past the end of the replay"),
        ("replay|REPLAY|--clip|a.gif|--from|2|--to|1", "must come after"),
        ("replay|REPLAY|--clip|notes.gif", "is not a clip, so it is not overwritten"),
        ("replay|REPLAY|--clip|gone/a.gif", "the clip cannot be written"),
    ],
)
def test_a_wrong_call_gets_one_line(call, line, told):
    Path("notes.gif").write_text("Notes")
    status, out, err = call(line)
    assert (status, out, err.count("\n")) == (2, "", 1) and told in err
    assert not Path("a.gif").exists()
