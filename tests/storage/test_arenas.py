import os

import pytest

from game.files.errors import DataError
from game.storage.arenas import load_arena, load_player_arenas
from tests.storage.sampled import ARENA, ARENA_TEXT, SAVED_AS

WALL = "\n[[walls]]\ncenter = [760, 390]\nsize = [20, 780]\n"


def complaint(path):
    with pytest.raises(DataError) as caught:
        load_arena(path)
    message = str(caught.value)
    assert message.startswith(f"{path}: ")
    return message.removeprefix(f"{path}: ")


@pytest.mark.parametrize("way", SAVED_AS)
def test_an_arena_reads_the_same_however_it_was_saved(tmp_path, way):
    path = tmp_path / "Zoë's arènes" / "Yard.TOML"
    path.parent.mkdir()
    path.write_bytes(SAVED_AS[way](ARENA_TEXT))
    assert load_arena(path) == ARENA


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("center = [500", "pickups = []\ncenter = [500", 'walls[0]: "pickups" belongs at the top of the file'),
        ("center = [500, 390]", "center = (500, 390)", "line 9: invalid value in `center = (500, 390)`; use square"),
        ("blue = [", "blue = [160, ", "blue[0]: must be a table like { at = ... }, not 160"),
        ("center = [500", "centre = [500", 'walls[0]: unknown key "centre"; did you mean "center"?'),
        ('"mirror"', '"miror"', 'walls[0].kind: unknown name "miror"; did you mean "mirror"?'),
        (
            '"mirror"',
            '"xyz"',
            'walls[0].kind: unknown name "xyz"; choose from bumper, cover, mirror, panel',
        ),
        ('"mirror"', "mirror", "line 12: invalid value in `kind = mirror`; put text in quotes"),
        ('"mirror"', "“mirror”", 'line 12: invalid value in `kind = “mirror”`; use straight quotes (")'),
        ("22.5", '"22.5"', 'walls[0].angle: must be a number from -360 to 360, not "22.5"; remove the quotes'),
        ("22.5", "nan", "walls[0].angle: must be a number from -360 to 360, not nan"),
        ("22.5", "true", "walls[0].angle: must be a number from -360 to 360, not true"),
        ("22.5", "0x" + "f" * 5000, "walls[0].angle: must be a number from -360 to 360, not a huge number"),
        ("22.5", "9" * 5000, "holds a number that is too long"),
        ("22.5", "22.5\nAngle = 3", "walls[0].angle: is given twice"),
        ("[24, 220]", "[-24, 220]", "walls[0].size[0]: must be a number from 1 to 2000, not -24"),
        ("[24, 220]", "[24]", "walls[0].size: must be a list of 2, not a list of 1"),
        ("[24, 220]", "[24, 220", "line 10: a bracket is never closed in `size = [24, 220`"),
        ("size = [24, 220]", "", 'walls[0]: the key "size" is missing'),
        ("[{ at = [160, 390] }]", "[]", "blue: has 0 entries; it needs at least 1"),
        ("[160, 390]", "[500, 390]", "blue[0]: (500, 390) is inside a wall"),
        ("spin = -20", "spin = -20" + WALL, "red[0]: cannot be reached from blue[0]"),
        ("version = 1", "version = 2", "version: format 2 comes from a newer release of the game"),
        ("spin = -20", "spin = -20" + WALL * 99, "walls: has 101 entries; the limit is 100"),
        ("22.5", "[" * 50_000, "is nested too deeply"),
        ("angle = 22.5", "a." * 50_000 + "a = 1", "has a key of more than 16 parts"),
        ("22.5", "22.5 #" + "x" * 300_000, "is larger than the limit of 256 KiB"),
        (ARENA_TEXT, f"```toml\n{ARENA_TEXT}```", "line 1: invalid statement in ````toml`; remove the lines of"),
        (ARENA_TEXT, " \n", "is empty"),
    ],
    ids=lambda text: ascii(text[:24]),
)
def test_a_mistake_is_named_with_its_key_or_line(tmp_path, old, new, message):
    path = tmp_path / "yard.toml"
    path.write_text(ARENA_TEXT.replace(old, new).replace("[760, 120]", "[300, 120]"), "utf-8")
    assert complaint(path).startswith(message)


def test_brackets_and_dots_in_text_are_not_nesting(tmp_path):
    path = tmp_path / "yard.toml"
    noise = "[." * 30 + "True \U0001f469\u200d\U0001f52c"
    path.write_text(f"# {noise}\n" + ARENA_TEXT.replace("Café Yard", noise), "utf-8")
    assert load_arena(path).title == noise


def test_a_name_serves_as_the_title(tmp_path):
    (tmp_path / "yard.toml").write_text(ARENA_TEXT.replace("title", "name"), "utf-8")
    assert load_arena(tmp_path / "yard.toml") == ARENA


def test_what_is_no_file_is_refused(tmp_path):
    assert complaint(tmp_path) == "cannot be read: it is a folder"
    assert complaint(tmp_path / "missing.toml").startswith("cannot be read: ")
    if hasattr(os, "mkfifo"):
        os.mkfifo(tmp_path / "pipe")
        assert complaint(tmp_path / "pipe") == "cannot be read: it is not an ordinary file"


def test_one_broken_arena_leaves_the_others(tmp_path):
    untitled = ARENA_TEXT.replace('title = "Café Yard"', "")
    for name, text in {"Cafe\u0301 2.toml": untitled, "bad.toml": "x", "._junk.toml": "x", "notes.txt": "x"}.items():
        (tmp_path / name).write_text(text, "utf-8")
    fault, arena = load_player_arenas(tmp_path)
    assert (fault.path.name, arena.name, arena.title) == ("bad.toml", "café 2", "Café 2")
