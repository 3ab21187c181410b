"""A player's own arena wins over a shipped one of the same name, wherever the player names it."""

import json
import sys

import pytest

from game.cli import main
from game.storage.folder import usual_data_dir
from game.ui.app.launch import default_data_dir

ARENA = "blue = [{ at = [160, 390] }]\nred = [{ at = [400, 390], angle = 180 }]\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr("game.cli.lineup.usual_data_dir", lambda: tmp_path)
    (tmp_path / "arenas").mkdir()
    (tmp_path / "arenas/Pit.toml").write_text(ARENA)
    return tmp_path


@pytest.mark.parametrize("command", ["simulate", "league rookie idle --matches 1"])
def test_the_name_finds_the_players_file_and_the_prefix_the_shipped_arena(folder, capsys, command):
    def ticks(arena, *more):
        assert main([*command.split(), "--json", "--arena", arena, *more]) == 0
        return [row["ticks"] for row in json.loads(capsys.readouterr().out)["results"]]

    own = ticks(str(folder / "arenas/Pit.toml"))
    assert ticks("pit") == ticks("PIT", "--data-dir", str(folder)) == own
    assert ticks("shipped:pit") == ticks("pit", "--data-dir", str(folder / "empty")) != own


def test_a_broken_arena_of_the_players_is_reported_and_not_passed_over(folder, capsys):
    (folder / "arenas/Pit.toml").write_text("walls = 3")
    assert main(["simulate", "--arena", "pit"]) == 2
    assert "Pit.toml: walls" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform != "linux", reason="only there can the folder be moved for a test")
@pytest.mark.parametrize("variable", ["XDG_DATA_HOME", "HOME"])
def test_simulate_looks_in_the_folder_that_the_window_uses(tmp_path, monkeypatch, variable):
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    monkeypatch.setenv(variable, str(tmp_path))
    assert usual_data_dir().resolve() == default_data_dir()
