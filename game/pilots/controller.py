"""The one way in which anybody, person or AI, takes part in a match."""

from collections.abc import Sequence
from typing import Literal, Protocol

from msgspec import Struct

from game.content.constants import REROLL
from game.content.specs.orders import Orders
from game.pilots.ai.perception import Memory
from game.sim.command import Command, Sticks
from game.sim.unit import Unit
from game.sim.world import World

PLAYERS = {"p1": 1, "p2": 2}  # The pilots that are people, and their numbers.

PickKind = Literal["upgrade", "route", "orders"]
Choice = str | Orders  # The name of one of a pick's options or, in Tactics, a squad's orders.


class Pick(Struct, frozen=True, kw_only=True):
    """A question that a mode puts to one seat. The match stands still until it is answered."""

    kind: PickKind
    options: tuple[str, ...] = ()  # A pick of orders lists none, as there are far too many.
    default: str = ""  # The option that the seed takes for a pilot with no opinion.
    seat: int  # Counted from 0 on the blue side.
    pilot: str
    rerolls: int = 0  # How many are left. While there are any, REROLL is an answer too.
    reason: str = ""  # Why it is offered, for the screen: "Boss prize: a rare card".

    def allows(self, choice: Choice) -> bool:
        """Says whether this is a valid answer."""
        if self.kind == "orders":
            return isinstance(choice, dict)
        return choice in self.options or (choice == REROLL and self.rerolls > 0)

    @property
    def player(self) -> int:
        """The number of the person who is asked, or 0."""
        return PLAYERS.get(self.pilot, 0)


class Answer(Struct, frozen=True):
    """A person's input for a pick."""

    choice: Choice


class AutoFire(Struct, frozen=True):
    """The input of a person who has auto-fire on. The hull fires by itself, unless that would wake an enemy."""

    given: Command | Sticks


class StandIn(Struct, frozen=True):
    """The input for a person who has left a match on the network. The built-in AI flies their hull in this tick."""


Steering = Command | Sticks | AutoFire  # A person's input for a tick of flight.


class Late(Struct, frozen=True):
    """The input of a person on the network, whose screen shows the enemy as it was so many ticks ago."""

    given: Steering
    ticks: int


Input = Steering | Late | Answer | StandIn


class TickContext(Struct, frozen=True):
    """What every controller is shown before a tick. A controller may read it, and must never change it."""

    world: World
    memory: Memory  # The last half second, for pilots who react late.
    seed: int
    round: int


class Controller(Protocol):
    """Flies all the seats that bear one pilot's name, and answers their picks."""

    def fly(self, context: TickContext, units: Sequence[Unit]) -> dict[int, Command]:
        """Returns a command for each of its units, by id. This is called in every tick, even with no units."""

    def choose(self, pick: Pick) -> Choice | None:
        """Answers a pick, or returns None to be asked again later."""
