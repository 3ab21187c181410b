"""A mod's watchers come for a hull that keeps to one place, and trouble nobody else."""

import math

import pytest
from msgspec.structs import replace

from game.collision.shapes import moved
from game.content.constants import ticks
from game.content.specs.rounds import ParkingSpec
from game.modes.placing import enemies_left
from game.modes.rounds.parking import GRACE, ParkingWatch
from game.modes.scoring import advice_on
from game.modes.setup import Seat, Setup
from game.play.match import Match
from game.sim.command import Command
from game.sim.events import Announced, Spawned, Struck
from game.sim.spawning.arrivals import MARKER_TIME
from game.sim.world import Goal
from tests.pilots.ai.flying import fly
from tests.scenario import Scene, only, play, shipped, wall

SPEC = ParkingSpec()


def watched(scene, seconds, each_tick=lambda: None):
    scene.world.tick += GRACE
    watch, events = ParkingWatch(SPEC, ()), []
    for _ in range(ticks(seconds)):
        each_tick()
        watch.update(scene.world)
        events += scene.run(1)
    return events


def watchers(events):
    return [each for each in only(Spawned, events) if each.hull == SPEC.unit]


def test_a_still_hull_is_told_once_and_sent_watchers_from_behind():
    scene = Scene()
    scene.player(760, 390)
    events = watched(scene, SPEC.after + SPEC.every + 1.5)
    assert [each.point[0] < 600 for each in watchers(events)] == [True, True]
    assert [each.title for each in only(Announced, events)] == ["MOVE ON"]


def test_none_comes_early():
    scene = Scene()
    scene.player(760, 390)
    watched(scene, SPEC.after - 0.1)
    assert not scene.world.arrivals


def test_reading_the_opening_hint_does_not_count():
    scene = Scene()
    scene.player(760, 390)
    scene.world.tick = -GRACE  # So that the watch begins at the round's first tick.
    assert not watchers(watched(scene, SPEC.after + 2.5))


def test_a_watcher_lands_where_it_can_see_the_hull():
    scene = Scene(wall(660, 390, 20, 600))
    scene.player(760, 390)
    assert [each.point[0] > 660 for each in watchers(watched(scene, SPEC.after + 1.5))] == [True]


def test_none_comes_for_a_hull_that_circles():
    scene = Scene()
    hull = scene.player(760, 390)

    def circle():
        turn = scene.world.tick / 60
        hull.box = moved(hull.box, (760 + 90 * math.cos(turn), 390 + 90 * math.sin(turn)), 0)

    assert not watchers(watched(scene, 12, circle))


@pytest.mark.parametrize("excuse", ["zone", "shield", "bait"])
def test_none_comes_while_the_round_asks_for_patience(excuse):
    scene = Scene()
    scene.player(400, 390)
    if excuse == "zone":
        scene.world.goal = Goal((400, 390), 170)
    elif excuse == "shield":
        boss = scene.unit(1200, 390, hull="warden")
        scene.run(1)
        boss.status.shield = 10**6
    else:
        scene.unit(1200, 390, hull="sovereign")
    assert not watchers(watched(scene, SPEC.after + 5))


def test_two_still_partners_get_watchers_with_room_between_them():
    scene = Scene()
    scene.player(760, 370), scene.player(760, 410)
    first, second = watchers(watched(scene, SPEC.after + 1.5))
    assert math.dist(first.point, second.point) > shipped().units[SPEC.unit].length * math.sqrt(2)


def test_no_round_waits_for_a_watcher_and_no_mine_is_spent_on_one():
    scene = Scene()
    hull = scene.player(760, 390, cards=("dash_mine",))
    scene.run(1, hull, dash=True)
    scene.unit(720, 390, hull=SPEC.unit)
    scene.run(60)
    assert (len(scene.world.devices), enemies_left(scene.world)) == (1, [])


def test_a_watcher_goes_with_its_boss_s_killing_blow():
    scene = Scene()
    scene.player(400, 390)
    boss = scene.unit(1200, 390, hull="warden")
    (watcher,) = watchers(watched(scene, boss.spec.boss_fight.entrance + SPEC.after + 1.5))
    boss.core = 0
    scene.run(2)
    assert scene.world.unit(watcher.unit) is None


def round_with(parking, number, pilots=("p1",), **more):
    content = replace(shipped(), pace=replace(shipped().pace, parking=parking))
    blue = tuple(Seat("fighter", pilot) for pilot in pilots)
    return Match(content, Setup(mode="tournament", blue=blue, seed=2, first_round=number, until=number, **more))


def parked(number, seconds, cards=(), parking=SPEC):
    match = round_with(parking, number, cards=cards)
    events = []
    while not match.outcome and match.ticks < ticks(seconds):
        events += match.tick({1: Command(thrust=-1, fire=True, laser=True)})
    return match, events


def test_a_wall_of_mirrors_in_a_corner_does_not_win_a_round_even_with_no_watchers():
    match, _ = parked(6, 120, ("mirror", "slope", "aegis", "riposte", "thorns"), parking=None)
    assert match.outcome.winner == "red"


def test_a_death_by_a_watcher_is_explained():
    match, events = parked(SPEC.from_round, 15)
    burn = next(hit for hit in only(Struck, events) if hit.weapon == "watcher_laser")
    assert "keeps to one place" in advice_on(match.world, burn, shipped().units[SPEC.unit], charges=1)


def test_the_first_rounds_have_no_watch():
    assert not watchers(parked(SPEC.from_round - 1, 10)[1])


def test_a_watcher_lands_where_its_line_misses_the_partner():
    scene = Scene()
    hull, partner = scene.player(760, 390), scene.player(1000, 390)
    ParkingWatch(SPEC, ())._send(scene.world, hull)
    assert abs(math.sin(scene.world.arrivals[0].angle)) * 240 > partner.radius + 12


def test_a_watcher_keeps_to_its_hull_when_the_partner_comes_nearer():
    scene = Scene()
    hull = scene.player(760, 390)
    ParkingWatch(SPEC, ())._send(scene.world, hull)
    scene.run(MARKER_TIME)
    watcher = scene.world.units[-1]
    scene.player(watcher.box.center[0], watcher.box.center[1] + 120)
    assert {hit.target for hit in only(Struck, fly(scene, watcher, "veteran", 160))} == {hull.id}


@pytest.mark.parametrize("landed", [False, True])
def test_a_watcher_goes_when_its_hull_falls(landed):
    match = round_with(SPEC, SPEC.from_round, ("p1", "p2"))
    world, hulls = match.world, match.world.blue_hulls()

    def sent_after(hull, among):
        return [each for each in among if each.blueprint.prey == hull.id]

    for hull in hulls:
        hull.status.shield = 10**6
    play(
        match,
        until=lambda _: all(sent_after(each, world.units if landed else world.arrivals) for each in hulls),
        limit=1500,
    )
    hulls[0].core = 0
    play(match, limit=2)
    assert [bool(sent_after(hull, world.units + world.arrivals)) for hull in hulls] == [False, True]
