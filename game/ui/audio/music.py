"""The music, streamed from disk by SDL. There is one stream, so a track fades out before the next fades in."""

import logging
from pathlib import Path
from typing import Literal

import pygame

Track = Literal["menu", "battle", "boss"]

MUSIC_PEAK = 0.4  # The music's share of full scale. The files are mastered to stay under it.
FADE_OUT = 0.45
FADE_IN = 0.6
DUCKED = 0.25


class Music:
    def __init__(self, folder: Path) -> None:
        self.volume = 1.0
        self.wanted: Track | None = None
        self.track: Track | None = None
        self._folder = folder
        self._fade = 0.0
        self._now = 0.0
        self._ducked_until = 0.0
        self._battle_heard = 0.0  # Seconds. The battle track goes on from here, so that a run hears all of it.

    def duck(self, seconds: float) -> None:
        """Make way for a fanfare."""
        self._ducked_until = self._now + seconds

    def update(self, now: float) -> None:
        elapsed, self._now = min(now - self._now, 0.1), now
        if self.track != self.wanted and self._fade == 0:
            self._change()
        target = 0.0 if self.track != self.wanted else DUCKED if now < self._ducked_until else 1.0
        self._fade = min(max(target, self._fade - elapsed / FADE_OUT), self._fade + elapsed / FADE_IN)
        pygame.mixer.music.set_volume(self._fade * self.volume)

    def _change(self) -> None:
        if self.track == "battle":
            self._battle_heard += max(0, pygame.mixer.music.get_pos()) / 1000
        pygame.mixer.music.stop()
        self.track = self.wanted
        if self.track is None:
            return
        path = self._folder / f"{self.track}.ogg"
        try:
            pygame.mixer.music.load(path)
            pygame.mixer.music.set_volume(0)
            length = seconds_in(path)
            pygame.mixer.music.play(loops=-1, start=self._battle_heard % length if self.track == "battle" else 0)
        except (pygame.error, OSError) as error:
            logging.warning("%s cannot be played: %s", path, error)


def seconds_in(path: Path) -> float:
    """pygame cannot tell a stream's length. An Ogg file's last page counts its samples; the first has their rate."""
    data = path.read_bytes()
    last_page = data.rfind(b"OggS")
    samples = int.from_bytes(data[last_page + 6 : last_page + 14], "little")
    return max(samples, 1) / max(int.from_bytes(data[40:44], "little"), 1)
