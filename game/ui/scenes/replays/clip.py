"""Saves a stretch of a replay as a GIF. This is the only file that needs Pillow."""

from concurrent.futures import Future, ThreadPoolExecutor
from io import BytesIO
from pathlib import Path

import numpy as np
import pygame
from msgspec.structs import replace
from numpy.typing import NDArray
from PIL import Image

from game.content.constants import DT
from game.storage import disk
from game.storage.replays.reading import Replay
from game.storage.settings import Settings
from game.ui.gfx.canvas import Canvas
from game.ui.scenes.replays.playback import Playback

SIZE = (800, 450)
TICKS_A_PICTURE = 3  # 50 ms, since a GIF counts time in hundredths of a second.
DRAWING_SHARE = 0.85  # Of the progress bar. The rest is the writing.
CLEAR = 255  # The place in a picture's palette that lets the picture before show through.
UNNOTICED = 4  # A colour that has changed by no more than this, out of 255, is left as it was.


class Clip:
    """A GIF in the making. It draws one picture in each frame, so that the window keeps responding."""

    def __init__(self, replay: Replay, settings: Settings, stretch: tuple[int, int], folder: Path) -> None:
        steady = replace(settings, quality="high", shake=0.0)  # A shake changes every pixel, and swells the file.
        canvas = Canvas(pygame.Surface(SIZE))
        canvas.apply(steady)
        self._playback = Playback(replay, canvas, steady, stretch[0])
        self._wanted = (stretch[1] - stretch[0]) // TICKS_A_PICTURE + 1
        self._name = folder / f"{replay.path.stem}.gif"
        self._pictures: list[Image.Image] = []
        self._shown: NDArray[np.int16] = np.full((SIZE[1], SIZE[0], 3), -255, np.int16)  # Unlike any colour.
        self._writing: Future[Path] | None = None

    @property
    def progress(self) -> float:
        return len(self._pictures) / self._wanted * DRAWING_SHARE

    @property
    def drawn(self) -> bool:
        return self._writing is not None

    def work(self) -> Path | None:
        """Does one frame's work. Returns the file once it is saved, and raises OSError if saving fails."""
        if self._writing:
            return self._writing.result() if self._writing.done() else None
        canvas = self._playback.canvas
        canvas.begin()
        self._playback.draw()
        canvas.finish()
        picture = Image.frombytes("RGB", canvas.surface.size, pygame.image.tobytes(canvas.surface, "RGB"))
        self._pictures.append(self._changes_in(picture))
        self._playback.play(TICKS_A_PICTURE * DT)
        if len(self._pictures) == self._wanted:
            pool = ThreadPoolExecutor(1)
            self._writing = pool.submit(self._write)
            pool.shutdown(wait=False)
        return None

    def _changes_in(self, picture: Image.Image) -> Image.Image:
        """Makes the pixels that have not changed transparent, which shrinks the file to a fraction."""
        pixels = np.asarray(picture)
        red, green, blue = np.moveaxis(np.abs(pixels - self._shown) > UNNOTICED, 2, 0)
        changed = red | green | blue
        self._shown[changed] = pixels[changed]
        changes = picture.quantize(CLEAR, Image.Quantize.FASTOCTREE)
        palette = changes.getpalette() or []
        changes.putpalette(palette + [0] * (3 * 256 - len(palette)))
        changes.paste(CLEAR, mask=Image.fromarray(~changed))
        changes.info["transparency"] = CLEAR
        return changes

    def _write(self) -> Path:
        (first, *rest), gif = self._pictures, BytesIO()
        duration = round(TICKS_A_PICTURE * DT * 1000)
        first.save(gif, "GIF", save_all=True, append_images=rest, duration=duration, loop=0, optimize=False, disposal=1)
        self._name.parent.mkdir(parents=True, exist_ok=True)
        path = disk.free_name(self._name, "clip")
        disk.write_atomically(path, gif.getvalue())
        return path
