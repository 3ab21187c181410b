"""Sprites that stand in for lines must cover the same ground."""

import numpy as np
import pygame
import pytest

from game.ui.gfx.color import WHITE
from game.ui.gfx.paths import dashes
from game.ui.gfx.pen import Pen, copy_picture


def blank():
    return Pen(pygame.Surface((300, 300), 0, 32), 1.2, (10, 10))


def overlap(one, other):
    a, b = (pygame.surfarray.array_red(pen.surface).astype(int) for pen in (one, other))
    return np.minimum(a, b).sum() / np.maximum(a, b).sum()


@pytest.mark.parametrize("end", [(230, 120), (200, 10), (120, 230), (20, 40), (130, 125)])
def test_wide_dashes_lie_where_lines_would(end):
    stamped, drawn = blank(), blank()
    stamped.dashed((120, 120), end, WHITE, 11, 26, 7)
    for a, b in dashes((120, 120), end, 26, 7):
        drawn.line(a, b, WHITE, 11)
    assert overlap(stamped, drawn) > 0.8


@pytest.mark.parametrize("corner", [(0, 0), (3, -2), (-4, 5), (40, 0)])
@pytest.mark.parametrize("flags", [0, pygame.SRCALPHA])
def test_copying_a_picture_is_the_same_as_blitting_it(corner, flags):
    picture = pygame.Surface((16, 12), 0, 32)
    pygame.surfarray.pixels2d(picture)[:] = np.arange(16 * 12).reshape(16, 12) * 4099
    copied, blitted = (pygame.Surface((16, 12), flags, 32) for _ in range(2))
    for surface in (copied, blitted):
        surface.set_clip((1, 2, 13, 9))
    assert copy_picture(picture, copied, corner) == blitted.blit(picture, corner)
    assert pygame.image.tobytes(copied, "RGBA") == pygame.image.tobytes(blitted, "RGBA")
