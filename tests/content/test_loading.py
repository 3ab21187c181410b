import re
import shutil
from pathlib import Path

import pytest

from game.content.arena_files import arena_files
from game.content.loading import load_content
from game.files.assets import ASSETS
from game.files.errors import DataError
from game.storage.arenas import load_arena


def edit_assets(folder, file, old, new):
    shutil.copytree(ASSETS, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("sound*"))
    path = folder / f"{file}.toml"
    path.write_text(re.sub(old, new, path.read_text("utf-8")), "utf-8")


def test_specs_are_named_by_their_keys(content):
    for specs in (content.units, content.weapons, content.pilots, content.cards, content.difficulties):
        assert [spec.name for spec in specs.values()] == list(specs)


def test_every_shipped_arena_passes_the_checks_for_a_players_own(content):
    assert [load_arena(path) for path in arena_files(ASSETS / "arenas")] == list(content.arenas.values())
    assert content.arenas["open"].walls == ()


@pytest.mark.parametrize(
    ("file", "before", "kind"),
    [
        ("units", r'weapon = "', "weapon"),
        ("weapons", r'unit = "', "unit"),
        ("weapons", r'kind = "', "name"),
        ("families/pierce", r'weapon = "', "weapon"),
        ("units", r'look = "', "look"),
        ("families/bank", r'family = "', "family"),
        ("families/bank", r'needs = \["', "upgrade"),
        ("families/bank", r'device = "', "device"),
        ("families/bank", r"blurb = .*?\{", "number"),
        ("families/bank", r"drawback = .*?\{", "number"),
        ("families", r'devices = \["', "device"),
        ("families/pierce", r'\{ on = "', "name"),
        ("families/pierce", r'action = "', "name"),
        ("families/pierce", r"if = \{ ", "key"),
        ("families/pierce", r'"burst", weapon = "', "weapon"),
        ("rules", r'spare_cannon = "', "weapon"),
        ("rounds", r'arenas = \[\s*"', "arena"),
        ("rounds", r'pilot = "', "pilot"),
        ("encounters", r"waves = \[\s*\{ *", "unit"),
        ("survival", r'arena = "', "arena"),
        ("twists", r'icon = "', "icon"),
        ("twists", r'unit = "', "unit"),
    ],
)
def test_a_misspelt_reference_is_refused(tmp_path, file, before, kind):
    edit_assets(tmp_path, file, before, r"\g<0>x")
    with pytest.raises(DataError, match=rf'{Path(file).name}\.toml: \S+: unknown {kind} "x\w+"; '):
        load_content(tmp_path)


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("families/pierce", 'on = "kill"', 'on = "kil"', 'unknown name "kil"; did you mean "kill"?'),
        (
            "families/pierce",
            'on = "kill"',
            'on = "dash"',
            'effects[0].if: "by" needs a blow, so it works only on "hit"',
        ),
        ("families/bank", 'on = "bounce", if', 'on = "kill", if', 'do[0]: "split" needs a shot in flight'),
        ("families/pierce", 'weapon = "shrapnel"', 'weapon = "mine_layer"', '"mine_layer" is not a cannon'),
        ("families/dash", 'weapon = "dash_burst"', 'weapon = "twin_laser"', "is not a cannon or a launcher"),
        ("families/dash", 'weapon = "dash_burst"', 'weapon = "sniper_rifle"', "has a warning"),
        ("families/bank", r'needs = \["bounce"', 'needs = ["gun_wall"', "a capstone cannot need a capstone"),
        ("families/escort", r'device = "hornet"', 'device = "wingman"', '"wingman" needs `seconds` to be deployed'),
        ("families/escort", r'\["flanker"', '["mine"', '"mine" has `seconds`, so only an effect can deploy it'),
        ("rules", '"twin_laser"', '"cannon"', 'power_up: "cannon" is not a beam'),
        ("survival", "3, 6]", "3, 7]", "beats: has 7, and a round has only 6"),
    ],
)
def test_a_name_of_the_wrong_kind_is_refused(tmp_path, file, old, new, message):
    edit_assets(tmp_path, file, old, new)
    with pytest.raises(DataError, match=re.escape(message)):
        load_content(tmp_path)
