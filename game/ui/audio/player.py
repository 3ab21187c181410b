"""Plays the music, and offers all of the sound to the rest of the game through `Audio`."""

import logging
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Literal

import pygame

from game.files.assets import ASSETS
from game.ui.audio.bank import RATE, SoundBank
from game.ui.audio.listener import Listener
from game.ui.audio.voices import PlayRequest, Voices
from game.view.views import Snapshot

Track = Literal["menu", "battle", "boss"]

MUSIC_PEAK = 0.4  # The music's share of full scale. The files are mastered to stay under it.
FADE_OUT = 0.45
FADE_IN = 0.6
DUCKED = 0.25

Cue = Literal[
    "move",
    "confirm",
    "back",
    "denied",
    "count",
    "go",
    "upgrade",
    "capstone",
    "reroll",
    "route",
    "unlock",
    "victory",
    "defeat",
]

SOUND = ASSETS / "sound"
BUFFER = 512  # Samples: 12 ms.
CEILING = 0.97  # Of full scale. The rest is for SDL's conversion to the device's rate.
FANFARE_SECONDS = 2.5


class Music:
    """The music is streamed from disk. SDL has only one stream, so a track fades out before the next fades in."""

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
        """Turns the music down for a while, so that a fanfare can be heard."""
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
    """Returns the length of an Ogg file, which pygame cannot tell for a stream.

    The file's last page holds its number of samples, and its first page holds their rate.
    """
    data = path.read_bytes()
    last_page = data.rfind(b"OggS")
    samples = int.from_bytes(data[last_page + 6 : last_page + 14], "little")
    return max(samples, 1) / max(int.from_bytes(data[40:44], "little"), 1)


def open_mixer() -> bool:
    """Opens the mixer in our format, which SDL converts for the device, and returns whether that worked."""
    try:
        pygame.mixer.quit()  # `pygame.init` may have opened it in the device's format.
        pygame.mixer.init(RATE, size=-16, channels=2, buffer=BUFFER, allowedchanges=0)
    except (pygame.error, NotImplementedError):  # The second is from a pygame built without a mixer.
        return False
    return True


class Audio:
    """The game's sound. With no device, or once the device fails, every method does nothing."""

    def __init__(self, mute: bool, folder: Path = SOUND, clock: Callable[[], float] = time.perf_counter) -> None:
        self._clock = clock
        self._bank = SoundBank(folder)
        self._listener = Listener(self._bank.effects)
        self._music = Music(folder / "music")
        self._voices = Voices(self._bank) if not mute and open_mixer() else None
        self._away = False
        self.set_volumes(1, 1)

    def set_volumes(self, music: float, effects: float) -> None:
        """Sets the volumes, each from 0 to 1. The effects get the headroom that the music leaves."""
        self._music.volume = max(0.0, min(1.0, music))
        if self._voices:
            self._voices.volume = max(0.0, min(1.0, effects))
            self._voices.budget = CEILING - MUSIC_PEAK * self._music.volume

    def feed(self, snapshot: Snapshot) -> None:
        """Plays the sounds of one tick. Call it with every snapshot, in order."""
        if self._voices:
            requests, held = self._listener.hear(snapshot)
            self._voices.held = {} if self._away else held
            if requests:
                self._play(requests)

    def cue(self, name: Cue) -> None:
        """Plays a sound of the menus, or a fanfare."""
        if name in ("victory", "defeat"):
            self._music.duck(FANFARE_SECONDS)
        self._play({name: PlayRequest()})

    def music(self, track: Track | None) -> None:
        self._music.wanted = track

    def hush(self) -> None:
        """Fades out the battle's looping sounds. The next `feed` brings back those that still apply."""
        if self._voices:
            self._voices.held = {}

    def set_away(self, away: bool) -> None:
        """Silences looping effects while the player is in another window, even if the end of a match plays on."""
        self._away = away
        self.hush()

    def update(self) -> None:
        """Advances fades and loading. Call it once in each frame."""
        self._play({})
        if self._voices:
            self._bank.load_next()
            self._music.update(self._clock())

    def close(self) -> None:
        if self._voices:
            pygame.mixer.quit()
            self._voices = None

    def _play(self, requests: Mapping[str, PlayRequest]) -> None:
        try:
            if self._voices and pygame.mixer.get_init():
                self._voices.update(self._clock(), requests)
            else:
                self.close()
        except pygame.error:
            self.close()
