"""What every child process needs, be it a worker of `--jobs` or a bot: it leaves Ctrl-C to its parent."""

import ctypes
import multiprocessing
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

# Spawning is the only way on Windows and the default on macOS, so every system runs the same code.
SPAWN = multiprocessing.get_context("spawn")


@contextmanager
def deaf_to_interrupts() -> Iterator[None]:
    """Children that start meanwhile inherit this. One that heard Ctrl-C while importing would print a traceback."""
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "win32":  # There a child inherits this switch of the console, and not the signal's handler.
        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, True)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if sys.platform == "win32":
            ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
