import errno

import pytest
from msgspec.structs import replace

from game.storage.saved_run import SavedRun, run_to_json
from game.storage.store import Store
from tests.storage import sampled

RUN_TEXT = (sampled.FOLDER / "run.json").read_text("utf-8")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"pierce"', '"warp"', "upgrade 'warp'"),
        ('"fighter"', '"saucer"', "hull 'saucer'"),
        ('"normal"', '"brutal"', "difficulty 'brutal'"),
        ('"cleared": 2', '"cleared": 99999', "past the last round"),
        ('"version": 1', '"version": 99', "newer release"),
    ],
)
def test_a_run_that_cannot_be_continued_says_why_and_can_be_put_aside(launch, tmp_path, old, new, cause):
    text = RUN_TEXT.replace(old, new)
    folder = sampled.copy_to(tmp_path / "data")
    (folder / "run.json").write_text(text, "utf-8")
    game = launch()
    game.choose("Continue")
    assert cause in game.scene._text
    assert "choose from" not in game.scene._text
    game.choose("Leave it")
    assert (folder / "run.json").exists()
    game.choose("Continue", "Put it aside")
    assert "Continue" not in [item.label for item in game.scene.menu.items]
    assert [(path.name, path.read_text("utf-8")) for path in folder.glob("run.*")] == [("run.aside-1.json", text)]


DAILY = replace(sampled.RUN, day="2026-01-02", seed=20260102)


def test_a_daily_run_is_saved_beside_the_tournament_and_replaced_only_if_asked(launch, tmp_path):
    folder = sampled.copy_to(tmp_path / "data")
    Store(folder).daily.save(DAILY, slowed=False)
    game = launch()
    game.choose("Daily run", "Keep it", "Continue daily")
    assert game.app.stack.scenes[1].session.setup.resume == DAILY
    game.go_home()
    game.choose("Daily run", "Start a new run")
    game.wait(0.1)
    saved = Store(folder)
    assert (saved.tournament.run, saved.daily.run.cleared) == (sampled.RUN, 0)


def test_a_daily_run_in_the_tournaments_file_moves_to_its_own_and_goes_on(launch, tmp_path):
    folder = sampled.copy_to(tmp_path / "data")
    (folder / "run.json").write_bytes(run_to_json(SavedRun(run=DAILY, slowed=True)))
    game = launch()
    game.choose("Continue")
    assert game.app.stack.scenes[1].session.setup.resume == DAILY
    saved = Store(folder)
    assert (saved.tournament.run, saved.daily.run.day, saved.daily.slowed) == (None, DAILY.day, True)


def test_continue_takes_the_run_as_another_window_left_it(launch, tmp_path):
    other = Store(sampled.copy_to(tmp_path / "data"))
    game = launch()
    other.tournament.save(replace(sampled.RUN, lives=1), slowed=False)
    game.choose("Continue")
    assert game.app.stack.scenes[1].session.setup.resume.lives == 1
    game.go_home()
    Store(other.folder).tournament.clear()
    game.choose("Continue")
    assert (game.screen, Store(other.folder).tournament.run) == ("TitleScene", None)
    assert "Continue" not in [item.label for item in game.scene.menu.items]


def test_the_title_owns_up_to_a_failed_save_and_quitting_tries_it_again(launch, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    game = launch()
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full)
        game.fly(red="", mode="tournament")
        game.go_home()
    assert "run.json failed" in game.item("Quit").hint
    game.app.close()
    assert Store(game.app.store.folder).tournament.run == game.app.store.tournament.run is not None


def test_a_daily_run_that_was_left_at_its_start_begins_again_with_no_question(game):
    for _ in range(2):
        game.choose("Daily run")
        game.wait(0.1)
        assert game.screen == "BracketScene"
        game.go_home()
    assert game.app.store.daily.run
