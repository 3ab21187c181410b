"""The inside of a bot's process: it runs the bot's file, calls its functions, and explains what goes wrong."""

import faulthandler
import inspect
import os
import reprlib
import signal
import sys
import traceback
import warnings
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from types import FrameType

from msgspec.structs import astuple, replace

from game.bots.command import Command
from game.bots.drawing import take_drawings
from game.bots.hosting import messages
from game.bots.hosting.messages import (
    Channel,
    Choose,
    ChooseReply,
    End,
    EndReply,
    Failed,
    Fly,
    FlyReply,
    Load,
    LoadReply,
    Question,
    Reply,
)
from game.bots.hosting.script import Script, flush_files
from game.bots.hosting.seeding import seed_everything
from game.bots.hosting.watchdog import Watchdog
from game.bots.observation import Observation, Wall
from game.content.constants import REROLL
from game.files.errors import DataError, escaped

STDIN, STDOUT, STDERR = 0, 1, 2


def serve(questions: Connection, replies: Connection, lifeline: Connection) -> None:
    """Answers the game until it hangs up, and then exit as any Python program does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        signal.signal(signal.SIGTSTP, signal.SIG_IGN)  # Time spent under Ctrl-Z would be taken for a hang.
    _print_to_standard_error()
    faulthandler.enable()
    game = Channel(questions, replies)
    if sys.platform != "win32":  # A child that the bot forks must not hold the pipes open after the bot has died.
        os.register_at_fork(after_in_child=game.close)
    host = Host(game, lifeline)
    with suppress(EOFError, OSError):
        while True:
            game.send(messages.encode(host.answer(messages.read_question(game.receive()))))
    host.script.finish()


def _print_to_standard_error() -> None:
    """Sends the bot's prints to standard error, because the game's standard output may carry JSON."""
    if sys.stderr is None:  # The game was started with no console.
        sys.stderr = open(os.devnull, "w")  # noqa: SIM115, PTH123
    os.dup2(sys.stderr.fileno(), STDOUT)
    sys.stdout = sys.stderr
    plain = warnings.formatwarning  # A warning starts with the name of its file.
    warnings.formatwarning = lambda message, category, filename, lineno, line=None: plain(
        message, category, escaped(filename), lineno, line
    )


class Host:
    """The host answers the game's questions by calling the bot, and turns any failure into a Failed reply."""

    def __init__(self, game: Channel, lifeline: Connection) -> None:
        self._game = game
        self._watchdog = Watchdog(lifeline, self._out_of_time, flush_files)
        self._path = ""
        self.script = Script()
        self._walls: tuple[Wall, ...] = ()
        sys.breakpointhook = self._debug

    def answer(self, question: Question) -> Reply:
        try:
            with self._watchdog:
                if isinstance(question, Fly):
                    return self._fly(question)
                if isinstance(question, Choose):
                    return self._choose(question)
                if isinstance(question, End):
                    return self._end(question)
            return self._load(question)
        except DataError as error:
            return Failed(1, error.detail)
        except BaseException as error:  # A bot that calls `sys.exit` forfeits like any other.
            return self._raised(error)

    def _load(self, load: Load) -> Reply:
        path = Path(os.fsdecode(load.path))
        self._path = str(path)
        self._watchdog.fill(load.bank)
        with self._watchdog:
            self.script.finish()
        take_drawings()  # A bot that failed in the last match may have left some.
        code = self.script.prepare(path)
        seed_everything(load.seed)
        self._watchdog.fill(load.bank)
        with self._watchdog:
            exec(code, vars(self.script.module))
        if not callable(pilot := getattr(self.script.module, "pilot", None)):
            return Failed(1, "the file has no function pilot(seen)")
        return LoadReply(self._first_line(pilot))

    def _fly(self, fly: Fly) -> Reply:
        command = self.script.module.pilot(self._observation(fly))
        if not isinstance(command, Command):
            cause = f"pilot() must return a Command, and returned {reprlib.repr(command)}"
            return Failed(self._first_line(self.script.module.pilot), _printable(cause))
        return FlyReply(astuple(command), take_drawings())

    def _choose(self, pick: Choose) -> Reply:
        if (choose := getattr(self.script.module, "choose", None)) is None:
            return ChooseReply(pick.default)
        run = {"run": pick.run} if "run" in inspect.signature(choose).parameters else {}
        option = choose(pick.kind, pick.options, **run)
        allowed = (*pick.options, REROLL) if pick.run.rerolls else pick.options
        if not isinstance(option, str) or option not in allowed:
            cause = f"choose() must return one of {', '.join(allowed)}, and returned {reprlib.repr(option)}"
            return Failed(self._first_line(choose), _printable(cause))
        return ChooseReply(allowed[allowed.index(option)])

    def _end(self, end: End) -> Reply:
        """The result is settled and the game may have hung up, so a failure here is only printed."""
        if callable(match_ended := getattr(self.script.module, "match_ended", None)):
            try:
                match_ended(end.ending)
            except BaseException as error:
                print(*map(escaped, self._raised(error).traceback.splitlines()), sep="\n", file=sys.stderr)
        return EndReply()

    def _observation(self, fly: Fly) -> Observation:
        if fly.changed_walls or fly.wall_count != len(self._walls):
            walls = dict(enumerate(self._walls)) | fly.changed_walls
            self._walls = tuple([walls[place] for place in range(fly.wall_count)])
        return replace(fly.seen, walls=self._walls)

    def _debug(self) -> None:
        """What `breakpoint()` does. A child process is given no `sys.stdin`, though the terminal is still there."""
        import pdb

        self._watchdog.stand_down()
        terminal = open(STDIN, closefd=False)  # noqa: SIM115
        pdb.Pdb(stdin=terminal, stdout=sys.stderr, nosigint=True).set_trace(sys._getframe(1))

    def _raised(self, error: BaseException) -> Failed:
        report = traceback.TracebackException.from_exception(error)
        hosting = Path(serve.__code__.co_filename).parent
        report.stack[:] = [frame for frame in report.stack if Path(frame.filename).parent != hosting]
        if isinstance(error, SyntaxError) and error.filename == self._path:
            line, cause = error.lineno or 1, f"{type(error).__name__}: {error.msg}"
        else:
            line, cause = self._last_line(report.stack), next(report.format_exception_only()).strip()
        return Failed(line, _printable(cause), _printable("".join(report.format())))

    def _out_of_time(self, frame: FrameType) -> None:
        stack = traceback.extract_stack(frame)
        first = next((index for index, each in enumerate(stack) if each.filename == self._path), 0)
        lines = ["Traceback (most recent call last):\n", *traceback.format_list(stack[first:])]
        cause = f"it used up its bank of {self._watchdog.full:g} s"
        failure = Failed(self._last_line(stack), cause, _printable("".join(lines)), fatal=True)
        self._game.send(messages.encode(failure))

    def _last_line(self, stack: traceback.StackSummary) -> int:
        lines = [frame.lineno for frame in stack if frame.filename == self._path and frame.lineno]
        return lines[-1] if lines else self._first_line(getattr(self.script.module, "pilot", print))

    def _first_line(self, function: Callable[..., object]) -> int:
        code = getattr(inspect.unwrap(function), "__code__", None)
        return code.co_firstlineno if code and code.co_filename == self._path else 1


def _printable(text: str) -> str:
    """A file's name may hold bytes that are no character, and a message cannot carry those."""
    return text.encode(errors="backslashreplace").decode()
