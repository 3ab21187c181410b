"""Every message that can be sent. Whatever does not fit one of these types ends the link.

    guest                                     host
      | -- Hello ----------------------------> |    the secret, a name, and which game it has
      | <---------------------------- Lobby -- |    who is here; twice a second from now on
      | -- HullChoice -----------------------> |
      | <--------------------------- Report -- |    with a Start: a match has begun
      | .. Pulse ............................> |    the controls; a datagram in every frame
      | <--------------------------- Report -- |    the snapshots of the last few ticks
      | -- Reply ----------------------------> |    the answer to a pick

Nothing that a guest sends names a seat. The host knows whose link it came by, so a guest can speak only for itself.
"""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from game.content.constants import MAX_UNITS
from game.content.specs import ArenaSpec, Content
from game.content.specs.orders import Order
from game.files.errors import escaped
from game.modes.catalog import MODES
from game.modes.setup import Outcome, Setup
from game.modes.standings import DuelResult
from game.modes.tactics.battle import TACTICS
from game.modes.tactics.position import Position
from game.modes.tactics.setup import BattleSetup
from game.net.protocol.editions import Edition, Word
from game.net.protocol.hull import HullState
from game.pilots.controller import PLAYERS, AutoFire, Pick, Steering
from game.play.session import Doing, MatchFacts, Wait
from game.sim.command import MOST_LATE, Command, Sticks
from game.sim.events import Spawned
from game.sim.vectors import clamp
from game.storage.settings import LONGEST_NAME

# After either of these goodbyes, the same invite can never work.
WRONG_KEY = "The invite's key is wrong. Copy it again, or ask the host for a new one."
GAME_CLOSED = "The host has closed the game."

MOST_WATCHERS = 4
# However little a report holds, it costs a few hundred bytes and half a millisecond, so it waits for this many ticks.
REPORT_TICKS = 5
ASKING_LASTS = 0.15  # A screen that has not asked for a tick for this many seconds has stopped.
PULSE_INPUTS = 6  # A pulse repeats so many of the latest inputs, so that a lost one costs nothing.
LARGEST_NUMBER = 1e12

Number = Annotated[float, Meta(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]
Count = Annotated[int, Meta(ge=0, le=2**40)]
PlayerNumber = Annotated[int, Meta(ge=0, le=len(PLAYERS))]  # 0 is a watcher.


def plain_name(text: str) -> str:
    """Returns a name with nothing in it that a terminal or a line of text would obey."""
    return " ".join("".join(filter(str.isprintable, text)).split())[:LONGEST_NAME].strip()


# From a guest.


class Hello(Struct, frozen=True, tag=True):
    """A guest's first message. Every release must be able to read this, so a new field needs a default."""

    edition: Edition
    secret: Annotated[bytes, Meta(max_length=64)]  # Empty to ask the host to be let in.
    name: Word
    watch: bool


class HullChoice(Struct, frozen=True, tag=True):
    """The hull that a guest wants for the next match, and the cards that they have not unlocked."""

    hull: Word
    locked: Annotated[frozenset[Word], Meta(max_length=500)]


class Planned(Struct, frozen=True, tag=True):
    """A guest has ended a turn of Tactics. The orders stay on its machine until the host calls for them."""

    match: Count
    turn: Count


class Reply(Struct, frozen=True, tag=True):
    """The answer to the guest's open pick."""

    match: Count
    choice: Word | Annotated[dict[int, Order], Meta(max_length=MAX_UNITS)]


class Keys(Struct, frozen=True, array_like=True, tag=0, forbid_unknown_fields=True):
    """The fields of a `Command` that a player's keys can set."""

    thrust: Number
    slide: Number
    turn: Number
    fire: bool
    laser: bool
    dash: bool
    auto_fire: bool

    @property
    def given(self) -> Command:
        """No key is pressed further than it goes, because a flame is drawn as long as the thrust."""
        return Command(clamp(self.thrust), clamp(self.slide), clamp(self.turn), self.fire, self.laser, self.dash)


class TwinSticks(Struct, frozen=True, array_like=True, tag=1, forbid_unknown_fields=True):
    """The fields of `Sticks`."""

    move: tuple[Number, Number]
    aim: tuple[Number, Number]
    fire: bool
    laser: bool
    dash: bool
    cursor: tuple[Number, Number] | None
    auto_fire: bool

    @property
    def given(self) -> Sticks:
        return Sticks(self.move, self.aim, self.fire, self.laser, self.dash, self.cursor)


Controls = Keys | TwinSticks  # A `Steering`, in a shape whose type says all that is allowed.


def controls_of(steering: Steering) -> Controls:
    given = steering.given if isinstance(steering, AutoFire) else steering
    auto_fire = given is not steering
    if isinstance(given, Sticks):
        return TwinSticks(given.move, given.aim, given.fire, given.laser, given.dash, given.cursor, auto_fire)
    return Keys(given.thrust, given.slide, given.turn, given.fire, given.laser, given.dash, auto_fire)


def steering_of(controls: Controls) -> Steering:
    return AutoFire(controls.given) if controls.auto_fire else controls.given


class Pulse(Struct, frozen=True, array_like=True):
    """All that a guest has to say just now. Each makes the one before it needless, so they go as datagrams."""

    serial: Count  # Datagrams can overtake each other.
    taken: Count  # How many of the host's messages it has read.
    match: Count = 0  # The number of the match that the rest is about.
    flying: bool = False  # Its screen is asking for ticks. The match runs only while every player's does.
    doing: Doing = ""
    seen: Count = 0  # The last tick that was on its screen when that asked for more.
    last_input: Count = 0  # The number of the last of `inputs`. They count from 1.
    inputs: Annotated[tuple[Controls, ...], Meta(max_length=PULSE_INPUTS)] = ()
    late: Annotated[int, Meta(ge=0, le=MOST_LATE)] = 0  # By how many ticks it draws enemy pilots behind the present.


# From the host.


class Person(Struct, frozen=True, array_like=True):
    """One line of the lobby."""

    number: Count  # The host is 0, and no number is used twice.
    name: Word
    player: PlayerNumber
    hull: Word  # Empty until they choose one.
    ping: Count  # The round trip to the host, in milliseconds.


class Lobby(Struct, frozen=True, tag=True, array_like=True):
    """Who is here, and what the host means to play."""

    people: Annotated[tuple[Person, ...], Meta(max_length=1 + len(PLAYERS) + MOST_WATCHERS)]
    you: Count | None  # None while the host is being asked to let this guest in.
    mode: Word
    details: Word  # In the host's words, such as the arena and the difficulty.

    def plain(self, content: Content) -> "Lobby":
        """Returns the lobby with only text that is safe to show, and only names that the content has."""
        people = tuple(
            replace(each, name=plain_name(each.name), hull=each.hull if each.hull in content.units else "")
            for each in self.people
        )
        return Lobby(people, self.you, self.mode if self.mode in MODES else "", escaped(self.details))


class Start(Struct, frozen=True):
    """What a guest needs in order to follow a match, from its beginning or from the middle."""

    setup: BattleSetup  # It has all the fields of any `Setup`.
    seed: int
    player: PlayerNumber
    cast: tuple[Spawned, ...]  # The units that are there already.

    def own_setup(self) -> Setup:
        """Returns the setup as the type that the host has."""
        if self.setup.mode == TACTICS.name:
            return self.setup
        return Setup(**{name: getattr(self.setup, name) for name in Setup.__struct_fields__})


class Progression(Struct, frozen=True, omit_defaults=True):
    """What changes only now and then: the picks, the builds and the result."""

    facts: MatchFacts
    picks: Annotated[tuple[Pick, ...], Meta(max_length=16)]  # This guest's own.
    replies: Count  # How many of its replies the host has read, so that it shows no pick that it has answered.
    outcome: Outcome | None
    duels: tuple[DuelResult, ...]
    turn: Count
    position: Position | None  # From this the guest makes its own copy of a battle of turns, for the preview.
    orders_due: bool  # Everybody has planned, so no orders can be changed any more and the guest may send its own.


class Tally(Struct, frozen=True, array_like=True):
    """The figures that a player's records follow."""

    round: Count = 0
    score: Count = 0
    ticks_fought: Count = 0
    flawless: bool = True


class Report(Struct, frozen=True, tag=True, array_like=True):
    """What has happened in the match since the last report."""

    match: Count
    start: Start | None
    arena: ArenaSpec | None  # If the last snapshot is of a new world.
    progression: Progression | None  # If it has changed. It is true of the last snapshot, and of no earlier one.
    waits: Annotated[tuple[Wait, ...], Meta(max_length=len(PLAYERS) + 1)]
    tally: Tally
    used_input: Count  # The number of the guest's last input that these ticks have used.
    spare_inputs: Count  # The fewest that the host has lately had in hand.
    hull: HullState | None
    ticks: Annotated[int, Meta(ge=0, le=REPORT_TICKS)]
    snapshots: bytes  # So many of them, from `pack_series`.


class MatchClosed(Struct, frozen=True, tag=True, array_like=True):
    """The host has ended the match, and is back in the lobby."""


FromGuest = Hello | HullChoice | Planned | Reply
FromHost = Lobby | Report | MatchClosed
