import tracemalloc

import pytest

from game.ui.gfx.paths import regular_polygon
from game.ui.gfx.sprites import MEGABYTE, stroke_distance


def test_a_large_drawing_is_measured_in_little_memory():
    corners = regular_polygon((200, 200), 150, 60)
    tracemalloc.start()
    distance = stroke_distance([(*corners, corners[0])], (400, 400))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 8 * MEGABYTE
    assert distance[200, 200] == pytest.approx(150, abs=1)
    assert all(distance[int(x), int(y)] < 1 for x, y in corners)
