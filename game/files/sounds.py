"""Reads sound files, through the soundfile package. Unlike pygame, it needs no device and can read a part of a file."""

from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from game.files.errors import DataError, UnreadableError, reason

if TYPE_CHECKING:
    from soundfile import SoundFile

RATE = 44_100  # Samples in a second, for all of the game's sound.


def open_sound(path: Path) -> "SoundFile":
    """Opens a sound file and reads only its header. One that cannot be used raises DataError."""
    import soundfile

    try:
        path.open("rb").close()  # For a missing or locked file, soundfile would say only "System error".
        return soundfile.SoundFile(path)
    except OSError as error:
        raise UnreadableError(path, "", f"cannot be read: {reason(error)}") from None
    except soundfile.SoundFileError:
        raise DataError(path, "", "is not an Ogg, WAV, FLAC or MP3 file, or is damaged") from None


def read_sound(file: "SoundFile", start: int, length: int) -> NDArray[np.float32]:
    """Returns up to `length` rows from the row `start` on, with a column for each channel and 1 for full scale."""
    import soundfile

    try:
        if file.tell() != start:
            file.seek(start)
        return np.asarray(file.read(length, dtype="float32", always_2d=True))
    except soundfile.SoundFileError:
        raise DataError(Path(file.name), "", "is damaged") from None
