"""The draft trusts an upgrade's `geometric` flag, so each flag is checked against what the upgrade does."""

from functools import cache

import pytest

from game.sim.events import Struck
from tests.scenario import Scene, only, shipped, wall


def shoot_into_a_crowd(upgrades):
    scene = Scene()
    for x, y in ((400, 400), (500, 400), (450, 424)):
        scene.unit(x, y, hull="gnat")
    return scene, scene.player(300, 400, upgrades=upgrades), {"fire": True}


def shoot_at_a_wall(upgrades, heading):
    scene = Scene(wall(500, 450, 600, 20))
    scene.unit(600, 250, hull="gnat")
    return scene, scene.player(300, 400, heading, upgrades=upgrades), {"fire": True}


def laser_between_enemies(upgrades):
    scene = Scene()
    scene.unit(600, 424, hull="gnat")
    scene.unit(300, 200, hull="gnat")
    player = scene.player(300, 400, upgrades=upgrades)
    player.charges = 1
    return scene, player, {"laser": True}


def dash_into_an_enemy(upgrades):
    scene = Scene()
    scene.unit(420, 400, hull="scout")
    return scene, scene.player(300, 400, upgrades=upgrades), {"dash": True}


def come_under_fire(upgrades):
    scene = Scene()
    scene.shot(400, 400, 180, team="red")
    scene.shot(290, 378, 30, team="red")
    return scene, scene.player(300, 400, upgrades=upgrades), {}


@cache
def geometry_with(*upgrades):
    """Where shots and hulls go, and what is hit where, in drills of one press each. Amounts are left out."""
    drills = (shoot_into_a_crowd, laser_between_enemies, dash_into_an_enemy, come_under_fire)
    setups = [drill(upgrades) for drill in drills] + [shoot_at_a_wall(upgrades, heading) for heading in (20, 45)]
    seen = []
    for scene, player, controls in setups:
        events = scene.run(1, player, **controls) + scene.run(17)
        seen.append({(hit.target, hit.side, hit.point) for hit in only(Struck, events)})
        seen.append([(shot.x, shot.y) for shot in scene.world.shots])
        seen.append((player.box, len(scene.world.arrivals)))
    return seen


@pytest.mark.parametrize("name", shipped().upgrades)
def test_an_upgrade_is_called_geometric_only_if_it_changes_where_things_go(name):
    assert (geometry_with(name) != geometry_with()) == shipped().upgrades[name].geometric


def test_two_thirds_of_at_least_18_upgrades_change_where_things_go(content):
    changing = [name for name in content.upgrades if geometry_with(name) != geometry_with()]
    assert len(content.upgrades) >= 18
    assert len(changing) >= 2 / 3 * len(content.upgrades)
