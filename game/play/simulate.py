"""Matches between AI pilots, played with no window and as fast as they will go."""

import multiprocessing
import os
import signal
import threading
from collections import defaultdict, deque
from collections.abc import Generator, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, wait
from dataclasses import dataclass
from itertools import islice
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from game.bots.hosting.process import end_processes
from game.content.specs import ArenaSpec, Content, Team
from game.modes.setup import Setup, SetupError
from game.play.loop import Loop
from game.play.match import Match
from game.processes import SPAWN, starting_children
from game.sim.events import DuelStarted, Spawned, Struck
from game.storage.replays.writing import Recorder, ReplayFile
from game.storage.trace import Trace

QUEUED_PER_JOB = 16  # Enough that the other workers stay busy while the oldest match runs long.
WAIT_SECONDS = 0.1


class Schedule(Protocol):
    """Any list of matches to play, such as a series or a league."""

    def __len__(self) -> int: ...

    def __iter__(self) -> Iterator[Setup]: ...


@dataclass(frozen=True)
class Series:
    """Matches that differ only in seed and arena. Each setup is made only when it is needed."""

    common: Setup
    arenas: tuple[ArenaSpec | None, ...]  # Taken in turn.
    matches: int

    def __len__(self) -> int:
        return self.matches

    def __iter__(self) -> Iterator[Setup]:
        for number in range(self.matches):
            yield replace(self.common, arena=self.arenas[number % len(self.arenas)]).again(self.common.seed + number)

    @property
    def first(self) -> Setup:
        return next(iter(self))


class Result(Struct, frozen=True):
    """What the reports need to know of a played match. It is small, because it is sent between processes."""

    winner: Team | None
    round: int
    ticks: int
    digest: str
    damage: dict[tuple[str, str], float]  # By the dealer's team ("arena" for the closing boundary) and the weapon.
    arena: str  # The name of the one that the match ended in.
    seed: int = 0
    arenas: tuple[str, ...] = ()  # One for each round that was played.
    rivals: tuple[str, ...] = ()  # Those who were met, in order. A duel that is flown again adds none.
    build: tuple[str, ...] = ()  # Of blue's first seat.
    forfeits: tuple[tuple[Team, str], ...] = ()  # Of bots, each with its file, line and cause.


def play_match(
    content: Content, setup: Setup, trace: Trace | None = None, replay_file: ReplayFile | None = None
) -> Result:
    match = Match(content, setup)
    recorder = Recorder([replay_file], setup.mode, match.seed, content) if replay_file else None
    loop = Loop(match, trace, recorder=recorder)
    try:
        result = _play(loop)
        loop.close()
        return result
    finally:
        match.bots.dismiss(keep_processes=True)


def _play(loop: Loop) -> Result:
    match = loop.match
    teams: dict[int, str] = {}
    damage: defaultdict[tuple[str, str], float] = defaultdict(float)
    arenas: dict[int, str] = {}
    rivals: list[str] = []
    for events in loop.play_out():
        if match.round not in arenas:  # The duel that follows a round is no part of it.
            arenas[match.round] = match.world.arena.name
        for event in events:
            if isinstance(event, Struck):
                damage[teams.get(event.unit, "arena"), event.weapon] += event.damage
            elif isinstance(event, Spawned):
                teams[event.unit] = event.team
            elif isinstance(event, DuelStarted) and event.attempt == 1:
                rivals += event.rival, *event.partners
    if (outcome := match.outcome) is None:
        raise SetupError(f"{match.picks[0].pilot} has a pick to make, and there is no keyboard")
    return Result(
        winner=outcome.winner,
        round=outcome.round,
        ticks=match.ticks,
        digest=match.digest(),
        damage=dict(damage),
        arena=match.world.arena.name,
        seed=match.seed,
        arenas=tuple(arenas.values()),
        rivals=tuple(rivals),
        build=match.first_build,
        forfeits=tuple((seat.team, seat.forfeit) for seat in match.bots.seats if seat.forfeit),
    )


def play_matches(content: Content, series: Schedule, jobs: int) -> Generator[Result, None, None]:
    """Plays on `jobs` processes, and yields the results in the order of the series, whichever finishes first."""
    jobs = min(jobs, len(series))
    setups = iter(series)
    if jobs == 1:
        try:
            yield from (play_match(content, setup) for setup in setups)
        finally:
            end_processes()
        return
    with starting_children():  # Making a pool starts a process that tracks its locks.
        pool = ProcessPoolExecutor(jobs, SPAWN, _start_worker)
    with pool:
        try:
            with starting_children():  # Workers start with the first matches, and inherit this.
                queue = deque(pool.submit(play_match, content, setup) for setup in islice(setups, jobs))
            while queue:
                room = jobs * QUEUED_PER_JOB - len(queue)
                queue.extend(pool.submit(play_match, content, setup) for setup in islice(setups, room))
                yield _result_of(queue.popleft())
        except BaseException:
            for worker in multiprocessing.active_children():  # Or Ctrl-C would wait for the queued matches.
                worker.terminate()
            raise


def _result_of(future: Future[Result]) -> Result:
    """Waits for a result in short spells, because on Windows Ctrl-C does not interrupt a wait."""
    while not future.done():
        wait([future], WAIT_SECONDS)
    return future.result()


def _start_worker() -> None:
    """Leaves Ctrl-C to the parent, and makes this worker end with its parent, even one that is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
