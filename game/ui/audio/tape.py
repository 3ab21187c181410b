"""Gives the music a loop of tape, which SDL plays for ever while the game records on it a little way ahead.

The music is mixed by our own code, and pygame has no good way to stream that. A callback, or a queue of short sounds,
makes the audio thread wait for the GIL, so every slow frame would be heard. Playing a loop needs no Python at all.
"""

from pathlib import Path

import numpy as np
import pygame
from numpy.typing import NDArray

from game.files.sounds import RATE

LENGTH = 16 * RATE
WIPED_BEHIND = RATE // 4  # What is this far behind the playhead is wiped, so a game that hangs falls silent.


class Tape:
    """Places on the tape are counted in samples since it started, and go on rising as it goes round."""

    def __init__(self, channel: pygame.mixer.Channel, silence: Path) -> None:
        self._sound = pygame.mixer.Sound(buffer=bytes(4 * LENGTH))
        self._samples = pygame.sndarray.samples(self._sound)
        self._channel = channel
        self._wiped = 0
        # pygame cannot say how far a sound has played, and the device's clock drifts away from the system's. But it
        # does count the samples of its music stream, so a silent stream is started along with the tape.
        pygame.mixer.music.load(silence)
        pygame.mixer.music.play(loops=-1)
        channel.play(self._sound, loops=-1)

    def playhead(self) -> int:
        """Returns the place that SDL has reached, to within a buffer or two."""
        return pygame.mixer.music.get_pos() * RATE // 1000

    def set_volume(self, volume: float) -> None:
        self._channel.set_volume(volume)

    def record(self, place: int, wave: NDArray[np.float32]) -> None:
        """Replaces what is at a place with rows of left and right samples, in which 1 is full scale."""
        start = place % LENGTH
        fitting, rest = np.split(wave * 32767, [LENGTH - start])
        self._samples[start : start + len(fitting)] = fitting
        self._samples[: len(rest)] = rest

    def wipe_behind(self, playhead: int) -> None:
        end = max(playhead - WIPED_BEHIND, 0)
        self.record(self._wiped, np.zeros((min(max(end - self._wiped, 0), LENGTH), 2), np.float32))
        self._wiped = end
