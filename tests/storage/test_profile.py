"""profile.json: its versions, and what two copies of the game and a full disk do to it."""

import errno
import shutil

import pytest
from msgspec.structs import replace

from game.modes.standings import TitleHolder
from game.storage.profile import LONGEST_LIST, RUNS_KEPT, Champion, PastRound, PastRun, Profile, Score, SeatRecord
from game.storage.store import Store
from tests.storage import sampled

BEST = Score(points=251300, round=12, seed=4242, tier=1)
WIN = PastRun(
    id="5f0c",
    ended_at=1790000000,
    mode="tournament",
    difficulty="normal",
    seed=4242,
    seats=(SeatRecord(hull="fighter", build=("bank", "pierce")),),
    tier=1,
    route=(PastRound(arena="pillars"), PastRound(arena="mill", twist="blitz"), PastRound(arena="pit", boss="warden")),
    round=12,
    points=251300,
    ticks=54000,
    won=True,
    ended_by="Victory",
)


def test_version_2_opens_whole(tmp_path):
    shutil.copy(sampled.FOLDER.with_name("version-2") / "profile.json", tmp_path)
    assert Store(tmp_path).profile == Profile(
        scores={"tournament": {"normal": [BEST]}},
        old_scores={"tournament": {"hard": [Score(points=48200, round=9, seed=71)]}},
        hull_scores={"fighter": [BEST]},
        tiers_won={"fighter": 2},
        unlocked=["gunship"],
        unlocked_cards=["hornets"],
        challenges={"off_the_wall": 12},
        seen_cards=["bank", "pierce"],
        seen_units=["gnat", "warden"],
        history=[WIN],
        school_offered=True,
        champions=[
            Champion(
                won_at=WIN.ended_at,
                seats=(TitleHolder(hull="fighter", build=("bank", "pierce")),),
                difficulty="normal",
                seed=4242,
                tier=1,
                points=251300,
            )
        ],
    )


def test_version_1_s_scores_stay_apart_from_new_ones(tmp_path):
    assert Store(sampled.copy_to(tmp_path)).record_score("tournament", "hard", Score(points=5))
    profile = Store(tmp_path).profile
    assert (profile.best("tournament", "hard").points, profile.old_scores) == (5, sampled.PROFILE.old_scores)
    assert profile.unlocked == ["gunship"]


def test_two_copies_add_up_their_totals_and_keep_each_other_s_runs_and_unlocks(tmp_path):
    first, second = Store(tmp_path), Store(tmp_path)
    first.add_to_profile(
        Profile(history=[WIN], unlocked_cards=["a"], challenges={"try": 5}), Profile(challenges={"total": 3})
    )
    second.add_to_profile(
        Profile(history=[replace(WIN, id="other")], challenges={"try": 4}), Profile(challenges={"total": 4})
    )
    first.add_to_profile(Profile(), Profile(challenges={"total": 1}))
    profile = Store(tmp_path).profile
    assert (profile.challenges, profile.unlocked_cards, len(profile.history)) == ({"try": 5, "total": 8}, ["a"], 2)


def test_what_a_full_disk_refused_goes_out_once_with_the_next_save(tmp_path):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    store = Store(tmp_path)
    store.add_to_profile(Profile(), Profile(challenges={"total": 1}))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("game.storage.disk.write_atomically", full)
        store.add_to_profile(Profile(history=[WIN], tiers_won={"fighter": 1}), Profile(challenges={"total": 2}))
        store.add_to_profile(Profile(), Profile(challenges={"total": 4}))
    assert store.profile.challenges == {"total": 7}
    store.mark_school_offered()
    store.mark_school_offered()
    profile = Store(tmp_path).profile
    assert (profile.challenges, profile.history, profile.tiers_won) == ({"total": 7}, [WIN], {"fighter": 1})


def test_the_latest_runs_are_kept_and_the_longest_still_fit(tmp_path):
    seats = (SeatRecord(hull="interceptor", build=("cushion_bomb",) * LONGEST_LIST),) * 2
    longest = replace(WIN, seats=seats, route=(PastRound(arena="kaleidoscope", twist="elites"),) * LONGEST_LIST)
    runs = [replace(longest, id=str(number), ended_at=number) for number in range(RUNS_KEPT + 2)]
    Store(tmp_path).add_to_profile(Profile(history=runs))
    assert Store(tmp_path).profile.history == runs[:1:-1]


def test_a_run_s_end_replaces_the_line_of_a_pause_in_the_same_round(tmp_path):
    paused, ended = replace(WIN, ticks=100, ended_by="Abandoned"), replace(WIN, ticks=900, ended_by="Destroyed")
    store = Store(tmp_path)
    store.add_to_profile(Profile(history=[paused]))
    store.profile.history = [ended]  # As a write that failed leaves it.
    store.mark_school_offered()
    assert Store(tmp_path).profile.history == [ended]


def test_each_hull_keeps_a_best_for_each_tier(tmp_path):
    store = Store(tmp_path)
    for points, tier in ((30, 0), (10, 1), (20, 0)):
        store.record_score("tournament", "normal", Score(points=points, tier=tier), ["bulwark"])
    profile = Store(tmp_path).profile
    assert [profile.best_of_hull("bulwark", tier).points for tier in (0, 1)] == [30, 10]
    assert profile.best_of_hull("fighter", 0) is None
