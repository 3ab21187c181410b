"""A card's percentage is exact, and what happens on each dash happens once for each."""

import pytest
from msgspec.structs import replace
from pytest import approx

from game.collision.shapes import moved
from game.modes.placing import drop_supplies
from game.sim.events import Dashed, Fired, Flared
from game.sim.rates import next_wait
from game.sim.spawning.pickups import drop
from tests.scenario import Scene, only, wall


def on_the_spot(scene, player, ticks, **controls):
    events = []
    for _ in range(ticks):
        events += scene.run(1, player, **controls)
        player.box = moved(player.box, (760, 390), 0)
        scene.world.shots.clear()
    return events


@pytest.mark.parametrize("level", range(4))
@pytest.mark.parametrize(("hull", "overdrive"), [("fighter", 0), ("interceptor", 0), ("interceptor", 10_000)])
def test_each_rapid_loader_adds_a_quarter(content, hull, overdrive, level):
    scene = Scene()
    player = scene.player(760, 390, 0, hull, ["fire_rate"] * level)
    player.status.overdrive = overdrive
    rate = (1 + level / 4) * (content.rules.pickups.overdrive_fire_rate if overdrive else 1)
    fired = only(Fired, on_the_spot(scene, player, 360, fire=True))
    assert len(fired) == approx(6 * rate / player.guns[0].weapon.cooldown, abs=1)


@pytest.mark.parametrize("level", [1, 2])
def test_each_afterburner_adds_three_fifths(level):
    scene = Scene()
    player = scene.player(760, 390, 0, "interceptor", ["dash_rate"] * level)
    times = [tick for tick in range(600) if only(Dashed, on_the_spot(scene, player, 1, dash=True))]
    period = 60 * player.spec.dash.cooldown / (1 + 0.6 * level)
    assert times == [approx(number * period, abs=0.51) for number in range(len(times))]
    assert len(times) > 10


def test_a_wait_shorter_than_a_tick_builds_up_no_debt():
    assert next_wait(0, 0.0) == (1, 0.0)


def test_supplies_keep_to_their_rate(content):
    world = Scene().world
    pickups = replace(content.rules.pickups, first_drop=0.5, drop_every=1.005)
    world.content = replace(content, rules=replace(content.rules, pickups=pickups))
    drops = []
    for world.tick in range(700):
        drop_supplies(world, ["laser"])
        drops += [world.tick] * len(world.pickups)
        world.pickups.clear()
    assert drops == [approx(30 + 60.3 * number, abs=0.51) for number in range(12)]


@pytest.mark.parametrize("card", ["dash_burst", "dash_mine"])
@pytest.mark.parametrize("obstacle", ["wall ahead", "wall behind", "enemy"])
def test_a_dash_has_its_effect_whatever_is_in_the_way(card, obstacle):
    scene = Scene(
        *{"wall ahead": [wall(444, 390, 20, 300)], "wall behind": [wall(365, 390, 20, 300)]}.get(obstacle, [])
    )
    player = scene.player(400, 390, cards=["ram", card])
    if obstacle == "enemy":
        scene.unit(480, 390, 180, "gunship")
    events = scene.run(1, player, dash=True) + scene.run(20)
    assert only((Fired, Flared), events)
    assert scene.tally[card].times == 1


@pytest.mark.parametrize("card", ["dash_burst", "dash_mine"])
@pytest.mark.parametrize(("hull", "cards"), [("interceptor", ["dash_rate"] * 2), ("bulwark", ["fire_rate"] * 3)])
def test_quick_dashes_and_quick_guns_still_give_one_effect_a_dash(card, hull, cards):
    scene = Scene()
    player = scene.player(760, 390, 0, hull, [card, *cards])
    player.status.overdrive = 10_000
    events = on_the_spot(scene, player, 600, dash=True) + scene.run(1)
    assert len(only((Fired, Flared), events)) == len(only(Dashed, events)) > 5


def test_one_mine_too_many_replaces_the_oldest(content):
    scene, limit = Scene(), content.devices["mine"].limit
    player = scene.player(760, 390, cards=["dash_mine", "dash_rate", "dash_rate"])
    laid = len(only(Dashed, on_the_spot(scene, player, 400, dash=True) + scene.run(1)))
    assert laid > limit
    assert [mine.id for mine in scene.world.devices] == list(range(laid - limit + 1, laid + 1))


def test_a_pickup_never_takes_anything_away():
    scene = Scene()
    player = scene.player(400, 400)
    player.laser.charges, player.status.shield = 50, 5000
    drop(scene.world, "laser", (400, 400))
    drop(scene.world, "shield", (400, 400))
    scene.run(1)
    assert (scene.world.pickups, player.laser.charges, player.status.shield) == ([], 50, 4999)
