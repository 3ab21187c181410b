"""Sprites that stand in for lines must cover the same ground."""

import math

import numpy as np
import pygame
import pytest

from game.sim.vectors import between
from game.ui.gfx.color import WHITE
from game.ui.gfx.paths import place
from game.ui.gfx.pen import DASH_SHARE, Pen, copy_picture


def blank():
    return Pen(pygame.Surface((300, 300), 0, 32), 1.2, (10, 10))


def overlap(one, other):
    a, b = (pygame.surfarray.array_red(pen.surface).astype(int) for pen in (one, other))
    return np.minimum(a, b).sum() / np.maximum(a, b).sum()


@pytest.mark.parametrize("end", [(230, 120), (200, 10), (120, 230), (20, 40), (130, 125)])
@pytest.mark.parametrize(("width", "least"), [(11, 0.8), (2, 0.6)])
def test_dashes_lie_where_lines_would(end, width, least):
    stamped, drawn = blank(), blank()
    stamped.dashed((120, 120), end, WHITE, width, 26, 7)
    length = math.dist((120, 120), end)
    for start in range(7 - 26, math.ceil(length), 26):
        a, b = (between((120, 120), end, min(max(at / length, 0), 1)) for at in (start, start + 26 * DASH_SHARE))
        if a != b:
            drawn.line(a, b, WHITE, width)
    assert overlap(stamped, drawn) > least


@pytest.mark.parametrize("scale", [1.2, 2.4])
def test_an_outline_lies_where_lines_would(scale):
    quick, plain = (Pen(pygame.Surface((300, 300), 0, 32), scale) for _ in range(2))
    corners = [(5, 10), (120, 45), (115, 60), (0, 25)]
    quick.outline(corners, WHITE)
    plain.lines(corners, WHITE, 1, closed=True)
    assert overlap(quick, plain) > 0.9


@pytest.mark.parametrize("width", [1, 2, 5])
def test_a_shape_is_lines_through_its_placed_points(width):
    turned, placed, points = blank(), blank(), ((30, 0), (-20, 25), (-20, -25))
    turned.shape(points, (100, 90), 0.7, WHITE, width, closed=True)
    placed.lines(place(points, (100, 90), 0.7), WHITE, width, closed=True)
    assert overlap(turned, placed) > 0.99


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
