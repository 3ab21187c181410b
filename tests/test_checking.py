"""What `check` warns of in an arena, and what each command says to a file of the wrong kind."""

from pathlib import Path

import pytest

from game.cli import main

SPAWNS = "blue = [{ at = [200, 390] }]\nred = [{ at = [1320, 390] }]\n"


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("checked", ["mod/arenas/gate.toml", "mod"])
@pytest.mark.parametrize(
    ("gap", "length", "warnings"),
    [
        (100, 680, []),
        (70, 200, ["finds 70 at (7"]),
        (70, 710, ["red[0]: cannot be reached from blue[0] in a gunship", "finds 70 at (7"]),
    ],
)
def test_check_warns_of_a_gap_that_is_too_narrow_for_a_gunship(capsys, checked, gap, length, warnings):
    Path("mod/arenas").mkdir(parents=True)
    wall = f"walls = [{{ center = [760, {gap + length / 2}], size = [30, {length}] }}]"
    Path("mod/arenas/gate.toml").write_text(SPAWNS + wall)
    assert main(["check", checked]) == 0
    lines = [line for line in capsys.readouterr().out.splitlines() if line.startswith("warning: ")]
    assert all("gate.toml" in line and words in line for line, words in zip(lines, warnings, strict=True))
