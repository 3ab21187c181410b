"""Where a pilot saves work in a crowd, it must decide as it would have without the saving."""

from random import Random

import numpy as np
import pytest

from game.pilots.ai import avoidance, pilot
from game.pilots.ai.blackboard import Blackboard, Plan
from game.pilots.ai.controls import turn_toward
from game.pilots.ai.hunting import courses
from game.pilots.ai.hunting.targets import find_targets
from game.pilots.ai.perception import LONGEST_DELAY, Memory
from tests.pilots.ai.flying import fly
from tests.scenario import Scene, shipped


def situation_of(scene, unit):
    memory = Memory()
    memory.record(scene.world)
    seen = memory.recall(0)
    target = next(other for other in seen.values() if other.team != unit.team)
    return pilot._size_up(scene.world, unit, Blackboard(shipped().pilots["ace"], Random(0), Plan()), seen, target)


def test_an_escape_leaves_out_only_hulls_that_cannot_matter():
    scene, chance = Scene(), Random(1)
    for number in range(60):
        scene.unit(chance.uniform(50, 1470), chance.uniform(50, 730), team=("red", "blue")[number % 2])
    for unit in scene.world.units:
        situation = situation_of(scene, unit)
        everyone, near = (
            [other for other in situation.seen.values() if other.id != unit.id],
            avoidance._hemming_in(situation),
        )
        assert len(near) < len(everyone) / 2
        for course in range(6):
            assert avoidance._room_toward(situation, course, near) == avoidance._room_toward(
                situation, course, everyone
            )


def test_warnings_priced_together_cost_what_each_does_alone():
    scene = Scene()
    player = scene.player(700, 400)
    enemies = scene.unit(300, 380, 0, "gunship"), scene.unit(720, 100, 90, "gunship"), scene.unit(1100, 400, 180)
    scene.run(5, *enemies[:2], fire=True)
    situation = situation_of(scene, player)

    def prices(*heeded):
        situation.board.heeded = tuple(enemy.id for enemy in heeded)
        return courses._warnings(situation, find_targets(situation), 300 * np.exp(1j * np.arange(6)))

    alone = [prices(enemy) for enemy in enemies]
    assert all(each.any() for each in alone)
    assert prices(*enemies) == pytest.approx(sum(alone))


@pytest.mark.parametrize("delay", [0, 9, 16, LONGEST_DELAY])
def test_a_sighting_is_as_old_as_was_asked_give_or_take_a_tick(delay):
    scene, memory = Scene(), Memory()
    unit = scene.unit(500, 400)
    for tick in range(50):
        scene.world.tick, unit.vx = tick, tick
        memory.record(scene.world)
        if tick > delay:
            assert abs(tick - memory.recall(delay)[unit.id].vx - delay) <= 1


def test_a_pilot_holds_its_controls_between_looks_and_its_turn_allows_for_that():
    scene, given = Scene(), []
    unit = scene.unit(400, 400, 90, team="blue")
    scene.unit(1000, 400, team="red")
    fly(scene, unit, "ace", 90, watch=given.append)
    assert given[::2] == given[1::2]
    assert len(set(given)) > 20
    unit.turn_held, start = 15, unit.box.angle
    turn = turn_toward(unit, start + 0.05, hold=2)
    scene.run(2, unit, turn=turn)
    assert unit.box.angle - start == pytest.approx(0.05)
