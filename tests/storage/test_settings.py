import pytest
from msgspec.structs import replace

from game.storage.settings import Controls, Settings
from game.storage.settings_file import MAX_KIB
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


@pytest.mark.parametrize("heading", ["[p2", "p2]", "[p1]"])
def test_a_broken_heading_costs_its_own_table_and_gives_nobody_another_players_keys(tmp_path, heading):
    text = f'shake = 0\n[p1]\nauto_fire = true\n{heading}\nscheme = "twin_stick"\n[solo]\nscheme = "mouse"\n'
    store = opened(tmp_path, text)
    assert store.settings == Settings(shake=0, p1=Controls(auto_fire=True), solo=Controls(scheme="mouse"))
    assert "line 4" in store.take_notices()[0]
    store.save_settings()
    assert (tmp_path / "settings.damaged-1.toml").read_text("utf-8") == text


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


BY_HAND = """\
# Mine: café, ساحة
version = 1
Music-Volume = 0.50  # The neighbours.
shake = 0.25 # Less!

# The left-hand seat.
[p1]
scheme = "turn"

[p1.keys.turn]
# My thumb.
dash = [
    "x",  # Near.
]
"""


@pytest.mark.parametrize("way", ["as it is", "UTF-16 with a mark", "CRLF", "no-break spaces"])
def test_saving_changes_only_the_value_and_keeps_the_players_comments(tmp_path, way):
    (tmp_path / "settings.toml").write_bytes(SAVED_AS[way](BY_HAND))
    store = Store(tmp_path)
    store.settings.shake = 0.75
    store.save_settings()
    assert (tmp_path / "settings.toml").read_text("utf-8") == BY_HAND.replace("0.25", "0.75")
    assert store.take_notices() == []


@pytest.mark.parametrize(
    "text",
    [
        BY_HAND,
        "# Note.\nFullScreen = True",
        "# Note.\nvsync = yes\nfull_screen = 1\nshak = 1\nsolo = 3",
        '# Note.\np1.scheme = "turn"\nshake = 0\np1.keys.turn.dash = "x"',
        '# Note.\np1 = { keys = { turn = { dash = ["x"] } } }\nsolo = { auto_fire = true }',
        '[p1.keys.turn]\n# Note.\ndash = ["x"]\n[solo]\n[p1]\nauto_fire = true',
    ],
)
def test_settings_are_added_and_removed_in_any_layout(tmp_path, text):
    store = opened(tmp_path, text)
    store.settings = replace(SETTINGS, p1=Controls(scheme="twin_stick", keys={"twin_stick": {"laser": ["q"]}}))
    store.save_settings()
    again = Store(tmp_path)
    assert (again.settings, again.take_notices()) == (store.settings, [])
    saved = (tmp_path / "settings.toml").read_text("utf-8")
    assert all(line in saved for line in text.splitlines() if line.startswith("#"))


def test_a_file_that_editing_would_take_past_the_size_limit_is_kept_and_written_anew(tmp_path):
    text = "shake = 0\n#".ljust(MAX_KIB * 1024 - 1, "-")  # Windows adds a byte to the line end.
    store = opened(tmp_path, text)
    store.settings.vsync = True
    store.save_settings()
    assert Store(tmp_path).settings == Settings(shake=0, vsync=True)
    assert (tmp_path / "settings.damaged-1.toml").read_text("utf-8") == text
