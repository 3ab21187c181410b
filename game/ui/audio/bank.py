"""Loads the sound effects, each at a few pitches so that repeats do not sound mechanical."""

import logging
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
import pygame
from msgspec import Meta, Struct
from numpy.typing import NDArray

from game.files.errors import DataError
from game.files.reading import read_toml
from game.files.sounds import RATE, open_sound, read_sound
from game.ui.audio.decoding import Decoding

PEAK_STEP = 0.01  # Seconds between the entries of `SoundVariant.peaks`.
PITCHES = (0.0, -1.0, 1.0, 0.5, -0.5)  # The pitch of each variant, as a share of the effect's `vary`.
FEWER_PITCHES_FROM = 0.25  # Seconds. Such an effect repeats less often and takes more memory.

# When a sound runs out, pygame's audio thread waits for the GIL, and a few such waits in a row make the device crackle.
# So each sound ends in this many seconds of silence, during which the game's own thread stops it.
SILENT_TAIL = 0.12
LEFT_AND_RIGHT = np.uint32(0x1_0001)  # A sample times this fills both halves of a word.
KEPT_FROM = 1.0  # Seconds. An effect that lasts so long is kept ready to play: see `SoundVariant`.
ROUNDED_END = 200  # Samples over which a mod's sound fades out, since one that was cut off would click.
AT_A_TIME = 4  # With so many effects loaded in a frame, all are ready before a first countdown ends.

Priority = Literal["warning", "drama", "player", "event", "detail"]


class MixSpec(Struct, frozen=True, forbid_unknown_fields=True):
    """How one effect is played: an entry of assets/sound/mix.toml, which explains the keys."""

    priority: Priority
    level: Annotated[float, Meta(ge=-40, le=0)]
    vary: Annotated[float, Meta(ge=0, le=6)] = 0.0
    scale: Annotated[tuple[Annotated[float, Meta(ge=-24, le=24)], ...], Meta(max_length=24)] = ()
    gap: Annotated[float, Meta(ge=0, le=5)] = 0.05
    ducks: Annotated[float, Meta(ge=0, le=20)] = 0.0
    held: bool = False
    fade: Annotated[float, Meta(gt=0, le=5)] = 0.1


MODS_WEAPON = MixSpec("event", level=-12, vary=1, gap=0.07)  # For a sound that has no line in the mix.


class SoundVariant(Struct, frozen=True):
    """A variant is the samples of one effect at one pitch.

    Keeping every variant as a Sound would take three times the memory, so most are made into one each time that they
    play. Only loops and long effects are `kept`, since finding memory for those would make a busy frame late.
    """

    samples: NDArray[np.int16]  # Mono.
    peaks: list[float]  # The highest sample from each moment on, so it never rises.
    kept: pygame.mixer.Sound | None

    @property
    def seconds(self) -> float:
        return len(self.peaks) * PEAK_STEP

    def sound(self) -> pygame.mixer.Sound:
        return self.kept or _as_sound(self.samples, loops=False)


class SoundBank:
    """The bank holds every effect. A thread loads them a few at a time, so that no frame and no first use waits."""

    def __init__(self, folder: Path) -> None:
        self._mix = read_toml(folder / "mix.toml", dict[str, MixSpec])
        self.effects = dict(self._mix)
        self._from_mods: Mapping[str, NDArray[np.int16]] = {}
        self._folder = folder / "effects"
        self._variants: dict[str, list[SoundVariant]] = {}
        self._decoding = Decoding()

    def use_sounds(self, sounds: Mapping[str, NDArray[np.int16]]) -> None:
        """Lays the mods' sounds over the shipped ones, in place of any that were laid before."""
        self._decoding.finish()
        for name in {*self._from_mods, *sounds}:
            self._variants.pop(name, None)
        self._from_mods = sounds
        self.effects.clear()  # The listener holds this same dictionary.
        self.effects |= self._mix | {name: MODS_WEAPON for name in sounds if name not in self._mix}

    def load_next(self) -> None:
        """Gives the thread a few more effects, if it is free. Call it in each frame."""
        if not self._decoding.busy and len(self._variants) < len(self.effects):
            missing = [name for name in self.effects if name not in self._variants]
            self._decoding.start(partial(self._load, *missing[:AT_A_TIME]))

    def variants(self, name: str) -> list[SoundVariant]:
        """Returns an effect at each of its pitches, or nothing if it is unknown or its file is unreadable."""
        if name not in self.effects:
            return []
        if name not in self._variants:
            self._decoding.finish()  # It may be at work on this very one.
            self._load(name)
        return self._variants[name]

    def close(self) -> None:
        """Waits for the thread, which needs the mixer. If that has failed, so has the thread's work."""
        with suppress(pygame.error):
            self._decoding.finish()

    def _load(self, *names: str) -> None:
        for name in names:
            if name not in self._variants:
                self._variants[name] = _at_each_pitch(self._samples(name), self.effects[name])

    def _samples(self, name: str) -> NDArray[np.int16]:
        if (own := self._from_mods.get(name)) is not None:
            left = np.arange(len(own))[::-1]
            return own if self.effects[name].held else np.asarray(own * np.minimum(left / ROUNDED_END, 1), np.int16)
        path = self._folder / f"{name}.ogg"
        try:
            with open_sound(path) as file:
                wave = read_sound(file, 0, file.frames)[:, 0]
        except DataError as error:
            logging.warning("%s cannot be played: it %s", path, error.cause)
            return np.zeros(0, np.int16)
        return np.asarray(wave.clip(-1, 1) * 32767, np.int16)


def _at_each_pitch(samples: NDArray[np.int16], effect: MixSpec) -> list[SoundVariant]:
    if not len(samples):
        return []
    if effect.held or not (effect.vary or effect.scale):
        return [_variant(samples, effect.held)]
    shares = PITCHES[:3] if len(samples) > FEWER_PITCHES_FROM * RATE else PITCHES
    notes = effect.scale or [effect.vary * share for share in shares]
    return [_variant(_transposed(samples, semitones), loops=False) for semitones in notes]


def _transposed(samples: NDArray[np.int16], semitones: float) -> NDArray[np.int16]:
    places = np.arange(0, len(samples), 2 ** (semitones / 12))
    return np.asarray(np.interp(places, np.arange(len(samples)), samples), np.int16)


def _variant(samples: NDArray[np.int16], loops: bool) -> SoundVariant:
    heights = np.abs(samples.astype(np.float32)) / 32768
    blocks = np.maximum.reduceat(heights, np.arange(0, len(samples), round(PEAK_STEP * RATE)))
    peaks = np.maximum.accumulate(blocks[::-1])[::-1]
    if not loops and len(samples) < KEPT_FROM * RATE:
        return SoundVariant(samples, peaks.tolist(), None)
    kept = _as_sound(samples, loops)
    left_ear = pygame.sndarray.samples(kept)[: len(samples), 0]  # This takes no memory of its own.
    return SoundVariant(left_ear, peaks.tolist(), kept)


def _as_sound(samples: NDArray[np.int16], loops: bool) -> pygame.mixer.Sound:
    stereo = np.zeros(len(samples) + (0 if loops else round(SILENT_TAIL * RATE)), np.uint32)
    np.multiply(samples.view(np.uint16), LEFT_AND_RIGHT, out=stereo[: len(samples)])
    return pygame.mixer.Sound(buffer=stereo.data)
