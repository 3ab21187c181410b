import shutil

import pytest

from game.content.loading import load_content
from game.files.assets import ASSETS
from game.files.errors import DataError

GUN = '[weapons.pea]\nkind = "cannon"\ndamage = 1\nspeed = 100\ncooldown = 1\n'


@pytest.fixture
def load_with(tmp_path):
    def load(pack):
        shutil.copytree(ASSETS, tmp_path / "assets", ignore=shutil.ignore_patterns("sound"))
        (tmp_path / "assets/families").mkdir(exist_ok=True)
        (tmp_path / "assets/families/peas.toml").write_text(pack)
        return load_content(tmp_path / "assets")

    return load


def test_a_pack_adds_to_the_flat_files(load_with):
    weapons = load_with(GUN).weapons
    assert weapons["pea"].name == "pea" and "cannon" in weapons


@pytest.mark.parametrize(
    ("pack", "told"),
    [
        (GUN.replace("pea", "cannon"), "weapons.cannon.*already in weapons.toml"),
        (GUN.replace("100", "-1"), "weapons.pea.speed"),
        (GUN.replace("weapons", "wepons"), "wepons"),
        ('[weapons.pod]\nkind = "launcher"\nunit = "nobody"\nlimit = 1\ncooldown = 1', "weapons.pod.unit.*nobody"),
    ],
)
def test_a_fault_in_a_pack_names_that_file_and_the_key(load_with, pack, told):
    with pytest.raises(DataError, match=f"peas.toml.*{told}"):
        load_with(pack)
