"""The messages between the game and a bot's process, and the pipes that carry them. Each question gets one reply."""

import math
import os
import select
import sys
from multiprocessing.connection import Connection
from time import perf_counter

from msgspec import Struct, msgpack

from game.bots.drawing import DebugDrawing
from game.bots.observation import Ending, Observation, Run, Wall

BRIEF = 0.0005  # Seconds. A wait longer than this is worth going to sleep for.
REST = 20  # After watching in vain, it sleeps at once for this many times as long. So a busy machine loses 5% at most.


class Message(Struct, frozen=True, tag=True, array_like=True):
    pass


class Load(Message, frozen=True):
    """Run the file afresh, for a new match."""

    path: bytes  # A file's name need not be text.
    seed: int
    bank: float


class Fly(Message, frozen=True):
    seen: Observation  # Without its walls, most of which never move.
    wall_count: int
    changed_walls: dict[int, Wall]  # By their places among the walls.


class Choose(Message, frozen=True):
    kind: str
    options: tuple[str, ...]
    default: str
    run: Run = Run()


class End(Message, frozen=True):
    ending: Ending


class LoadReply(Message, frozen=True):
    line: int  # Where `pilot` begins.


class FlyReply(Message, frozen=True):
    controls: tuple[float, float, float, bool, bool, bool]
    drawings: list[DebugDrawing]


class ChooseReply(Message, frozen=True):
    option: str


class EndReply(Message, frozen=True):
    pass


class Failed(Message, frozen=True):
    line: int  # In the bot's file.
    cause: str
    traceback: str = ""
    fatal: bool = False  # Its process is of no more use.


Question = Load | Fly | Choose | End
Reply = LoadReply | FlyReply | ChooseReply | EndReply | Failed

encode = msgpack.Encoder().encode
read_question = msgpack.Decoder(Question).decode
read_reply = msgpack.Decoder(Reply).decode


class Channel:
    """A channel is one end of the link between the game and a bot's process.

    It uses two one-way pipes. A two-way pipe is a socket, which is slower and wakes the sender when its message is
    read.
    """

    def __init__(self, incoming: Connection, outgoing: Connection) -> None:
        self._incoming, self._outgoing = incoming, outgoing
        self._last_wait = math.inf
        self._rest_until = 0.0
        if sys.platform != "win32":
            self._arrivals = select.poll()
            self._arrivals.register(incoming, select.POLLIN)
            for pipe in incoming, outgoing:  # Each process learns of the other's end when they close.
                os.set_inheritable(pipe.fileno(), False)

    def send(self, message: bytes) -> None:
        self._outgoing.send_bytes(message)

    def arrives_by(self, deadline: float) -> bool:
        """Whether there is something to receive by a time of `perf_counter`."""
        return self._incoming.poll(max(deadline - perf_counter(), 0.0))

    def receive(self) -> bytes:
        """Waits for the next message. It raises EOFError if the other process has ended."""
        started = perf_counter()
        if self._last_wait < BRIEF and started > self._rest_until:
            self._stay_awake(started)
        message = self._incoming.recv_bytes()
        self._last_wait = perf_counter() - started
        return message

    def close(self) -> None:
        self._incoming.close()
        self._outgoing.close()

    def _stay_awake(self, since: float) -> None:
        """Polls briefly for the next message instead of sleeping, and yields to any process that has work.

        Two processes that wake each other in every tick would spend as long on that as on a duel's rules.
        """
        if sys.platform != "win32":
            while not self._arrivals.poll(0):
                os.sched_yield()
                if (watched := perf_counter() - since) > BRIEF:
                    self._rest_until = since + watched * REST
                    return
