"""What is worked out once for a set of walls must agree with the walls as they stand."""

from random import Random

from pytest import mark

from game.collision.segments import first_box_hit
from game.sim.combat.beams import obstacles_of
from game.sim.vectors import ahead
from game.sim.walls import first_wall, moving_walls, new_world, remove_broken_cover, turn_walls
from tests.scenario import Scene, shipped, wall


@mark.parametrize("arena", ["clockwork", "pit", "pillars"])
def test_a_short_line_meets_the_wall_that_the_exact_test_finds(arena):
    chance, hits = Random(1), 0
    world = new_world(shipped(), shipped().arenas[arena], chance)
    for _ in range(2000):
        turn_walls(world)
        start = chance.uniform(-20, 1540), chance.uniform(-20, 800)
        end = ahead(start, chance.uniform(-4, 4), chance.uniform(0, 60))
        exact = first_box_hit(start, end, [each.box for each in world.walls])
        assert first_wall(world, start, end) == (exact and (world.walls[exact[0]], exact[1]))
        hits += exact is not None
    assert hits > 100


def test_the_walls_behind_broken_cover_keep_their_ways():
    world = Scene(wall(300, 200, 80, 20, kind="cover"), wall(800, 400, 200, 20, kind="mirror", spin=40)).world
    cover, bar = world.walls[:2]
    cover.strength = 0
    remove_broken_cover(world)
    turn_walls(world)
    assert first_wall(world, (300, 100), (300, 300)) is None
    assert list(moving_walls(world)) == [bar]
    assert list(obstacles_of(world).boxes) == [each.box for each in world.walls]
    assert [world.walls[index] for index in world.layout.reflecting] == [bar]
