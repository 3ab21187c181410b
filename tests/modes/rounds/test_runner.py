"""The wave clock, the end of a round, and goals."""

import math

import pytest
from msgspec.structs import replace

from game.collision import Box
from game.content.specs import EncounterSpec, GoalSpec
from game.content.specs.rounds import Beat, TwistSpec
from game.sim.events import Announced, Destroyed, Incoming, Scored, Spawned
from tests.modes.rounds.staging import Bout
from tests.scenario import only


def nobody(_):
    return False


@pytest.fixture
def small(content):
    """Three waves of three turrets, four seconds apart, with a rest after the second."""
    beats = (Beat(size=1, seconds=4), Beat(size=1, seconds=4, rest=2), Beat(size=1, seconds=4))
    hold = GoalSpec(kind="hold", count=2, seconds=1, label="Held", points=100)
    hunt = GoalSpec(kind="hunt", count=2, unit="courier", label="Caught", points=100)
    return replace(
        content,
        rounds=(replace(content.rounds[0], fodder=0, plated=9, elites=0, thin=1),) * 2,
        pace=replace(content.pace, beats=beats, threat={"courier": 0}, rout=2, rout_seconds=3, crowd=40),
        encounters={"first_contact": EncounterSpec(title="", hint="", act=1, waves=({"turret": 1},))},
        twists={goal.kind: TwistSpec(title="", hint="", icon="unknown", risk=1, goal=goal) for goal in (hold, hunt)},
    )


def bonuses(events):
    return [bonus for event in only(Scored, events) for bonus in event.bonuses]


def test_the_first_markers_are_down_within_a_second(content):
    assert only(Incoming, Bout(content).run(1))


def test_waves_pile_up_on_a_player_who_kills_nothing(small):
    bout = Bout(small)
    events = bout.run(6.5)
    assert (len(bout.enemies), bout.status.waves) == (6, (2, 3))
    events += bout.run(12)
    assert (len(bout.enemies), bout.round.cleared, bonuses(events)) == (9, False, [])
    assert [event.title for event in only(Announced, events)] == ["FINAL ASSAULT"]


def test_clearing_early_calls_the_next_wave_and_pays_for_the_time_saved(small):
    bout = Bout(small)
    events = bout.run(4, nobody, until=lambda: bout.status.waves == (2, 3))
    (paid,) = only(Scored, events)
    saved = 4.4 - bout.world.tick / 60
    assert saved > 2
    assert paid.points == pytest.approx(saved * small.pace.early_points, abs=10)


def test_a_rest_is_not_cut_short(small):
    bout = Bout(small)
    bout.run(8, nobody, until=lambda: bout.status.waves == (3, 3))
    assert not only(Incoming, bout.run(1.9, nobody))
    assert only(Incoming, bout.run(0.2, nobody))


def test_the_clock_waits_while_the_field_is_full(small):
    bout = Bout(replace(small, pace=replace(small.pace, crowd=6)))
    bout.run(15)
    assert len(bout.enemies) == 6


def test_the_clock_waits_for_a_fallen_squad(small):
    bout = Bout(small)
    bout.run(3)
    bout.world.units.remove(bout.player)
    assert not only(Incoming, bout.run(5))


def test_a_twist_is_announced_and_brings_its_walls_units_and_traits(content):
    for name, twist in content.twists.items():
        bout = Bout(content, number=1, arena="pillars", twist=name)
        events = bout.run(0.5)
        assert (only(Announced, events)[0].detail, bout.status.twist.icon) == (twist.hint, twist.icon)
        added = len(twist.walls + twist.scatter) + (4 if twist.lining else 0)
        assert len(bout.world.arena.walls) == len(content.arenas["pillars"].walls) + added
        if twist.each_wave or twist.enemy.plates:
            events += bout.run(8)
            assert set(twist.each_wave) <= {event.hull for event in only(Spawned, events)}
            assert {unit.traits.plates for unit in bout.enemies if not unit.spec.fodder} == {twist.enemy.plates}


def test_stragglers_are_counted_down_and_routed_for_no_points(small):
    bout = Bout(small)
    bout.run(13)
    last = bout.enemies[:2]
    bout.run(2.5, lambda unit: unit in last)
    assert (bout.round.cleared, bout.status.stragglers) == (False, 1)
    assert [marker.kind for marker in bout.status.markers] == ["straggler"] * 2
    assert [event.bounty for event in only(Destroyed, bout.run(1))] == [0, 0]
    assert bout.round.cleared


def test_the_countdown_goes_with_the_last_straggler(small):
    bout = Bout(small)
    bout.run(13)
    last = bout.enemies[:2]
    bout.run(1.5, lambda unit: unit in last)
    assert bout.status.stragglers
    bout.world.units = [unit for unit in bout.world.units if unit not in last]
    bout.run(0.05)
    assert (bout.round.cleared, bout.status.stragglers) == (True, 0)


def test_a_zone_fills_only_while_a_player_is_in_it_and_the_last_ends_the_round(small):
    bout = Bout(small, twist="hold")
    bout.run(3)
    first = bout.world.goal
    assert bout.status.twist.done == 0
    assert math.dist(first.point, bout.player.box.center) > first.radius
    bout.player.box = Box(first.point, bout.player.box.half_size)
    assert bonuses(bout.run(1.5)) == ["HELD"]
    assert (bout.status.twist.done, bout.round.cleared, bool(bout.enemies)) == (1, False, True)
    bout.player.box = Box(bout.world.goal.point, bout.player.box.half_size)
    bout.run(2)
    assert (bout.round.cleared, bout.enemies, bout.world.goal) == (True, [], None)


def test_a_hunt_marks_each_quarry_in_turn_and_ends_with_the_last(small):
    bout, caught = Bout(small, twist="hunt"), []
    for _ in range(2):
        bout.run(3)
        assert not bout.round.cleared
        caught.append(bout.world.unit(bout.world.goal.unit))
        assert bonuses(bout.run(0.5, lambda unit: unit not in caught)) == ["CAUGHT"]
    bout.run(1)
    assert (bout.round.cleared, [unit.spec.name for unit in caught]) == (True, ["courier"] * 2)


def test_waves_go_on_until_a_goal_is_met_but_their_repeats_pay_nothing(small):
    bout = Bout(small, twist="hold")
    first_time = bout.run(20, nobody, until=lambda: bout.world.last_id - bout.player.id >= 9)
    bout.run(0.5, nobody)
    score = bout.scorer.record.score
    again = bout.run(4, until=lambda: bout.enemies)
    assert only(Spawned, first_time) and only(Spawned, again)
    assert {unit.blueprint.bounty for unit in bout.enemies} == {0}
    bout.run(3, nobody)
    assert bout.scorer.record.score == score


@pytest.mark.parametrize("kind", ["turret", "gnat"])
def test_a_wave_that_is_thin_from_the_start_pays_nothing_to_a_player_who_kills_nothing(small, kind):
    rounds = (replace(small.rounds[0], fodder=12, thin=50),) * 2
    encounter = EncounterSpec(title="", hint="", act=1, waves=({kind: 1},))
    beats = (Beat(size=1, seconds=20),) * 3
    pace = replace(small.pace, beats=beats)
    bout = Bout(replace(small, rounds=rounds, pace=pace, encounters={"first_contact": encounter}))
    events = bout.run(2)
    assert bout.status.waves == (1, 3)
    events += bout.run(20, until=lambda: bout.status.waves == (2, 3))
    assert (bout.status.waves, bonuses(events)) == ((2, 3), [])
