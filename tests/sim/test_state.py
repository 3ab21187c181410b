"""A copy plays on identically and alone, and the hash sees every field, whichever are added later."""

from collections import deque
from dataclasses import dataclass, fields, is_dataclass
from random import Random

import pytest

from game.content.specs.effects import Blast
from game.sim import unit as unit_module
from game.sim import world as world_module
from game.sim.command import Command
from game.sim.spawning.arrivals import announce
from game.sim.spawning.groups import send_group
from game.sim.spawning.pickups import drop
from game.sim.state import copy_state, hash_state
from game.sim.step import step
from game.sim.unit import OWN
from tests.scenario import Scene, wall


@pytest.fixture
def world():
    scene = Scene(wall(760, 150, 200, 16, spin=30), wall(640, 390, 20, 60, kind="cover"))
    player = scene.player(
        400, 390, cards=["split", "bank", "shrapnel", "dash_mine", "fan", "wingman", "lighthouse", "tracer"]
    )
    enemies = [scene.unit(900, 230 + 80 * row, 180, hull) for row, hull in enumerate(["scout", "gunship", "mender"])]
    enemies += [scene.unit(1200, 390, 180, "carrier"), scene.unit(1200, 600, 180, "warden")]
    enemies[0].core /= 2
    send_group(scene.world, "gnat", 2, "rookie", delay=-60)
    scene.run(20, player, *enemies, fire=True)
    drop(scene.world, "laser", (100, 100))
    announce(scene.world, enemies[0].blueprint)
    blast = Blast(radius=50, damage=1)
    scene.world.threats.append(world_module.Threat(player.id, blast, blast, OWN, 1, (9, 9), (9, 9), 0, 50, 99, 99))
    return scene.world


def fight(world, ticks):
    command = Command(thrust=0.3, turn=0.1, fire=True, dash=True)
    return [step(world, dict.fromkeys([unit.id for unit in world.units], command)) for _ in range(ticks)]


def changeable_parts(value):
    """Every list and unfrozen dataclass within a world, found without the code under test."""
    if isinstance(value, list):
        return [value, *(part for item in value for part in changeable_parts(item))]
    if isinstance(value, dict):
        return changeable_parts(list(value.values()))[1:]
    if is_dataclass(value) and not value.__dataclass_params__.frozen:
        return [value, *(part for each in fields(value) for part in changeable_parts(getattr(value, each.name)))]
    return []


def test_a_copy_plays_on_identically_and_leaves_the_original_alone(world):
    before, copy = hash_state(world), copy_state(world)
    preview = fight(copy, 200)
    assert hash_state(world) == before != hash_state(copy)
    assert fight(world, 200) == preview
    assert hash_state(world) == hash_state(copy)


def test_a_copy_shares_content_and_nothing_that_changes(world):
    copy = copy_state(world)
    assert not set(map(id, changeable_parts(world))) & set(map(id, changeable_parts(copy)))
    assert copy.content is world.content
    assert copy.floor is world.floor


def test_the_hash_changes_with_every_field_of_every_part(world):
    samples = {type(part): part for part in changeable_parts(world) if is_dataclass(part)}
    declared = {kind for module in (unit_module, world_module) for kind in vars(module).values() if is_dataclass(kind)}
    lasting = {kind for kind in declared if not kind.__dataclass_params__.frozen} - {world_module.Trigger}
    assert set(samples) == lasting
    before = hash_state(world)
    for part in samples.values():
        for name in (each.name for each in fields(part) if each.compare):
            kept = getattr(part, name)
            setattr(part, name, "changed")
            assert hash_state(world) != before, name
            setattr(part, name, kept)


def test_the_hash_sees_the_random_generator_and_not_what_the_floor_remembers(world):
    before = hash_state(world)
    world.floor.spots((60, 60), 41.5)
    assert hash_state(world) == before
    world.rng.random()
    assert hash_state(world) != before


@dataclass(slots=True)
class Newcomer:
    held: object


@pytest.mark.parametrize("wrap", [lambda x: {"key": x}, lambda x: (x,), lambda x: deque([x], 3), Newcomer])
def test_a_new_kind_of_field_is_copied_and_hashed_with_no_more_code(wrap):
    inner = [Random(1), {2}]
    original = Newcomer(wrap(inner))
    copy = copy_state(original)
    assert hash_state(copy) == hash_state(original)
    inner[1].add(3)
    assert hash_state(copy) != hash_state(original)


@pytest.mark.parametrize("walk", [copy_state, hash_state])
@pytest.mark.parametrize("held", [(tick for tick in range(3)), lambda: 0, bytearray(1)])
def test_what_cannot_be_copied_is_refused(walk, held):
    with pytest.raises(TypeError, match="cannot be part of the state"):
        walk(Newcomer(held))
