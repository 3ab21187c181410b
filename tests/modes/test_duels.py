import pytest
from msgspec.structs import replace

from game.collision import Box
from game.content.specs import ArenaSpec, SpawnSpec
from game.modes.setup import Seat, Setup
from game.modes.versus import CLOSES_FROM
from game.play.match import Match
from game.sim.command import Command
from game.sim.events import Announced, Ended, FinalBlow, RoundStarted, Struck
from game.sim.spawning.pickups import drop
from tests.scenario import destroy, match_of, only, play, team_of, wall


def test_the_last_side_flying_wins_and_ended_comes_last():
    match = match_of("skirmish", "fighter:p1", "fighter:idle")
    destroy(match, *team_of(match, "red"))
    events = match.tick()
    assert (events[-1], len(only(FinalBlow, events)), match.outcome.record.kills) == (Ended("blue"), 1, 1)


def test_two_units_that_kill_each_other_in_one_tick_draw():
    match = match_of("skirmish", "fighter:p1", "fighter:p2")
    events = []
    while not match.outcome:
        events += match.tick({1: Command(fire=True), 2: Command(fire=True)})
    assert (only(Ended, events), match.world.units) == ([Ended(None)], [])


def test_two_killing_shots_score_once():
    scores = []
    for shots in (1, 2):
        match = match_of("skirmish", "fighter:p1", "fighter:idle")
        destroy(match, *team_of(match, "red") * shots)
        match.tick()
        scores.append(match.outcome.record.score)
    assert scores == [500, 500]


def test_no_kill_cam_while_another_player_still_fights():
    match = match_of("skirmish", "fighter:p1,fighter:p2,fighter:idle", "fighter:idle")
    for replays in (0, 1):
        destroy(match, team_of(match, "blue")[0])
        assert len(only(FinalBlow, match.tick())) == replays


def test_an_unwatched_skirmish_is_drawn_at_120_seconds():
    match = match_of("skirmish", "fighter:idle", "fighter:idle", time_limits=True)
    play(match)
    assert (match.outcome.winner, match.ticks) == (None, 7200)


def test_versus_goes_to_the_first_with_three():
    match = match_of("versus", "fighter:p1", "gunship:p2")
    for bout, loser in enumerate(["red", "blue", "red", "blue", "blue"], 1):
        assert match.snapshot().status.title == f"BOUT {bout}"
        destroy(match, *team_of(match, loser))
        while not match.outcome and not any(start.number > bout for start in only(RoundStarted, match.tick())):
            pass
    assert (match.outcome.winner, match.outcome.wins) == ("red", (2, 3))


def test_versus_that_nobody_wins_is_a_draw_in_the_window_too():
    match = match_of("versus", "fighter:p1", "gunship:p2")
    for _ in range(4000):
        destroy(match, *match.world.units)
        match.tick()
    assert (match.outcome.winner, match.outcome.round, match.outcome.detail) == (None, 15, "No side won 3 of 15 bouts")


def test_the_closing_boundary_ends_a_stalled_bout_without_moving_anyone():
    match = match_of("versus", "fighter:p1", "gunship:p2")
    blue = team_of(match, "blue")[0]
    start = blue.box.center
    events = play(match, until=lambda match: match.world.ceasefire, limit=3600)
    assert {hit.weapon for hit in only(Struck, events)} == {"boundary"}
    assert (match.world.ceasefire, blue.box.center) == (True, start)


def test_the_boundary_is_announced_and_gives_no_ground_where_a_boss_has_burnt_some():
    match = match_of("versus", "fighter:p1", "gunship:p2")
    burnt = match.world.safe_zone = Box((760, 390), (700, 330))
    events = play(match, limit=CLOSES_FROM + 5)
    assert [each.title for each in only(Announced, events)] == ["BOUNDARY CLOSING"]
    assert match.world.safe_zone == burnt


def test_no_hull_outlasts_another_outside_the_boundary():
    match = match_of("versus", "interceptor:p1", "gunship:p2")
    play(match, until=lambda match: match.world.ceasefire, limit=3600)
    assert match.snapshot().status.wins == (0, 0)


def test_a_wingman_s_shots_are_not_the_player_s():
    match = match_of("skirmish", "fighter:p1,fighter:ace", "scout:idle")
    play(match)
    assert (match.outcome.record.kills, match.outcome.record.shots) == (1, 0)


YARD = ArenaSpec(blue=(SpawnSpec(at=(160, 390)),), red=(SpawnSpec(at=(1360, 390)),))


def test_a_hull_too_wide_for_the_only_gap_still_starts_on_its_own_spawn(content):
    arena = replace(YARD, walls=(wall(400, 178, 20, 356), wall(400, 602, 20, 356)))
    match = Match(content, Setup(blue=(Seat("fighter", "p1"),), red=(Seat("gunship", "idle"),), arena=arena))
    assert team_of(match, "red")[0].box.center == (1360, 390)


@pytest.mark.parametrize(("places", "dropped"), [(None, True), (((760, 100),), True), ((), False)])
def test_pickups_appear_unless_the_arena_lists_none(content, places, dropped):
    side = (Seat("fighter", "idle"),)
    match = Match(content, Setup(blue=side, red=side, arena=replace(YARD, pickups=places)))
    play(match, until=lambda match: match.world.pickups, limit=1200)
    assert bool(match.world.pickups) == dropped


def test_a_finished_bout_leaves_no_pickup_to_take_and_lose():
    match = match_of("versus", "fighter:p1", "fighter:p2")
    drop(match.world, "laser", (760, 60))
    destroy(match, *team_of(match, "red"))
    match.tick()
    assert (match.world.ceasefire, match.world.pickups) == (True, [])
