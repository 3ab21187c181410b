"""Puts an AI pilot into a scene."""

from random import Random

from game.pilots.ai.perception import Memory
from game.pilots.ai.pilot import Pilot
from game.sim.step import step
from tests.scenario import shipped


def fly(scene, unit, skill, ticks, others=None, watch=lambda command: None, seed=1):
    """Let a pilot fly one unit while the others hold their commands. `watch` is called before each tick."""
    pilot, memory, events = Pilot(shipped().pilots[skill], Random(seed)), Memory(), []
    for _ in range(ticks):
        memory.record(scene.world)
        command = pilot.command(scene.world, unit, memory)
        watch(command)
        events += step(scene.world, {unit.id: command, **(others or {})})
    return events
