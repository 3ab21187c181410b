from game.modes.scoring import Scorer
from game.modes.setup import Scorecard
from tests.scenario import Scene, shipped

RULES = shipped().rules.score


def after_kills(count):
    scene, scorer = Scene(), Scorer(shipped(), Scorecard())
    for _ in range(count):
        scene.unit(500, 400, hull="gnat")
        scene.shot(500, 400)
        scorer.update(scene.world, scene.run(1))
    return scene, scorer


def test_the_multiplier_stops_at_its_top():
    top = RULES.top_multiplier
    needed = (top - 1) * RULES.kills_a_step
    assert [after_kills(count)[1].multiplier for count in (needed - 1, needed, 2 * needed)] == [top - 1, top, top]


def test_the_multiplier_drops_a_step_after_each_stretch_without_a_kill():
    scene, scorer = after_kills(2 * RULES.kills_a_step)
    stretch, each_second = round(RULES.chain_time), []
    for _ in range(2 * stretch):
        for _ in range(60):
            scorer.update(scene.world, [])
        each_second.append(scorer.multiplier)
    assert each_second == [3] * (stretch - 1) + [2] * stretch + [1]
