"""The aim line's word on a stall, and the controls that fire by themselves and so go by it."""

import pytest

from game.pilots.controller import AutoFire, TickContext
from game.pilots.dispatch import Person
from game.sim.command import Command, Sticks
from game.sim.events import Struck, Woke
from game.view.forecast import aim_lines
from tests.scenario import Scene, only


def fly(scene, player, given, ticks):
    person, context = Person(given), TickContext(scene.world, None, 0, 1)
    return [event for _ in range(ticks) for event in scene.step(person.fly(context, [player]))]


@pytest.mark.parametrize("hull", ["fighter", "bulwark"])
@pytest.mark.parametrize("aside", [0, 45])
@pytest.mark.parametrize("stall", [5, 100])
@pytest.mark.parametrize("angle", [0, 90, 180])
def test_the_aim_line_foretells_an_opening_and_a_waking(hull, aside, stall, angle):
    scene = Scene()
    player, scout = scene.player(300, 400, hull=hull), scene.unit(600, 400 + aside, angle, "scout")
    scout.status.stall = stall
    aim = aim_lines(scene.world, player)[0]
    events = scene.run(1, player, fire=True) + scene.run(40)
    assert aim.wakes == bool(only(Woke, events))
    assert aim.opening == (aim.on_target and any(hit.opening for hit in only(Struck, events)))


@pytest.mark.parametrize(
    ("given", "wakes"),
    [
        (AutoFire(Command()), False),
        (Sticks(aim=(1, 0)), False),
        (AutoFire(Command(fire=True)), True),
        (Sticks(aim=(1, 0), fire=True), True),
    ],
)
def test_only_the_fire_key_wakes_an_enemy_even_with_shots_that_are_fired_just_before_it_stalls(given, wakes):
    scene = Scene()
    player, scout = scene.player(200, 400), scene.unit(700, 400, 135, "scout")
    scene.run(1, scout, fire=True)
    events = fly(scene, player, given, scout.guns[0].left + 60)
    assert only(Struck, events)
    assert (bool(only(Woke, events)), scout.status.stall == 0) == (wakes, wakes)


@pytest.mark.parametrize("given", [AutoFire(Command()), Sticks(aim=(1, 0))])
def test_firing_by_itself_takes_an_opening(given):
    scene = Scene()
    player, scout = scene.player(300, 400), scene.unit(500, 400, 0, "scout")
    scout.status.stall = 100
    assert only(Struck, fly(scene, player, given, 30))[0].opening
