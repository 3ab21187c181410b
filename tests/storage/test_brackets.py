"""Saved runs and profiles from before there were rivals, and damage to what is saved of rivals.

The samples were written by the releases themselves, in the middle of a run.
"""

import json
import shutil

import pytest

from game.modes.catalog import resuming
from game.modes.standings import Grudge, Past, TitleHolder
from game.play.career.rivals import with_past
from game.play.match import Match
from game.storage.profile import Champion, Knockout, Profile
from game.storage.store import Store
from tests.modes.tournament.running import go_to_next_round, quick, run_of
from tests.storage.sampled import FOLDER

SAMPLES = FOLDER.parent
PAST = Past(grudge=Grudge(rival="southpaw", side="rear"), holders=(TitleHolder(hull="bulwark", build=("bank",)),))


@pytest.mark.parametrize(
    ("sample", "title", "stage"),
    [
        ("version-1/run-before-boss.json", "SEMI-FINAL", 1),
        ("version-2/run-before-boss.json", "QUARTER-FINAL", 0),
        ("version-2/run-at-boss.json", "ROUND 8/12", 2),
    ],
)
def test_an_old_run_goes_on_as_it_was_and_joins_a_bracket(tmp_path, content, sample, title, stage):
    old = json.loads(shutil.copy(SAMPLES / sample, tmp_path / "run.json").read_text())["run"]
    store = Store(tmp_path)
    match = Match(content, resuming(store.tournament.run))
    assert (store.take_notices(), list(match.first_build)) == ([], old["entrants"][0]["upgrades"])
    go_to_next_round(match)
    status = match.snapshot().status
    assert (status.title, status.score, status.lives) == (title, old["record"]["score"], old["lives"])
    assert (match.checkpoint.cleared, match.mode.bracket.next_duel.stage) == (old["cleared"], stage)
    store.tournament.save(match.checkpoint, False)
    assert Store(tmp_path).tournament.run == match.checkpoint


def test_the_winner_in_an_old_profile_defends_the_title(tmp_path, content):
    file = shutil.copy(SAMPLES / "version-2/profile-of-a-champion.json", tmp_path / "profile.json")
    old = json.loads(file.read_text())
    store = Store(tmp_path)
    (seat,) = old["history"][0]["seats"]
    holders = with_past(run_of().setup, content, store.profile).past.holders
    assert holders == (TitleHolder(hull=seat["hull"], build=tuple(seat["build"])),)
    store.add_to_profile(Profile())
    new = json.loads(file.read_text())
    assert ({key: new[key] for key in old}, len(new["champions"])) == (old | {"version": 3}, 1)


def damage(file, path, value):
    table = inner = json.loads(file.read_text())
    for key in path[:-1]:
        inner = inner[key]
    inner[path[-1]] = value
    file.write_text(json.dumps(table))


@pytest.mark.parametrize(
    ("path", "past"),
    [
        (("draw",), PAST),
        (("draw", 5), PAST),
        (("stage",), PAST),
        (("past", "grudge"), Past(holders=PAST.holders)),
        (("past", "holders", 0, "hull"), Past(grudge=PAST.grudge)),
    ],
)
def test_damage_to_one_part_of_a_saved_bracket_costs_only_that_part(tmp_path, path, past):
    saved = run_of(first_round=6, past=PAST).checkpoint
    Store(tmp_path).tournament.save(saved, False)
    damage(tmp_path / "run.json", ("run", "standing", *path), -1)
    store = Store(tmp_path)
    standing = Match(quick(), resuming(store.tournament.run)).checkpoint.standing
    assert (store.tournament.run.entrants, standing.past, standing.stage) == (
        saved.entrants,
        past,
        saved.standing.stage,
    )
    kept = [place for place, name in enumerate(saved.standing.draw) if past.holders or name != "champion"]
    assert [standing.draw[place] for place in kept] == [saved.standing.draw[place] for place in kept]
    assert store.take_notices()


@pytest.mark.parametrize(
    ("path", "left"),
    [(("knockout", "grudge"), None), (("duels_won", "a"), {"b": 2}), (("champions", 0, "seats"), [])],
)
def test_damage_to_one_record_of_rivals_costs_only_that_record(tmp_path, path, left):
    profile = Profile(
        rivals_met=["a", "b"],
        duels_won={"a": 1, "b": 2},
        knockout=Knockout(number=1, grudge=PAST.grudge),
        champions=[Champion(won_at=1, seats=PAST.holders, difficulty="normal", seed=1)],
    )
    Store(tmp_path).add_to_profile(profile)
    damage(tmp_path / "profile.json", path, "?")
    setattr(profile, path[0], left)
    assert Store(tmp_path).profile == profile
