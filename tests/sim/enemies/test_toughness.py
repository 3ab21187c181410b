"""How a late round's enemies differ from an early one's."""

from random import Random

from pytest import approx

from game.content.specs import Traits
from game.sim.spawning.units import blueprint_of, spawn
from game.sim.walls import new_world


def enemy(content, kind, traits):
    world = new_world(content, content.arenas["open"], Random(0))
    return spawn(world, blueprint_of(content.units[kind], "red", "idle", traits), (400, 400), 0)


def test_toughness_multiplies_the_other_shares(content):
    scout = enemy(content, "scout", Traits(core=1, plates=0.5, toughness=3))
    assert scout.full_core == approx(scout.spec.core * 2 * 4)
    assert scout.full_plates[0] == approx(scout.spec.plates.front * 1.5 * 4)


def test_fodder_and_mines_are_never_toughened(content):
    for kind in ("gnat", "mine"):
        assert enemy(content, kind, Traits(toughness=9)).full_core == content.units[kind].core
