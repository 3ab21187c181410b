"""A bot's file as a Python program. One process runs it for match after match, and each run ends as a script's does."""

import atexit
import gc
import io
import linecache
import multiprocessing
import os
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from game.bots.hosting.neighbours import Neighbours
from game.files.errors import escaped
from game.files.text import read_python

MODULE = "__bot__"
PATH_VARIABLE = "DRONE_TOURNAMENT_BOT"  # Tells a process that a bot spawns which file the bot is.


class Script:
    """A script runs a bot's file and cleans up. Make only one, as it takes over `atexit` and the main module."""

    def __init__(self) -> None:
        self.module = ModuleType(MODULE)
        self._neighbours = Neighbours()
        self._exit_handlers: list[partial[object]] = []
        self._register, self._unregister = atexit.register, atexit.unregister
        vars(atexit).update(register=self._at_exit, unregister=self._not_at_exit)

        multiprocessing.current_process().daemon = False  # A daemon may not have children.
        multiprocessing.set_start_method(None, force=True)  # The system's default, and not the game's choice.
        sys.modules["__main__"] = sys.modules[__name__]  # See the end of this file.
        gc.freeze()  # The game's own objects need not be looked through after every match.

    def prepare(self, path: Path) -> CodeType:
        """Makes a new `module`, and returns the code to run in it. Raises DataError or SyntaxError."""
        self.module = sys.modules[MODULE] = sys.modules["__mp_main__"] = ModuleType(MODULE)
        self.module.__file__ = os.environ[PATH_VARIABLE] = str(path)
        sys.argv = [str(path)]
        code = _compiled(path)
        self._neighbours.admit(path)
        return code

    def finish(self) -> None:
        """Runs the bot's exit handlers, writes out its open files, and drops its variables."""
        while self._exit_handlers:
            try:
                self._exit_handlers.pop()()
            except BaseException:
                print(*map(escaped, traceback.format_exc().splitlines()), sep="\n", file=sys.stderr)
        flush_files()
        self._neighbours.forget()
        self.module = sys.modules[MODULE] = sys.modules["__mp_main__"] = ModuleType(MODULE)
        gc.collect()

    def _at_exit(self, function: Callable[..., object], /, *args: Any, **kwargs: Any) -> Callable[..., object]:
        """The bot's handlers run when its match ends. A library stays loaded, so its own wait for the real exit."""
        caller = sys._getframe(1).f_globals.get("__name__", MODULE)
        if caller == MODULE or self._neighbours.owns(caller):
            self._exit_handlers.append(partial(function, *args, **kwargs))
            return function
        return self._register(function, *args, **kwargs)

    def _not_at_exit(self, function: Callable[..., object], /) -> None:
        self._exit_handlers = [handler for handler in self._exit_handlers if handler.func != function]
        self._unregister(function)


def flush_files() -> None:
    """Writes out every open file. The garbage collector alone may close a file before the buffer that feeds it."""
    objects = gc.get_objects()
    file_types = {kind for kind in set(map(type, objects)) if issubclass(kind, io.IOBase)}
    for each in objects:
        if type(each) in file_types:
            with suppress(Exception):  # It may be closed, or be a class of the bot's own.
                if each.writable():
                    each.flush()


def _compiled(path: Path) -> CodeType:
    source = read_python(path)
    linecache.cache[str(path)] = len(source), None, io.StringIO(source).readlines(), str(path)
    return compile(source, str(path), "exec")


def _run_in_child(namespace: dict[str, Any]) -> None:
    path = Path(os.environ[PATH_VARIABLE])
    Neighbours().admit(path)
    sys.modules[MODULE] = sys.modules["__mp_main__"]
    namespace["__file__"] = str(path)
    exec(_compiled(path), namespace)


# A process that `multiprocessing` spawns first runs its parent's main module under this name, to get the functions
# that it will be asked to call. For a bot's child the main module is this one, and it runs the bot's file in its place.
if __name__ == "__mp_main__":
    _run_in_child(globals())
