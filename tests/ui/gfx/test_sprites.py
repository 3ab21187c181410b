import tracemalloc

import numpy as np
import pygame
import pytest

from game.ui.gfx.paths import regular_polygon
from game.ui.gfx.sprites import MEGABYTE, baked, drop_unused_sprites, small_glow, stroke_distance, tinted, white_glow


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


def test_a_sprite_is_dropped_only_after_a_whole_stretch_without_use():
    sprite = baked(1)(lambda name: pygame.Surface((4, 4)))
    used, unused = sprite("used"), sprite("unused")
    drop_unused_sprites()
    assert sprite("used") is used
    drop_unused_sprites()
    assert sprite("used") is used
    assert sprite("unused") is not unused
