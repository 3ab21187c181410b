"""One end of the line between the game and a bot's process."""

import math
import os
import select
import sys
from multiprocessing.connection import Connection
from time import perf_counter

BRIEF = 0.0005  # Seconds. A wait longer than this is worth going to sleep for.
REST = 20  # After watching in vain, it sleeps at once for this many times as long. So a busy machine loses 5% at most.


class Channel:
    """Two one-way pipes. A two-way one is a socket, which costs more and wakes the sender when its message is read."""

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
        """Raises EOFError if the other process has ended."""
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
        """Two processes that wake each other in every tick spend as long on that as on a duel's rules.

        So while messages come thick and fast, watch for the next, and give way to any process that has work to do.
        """
        if sys.platform != "win32":
            while not self._arrivals.poll(0):
                os.sched_yield()
                if (watched := perf_counter() - since) > BRIEF:
                    self._rest_until = since + watched * REST
                    return
