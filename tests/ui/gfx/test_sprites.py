import tracemalloc

import numpy as np
import pygame
import pytest

from game.ui.gfx import icons
from game.ui.gfx.color import WHITE
from game.ui.gfx.paths import regular_polygon
from game.ui.gfx.pen import Pen
from game.ui.gfx.sprites import (
    MEGABYTE,
    baked,
    drop_sprites,
    small_glow,
    stroke_distance,
    tinted,
    white_glow,
)


def test_a_large_drawing_is_measured_in_little_memory():
    corners = regular_polygon((200, 200), 150, 60)
    tracemalloc.start()
    distance = stroke_distance([(*corners, corners[0])], (400, 400))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 8 * MEGABYTE
    assert distance[200, 200] == pytest.approx(150, abs=1)
    assert all(distance[int(x), int(y)] < 1 for x, y in corners)


@pytest.mark.parametrize("color", [(248, 248, 248), (0, 96, 40), (24, 0, 0), (0, 0, 0)])
def test_a_glow_loses_only_the_rim_that_cannot_be_seen(color):
    whole, cut = (pygame.surfarray.array3d(glow) for glow in (tinted(white_glow(96), color), small_glow(96, color)))
    rim = (len(whole) - len(cut)) // 2
    assert rim > 0
    assert np.abs(whole.astype(int) - np.pad(cut, ((rim, rim), (rim, rim), (0, 0)))).max() <= 1


@pytest.mark.parametrize("every", [1, 2, 5])
def test_distances_to_a_stroke_are_true_away_from_the_line_itself(every):
    x, y = np.arange(61)[:, None] + 0.5, np.arange(47) + 0.5
    share = (((x - 10) * 40 + (y - 8) * 30) / 2500).clip(0, 1)
    true = np.hypot(x - 10 - 40 * share, y - 8 - 30 * share)
    measured = stroke_distance([((10, 8), (50, 38))], (61, 47), every)
    assert np.abs(measured - true)[true > 3 * every].max() < 0.05 * every


def test_a_large_icon_is_baked_once_at_any_size_and_beside_small_ones(monkeypatch):
    pen = Pen(pygame.Surface((8, 8), 0, 32), 1)
    icons.draw_icon(pen, "life", (0, 0), 800, WHITE)
    icons.draw_icon(pen, "shield", (0, 0), 30, WHITE)
    monkeypatch.setattr(icons, "neon", lambda *_: pytest.fail("an icon was baked again"))
    for name, size in (("life", 800), ("shield", 30), ("life", 400)):
        icons.draw_icon(pen, name, (0, 0), size, WHITE)


@pytest.mark.parametrize("lasting", [False, True])
def test_only_a_lasting_cache_outlives_the_dropping_of_all_sprites(lasting):
    square = baked(1, lasting)(lambda side: pygame.Surface((side, side)))
    first = square(4)
    drop_sprites()
    assert (square(4) is first) == lasting
