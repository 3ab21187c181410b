from io import BytesIO

import numpy as np
import pygame
import pytest
from PIL import Image, ImageSequence

from game.ui.gfx.gif import PICTURE_MILLISECONDS, GifWriter, as_webp

SIZE, COUNT = (80, 45), 20


def noise(most_bytes):
    """No picture is harder to pack than noise."""
    chance, writer = np.random.default_rng(1), GifWriter(SIZE, COUNT, most_bytes)
    for _ in range(COUNT):
        writer.add(pygame.surfarray.make_surface(chance.integers(0, 256, (*SIZE, 3))))
    return writer.finish()


def length_of(data):
    with Image.open(BytesIO(data)) as pictures:
        return sum(picture.load() and picture.info["duration"] for picture in ImageSequence.Iterator(pictures))


@pytest.mark.parametrize("most_bytes", [20_000, 50_000, 90_000])
def test_any_pictures_fit_the_size_and_use_most_of_it_and_keep_their_time(most_bytes):
    gif = noise(most_bytes)
    assert 0.75 * most_bytes < len(gif) <= most_bytes
    assert length_of(gif) == COUNT * PICTURE_MILLISECONDS


def test_a_webp_gives_up_quality_until_it_fits():
    gif = noise(1e9)
    fine = as_webp(gif, 1e9)
    coarse = as_webp(gif, len(fine) - 1)
    assert len(coarse) < len(fine)
    assert length_of(coarse) == COUNT * PICTURE_MILLISECONDS
