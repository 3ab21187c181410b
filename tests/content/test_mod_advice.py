"""What a mod's author is told: the cure for a common slip, and a warning of what loads but cannot be meant."""

import shutil

import pytest
import tomlkit
from msgspec.structs import replace

from game.cli.checking import check_mod
from game.content.layout import ARENAS, MISSIONS, NAMED
from game.content.tables import shipped_tables
from game.files.assets import ASSETS
from game.files.errors import DataError
from game.storage.mods import lay_all, load_mods
from tests.content.modding import write_mod

BODY = 'title = "A"\nlook = "scout"\nlength = 50\nwidth = 40\ncore = 9\nspeed = 9\nturn_rate = 9\n'
BOSS = f'[queen]\n{BODY}boss = true\narena = "open"\n'
SEALED = 'sealed = ["front", "right", "rear", "left"]\n'
PHASE = 'hint = ""\nmounts = []\nturn_rate = 9\n'
CARD = '[venom]\ntitle = "A"\nblurb = "B"\n'


@pytest.fixture
def mods(tmp_path):
    return lambda *files: [write_mod(tmp_path / f"mod{index}", each) for index, each in enumerate(files)]


@pytest.mark.parametrize(
    ("file", "text", "told"),
    [
        (
            "mod.toml",
            'version = "1.2"',
            'which is the format, and number the mod itself like release = "1.2"',
        ),
        ("mod.toml", "version = 3", "newer release.*number the mod itself"),
        ("mod.toml", "release = 1.2.0", "put text in quotes"),
        ("mod.toml", 'description = "A"', 'did you mean "blurb"'),
        ("upgrades.toml", CARD + 'remove = ["ram"]', '"remove" belongs at the top of the file'),
        ("families/a.toml", '[upgrades.damage]\nremove = ["ram"]', r"belongs right below \[upgrades\]"),
        ("units.toml", "[fighter]\nplates = {\n front = 60\n}", "line 2: .* on one line"),
        ("units.toml", "[fighter]\nplates = { front = 60, }", "remove the comma"),
        ("upgrades.toml", "[damage]\ntraits = { damage = 25% }", "write a share, as in 0.25"),
        ("upgrades.toml", '[damage]\ntraits = { damage = "5%" }', "write a share, as in 0.05"),
        ("units.toml", "[fighter]\nhealth = 60", 'did you mean "core"'),
        ("units.toml", '[fighter]\nsealed = "rear"', "put it in square brackets"),
        ("hive.toml", "blue = []", "move it into a folder named arenas"),
        ("hive.toml", "blue = []\npar = 2", "move it into a folder named missions"),
    ],
)
def test_a_common_slip_is_told_with_its_cure(mods, file, text, told):
    with pytest.raises(DataError, match=told):
        load_mods(mods({file: text}))


def test_empty_files_change_nothing(mods, content):
    loaded = load_mods(mods({"units.toml": "", "mod.toml": "\n", "rules.toml": " ", "bosses/a.toml": ""}))
    assert replace(loaded, mod_stamps=()) == content


def test_every_name_that_the_assets_refer_to_may_be_in_capitals(content, tmp_path):
    """If this fails, a new key that names an entry is missing from game/content/mods/references.py."""
    tables = shipped_tables()
    names = {name for kind in (*NAMED, ARENAS) for name in tables.definitions[kind]} | {"main", "drill", "guest"}
    names |= tables.whole("mission_units").units.keys()
    others = {"title", "words", "boss_reward"}  # These hold a text, or a key of their own file, that is also a name.

    def shouted(value):
        if isinstance(value, dict):
            return {key: item if key in others else shouted(item) for key, item in value.items()}
        if isinstance(value, list):
            return list(map(shouted, value))
        return value.upper() if isinstance(value, str) and value in names else value

    files = {}
    for kind, definitions in tables.definitions.items():
        for name, each in definitions.items() if kind not in (ARENAS, "challenges") else ():
            if kind in NAMED:
                files.setdefault(f"{kind}.toml", {})[name] = shouted(each.table)
            else:
                files[f"{MISSIONS}/{each.path.name}" if name else f"{kind}.toml"] = shouted(each.table)
    mod = write_mod(tmp_path / "loud", {name: tomlkit.dumps(table) for name, table in files.items()})
    # A whole card that differs from a later shipped one is the mod's own, so that one's challenge goes.
    assert replace(load_mods([mod]), mod_stamps=(), challenges=content.challenges) == content


def test_the_edits_of_a_list_may_be_in_capitals(mods, content):
    first, *rest = content.acts[0].arenas
    edit = f'[acts.1]\narenas = {{ Remove = ["{first.title()}"], Add = ["OPEN"] }}'
    assert load_mods(mods({"rounds.toml": edit})).acts[0].arenas == (*rest, "open")


def test_two_mods_may_remove_the_same_names(mods, content):
    arena = content.acts[0].arenas[-1]
    files = {
        "twists.toml": 'remove = ["blitz"]',
        "mod.toml": 'remove.missions = ["bank"]',
        "rounds.toml": f'[acts.1]\narenas.remove = ["{arena}"]',
    }
    loaded = load_mods(mods(files, {"mod.toml": ""}, files))
    assert "blitz" not in loaded.twists and "bank" not in loaded.missions and arena not in loaded.acts[0].arenas


def test_changing_what_another_mod_removed_names_that_mod(mods):
    with pytest.raises(DataError, match='blitz: was removed by the mod "mod0"'):
        load_mods(mods({"twists.toml": 'remove = ["blitz"]'}, {"twists.toml": "[blitz]\nrisk = 1"}))


@pytest.mark.parametrize(
    ("files", "told"),
    [
        ({"units.toml": f"{BOSS}act = 1\n{SEALED}"}, "queen: cannot be hurt at all"),
        ({"units.toml": f"{BOSS}act = 1\n[[queen.phases]]\nbelow = 0.5\n{PHASE}{SEALED}"}, "cannot be hurt in phase 2"),
        ({"units.toml": BOSS}, "queen: never appears in the Tournament"),
        ({"units.toml": f"[tub]\n{BODY}playable = true"}, "tub: is a hull with no gun"),
        ({"units.toml": f"[tub]\n{BODY}"}, "tub: never appears in a run"),
        ({"upgrades.toml": CARD, "icons.toml": 'venon = "0,0 1,1"'}, 'no drawing "venom"; is "venon" there misspelt'),
        ({"rivals.toml": '[southpaw]\nhabit.kind = "joust"'}, "southpaw: needs the trait `ram`"),
        ({"rivals.toml": '[southpaw]\nhabit.kind = "snipe"'}, "southpaw: needs `recharge`"),
        ({"weapons.toml": '[pea]\nkind = "cannon"\ndamage = 1\nspeed = 99\ncooldown = 1'}, "pea: is never fired"),
    ],
)
def test_check_warns_of_a_silent_mistake(mods, files, told):
    (mod,) = mods(files)
    assert any(line.startswith(f"warning: {mod}") and told in line for line in check_mod(mod, ()).splitlines())


def test_the_shipped_content_earns_no_warning(tmp_path):
    copy = shutil.copytree(ASSETS, tmp_path / "copy", ignore=shutil.ignore_patterns("sound", ARENAS))
    assert lay_all([copy]).warnings() == []
