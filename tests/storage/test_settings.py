import pytest
from msgspec.structs import replace

from game.storage.settings import Controls, Settings
from game.storage.store import Store
from tests.storage.sampled import SAVED_AS, SETTINGS, SETTINGS_TEXT


def opened(folder, text):
    (folder / "settings.toml").write_text(text, "utf-8")
    return Store(folder)


@pytest.mark.parametrize("way", SAVED_AS)
def test_settings_read_the_same_however_they_were_saved(tmp_path, way):
    (tmp_path / "settings.toml").write_bytes(SAVED_AS[way](SETTINGS_TEXT))
    store = Store(tmp_path)
    assert (store.settings, store.take_notices()) == (SETTINGS, [])


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("music_volume = 25", "music_volume: must be a number from 0 to 1, not 25"),
        ("music_volume = nan", "music_volume: must be a number from 0 to 1, not nan"),
        ('music_volume = "loud"', 'music_volume: must be a number from 0 to 1, not "loud"'),
        ("music_volume = loud", "line 2: invalid value in `music_volume = loud`"),
        ("music_volume = 0,25", "write numbers like 0.5"),
        ("music_volume =", "line 2: "),
        ("music_volume: 0.25", "line 2: "),
        ("music_volume 0.25", "line 2: "),
        ('music_volume = "0.25', "line 2: "),
        ("music_volume = [0.25", "line 2: "),
        ("musik_volume = 0.25", 'unknown key "musik_volume"; did you mean "music_volume"?'),
    ],
)
def test_one_bad_setting_falls_back_alone(tmp_path, line, told):
    store = opened(tmp_path, SETTINGS_TEXT.replace("music_volume = 0.25", line))
    assert store.settings == replace(SETTINGS, music_volume=Settings().music_volume)
    [notice] = store.take_notices()
    assert notice.startswith("settings.toml: ")
    assert told in notice


@pytest.mark.parametrize(
    ("word", "meant"),
    [("yes", "true"), ("On  # big", "true"), ('"yes"', "true"), ("1", "true"), ("NO", "false"), ('"off"', "false")],
)
def test_another_word_for_true_or_false_is_told_which_to_write(tmp_path, word, meant):
    [notice] = opened(tmp_path, f"shake = 0\nfull_screen = {word}").take_notices()
    assert f"; write {meant}." in notice


def test_a_file_of_one_wrong_line_is_told_the_same(tmp_path):
    assert "; write true" in opened(tmp_path, "full_screen = yes").take_notices()[0]


def test_one_bad_binding_falls_back_alone(tmp_path):
    store = opened(tmp_path, SETTINGS_TEXT + 'dash = 5\nthrst = ["i"]\nlaser = "K"\n')
    assert store.settings == replace(SETTINGS, p2=Controls(keys={"turn": {"fire": ["/"], "laser": ["k"]}}))
    dash, thrust = store.take_notices()
    assert "p2.keys.turn.dash: must be a list" in dash
    assert 'did you mean "thrust"?' in thrust


def test_a_broken_header_gives_nobody_another_players_keys(tmp_path):
    store = opened(tmp_path, '[p1]\nauto_fire = true\n[p2\nscheme = "twin_stick"\n')
    assert store.settings == Settings()
    assert "settings.damaged-1.toml" in store.take_notices()[0]


def test_saving_over_a_mistake_keeps_the_players_file(tmp_path):
    text = SETTINGS_TEXT.replace("0.25", "loud")
    opened(tmp_path, text).save_settings()
    assert (tmp_path / "settings.damaged-1.toml").read_text("utf-8") == text
    assert Store(tmp_path).take_notices() == []


def test_every_setting_survives_saving(tmp_path):
    store = Store(tmp_path)
    store.settings = replace(SETTINGS, p1=Controls(keys={"turn": {"fire": ["\\", '"', "#"], "dash": []}}))
    store.save_settings()
    assert Store(tmp_path).settings == store.settings


def test_two_copies_keep_each_others_changes(tmp_path):
    first, second = opened(tmp_path, SETTINGS_TEXT), Store(tmp_path)
    first.settings.shake = 0.5
    first.settings.solo.keys.clear()
    first.save_settings()
    second.settings.palette = "protanopia"
    second.save_settings()
    assert Store(tmp_path).settings == replace(first.settings, palette="protanopia")


def test_a_setting_added_below_a_heading_is_told_where_it_belongs(tmp_path):
    store = opened(tmp_path, "[solo]\nauto_fire = true\nshake = 0")
    assert store.settings.solo.auto_fire
    assert '"shake" belongs at the top of the file' in store.take_notices()[0]
