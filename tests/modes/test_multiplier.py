from game.modes.scoring import Scorer
from game.modes.setup import Record
from tests.scenario import Scene, shipped


def after_kills(count):
    scene, scorer = Scene(), Scorer(shipped(), Record())
    for _ in range(count):
        scene.unit(500, 400, hull="gnat")
        scene.shot(500, 400)
        scorer.update(scene.world, scene.run(1))
    return scene, scorer


def test_the_multiplier_stops_at_eight():
    assert [after_kills(count)[1].multiplier for count in (20, 21, 30)] == [7, 8, 8]


def test_the_multiplier_drops_a_step_after_each_seven_seconds_without_a_kill():
    scene, scorer = after_kills(6)
    each_second = []
    for _ in range(14):
        for _ in range(60):
            scorer.update(scene.world, [])
        each_second.append(scorer.multiplier)
    assert each_second == [3] * 6 + [2] * 7 + [1]
