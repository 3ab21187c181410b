import re
import shutil

import pytest

from game.content.arena_files import arena_files
from game.content.loading import load_content
from game.files.assets import ASSETS
from game.files.reading import DataError
from game.storage.arenas import load_arena


def test_specs_are_named_by_their_keys(content):
    for specs in (content.units, content.weapons, content.pilots, content.upgrades, content.difficulties):
        assert [spec.name for spec in specs.values()] == list(specs)


def test_every_shipped_arena_passes_the_checks_for_a_players_own(content):
    assert [load_arena(path) for path in arena_files(ASSETS / "arenas")] == list(content.arenas.values())
    assert content.arenas["open"].walls == ()


@pytest.mark.parametrize(
    ("file", "before", "kind"),
    [
        ("units", r'weapon = "', "weapon"),
        ("units", r'escorts = \["', "unit"),
        ("weapons", r'unit = "', "unit"),
        ("weapons", r'kind = "', "name"),
        ("upgrades", r'weapon = "', "weapon"),
        ("rounds", r'arena = "', "arena"),
        ("rounds", r'pilot = "', "pilot"),
        ("rounds", r"waves = \[\s*\{ *", "unit"),
        ("survival", r'arena = "', "arena"),
        ("survival", r'bosses = \["', "unit"),
    ],
)
def test_a_misspelt_reference_is_refused(tmp_path, file, before, kind):
    shutil.copytree(ASSETS, tmp_path, dirs_exist_ok=True, ignore=shutil.ignore_patterns("sound*"))
    path = tmp_path / f"{file}.toml"
    path.write_text(re.sub(before, r"\g<0>x", path.read_text("utf-8")), "utf-8")
    with pytest.raises(DataError, match=rf'{file}\.toml: \S+: unknown {kind} "x\w+"; '):
        load_content(tmp_path)
