import math
from random import Random

import pytest
from pytest import approx

from game.collision import Box, boxes_overlap
from game.collision.contact import push_out
from game.sim.command import Command
from game.sim.events import Dashed, Struck
from game.sim.motion.contacts import SLOP, leave_walls
from game.sim.step import step
from game.sim.walls import turn_walls
from tests.scenario import Scene, only, wall


def distance_flown(heading, ticks=40, **controls):
    scene = Scene()
    player = scene.player(760, 390, heading)
    scene.run(ticks, player, **controls)
    return math.dist(player.box.center, (760, 390))


@pytest.mark.parametrize("heading", [45, 90, 180, 270])
def test_every_direction_is_as_fast_as_flying_right(heading):
    assert distance_flown(heading, thrust=1) == approx(distance_flown(0, thrust=1))


def test_sliding_is_weaker_than_thrust_and_the_same_each_way():
    assert distance_flown(0, slide=1) == approx(distance_flown(0, slide=-1))
    assert distance_flown(0, slide=1) == approx(0.65 * distance_flown(0, thrust=1))


def test_crossing_the_arena_takes_about_three_seconds():
    scene = Scene()
    player = scene.player(30, 390)
    scene.run(190, player, thrust=1)
    assert 1400 < player.box.center[0] < 1490


def test_a_tap_turns_finely_a_hold_reaches_the_full_rate_and_release_stops():
    scene = Scene()
    player = scene.player(760, 390)
    scene.run(5, player, turn=1)
    assert math.degrees(player.box.angle) == approx(3, abs=0.3)
    scene.run(12, player, turn=1)
    before = player.box.angle
    scene.run(1, player, turn=1)
    scene.run(9)
    assert math.degrees(player.box.angle - before) == approx(300 / 60)


def test_braking_stops_a_drone_in_a_fifth_of_a_second():
    scene = Scene()
    player = scene.player(100, 390)
    scene.run(90, player, thrust=1)
    scene.run(9, player, thrust=-1)
    assert -60 < player.vx <= 0


@pytest.mark.parametrize(
    ("held", "direction"),
    [({}, 0), ({"thrust": -0.0}, 0), ({"slide": 1}, 90), ({"thrust": -1}, 180), ({"thrust": 1, "slide": -1}, -45)],
)
def test_a_dash_follows_the_held_keys_keeps_the_heading_and_cools_down(held, direction):
    scene = Scene()
    player = scene.player(760, 390)
    (dash,) = only(Dashed, scene.run(90, player, dash=True, **held))
    assert (math.degrees(dash.angle), player.box.angle) == (approx(direction), 0)


def test_a_dashing_drone_does_not_hit_itself():
    scene = Scene()
    player = scene.player(300, 390)
    events = scene.run(1, player, fire=True, dash=True) + scene.run(9)
    assert scene.world.shots[0].x < player.box.center[0] + 24
    assert only(Struck, events) == []


@pytest.mark.parametrize("heading", [0, 30, 90, 180])
@pytest.mark.parametrize("start", range(440, 464, 6))
def test_the_smallest_fastest_hull_cannot_dash_through_the_thinnest_wall(heading, start):
    scene = Scene(wall(500, 390, 1, 780))
    player = scene.player(start, 390, heading, "interceptor", ["compact"])
    scene.run(30, player, dash=True, thrust=math.cos(math.radians(heading)), slide=-math.sin(math.radians(heading)))
    assert player.box.center[0] < 500


def test_a_gap_too_narrow_to_turn_in_can_still_be_flown_along():
    scene = Scene(wall(760, 360, 1200, 20), wall(760, 422, 1200, 20))
    player = scene.player(400, 391)
    scene.run(60, player, thrust=1, turn=1)
    assert player.box.center[0] > 700


def test_units_bounce_off_one_another():
    scene = Scene()
    a, b = scene.player(600, 390), scene.unit(800, 390, 180)
    a.vx, b.vx = 500, -500
    scene.run(20)
    assert a.vx < 0 < b.vx
    assert not boxes_overlap(a.box, b.box)


def test_units_put_in_one_place_come_apart():
    scene = Scene()
    a, b = scene.unit(600, 390), scene.unit(600, 390)
    scene.run(2)
    assert (push_out(a.box, b.box) or (0, 0, 0))[2] < 1e-6


@pytest.mark.parametrize("seed", range(3))
def test_a_turning_bar_and_a_crowd_never_push_a_unit_into_or_through_a_wall(seed):
    box_in = [wall(600, 390, 2, 330), wall(920, 390, 2, 330), wall(760, 230, 330, 2), wall(760, 550, 330, 2)]
    scene, rng = Scene(*box_in, wall(760, 390, 290, 20, spin=90)), Random(seed)
    units = [scene.unit(660 + 66 * i, y, hull=hull) for i in range(4) for y, hull in ((290, "bulwark"), (490, "gnat"))]
    for tick in range(360):
        if tick % 20 == 0:
            commands = {u.id: Command(*(rng.uniform(-1, 1) for _ in range(3)), dash=True) for u in units}
        step(scene.world, commands)
        for unit in units:
            assert boxes_overlap(unit.box, Box((760, 390), (140, 140)))
            for fixed in scene.world.walls[:4]:
                assert (push_out(unit.box, fixed.box) or (0, 0, 0))[2] <= SLOP


def test_a_bar_that_pins_a_unit_turns_back():
    scene = Scene(wall(760, 390, 400, 20, spin=30), wall(900, 470, 200, 20), wall(950, 440, 20, 40))
    pinned = scene.unit(900, 435)
    scene.run(90)
    assert scene.world.walls[0].spin < 0
    assert pinned.box.center[1] < 460


def test_leaving_walls_only_names_the_bar_that_pins_a_unit_so_that_a_guess_cannot_turn_it():
    scene = Scene(wall(760, 390, 400, 20, spin=30), wall(900, 435, 200, 20), wall(950, 410, 20, 40))
    pinned, bar = scene.unit(900, 410), scene.world.walls[0]
    turn_walls(scene.world)
    assert bar in leave_walls(scene.world, pinned)
    assert bar.spin > 0
