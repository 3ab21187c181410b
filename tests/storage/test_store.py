import errno
import json
import multiprocessing
import os
from itertools import count
from pathlib import Path
from threading import Thread

import pytest
from msgspec.structs import replace

from game import __version__
from game.modes.setup import Entrant, Run, Scorecard, Setup
from game.pilots.controller import Answer
from game.play.match import Match
from game.storage import disk
from game.storage.profile import Profile, Score
from game.storage.saved_run import SavedRun, run_to_json
from game.storage.store import Store
from tests.storage import sampled

FILES = ["settings.toml", "profile.json", "run.json"]


@pytest.fixture
def folder(tmp_path):
    return sampled.copy_to(tmp_path / "Zoë's data")


def save_everything(store):
    store.settings.shake = 0.125
    store.save_settings()
    store.record_score("survival", "normal", Score(points=7))
    store.tournament.save(replace(sampled.RUN, cleared=3), slowed=False)


def contents(folder):
    return {name: (folder / name).read_bytes() for name in FILES}


def test_version_1_opens_whole(folder):
    store = Store(folder)
    assert (store.settings, store.profile) == (sampled.SETTINGS, sampled.PROFILE)
    assert (store.tournament.run, store.tournament.slowed) == (sampled.RUN, True)
    assert list(store.player_arenas()) == [sampled.ARENA]
    assert store.take_notices() == []


def test_a_version_1_run_can_be_continued(folder, content):
    match = Match(content, Setup(mode="tournament", resume=Store(folder).tournament.run))
    match.tick({1: Answer(match.picks[0].default)})
    match.tick({1: Answer(match.picks[0].default)})
    match.tick()
    shown = match.snapshot()
    assert (match.round, shown.status.lives, shown.status.score, shown.units[0].core) == (3, 2, 3100, 0.5)
    assert (match.first_build[0], len(match.first_build)) == ("pierce", 2)


def test_a_version_2_run_opens_whole_and_goes_on_at_its_pick(tmp_path, content):
    sample = (sampled.FOLDER.with_name("version-2") / "run.json").read_bytes()
    (tmp_path / "run.json").write_bytes(sample)
    store = Store(tmp_path)
    assert json.loads(run_to_json(SavedRun(run=store.tournament.run)))["run"] == json.loads(sample)["run"] | {
        "standing": {}
    }
    (pick,) = Match(content, Setup(mode="tournament", resume=store.tournament.run)).picks
    assert ({content.cards[name].family for name in pick.options}, pick.rerolls) == ({"beam"}, 1)


def test_progress_is_there_on_the_next_start(tmp_path):
    store = Store(tmp_path / "new" / "folder")
    save_everything(store)
    store.add_to_profile(Profile(unlocked=["gunship"]))
    store.mark_school_offered()
    again = Store(store.folder)
    scores = {"survival": {"normal": [Score(points=7)]}}
    assert again.profile == Profile(scores=scores, unlocked=["gunship"], school_offered=True)
    assert (again.settings.shake, again.tournament.run.cleared) == (0.125, 3)
    again.tournament.clear()
    assert Store(store.folder).tournament.run is None
    assert store.take_notices() == again.take_notices() == []


def test_only_a_better_score_is_a_best(tmp_path):
    store = Store(tmp_path)
    slowed = Score(points=10, slowed=True)
    scores = [slowed, slowed, Score(points=9), Score(points=10), Score(points=10), Score(points=11)]
    assert [store.record_score("survival", "easy", score) for score in scores] == [1, 0, 1, 1, 0, 1]


def test_two_copies_at_once_keep_every_score(tmp_path):
    def play(store, mode):
        for number in range(10):
            store.record_score(mode, str(number), Score(points=number))

    threads = [Thread(target=play, args=(Store(tmp_path), mode)) for mode in ("tournament", "survival")]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert [len(scores) for scores in Store(tmp_path).profile.scores.values()] == [10, 10]


def test_a_best_is_measured_against_the_other_copy(tmp_path):
    first, second = Store(tmp_path), Store(tmp_path)
    first.record_score("survival", "easy", Score(points=9))
    assert not second.record_score("survival", "easy", Score(points=5))
    assert Store(tmp_path).profile.best("survival", "easy").points == 9


def test_ending_a_run_leaves_the_other_copys_run(folder):
    first, second = Store(folder), Store(folder)
    second.tournament.save(replace(sampled.RUN, seed=8), slowed=False)
    first.tournament.clear()
    assert Store(folder).tournament.run.seed == 8


def test_a_stuck_copy_delays_a_score_and_does_not_lose_it(tmp_path, monkeypatch):
    monkeypatch.setattr(disk, "PATIENCE", 0.01)
    store = Store(tmp_path)
    with disk.locked(tmp_path):
        assert store.record_score("survival", "easy", Score(points=5))
    assert "another copy" in store.take_notices()[0]
    store.add_to_profile(Profile(unlocked=["gunship"]))
    assert Store(tmp_path).profile.best("survival", "easy").points == 5


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_dying_in_the_middle_of_a_save_leaves_the_old_file_and_no_lock(folder):
    def die_while_saving():
        os.fsync = lambda descriptor: os._exit(9)
        Store(folder).add_to_profile(Profile(unlocked=["bulwark"]))

    child = multiprocessing.get_context("fork").Process(target=die_while_saving)
    child.start()
    child.join()
    store = Store(folder)
    assert (child.exitcode, store.profile) == (9, sampled.PROFILE)
    save_everything(store)
    assert store.take_notices() == []


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("damage", [b"", b"\0" * 99, b'{"version": 1, "sco', b"[1, 2]", b"\xff\xfe\x00", b"no idea"])
def test_a_damaged_file_is_kept_aside(folder, name, damage):
    for number in (1, 2):
        (folder / name).write_bytes(damage)
        [notice] = Store(folder).take_notices()
        kept = name.replace(".", f".damaged-{number}.")
        assert kept in notice
        assert (folder / kept).read_bytes() == damage
    assert Store(folder).take_notices() == []


@pytest.mark.parametrize("upgraded_while_running", [False, True])
def test_newer_files_are_never_overwritten(folder, upgraded_while_running):
    early = Store(folder)
    (folder / "settings.toml").write_text('version = 2\nshake = "wild"')
    (folder / "profile.json").write_text('{"version": 99, "medals": []}')
    (folder / "run.json").write_text('{"version": 99, "runs": []}')
    before = contents(folder)
    store = early if upgraded_while_running else Store(folder)
    save_everything(store)
    store.tournament.clear()
    assert contents(folder) == before
    assert ["newer release" in notice for notice in store.take_notices()] == [True] * 3


@pytest.mark.parametrize(("step", "code"), [((os, "fsync"), errno.ENOSPC), ((Path, "mkdir"), errno.EROFS)])
def test_a_full_or_read_only_disk_gives_one_notice_and_play_goes_on(folder, monkeypatch, step, code):
    def fail(*arguments, **keywords):
        raise OSError(code, os.strerror(code))

    before = contents(folder)
    monkeypatch.setattr(*step, fail)
    store = Store(folder)
    save_everything(store)
    [notice] = store.take_notices()
    assert os.strerror(code).lower() in notice
    assert (store.profile.best("survival", "normal").points, store.tournament.run.cleared) == (7, 3)
    assert contents(folder) == before
    assert not list(folder.glob("*.draft"))


@pytest.mark.parametrize("flushes_that_work", [0, 1])
def test_a_disk_that_fills_while_two_copies_run_leaves_both_runs_in_place(folder, monkeypatch, flushes_that_work):
    one, other = Store(folder), Store(folder)
    one.tournament.save(replace(sampled.RUN, seed=1), slowed=False)
    other.tournament.save(replace(sampled.RUN, seed=2), slowed=False)
    one.take_notices()
    before = {path.name: path.read_bytes() for path in folder.glob("*run*")}
    flushes = count()

    def flush(descriptor):
        if next(flushes) >= flushes_that_work:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", flush)
    one.tournament.save(replace(sampled.RUN, seed=3), slowed=False)
    assert {path.name: path.read_bytes() for path in folder.glob("*run*")} == before
    assert ["no space left" in notice for notice in one.take_notices()] == [True]


@pytest.mark.parametrize("step", ["open", "replace", "rename", "unlink"])
def test_a_file_that_another_program_holds_for_a_moment_is_waited_for(folder, monkeypatch, step):
    real, refusals = getattr(Path, step), []

    def held(path, *arguments, **keywords):
        if refusals and (path.suffix == ".json" or step == "replace"):
            raise refusals.pop()
        return real(path, *arguments, **keywords)

    (folder / "profile.json").write_text("damaged")
    monkeypatch.setattr(Path, step, held)
    denials = [PermissionError(errno.EACCES, "Access is denied")] * 3
    refusals[:] = denials
    store = Store(folder)
    refusals[:] = denials
    store.tournament.save(replace(sampled.RUN, cleared=3), slowed=False)
    refusals[:] = denials
    store.tournament.clear()
    assert not (folder / "run.json").exists()
    assert ["profile.damaged-1.json" in notice for notice in store.take_notices()] == [True]


def test_putting_a_run_aside_spares_one_that_another_copy_saved_since(folder):
    first, second = Store(folder), Store(folder)
    second.tournament.save(replace(sampled.RUN, seed=8), slowed=False)
    first.tournament.put_aside()
    assert (first.tournament.run, Store(folder).tournament.run.seed) == (None, 8)


def test_a_file_that_cannot_be_read_is_not_taken_for_damaged(tmp_path):
    (tmp_path / "profile.json").mkdir()
    store = Store(tmp_path)
    store.add_to_profile(Profile(unlocked=["gunship"]))
    assert (tmp_path / "profile.json").is_dir()
    assert ["left as it is" in notice for notice in store.take_notices()] == [True]


def test_a_broken_arena_is_reported_once(folder):
    (folder / "arenas/bad.toml").write_text("walls = 3")
    store = Store(folder)
    for _ in range(2):
        assert [arena.name for arena in store.player_arenas() if arena] == ["yard"]
    assert store.take_notices() == ["bad.toml: walls: must be a list, not 3. It is left out of the arenas."]


def test_the_crash_log_has_version_mode_and_seed(tmp_path):
    log = Store(tmp_path).write_crash_log(KeyError("lost"), "survival", 42)
    assert log.parent == tmp_path
    for fact in (__version__, "mode: survival", "seed: 42", "KeyError: 'lost'"):
        assert fact in log.read_text("utf-8")


def test_the_crash_log_goes_elsewhere_if_the_folder_cannot_be_written(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    (tmp_path / "file").touch()
    assert Store(tmp_path / "file" / "data").write_crash_log(KeyError(), "menu", None).parent == tmp_path


def test_a_slowed_or_two_player_score_does_not_erase_a_plain_one(tmp_path):
    store = Store(tmp_path)
    for score in (Score(points=10), Score(points=20, slowed=True), Score(points=30, players=2)):
        assert store.record_score("survival", "easy", score)
    assert not store.record_score("survival", "easy", Score(points=10))
    profile = Store(tmp_path).profile
    assert (profile.best("survival", "easy").points, profile.best("survival", "easy", (1, False)).points) == (30, 10)


def test_another_copy_s_run_is_kept_aside(tmp_path):
    def run(seed):
        return Run(
            seed=seed, difficulty="easy", entrants=[Entrant(hull="fighter", pilot="p1")], lives=1, record=Scorecard()
        )

    one, other = Store(tmp_path), Store(tmp_path)
    one.tournament.save(run(1), slowed=False)
    one.tournament.save(run(2), slowed=False)
    assert one.take_notices() == []
    other.tournament.save(run(3), slowed=False)
    assert "run.other.json" in other.take_notices()[0]
    assert '"seed": 2' in (tmp_path / "run.other.json").read_text()


@pytest.mark.parametrize("ends", [False, True])
def test_a_copy_that_continues_the_same_run_does_not_erase_the_other_s_progress(folder, ends):
    ahead, behind = Store(folder), Store(folder)
    ahead.tournament.save(replace(ahead.tournament.run, cleared=9), slowed=False)
    if ends:
        behind.tournament.clear()
    else:
        behind.tournament.save(behind.tournament.run, slowed=False)
    assert '"cleared": 9' in (folder / ("run.json" if ends else "run.other.json")).read_text()


def test_a_run_with_a_damaged_key_is_kept_aside_and_does_not_start_over(folder):
    path = folder / "run.json"
    path.write_text(path.read_text().replace('"cleared"', '"cleaned"'))
    assert Store(folder).tournament.run is None
    assert (folder / "run.damaged-1.json").exists()


def test_every_name_that_a_saved_run_can_hold_is_still_known(content):
    """Renaming or removing one needs a migration."""
    cards = """
        pierce bounce bank split seek homing shrapnel rear_gun side_guns fan wide_beam cross_beam mirror ram
        slope compact dash_burst dash_mine fire_rate damage plates core regrow dash_rate
    """
    assert content.cards.keys() >= set(cards.split())
    assert content.units.keys() >= {"fighter", "interceptor", "bulwark", "gunship"}
    assert content.difficulties.keys() >= {"easy", "normal", "hard"}
    assert len(content.rounds) >= 12
