"""Starts, reuses and ends the processes of bots."""

import math
import multiprocessing
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing.util import Finalize
from time import perf_counter
from types import ModuleType

from msgspec import DecodeError

from game.bots.hosting import messages
from game.bots.hosting.messages import Channel, Failed, Question, Reply
from game.bots.hosting.watchdog import GRACE, TIME_TO_ANSWER, TIME_TO_EXIT
from game.processes import SPAWN, starting_children

EXIT_WAIT = 0.1  # Seconds between the end of a pipe and the exit status of its process, at most.


class BotProcess:
    """A bot process is the game's handle on one child process that runs `host.serve`."""

    def __init__(self) -> None:
        from game.bots.hosting.host import serve  # Only a match with a bot needs it.

        (questions, to_bot), (from_bot, replies) = SPAWN.Pipe(duplex=False), SPAWN.Pipe(duplex=False)
        self._channel = Channel(from_bot, to_bot)
        lifeline, self._lifeline = SPAWN.Pipe(duplex=False)
        self._process = SPAWN.Process(target=serve, args=(questions, replies, lifeline), daemon=True)
        with questions, replies, lifeline, starting_children(), _apart_from_the_caller():
            self._process.start()
        _started[:] = [*(process for process in _started if process.alive), self]

    @property
    def alive(self) -> bool:
        return self._process.is_alive()

    def ask(self, question: Question) -> None:
        with suppress(OSError):  # If it has died, `reply` says so.
            self._channel.send(messages.encode(question))

    def reply(self, deadline: float) -> Reply | None:
        """Returns the reply, or None if there is none by `deadline`, a time of `perf_counter`."""
        with suppress(EOFError, OSError, DecodeError):
            if deadline < math.inf and not self._channel.arrives_by(deadline):
                return None
            reply: Reply = messages.read_reply(self._channel.receive())
            return reply
        self._process.join(EXIT_WAIT)
        return Failed(0, f"its process ended, with status {self._process.exitcode}", fatal=True)

    def end(self) -> None:
        """Hangs up, and does not wait. The process closes the bot's files and exits, or its watchdog ends it."""
        self._channel.close()
        self._lifeline.close()

    def wait(self, deadline: float) -> None:
        """Waits for it to exit after `end`, and kills it at the deadline."""
        self._process.join(max(deadline - perf_counter(), 0.0))
        self._process.kill()
        self._process.join()


@contextmanager
def _apart_from_the_caller() -> Iterator[None]:
    """Lets a bot start from inside a user's own program, as it does when it is the opponent in `game.learn`.

    A spawned child would run the program's main file again, which a bot has no use for. And a daemon, such as a worker
    of a vector environment, may have no children lest they outlive it, which a bot's lifeline already prevents.
    """
    caller = multiprocessing.current_process()
    main, daemon = sys.modules["__main__"], caller.daemon
    sys.modules["__main__"], caller.daemon = ModuleType("__main__"), False
    try:
        yield
    finally:
        sys.modules["__main__"], caller.daemon = main, daemon


_started: list[BotProcess] = []  # All that may still be running.

# Starting Python takes longer than a duel, so a series of matches uses each file's processes again.
_spares: dict[str, list[BotProcess]] = {}


def process_for(pilot: str) -> BotProcess:
    spares = _spares.get(pilot, [])
    while spares:
        if (process := spares.pop()).alive:
            return process
        process.end()
    return BotProcess()


def keep_spare(pilot: str, process: BotProcess) -> None:
    _spares.setdefault(pilot, []).append(process)


def end_processes() -> None:
    """Ends the process of every bot, and waits until each has written what it had to."""
    _spares.clear()
    for process in _started:
        process.end()
    deadline = perf_counter() + TIME_TO_ANSWER + TIME_TO_EXIT + GRACE
    while _started:
        _started.pop().wait(deadline)


def _forget_processes() -> None:
    _spares.clear()
    _started.clear()


if sys.platform != "win32":  # A fork has no claim to its parent's processes.
    os.register_at_fork(after_in_child=_forget_processes)

# This runs when the game or a worker of `--jobs` exits, before `multiprocessing` would terminate the bots unwarned.
Finalize(None, end_processes, exitpriority=0)
