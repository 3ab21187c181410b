import re
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from game.content.arena_files import arena_files, parse_arena
from game.editing.editor import NEW_PIECES
from game.editing.layout import OUTLINES, RefusedError, layout_of
from game.editing.writing import text_of
from game.files.assets import ASSETS

PATH = Path("yard.toml")
WITH_HEADINGS = """\
# My yard
Name = 'Yard'   # a working title
pickups = [[760, 120]]

# We start here
[[blue]]
at = [160, 390]

# The big mirror
[[Walls]]
size = [24, 220]  # tall
Center = [500.25, 390]
Kind = "Mirror"

# They start here
[[red]]
at = [1360, 390]
angle = 180

# The bar
[[Walls]]
center = [1000, 390]
size = [200, 16]

# The last one
[[Walls]]
center = [760, 600]
size = [40, 40]
# The end"""
IN_BRACKETS = """\
walls = [
  # Left
  {center=[500, 390], size=[24, 220], kind="mirror"}, # tall
  # Right
  { size = [200, 16], center = [1000, 390], spin = -20 }
]
outline = [[0, 0], [0, 780], [1520, 780], [1520, 0], [0, 0]]
venue = "Reactor"
red = [{ at = [1360, 390], angle = 180 }]
blue = [{ at = [160, 390] }]
pickups = []
"""


def read(text):
    return layout_of(parse_arena(PATH, text), text)


def changed(layout, key, index, **changes):
    return layout.edited([layout.listed(key)[index].altered(**changes)])


def without(layout, key, index):
    return layout.edited((), {layout.listed(key)[index].id})


@pytest.mark.parametrize("text", [WITH_HEADINGS + "\n", IN_BRACKETS])
def test_a_file_that_was_not_edited_is_written_as_it_was(text):
    assert text_of(read(text), PATH) == text


def test_only_what_was_edited_changes_and_new_keys_stay_clear_of_the_next_comment():
    layout = changed(changed(read(WITH_HEADINGS), "walls", 0, size=(24, 260)), "walls", 1, spin=15)
    expected = (
        WITH_HEADINGS.replace("[24, 220]", "[24, 260]")
        .replace("[200, 16]\n", "[200, 16]\nspin = 15\n")
        .replace("'Yard'", '"Court"')
        .replace("120]]\n", '120]]\nvenue = "stadium"\n')
    )
    assert text_of(replace(layout, title="Court", venue="stadium"), PATH) == expected + "\n"


def test_deleting_a_wall_leaves_the_comment_of_the_next():
    assert "# The last one\n[[Walls]]\ncenter = [760, 600]" in text_of(without(read(WITH_HEADINGS), "walls", 1), PATH)
    assert "  # Right\n  { size" in text_of(without(read(IN_BRACKETS), "walls", 0), PATH)


def test_a_wall_in_brackets_keeps_its_comment_and_the_order_of_its_keys():
    text = text_of(changed(changed(read(IN_BRACKETS), "walls", 0, angle=30), "walls", 1, at=(990, 380)), PATH)
    assert 'kind = "mirror", angle = 30 }, # tall\n' in text
    assert "{ size = [200, 16], center = [990, 380], spin = -20 }" in text


def test_every_shipped_arena_can_be_copied(content):
    for arena in content.arenas.values():
        assert parse_arena(Path(f"{arena.name}.toml"), text_of(layout_of(arena), PATH)) == arena


def any_edit(layout, chance):
    piece, at = chance.choice(layout.pieces), (chance.uniform(0, 1520), chance.uniform(0, 780))
    match chance.randrange(7):
        case 0 | 1:
            return layout.edited((), {piece.id})
        case 2:
            return layout.edited([chance.choice(list(NEW_PIECES.values())).altered(id=layout.next_id, at=at)])
        case 3:
            return layout.edited([piece.altered(at=at, angle=chance.uniform(-400, 400))])
        case 4:
            return layout.with_outline(chance.choice(list(OUTLINES)))
        case 5:
            return layout.edited((), {each.id for each in layout.listed(chance.choice(["walls", "pickups"]))})
    text = chance.choice(["", 'Zoë\'s "yard" \\ # [[walls]]', "True"])
    return replace(layout, blurb=text, title=text or "Yard", pickups_anywhere=chance.random() < 0.5)


@pytest.mark.parametrize("text", [WITH_HEADINGS, IN_BRACKETS, arena_files(ASSETS / "arenas")[0].read_text("utf-8")])
def test_after_any_edits_the_text_says_what_the_layout_does_and_keeps_its_lines_of_comment(text):
    for seed in range(25):
        layout, chance = read(text), Random(seed)
        for _ in range(chance.randrange(1, 14)):
            with suppress(RefusedError):
                layout = any_edit(layout, chance)
        written = text_of(layout, PATH)
        assert read(written).arena() == layout.arena(), seed
        assert re.findall(r"^ *# .*", written, re.MULTILINE) == re.findall(r"^ *# .*", text, re.MULTILINE), seed
