"""Plays the music, and offers all of the sound to the rest of the game through `Audio`."""

import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Literal

import pygame

from game.files.assets import ASSETS
from game.ui.audio.bank import RATE, Bank
from game.ui.audio.listener import Listener
from game.ui.audio.music import MUSIC_PEAK, Music, Track
from game.ui.audio.voices import Call, Voices
from game.view.views import Snapshot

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


def open_mixer() -> bool:
    """Open the mixer in our format, which SDL converts for the device, and return whether that worked."""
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
        self._bank = Bank(folder)
        self._listener = Listener(self._bank.effects)
        self._music = Music(folder / "music")
        self._voices = Voices(self._bank) if not mute and open_mixer() else None
        self._away = False
        self.set_volumes(1, 1)

    def set_volumes(self, music: float, effects: float) -> None:
        """Set the volumes, each from 0 to 1. The effects get the headroom that the music leaves."""
        self._music.volume = max(0.0, min(1.0, music))
        if self._voices:
            self._voices.volume = max(0.0, min(1.0, effects))
            self._voices.budget = CEILING - MUSIC_PEAK * self._music.volume

    def feed(self, snapshot: Snapshot) -> None:
        """Play the sounds of one tick. Call it with every snapshot, in order."""
        if self._voices:
            calls, held = self._listener.hear(snapshot)
            self._voices.held = {} if self._away else held
            if calls:
                self._play(calls)

    def cue(self, name: Cue) -> None:
        """Play a sound of the menus, or a fanfare."""
        if name in ("victory", "defeat"):
            self._music.duck(FANFARE_SECONDS)
        self._play({name: Call()})

    def music(self, track: Track | None) -> None:
        self._music.wanted = track

    def hush(self) -> None:
        """Fade out the battle's looping sounds. The next `feed` brings back those that still apply."""
        if self._voices:
            self._voices.held = {}

    def set_away(self, away: bool) -> None:
        """Silence looping effects while the player is in another window, even if the end of a match plays on."""
        self._away = away
        self.hush()

    def update(self) -> None:
        """Advance fades and loading. Call it once in each frame."""
        self._play({})
        if self._voices:
            self._bank.load_next()
            self._music.update(self._clock())

    def close(self) -> None:
        if self._voices:
            pygame.mixer.quit()
            self._voices = None

    def _play(self, calls: Mapping[str, Call]) -> None:
        try:
            if self._voices and pygame.mixer.get_init():
                self._voices.update(self._clock(), calls)
            else:
                self.close()
        except pygame.error:
            self.close()
