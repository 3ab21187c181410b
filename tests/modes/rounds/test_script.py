"""A round's timetable, its clock, its level and its goals, from tables that the tests write."""

import math
from collections import Counter

from msgspec.structs import replace
from pytest import approx, fixture, mark

from game.collision import Box
from game.content.constants import FIELD_CENTER
from game.content.specs import EncounterSpec, Traits
from game.content.specs.rounds import ActSpec, Beat, GoalSpec, RoundSpec, TwistSpec
from game.content.specs.runs import TierSpec
from game.content.specs.units import Fodder, Role, Tricks
from game.modes.rounds.goals import QUARRY_RING, ZONE_TRAVEL, GoalTracker
from game.modes.rounds.levels import level_of, tier_rules
from game.modes.rounds.plans import GANGWAY, twisted
from game.modes.rounds.runner import ROUT_BEAT, STRAGGLER_RING, Round
from game.modes.rounds.script import HASTE, OPENING, Group, Wave, WaveClock, elites_of, roster, script_of, threat_of
from game.modes.scoring import Scorer
from game.modes.setup import RoundPlan, Scorecard
from game.sim.border import inset_of
from game.sim.events import Announced, Destroyed, Scored, Struck
from game.view.views import Status
from tests.plain import HULL, PlainScene, hull
from tests.scenario import only, wall

MOTE = hull(name="mote", length=16, width=16, fodder=Fodder(pattern="swarm", sting=1))
PLAN = RoundPlan(number=1, seed=1, arena="open", encounter="mix")
TWIST = TwistSpec(title="Odd", hint="Hint", icon="icon", risk=1)


@fixture
def table(content):
    waves = ({"mote": 1, "block": 1}, {"mote": 1, "block": 1, "guest": 2})
    beats = (Beat(size=1, seconds=10, rest=1), Beat(size=3, seconds=20))
    pace = {"spread": 0.5, "largest_group": 8, "fodder_threat": 0.25, "elite_threat": 3, "threat": {"brute": 2}}
    pace |= {"formations": {"mote": ("ring",)}, "parking": None, "rout": 2, "rout_seconds": 2, "early_points": 100}
    return replace(
        content,
        units=content.units | {"block": HULL, "mote": MOTE, "brute": hull(name="brute")},
        rounds=(RoundSpec(act=1, fodder=10, plated=24, pilot="idle"),),
        acts=(ActSpec(arenas=("open",), guests=("block", "brute")),),
        encounters={"mix": EncounterSpec(title="Mix", hint="", act=1, waves=waves, fodder=2, plated=0.5)},
        twists={"odd": replace(TWIST, fodder=2, plated=2, clock=0.5, elites=2, each_wave={"mine": 1})},
        pace=replace(content.pace, beats=beats, crowd=100, **pace),
    )


def test_budgets_go_to_waves_by_size_and_to_kinds_by_weight_in_even_groups_that_take_turns(table):
    first, second = script_of(table, PLAN)
    assert first == Wave((Group("mote", 5, 0, "ring"), Group("block", 3, 150)), 600, 60)
    assert [(group.unit == "mote", group.at) for group in second.groups] == [
        (True, 0),
        (False, 150),
        (True, 300),
        (False, 450),
    ]
    assert sorted((group.unit, group.count) for group in second.groups) == [
        ("block", 3),
        ("brute", 3),
        ("mote", 7),
        ("mote", 8),
    ]


def test_a_twist_scales_the_budgets_and_the_clock_and_its_elites_spare_the_first_wave(table):
    plan = replace(PLAN, twist="odd")
    first, second = script_of(table, plan)
    assert roster(table, plan) == {"mote": 40, "block": 12, "brute": 6, "mine": 2}
    assert (first.length, second.length, elites_of(table, plan).total()) == (300, 600, 2)
    assert list(Counter(group.elite for group in second.groups if group.elite).values()) == [1, 1]


def test_threat_goes_by_kind_and_an_elite_counts_for_more(table):
    specs = HULL, MOTE, hull(name="brute"), hull(name="brute", tricks=Tricks(elite="any"))
    assert [threat_of(table, spec) for spec in specs] == [1, 0.25, 2, 6]


@mark.parametrize(("thin", "second", "turn", "saved"), [(False, 12, 60, 0), (True, 12 // HASTE, 3, 60 - 3 * HASTE)])
def test_the_clock_sends_groups_on_time_and_hurries_on_a_thin_field_but_not_through_a_rest(thin, second, turn, saved):
    a, b = Group("a", 1), Group("b", 1, at=12)
    clock, log = WaveClock((Wave((a, b), 60, rest=10), Wave((a,), 60))), {}
    for tick in range(1 - OPENING, 200):
        begun, (group, early) = clock.begun, clock.advance(thin)
        if group or early or clock.begun > begun:
            log[tick] = group, early
    assert log == {0: (a, 0), second: (b, 0), turn: (None, saved), turn + 10: (a, 0)}
    assert (clock.spent, clock.repeating) == (True, False)
    assert [WaveClock(clock.waves, time=time).progress for time in (-5, 15, 99)] == [0, 0.25, 1]


def test_past_the_table_the_last_act_repeats_with_a_limit_to_the_crowd_and_none_to_toughness(table):
    shapes = (1, False, 1), (2, False, 5), (2, False, 10), (2, True, 0)
    rows = tuple(RoundSpec(act=act, boss=boss, fodder=n, plated=2 * n, pilot="idle") for act, boss, n in shapes)
    pace = replace(table.pace, endless_growth=0.25, endless_toughening=0.5)
    table = replace(table, rounds=rows, acts=table.acts * 2, pace=pace)
    assert [level_of(table, number) for number in range(1, 5)] == list(rows)
    later = [level_of(table, number) for number in range(5, 10)]
    assert [(row.act, row.boss, row.fodder, row.plated, row.enemy) for row in later] == [
        (act, not fodder, fodder, 2 * fodder, Traits(damage=tougher, core=tougher))
        for act, fodder, tougher in ((1, 12.5, 0.5), (1, 15, 1), (1, 0, 1.5), (2, 20, 2), (2, 20, 2.5))
    ]


def test_a_tier_adds_up_the_rules_of_all_below_it(content):
    tier = TierSpec(title="", rule="", enemy=Traits(core=1), repair=0.5, fewer_cards=1)
    tiers = replace(tier, twisted=True), replace(tier, title="Two", rule="Second"), tier
    content = replace(content, tournament=replace(content.tournament, tiers=tiers))
    assert tier_rules(content, 0) == TierSpec(title="", rule="")
    assert tier_rules(content, 2) == TierSpec(
        title="Two", rule="Second", enemy=Traits(core=2), repair=0.25, twisted=True, fewer_cards=2
    )


def test_scattered_walls_land_near_their_place_and_clear_of_spawns_pickups_and_each_other():
    arena = replace(PlainScene().world.arena, pickups=((200, 200),))
    twist = replace(
        TWIST, scatter=(wall(150, 150, 80, 60), wall(1000, 400, 80, 60), wall(1000, 400, 80, 60), wall(9, 9, 2000, 9))
    )
    for seed in range(6):
        corner, middle, beside = (each.center for each in twisted(arena, twist, seed).walls)
        assert (
            min(math.dist(corner, point) for point in ((60, 60), (200, 200))) > 82
            and inset_of((), corner) >= 50 + GANGWAY
        )
        assert abs(middle[0] - 1000) < 165 and abs(middle[1] - 400) < 90 and math.dist(middle, beside) >= 80 + GANGWAY


def test_a_zone_comes_after_its_pause_a_flight_away_and_is_held_for_its_time():
    scene = PlainScene()
    world, me = scene.world, scene.block(300, 400, team="blue", role=Role(protected=True))
    goal = GoalTracker(GoalSpec(kind="hold", count=2, label="", pause=0.05, seconds=0.1, radius=200))
    for done in 0, 1:
        for _ in range(3):
            goal.update(world, [], None)
        assert (world.goal, goal.markers(world.goal), goal.done, goal.finished) == (None, (), done, False)
        goal.update(world, [], None)
        point = world.goal.point
        assert abs(math.dist(point, me.box.center) - ZONE_TRAVEL) < 120 and inset_of((), point) > 200
        me.box = Box(point, me.box.half_size)
        assert [goal.update(world, [], None) for _ in range(3)] == [None] * 3
        assert [(each.kind, each.progress) for each in goal.markers(world.goal)] == [("zone", 0.5)]
        assert [goal.update(world, [], None) for _ in range(3)] == [None, None, point]
    assert goal.finished


def test_a_quarry_is_ringed_and_one_that_has_no_room_counts_as_caught():
    scene, goal = PlainScene(), GoalTracker(GoalSpec(kind="hunt", count=3, label="", unit="block"))
    assert goal.update(scene.world, [], lambda name: False) == FIELD_CENTER
    quarry = scene.block(300, 400)
    assert goal.update(scene.world, [], None) is None
    assert [(each.kind, each.radius) for each in goal.markers(scene.world.goal)] == [("quarry", 25 + QUARRY_RING)]
    deaths = [[Destroyed(unit, "red", "block", (0, 0), None)] for unit in (99, quarry.id)]
    assert [goal.update(scene.world, events, None) for events in deaths] == [None, (300, 400)]


class Staged(PlainScene):
    def __init__(self, table, plan=PLAN, **more):
        super().__init__()
        self.world.content, self.scorer = table, Scorer(table, Scorecard())
        self.block(760, 400, team="blue", role=Role(protected=True))
        self.round = Round(table, plan, 1, **more)

    def play(self, count):
        events = []
        for _ in range(count):
            events += (new := self.run(1))
            self.round.update(self.world, new, self.scorer)
        return events + self.world.take_events()


def test_a_wave_that_is_cleared_early_pays_for_the_seconds_saved_and_the_last_is_announced(table):
    stage = Staged(table)
    stage.play(OPENING + 150)
    status = stage.round.status(Status())
    assert (status.waves, status.wave_progress, status.act, status.stragglers) == ((1, 2), 0.25, 0, 0)
    del stage.world.units[1:], stage.world.arrivals[:]
    events = stage.play(1)
    assert [each.points for each in only(Scored, events)] == [round((450 - HASTE) / 60 * 20) * 5]
    assert only(Announced, events) == [Announced("FINAL ASSAULT")]


def test_the_last_few_are_ringed_counted_down_and_blown_up_from_the_left(table):
    stage = Staged(table, only=[1])
    stage.play(OPENING + 150)
    del stage.world.units[1:], stage.world.arrivals[:]
    right, left = stage.block(1200, 100), stage.block(200, 100)
    stage.play(30)
    status = stage.round.status(Status())
    assert status.stragglers == 2
    assert [(each.radius, each.progress) for each in status.markers] == [(25 + STRAGGLER_RING, approx(0.75))] * 2
    assert not only(Destroyed, stage.play(90)) and not stage.world.ceasefire
    assert [each.unit for each in only(Destroyed, stage.play(ROUT_BEAT + 1))] == [left.id]
    assert [each.unit for each in only(Destroyed, stage.play(ROUT_BEAT))] == [right.id]
    assert stage.round.cleared and stage.world.ceasefire and not stage.round.status(Status()).markers


def test_pairs_double_the_plated_enemies_and_put_them_on_both_sides(table):
    content = replace(table, twists={"pairs": replace(TWIST, pairs=True)})
    plans = PLAN, replace(PLAN, twist="pairs")
    plain, paired = (roster(content, plan) for plan in plans)
    assert paired == {name: count * (1 if content.units[name].fodder else 2) for name, count in plain.items()} != plain
    groups = [group for wave in script_of(content, plans[1]) for group in wave.groups]
    assert {group.formation for group in groups if not content.units[group.unit].fodder} == {"pincer"}


@mark.parametrize(("kind", "count", "seconds"), [(HULL, 1, 2), (HULL, 3, 0), (MOTE, 5, 2), (MOTE, 4, None)])
def test_only_a_handful_of_fodder_is_routed_with_no_countdown(table, kind, count, seconds):
    stage = Staged(table, only=[1])
    stage.play(OPENING + 150)
    del stage.world.units[1:], stage.world.arrivals[:]
    for number in range(count):
        stage.block(100 + 90 * number, 100, name=kind.name, fodder=kind.fodder)
    stage.play(2)
    assert (stage.round.status(Status()).stragglers, stage.world.ceasefire) == (seconds or 0, seconds is None)


@mark.parametrize(("bursts", "shot", "pays"), [(8, False, True), (9, False, False), (9, True, True)])
def test_a_wave_that_half_burst_by_itself_pays_no_bonus(table, bursts, shot, pays):
    stage = Staged(table)  # Half the wave's threat lies between that of eight motes and of nine.
    stage.play(OPENING + 150)
    del stage.world.units[1:], stage.world.arrivals[:]
    blow = Struck(1, "red", 2, "gun", "front", 1, 1, (0, 0), (1, 0), (0, 0), 0, 1) if shot else None
    others = [Destroyed(9, "red", "block", (0, 0), None), Destroyed(9, "blue", "mote", (0, 0), None)]
    stage.round.update(stage.world, [Destroyed(9, "red", "mote", (0, 0), blow)] * bursts + others, stage.scorer)
    assert (stage.round.status(Status()).waves, stage.scorer.record.score > 0) == ((2, 2), pays)
