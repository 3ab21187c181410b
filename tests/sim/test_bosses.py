from game.sim.events import PhaseChanged, Spawned, Struck
from tests.scenario import Scene, only


def boss_about_to_change_phase():
    scene = Scene()
    boss = scene.unit(760, 390, hull="warden")
    boss.core *= 0.6
    return scene, boss


def test_a_boss_cannot_be_hurt_for_a_second_and_a_half_as_it_changes_phase():
    scene, _ = boss_about_to_change_phase()
    assert len(only(PhaseChanged, scene.run(80))) == 1
    scene.shot(760, 390)
    assert only(Struck, scene.run(15)) == []
    scene.shot(760, 390)
    assert len(only(Struck, scene.run(1))) == 1


def test_escorts_still_on_their_way_never_arrive_once_their_boss_has_fallen():
    scene, boss = boss_about_to_change_phase()
    scene.run(1)
    assert len(scene.world.arrivals) == 3
    boss.shield = 0
    scene.shot(760, 390, damage=1e4)
    assert only(Spawned, scene.run(100)) == []
