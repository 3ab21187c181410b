from tests.plain import PlainScene


def test_the_roster_is_kept_until_a_unit_comes_or_goes():
    scene = PlainScene()
    world, blue = scene.world, scene.block(100, 100, team="blue")
    first = world.roster()
    assert world.roster() is first
    assert first.enemies == {"blue": [], "red": [blue]}
    red = scene.block(500, 100, team="red")
    assert (world.roster().enemies["blue"], world.roster().piloted) == ([red], [blue, red])
    world.units.remove(blue)
    assert (world.roster().enemies["red"], world.roster().solid) == ([], [red])
