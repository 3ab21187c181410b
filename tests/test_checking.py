"""What `check` warns of in an arena, and how each command finds its file or refuses it."""

from pathlib import Path

import pytest

from game.cli import main
from game.cli.arguments import Options
from game.cli.editing import document_to_edit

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


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("edit mission.toml", "is a mission; to play it, use --mission"),
        ("edit units.toml", "is one file of a mod"),
        ("simulate --arena mission.toml", "is a mission"),
        ("simulate --arena mod.zip", "is a mod; to play with it, use --mod"),
        ("solve yard.toml", "is an arena"),
        ("simulate --mission yard.toml", "is an arena"),
    ],
)
def test_a_file_of_the_wrong_kind_is_named_for_what_it_is(capsys, words, cause):
    files = {"mission.toml": "par = 2", "units.toml": "[fighter]", "mod.zip": "", "yard.toml": SPAWNS}
    for name, text in files.items():
        Path(name).write_text(text)
    assert main([*words.split(), "--data-dir", "data"]) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize(
    ("word", "file", "title"),
    [("Yard", "data/arenas/yard.toml", "yard"), ("pillars", None, "Pillars copy"), ("fresh", "fresh", "Fresh")],
)
def test_edit_finds_an_arena_by_its_name(content, word, file, title):
    Path("data/arenas").mkdir(parents=True)
    Path("data/arenas/yard.toml").write_text(SPAWNS)
    document = document_to_edit(Options(command="edit", file=Path(word), data_dir=Path("data")), content)
    assert (document.path, document.layout.title) == (file and Path(file), title)
