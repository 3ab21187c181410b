"""Reads a mod's own sounds. Each file takes the place of the effect, or gives a sound to the weapon, of its name.

A file that cannot be used is left out with a warning, and the rest of the mod is played. Release 1.1 ignored the
folder, so a mod may keep anything there.
"""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.files.assets import ASSETS
from game.files.errors import DataError, unknown
from game.files.schema import folded, spelled
from game.files.sounds import RATE, open_sound, read_sound

SOUNDS = "sounds"
MAX_SOUNDS, MAX_SECONDS, MAX_TOTAL_SECONDS, MAX_MIB, MAX_RATE = 200, 5, 60, 8, 192_000
SUFFIXES = (".ogg", ".wav", ".flac", ".mp3")
_OTHER_SUFFIXES = (".aac", ".aif", ".aiff", ".m4a", ".mid", ".mp4", ".opus", ".webm", ".wma")

# A mod's sound is made about as loud as the shipped ones, so that the mix holds and warnings are still heard.
LOUDEST_TENTH = 0.2  # The root mean square of its loudest tenth of a second.
PEAK = 0.8
SILENT = 0.001


class ModSound(NamedTuple):
    path: Path
    samples: NDArray[np.int16]  # Mono, at the game's rate.


def read_sounds(paths: Sequence[Path]) -> tuple[tuple[ModSound, ...], tuple[DataError, ...]]:
    """Decodes the contents of a mod's folder of sounds. Returns the sounds, and why each other one is left out.

    Files that are no sounds, such as credits, are ignored.
    """
    paths = [path for path in paths if path.is_dir() or path.suffix.lower() in SUFFIXES + _OTHER_SUFFIXES]
    if len(paths) > MAX_SOUNDS:
        return (), (DataError(paths[0].parent, "", f"has {len(paths)} sounds; the limit is {MAX_SOUNDS}"),)
    sounds: dict[str, ModSound] = {}
    faults = []
    for path in paths:
        try:
            if twin := sounds.get(folded(path.stem)):
                raise DataError(path, "", f"has the same name as {twin.path.name}")
            sounds[folded(path.stem)] = ModSound(path, _decoded(path))
        except DataError as error:
            faults.append(error)
        if sum(len(sound.samples) for sound in sounds.values()) > MAX_TOTAL_SECONDS * RATE:
            cause = f"has more sound than the limit of {MAX_TOTAL_SECONDS} seconds in all"
            return (), (DataError(path.parent, "", cause),)
    return tuple(sounds.values()), tuple(faults)


def misnamed(sounds: Sequence[ModSound], weapons: Collection[str]) -> list[DataError]:
    """Returns a fault for each sound that would never be played."""
    names = _names(weapons) if sounds else []
    strays = [path for path, _ in sounds if spelled(path.stem, names) is None]
    return [DataError(path, "", unknown("effect or weapon", path.stem, names)) for path in strays]


def by_name(sounds: Sequence[ModSound], weapons: Collection[str]) -> dict[str, NDArray[np.int16]]:
    """Returns the last of the sounds for each effect or weapon. One with any other name is left out."""
    names = _names(weapons) if sounds else []
    return {name: samples for path, samples in sounds if (name := spelled(path.stem, names))}


def _names(weapons: Collection[str]) -> list[str]:
    return sorted({*weapons, *(path.stem for path in (ASSETS / "sound" / "effects").iterdir())})


def _decoded(path: Path) -> NDArray[np.int16]:
    if path.is_dir():
        raise DataError(path, "", f"is a folder; put each sound directly in {SOUNDS}")
    if path.suffix.lower() not in SUFFIXES:
        raise DataError(path, "", "cannot be played; save it as Ogg, WAV, FLAC or MP3")
    with open_sound(path) as file:
        rate = file.samplerate
        if path.stat().st_size > MAX_MIB * 2**20:
            raise DataError(path, "", f"is larger than the limit of {MAX_MIB} MiB")
        if file.channels > 2 or rate > MAX_RATE:
            raise DataError(path, "", f"must be mono or stereo, at no more than {MAX_RATE // 1000} kHz")
        wave = read_sound(file, 0, MAX_SECONDS * rate + 1).mean(axis=1, dtype=np.float64)  # A header may be wrong.
    if len(wave) > MAX_SECONDS * rate:
        raise DataError(path, "", f"is longer than the limit of {MAX_SECONDS} seconds")
    if not np.isfinite(wave).all():
        raise DataError(path, "", "is damaged")
    if len(wave) and rate != RATE:
        length = max(round(len(wave) * RATE / rate), 1)
        wave = np.fft.irfft(np.fft.rfft(wave), length) * length / len(wave)
    peak = np.abs(wave).max(initial=0)
    if peak < SILENT:
        raise DataError(path, "", "holds no sound")
    tenth = RATE // 10
    energy = np.cumsum(np.pad(wave**2, tenth))
    loudest = np.sqrt((energy[tenth:] - energy[:-tenth]).max() / tenth)
    return np.asarray(wave * 32767 * min(LOUDEST_TENTH / loudest, PEAK / peak), np.int16)
