"""The controller of every seat that a bot flies. Each seat has a process, and no tick passes without its answer."""

import math
import os
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random
from time import perf_counter
from typing import Protocol

from msgspec.structs import replace

from game.bots.drawing import DebugDrawing
from game.bots.hosting.messages import Choose, ChooseReply, End, Failed, Fly, FlyReply, Load, LoadReply, Question
from game.bots.hosting.observer import Observer
from game.bots.hosting.process import BotProcess, keep_spare, process_for
from game.bots.observation import Ending, Observation, Run, Wall
from game.content.specs import Team
from game.files.errors import escaped
from game.pilots.controller import Pick, TickContext
from game.sim.command import IDLE, Command
from game.sim.unit import Unit
from game.sim.world import World

BANK = 10.0  # Seconds. `watchdog.py` says how it is spent.
RESIGN = Command(resign=True)

_tracebacks_shown: set[str] = set()  # A bot that fails alike in a hundred matches needs to show how only once.


class Runs(Protocol):
    """What bots are told of a match beyond its world. The mode knows it, and modes lie above this layer."""

    def run_of(self, team: Team, seat: int) -> Run: ...


@dataclass(eq=False)
class BotSeat:
    """A bot seat is one bot's place in a match: its process, and the last answers that it gave."""

    pilot: str  # The path of its file.
    team: Team
    index: int  # Among its team's seats.
    process: BotProcess | None = None
    thinking: bool = False
    told: bool = False  # It has been told the result, and its reply is still to be read.
    unit: int = 0  # The id of the last unit that it flew.
    line: int = 1  # The line of its `pilot` function, which an error names if it has no line of its own.
    walls: Sequence[Wall] = ()  # The walls as they were last sent to it.
    command: Command = IDLE
    drawings: Sequence[DebugDrawing] = ()
    option: str | None = None
    forfeit: str = ""  # Why, with the file's name and the line.

    @property
    def name(self) -> str:
        """The name of the bot's file. Results get shared, and the rest of its path can hold a login name."""
        return escaped(Path(self.pilot).name)

    def ask(self, question: Question) -> None:
        if self.process and not self.forfeit:
            self.process.ask(question)
            self.thinking = True

    def show(self, seen: Observation, walls: Sequence[Wall]) -> None:
        """Asks the bot for its next command. Only the walls that have changed are sent."""
        changed = {}
        if walls is not self.walls:
            known = dict(enumerate(self.walls))
            changed = {place: wall for place, wall in enumerate(walls) if wall is not known.get(place)}
        self.ask(Fly(seen, len(walls), changed))
        self.unit, self.walls = seen.me.id, walls

    def is_done(self) -> bool:
        """Whether its process owes no reply, and so could serve another match. This waits for `match_ended`."""
        if self.process and self.told and isinstance(failure := self.process.reply(math.inf), Failed):
            _report([f"{self.pilot}, line {failure.line or self.line}: {failure.cause} (after the match)"])
            return False
        return not self.thinking

    def flies(self, unit: Unit) -> bool:
        made = unit.blueprint
        return (made.pilot, made.team, made.seat) == (self.pilot, self.team, self.index) and not unit.is_part


class Bots:
    """The controller of all the bots in a match.

    No file is run before the first call of `ready` or `fly`, so a match can be set up just to check it.
    """

    def __init__(self, seats: Iterable[BotSeat], runs: Runs) -> None:
        self.seats = list(seats)
        self._runs = runs
        self._observer: Observer | None = None  # None until they have started.
        self._dismissed = False
        self._asked: object = None  # The tick or the picks that they were last asked about.
        self._picks: dict[Pick, BotSeat] = {}
        self._ticks = 0
        self._match = ""  # In words, for a message.

    def ready(self, world: World, seed: int, round_number: int, picks: Sequence[Pick], patience: float) -> bool:
        """Asks the bots about the open picks or else the next tick, and says whether all answered in time.

        The window calls this with little `patience` (in seconds) in every frame, so that a slow bot cannot freeze it.
        """
        if self._dismissed or not self.seats:
            return True
        deadline = perf_counter() + patience
        observer = self._observer or self._start(world, seed)
        subject = tuple(picks) or (round_number, world.tick)
        if subject != self._asked:
            if not self._hear(deadline):
                return False
            self._asked = subject
            if picks:
                self._ask_to_choose(picks)
            else:
                self._ask_to_fly(world, observer)
            if not patience:
                return not any(seat.thinking for seat in self.seats)
        return self._hear(deadline)

    def fly(self, context: TickContext, units: Sequence[Unit]) -> dict[int, Command]:
        self.ready(context.world, context.seed, context.round, (), math.inf)
        return {unit.id: seat.command for unit in units for seat in self.seats if seat.flies(unit)}

    def choose(self, pick: Pick) -> str | None:
        """Answers are held back until all are in, so that their order never depends on which bot was quicker."""
        if pick not in self._picks or any(seat.thinking for seat in self.seats):
            return None
        self._asked = None  # The next pick may look just like this one.
        return self._picks.pop(pick).option or pick.default

    def tell_result(self, winner: Team | None) -> None:
        """Tells each bot how the match ended, and does not wait for it."""
        for seat in self.seats:
            run = self._runs.run_of(seat.team, seat.index)
            seat.ask(End(Ending("drawn" if winner is None else "won" if winner == seat.team else "lost", run)))
            seat.thinking, seat.told = False, seat.thinking

    def dismiss(self, keep_processes: bool = False) -> None:
        """Ends the bots' part in the match. Processes that are kept serve later matches, until `end_processes`."""
        self._dismissed = True
        for seat in self.seats:
            if seat.process and keep_processes and seat.is_done():
                keep_spare(seat.pilot, seat.process)
            elif seat.process:
                seat.process.end()
            seat.process, seat.thinking, seat.command, seat.drawings = None, False, IDLE, ()

    def _start(self, world: World, seed: int) -> Observer:
        self._observer, self._match = Observer(world.content), f"seed {seed}"
        for seat in self.seats:
            path = Path(os.path.expanduser(seat.pilot)).absolute()  # noqa: PTH111 (Path.expanduser can raise)
            seat.process = process_for(seat.pilot)
            seat.ask(Load(os.fsencode(path), Random(f"{seed}/bot/{seat.team}/{seat.index}").getrandbits(32), BANK))
        return self._observer

    def _ask_to_fly(self, world: World, observer: Observer) -> None:
        observer.look(world)
        unit = None
        for seat in self.seats:
            if unit := next(filter(seat.flies, world.units), None):
                run = self._runs.run_of(seat.team, seat.index)
                seat.show(observer.observation(world, unit, self._ticks, run), observer.walls)
            else:
                seat.drawings = ()
        observer.remember(world, unit if len(self.seats) == 1 else None)
        self._ticks += 1

    def _ask_to_choose(self, picks: Sequence[Pick]) -> None:
        for seat in self.seats:
            own = (pick for pick in picks if (pick.pilot, "blue", pick.seat) == (seat.pilot, seat.team, seat.index))
            if (pick := next(own, None)) and pick not in self._picks:
                self._picks[pick], seat.option = seat, None
                run = replace(self._runs.run_of(seat.team, seat.index), rerolls=pick.rerolls)
                seat.ask(Choose(pick.kind, pick.options, pick.default, run))

    def _hear(self, deadline: float) -> bool:
        """Collects the replies that are due, and says whether all came by the deadline."""
        for seat in self.seats:
            if not (seat.process and seat.thinking):
                continue
            match seat.process.reply(deadline):
                case None:
                    return False
                case FlyReply(controls, drawings):
                    seat.command, seat.drawings = Command(*controls), drawings
                case ChooseReply(option):
                    seat.option = option
                case LoadReply(line):
                    seat.line = line
                case Failed() as failure:
                    self._forfeit(seat, failure)
            seat.thinking = False
        return True

    def _forfeit(self, seat: BotSeat, failure: Failed) -> None:
        if failure.fatal and seat.process:
            seat.process.end()
            seat.process = None
        seat.command, seat.drawings = RESIGN, ()
        fault = escaped(f"line {failure.line or seat.line}: {failure.cause}")
        seat.forfeit = f"{seat.name}, {fault}"
        lines = [] if failure.traceback in _tracebacks_shown else failure.traceback.splitlines()
        _tracebacks_shown.add(failure.traceback)
        lines.append(f"{seat.pilot}, {fault} ({seat.team} forfeits at tick {max(self._ticks - 1, 0)}, {self._match})")
        _report(lines)


def _report(lines: Sequence[str]) -> None:
    if sys.stderr:
        with suppress(OSError):
            print("\n".join(map(escaped, lines)), file=sys.stderr, flush=True)
