"""Where a pilot saves work in a crowd, it must decide as it would have without the saving."""

from random import Random

import numpy as np
import pytest

from game.pilots.ai import obstacles, pilot
from game.pilots.ai.hunting import footwork
from game.pilots.ai.hunting.edges import size_up_foes
from game.pilots.ai.mind import Mind, Plan
from game.pilots.ai.perception import Memory
from tests.scenario import Scene, shipped


def situation(scene, unit):
    memory = Memory()
    memory.record(scene.world)
    seen = memory.recall(0)
    target = next(other for other in seen.values() if other.team != unit.team)
    return pilot._size_up(scene.world, unit, Mind(shipped().pilots["ace"], Random(0), Plan()), seen, target)


def test_an_escape_leaves_out_only_hulls_that_cannot_matter():
    scene, chance = Scene(), Random(1)
    for number in range(60):
        scene.unit(chance.uniform(50, 1470), chance.uniform(50, 730), team=("red", "blue")[number % 2])
    for unit in scene.world.units:
        now = situation(scene, unit)
        everyone, near = [other for other in now.seen.values() if other.id != unit.id], obstacles._hemming_in(now)
        assert len(near) < len(everyone) / 2
        for course in range(6):
            assert obstacles._room_toward(now, course, near) == obstacles._room_toward(now, course, everyone)


def test_warnings_priced_together_cost_what_each_does_alone():
    scene = Scene()
    player = scene.player(700, 400)
    enemies = scene.unit(300, 380, 0, "gunship"), scene.unit(720, 100, 90, "gunship"), scene.unit(1100, 400, 180)
    scene.run(5, *enemies[:2], fire=True)
    now = situation(scene, player)

    def prices(*heeded):
        now.mind.heeded = tuple(enemy.id for enemy in heeded)
        return footwork._warnings(now, size_up_foes(now), 300 * np.exp(1j * np.arange(6)))

    alone = [prices(enemy) for enemy in enemies]
    assert all(each.any() for each in alone)
    assert prices(*enemies) == pytest.approx(sum(alone))
