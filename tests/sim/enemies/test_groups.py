"""Groups arrive whole, in their shape, and clear of walls and players."""

import math
from itertools import combinations
from random import Random
from typing import get_args

import pytest
from pytest import approx

from game.content.specs.units import Formation
from game.sim.border import inset_of, lap_of
from game.sim.spawning.arrivals import arrival_radius
from game.sim.spawning.groups import CLEAR_OF_PLAYERS, TAIL_ROOM, send_group
from game.sim.spawning.units import blueprint_of, spawn
from game.sim.vectors import bearing, wrap
from game.sim.walls import new_world
from tests.scenario import Scene, shipped


@pytest.mark.parametrize("arena", shipped().arenas)
def test_every_formation_comes_whole_and_clear_in_every_arena(arena):
    world = new_world(shipped(), shipped().arenas[arena], Random(1))
    start = world.arena.blue[0].at
    spawn(world, blueprint_of(shipped().units["fighter"], "blue", "idle"), start, 0)
    for formation in get_args(Formation):
        for kind, count in (("dart", 10), ("pavise", 3)):
            world.arrivals.clear()
            group = send_group(world, kind, count, "rookie", formation=formation)
            radius = arrival_radius(group[0].blueprint)
            assert len(group) == count
            assert min(math.dist(each.point, start) for each in group) > CLEAR_OF_PLAYERS - 15
            assert min(world.floor.room(each.point, whole_sweep=False) for each in group) > radius - 15
            assert min(math.dist(a.point, b.point) for a, b in combinations(group, 2)) > radius, formation


@pytest.mark.parametrize("formation", ["column", "pincer"])
def test_a_column_and_a_pincer_lie_on_one_line_with_the_player(formation):
    scene = Scene()
    scene.player(760, 390)
    group = send_group(scene.world, "dart", 8, "rookie", formation=formation)
    for each in group:
        assert wrap(bearing(each.point, (760, 390)) - each.angle) == approx(0, abs=1e-6)
        assert math.sin(each.angle - group[0].angle) == approx(0, abs=1e-6)
    assert len({round(math.cos(each.angle - group[0].angle)) for each in group}) == (2 if formation == "pincer" else 1)


@pytest.mark.parametrize("way", [1, -1])
def test_a_stream_is_sent_against_the_players_lap(way):
    scene = Scene()
    scene.player(760, 60).vx = 400 * way
    group = send_group(scene.world, "skimmer", 8, "rookie")
    assert {lap_of(each.point, each.angle) for each in group} == {-way}
    assert max(inset_of((), each.point) for each in group) < 60


def test_a_turret_is_never_set_with_its_back_to_a_wall():
    scene = Scene()
    scene.player(760, 390)
    group = send_group(scene.world, "turret", 12, "rookie")
    assert min(inset_of((), each.point) for each in group) > TAIL_ROOM - 15
