"""How a frame is drawn: its colours, its clock and how much decoration it can afford.

A slow machine gets less decoration, so that the game itself does not slow down. Threats are drawn at every level.
"""

import math
from statistics import median

from msgspec import Struct

from game.ui.gfx.color import Palette


class Style(Struct, frozen=True):
    """A style holds what all parts of one frame have in common. It is passed to nearly every drawing function."""

    palette: Palette
    seconds: float  # Of game time, for whatever spins or pulses.
    calm: bool = False  # Reduced flashing.
    plain: bool = False  # Low quality.
    crowded: bool = False  # Too many units or shots for wear to be read: a plate is whole or gone.
    busy: bool = False  # So many units or shots that a player needs help to find a hull.

    def pulse(self, hertz: float) -> float:
        """Returns a value that swings between 0 and 1, or holds still for a player who asked for less flashing."""
        return 0.5 if self.calm else 0.5 + 0.5 * math.sin(self.seconds * hertz * math.tau)


class Quality(Struct, frozen=True):
    """A level of quality sets the limits on decoration."""

    sparks: int  # The most that are alive at once.
    debris: int  # Shards drawn at once. Scorches, rings and flashes are in proportion.
    grid_segments: int  # The most that ripple at once.
    ornate_units: int  # How many get trails, flames and moving parts. Players and bosses always do.
    plain: bool  # Shots lose their trails, and beams their halos.
    tallest: int  # A picture with more rows of pixels is drawn smaller by a whole factor, and enlarged.


LEVELS = (
    Quality(sparks=800, debris=60, grid_segments=240, ornate_units=20, plain=False, tallest=2160),
    Quality(sparks=400, debris=36, grid_segments=140, ornate_units=10, plain=False, tallest=2160),
    Quality(sparks=200, debris=16, grid_segments=0, ornate_units=0, plain=True, tallest=1440),
    Quality(sparks=120, debris=8, grid_segments=0, ornate_units=0, plain=True, tallest=1200),
)
CROWDED = Quality(sparks=0, debris=8, grid_segments=0, ornate_units=0, plain=True, tallest=1200)  # At any setting.
NAMED_LEVELS = {"high": 0, "medium": 1, "low": 2}

SAMPLE_FRAMES = 20
TOO_SLOW = 0.0145  # Seconds of work in a frame, of the 0.0167 that 60 frames a second allow.
ROOM_TO_SPARE = 0.008
MOST_PATIENCE = 64  # Samples of SAMPLE_FRAMES each: about twenty seconds.


class AutoQuality:
    """Chooses the level: down after a third of a second of slow frames, and up after a long run of quick ones."""

    def __init__(self) -> None:
        self.level = 0
        self._frames: list[float] = []
        self._quick_samples = 0
        self._patience = 8  # The quick samples in a row that it takes to step up.

    def report(self, busy_seconds: float) -> None:
        self._frames.append(busy_seconds)
        if len(self._frames) < SAMPLE_FRAMES:
            return
        typical = median(self._frames)
        self._frames.clear()
        self._quick_samples = self._quick_samples + 1 if typical < ROOM_TO_SPARE else 0
        if typical > TOO_SLOW:
            self.level = min(self.level + 1, len(LEVELS) - 1)
        elif self.level and self._quick_samples >= self._patience:
            self.level -= 1
            self._quick_samples = 0
            # Each step up waits longer than the last, or a machine on the edge would swing between two levels.
            self._patience = min(self._patience * 2, MOST_PATIENCE)
