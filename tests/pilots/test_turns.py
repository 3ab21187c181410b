import math

import pytest

from game.content.specs.orders import Order
from game.pilots.turns import planner
from game.pilots.turns.flying import TURN_TICKS, commands_for
from game.pilots.turns.orders import actions_of, carrying_on, next_target, toward
from game.sim.events import Dashed, Fired, Struck
from game.sim.step import step
from game.sim.vectors import bearing, wrap
from tests.modes.tactics.battles import play_turn
from tests.scenario import Scene, match_of, only, shipped


def turn(scene, orders):
    return [event for _ in range(TURN_TICKS) for event in step(scene.world, commands_for(scene.world, orders))]


def plan(scene, standing, *squad):
    orders = carrying_on(scene.world, standing)
    tries = shipped().pilots["ace"].tries
    return planner.Planner.begin(scene.world, orders, [unit.id for unit in squad], tries, "").orders()


@pytest.mark.parametrize("facing", [None, 0])
@pytest.mark.parametrize("point", [(900, 390), (700, 200), (560, 500)])
def test_an_order_toward_a_point_ends_near_it(point, facing):
    scene = Scene()
    unit = scene.player(700, 390)
    turn(scene, {unit.id: toward(unit, Order(facing=facing), point)})
    assert math.dist(unit.box.center, point) < 70


def test_a_bend_changes_the_way_and_carrying_on_continues_the_curve():
    scene = Scene()
    unit = scene.player(300, 390)
    order = Order(pace=4, bend=2)
    turn(scene, {unit.id: order})
    assert unit.vy > 100
    assert carrying_on(scene.world, {unit.id: order})[unit.id].course == 120


def test_a_dash_follows_the_course_and_is_not_offered_again_until_it_is_ready():
    scene = Scene()
    unit = scene.player(700, 300)
    events = turn(scene, {unit.id: Order(course=135, facing=0, action="dash")})
    assert [round(math.degrees(dash.angle)) for dash in only(Dashed, events)] == [135]
    assert actions_of(unit) == ("hold", "fire")


def test_a_set_facing_opens_fire_only_once_the_hull_has_come_round():
    scene = Scene()
    shots = only(Fired, turn(scene, {scene.player(700, 390).id: Order(facing=90)}))
    assert {round(math.degrees(shot.angle)) for shot in shots} == {90}


def test_a_laser_order_spends_one_charge():
    scene = Scene()
    unit = scene.player(700, 390)
    unit.laser.charges = 3
    turn(scene, {unit.id: Order(action="laser")})
    assert unit.laser.charges == 2


def test_targets_come_nearest_first_and_then_none():
    scene = Scene()
    unit, far, near = scene.player(200, 390), scene.unit(900, 390), scene.unit(500, 390)
    orders = [Order()]
    for _ in range(3):
        orders.append(next_target(scene.world, unit, orders[-1]))
    assert [order.target for order in orders[1:]] == [near.id, far.id, 0]


def test_the_ais_orders_depend_neither_on_the_players_nor_on_when_it_thought():
    def reply(order, slices):
        match = match_of("tactics", "fighter:p1", "fighter:veteran", "open", seed=3)
        play_turn(match)
        for _ in range(slices):
            match.mode.think()
        play_turn(match, {1: order})
        return match.mode.turns[-1][2]

    assert reply(Order(course=270, pace=4), 0) == reply(Order(course=90, pace=4, target=2), 20) == reply(Order(), 999)


def test_a_copy_made_in_the_middle_of_a_try_thinks_on_by_itself_to_the_same_orders():
    match = match_of("tactics", "fighter:p1", "fighter:rookie", "open", seed=3)
    before = match.digest()
    for _ in range(15):
        assert not match.mode.think()
    copy = match.copy()
    assert copy.digest() == before
    play_turn(match)
    assert not copy.mode.think()
    play_turn(copy)
    assert copy.mode.turns == match.mode.turns


@pytest.mark.parametrize("tries", [2, 9, 20])
def test_effort_is_counted_in_tries(tries, monkeypatch):
    scene, steps = Scene(), []
    scene.player(300, 390)
    unit = scene.unit(900, 390)
    monkeypatch.setattr(planner, "step", lambda *_: steps.append(1) or [])
    planner.Planner.begin(scene.world, carrying_on(scene.world, {}), [unit.id], tries, "").orders()
    assert len(steps) == tries * TURN_TICKS


def test_an_ace_leaves_a_gunships_front_and_strikes_another_plate():
    scene = Scene()
    gunship, ace = scene.player(600, 390, hull="gunship"), scene.unit(900, 390, 180)
    orders, events = {gunship.id: Order(target=ace.id)}, []
    for _ in range(2):
        events += turn(scene, orders | plan(scene, orders, ace))
        assert abs(wrap(bearing(gunship.box.center, ace.box.center) - gunship.box.angle)) > math.radians(20)
    hits = only(Struck, events)
    assert not any(hit.beam and hit.target == ace.id for hit in hits)
    assert any(hit.target == gunship.id and hit.side != "front" for hit in hits)


def test_an_ace_trades_fire_while_its_front_plate_lasts_and_keeps_a_stripped_one_from_harm():
    def duel(front_plate):
        scene = Scene()
        enemy, ace = scene.player(600, 390), scene.unit(900, 390, 180)
        ace.plates[0], ace.since_hit = front_plate, 0
        orders = {enemy.id: Order(target=ace.id)}
        hits = only(Struck, turn(scene, orders | plan(scene, orders, ace)))
        assert ace.core == ace.full_core
        return sum(hit.damage for hit in hits if hit.target == enemy.id)

    assert duel(front_plate=50) > duel(front_plate=0)
