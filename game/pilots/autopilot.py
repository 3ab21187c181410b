"""The controller of every unit that the built-in AI flies."""

from collections.abc import Sequence
from random import Random

from game.pilots.ai.pilot import Pilot
from game.pilots.controller import PLAYERS, Pick, TickContext
from game.pilots.gaits import follow_gait
from game.sim.command import Command
from game.sim.unit import Unit


class Autopilot:
    """The autopilot gives each unit a Pilot of its own, and forgets it when the unit is gone."""

    def __init__(self) -> None:
        self._pilots: dict[int, Pilot] = {}

    def fly(self, context: TickContext, units: Sequence[Unit]) -> dict[int, Command]:
        world, memory = context.world, context.memory
        known, self._pilots, commands = self._pilots, {}, {}
        for unit in units:
            if gait := unit.gait:
                commands[unit.id] = follow_gait(world, unit, gait, memory)
            else:
                pilot = self._pilots[unit.id] = known.get(unit.id) or _new_pilot(context, unit)
                commands[unit.id] = pilot.command(world, unit, memory)
        return commands

    def choose(self, pick: Pick) -> str:
        return pick.default


def _new_pilot(context: TickContext, unit: Unit) -> Pilot:
    # The seed counts units from the start of the round, so a resumed run meets the same pilots as an unbroken one.
    seed = f"{context.seed}/pilot/{context.round}/{unit.id - context.world.first_id}"
    content, pilot = context.world.content, unit.blueprint.pilot
    return Pilot(content.pilots[content.rules.autopilot if pilot in PLAYERS else pilot], Random(seed))
