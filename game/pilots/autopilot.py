"""The controller of every unit that the built-in AI flies."""

from collections.abc import Sequence
from random import Random

from game.pilots.ai.pilot import Pilot
from game.pilots.controller import Moment, Pick
from game.pilots.gaits import follow_gait, gait_of
from game.sim.command import Command
from game.sim.world import Unit


class Autopilot:
    """Each unit has a pilot of its own, who is forgotten when the unit is gone."""

    def __init__(self) -> None:
        self._pilots: dict[int, Pilot] = {}

    def fly(self, moment: Moment, units: Sequence[Unit]) -> dict[int, Command]:
        units = [unit for unit in units if not unit.course and not unit.joint]  # Fodder steers itself.
        world, memory = moment.world, moment.memory
        patterns = {unit.id: follow_gait(world, unit, gait, memory) for unit in units if (gait := gait_of(unit))}
        units = [unit for unit in units if unit.id not in patterns]
        self._pilots = {unit.id: self._pilots.get(unit.id) or _new_pilot(moment, unit) for unit in units}
        return patterns | {unit.id: self._pilots[unit.id].command(world, unit, memory) for unit in units}

    def choose(self, pick: Pick) -> str:
        return pick.default


def _new_pilot(moment: Moment, unit: Unit) -> Pilot:
    # The seed counts units from the start of the round, so a resumed run meets the same pilots as an unbroken one.
    seed = f"{moment.seed}/pilot/{moment.round}/{unit.id - moment.world.first_id}"
    return Pilot(moment.world.content.pilots[unit.blueprint.pilot], Random(seed))
