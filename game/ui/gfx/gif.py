"""Packs pictures into a GIF that stays within a size, and turns a GIF into a WebP. Only this file needs Pillow.

A GIF has no setting for its size, so the size is budgeted as a video's is. Each picture adds an equal share of the
bytes to an allowance, and is stored at the finest grade that the allowance can pay for. What a quiet moment does not
spend is left for the next fight.
"""

from io import BytesIO
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image, ImageChops

PICTURE_MILLISECONDS = 50  # A GIF counts time in hundredths of a second, so 60 pictures a second cannot be had.
WEBP_QUALITIES = (75, 45, 20, 0)
_END = b";"


class Grade(NamedTuple):
    colors: int  # The next place in the palette is clear, and lets the picture before show through.
    unnoticed: int  # A pixel that has changed by no more than this, out of 255, is left as it was.


# With fewer colours than the last grade has, a lone blue drone among red ones would lose its colour.
GRADES = (Grade(255, 4), Grade(127, 8), Grade(63, 12), Grade(63, 24))


class GifWriter:
    """Takes `count` pictures of one size, and makes a GIF of at most `most_bytes` that loops."""

    def __init__(self, size: tuple[int, int], count: int, most_bytes: float) -> None:
        header, _ = GifImagePlugin.getheader(Image.new("P", size), info={"loop": 0})
        self._pieces = header
        self._shown: Image.Image | None = None
        self._pause = _packed(Image.new("P", (1, 1)), clear=0)
        spare = most_bytes - sum(map(len, (*header, _END))) - count * len(self._pause)
        self._allowance = 2.0 * size[0] * size[1]  # The first picture is stored whole, and never takes this much.
        self._share = (spare - self._allowance) / count

    def add(self, surface: pygame.Surface) -> None:
        """Stores the next picture. If no grade is cheap enough, the last one stays up, so that time runs true."""
        picture = Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))
        change = _change(self._shown, picture)
        self._allowance += self._share
        for grade in GRADES:
            changed = change > grade.unnoticed
            piece = _changes_in(picture, changed, grade.colors)
            if len(piece) <= self._allowance:
                self._allowance -= len(piece)
                self._shown = Image.composite(picture, self._shown or picture, Image.fromarray(changed))
                break
        else:
            piece = self._pause
        self._pieces.append(piece)

    def finish(self) -> bytes:
        return b"".join((*self._pieces, _END))


def as_webp(gif: bytes, most_bytes: float) -> bytes:
    """Converts a GIF at the best quality that fits. The GIF is read a picture at a time, so little memory is used."""
    for quality in WEBP_QUALITIES:
        with Image.open(BytesIO(gif)) as pictures:
            webp = BytesIO()
            pictures.save(webp, "WEBP", save_all=True, duration=PICTURE_MILLISECONDS, quality=quality, method=1)
        if webp.tell() <= most_bytes:
            break
    return webp.getvalue()


def _change(shown: Image.Image | None, picture: Image.Image) -> NDArray[np.uint8]:
    """Returns how far each pixel has changed, in the channel where that is most. In the first picture all are new."""
    if shown is None:
        return np.full(picture.size[::-1], 255, np.uint8)
    channels = [np.asarray(channel) for channel in ImageChops.difference(picture, shown).split()]
    return np.asarray(np.maximum.reduce(channels))


def _changes_in(picture: Image.Image, changed: NDArray[np.bool_], colors: int) -> bytes:
    changes = picture.quantize(colors, Image.Quantize.FASTOCTREE)
    changes.paste(colors, mask=Image.fromarray(~changed))
    return _packed(changes, clear=colors)


def _packed(picture: Image.Image, clear: int) -> bytes:
    palette = (picture.getpalette() or [])[: 3 * clear]
    picture.putpalette(palette + [0] * (3 * (clear + 1) - len(palette)))
    options = {"transparency": clear, "duration": PICTURE_MILLISECONDS, "disposal": 1, "include_color_table": True}
    return b"".join(GifImagePlugin.getdata(picture, (0, 0), **options))
