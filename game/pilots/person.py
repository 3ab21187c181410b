"""The controller of a person, who is heard through whatever input came with this tick."""

from collections.abc import Sequence
from dataclasses import dataclass

from game.pilots.controller import Answer, Choice, Input, Moment, Pick
from game.pilots.twin_stick import twin_stick
from game.sim.command import IDLE, Command, Sticks
from game.sim.world import Unit, World


@dataclass(slots=True)
class Person:
    given: Input = IDLE

    def fly(self, moment: Moment, units: Sequence[Unit]) -> dict[int, Command]:
        return {unit.id: self._command(moment.world, unit) for unit in units}

    def choose(self, pick: Pick) -> Choice | None:
        given, self.given = self.given, IDLE  # One answer settles one pick, even if the next is open at once.
        return given.choice if isinstance(given, Answer) else None

    def _command(self, world: World, unit: Unit) -> Command:
        if isinstance(self.given, Sticks):
            return twin_stick(world, unit, self.given)
        return self.given if isinstance(self.given, Command) else IDLE
