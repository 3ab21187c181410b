"""A duel is won by openings that the pilot has earned, one for each bar."""

import math

import pytest

from game.collision import Hit
from game.content.constants import ticks
from game.modes.rivals.duelists import rival_blueprint
from game.sim.combat.blows import Blow
from game.sim.combat.cores import BAR_SHIELD
from game.sim.combat.damage import strike
from game.sim.combat.stalls import can_be_stunned
from game.sim.spawning.units import blueprint_of, spawn
from tests.scenario import Scene, shipped


class Pair(Scene):
    """A player who holds Shield bash, behind a rival whose plates are gone."""

    def __init__(self):
        super().__init__()
        content = shipped()
        self.rival = spawn(self.world, rival_blueprint(content, content.rivals["ditto"], (), 0), (700, 390), math.pi)
        self.rival.plates = [0.0] * 4
        own = blueprint_of(content.units["fighter"], "blue", "idle", cards=[content.cards["bash"]])
        self.own = spawn(self.world, own, (800, 390), math.pi)

    def hit_rear(self, damage, weapon="cannon"):
        """Return how much of the rival's core the blow took."""
        own, before = self.own, self.rival.core
        blow = Blow(own.id, weapon, damage, own.box.center, math.pi, 1, cause=own.blueprint.cause, actor=own)
        strike(self.world, self.rival, Hit(0, self.rival.box.center, (1, 0), "rear"), blow)
        self.step({})
        return before - self.rival.core


def test_a_bare_core_takes_a_whole_hit_only_just_after_an_opening():
    pair = Pair()
    assert pair.hit_rear(10) == pytest.approx(10 * (1 - pair.rival.traits.guard))
    pair.rival.status.stall = 1
    assert pair.hit_rear(1) == pytest.approx(shipped().rules.hits.opening)
    assert pair.hit_rear(10) == pytest.approx(10)


@pytest.mark.parametrize(("stall", "windup", "stunned"), [(0, 0, False), (30, 0, True), (0, 30, False)])
def test_a_bash_stuns_a_rival_only_while_it_is_stalled(stall, windup, stunned):
    pair = Pair()
    pair.rival.status.stall, pair.rival.dash.windup = stall, windup
    pair.hit_rear(1, "ram")
    assert (pair.rival.status.stunned > 0) == stunned


def test_a_stun_that_interrupts_needs_a_rival_s_attack_and_not_its_volley():
    rival = Pair().rival
    for gun in rival.guns:
        gun.stage = "warning" if gun.mount.trigger == "fire" else "ready"
    assert not can_be_stunned(rival, interrupts=True)
    rival.dash.windup = 30
    assert can_be_stunned(rival, interrupts=True)


def test_losing_a_bar_ends_the_opening_and_raises_the_shield():
    pair = Pair()
    rival, status = pair.rival, pair.rival.status
    status.stall = status.stunned = ticks(9)
    assert pair.hit_rear(1e6, "ram") == pytest.approx(rival.full_core / rival.traits.bars)
    assert (status.stall, status.stunned) == (0, 0)
    assert status.shield == BAR_SHIELD + ticks(rival.traits.bar_shield) - 1
