import math

import pytest

from game.content.specs import ArenaSpec, SpawnSpec
from game.sim.arena_faults import arena_faults
from game.sim.events import Incoming, Spawned
from game.sim.spawning.arrivals import announce
from game.sim.spawning.units import blueprint_of
from tests.scenario import Scene, only, shipped, wall

SEALED_ROOM = (wall(1000, 390, 20, 780),)


def scout():
    return blueprint_of(shipped().units["scout"], "red", "idle")


def test_a_marker_comes_over_a_second_before_the_unit():
    scene = Scene()
    announce(scene.world, scout())
    assert [type(event) for event in scene.run(60)] == [Incoming]
    assert [type(event) for event in scene.run(20)] == [Spawned]


def test_nothing_spawns_on_a_player_and_the_unit_still_comes():
    scene = Scene()
    announce(scene.world, scout(), (500, 400))
    scene.player(500, 400)
    (_, arrived) = only(Spawned, scene.run(200))
    assert math.dist(arrived.point, (500, 400)) > 400


def test_no_enemy_is_placed_where_it_cannot_be_reached():
    scene = Scene(*SEALED_ROOM)
    assert max(announce(scene.world, scout()).point[0] for _ in range(60)) < 1000


def test_a_boss_arrives_only_where_it_can_fly_to_the_players():
    scene = Scene(wall(760, 350, 20, 700))  # A drone fits through the gap, and the Warden does not.
    boss = blueprint_of(shipped().units["warden"], "red", "idle")
    assert max(announce(scene.world, boss).point[0] for _ in range(8)) < 760


def test_a_carrier_keeps_to_its_limit_and_its_gnats_are_worth_nothing():
    scene = Scene()
    scene.run(900, scene.unit(760, 390, hull="carrier"), fire=True)
    assert [unit.blueprint.bounty for unit in scene.world.units[1:]] == [0] * 4


def test_a_mender_repairs_an_ally_but_no_boss():
    scene = Scene()
    scene.unit(760, 390, hull="mender")
    ally, boss = scene.unit(860, 390), scene.unit(560, 390, hull="warden")
    ally.core, boss.core = 1, 500
    scene.run(120)
    assert (ally.core, boss.core) == (30, 500)


@pytest.mark.parametrize(
    ("red", "cause"),
    [((1000, 390), "inside a wall"), ((975, 390), "15 from a wall"), ((1300, 390), "cannot be reached")],
)
def test_a_bad_spawn_is_named_with_its_cause(red, cause):
    arena = ArenaSpec(blue=(SpawnSpec(at=(100, 100)),), red=(SpawnSpec(at=red),), walls=SEALED_ROOM)
    ((key, message, _),) = arena_faults(arena)
    assert key == "red[0]"
    assert cause in message


def test_a_spawn_in_the_path_of_a_turning_wall_is_named():
    bar = wall(760, 390, 1500, 20, spin=10, angle=90)
    arena = ArenaSpec(blue=(SpawnSpec(at=(100, 390)),), red=(SpawnSpec(at=(1480, 40)),), walls=(bar,))
    assert arena_faults(arena) == [("blue[0]", "(100, 390) is in the path of a turning wall", (100, 390))]
