"""Hands each unit and each pick to the controller of its pilot."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from game.pilots.ai.perception import Memory
from game.pilots.autopilot import Autopilot
from game.pilots.controller import (
    PLAYERS,
    Answer,
    AutoFire,
    Choice,
    Controller,
    Input,
    Late,
    Pick,
    StandIn,
    TickContext,
)
from game.pilots.twin_stick import twin_stick
from game.sim.command import IDLE, Command, Sticks
from game.sim.unit import Unit
from game.sim.world import World
from game.view.forecast import would_wake


@dataclass(slots=True)
class Person:
    """The controller of a person, which passes on whatever input came with this tick."""

    given: Input = IDLE

    def fly(self, context: TickContext, units: Sequence[Unit]) -> dict[int, Command]:
        return {unit.id: command_of(context.world, unit, self.given) for unit in units}

    def choose(self, pick: Pick) -> Choice | None:
        given, self.given = self.given, IDLE  # One answer settles one pick, even if the next is open at once.
        return given.choice if isinstance(given, Answer) else None


def command_of(world: World, unit: Unit, given: Input) -> Command:
    """Returns the controls of a hull, given its pilot's input."""
    match given:
        case AutoFire():
            command = command_of(world, unit, given.given)
            return command if command.fire or would_wake(world, unit) else replace(command, fire=True)
        case Late():
            return replace(command_of(world, unit, given.given), late=given.ticks)
        case Sticks():
            return twin_stick(world, unit, given)
        case Command():
            return given
    return IDLE


class Dispatcher:
    """Holds all the controllers of a match, by the name of the pilot.

    `guests`, such as bots, bring their own controllers. Any name that is neither a guest's nor a person's belongs to
    the built-in AI.
    """

    def __init__(self, guests: Mapping[str, Controller], sole: Controller | None = None) -> None:
        """`sole`, if given, flies every unit, and the others only answer picks."""
        self._sole = sole
        self._people = {name: Person() for name in PLAYERS}
        self._named: dict[str, Controller] = {**self._people, **guests}
        self._guests = tuple(guests)
        self._autopilot = Autopilot()
        self._memory = Memory()

    def hear(self, inputs: Mapping[int, Input]) -> None:
        """Takes this tick's input of each person, by player number."""
        for name, person in self._people.items():
            person.given = inputs.get(PLAYERS[name], IDLE)

    def commands(self, world: World, seed: int, round_number: int) -> dict[int, Command]:
        """Returns every unit's command, by id. All see the same world, so nobody gains by going last."""
        context = TickContext(world, self._memory, seed, round_number)
        if self._sole:
            return self._sole.fly(context, world.units)
        self._memory.record(world)
        flown: dict[str, list[Unit]] = {name: [] for name in self._guests}
        others: list[Unit] = []
        for unit in world.roster().piloted:  # Fodder steers itself, and a part goes with its holder.
            if (name := unit.blueprint.pilot) in self._named and not self._is_away(name):
                flown.setdefault(name, []).append(unit)
            else:
                others.append(unit)
        commands = self._autopilot.fly(context, others)
        for name, units in flown.items():
            commands |= self._named[name].fly(context, units)
        return commands

    def _is_away(self, name: str) -> bool:
        return name in self._people and isinstance(self._people[name].given, StandIn)

    def choose(self, pick: Pick) -> Choice | None:
        choice = self._named.get(pick.pilot, self._autopilot).choose(pick)
        if choice is not None and not pick.allows(choice):
            raise ValueError(f"{pick.pilot} has no offer of {choice!r}: choose from {', '.join(pick.options)}")
        return choice
