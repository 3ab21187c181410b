"""Matches between AI pilots, played with no window and as fast as they will go."""

import multiprocessing
import os
import signal
import threading
from collections import defaultdict
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager

from msgspec import Struct

from game.match import Match
from game.modes.setup import Setup
from game.sim.events import Spawned, Struck
from game.sim.specs import Content, Team
from game.storage.trace import Trace


class Result(Struct, frozen=True):
    winner: Team | None
    round: int
    ticks: int
    digest: str
    damage: dict[tuple[str, str], float]  # By the dealer's team ("arena" for the closing boundary) and the weapon.


def play_match(content: Content, setup: Setup, trace: Trace | None = None) -> Result:
    match = Match(content, setup)
    teams: dict[int, str] = {}
    damage: defaultdict[tuple[str, str], float] = defaultdict(float)
    while match.outcome is None:
        events = match.tick()
        if trace:
            trace.write(match.ticks, events)
        for event in events:
            if isinstance(event, Struck):
                damage[teams.get(event.unit, "arena"), event.weapon] += event.damage
            elif isinstance(event, Spawned):
                teams[event.unit] = event.team
    return Result(match.outcome.winner, match.outcome.round, match.ticks, match.digest(), dict(damage))


def play_matches(content: Content, setups: Sequence[Setup], jobs: int) -> Generator[Result, None, None]:
    """Results come in the order of `setups`, whichever process finishes first."""
    jobs = min(jobs, len(setups))
    if jobs == 1:
        yield from (play_match(content, setup) for setup in setups)
        return
    # Spawning is the only way on Windows and the default on macOS, so every system runs the same code.
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_worker) as pool:
        try:
            with _deaf_to_interrupts():  # Workers start with the first matches, and inherit this.
                futures = [pool.submit(play_match, content, setup) for setup in setups[:jobs]]
            futures += [pool.submit(play_match, content, setup) for setup in setups[jobs:]]
            yield from (future.result() for future in futures)
        finally:
            for worker in multiprocessing.active_children():  # Or Ctrl-C would wait for all the matches.
                worker.terminate()


@contextmanager
def _deaf_to_interrupts() -> Iterator[None]:
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _start_worker() -> None:
    """Ctrl-C is for the parent to answer. A worker ends with its parent, even one that was killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
