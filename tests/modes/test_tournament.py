import msgspec
import pytest
from pytest import approx

from game.collision import Box
from game.modes.setup import Entrant, Record, Run
from game.pilots.controller import Answer
from game.sim.events import FinalBlow, PhaseChanged, RoundCleared, RoundStarted, Spawned
from game.sim.spawning.pickups import drop
from tests.scenario import destroy, match_of, only, play, team_of


def take_first_option(match):
    match.tick({pick.player: Answer(pick.options[0]) for pick in match.picks})


def mow_down(match, until):
    """Destroy each enemy as it arrives."""
    events = []
    while not (match.outcome or until(match)):
        destroy(match, *team_of(match, "red"))
        events += match.tick()
    return events


def at_round(number, pilot="p1", lives=2):
    entrants = [Entrant(hull="fighter", pilot=pilot)]
    run = Run(seed=1, difficulty="normal", entrants=entrants, lives=lives, cleared=number - 1, record=Record())
    return match_of("tournament", "", resume=run, time_limits=True)


def test_twelve_rounds_with_bosses_in_4_8_and_12_end_in_victory(content):
    match = match_of("tournament", "fighter:idle")
    events = mow_down(match, lambda match: False)
    number, bosses = 0, {}
    for event in only(RoundStarted | Spawned, events):
        if isinstance(event, RoundStarted):
            number = event.number
        elif content.units[event.hull].boss:
            bosses[number] = content.units[event.hull].act
    assert bosses == {4: 1, 8: 2, 12: 3}
    assert (match.outcome.winner, match.outcome.round, len(match.outcome.builds[0])) == ("blue", 12, 11)
    assert match.checkpoint is None


@pytest.mark.parametrize(("difficulty", "lives"), [("easy", 3), ("normal", 2), ("hard", 1)])
def test_each_difficulty_has_its_lives(difficulty, lives):
    match = match_of("tournament", "fighter:p1", difficulty=difficulty)
    replays = 0
    while not match.outcome:
        destroy(match, *team_of(match, "blue"))
        replays += len(only(FinalBlow, match.tick()))
    assert (replays, match.outcome.winner) == (lives, "red")


def test_between_rounds_the_match_waits_for_a_choice_and_half_the_core_returns():
    match = match_of("tournament", "fighter:p1")
    player = team_of(match, "blue")[0]
    player.core, player.plates[0] = player.full_core * 0.2, 0
    mow_down(match, lambda match: match.picks)
    ticks = match.ticks
    assert (match.tick(), match.ticks, len(set(match.picks[0].options))) == ([], ticks, 3)
    with pytest.raises(ValueError, match="no offer"):
        match.tick({1: Answer("wings")})
    take_first_option(match)
    (view,) = match.snapshot().units
    assert (view.core, view.plates) == (approx(0.7), view.full_plates)


def test_dying_on_the_clearing_tick_still_clears_the_round():
    match = at_round(4, lives=1)
    play(match, until=lambda match: team_of(match, "red"))
    destroy(match, *match.world.units)
    assert len(only(RoundCleared, match.tick())) == 1
    assert (match.outcome, match.checkpoint.cleared, match.checkpoint.lives) == (None, 4, 1)


def test_a_resumed_run_has_the_same_offers_score_and_round():
    match = match_of("tournament", "fighter:p1", seed=5)
    mow_down(match, lambda match: match.picks)
    resumed = match_of("tournament", "", resume=msgspec.json.decode(msgspec.json.encode(match.checkpoint), type=Run))
    assert resumed.picks == match.picks
    for each in (match, resumed):
        take_first_option(each)
        play(each, limit=400)
    assert [unit.box for unit in resumed.world.units] == [unit.box for unit in match.world.units]
    assert resumed.snapshot().status == match.snapshot().status
    assert match.snapshot().status.multiplier > 1


def test_quitting_brings_no_life_back():
    match = at_round(2)
    match.tick()
    destroy(match, *team_of(match, "blue"))
    match.tick()
    assert (match.checkpoint.cleared, match.checkpoint.lives) == (1, 1)


def test_a_partner_revives_a_fallen_player_and_no_life_is_lost():
    match = match_of("tournament", "fighter:p1,fighter:p2")
    match.tick()
    one, two = team_of(match, "blue")
    destroy(match, two)
    assert only(FinalBlow, match.tick()) == []
    (marker,) = match.snapshot().status.markers
    one.box = Box((marker.x + 80, marker.y), one.box.half_size)
    play(match, limit=125)
    assert ([view.player for view in match.snapshot().units if view.team == "blue"], match.snapshot().status.lives) == (
        [1, 2],
        2,
    )


@pytest.mark.parametrize("pilot", ["idle", "spinner"])
def test_sitting_or_spinning_does_not_beat_the_first_boss(pilot):
    match = at_round(4, pilot, lives=1)
    events = play(match)
    assert (match.outcome.winner, match.outcome.round, only(PhaseChanged, events)) == ("red", 4, [])


def test_an_ai_pilot_s_record_goes_on_in_later_rounds():
    match = match_of("tournament", "fighter:spinner")
    mow_down(match, lambda match: match.round == 2)
    fired_before = match.checkpoint.record.shots
    mow_down(match, lambda match: match.round == 3)
    assert match.checkpoint.record.shots > fired_before > 0


@pytest.mark.parametrize("resumed", [False, True])
def test_what_is_picked_up_after_a_round_is_cleared_is_kept_for_one_round(resumed):
    match = match_of("tournament", "fighter:p1", seed=5)
    (player,) = team_of(match, "blue")
    player.core = player.full_core * 0.1
    mow_down(match, lambda match: match.world.ceasefire)
    for kind in ("repair", "laser", "shield", "overdrive"):
        drop(match.world, kind, player.box.center)
    play(match, lambda match: match.picks)
    if resumed:
        saved = msgspec.json.encode(match.checkpoint)
        match = match_of("tournament", "", resume=msgspec.json.decode(saved, type=Run))
    take_first_option(match)
    (unit,) = team_of(match, "blue")
    assert (unit.core, unit.charges - unit.traits.charges, unit.shield, unit.overdrive) == (unit.full_core, 3, 300, 420)
    mow_down(match, lambda match: match.picks)
    assert match.checkpoint.entrants[0].pickups == ()
