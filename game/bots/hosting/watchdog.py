"""The bank of time, and the thread that ends a bot's process when that has run out or the game has hung up."""

import faulthandler
import multiprocessing
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from time import perf_counter, sleep
from types import FrameType

from game.content.constants import DT

LOOK_EVERY = 0.1  # Seconds.
GRACE = 1.0  # Seconds by which the last resort comes after a full bank.
TIME_TO_ANSWER = 0.5  # Seconds that a call may still take once the game has hung up.
TIME_TO_EXIT = 3.0  # Seconds that the bot then has for its exit handlers, threads and children.


class Watchdog:
    """The watchdog times each call made inside `with`, and pays for it from the bot's bank of seconds.

    Each call also earns back one tick's time, so a bot that keeps up with real time never runs out.
    """

    def __init__(
        self, lifeline: Connection, on_empty: Callable[[FrameType], None], on_cut_off: Callable[[], None]
    ) -> None:
        """Nothing is sent on `lifeline`: it closes when the game is done with the bot, or has been killed.

        `on_empty` is told where the bot had got to when its bank ran out. `on_cut_off` is the last call before the
        process is ended by force, for whichever reason.
        """
        self.full = 0.0
        self._left = 0.0
        self._due: float | None = None  # When the bank runs out, during a call.
        self._timed = False
        self._lock = threading.Lock()  # A call either ends or is cut off, never both.
        self._lifeline, self._on_empty, self._on_cut_off = lifeline, on_empty, on_cut_off
        threading.Thread(target=self._watch, args=(threading.get_ident(),), daemon=True).start()

    def fill(self, seconds: float) -> None:
        self.full = self._left = seconds
        self._timed = True
        self._wind_last_resort()

    def stand_down(self) -> None:
        """Stops counting until the next match."""
        self._timed = False

    def __enter__(self) -> None:
        self._due = perf_counter() + self._left

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._left = min((self._due or 0.0) - perf_counter() + DT, self.full)
            self._due = None

    def _wind_last_resort(self) -> None:
        """Restarts a timer that ends the process even if the watching thread cannot run.

        A single endless operation, such as 9**9**9, blocks every Python thread. This timer needs no interpreter.
        """
        with self._lock:
            if self.full:
                faulthandler.dump_traceback_later(self.full + GRACE, exit=True)

    def _watch(self, bot_thread: int) -> None:
        with suppress(OSError):  # On Windows a closed pipe raises this.
            while not self._lifeline.poll(LOOK_EVERY):
                self._wind_last_resort()
                with self._lock:
                    if self._timed and self._due is not None and perf_counter() > self._due:
                        self._on_empty(sys._current_frames()[bot_thread])
                        self._cut_off()
        sleep(TIME_TO_ANSWER)
        if self._due is None:
            sleep(TIME_TO_EXIT)
        self._cut_off()

    def _cut_off(self) -> None:
        self._on_cut_off()
        for child in multiprocessing.active_children():
            child.kill()
        os._exit(1)
