"""What the host knows of each guest."""

from dataclasses import dataclass, field

from game.net.hosting.inputs import InputQueue
from game.net.protocol.messages import Person, Pulse
from game.net.protocol.wire import Outbox
from game.net.transport.link import Clock, Link

LOST_AFTER = 0.6  # Seconds of silence after which a match waits for a player.
LOST_BACKLOG = 45  # It also waits for one who can be heard, but has not read this many messages.


@dataclass(eq=False)
class Part:
    """A guest's part in one match."""

    started: bool = False  # They have been sent the `Start`.
    inputs: InputQueue = field(default_factory=InputQueue)
    replies: int = 0
    planned: int = 0  # The last turn of Tactics for which they have finished their orders.
    position_sent: int = 0  # The last turn of Tactics whose position they have been sent.
    result_by: int = 0  # How many messages they had been sent when the result was among them.
    closed_by: int = 0  # How many messages they had been sent when the match closed.


@dataclass(eq=False)
class Member:
    """A guest who has been let in, or who has asked to be."""

    link: Link
    outbox: Outbox
    number: int
    name: str
    wants_to_watch: bool
    player: int = 0
    hull: str = ""
    locked: frozenset[str] | None = None  # The cards that they have not unlocked, once they have said.
    pulse: Pulse = field(default_factory=lambda: Pulse(0, 0))  # The latest.
    part: Part = field(default_factory=Part)

    @property
    def is_lost(self) -> bool:
        return self.link.silence > LOST_AFTER or self.outbox.backlog > LOST_BACKLOG

    @property
    def person(self) -> Person:
        return Person(self.number, self.name, self.player, self.hull, round(self.link.round_trip * 1000))


@dataclass(eq=False)
class Group:
    """The people who stay together from one match to the next."""

    host_name: str | None  # None if nobody sits at the host's machine.
    members: list[Member]
    clock: Clock
    matches: int = 0  # How many have been started.
