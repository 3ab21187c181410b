"""Quitting and continuing neither heals nor rerolls anything."""

import pytest
from msgspec.structs import replace
from pytest import approx

from game.collision import Box
from game.content.constants import REROLL
from game.modes.catalog import resuming
from game.modes.setup import SetupError
from game.play.loop import Loop
from game.play.match import Match
from game.play.progress import WOUND_WAIT, Progress
from game.sim.events import Scored
from game.storage.store import Store
from tests.content.modding import stamps
from tests.modes.tournament.running import answer, continued, cores, go_to_next_round, mow_down, quick, run_of
from tests.scenario import destroy, only, play, team_of
from tests.storage import sampled


def wound(match, share, seat=0):
    unit = team_of(match, "blue")[seat]
    unit.core = unit.full_core * share


def test_every_pick_and_the_round_after_them_are_the_same_when_continued():
    match = run_of(seed=5, first_round=2, locked=frozenset({"pierce", "bank"}))
    mow_down(match)
    answer(match, REROLL)
    while match.picks:
        resumed = continued(match)
        assert resumed.picks == match.picks
        answer(match)
    answer(resumed)
    for each in (match, resumed):
        play(each, limit=300)
    assert [unit.box for unit in resumed.world.units] == [unit.box for unit in match.world.units]
    assert resumed.snapshot().status == match.snapshot().status


def test_a_reroll_brings_other_cards_and_stays_spent():
    match = run_of()
    mow_down(match)
    for left in reversed(range(quick().tournament.rerolls)):
        before = set(match.picks[0].options)
        answer(match, REROLL)
        assert before.isdisjoint(match.picks[0].options)
        match = continued(match)
        assert (match.picks[0].rerolls, match.first_build) == (left, ())
    with pytest.raises(ValueError, match="no offer"):
        answer(match, REROLL)


def test_a_round_starts_over_with_its_wounds_and_its_first_score():
    match = run_of()
    mow_down(match)
    go_to_next_round(match)
    score, route = match.score, match.checkpoint.route
    wound(match, 0.12)
    match._mode.scorer.award(500)
    match._mode.scorer.wounded = True
    match.tick()
    again = continued(continued(match))
    assert (cores(again)[0], again.score, again.checkpoint.route) == (approx(0.12), score, route)
    assert "FLAWLESS" not in [word for event in only(Scored, mow_down(again)) for word in event.bonuses]


def test_worn_plates_stay_worn_until_the_round_is_cleared():
    match = run_of()
    [unit] = team_of(match, "blue")
    unit.plates[0], unit.plates[2], unit.since_hit = unit.full_plates[0] / 2, 0.0, 0
    match.tick()
    again = continued(match)
    again.tick()
    assert team_of(again, "blue")[0].plates == approx(unit.plates)
    mow_down(again)
    go_to_next_round(again)
    [unit] = team_of(again, "blue")
    assert tuple(unit.plates) == unit.full_plates


def test_a_repair_cannot_be_collected_twice():
    match = run_of()
    wound(match, 0.3)
    match.tick()
    match = continued(match)
    wound(match, 0.8)
    match.tick()
    assert cores(continued(match)) == [approx(0.3)]


def test_a_lost_life_stays_lost_and_has_bought_a_whole_core():
    match = run_of()
    lives = match.checkpoint.lives
    wound(match, 0.3)
    match.tick()
    match = continued(match)
    destroy(match, *team_of(match, "blue"))
    match.tick()
    again = continued(match)
    assert (again.snapshot().status.lives, cores(again)) == (lives - 1, [1])


def test_a_fallen_partner_is_still_down_and_can_be_revived():
    match = run_of("p1", "p2")
    destroy(match, team_of(match, "blue")[1])
    match.tick()
    shown = continued(match).snapshot()
    assert ([unit.player for unit in shown.units], [each.kind for each in shown.status.markers]) == ([1], ["revive"])


def test_a_partner_who_was_revived_after_continuing_is_saved_as_flying():
    match = run_of("p1", "p2")
    destroy(match, team_of(match, "blue")[1])
    match.tick()
    match = continued(match)
    (one,), (marker,) = team_of(match, "blue"), match.snapshot().status.markers
    one.box = Box((marker.x + 80, marker.y), one.box.half_size)
    play(match, lambda match: len(team_of(match, "blue")) == 2, limit=300)
    destroy(match, one)
    match.tick()
    assert [unit.player for unit in continued(match).snapshot().units] == [2]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"louvres"', '"attic"', "arena 'attic'"),
        ('"rip_tide"', '"picnic"', "encounter 'picnic'"),
        ('"hunt"', '"fog"', "twist 'fog'"),
        ('"reward": "family"', '"reward": "gold"', "reward 'gold'"),
        ('"family", "family": "beam"', '"family", "family": "gas"', "family 'gas'"),
        ('"tier": 1', '"tier": 40', "no tier 40"),
    ],
)
def test_a_run_that_names_what_is_gone_is_refused_with_the_name(tmp_path, content, old, new, cause):
    sample = (sampled.FOLDER.with_name("version-2") / "run.json").read_text("utf-8")
    (tmp_path / "run.json").write_text(sample.replace(old, new), "utf-8")
    with pytest.raises(SetupError, match=cause):
        Match(content, resuming(Store(tmp_path).tournament.run))


def test_wounds_reach_the_disk_within_a_second_and_at_once_on_leaving(tmp_path, monkeypatch):
    store, match = Store(tmp_path), run_of()
    loop = Loop(match, progress=Progress(store, match, may_replace_run=True))
    saves, save = [], store.tournament.save
    monkeypatch.setattr(store.tournament, "save", lambda *what: saves.append(save(*what)))

    def on_disk():
        return cores(Match(quick(), resuming(Store(tmp_path).tournament.run)))[0]

    for tick in range(WOUND_WAIT + 2):
        wound(match, 0.9 if tick < 9 else 0.8 - tick / 1000)
        loop.tick()
    assert on_disk() < 0.8
    assert len(saves) <= 3
    wound(match, 0.2)
    loop.tick()
    loop.progress.keep_score()
    assert on_disk() == approx(0.2)


def test_a_run_goes_on_only_with_its_mods_in_the_same_order():
    saved = resuming(replace(run_of().checkpoint, mods=("frail", "tough")))
    assert Match(replace(quick(), mod_stamps=stamps("frail", "tough")), saved).round == 1
    with pytest.raises(SetupError, match='"frail", "tough" in that order'):
        Match(replace(quick(), mod_stamps=stamps("tough", "frail")), saved)
