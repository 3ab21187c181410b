"""Where the data folder is, what it tells the player, and the slots of runs and mods in it."""

from pathlib import Path
from types import SimpleNamespace

import pytest

from game.files.errors import DataError
from game.modes.setup import Entrant, Run, Scorecard
from game.storage import arenas, disk, folder, mods
from game.storage.crash import write_crash_log
from game.storage.folder import MAX_ERRORS_TOLD, DataFolder
from game.storage.profile import Profile, Score
from game.storage.saved_run import SavedRun, run_to_json
from game.storage.settings_file import MAX_BAD_LINES, read_settings
from game.storage.store import Store
from game.storage.tactics import SavedBattle


def run_of(seed, day=""):
    entrants = [Entrant(hull="fighter", pilot="p1")]
    return Run(seed=seed, difficulty="normal", entrants=entrants, lives=1, day=day, record=Scorecard())


@pytest.mark.parametrize(
    ("platform", "variable", "parent"),
    [
        ("win32", "APPDATA", None),
        ("win32", "XDG_DATA_HOME", "AppData/Roaming"),
        ("darwin", "XDG_DATA_HOME", "Library/Application Support"),
        ("linux", "XDG_DATA_HOME", None),
        ("linux", "APPDATA", ".local/share"),
    ],
)
def test_each_system_has_its_usual_folder(monkeypatch, tmp_path, platform, variable, parent):
    monkeypatch.setattr(folder, "sys", SimpleNamespace(platform=platform))
    for name in "APPDATA", "XDG_DATA_HOME":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv(variable, str(tmp_path))
    assert folder.usual_data_dir() == (Path.home() / parent if parent else tmp_path) / "drone-tournament"


@pytest.mark.parametrize("more", [0, 2])
def test_only_the_first_few_errors_are_told_and_each_only_once(tmp_path, more):
    data, count = DataFolder(tmp_path), MAX_ERRORS_TOLD + more
    errors = [DataError(tmp_path / f"{number}.toml", "", "is bad") for number in range(count)]
    data.tell_errors(errors, "Skipped.")
    notices = data.take_notices()
    assert [notice.split(":")[0] for notice in notices[:MAX_ERRORS_TOLD]] == [
        f"{n}.toml" for n in range(MAX_ERRORS_TOLD)
    ]
    assert notices[MAX_ERRORS_TOLD:] == [
        f"More faults follow, {count} in all. The next is in {MAX_ERRORS_TOLD}.toml."
    ] * bool(more)
    data.tell_errors(errors, "Skipped.")
    assert data.take_notices() == []


def test_a_new_folder_shows_where_arenas_and_mods_go(tmp_path):
    assert {path.name for path in Store(tmp_path / "new" / "data").folder.iterdir()} == {"arenas", "mods"}


def test_a_write_that_fails_leaves_no_draft(tmp_path):
    with pytest.raises(FileNotFoundError):
        disk.write_atomically(tmp_path / "file", b"new", keep_old_as=tmp_path / "old")
    assert not list(tmp_path.iterdir())


def test_a_refresh_finds_what_another_copy_has_saved_or_ended(tmp_path):
    ours, theirs, daily = Store(tmp_path), Store(tmp_path), run_of(2, "2030-01-02")
    theirs.tournament.save(run_of(1), slowed=True)
    theirs.daily.save(daily, slowed=False)
    theirs.save_tactics(None, {"flank": ("won",)})
    ours.refresh()
    assert (ours.tournament.run, ours.tournament.slowed, ours.daily.run, ours.daily.slowed) == (
        run_of(1),
        True,
        daily,
        False,
    )
    assert ours.tactics.medals == {"flank": ("won",)}
    theirs.tournament.clear()
    ours.refresh()
    assert [(store.tournament.run, store.tournament.slowed) for store in (ours, theirs)] == [(None, False)] * 2


@pytest.mark.parametrize("other", [False, True])
def test_a_daily_run_in_the_tournaments_file_moves_to_its_own(tmp_path, other):
    daily = run_of(1, "2030-01-02")
    (tmp_path / "run.json").write_bytes(run_to_json(SavedRun(run=daily)))
    if other:
        (tmp_path / "daily.json").write_bytes(run_to_json(SavedRun(run=run_of(2, "2030-01-01"))))
    store = Store(tmp_path)
    assert (store.tournament.run, store.daily.run, len(store.take_notices())) == (None, daily, other)
    assert sorted(path.name for path in tmp_path.glob("*.json")) == ["daily.aside-1.json"] * other + ["daily.json"]


def test_a_daily_run_that_cannot_be_moved_is_read_where_it_is(tmp_path, monkeypatch):
    def refuse(folder):
        raise OSError("read only")

    (tmp_path / "run.json").write_bytes(run_to_json(SavedRun(run=run_of(1, "2030-01-02"))))
    monkeypatch.setattr(disk, "locked", refuse)
    store = Store(tmp_path)
    assert (store.tournament.run, store.daily.run.seed) == (None, 1)


@pytest.mark.parametrize("newer", [False, True])
def test_a_run_that_is_put_aside_keeps_its_file_and_frees_the_slot(tmp_path, newer):
    data = b'{"version": 999}' if newer else run_to_json(SavedRun(run=run_of(1), slowed=True))
    (tmp_path / "run.json").write_bytes(data)
    store = Store(tmp_path)
    slot = store.tournament
    assert bool(slot.fault) == newer
    slot.put_aside()
    assert (slot.run, slot.slowed, slot.fault, (tmp_path / "run.aside-1.json").read_bytes()) == (
        None,
        False,
        None,
        data,
    )
    assert store.take_notices()[-1] == "The saved Tournament is kept as run.aside-1.json."


def test_merging_profiles_keeps_the_better_of_everything():
    def profile(number, name):
        lists = {key: [name] for key in ("unlocked", "unlocked_cards", "seen_cards", "seen_units")}
        scores = {"survival": {"normal": [Score(points=5, round=number)]}}
        return Profile(
            **lists, tiers_won={"any": number, name: 0}, modded_scores={"a/b": scores}, school_offered=number > 1
        )

    ours = profile(2, "b")
    ours.absorb(profile(1, "a"))
    assert ours.unlocked == ours.unlocked_cards == ours.seen_cards == ours.seen_units == ["a", "b"]
    assert (ours.tiers_won, ours.school_offered) == ({"any": 2, "a": 0, "b": 0}, True)
    assert (ours.best("survival", "normal", mods=["b", "a"]).round, ours.best("survival", "normal")) == (2, None)


def test_arenas_past_the_limit_are_told_and_left_out(tmp_path, monkeypatch):
    monkeypatch.setattr(arenas, "MAX_PLAYER_ARENAS", 2)
    for name in "abc":
        (tmp_path / f"{name}.toml").write_text("blue = [{ at = [99, 99] }]\nred = [{ at = [900, 99] }]\n")
    error, *found = arenas.load_player_arenas(tmp_path)
    assert (error.cause, [arena.name for arena in found]) == ("has 3 arenas; only the first 2 are read", ["a", "b"])


def test_mods_are_listed_by_name_and_one_that_is_given_hides_its_namesake(tmp_path, content):
    listed = mods.ModList(content, tmp_path, given=[tmp_path / "elsewhere" / "twin"])
    assert listed.installed() == []
    for name in "Beta", "alpha", "twin", "_off", ".git":
        (tmp_path / "mods" / name).mkdir(parents=True)
    (tmp_path / "mods" / "notes.txt").touch()
    assert [path.name for path in listed.installed()] == ["alpha", "Beta"]


def test_a_file_that_stays_held_is_given_up_on(monkeypatch):
    def held():
        raise PermissionError("held")

    monkeypatch.setattr(disk, "PATIENCE", 0.0)
    with pytest.raises(PermissionError, match="held"):
        disk.patiently(held)


def test_a_crash_log_cuts_a_huge_message_short_and_names_no_folder(tmp_path):
    try:
        raise ValueError(f"cannot open {tmp_path}/secret/run.json\n" + "x" * 9000)
    except ValueError as error:
        log = write_crash_log(tmp_path / "new" / "data", error, "versus", 1)
    text = log.read_text()
    assert log.parent.name == "data" and 'File "test_folder.py"' in text and ".../run.json" in text
    assert "secret/run.json\n" not in text and text.endswith("x...\n") and len(text) < 5000


@pytest.mark.parametrize(
    "text", ["shake = 0.5\n" + "bad = = 1\n" * (MAX_BAD_LINES + 1), "shake = 0.5\nversion = = 2\n"]
)
def test_settings_with_many_bad_lines_or_a_bad_version_are_of_no_use(tmp_path, text):
    (tmp_path / "settings.toml").write_text(text)
    with pytest.raises(DataError):
        read_settings(tmp_path / "settings.toml")


def test_a_setting_that_is_spelt_two_ways_keeps_its_first_value(tmp_path):
    (tmp_path / "settings.toml").write_text("shake = 0.5\nSHAKE = 0.1\n")
    values, errors, _ = read_settings(tmp_path / "settings.toml")
    assert (values, [error.cause for error in errors]) == ({("shake",): 0.5}, ["is given twice"])


@pytest.mark.parametrize("line", ["", "shake = 'much'"])
def test_the_player_is_told_only_when_a_save_drops_a_line_of_their_settings(tmp_path, line):
    (tmp_path / "settings.toml").write_text(f"vsync = true\n{line}\n")
    store = Store(tmp_path)
    assert len(store.take_notices()) == bool(line)
    store.save_settings()
    tidied = "settings.toml was tidied up. The old one is kept as settings.damaged-1.toml."
    assert store.take_notices() == [tidied] * bool(line)


def test_saving_over_another_copys_run_or_battle_is_told(tmp_path):
    ours, theirs = Store(tmp_path), Store(tmp_path)
    for store, seed in (theirs, 1), (ours, 2), (ours, 3):
        store.tournament.save(run_of(seed), slowed=False)
        store.save_tactics(SavedBattle(mission="any", seed=seed), {})
    assert (ours.tournament.run.seed, ours.tactics.battle.seed, theirs.take_notices()) == (3, 3, [])
    assert ours.take_notices() == [
        "Another copy of the game saved a Tournament. It is kept as run.other.json.",
        "Another copy of the game saved a battle. It is kept in tactics.other.json.",
    ]
