"""Offers all of the sound to the rest of the game through `Audio`."""

import logging
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Literal

import numpy as np
import pygame
from numpy.typing import NDArray

from game.files.assets import ASSETS
from game.files.sounds import RATE
from game.ui.audio.bank import SoundBank
from game.ui.audio.conductor import Conductor
from game.ui.audio.crowd import Crowd
from game.ui.audio.listener import Listener
from game.ui.audio.music import Band, Music
from game.ui.audio.pieces import MUSIC_PEAK, PieceName
from game.ui.audio.tape import Tape
from game.ui.audio.voices import CHANNELS, PlayRequest, Voices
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
    "entrance",
    "entrance_slam",
    "replay",
    "cushion",
    "pocket",
    "firework",
    "roar",
    "applause",
]

SOUND = ASSETS / "sound"
BUFFER = 512  # Samples: 12 ms.
CEILING = 0.97  # Of full scale. The rest is for SDL's conversion to the device's rate.
FANFARES: dict[Cue, float] = {"victory": 2.5, "defeat": 2.5, "entrance": 1.7}  # Seconds for which the music gives way.
DUCKED = 0.25  # The music's gain meanwhile.
DUCK_SECONDS = 0.5  # In which that gain can go from 0 to 1, or back.


def open_mixer() -> bool:
    """Opens the mixer in our format, which SDL converts for the device, and returns whether that worked."""
    try:
        pygame.mixer.quit()  # `pygame.init` may have opened it in the device's format.
        pygame.mixer.init(RATE, size=-16, channels=2, buffer=BUFFER, allowedchanges=0)
        pygame.mixer.set_num_channels(CHANNELS + 1)  # The last is the music's.
    except (pygame.error, NotImplementedError):  # The second is from a pygame built without a mixer.
        return False
    return True


def _start_tape(folder: Path) -> Tape | None:
    silence = folder / "silence.ogg"
    try:
        return Tape(pygame.mixer.Channel(CHANNELS), silence)
    except (pygame.error, OSError) as error:
        logging.warning("%s cannot be played, so there is no music: %s", silence, error)
        return None


class Audio:
    """The game's sound. With no device, or once the device fails, every method does nothing.

    The device is opened when it is first needed. That can be slow, and the first picture need not wait for it.
    """

    def __init__(self, mute: bool, folder: Path = SOUND, clock: Callable[[], float] = time.perf_counter) -> None:
        self._clock = clock
        self._folder = folder
        self._to_be_opened = not mute
        self._from_mods: Mapping[str, NDArray[np.int16]] = {}
        self._crowd = Crowd()
        self._conductor = Conductor()
        self._voices: Voices | None = None
        self._tape: Tape | None = None
        self._music: Music | None = None
        self._band: Band | None = None
        self._music_gain = 1.0
        self._ducked_until = self._updated = clock()
        self._away = False
        self.set_volumes(1, 1)

    def set_volumes(self, music: float, effects: float) -> None:
        """Sets the volumes, each from 0 to 1. The effects get the headroom that the music leaves."""
        self._music_volume = max(0.0, min(1.0, music))
        self._effects_volume = max(0.0, min(1.0, effects))
        if self._voices:
            self._voices.volume = self._effects_volume
            self._voices.budget = CEILING - MUSIC_PEAK * self._music_volume

    def use_sounds(self, sounds: Mapping[str, NDArray[np.int16]]) -> None:
        """Takes up the sounds of the mods that are in play."""
        self._from_mods = sounds
        if self._voices:
            self._bank.use_sounds(sounds)

    def feed(self, snapshot: Snapshot) -> None:
        """Plays the sounds of one tick. Call it with every snapshot, in order."""
        self._open()
        if self._voices:
            requests, held = self._listener.hear(snapshot)
            reaction, stands = self._crowd.hear(snapshot)
            self._voices.held = {} if self._away else held | stands
            if requests or reaction:
                self._play(requests | reaction)

    def cue(self, name: Cue) -> None:
        """Plays a sound of the menus, or a fanfare."""
        if name in FANFARES:
            self._ducked_until = self._clock() + FANFARES[name]
        self._play({name: PlayRequest()})

    def music(self, piece: PieceName) -> None:
        """Changes to a piece that follows no fight."""
        self._band = Band(piece)

    def follow(self, snapshot: Snapshot) -> None:
        """Changes to the music that a fight calls for. Call it with every snapshot, in order."""
        self._band = self._conductor.band(snapshot)

    def rest(self) -> None:
        """Thins the music to its first layer, until the next `follow`."""
        self._band = self._band and Band(self._band.piece)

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
        if self._music and self._tape:
            now = self._clock()
            step, self._updated = (now - self._updated) / DUCK_SECONDS, now
            target = DUCKED if now < self._ducked_until else 1.0
            self._music_gain = min(max(target, self._music_gain - step), self._music_gain + step)
            self._tape.set_volume(self._music_gain * self._music_volume)
            self._music.wanted = self._band if self._music_volume else None  # What nobody hears is not decoded.
            self._music.update()

    def close(self) -> None:
        if self._music:
            self._music.close()
        if self._voices:
            self._bank.close()
            pygame.mixer.quit()
        self._voices = self._tape = self._music = None
        self._to_be_opened = False

    def _open(self) -> None:
        if self._to_be_opened and open_mixer():
            self._bank = bank = SoundBank(self._folder)
            bank.use_sounds(self._from_mods)
            self._listener, self._voices = Listener(bank.effects), Voices(bank)
            self._tape = _start_tape(self._folder / "music")
            self._music = Music(self._folder / "music", self._tape) if self._tape else None
            self.set_volumes(self._music_volume, self._effects_volume)
        self._to_be_opened = False

    def _play(self, requests: Mapping[str, PlayRequest]) -> None:
        self._open()
        try:
            if self._voices and pygame.mixer.get_init():
                self._voices.update(self._clock(), requests)
            else:
                self.close()
        except pygame.error:
            self.close()
