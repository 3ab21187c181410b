"""Starts child processes, for `--jobs` and for bots, so that they ignore Ctrl-C and behave alike on every run."""

import ctypes
import multiprocessing
import multiprocessing.util
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

# Spawning is the only way on Windows and the default on macOS, so every system runs the same code.
SPAWN = multiprocessing.get_context("spawn")


@contextmanager
def starting_children() -> Iterator[None]:
    """Every child process must be started inside this context."""
    with _deaf_to_interrupts(), _fixed_hash_seed():
        yield


@contextmanager
def _fixed_hash_seed() -> Iterator[None]:
    """Python otherwise orders a set of strings anew in each process, and one seed would give a bot different matches.

    Only a variable of the environment sets the hash seed. pipx starts the game with -E, which ignores those, and
    `multiprocessing` hands the flag on with no public way to stop it. So the child goes without the flag, and without
    the variables that it was meant to keep out. -P keeps files in the working folder from replacing Python's modules.
    """
    if getattr(sys, "frozen", False):  # A stand-alone build has its hash seed built in, and takes no other flags.
        yield
        return
    util = vars(multiprocessing.util)
    inherited_flags = util["_args_from_interpreter_flags"]
    flags = ["-s" if flag == "-I" else flag for flag in inherited_flags() if flag != "-E"]
    ignored = [name for name in os.environ if name.startswith("PYTHON") and sys.flags.ignore_environment]
    before = {name: os.environ.pop(name) for name in {*ignored, "PYTHONHASHSEED"} if name in os.environ}
    os.environ["PYTHONHASHSEED"] = "0"
    util["_args_from_interpreter_flags"] = lambda: [*flags, "-P"]
    try:
        yield
    finally:
        util["_args_from_interpreter_flags"] = inherited_flags
        del os.environ["PYTHONHASHSEED"]
        os.environ.update(before)


@contextmanager
def _deaf_to_interrupts() -> Iterator[None]:
    """Makes new children ignore Ctrl-C. A child that heard it while importing would print a traceback."""
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "win32":  # There a child inherits this switch of the console, and not the signal's handler.
        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, True)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if sys.platform == "win32":
            ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
