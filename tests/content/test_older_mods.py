"""A mod keeps working although the shipped content is no longer what it was written for."""

import json

import pytest
import tomlkit
from msgspec.structs import replace

from game.content.mods.older_mods import LATER_NAMES
from game.content.tables import shipped_tables
from game.files.errors import DataError
from game.storage.mods import load_mods
from tests.content.modding import write_mod


@pytest.fixture
def load(tmp_path):
    return lambda **files: load_mods([write_mod(tmp_path, {f"{name}.toml": text for name, text in files.items()})])


def test_a_removed_card_takes_along_its_capstones_and_their_challenges(load, content):
    capstones = {name for name, card in content.cards.items() if "wind_up" in card.needs}
    modded = load(upgrades='remove = ["wind_up"]')
    assert "heliograph" in capstones
    assert content.cards.keys() - modded.cards.keys() == {"wind_up", *capstones}
    assert modded.challenges == {
        name: each for name, each in content.challenges.items() if each.card not in {"wind_up", *capstones}
    }


def test_a_card_that_is_removed_and_written_anew_keeps_its_capstones(load, content):
    modded = load(upgrades='remove = ["wind_up"]\n[wind_up]\ntitle = "Mine"\nblurb = "Mine."')
    assert (modded.cards.keys(), modded.challenges) == (content.cards.keys(), content.challenges)


def test_the_mods_own_capstone_still_needs_its_cards(load):
    with pytest.raises(DataError, match='"wind_up" is still needed'):
        load(upgrades='remove = ["wind_up"]\n[mine]\ntitle = "Mine"\nblurb = "Mine."\nneeds = ["wind_up", "bounce"]')


def test_a_removed_family_takes_along_its_cards(load, content):
    hulls = [name for name, unit in content.units.items() if unit.cards.family == "bank"]
    modded = load(families='remove = ["bank"]', units="#\n" + "".join(f'{h}.remove = ["family"]\n' for h in hulls))
    assert {card.family for card in modded.cards.values()} == {card.family for card in content.cards.values()} - {
        "bank"
    }


def test_a_removed_unit_leaves_the_shipped_waves(load, content):
    alone = [name for name, each in content.encounters.items() if any(set(wave) == {"halo"} for wave in each.waves)]
    modded = load(units='remove = ["halo"]', encounters=f"remove = {json.dumps(alone)}")
    before = content.encounters["four_corners"].waves
    assert any("halo" in wave for wave in before)
    assert modded.encounters["four_corners"].waves == tuple(
        {kind: weight for kind, weight in wave.items() if kind != "halo"} for wave in before
    )


@pytest.mark.parametrize(
    "files",
    [
        {"rounds": '[pace]\nremove = ["parking"]'},
        {"rounds": '[acts.1]\nguests = { remove = ["augur"] }'},
        {"encounters": '[dug_in]\nremove = ["from_round"]'},
        {"encounters": '[wolf_pack.waves.2]\nremove = ["augur"]'},
        {"tournament": '[tiers.1.enemy]\nremove = ["plates"]'},
    ],
)
def test_removing_what_the_game_no_longer_has_there_does_nothing(load, content, files):
    assert replace(load(**files), mod_stamps=()) == content


@pytest.mark.parametrize(
    "files",
    [
        {"rounds": '[pace]\nremove = ["parkng"]'},
        {"rounds": '[acts.2]\nguests = { remove = ["pillars"] }'},
        {"units": '[fighter]\nremove = ["scout"]'},
    ],
)
def test_a_misspelt_or_misplaced_removal_is_still_a_mistake(load, files):
    with pytest.raises(DataError, match=r'remove: |"remove" belongs at the top'):
        load(**files)


def test_a_shipped_blurb_loses_only_the_clause_whose_number_is_gone(load, content):
    blurb = load(devices='[buckler]\nremove = ["dark"]').cards["buckler"].blurb
    assert blurb == content.cards["buckler"].blurb.rpartition(", ")[0] + "."


def test_the_shipped_blurb_of_a_set_does_too(load, content):
    blurb = load(families='[escort.sets.1]\ndevices = ["wingman"]').families["escort"].sets[0].blurb
    assert blurb == content.families["escort"].sets[0].blurb.rpartition(", ")[0] + "."


def test_the_mods_own_blurb_must_name_real_numbers(load):
    with pytest.raises(DataError, match='unknown number "drak"'):
        load(upgrades='[buckler]\nblurb = "Dark for {drak} s."')


def test_a_mods_own_card_inherits_nothing_from_a_later_one_of_its_name(load):
    card = '[{}]\ntitle = "Mine"\nblurb = "Harder."\nicon = "life"\ntraits = {{ damage = 0.1 }}\n'
    modded = load(upgrades=card.format("domino") + card.format("mine"))
    assert modded.cards["domino"] == replace(modded.cards["mine"], name="domino")
    assert all(each.card != "domino" for each in modded.challenges.values())


@pytest.mark.parametrize(
    ("kind", "name", "keys"),
    [
        ("looks", "limpet", 'size = [40, 30]\nbody = "20,0 -20,15 -20,0"\ncore = [0, 3]'),
        ("devices", "vulture", 'shape = "drone"\nmotion = "wing"'),
        ("weapons", "flanker_gun", 'kind = "cannon"\ncooldown = 1\ndamage = 5\nspeed = 500'),
    ],
)
def test_nor_does_its_own_look_device_or_weapon(load, kind, name, keys):
    entries = getattr(load(**{kind: f"[{name}]\n{keys}\n[own]\n{keys}"}), kind)
    assert entries[name] == (entries["own"] if kind == "looks" else replace(entries["own"], name=name))


def test_shipped_content_keeps_the_later_entry_that_gave_up_its_name(load, content):
    modded = load(devices='[tug]\nshape = "drone"\nseconds = 3', families='[escort]\ntitle = "Mine"')
    (name,) = modded.families["escort"].sets[0].devices
    assert modded.devices[name] == replace(content.devices["tug"], name="shipped_tug")


def test_an_edited_copy_of_a_later_device_changes_it_for_the_shipped_cards(load, content):
    copy = shipped_tables().definitions["devices"]["tug"].table | {"dark": 9}
    modded = load(devices=tomlkit.dumps({"tug": copy}))
    assert modded.devices == content.devices | {"tug": replace(content.devices["tug"], dark=9)}


def test_a_later_card_can_still_be_reworded_or_changed(load, content):
    modded = load(upgrades='[domino]\ntitle = "Mine"\nblurb = "Mine."\n[parry]\nstack = 7')
    assert modded.cards["domino"] == replace(content.cards["domino"], title="Mine", blurb="Mine.")
    assert modded.cards["parry"] == replace(content.cards["parry"], stack=7)


def test_every_later_name_is_shipped():
    assert all(names <= shipped_tables().definitions[kind].keys() for kind, names in LATER_NAMES.items())


@pytest.mark.parametrize(
    ("edit", "arenas"),
    [
        ('{ 7 = "open", remove = [1, 2, 3, 4, 5] }', ("periscope", "open")),
        ("{ remove = [1, 2, 3, 4] }", ("louvres", "periscope", "pillars")),
        ('{ remove = ["Billiards", "bunkers", "chevrons", "hourglass", "louvres"] }', ("periscope", "pillars")),
    ],
)
def test_an_edit_that_fits_only_an_acts_older_arenas_is_laid_over_those(load, content, edit, arenas):
    modded = load(rounds=f"[acts.1]\narenas = {edit}")
    assert (modded.acts[0].arenas, modded.acts[1:]) == (arenas, content.acts[1:])


def test_an_edit_that_fits_todays_arenas_keeps_them(load, content):
    modded = load(rounds='[acts.1]\narenas = { 1 = "open", add = ["pillars"] }')
    assert modded.acts[0].arenas == ("open", *content.acts[0].arenas[1:], "pillars")


@pytest.mark.parametrize(("lower", "last"), [('{ add = ["open"] }', ("pillars", "open")), ('["open"]', ("open",))])
def test_the_older_arenas_undo_nothing_of_a_lower_mod(tmp_path, lower, last):
    edits = {"lower": lower, "upper": '{ remove = ["billiards"] }'}
    mods = [write_mod(tmp_path / name, {"rounds.toml": f"[acts.1]\narenas = {edit}"}) for name, edit in edits.items()]
    assert load_mods(mods).acts[0].arenas[-2:] == last


@pytest.mark.parametrize(
    ("edit", "kinds", "lining"),
    [
        ("walls = { remove = [1, 2], 3 = { kind = 'solid' } }", ["solid", "mirror"], None),
        ("walls = [{ center = [760, 5], size = [1520, 10] }]", ["solid"], None),
        ("remove = ['walls']", [], None),
        ("walls = { add = [{ center = [760, 200], size = [90, 10] }] }", ["solid"], "mirror"),
        ("walls = []\nlining = 'bumper'", [], "bumper"),
        ("risk = 2", [], "mirror"),
    ],
)
def test_the_mirrored_border_has_its_four_walls_for_a_mod_that_changes_them(load, edit, kinds, lining):
    twist = load(twists=f"[mirrored_border]\n{edit}").twists["mirrored_border"]
    assert ([wall.kind for wall in twist.walls], twist.lining) == (kinds, lining)


def test_the_menus_take_the_first_acts_new_colours_unless_the_mod_has_its_own(load, content):
    menus, gold = content.palettes.menus, '[acts.1]\nwall = "#ffcc00"\n'
    assert load(palettes=gold).palettes.menus == replace(menus, wall="#ffcc00")
    assert load(palettes=gold + "[menus]").palettes.menus == menus


@pytest.mark.parametrize("value", ['"gold"', "7"])
def test_a_bad_colour_is_reported_where_the_mod_wrote_it(load, value):
    with pytest.raises(DataError, match=r"palettes\.toml: acts\.1\.wall"):
        load(palettes=f"[acts.1]\nwall = {value}")


def test_one_set_of_colours_may_serve_every_act(load):
    assert len(load(palettes="acts = { remove = [2, 3] }").palettes.acts) == 1
