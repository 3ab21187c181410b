"""A bot's process, as the game holds it."""

import math
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from msgspec import DecodeError

from game.bots.hosting import messages
from game.bots.hosting.channel import Channel
from game.bots.hosting.messages import Failed, Question, Reply
from game.processes import SPAWN, deaf_to_interrupts

EXIT_WAIT = 0.1  # Seconds between the end of a pipe and the exit status of its process, at most.


class BotProcess:
    def __init__(self) -> None:
        from game.bots.hosting.host import serve  # Only a match with a bot needs it.

        (questions, to_bot), (from_bot, replies) = SPAWN.Pipe(duplex=False), SPAWN.Pipe(duplex=False)
        self._channel = Channel(from_bot, to_bot)
        self._process = SPAWN.Process(target=serve, args=(questions, replies), daemon=True)
        with questions, replies, deaf_to_interrupts(), _fixed_hash_seed():
            self._process.start()

    @property
    def alive(self) -> bool:
        return self._process.is_alive()

    def ask(self, question: Question) -> None:
        with suppress(OSError):  # If it has died, `reply` says so.
            self._channel.send(messages.encode(question))

    def reply(self, deadline: float) -> Reply | None:
        """None if there is none yet at the deadline, which is by `perf_counter`. The process limits its own time."""
        with suppress(EOFError, OSError, DecodeError):
            if deadline < math.inf and not self._channel.arrives_by(deadline):
                return None
            reply: Reply = messages.read_reply(self._channel.receive())
            return reply
        self._process.join(EXIT_WAIT)
        return Failed(0, f"its process ended, with status {self._process.exitcode}", fatal=True)

    def end(self) -> None:
        self._process.kill()
        self._process.join()
        self._channel.close()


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


def end_spares() -> None:
    while _spares:
        for process in _spares.popitem()[1]:
            process.end()


@contextmanager
def _fixed_hash_seed() -> Iterator[None]:
    """Python otherwise orders a set of strings anew in each process, and one seed would give different matches."""
    before = os.environ.get("PYTHONHASHSEED")
    os.environ["PYTHONHASHSEED"] = "0"
    try:
        yield
    finally:
        if before is None:
            del os.environ["PYTHONHASHSEED"]
        else:
            os.environ["PYTHONHASHSEED"] = before
