import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from game.content.specs.orders import Order
from game.modes.setup import SetupError
from game.play.battle_save import resume_setup
from game.play.match import Match
from game.play.progress import Progress
from game.sim.state import hash_state
from game.storage import disk
from game.storage.store import Store
from game.storage.tactics import SavedBattle
from tests.modes.tactics.battles import mission_match, play_solution, play_turn
from tests.scenario import match_of, shipped

SAMPLE = Path(__file__).with_name("samples") / "tactics-1" / "tactics.json"
OURS, THEIRS = (SavedBattle(mission="flank", seed=seed, turns=(), cores=()) for seed in (1, 2))


def following(folder, match):
    return Progress(Store(folder), match, may_replace_run=False)


def test_the_sample_opens_whole_and_its_battle_goes_on(tmp_path):
    shutil.copy(SAMPLE, tmp_path)
    saved = Store(tmp_path).tactics
    assert saved.medals == {"contact": ("won", "par", "feat"), "bank": ("won", "par")}
    assert saved.battle.turns[0][0] == (1, Order(course=315, pace=4, bend=1, facing=350, action="hold"))
    assert Match(shipped(), resume_setup(shipped(), saved.battle)).mode.turn == 2


@pytest.mark.parametrize("mission", [None, "last-stand"])
def test_a_battle_is_saved_after_every_turn_and_continues_as_if_unbroken(tmp_path, mission):
    match = mission_match(mission) if mission else match_of("tactics", "gunship:p1", "fighter:rookie", "mill", seed=5)
    progress = following(tmp_path, match)
    for played in (1, 2):
        play_turn(match, {1: Order(course=30, pace=1, target=2)}, progress)
        assert len(Store(tmp_path).tactics.battle.turns) == played
    resumed = Match(shipped(), resume_setup(shipped(), Store(tmp_path).tactics.battle))
    play_turn(match)
    play_turn(resumed)
    assert hash_state(resumed.world) == hash_state(match.world)


def test_a_win_saves_its_medals_and_ends_the_saved_battle(tmp_path):
    match = mission_match("contact")
    play_solution(match, progress=following(tmp_path, match))
    saved = Store(tmp_path).tactics
    assert (saved.medals, saved.battle) == ({"contact": ("won", "par", "feat")}, None)


def test_a_mission_of_one_turn_leaves_the_saved_battle_alone(tmp_path):
    Store(tmp_path).save_tactics(OURS, {})
    match = mission_match("bank")
    play_solution(match, progress=following(tmp_path, match))
    assert Store(tmp_path).tactics.battle == OURS


@pytest.mark.parametrize(("change", "message"), [({"cores": (1, 1)}, "no longer"), ({"mission": "gone"}, "'gone'")])
def test_a_battle_that_cannot_go_on_says_why(tmp_path, change, message):
    shutil.copy(SAMPLE, tmp_path)
    with pytest.raises(SetupError, match=message):
        resume_setup(shipped(), replace(Store(tmp_path).tactics.battle, **change))


def test_two_copies_add_their_medals_up_and_lose_neither_battle(tmp_path):
    ours, theirs = Store(tmp_path), Store(tmp_path)
    theirs.save_tactics(THEIRS, {"bank": ("won", "par")})
    ours.save_tactics(None, {"bank": ("won", "feat")})
    assert Store(tmp_path).tactics.battle == THEIRS
    ours.save_tactics(OURS, {})
    saved = Store(tmp_path).tactics
    assert (set(saved.medals["bank"]), saved.battle) == ({"won", "par", "feat"}, OURS)
    (tmp_path / "tactics.other.json").replace(tmp_path / "tactics.json")
    assert Store(tmp_path).tactics.battle == THEIRS


def test_medals_won_on_a_full_disk_are_saved_once_there_is_room(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    store = Store(tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(disk.os, "fsync", full)
        store.save_tactics(None, {"bank": ("won",)})
    assert "Cannot save" in store.take_notices()[0]
    store.save_tactics(OURS, {})
    assert Store(tmp_path).tactics.medals == {"bank": ("won",)}


@pytest.mark.parametrize(
    ("text", "kept_as"), [('{"medals": 7}', "tactics.damaged-1.json"), ('{"version": 9}', "tactics.json")]
)
def test_a_damaged_or_newer_file_is_kept(tmp_path, text, kept_as):
    (tmp_path / "tactics.json").write_text(text)
    store = Store(tmp_path)
    store.save_tactics(OURS, {})
    assert store.take_notices()
    assert (tmp_path / kept_as).read_text() == text
