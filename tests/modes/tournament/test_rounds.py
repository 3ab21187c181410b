"""A Tournament from its first round to its last, and beyond."""

import pytest
from msgspec.structs import replace
from pytest import approx

from game.collision import Box
from game.modes.catalog import resuming
from game.play.match import Match
from game.sim.events import CardTaken, FinalBlow, PhaseChanged, RoundCleared, RoundStarted
from game.sim.spawning.pickups import drop
from tests.modes.tournament.running import answer, continued, cores, go_to_next_round, mow_down, quick, run_of
from tests.scenario import destroy, match_of, only, play, team_of


def to_the_end(match):
    return mow_down(match, lambda match: False)


def test_twelve_rounds_with_bosses_in_4_8_and_12_end_in_victory():
    match = run_of("idle", tier=1, seed=3)
    events = to_the_end(match)
    rounds, outcome = only(RoundStarted, events), match.outcome
    assert {each.number: quick().units[each.boss].boss_fight.act for each in rounds if each.boss} == {4: 1, 8: 2, 12: 3}
    assert (outcome.winner, outcome.round, outcome.ended_by, match.checkpoint) == ("blue", 12, "Victory", None)
    assert (outcome.run.seed, outcome.run.tier, outcome.run.entrants[0].hull) == (3, 1, "fighter")
    assert [route.plan.arena for route in outcome.run.route] == [each.arena for each in rounds]
    extra_cards = [route for route in outcome.run.route[1:-1] if quick().tournament.rewards[route.reward].card]
    assert len(outcome.builds[0]) == len(only(CardTaken, events)) == 11 + len(extra_cards) + len(match.mode.duels)


def test_a_champion_goes_on_with_the_same_build_and_score_and_has_no_last_round():
    won = run_of(first_round=12, cards=("pierce",))
    to_the_end(won)
    assert won.outcome.can_go_on
    match = Match(quick(), resuming(won.outcome.run))
    assert (match.score, match.first_build) == (won.score, ("pierce",))
    go_to_next_round(match)
    mow_down(match)
    go_to_next_round(match)
    assert (match.snapshot().status.title, match.outcome) == ("ROUND 14", None)
    while not match.outcome:
        destroy(match, *team_of(match, "blue"))
        match.tick()
    assert (match.outcome.round, match.outcome.last_round, match.outcome.can_go_on) == (14, None, False)


@pytest.mark.parametrize("difficulty", ["easy", "normal", "hard"])
def test_each_difficulty_has_its_lives_and_the_outcome_names_the_last_blow(difficulty):
    match = run_of(difficulty=difficulty)
    replays = 0
    play(match, until=lambda match: team_of(match, "red"))
    while not match.outcome:
        destroy(match, *team_of(match, "blue"))
        replays += len(only(FinalBlow, match.tick()))
    assert (replays, match.outcome.winner) == (quick().difficulties[difficulty].lives, "red")
    assert match.outcome.ended_by == match.outcome.killed_by != ""


def test_between_rounds_the_match_waits_for_a_choice_and_some_core_returns():
    match = run_of()
    (player,) = team_of(match, "blue")
    player.core, player.plates[0] = player.full_core * 0.2, 0
    mow_down(match)
    ticks = match.ticks
    assert (match.tick(), match.ticks, len(set(match.picks[0].options))) == ([], ticks, 3)
    with pytest.raises(ValueError, match="no offer"):
        answer(match, "wings")
    go_to_next_round(match)
    view = match.snapshot().units[0]
    assert (view.core, view.plates) == (approx(0.2 + quick().rules.squad.core_regained), view.full_plates)


def test_dying_on_the_clearing_tick_still_clears_the_round():
    match = run_of(difficulty="hard")
    play(match, until=lambda match: team_of(match, "red"))
    destroy(match, *match.world.units)
    assert len(only(RoundCleared, match.tick())) == 1
    assert (match.outcome, match.checkpoint.cleared, match.checkpoint.lives) == (None, 1, 1)


def test_a_partner_revives_a_fallen_player_and_no_life_is_lost():
    match = run_of("p1", "p2")
    match.tick()
    lives = match.checkpoint.lives
    one, two = team_of(match, "blue")
    destroy(match, two)
    assert only(FinalBlow, match.tick()) == []
    (marker,) = match.snapshot().status.markers
    one.box = Box((marker.x + 80, marker.y), one.box.half_size)
    play(match, limit=125)
    assert [view.player for view in match.snapshot().units if view.team == "blue"] == [1, 2]
    assert match.snapshot().status.lives == lives


@pytest.mark.parametrize("pilot", ["idle", "spinner"])
def test_sitting_or_spinning_does_not_beat_the_first_boss(content, pilot):
    run = match_of("tournament", f"fighter:{pilot}", first_round=4, seed=1).checkpoint
    match = match_of("tournament", "", resume=replace(run, lives=1), time_limits=True)
    events = play(match)
    assert (match.outcome.winner, match.outcome.round, only(PhaseChanged, events)) == ("red", 4, [])


def test_an_ai_pilot_s_record_goes_on_in_later_rounds():
    match = run_of("spinner")
    mow_down(match, lambda match: match.round == 2)
    fired_before = match.checkpoint.record.shots
    mow_down(match, lambda match: match.round == 3)
    assert match.checkpoint.record.shots > fired_before > 0


@pytest.mark.parametrize("resumed", [False, True])
def test_what_is_picked_up_after_a_round_is_cleared_is_kept_for_one_round(resumed):
    match = run_of(seed=5)
    (player,) = team_of(match, "blue")
    player.core = player.full_core * 0.1
    mow_down(match, lambda match: match.world.ceasefire)
    for kind in ("repair", "laser", "shield", "overdrive"):
        drop(match.world, kind, player.box.center)
    play(match, lambda match: match.picks)
    match = continued(match) if resumed else match
    go_to_next_round(match)
    unit = team_of(match, "blue")[0]
    assert cores(match)[0] == 1
    assert min(unit.laser.charges - unit.traits.charges, unit.status.shield, unit.status.overdrive) > 0
    mow_down(match)
    assert match.checkpoint.entrants[0].pickups == ()
