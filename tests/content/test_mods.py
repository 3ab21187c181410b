"""Laying a mod over the shipped content: the rules of merging, the mistakes, and the limits."""

# ruff: noqa: E501 (a case reads best on one line)

import shutil

import pytest
from msgspec.structs import replace

from game.cli.checking import check_mod
from game.content.layout import ARENAS, MISSIONS, NAMED, PACK_FOLDERS, WHOLE
from game.content.loading import load_content
from game.files.assets import ASSETS
from game.files.errors import DataError
from game.play.career.unlocks import with_mods_seen
from game.storage.mods import MAX_MODS, load_mods
from game.storage.profile import Profile
from tests.content.modding import SAMPLE, write_mod

PEA = 'kind = "cannon"\ndamage = 1\nspeed = 100\ncooldown = 1\n'
YARD = "blue = [{ at = [200, 390] }]\nred = [{ at = [1300, 390] }]\n"
MISSION = (SAMPLE / "missions/00-larva.toml").read_text("utf-8").replace("grub", "gnat")


@pytest.fixture
def load(tmp_path):
    """Each argument is a mod: its files' texts by their names."""
    return lambda *mods: load_mods([write_mod(tmp_path / f"mod{index}", files) for index, files in enumerate(mods)])


def test_the_sample_has_every_kind_of_file():
    assert {path.stem for path in SAMPLE.iterdir()} == {"mod", *NAMED, *WHOLE, *PACK_FOLDERS, ARENAS, MISSIONS}


def test_a_mod_of_format_1_opens_whole(content):
    modded = load_mods([SAMPLE])
    fighter = content.units["fighter"]
    assert modded.mods == ("version-1",)
    assert modded.units["fighter"] == replace(fighter, plates=replace(fighter.plates, rear=41))
    assert modded.rounds == (replace(content.rounds[0], fodder=33, pilot="drowsy"), *content.rounds[1:])
    assert modded.acts[0].arenas == (*content.acts[0].arenas, "comb")
    assert modded.cards["workers"].blurb.endswith("goes off for 7.")
    assert modded.rules.score.bonuses == content.rules.score.bonuses | {"BANK SHOT": 3}
    assert list(modded.missions) == ["larva", *(name for name in content.missions if name != "bank")]
    assert "grub" in modded.missions["contact"].units
    assert (modded.survival.rounds, modded.market.costs["wasp"]) == ((1, 2, 4), 2)
    assert (modded.palettes.acts[0].wall, modded.looks["wasp"].size) == ("#ffcc00", (40, 30))
    assert ("blitz" in modded.twists, "regular" in modded.challenges) == (False, False)
    assert load_content() == content


def test_a_copy_of_the_assets_is_a_mod_that_changes_nothing(content, tmp_path):
    copy = shutil.copytree(ASSETS, tmp_path / "copy", ignore=shutil.ignore_patterns("*.ogg"))
    assert replace(load_mods([copy]), mod_stamps=()) == content


def test_another_releases_lettering_sound_and_challenges_are_passed_over(content, tmp_path):
    files = {"lettering.toml": 'alike = ""', "sound/mix.toml": "", "challenges.toml": "[regular]\ngoal = 1"}
    mod = write_mod(tmp_path / "old", files)
    assert replace(load_mods([mod]), mod_stamps=()) == content
    assert "sound/mix.toml: ignored" in check_mod(mod, ())


def test_the_last_mod_has_the_last_word_and_may_build_on_the_first(load):
    pea = load({"weapons.toml": f"[pea]\n{PEA}"}, {"bosses/x.toml": "[weapons.pea]\ndamage = 5"}).weapons["pea"]
    assert (pea.damage, pea.speed) == (5, 100)


def test_a_removed_key_takes_its_default_and_another_spelling_is_the_same_key(load):
    fighter = load({"Units.toml": '[Fighter]\nremove = ["dash_speed"]\nTurn-Rate = 77'}).units["fighter"]
    assert (fighter.dash.speed, fighter.turn_rate) == (0, 77)


def test_an_entry_that_is_removed_and_written_anew_keeps_nothing(load):
    assert load({"weapons.toml": f'remove = ["gunship_laser"]\n[gunship_laser]\n{PEA}'}).weapons["gunship_laser"].speed


def test_places_in_a_list_are_those_before_any_edit(load):
    first = {"survival.toml": "rounds = [1, 2, 3]"}
    second = {"survival.toml": "rounds = { remove = [1], 2 = 5, add = [6] }"}
    assert load(first, second).survival.rounds == (5, 3, 6)


def test_a_list_that_was_left_out_can_be_added_to(load):
    assert load({"units.toml": '[fighter]\nsealed = { add = ["rear"] }'}).units["fighter"].sealed == ("rear",)


def test_an_accent_reads_the_same_however_it_is_encoded(load):
    assert "\u00e9p\u00e9e" in load({"weapons.toml": f'["e\u0301pe\u0301e"]\n{PEA}'}).weapons


def test_files_that_are_not_toml_are_ignored(load):
    assert load({"mod.toml": "version = 1", "README.md": "Hello", "art/a.png": "", ".git/x.toml": ""}).mods


@pytest.mark.parametrize(
    ("file", "text", "told"),
    [
        ("palettes.toml", '[signals.standard]\nblue = "#2ef"', 'signals.standard.blue: a colour is # and six hexadecimal digits, as in "#22eeff"'),
        ("families.toml", '[bank]\ncolor = "gold"', "bank.color: a colour is #"),
        ("looks.toml", '[fighter]\nbody = "17, 0 -18,13 -11,0"', 'fighter.body: "17," is not a point'),
        ("looks.toml", '[fighter]\nbody = "17,0 0,9 -9,0; 1,1 2,2"', "fighter.body: must be one stroke"),
        ("bosses/x.toml", '[looks.fighter]\nguns = "1,0 2,0 3,0"', "looks.fighter.guns: a gun is two points"),
        ("icons.toml", 'pierce = "o 1,1"', 'pierce: "o 1,1" is not a circle'),
        ("icons.toml", 'pierce = "0,0 nan,1"', 'pierce: "nan" is not a number'),
        ("icons.toml", 'pierce = "0,0 90,1"', "pierce: the point 90,1 lies far outside"),
        ("units.toml", '[gnat]\nlook = "snipper"', 'gnat.look: unknown look "snipper"; did you mean "sniper"?'),
        ("units.toml", '[gnat]\nname = "Midge"', "gnat.name: is set by the game"),
        ("units.toml", "[figter]\ncore = 5", 'figter: the key "title" is missing, and a new entry needs it; did you mean "fighter"?'),
        ("units.toml", '["a,b"]\ncore = 5', "a,b: a name is at most 40"),
        ("units.toml", "[fighter]\nplayable = false", "fighter.playable: must stay true"),
        ("units.toml", 'remove = ["interceptor"]', 'remove: "interceptor" is still needed by the game itself'),
        ("units.toml", 'remove = ["scuot"]', 'remove: unknown name "scuot"; did you mean "scout"?'),
        ("weapons.toml", 'remove = ["gnat_sting"]', 'remove: "gnat_sting" is still needed by units.toml at gnat.mounts[0].weapon'),
        ("weapons.toml", f"[main]\n{PEA}", "main: this name has a meaning of its own"),
        ("difficulties.toml", 'remove = ["normal"]', 'remove: "normal" is still needed by the game itself'),
        ("mod.toml", 'remove = { arenas = ["pillars"] }', 'remove.arenas: "pillars" is still needed'),
        ("mod.toml", 'remove = { arenas = ["range"] }', 'remove.arenas: "range" is still needed'),
        ("mod.toml", "version = 2", "version: format 2 comes from a newer release"),
        ("rounds.toml", "[rounds.1]\nfodder = 0\nplated = 0", "rounds.1: sends no enemy"),
        ("rounds.toml", "[rounds.2]\nfodder = -1", "rounds.2.fodder: must be a number"),
        ("rounds.toml", '[rounds]\nremove = [1]\n3.pilot = "ase"', 'rounds.3.pilot: unknown pilot "ase"'),
        ("rounds.toml", 'rounds.add = [{ act = 3, plated = 9, pilot = "ase" }]', "rounds.add[0].pilot: unknown pilot"),
        ("units.toml", '[scout.mounts.1]\nweapon = "pee"', 'scout.mounts.1.weapon: unknown weapon "pee"'),
        ("rounds.toml", '[rounds.2]\nencounters = ["bulring"]', 'rounds.2.encounters: unknown encounter "bulring"; did you mean "bullring"?'),
        ("rounds.toml", '[rounds.4]\nencounters = ["bullring"]', "rounds.4.encounters: a boss round has none"),
        ("cards.toml", "[pierce]", "these belong in upgrades.toml"),
        ("rounds.toml", '[acts.1]\narenas = ["yard"]', 'acts.1.arenas: unknown arena "yard"'),
        ("rounds.toml", "[rounds.0]\nelites = 1", "rounds: is a list: give a whole list, or a table"),
        ("rounds.toml", "[pace.threat]\nscout = 0", "pace.threat.scout: must be at least 0.1"),
        ("difficulties.toml", "".join(f"[d{n}]\nlives = 1\n" for n in range(6)), "d5: makes "),
        ("rules.toml", "[score.bonuses]\nBANK = 1", 'score.bonuses: unknown name "BANK"'),
        ("devices.toml", '[mine]\nblast = [{ action = "deploy", device = "mine" }]', "mine.blast: a mine cannot deploy"),
        ("challenges.toml", "[mine]\ngoal = 1", "mine: a mod can only remove a challenge"),
        ("arenas/yard.toml", YARD + "walls = [{ center = [200, 390], size = [50, 50] }]", "blue[0]: (200, 390) is inside a wall"),
        ("missions/x.toml", MISSION.replace('"gnat"', '"gnot"'), 'red[0].hull: unknown hull "gnot"'),
        ("missions/x.toml", MISSION + "walls = [{ center = [300, 410], size = [90, 20] }]", "blue[0].at: (300, 390) puts its hull inside walls[0]"),
        ("missions/x.toml", MISSION.replace("600, 390", "320, 390"), "red[0].at: (320, 390) puts its hull inside blue[0]"),
        ("missions/x.toml", MISSION.replace("300, 390", "10, 390"), "blue[0].at: (10, 390) puts its hull over the border"),
        ("mission_units.toml", '[units.hulk]\nlook = "hlk"', 'units.hulk.look: unknown look "hlk"'),
        ("tactics.toml", "[costs]\nfrigate = 1", 'costs: unknown hull "frigate"'),
        ("unit.toml", "[gnat]", 'unknown file "unit.toml"; did you mean "units.toml"?'),
        ("units.toml.txt", "[gnat]", 'unknown file "units.toml.txt"; did you mean "units.toml"?'),
        ("units.toml", f'[gnat]\nblurb = "{"a" * 2001}"', "gnat.blurb: has 2001 characters; the limit is 2000"),
        ("survival.toml", f"rounds = {[1] * 501}", "rounds: has 501 entries; the limit is 500"),
    ],
    ids=lambda value: value[:30],
)  # fmt: skip
def test_a_mistake_is_told_with_its_file_key_and_cause(load, tmp_path, file, text, told):
    with pytest.raises(DataError) as caught:
        load({file: text})
    assert caught.value.path == tmp_path / "mod0" / file
    assert caught.value.detail.startswith(told)


@pytest.mark.parametrize(
    ("files", "told"),
    [
        ({"README.md": "Hello"}, "holds none of a mod's files"),
        ({"arena/yard.toml": YARD}, 'unknown folder "arena"; did you mean "arenas"'),
        ({"mod.toml": "", "inner/units.toml": "[gnat]"}, "is a mod of its own"),
        ({"weapons.toml": f"[pea]\n{PEA}", "bosses/x.toml": f"[weapons.pea]\n{PEA}"}, "is already in weapons.toml"),
        ({"weapons.toml": "[shrapnel]\nwarning = 1"}, "mod0: does not fit with .*has a warning"),
        ({f"arenas/{number}.toml": "" for number in range(301)}, "has 301 TOML files; the limit is 300"),
        ({f"arenas/{number}.toml": "#" * 250_000 for number in range(5)}, "the limit of 1024 KiB"),
    ],
)
def test_a_mistake_in_the_whole_folder_is_told(load, files, told):
    with pytest.raises(DataError, match=told):
        load(files)


def test_tactics_keeps_a_mission(load, content):
    with pytest.raises(DataError, match="leaves none"):
        load({"mod.toml": f"remove.missions = {list(content.missions)}"})


def test_what_a_mod_adds_is_in_the_collection_from_the_start():
    profile = with_mods_seen(load_mods([SAMPLE]), Profile())
    assert (set(profile.seen_cards), set(profile.seen_units)) == ({"barbs", "workers"}, {"wasp", "queen"})


def test_there_is_a_limit_to_the_mods_in_play(load):
    with pytest.raises(DataError, match=f"mod{MAX_MODS}: is one more than the limit"):
        load(*[{"mod.toml": "version = 1"}] * (MAX_MODS + 1))
