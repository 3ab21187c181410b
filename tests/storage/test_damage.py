"""Damage to one part of a file costs only that part, and a save that failed is not taken for done."""

import errno
import json
import os
from pathlib import Path

import pytest
from msgspec.structs import replace

from game.storage import disk
from game.storage.profile import Score
from game.storage.store import Store
from game.storage.tactics import SavedBattle
from tests.storage import sampled

SAMPLES = Path(__file__).with_name("samples")
FILES = {"profile": "version-2/profile.json", "run": "version-2/run.json", "tactics": "tactics-1/tactics.json"}
GONE = object()


def written(folder, file, keys, value):
    """The sample, with the value at the end of these keys replaced or taken out."""
    table = inner = json.loads((SAMPLES / FILES[file]).read_text("utf-8"))
    *way, last = (int(key) if key.isdigit() else key for key in keys.split("."))
    for key in way:
        inner = inner[key]
    if value is GONE:
        del inner[last]
    else:
        inner[last] = value
    folder.mkdir()
    (folder / f"{file}.json").write_text(json.dumps(table))
    return folder


def held(store):
    return store.profile, store.tournament.run, store.tactics


def fill_disk(patch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    patch.setattr(os, "fsync", full)


@pytest.mark.parametrize(
    ("file", "keys", "value", "lost"),
    [
        ("profile", "history.0.points", "many", "history.0"),
        ("profile", "history.0.seats", [], "history.0"),
        ("profile", "history", 7, "history"),
        ("profile", "scores.tournament.normal.0.slowed", 3, "scores.tournament.normal.0"),
        ("profile", "hull_scores.fighter", None, "hull_scores.fighter"),
        ("profile", "challenges.off_the_wall", -1, "challenges.off_the_wall"),
        ("profile", "seen_cards.0", {}, "seen_cards.0"),
        ("run", "run.entrants.0.upgrades.0", 7, "run.entrants.0.upgrades.0"),
        ("run", "run.record.kills", "x", "run.record.kills"),
        ("tactics", "battle.turns.0.0.1.pace", 9, "battle"),
        ("tactics", "medals.contact.1", "gold", "medals.contact.1"),
    ],
)
def test_a_bad_part_costs_only_itself_and_the_original_is_kept(tmp_path, file, keys, value, lost):
    expected = held(Store(written(tmp_path / "sound", file, lost, GONE)))
    folder = written(tmp_path / "damaged", file, keys, value)
    original = (folder / f"{file}.json").read_bytes()
    store = Store(folder)
    assert held(store) == expected
    assert [f"{file}.damaged-1.json" in notice for notice in store.take_notices()] == [True]
    assert (folder / f"{file}.damaged-1.json").read_bytes() == original
    again = Store(folder)
    assert (held(again), again.take_notices()) == (expected, [])


def test_an_unknown_key_costs_the_profile_nothing(tmp_path):
    store = Store(written(tmp_path / "data", "profile", "favourite", "gunship"))
    assert (store.profile.unlocked, len(store.profile.history)) == (["gunship"], 1)


@pytest.mark.parametrize("keys", ["run.cleared", "run.lives", "run.tier", "run.entrants.0.hull", "run.mods"])
def test_a_run_that_would_become_another_is_kept_aside_whole(tmp_path, keys):
    folder = written(tmp_path / "data", "run", keys, -1)
    assert Store(folder).tournament.run is None
    assert [path.name for path in folder.glob("run*")] == ["run.damaged-1.json"]


def test_what_is_sound_is_used_even_if_the_file_cannot_be_mended(tmp_path, monkeypatch):
    folder = written(tmp_path / "data", "profile", "history.0", 7)
    original = (folder / "profile.json").read_bytes()
    fill_disk(monkeypatch)
    assert Store(folder).profile.unlocked == ["gunship"]
    assert (folder / "profile.json").read_bytes() == original


def test_every_failed_save_goes_out_once_there_is_room(tmp_path, monkeypatch):
    store = Store(tmp_path)
    with monkeypatch.context() as patch:
        fill_disk(patch)
        store.settings.shake = 0.125
        store.save_settings()
        store.record_score("survival", "easy", Score(points=7))
        store.tournament.save(sampled.RUN, slowed=False)
        store.daily.save(replace(sampled.RUN, day="2026-01-02"), slowed=False)
        store.save_tactics(SavedBattle(mission="flank", seed=1, turns=(), cores=()), {"bank": ("won",)})
        store.retry_saves()
        store.refresh()
        assert store.unsaved == ["settings.toml", "profile.json", "run.json", "daily.json", "tactics.json"]
    store.retry_saves()
    again = Store(tmp_path)
    assert (store.unsaved, again.settings.shake, again.tournament.run) == ([], 0.125, sampled.RUN)
    assert (held(again), again.daily.run.day, again.tactics.battle.seed) == (held(store), "2026-01-02", 1)


def test_a_lost_run_is_removed_once_the_folder_is_free(tmp_path, monkeypatch):
    monkeypatch.setattr(disk, "PATIENCE", 0.01)
    store = Store(sampled.copy_to(tmp_path / "data"))
    with disk.locked(store.folder):
        store.tournament.clear()
    store.refresh()
    store.retry_saves()
    assert (store.tournament.run, Store(store.folder).tournament.run) == (None, None)


def test_the_other_copys_battle_comes_back_with_every_medal(tmp_path):
    ours, theirs = Store(tmp_path), Store(tmp_path)
    for seed, store in enumerate((theirs, ours)):
        store.save_tactics(SavedBattle(mission="flank", seed=seed, turns=(), cores=()), {})
    ours.save_tactics(None, {"flank": ("won",)})
    (tmp_path / "tactics.other.json").replace(tmp_path / "tactics.json")
    saved = Store(tmp_path).tactics
    assert (saved.medals, saved.battle.seed) == ({"flank": ("won",)}, 0)


def test_two_copies_never_write_over_a_third_run_that_was_kept(tmp_path):
    for seeds in ((1, 2), (3, 4, 3, 4)):
        copies = {seed: Store(tmp_path) for seed in seeds}
        for cleared, seed in enumerate(seeds):
            copies[seed].tournament.save(replace(sampled.RUN, seed=seed, cleared=cleared), slowed=False)
    assert sorted(json.loads(path.read_bytes())["run"]["seed"] for path in tmp_path.glob("run*")) == [1, 3, 4]


@pytest.mark.parametrize("marker", ["", "4242\nother-computer\n"])
def test_a_drive_without_locks_can_be_saved_to(tmp_path, monkeypatch, marker):
    def no_flock(*arguments):
        raise OSError(errno.ENOSYS, "Function not implemented")

    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", no_flock)
    (tmp_path / ".lock").write_text(marker)
    Store(tmp_path).mark_school_offered()
    assert Store(tmp_path).profile.school_offered


@pytest.mark.parametrize(("encoding", "copies"), [("cp1251", 1), ("koi8_r", 1), ("utf-8", 0), ("utf-8-sig", 0)])
def test_settings_in_another_code_page_are_copied_once_before_they_are_rewritten(tmp_path, encoding, copies):
    original = "# тише\nmusic_volume = 0.2\n".encode(encoding)
    (tmp_path / "settings.toml").write_bytes(original)
    store = Store(tmp_path)
    for store.settings.shake in (0.1, 0.2):
        store.save_settings()
    assert [path.read_bytes() for path in tmp_path.glob("settings.*.toml")] == [original] * copies


def test_every_battle_that_is_said_to_be_kept_is_in_a_file_with_every_medal(tmp_path):
    copies = {seed: Store(tmp_path) for seed in (111, 222, 333)}
    for seed in (111, 222, 333, 222, 333):
        copies[seed].save_tactics(SavedBattle(mission="flank", seed=seed), {})
    copies[333].save_tactics(SavedBattle(mission="flank", seed=333), {"bank": ("won",)})
    files = [json.loads(path.read_bytes()) for path in tmp_path.glob("tactics*")]
    assert sorted(file["battle"]["seed"] for file in files) == [111, 222, 333]
    assert [file["medals"] for file in files] == [{"bank": ["won"]}] * 3


def test_a_run_that_could_not_be_put_aside_is_put_aside_by_the_next_save(tmp_path, monkeypatch):
    monkeypatch.setattr(disk, "PATIENCE", 0.01)
    store = Store(sampled.copy_to(tmp_path / "data"))
    old = (store.folder / "run.json").read_bytes()
    with disk.locked(store.folder):
        store.tournament.put_aside()
    store.tournament.save(replace(sampled.RUN, seed=8), slowed=False)
    assert ((store.folder / "run.aside-1.json").read_bytes(), Store(store.folder).tournament.run.seed) == (old, 8)


@pytest.mark.parametrize("other_saved_last", [False, True])
@pytest.mark.parametrize("next_run", [None, replace(sampled.RUN, cleared=0)])
def test_a_second_window_cannot_bring_back_a_run_that_was_lost(tmp_path, other_saved_last, next_run):
    folder = sampled.copy_to(tmp_path / "data")
    loser, other = Store(folder), Store(folder)
    if other_saved_last:
        other.tournament.save(replace(sampled.RUN, lives=1), slowed=False)
    loser.tournament.clear()
    if next_run:
        loser.tournament.save(next_run, slowed=False)
    for cleared in (3, 4):
        other.tournament.save(replace(sampled.RUN, cleared=cleared), slowed=False)
    other.tournament.clear()
    assert Store(folder).tournament.run == next_run
    assert ["ended in another window" in notice for notice in other.take_notices()] == [True]
    assert [json.loads(path.read_bytes())["run"]["cleared"] for path in folder.glob("run.other*")] == [4]
