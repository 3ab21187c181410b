"""Plays a replay onto a canvas."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

import pygame
from msgspec.structs import replace

from game.content.constants import DT, ticks
from game.files.errors import DataError
from game.modes.catalog import MODES
from game.storage.replays.reading import Replay
from game.storage.settings import Settings
from game.ui.field.units.looks import use_art
from game.ui.gfx.canvas import Canvas
from game.ui.hud.battle import BattleView, unpiloted
from game.view.views import Snapshot

RUN_UP = ticks(0.5)  # After a jump this much is played unseen, so that sparks and trails are in the picture.


@contextmanager
def showing(replay: Replay) -> Iterator[None]:
    """Turns a failure to draw a replay into a DataError, which has that failure as its cause.

    A file from elsewhere can hold what no match makes, such as a hull of three sides, and drawing does not check.
    """
    try:
        yield
    except DataError:
        raise
    except (ValueError, LookupError, ArithmeticError, TypeError, pygame.error) as error:
        raise DataError(replay.path, "", f"holds something that cannot be shown ({error!r})") from error


def use_art_of(replay: Replay) -> None:
    """Draws with the art that a replay carries from now on, if it carries any."""
    if replay.content:
        use_art(replay.content)


def as_seen(replay: Replay, frame: Snapshot) -> Snapshot:
    """Hides the player tags in a battle of turns, as its own screen does, or a whole squad would wear them."""
    mode = MODES.get(replay.header.mode)
    return unpiloted(frame) if mode and mode.in_turns else frame


class Playback:
    """A place in a replay, and the picture of it. It can move either way, at any speed."""

    def __init__(self, replay: Replay, canvas: Canvas, settings: Settings, index: int = 0) -> None:
        self.replay, self.canvas = replay, canvas
        self.view = BattleView(canvas, settings)
        self.index = 0  # Of the latest frame that the view has been fed.
        self._position = 0.0
        self._jump(min(max(index, 0), self.last))

    @property
    def last(self) -> int:
        return self.replay.frames - 1

    def play(self, seconds: float) -> list[Snapshot]:
        """Moves on by so many seconds, and returns the frames that were passed."""
        self._position = min(self._position + seconds / DT, self.last)
        passed = self.replay.stretch(self.index + 1, math.ceil(self._position - 1e-6) + 1)
        for frame in passed:
            self.view.feed(as_seen(self.replay, frame))
        self.index += len(passed)
        self.view.update(seconds)
        return passed

    def seek(self, index: int) -> None:
        index = min(max(index, 0), self.last)
        self._position = self.index
        if 0 <= index - self.index <= RUN_UP:
            for _ in range(index - self.index):
                self.play(DT)
        else:
            self._jump(index)

    def draw(self) -> None:
        self.view.draw(min(1.0, 1 - (self.index - self._position)))

    def _jump(self, index: int) -> None:
        self._position = self.index = max(self.replay.earliest_near(index), index - RUN_UP)
        first = as_seen(self.replay, self.replay.frame(self.index))
        self.view.forget()
        self.view.feed(first if self.index in (0, index) else replace(first, events=()))
        self.seek(index)


class ReplayFootage:
    """A replay from one of its frames on, at some speed, for a clip."""

    def __init__(self, replay: Replay, start: int, speed: float, canvas: Canvas, settings: Settings) -> None:
        self._replay, self._speed = replay, speed
        with showing(replay):
            self._playback = Playback(replay, canvas, settings, start)

    def draw(self) -> None:
        with showing(self._replay):
            self._playback.draw()

    def update(self, seconds: float) -> None:
        with showing(self._replay):
            self._playback.play(seconds * self._speed)
