"""Sprites that stand in for lines must cover the same ground."""

import numpy as np
import pygame
import pytest

from game.ui.gfx.color import WHITE
from game.ui.gfx.paths import dashes
from game.ui.gfx.pen import Pen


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
