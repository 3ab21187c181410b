import math
from random import Random

import pytest
from pytest import approx

from game.pilots.ai.avoidance import evade
from game.pilots.ai.blackboard import Blackboard, Plan, Situation
from game.pilots.ai.perception import Memory
from tests.scenario import Scene, shipped, wall


def plan_under_warning(scene, pilot, gunship):
    """What an ace that meant to stand still does about a gunship whose laser has locked."""
    scene.run(35, gunship, fire=True)
    memory, plan = Memory(), Plan()
    memory.record(scene.world)
    seen = memory.recall(0)
    enemy, board = seen[gunship.id], Blackboard(shipped().pilots["ace"], Random(1), plan)
    evade(Situation(scene.world, pilot, board, seen, enemy, enemy.point, 500, math.pi, False, False), plan)
    return plan


@pytest.mark.parametrize(("y", "dodges"), [(392, True), (340, False)])
def test_a_pilot_is_sheltered_only_when_its_whole_hull_is(y, dodges):
    scene = Scene(wall(700, 300, 20, 200))
    plan = plan_under_warning(scene, scene.player(800, y), scene.unit(300, 400, 0, "gunship"))
    assert bool(plan.effort) == dodges


def test_a_pilot_steps_out_of_a_beam_that_will_come_by_a_mirror():
    scene = Scene(wall(800, 200, 200, 10, angle=45, kind="mirror"))
    plan = plan_under_warning(scene, scene.player(803, 700), scene.unit(500, 200, 0, "gunship"))
    assert (plan.effort, math.cos(plan.course)) == (1, approx(1))
